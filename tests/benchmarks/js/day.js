/** The farm's day, beside farm-by-hand.js. */

import assert from "node:assert/strict";
import { Farm } from "./farm-by-hand.js";
import { bestOf } from "./measuring.js";
import { World, answer, given } from "./talking.js";

const start = World.restore(given.dump);
const state = start.state();
const ours = () => start.fork();

function byHand() {
  const farm = new Farm(Object.keys(state.players));
  for (const [id, { type }] of Object.entries(state.things.crops)) farm.plant(id, type).watered = true;
  for (const [id, { type, done_at }] of Object.entries(state.things.machines)) farm.load(id, type, done_at);
  return farm;
}

function checkSameState(world, farm) {
  const { now, world: fields, players, things } = world.state();
  assert.deepEqual(
    [now, fields.day, fields.weather, fields.whereabouts, fields.machine_minutes.count, world.nextDue()],
    [farm.now, farm.day, farm.weather, farm.whereabouts, farm.machineMinutes, farm.due - farm.now],
  );
  assert.deepEqual(
    Object.values(players).map((p) => [p.money, p.energy, p.health, p.place, p.minutes_played.count]),
    farm.players.map((p) => [farm.money, p.energy, p.health, p.place, p.minutesPlayed]),
  );
  assert.deepEqual(
    Object.entries(things.crops).map(([id, crop]) => [id, crop.stage, crop.watered]),
    [...farm.crops].map(([id, crop]) => [id, crop.stage, crop.watered]),
  );
  assert.deepEqual(
    Object.entries(things.machines).map(([id, machine]) => [id, machine.done_at]),
    [...farm.machines].map(([id, machine]) => [id, machine.doneAt]),
  );
}

const aDayOn = (make) => () => {
  const world = make();
  return () => world.advance(given.day);
};

const [world, farm] = [ours(), byHand()];
const events = world.advance(given.day);
assert.deepEqual(events, farm.advance(given.day));
checkSameState(world, farm);

const times = bestOf(aDayOn(ours), aDayOn(byHand));
const told = events.map(({ name, message }) => [name, message]);
answer({ ours: times[0], byHand: times[1], told, dump: world.dump() });
