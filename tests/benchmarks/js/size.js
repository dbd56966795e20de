/** A day on farms of different sizes: its time, and the memory that the world and its events then hold. */

import { bestOf, bytesOf } from "./measuring.js";
import { World, answer, given } from "./talking.js";

const aDayOn = (dump) => {
  const start = World.restore(dump);
  return () => {
    const world = start.fork();
    return () => world.advance(given.day);
  };
};

/** Restored, since a fork shares some of its memory. */
function afterADay(dump) {
  const world = World.restore(dump);
  return [world, world.advance(given.day)];
}

answer({
  times: bestOf(...given.dumps.map(aDayOn)),
  bytes: given.dumps.map((dump) => bytesOf(() => afterADay(dump))),
});
