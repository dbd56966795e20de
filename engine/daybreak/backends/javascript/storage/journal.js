/** Writes a world as cells. */

import { asJson } from "../model/json.js";
import { records } from "../runtime/fields.js";
import { DUE, SERIAL, SHARED, WHENEVER, engineKey, keyOf } from "./cells.js";
import { encode } from "./codec.js";

/** @import { OwnershipRow } from "../model/program.js" */
/** @import { Paced, Record, Stored, Value } from "../model/types.js" */
/** @import { Engine } from "../runtime/engine.js" */
/** @import { Cells } from "./cells.js" */

/** Whether the rules fill this cell again when a world is opened. @param {string} holder @param {string} field */
export const isWorkedOut = (holder, field) => holder === WHENEVER || field.startsWith(DUE);

/** The keys of the cells that say whether it is shared. @param {OwnershipRow} row */
export const coveredBy = (row) =>
  [...row.fields.map((shared) => shared.field.label), ...row.kinds.map((kind) => kind.name)].map((label) =>
    keyOf(SHARED, "", label),
  );

/** @param {Engine} engine */
export function everything(engine) {
  const { rules, world } = engine;
  /** @type {Cells} */
  const cells = new Map();
  const put = (/** @type {string} */ key, /** @type {unknown} */ data) => cells.set(key, asJson(data));
  for (const record of records(engine)) {
    const kind = record.type;
    put(keyOf(kind.name, record.id, SERIAL), record.serial);
    for (const member of kind.members.values()) {
      if (member.is === "derived") continue;
      // While it is shared it has one cell, under no name.
      const isShared =
        kind === rules.player && member.is !== "clock" && member.sharing && world[member.sharing.flag];
      const key = keyOf(kind.name, isShared ? "" : record.id, member.name);
      if (!cells.has(key)) put(key, stored(member, record));
    }
    for (const { holder, due, name } of rules.forecasts) {
      if (holder === kind && record[due]) put(keyOf(kind.name, record.id, DUE + name), record[due]);
    }
  }
  for (const name of ["now", "created", "draws"]) put(engineKey(name), world[name]);
  if (world.offset) put(engineKey("offset"), world.offset);
  for (const { name, held, subjects } of rules.watchers)
    put(keyOf(WHENEVER, "", name), encode(world[held].keys(), subjects));
  for (const row of rules.ownership) for (const key of coveredBy(row)) put(key, world[row.sharing.flag]);
  return cells;
}

/** @param {Stored | Paced} member @param {Record} record */
function stored(member, record) {
  const value = record[member.attribute];
  if (member.is === "stored") return encode(value, member.type);
  const paced = { pace: value.slice(0, 3), follows: member.leader?.name ?? null };
  if (member.is === "clock") return member.fires ? { ...paced, announced: record[member.announced] } : paced;
  return {
    ...paced,
    own: member.leader?.holder === member.holder,
    bounds: value.slice(3).map((/** @type {Value} */ bound) => (bound === null ? null : String(bound))),
    chatter: record[member.chatter],
  };
}
