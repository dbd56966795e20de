/** What a path leads to. A build holds no parser, so a path stands where Python takes an expression. */

import { excerpt, unknown } from "./model/problems.js";
import { VALUES, current } from "./model/program.js";
import { sectionOf } from "./model/types.js";

/**
 * @typedef {object} Names All that a path needs of the rules. A client, which has none, knows this much too.
 * @property {KindNames} world
 * @property {Map<string, KindNames>} kinds
 * @property {Map<string, {name: string, text: string, rows: Map<string, unknown>, columns: Map<string, unknown>}>} tables
 * @property {Map<string, {parameters: [string, ...unknown[]][]}>} formulas
 * @property {Map<string, unknown>} params
 * @property {string[]} drawing
 * @property {Map<string, Map<string, string>>} renamed
 *
 * @typedef {{name: string, text: string, members: Map<string, {is: string}>}} KindNames
 * @typedef {{to: "now" | "param" | "ids" | "field" | "progress" | "rows" | "cell" | "formula", [part: string]: any}} End
 */

/** Throws `TypeError` if it leads nowhere. @param {Names} names @param {any[]} path @returns {End} */
export function follow(names, [first, ...rest]) {
  const name = current(names, VALUES, first);
  const kind = names.kinds.get(name);
  if (kind) return rest.length ? toField(names, kind, rest[0], rest.slice(1)) : { to: "ids", kind };
  const table = names.tables.get(name);
  if (table) return rest.length ? toCell(names, table, rest) : { to: "rows", table };
  const formula = names.formulas.get(name);
  if (formula) {
    if (rest.length === formula.parameters.length) return { to: "formula", name, formula, data: rest };
    throw new TypeError(
      miscounted(
        name,
        formula.parameters.map(([name]) => name),
        rest,
      ),
    );
  }
  if (name === "world") return toField(names, names.world, "", rest);
  const param = names.params.get(name);
  if (name !== "now" && !param) throw unreadable(names, name);
  checkEnd(name, rest);
  return param ? { to: "param", param } : { to: "now" };
}

/** @param {string} name @param {string[]} wanted @param {unknown[]} given */
export const miscounted = (name, wanted, given) =>
  `\`${name}(${wanted.join(", ")})\` takes ${wanted.length}, and is given ${given.length}.`;

/** @param {KindNames} kind @param {unknown} id @returns {never} */
export function noSuchRecord(kind, id) {
  throw new RangeError(unknown(kind.text, String(id), []).message);
}

/** @param {Names} names @param {KindNames} kind @param {unknown} id @param {any[]} path @returns {End} */
function toField(names, kind, id, [name, ...rest]) {
  if (typeof id !== "string") throw new TypeError(`An id is text, and this is ${excerpt(id)}.`);
  const member = kind.members.get(current(names, `state.${sectionOf(kind.name)}`, name));
  if (!member && ["id", "name"].includes(name))
    throw new TypeError(`The path holds the ${name} already. get("${kind.name}") lists them.`);
  if (!member) throw lacks(`field of ${kind.name}`, name, kind.members.keys());
  const isProgress = member.is === "clock" && rest.length === 1 && rest[0] === "progress";
  if (!isProgress) checkEnd(name, rest);
  return { to: isProgress ? "progress" : "field", kind, id, member };
}

/** @param {Names} names @param {NonNullable<ReturnType<Names["tables"]["get"]>>} table @param {any[]} path @returns {End} */
function toCell(names, table, [id, name, ...rest]) {
  const row = table.rows.get(current(names, `tables.${table.name}.rows`, String(id)));
  const column = table.columns.get(current(names, `tables.${table.name}.columns`, name));
  if (!row) throw lacks(table.text, id, table.rows.keys());
  if (!column) throw lacks(`column of ${table.name}`, name, table.columns.keys());
  checkEnd(name, rest);
  return { to: "cell", row, column };
}

/** @param {Names} names @param {string} name */
function unreadable(names, name) {
  const parts = (String(name).match(/[^.[\](),"' ]+/g) ?? []).map((part) => JSON.stringify(part));
  if (names.drawing.includes(name))
    return new TypeError(`\`${name}\` draws on chance, so only a step can use it.`);
  if (parts[0] === '"real"') return new TypeError("To read `real`, give the pack a formula that does.");
  if (parts.length > 1) {
    return new TypeError(
      `A build reads no expressions. Give a path, as in get(${parts.join(", ")}), or add a formula.`,
    );
  }
  const groups = [names.kinds, names.tables, names.formulas, names.params];
  return lacks("value", name, ["world", "now", ...groups.flatMap((group) => [...group.keys()])]);
}

/** @param {string} what @param {unknown} name @param {Iterable<string>} valid */
function lacks(what, name, valid) {
  if (name === undefined)
    return new TypeError(`The path ends too soon. It needs a ${what}: ${[...valid].join(", ")}.`);
  return new TypeError(unknown(what, String(name), valid).message);
}

/** @param {string} name @param {unknown[]} rest */
function checkEnd(name, rest) {
  if (rest.length) throw new TypeError(`The path ends at \`${name}\`, and goes on with ${excerpt(rest[0])}.`);
}
