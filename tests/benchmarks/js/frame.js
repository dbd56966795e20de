/** `advance(16)` with nothing due, beside an empty method. Each side makes one call that is not inlined. */

import assert from "node:assert/strict";
import { perCall } from "./measuring.js";
import { World, answer, given } from "./talking.js";

class Idle {
  advance(_milliseconds) {}
}

const [world, idle] = [World.restore(given.dump), new Idle()];
world.fork().advance(given.day); // so that the optimiser has seen frames with steps too, as in a game
world.send("ana", "pause");
assert.equal(world.nextDue(), null);

const times = perCall(
  () => world.advance(16),
  () => idle.advance(16),
);
assert.ok(world.get("now") > 0);
answer(times);
