/** A game's reads of one value. A build holds no parser, so a path stands where Python takes an expression. */

import { diagnose } from "./model/errors.js";
import { limits } from "./model/limits.js";
import { modulo, toFloat } from "./model/numbers.js";
import { excerpt, unknown } from "./model/problems.js";
import { VALUES, current } from "./model/program.js";
import { sectionOf } from "./model/types.js";
import { quoted, toJson } from "./model/values.js";
import { readArguments } from "./runtime/commands.js";
import { read } from "./runtime/fields.js";

/** @import { Formula, Program } from "./model/program.js" */
/** @import { Kind, Record, Table, Type, Value } from "./model/types.js" */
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
  if (name !== "now" && !param) {
    if (rules.drawing.includes(name))
      throw new TypeError(`\`${name}\` draws on chance, so only a step can use it.`);
    const parts = String(name).match(/[^.[\](),"' ]+/g) ?? [];
    if (parts.length > 1) {
      throw new TypeError(
        `A build reads no expressions. Give a path, as in get(${parts.map(quoted).join(", ")}), or add a formula.`,
      );
    }
    const groups = [rules.kinds, rules.tables, rules.formulas, rules.params];
    throw lacks("value", name, ["world", "now", ...groups.flatMap((group) => [...group.keys()])]);
  }
  checkEnd(name, rest);
  return param ? () => toJson(param.value, param.type) : () => world.now;
}

/** @param {Engine} engine @param {Kind} kind @param {any[]} path */
function ofKind(engine, kind, path) {
  const records = engine.state.recordsOf(kind);
  if (!path.length) return () => [...records.keys()];
  const [id, ...rest] = path;
  const missing = () => {
    throw new RangeError(`There is no ${kind.text} called ${excerpt(id)}.`);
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
  return asked(engine, () => workOut(find()), member.type);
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

/** @param {Engine} engine @param {string} name @param {Formula} formula @param {unknown[]} data */
function ofFormula(engine, name, { function: called, parameters, type }, data) {
  if (data.length !== parameters.length) {
    throw new TypeError(
      `\`${name}(${parameters.map(([name]) => name).join(", ")})\` takes ${parameters.length}, and is given ${data.length}.`,
    );
  }
  const workOut = engine.functions[called];
  const given = () => readArguments(engine, parameters, data, (message) => new RangeError(message));
  return asked(engine, data.length ? () => workOut(...given()) : workOut, type);
}

/** It is called from outside any step, so it brings its own budget and explains its own failures. @param {Engine} engine @param {() => Value} workOut @param {Type} type @returns {Query} */
const asked =
  ({ budget }, workOut, type) =>
  () => {
    budget.left = limits.STEP_WORK;
    try {
      return toJson(workOut(), type);
    } catch (error) {
      throw diagnose(error);
    }
  };

/** @param {string} what @param {unknown} name @param {Iterable<string>} valid */
const lacks = (what, name, valid) => new TypeError(unknown(what, String(name), valid).message);

/** @param {string} name @param {unknown[]} rest */
function checkEnd(name, rest) {
  if (rest.length) throw new TypeError(`The path ends at \`${name}\`, and goes on with ${excerpt(rest[0])}.`);
}
