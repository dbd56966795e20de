/**
 * Arithmetic on values that move, for the forecasts of language/forecasts.py.
 *
 * Each method gives what its operator would give now. Where that will stop being true, it brings the horizon
 * forward to that millisecond. The horizon may come early, which costs another look, but never late.
 */

import { Failure } from "../model/errors.js";
import { limits } from "../model/limits.js";
import {
  absolute,
  add,
  ceil,
  compare,
  divide,
  floor,
  fraction,
  modulo,
  multiply,
  negate,
  numeratorOf,
  subtract,
} from "../model/numbers.js";
import { longBounded } from "../model/operations.js";
import { equal } from "../model/values.js";
import { NEVER, within } from "./clocks.js";

/** @import { Exact, Whole } from "../model/numbers.js" */
/** @import { Clock, Meter, Paced, Record, Value } from "../model/types.js" */
/** @import { Moment } from "./clocks.js" */
/** @import { State } from "./state.js" */
/** @typedef {Line | Exact} Amount */
/** @typedef {Map<Line | null, Exact>} Slopes */

const LINE_COST = 200;
const DEEPEST = limits.CLOCK_DEPTH + 10; // stairs on stairs. Past that one is held, to spare the stack
const LOOKS = 5; // at horizons that change nothing, before one is made a step all the same

/** @type {Slopes} */
const FLAT = new Map();

/**
 * A value, and how far it moves at each step of each stair.
 *
 * A stair is the floor of another line. Null stands for real time, which steps every millisecond.
 */
export class Line {
  /** @type {Exact | undefined} */
  #trend;
  /** @type {Exact | undefined} */
  #sway;

  /** @param {Exact} value @param {Slopes} slopes @param {number} depth */
  constructor(value, slopes, depth) {
    this.value = value;
    this.slopes = slopes;
    this.depth = depth;
  }

  /** How far it moves in the average millisecond. @returns {Exact} */
  get trend() {
    return (this.#trend ??= this.total((stair, slope) => (stair ? multiply(slope, stair.trend) : slope)));
  }

  /** How far it can stray from its trend. @returns {Exact} */
  get sway() {
    return (this.#sway ??= this.total((stair, slope) =>
      stair ? multiply(absolute(slope), add(stair.sway, 1)) : 0,
    ));
  }

  /** @param {(stair: Line | null, slope: Exact) => Exact} part */
  total(part) {
    return [...this.slopes].reduce(
      (/** @type {Exact} */ sum, [stair, slope]) => add(sum, part(stair, slope)),
      0,
    );
  }
}

export class Lines {
  /** @type {Whole} */
  now = 0;
  /** @type {Moment} */
  horizon = NEVER;
  /** @type {Map<string, Amount>} So that what follows one clock can cancel out. */
  counts = new Map();

  /** @param {State} state */
  constructor(state) {
    this.world = state.world;
    this.budget = state.budget;
  }

  /** When its answer will next be another, if nothing disturbs the world. @param {(...values: Value[]) => Value} forecast @param {Value[]} values @returns {Moment} */
  nextTurn(forecast, ...values) {
    const look = (/** @type {Whole} */ now) => {
      this.now = now;
      this.horizon = NEVER;
      this.counts.clear();
      return forecast(...values);
    };
    const answer = look(this.world.now);
    for (let looks = 0; looks < LOOKS && this.horizon !== NEVER; looks++) {
      const horizon = this.horizon;
      try {
        if (!equal(look(horizon), answer)) return horizon;
      } catch (error) {
        if (!(error instanceof Failure) || this.budget.left < 0) throw error;
        return horizon; // it is for that step to fail
      }
    }
    return this.horizon;
  }

  // What moves

  time() {
    return new Line(this.now, new Map([[null, 1]]), 0);
  }

