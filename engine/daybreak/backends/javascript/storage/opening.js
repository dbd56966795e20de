/** The first step of a world that comes from cells. */

import { RuleError, SaveError } from "../model/errors.js";
import { asJson } from "../model/json.js";
import { showDuration } from "../model/literals.js";
import { printable } from "../model/problems.js";
import { grouped } from "../model/text.js";
import { isSettable } from "../model/types.js";
import { moment } from "../runtime/view.js";
import { SERIAL, SHARED, WHENEVER, cellsWhere, engineKey, keyOf, partsOf } from "./cells.js";
import { everything, isWorkedOut } from "./journal.js";
import { Restorer } from "./restoring.js";

/** @import { Program } from "../model/program.js" */
/** @import { Engine } from "../runtime/engine.js" */
/** @import { Cells } from "./cells.js" */

const MISFITS_SHOWN = 12;
const NO_FIT = "The dump does not fit these rules, and is left as it was.";

/** @param {Engine} engine @param {Cells} cells */
export function putInPlace(engine, cells) {
  const restorer = new Restorer(engine, cells);
  restorer.restore();
  const lines = restorer.misfits.slice(0, MISFITS_SHOWN).map(printable);
  const more = restorer.misfits.length - lines.length;
  if (more) lines.push(`... and ${grouped(more)} more.`);
  if (lines.length) throw new SaveError([NO_FIT, ...lines].join("\n  "));
  return restorer;
}

/** Under rules that may not be those that wrote the cells. Their clocks have to be stopped. @param {Engine} engine @param {Cells} cells @param {Set<string>} revived */
export function resume(engine, cells, revived) {
  const { wasShared } = putInPlace(engine, cells);
  try {
    return engine.resume(() => {
      engine.ownership.adopt(wasShared);
      countAsRun(engine, cells, revived);
    });
  } catch (cause) {
    throw cause instanceof RuleError ? new SaveError(`${NO_FIT}\n${cause.message}`, { cause }) : cause;
  }
}

/** A `whenever` that holds for values which come back has run for them, when they had their old name. @param {Engine} engine @param {Cells} cells @param {Set<string>} revived */
function countAsRun({ rules, state, functions }, cells, revived) {
  const attributes = rules.members
    .filter((member) => revived.has(member.label))
    .map((member) => member.attribute);
  for (const { name, test, held } of rules.watchers) {
    if (
      cells.has(keyOf(WHENEVER, "", name)) &&
      attributes.some((attribute) => test.reads.includes(attribute))
    ) {
      state.set(state.world, held, new Map([...functions[test.index]()].map((subject) => [subject, null])));
    }
  }
}

/**
 * At the end of that step. What these rules do not know stays, for when its pack comes back.
 * But a `whenever` rule that comes back starts afresh, and a field that is in no row is per player.
 * @param {Cells} cells @param {Engine} engine @returns {Cells}
 */
export function broughtUpToDate(cells, engine) {
  const fields = [...engine.rules.player.members.values()].filter(isSettable).map((field) => field.label);
  const removed = new Set(
    engine.state.undo.flatMap(([one]) => (one[one.type.exists] ? [] : keyOf(one.type.name, one.id))),
  );
  const kept = cellsWhere(
    cells,
    (holder, id, field) =>
      !isWorkedOut(holder, field) &&
      !(holder === SHARED && fields.includes(field)) &&
      !removed.has(keyOf(holder, id)),
  );
  return new Map([...kept, ...everything(engine), ...clockFace(engine)]);
}

/** At the end of that step, too. It is exact for a rule that is new, which held for nothing before. @param {Engine} engine */
export function wheneversRun({ rules, state }) {
  const changed = new Set(state.undo.map(([, attribute]) => attribute));
  return rules.watchers.filter((watcher) => changed.has(watcher.held)).map((watcher) => watcher.name);
}

/** Those that these rules do not know, with the serials that tell their records from later namesakes. @param {Cells} cells @param {Program} rules */
export function dormantAmong(cells, rules) {
  const known = new Set(
    rules.members.flatMap((one) => (one.is === "derived" ? [] : keyOf(one.holder.name, one.name))),
  );
  const found = cellsWhere(
    cells,
    (holder, _id, field) =>
      holder === SHARED ||
      (holder[0] !== "#" && !known.has(keyOf(holder, field)) && !isWorkedOut(holder, field)),
  );
  const holders = new Set(
    [...found.keys()]
      .map(partsOf)
      .flatMap(([holder, id, field]) => (field === SERIAL ? [] : keyOf(holder, id))),
  );
  return cellsWhere(
    found,
    (holder, id) => holders.has(keyOf(holder, id)) || (holder !== "world" && !rules.kinds.has(holder)),
  );
}

/** A world plays on under a view that fails, so its game must be able to save it. @param {Engine} engine @returns {Cells} */
export function clockFace(engine) {
  let shown = showDuration(engine.world.now);
  try {
    shown = Object.values(engine.run(() => moment(engine), true))
      .filter(Boolean)
      .join(", ");
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
  }
  return new Map([[engineKey("moment"), asJson(shown)]]);
}
