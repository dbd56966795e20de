/**
 * Clocks and meters. None ticks: each is a straight line over its leader, redrawn when its rate changes.
 *
 * A clock's pace is three integers, `[base, gain, per]`, and it stands at `(base + gain * leader) / per`.
 * The whole part of that is its count, and the rest its progress. Real time in milliseconds leads them all.
 * A meter's pace goes on with the least and the most at which it rests.
 */

import { fail } from "../model/errors.js";
import { limits } from "../model/limits.js";
import {
  add,
  bitLength,
  compare,
  denominatorOf,
  divide,
  floor,
  fraction,
  lcm,
  multiply,
  negate,
  numeratorOf,
  subtract,
} from "../model/numbers.js";
import { reading } from "../model/operations.js";
import { leaders } from "../model/types.js";
import { NarrowReader, Reader, appendTo, causes } from "./changes.js";

/** @import { Exact, Whole } from "../model/numbers.js" */
/** @import { Functions, Program, Signature } from "../model/program.js" */
/** @import { Clock, Paced, Record } from "../model/types.js" */
/** @import { Changes } from "./changes.js" */
/** @import { State } from "./state.js" */
/** @typedef {[least?: Exact | null, most?: Exact | null]} Bounds */
/** @typedef {[base: Whole, gain: Whole, per: Whole, ...Bounds]} Pace */
/** @typedef {Whole} Moment Or else NEVER. */

export const NEVER = Infinity;

/** @param {Pace} pace @param {Whole} leader */
export const position = ([base, gain, per, least, most], leader) =>
  within(fraction(add(base, multiply(gain, leader)), per), least, most);

/** @param {Exact} value @param {Exact | null} least @param {Exact | null} most */
export function within(value, least = null, most = null) {
  if (least !== null && compare(value, least) < 0) return least;
  return most !== null && compare(value, most) > 0 ? most : value;
}

/** Rounded down to this denominator, if its own is past the longest. @param {Exact} amount @param {bigint} longest @param {bigint} denominator */
export const shortened = (amount, longest, denominator) =>
  denominatorOf(amount) <= longest ? amount : fraction(floor(multiply(amount, denominator)), denominator);

/** What the leader has to show for a clock at this pace to reach a count. @param {Pace} pace @param {Whole} count @returns {Moment} */
export function needed(pace, count) {
  const ahead = subtract(pace[0], multiply(count, pace[2]));
  return pace[1] ? negate(divide(ahead, pace[1])) : ahead >= 0 ? 0 : NEVER;
}

/** Reads a rate again, for those holders whose rate may have changed. @template {Paced} [P=Paced] */
export class Pacer extends NarrowReader {
  /** @param {Clocks} clocks @param {Program} rules @param {P} paced @param {Signature[]} read */
  constructor(clocks, rules, paced, ...read) {
    super(rules, paced.holder, ...read);
    this.clocks = clocks;
    this.state = clocks.state;
    this.paced = paced;
    this.function = read[0];
    this.reads = [...causes(...read), paced.holder.exists];
  }

  /** @param {Record} holder @returns {Exact} */
  rateOf(holder) {
    this.state.charge(this.function, this.function.cost + 50);
    return this.clocks.functions[this.function.index](holder);
  }

  /** @param {Record[]} holders */
  steer(holders) {
    const { clocks, paced } = this;
    for (const holder of holders) {
      const rate = this.rateOf(holder);
      if (!hasRate(holder[paced.attribute], rate))
        clocks.place(paced, holder, clocks.position(paced, holder), rate);
    }
  }
}

/** @param {Pace} pace @param {Exact} rate */
export const hasRate = (pace, rate) =>
  multiply(numeratorOf(rate), pace[2]) === multiply(pace[1], denominatorOf(rate));

/** It is stale when some rate may have changed. */
export class Clocks extends Reader {
  /** @type {Functions} */
  functions = [];
  /** @type {Pacer[]} */
  pacers = [];
  /** @type {Map<Clock, Pacer[]>} */
  followers = new Map();

  /** @param {State} state @param {Changes} changes @param {unknown[]} pending */
  constructor(state, changes, pending) {
    super();
    this.state = state;
    this.changes = changes;
    this.pending = pending;
  }

  /** @param {Pacer[]} pacers @param {Functions} functions */
  link(pacers, functions) {
    this.pacers = pacers;
    this.functions = functions;
    for (const pacer of pacers) {
      this.changes.subscribe(pacer, pacer.reads);
      for (const leader of leaders(pacer.paced.leader)) appendTo(this.followers, leader, pacer);
    }
    this.changes.subscribe(
      this,
      pacers.flatMap((pacer) => pacer.reads),
    );
  }

  /** What a clock of the world shows, or one of this holder's. No clock means real time. @param {Clock} [clock] @param {Record} [holder] @returns {Whole} */
  count(clock, holder = this.state.world) {
    const world = this.state.world;
    if (!clock) return world.now;
    return reading((clock.holder === world.type ? world : holder)[clock.attribute], this.count(clock.leader));
  }

  /** @param {Paced} paced @param {Record} holder */
  position(paced, holder) {
    return position(holder[paced.attribute], this.count(paced.leader, holder));
  }

  /** The first millisecond at which a clock of the world shows this count, if nothing disturbs it. @param {Clock | undefined} clock @param {Moment} count */
  moment(clock, count) {
    for (; clock && count !== NEVER; clock = clock.leader)
      count = needed(this.state.world[clock.attribute], count);
    return count;
  }

  /** @param {Clock} clock @param {Record} holder @param {Whole} gains */
  add(clock, holder, gains) {
    if (gains < 0) fail(`A clock only goes forward, and this would add ${gains}.`);
    if (this.followers.has(clock)) {
      // They take these gains at the speed that holds now.
      this.changes.announce();
      this.keepPace(this.followers.get(clock));
    }
    const [base, gain, per] = holder[clock.attribute];
    this.state.set(holder, clock.attribute, [add(base, multiply(gains, per)), gain, per]);
    this.pending.push(clock); // so that its timers fire when this rule has finished
  }

  /** @param {Clock} clock @param {Record} holder */
  restart(clock, holder) {
    const [, gain, per] = holder[clock.attribute];
    this.place(clock, holder, floor(this.position(clock, holder)), fraction(gain, per));
  }

  /** Read again the rates that may have changed. @param {Pacer[]} [pacers] */
  keepPace(pacers) {
    if (!pacers) this.stale = false;
    for (const pacer of pacers ?? this.pacers) {
      if (pacer.stale) pacer.steer(pacer.takeHolders(this.state, pacer.paced.holder));
    }
  }

  /** @param {Paced} paced @param {Record} holder @param {Exact} position @param {Exact} rate @param {Bounds} bounds */
  place(paced, holder, position, rate, bounds = []) {
    position = shortened(position, limits.CLOCK_DENOMINATOR, limits.WORKING_NUMBER); // each new rate can lengthen it
    const per = lcm(denominatorOf(position), denominatorOf(rate));
    this.state.budget.left -= typeof per === "number" ? 300 : Math.max(300, 2 * bitLength(per));
    const gain = multiply(rate, per);
    const base = subtract(multiply(position, per), multiply(gain, this.count(paced.leader, holder)));
    this.state.set(holder, paced.attribute, [base, gain, per, ...bounds]);
  }
}
