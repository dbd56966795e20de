/** A game's reads of one value. */

import { modulo, toFloat } from "./model/numbers.js";
import { toJson } from "./model/values.js";
import { follow, noSuchRecord } from "./paths.js";
import { readArguments } from "./runtime/commands.js";
import { read } from "./runtime/fields.js";

/** @import { Formula } from "./model/program.js" */
/** @import { End } from "./paths.js" */
/** @import { Engine } from "./runtime/engine.js" */
/** @typedef {() => unknown} Query */

/** Names are looked up now, and players and things at each call. @param {Engine} engine @param {any[]} path @returns {Query} */
export function query(engine, path) {
  const end = follow(engine.rules, path);
  switch (end.to) {
    case "now":
      return () => engine.world.now;
    case "param":
      return () => toJson(end.param.value, end.param.type);
    case "ids":
      return () => [...engine.state.recordsOf(end.kind).keys()];
    case "rows":
      return () => [...end.table.rows.keys()];
    case "cell":
      return () => toJson(end.column.cells[end.row.position - 1], end.column.type);
    case "formula":
      return ofFormula(engine, end.formula, end.data);
    default:
      return ofField(engine, end);
  }
}

/** @param {Engine} engine @param {End} end @returns {Query} */
function ofField(engine, { to, kind, id, member }) {
  const { world } = engine;
  const records = engine.state.recordsOf(kind);
  const find = kind === world.type ? () => world : () => records.get(id) ?? noSuchRecord(kind, id);
  if (to === "progress") {
    return () => {
      const progress = modulo(engine.clocks.position(member, find()), 1);
      return typeof progress === "object" ? toFloat(progress) : 0;
    };
  }
  if (member.is !== "derived") return () => toJson(read(engine, find(), member), member.type);
  const workOut = engine.functions[member.function];
  return () =>
    toJson(
      engine.run(() => workOut(find())),
      member.type,
    );
}

/** @param {Engine} engine @param {Formula} formula @param {unknown[]} data @returns {Query} */
function ofFormula(engine, { query, parameters, takesThings }, data) {
  const given = () => readArguments(engine, parameters, data, (message) => new RangeError(message));
  const afresh = () => engine.functions[query](...given());
  try {
    if (!takesThings) return afresh(); // no player is ever removed, so these arguments last
  } catch (error) {
    if (!(error instanceof RangeError)) throw error; // a player may yet join
  }
  return () => afresh()();
}
