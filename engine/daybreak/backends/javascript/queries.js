/** A game's reads of one value. A build holds no parser, so a path stands where Python takes an expression. */

import { modulo, toFloat } from "./model/numbers.js";
import { excerpt, unknown } from "./model/problems.js";
import { VALUES, current } from "./model/program.js";
import { sectionOf } from "./model/types.js";
import { quoted, toJson } from "./model/values.js";
import { readArguments } from "./runtime/commands.js";
import { read } from "./runtime/fields.js";

/** @import { Formula, Program } from "./model/program.js" */
/** @import { Kind, Record, Table } from "./model/types.js" */
/** @import { Engine } from "./runtime/engine.js" */
/** @typedef {() => unknown} Query */

/** Names are looked up now, and players and things at each call. @param {Engine} engine @param {any[]} path @returns {Query} */
export function query(engine, [first, ...rest]) {
  const { rules, world } = engine;
  const name = current(rules, VALUES, first);
  const [kind, table, formula, param] = [
    rules.kinds.get(name),
    rules.tables.get(name),
    rules.formulas.get(name),
    rules.params.get(name),
  ];
  if (kind) return ofKind(engine, kind, rest);
  if (table) return ofTable(rules, table, rest);
  if (formula) return ofFormula(engine, name, formula, rest);
  if (name === "world") return ofField(engine, rules.world, () => world, rest);
  if (name !== "now" && !param) throw unreadable(rules, name);
  checkEnd(name, rest);
  return param ? () => toJson(param.value, param.type) : () => world.now;
}

/** @param {Engine} engine @param {Kind} kind @param {any[]} path */
function ofKind(engine, kind, path) {
  const records = engine.state.recordsOf(kind);
  if (!path.length) return () => [...records.keys()];
  const [id, ...rest] = path;
  const missing = () => {
    throw new RangeError(unknown(kind.text, String(id), []).message);
  };
  return ofField(engine, kind, () => records.get(id) ?? missing(), rest);
}

/** @param {Engine} engine @param {Kind} kind @param {() => Record} find @param {any[]} path @returns {Query} */
function ofField(engine, kind, find, [name, ...rest]) {
  const member = kind.members.get(current(engine.rules, `state.${sectionOf(kind.name)}`, name));
  if (!member) throw lacks(`field of ${kind.name}`, name, kind.members.keys());
  if (member.is === "clock" && rest.length === 1 && rest[0] === "progress") {
    return () => {
      const progress = modulo(engine.clocks.position(member, find()), 1);
      return typeof progress === "object" ? toFloat(progress) : 0;
    };
  }
  checkEnd(name, rest);
  if (member.is !== "derived") return () => toJson(read(engine, find(), member), member.type);
  const workOut = engine.functions[member.function];
  return () =>
    toJson(
      engine.run(() => workOut(find())),
      member.type,
    );
}

/** @param {Program} rules @param {Table} table @param {any[]} path @returns {Query} */
function ofTable(rules, table, path) {
  if (!path.length) return () => [...table.rows.keys()];
  const [id, name, ...rest] = path;
  const row = table.rows.get(current(rules, `tables.${table.name}.rows`, String(id)));
  const column = table.columns.get(current(rules, `tables.${table.name}.columns`, name));
  if (!row) throw lacks(table.text, id, table.rows.keys());
  if (!column) throw lacks(`column of ${table.name}`, name, table.columns.keys());
  checkEnd(name, rest);
  return () => toJson(column.cells[row.position - 1], column.type);
}

/** @param {Engine} engine @param {string} name @param {Formula} formula @param {unknown[]} data @returns {Query} */
function ofFormula(engine, name, { query, parameters, takesThings }, data) {
  if (data.length !== parameters.length) {
    throw new TypeError(
      `\`${name}(${parameters.map(([name]) => name).join(", ")})\` takes ${parameters.length}, and is given ${data.length}.`,
    );
  }
  const given = () => readArguments(engine, parameters, data, (message) => new RangeError(message));
  const afresh = () => engine.functions[query](...given());
  try {
    if (!takesThings) return afresh(); // no player is ever removed, so these arguments last
  } catch (error) {
    if (!(error instanceof RangeError)) throw error; // a player may yet join
  }
  return () => afresh()();
}

/** @param {Program} rules @param {string} name */
function unreadable(rules, name) {
  const parts = String(name).match(/[^.[\](),"' ]+/g) ?? [];
  if (rules.drawing.includes(name))
    return new TypeError(`\`${name}\` draws on chance, so only a step can use it.`);
  if (parts[0] === "real") return new TypeError("To read `real`, give the pack a formula that does.");
  if (parts.length > 1) {
    return new TypeError(
      `A build reads no expressions. Give a path, as in get(${parts.map(quoted).join(", ")}), or add a formula.`,
    );
  }
  const groups = [rules.kinds, rules.tables, rules.formulas, rules.params];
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
