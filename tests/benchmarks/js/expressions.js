/** The five expressions of five_expressions.py through `world.query`, by hand, and in json-logic-engine. */

import { LogicEngine } from "json-logic-engine";
import assert from "node:assert/strict";
import { perCall } from "./measuring.js";
import { World, answer, given } from "./talking.js";

const world = World.restore(given.dump);

// Both rivals read these plain objects. Each field is written twice, or the optimiser might take it for a constant.
const players = world.get("players").map(() => {
  const player = { money: 0, maxEnergy: 0, bedtime: 0, online: false, asleep: false, place: "home" };
  Object.assign(player, { money: 4321, maxEnergy: 270, bedtime: 1510 });
  return Object.assign(player, { online: true, asleep: true, place: "deep_cavern" });
});
const crops = world
  .get("crops")
  .map((id) => Object.assign({ stage: 0 }, { stage: world.get("crops", id, "stage") }));
const [ana] = players;

function theFee() {
  return Math.min(Math.floor(ana.money / 10), 1000);
}

function wakingEnergy() {
  const { maxEnergy, bedtime } = ana;
  return Math.floor((maxEnergy * (240 - Math.min(Math.max(bedtime - 1440, 0), 120))) / 240);
}

// Loops go by index, since `for … of` is slower.
function allAsleep() {
  for (let n = 0; n < players.length; n++) {
    const player = players[n];
    if (player.online && !player.asleep) return false;
  }
  return true;
}

function theRate() {
  for (let n = 0; n < players.length; n++) {
    const player = players[n];
    if (player.online && player.place !== "deep_cavern") return 7000;
  }
  return 9000;
}

function aSum() {
  let total = 0;
  for (let n = 0; n < crops.length; n++) total += crops[n].stage;
  return total;
}

const logic = new LogicEngine();
// It has no `floor`. This one is compiled in line, as its own operators are.
logic.addMethod("floor", {
  method: ([number]) => Math.floor(number),
  compile: ([number], state) => state.compile`Math.floor(${number})`,
});
const data = { ana, players, crops };
const read = (path) => ({ var: path });
const allOnline = (test) => ({ all: [read("players"), { or: [{ "!": read("online") }, test] }] });
const late = { min: [{ max: [{ "-": [read("ana.bedtime"), 1440] }, 0] }, 120] };

/** For each: Daybreak, by hand, and json-logic-engine. */
const CASES = {
  "the fee": [
    world.query("pass_out_fee", "ana"),
    theFee,
    { min: [{ floor: [{ "/": [read("ana.money"), 10] }] }, 1000] },
  ],
  "waking energy": [
    world.query("waking_energy", "ana"),
    wakingEnergy,
    { floor: [{ "/": [{ "*": [read("ana.maxEnergy"), { "-": [240, late] }] }, 240] }] },
  ],
  "all asleep": [world.query("enough_asleep"), allAsleep, allOnline(read("asleep"))],
  "the clock's rate": [
    world.query("clock_rate"),
    theRate,
    { "*": [{ if: [allOnline({ "===": [read("place"), "deep_cavern"] }), 900, 700] }, 10] },
  ],
  "a sum over 50": [
    world.query("sum_of_stages"),
    aSum,
    { reduce: [read("crops"), { "+": [read("accumulator"), read("current.stage")] }, 0] },
  ],
};

const rivals = Object.entries(CASES).flatMap(([name, [ours, byHand, rule]]) => {
  const all = [ours, byHand, logic.build(rule).bind(null, data)]; // a wrapper would be one more call
  for (const rival of all) assert.equal(rival(), given.answers[name], name);
  return all;
});

// All take turns from the start, as a game's queries do, so that none meets code that only it has trained.
const [call, ...times] = perCall(() => 0, ...rivals);
const table = {};
for (const name of Object.keys(CASES)) {
  const [ours, byHand, jsonLogic] = times.splice(0, 3);
  table[name] = { ours, byHand, jsonLogic };
}
answer({ table, call });
