/** Seeded chance. Each rule draws from a stream of its own, so that adding a rule reshuffles no other. */

import { bitLength, narrow } from "../model/numbers.js";
import { shake256 } from "../model/shake.js";
import { utf8 } from "../model/text.js";

/** @import { Whole } from "../model/numbers.js" */
/** @import { State } from "./state.js" */

export class Dice {
  stream = ""; // set by each rule that draws, as it starts

  /** @param {State} state @param {Whole} seed */
  constructor(state, seed) {
    this.state = state;
    this.seed = seed;
  }

  /** A hash of the seed, the stream and a count, which is the same on any machine. @param {Whole} sides */
  draw = (sides) => {
    const world = this.state.world;
    const turn = world.draws.get(this.stream) ?? 0;
    this.state.set(world, "draws", new Map(world.draws).set(this.stream, turn + 1));
    const size = (bitLength(sides) >> 3) + 16;
    const digest = shake256(utf8(`${this.seed}:${this.stream}:${turn}`), size);
    return narrow((digest * BigInt(sides)) >> BigInt(8 * size));
  };
}
