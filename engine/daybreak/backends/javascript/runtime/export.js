/** A world's whole state as plain data. docs/embedding.md describes the format. */

import { subtract } from "../model/numbers.js";
import { toJson } from "../model/values.js";
import { walk } from "./fields.js";

/** @import { Member, Record, Value } from "../model/types.js" */
/** @import { Engine } from "./engine.js" */

const STATE_FORMAT = 1;

/** @param {Engine} engine */
export function exportState(engine) {
  const { rules, world } = engine;
  const byKind = new Map(rules.holders.map((kind) => [kind, new Map()]));
  for (const [record, held] of walk(engine)) {
    const fields = held.map(([member, value]) => [member.name, exported(engine, record, member, value)]);
    byKind.get(record.type)?.set(record.id, Object.fromEntries(fields));
  }
  const [[, own], [, players], ...things] = [...byKind].map(([kind, all]) => [
    kind.name,
    Object.fromEntries(all),
  ]);
  return {
    format: STATE_FORMAT,
    seed: engine.dice.seed,
    now: world.now,
    world: own[""],
    players,
    things: Object.fromEntries(things),
    shared: Object.fromEntries(rules.ownership.map(({ sharing }) => [sharing.name, world[sharing.flag]])),
    whenever: Object.fromEntries(
      rules.watchers.map((one) => [one.name, toJson([...world[one.held].keys()], one.subjects)]),
    ),
    draws: Object.fromEntries(world.draws),
    created: world.created,
    ...(world.offset ? { offset: world.offset } : {}),
  };
}

/** @param {Engine} engine @param {Record} record @param {Member} member @param {Value} value */
function exported(engine, record, member, value) {
  if (member.is !== "clock") return toJson(value, member.type);
  return { count: value, progress: String(subtract(engine.clocks.position(member, record), value)) };
}