  /** @param {Clock | undefined} clock @param {Record} holder @returns {Amount} */
  count(clock, holder) {
    if (!clock) return this.time();
    if (clock.holder === this.world.type) holder = this.world;
    const key = `${clock.label} ${holder.serial}`;
    const count = this.counts.get(key) ?? this.floor(this.paced(clock, holder));
    this.counts.set(key, count);
    return count;
  }

  /** @param {Meter} meter @param {Record} holder @returns {Amount} */
  level(meter, holder) {
    const line = this.paced(meter, holder);
    const [, gain, , least, most] = holder[meter.attribute];
    if (!(line instanceof Line)) return within(line, least, most);
    const bound = gain > 0 ? most : least;
    return bound === null || (gain > 0 ? this.less(line, bound) : this.less(bound, line)) ? line : bound;
  }

  /** @param {Paced} paced @param {Record} holder @returns {Amount} */
  paced(paced, holder) {
    const [base, gain, per] = holder[paced.attribute];
    const leader = gain ? this.count(paced.leader, holder) : 0;
    this.budget.spend(LINE_COST);
    const value = fraction(add(base, multiply(gain, valueOf(leader))), per);
    if (!(leader instanceof Line)) return value;
    return new Line(
      value,
      new Map([...leader.slopes.keys()].map((stair) => [stair, fraction(gain, per)])),
      leader.depth,
    );
  }

  // Arithmetic

  /** @param {Amount} a @param {Amount} b @returns {Amount} */
  add(a, b) {
    const [many, few] = [slopesOf(a), slopesOf(b)].sort((x, y) => y.size - x.size);
    this.budget.spend(LINE_COST * (1 + few.size) + many.size);
    const [slopes, value] = [new Map(many), longBounded(add(valueOf(a), valueOf(b)))];
    for (const [stair, slope] of few) {
      const total = add(slopes.get(stair) ?? 0, slope);
      slopes.delete(stair);
      if (total) slopes.set(stair, longBounded(total));
    }
    return slopes.size ? new Line(value, slopes, Math.max(depthOf(a), depthOf(b))) : value;
  }

  /** @param {Amount} a @param {Exact} factor @returns {Amount} */
  multiply(a, factor) {
    this.budget.spend(LINE_COST * (1 + slopesOf(a).size));
    const scaled = (/** @type {Exact} */ part) => longBounded(multiply(part, factor));
    const slopes = new Map(
      [...(factor ? slopesOf(a) : FLAT)].map(([stair, slope]) => [stair, scaled(slope)]),
    );
    return slopes.size ? new Line(scaled(valueOf(a)), slopes, depthOf(a)) : scaled(valueOf(a));
  }

  /** @param {Amount} a */
  negate(a) {
    return this.multiply(a, -1);
  }

  /** @param {Amount} a @param {Amount} b */
  subtract(a, b) {
    return this.add(a, this.negate(b));
  }

  /** @param {Amount} a */
  absolute(a) {
    return this.less(a, 0) ? this.negate(a) : a;
  }

  /** @param {Amount} a @param {Exact} divisor */
  ratio(a, divisor) {
    return this.multiply(a, fraction(1, divisor));
  }

  /** @param {Amount} a @param {Exact} divisor */
  divide(a, divisor) {
    return this.floor(this.ratio(a, divisor));
  }

  /** A straight line until it wraps round. @param {Amount} a @param {Exact} divisor */
  modulo(a, divisor) {
    return this.add(a, multiply(negate(divisor), this.hold(this.divide(a, divisor))));
  }

  /** @param {Amount} a @returns {Amount} */
  floor(a) {
    if (!(a instanceof Line)) return floor(a);
    this.budget.spend(LINE_COST);
    const stairs = new Line(floor(a.value), new Map([[a, 1]]), a.depth + 1);
    return stairs.depth <= DEEPEST ? stairs : this.hold(stairs);
  }

  // What ends at the horizon

