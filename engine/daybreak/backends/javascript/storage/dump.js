/** A world as one text, for a game's own save file. It is the very text that Python writes. */

import { SaveError } from "../model/errors.js";
import { asJson, fromJson } from "../model/json.js";
import { compareText } from "../model/text.js";
import { Engine } from "../runtime/engine.js";
import { SERIAL, cell, cellsWhere, engineKey, keyOf, partsOf } from "./cells.js";
import { coveredBy, everything } from "./journal.js";
import { broughtUpToDate, clockFace, dormantAmong, putInPlace, resume, wheneversRun } from "./opening.js";
import { Renaming } from "./renames.js";
import { stopClocks } from "./restoring.js";
import { report } from "./swaps.js";

/** @import { Program } from "../model/program.js" */
/** @import { Cells } from "./cells.js" */
/** @typedef {{engine: Engine, report: string[], dormant: Cells}} Restored */

const DUMP_FORMAT = 1;
const DAMAGED = "The dump is damaged or cut short.";
const UNREAD = engineKey("unread"); // marks a state that no step of its rules has settled yet

/** @param {Engine} engine @param {Cells} dormant */
export function dump(engine, dormant) {
  const { rules } = engine;
  const own = everything(engine);
  const outlives = (/** @type {string} */ holder, /** @type {string} */ id) =>
    !rules.kinds.has(holder) || dormant.get(keyOf(holder, id, SERIAL)) === own.get(keyOf(holder, id, SERIAL));
  const cells = new Map([...cellsWhere(dormant, outlives), ...own, ...clockFace(engine)]);
  cells.set(engineKey("seed"), String(engine.dice.seed)).set(engineKey("rules"), rules.outline);
  if (engine.isUnread) cells.set(UNREAD, "true");
  /** @type {string[][]} */
  const records = [];
  for (const key of [...cells.keys()].sort(compareText)) {
    const [holder, id, field] = partsOf(key);
    if (records.at(-1)?.[0] !== holder || records.at(-1)?.[1] !== id) records.push([holder, id]);
    records.at(-1)?.push(field, cell(cells, key));
  }
  return asJson({ daybreak_dump: DUMP_FORMAT, checksum: checksum(records), records });
}

/** @param {string} text @param {Program} rules */
export function restore(text, rules) {
  try {
    return reopen(cellsOf(text), rules);
  } catch (cause) {
    throw cause instanceof SaveError ? cause : new SaveError(DAMAGED, { cause });
  }
}

/** @param {Cells} old @param {Program} rules @returns {Restored} */
function reopen(old, rules) {
  const engine = new Engine(rules, fromJson(cell(old, engineKey("seed"))));
  if (cell(old, engineKey("rules")) === rules.outline && !old.has(UNREAD)) {
    putInPlace(engine, old);
    // A row that covers only the world's fields has no cell, and is always shared.
    for (const row of rules.ownership)
      engine.world[row.sharing.flag] = coveredBy(row).every((key) => cell(old, key) === "true");
    engine.carryOn();
    return { engine, report: [], dormant: dormantAmong(old, rules) };
  }
  const renaming = new Renaming(rules, old);
  let cells = new Map([...renaming.cells, ...stopClocks(renaming.cells)]).set(
    engineKey("rules"),
    rules.outline,
  );
  /** @type {string[]} */
  let ran = [];
  engine.save = () => ([cells, ran] = [broughtUpToDate(cells, engine), wheneversRun(engine)]);
  const events = resume(engine, cells, renaming.revived);
  engine.save = null;
  return { engine, report: report(rules, renaming, cells, events, ran), dormant: dormantAmong(cells, rules) };
}

/** @param {string} text */
function cellsOf(text) {
  const data = JSON.parse(text.replace(/^\ufeff/, ""));
  const format = data?.daybreak_dump;
  if (!Number.isInteger(format))
    throw new SaveError("This text is not a dump. `World.restore` takes what `world.dump()` gave.");
  if (format > DUMP_FORMAT) {
    throw new SaveError(
      `The dump is in format ${format}, and this Daybreak reads format ${DUMP_FORMAT}. Upgrade Daybreak.`,
    );
  }
  if (format !== DUMP_FORMAT || data.checksum !== checksum(data.records)) throw new SaveError(DAMAGED);
  /** @type {Cells} */
  const cells = new Map();
  for (const [holder, id, ...fields] of data.records) {
    for (let index = 0; index < fields.length; index += 2)
      cells.set(keyOf(holder, id, fields[index]), fields[index + 1]);
  }
  return cells;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, rest) => {
  for (let bit = 0; bit < 8; bit++) rest = (rest >>> 1) ^ (rest & 1 ? 0xedb88320 : 0);
  return rest;
});

/** The CRC-32 of their JSON, which is in ASCII. @param {unknown} records */
function checksum(records) {
  const text = asJson(records);
  let crc = ~0;
  for (let index = 0; index < text.length; index++)
    crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ text.charCodeAt(index)) & 0xff];
  return ~crc >>> 0;
}
