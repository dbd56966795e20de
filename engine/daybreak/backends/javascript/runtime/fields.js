/** The one walk over a world: its records, and what the fields of each hold. */

import { Failure } from "../model/errors.js";
import { limits } from "../model/limits.js";

/** @import { Member, Record, Value } from "../model/types.js" */
/** @import { Engine } from "./engine.js" */

/** The world, the players as they joined, and then each kind's things, oldest first. @param {Engine} engine */
export const records = (engine) => [...engine.state.records.values()].flatMap((ofAKind) => ofAKind.list);

/** Fields come as they were declared, but for those that are worked out. @param {Engine} engine @returns {[Record, [Member, Value][]][]} */
export const walk = (engine) =>
  records(engine).map((record) => {
    const members = [...record.type.members.values()].filter((member) => member.is !== "derived");
    return [record, members.map((member) => [member, read(engine, record, member)])];
  });

/** @param {Engine} engine @param {Record} record @param {Member} member @returns {Value} */
export function read(engine, record, member) {
  if (member.is === "stored") return record[member.attribute];
  if (member.is === "derived") return workOut(engine, member.function, record);
  return member.is === "clock" ? engine.clocks.count(member, record) : engine.clocks.position(member, record);
}

/** Between steps. No rule has asked for this value, so a failure to find it only makes it none. @param {Engine} engine @param {number} index @param {Record} [record] */
export function workOut(engine, index, record) {
  engine.budget.left = limits.STEP_WORK;
  try {
    return engine.functions[index](record);
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}