  /** Its value, for as long as it keeps that. @param {Value} a @returns {Value} */
  hold(a) {
    if (!(a instanceof Line)) return a;
    for (const way of [1, -1]) this.note(this.travel(a, way, 0, true));
    return a.value;
  }

  /** `a - b`, and what moves with it (1) or against it (-1). @param {Amount} a @param {Amount} b @returns {[Exact, Amount, number]} */
  gap(a, b) {
    const gap = subtract(valueOf(a), valueOf(b));
    if (!(a instanceof Line)) return [gap, b, -1];
    return [gap, b instanceof Line ? this.subtract(a, b) : a, 1];
  }

  /** @param {Amount} a @param {Amount} b */
  less(a, b) {
    const [gap, line, up] = this.gap(a, b);
    const isLess = numeratorOf(gap) < 0;
    if (line instanceof Line) this.note(this.travel(line, isLess ? up : -up, absolute(gap), !isLess));
    return isLess;
  }

  /** @param {Amount} a @param {Amount} b */
  greater(a, b) {
    return this.less(b, a);
  }

  /** @param {Amount} a @param {Amount} b */
  atMost(a, b) {
    return !this.less(b, a);
  }

  /** @param {Amount} a @param {Amount} b */
  atLeast(a, b) {
    return !this.less(a, b);
  }

  /** @param {Amount | null} a @param {Amount | null} b */
  equal(a, b) {
    if (a === null || b === null) return a === b;
    const [gap, line, up] = this.gap(a, b);
    if (!gap) this.hold(line);
    else if (line instanceof Line)
      this.note(this.travel(line, numeratorOf(gap) < 0 ? up : -up, absolute(gap), false));
    return !gap;
  }

  /** @param {Amount | null} a @param {Amount | null} b */
  unequal(a, b) {
    return !this.equal(a, b);
  }

  /** @param {Moment} wait */
  note(wait) {
    if (wait < limits.STORED_NUMBER) this.horizon = sooner(this.horizon, add(this.now, wait)); // or no world will see it
  }

  /** How long it takes to go this far up (1) or down (-1). With several stairs, at least how long. @param {Line} line @param {number} way @param {Exact} distance @param {boolean} beyond @returns {Moment} */
  travel(line, way, distance, beyond) {
    this.budget.spend(LINE_COST * line.slopes.size);
    const isMixed = line.slopes.size > 1;
    /** @type {Moment} */
    let soonest = NEVER;
    for (const [stair, slope] of line.slopes) {
      const share = fraction(distance, absolute(slope));
      // Until one of the stairs has taken a step this way, only real time can bring it nearer.
      const steps = stair && isMixed ? 1 : beyond ? add(floor(share), 1) : ceil(share);
      soonest = sooner(soonest, this.climb(stair, numeratorOf(slope) > 0 ? way : -way, steps));
    }
    if (!isMixed || compare(distance, line.sway) <= 0) return soonest;
    const speed = multiply(way, line.trend);
    if (numeratorOf(speed) <= 0) return NEVER;
    const earliest = divide(subtract(distance, line.sway), speed);
    return earliest > soonest ? earliest : soonest;
  }

  /** @param {Line | null} stair @param {number} way @param {Whole} steps @returns {Moment} */
  climb(stair, way, steps) {
    if (!stair) return way > 0 ? steps : NEVER;
    const progress = modulo(stair.value, 1);
    if (way > 0) return this.travel(stair, way, subtract(steps, progress), false);
    return this.travel(stair, way, add(subtract(steps, 1), progress), true);
  }
}

/** @param {Moment} a @param {Moment} b */
const sooner = (a, b) => (b < a ? b : a);

/** @param {Amount} a */
const valueOf = (a) => (a instanceof Line ? a.value : a);

/** @param {Amount} a */
const depthOf = (a) => (a instanceof Line ? a.depth : 0);

/** @param {Amount} a */
const slopesOf = (a) => (a instanceof Line ? a.slopes : FLAT);
