/** Meters: what they have beside the straight line of clocks.js, which is bounds, writes and sharing. */

import { RuleError } from "../model/errors.js";
import { limits } from "../model/limits.js";
import { add, fraction } from "../model/numbers.js";
import { contains } from "../model/operations.js";
import { equal } from "../model/values.js";
import { Pacer, hasRate, shortened, within } from "./clocks.js";

/** @import { Exact } from "../model/numbers.js" */
/** @import { Program } from "../model/program.js" */
/** @import { Meter, Record } from "../model/types.js" */
/** @import { Bounds, Clocks } from "./clocks.js" */

const CALM = [0, 0]; // the chatter of a meter that has had none

export class Meters {
  isDueStep = false;

  /** @param {Program} rules @param {Clocks} clocks */
  constructor(rules, clocks) {
    this.clocks = clocks;
    this.state = clocks.state;
    this.player = rules.player;
  }

  /** A rule that has just lowered a bound finds the meter within it. @param {Meter} meter @param {Record} holder */
  level(meter, holder) {
    const level = this.clocks.position(meter, holder);
    return meter.bounds.isConstant ? level : within(level, ...this.bounds(meter, holder));
  }

  /** A shared meter has those of the player who joined first. @param {Meter} meter @param {Record} holder @returns {Bounds} */
  bounds(meter, holder) {
    this.state.charge(meter.bounds, meter.bounds.cost);
    return this.clocks.functions[meter.bounds.index](
      this.isShared(meter) ? this.state.players.list[0] : holder,
    );
  }

  /** @param {Meter} meter @returns {boolean} */
  isShared(meter) {
    return meter.holder === this.player && !!meter.sharing && this.state.world[meter.sharing.flag];
  }

  /** @param {Meter} meter @param {Record} holder @param {Exact} level */
  set(meter, holder, level) {
    for (const one of this.isShared(meter) ? this.state.players.list : [holder])
      this.setOwn(meter, one, level);
  }

  /** @param {Meter} meter @param {Record} holder @param {Exact} level */
  setOwn(meter, holder, level) {
    const [, gain, per] = holder[meter.attribute];
    this.place(meter, holder, level, fraction(gain, per), this.bounds(meter, holder));
  }

  /** @param {Meter} meter @param {Record} holder @param {Exact} level @param {Exact} rate @param {Bounds} bounds */
  place(meter, holder, level, rate, bounds) {
    if (!contains(level, bounds)) level = workable(level);
    this.clocks.place(meter, holder, within(level, ...bounds), rate, bounds);
  }
}

const METER_GRAIN = 10n ** BigInt(limits.METER_PLACES);

/** So that rules can always work with a level, even one that grows by `1.07^upgrades`. @param {Exact} amount */
const workable = (amount) => shortened(amount, limits.METER_DENOMINATOR, METER_GRAIN);

/** @extends {Pacer<Meter>} */
export class MeterPacer extends Pacer {
  /** @param {Clocks} clocks @param {Program} rules @param {Program["meters"][0]} rate @param {Meters} meters */
  constructor(clocks, rules, rate, meters) {
    super(clocks, rules, rate.meter, rate.function, rate.meter.bounds);
    this.meters = meters;
    if (rate.meter.sharing) this.reads.push(rate.meter.sharing.flag);
  }

  /** @param {Record} holder */
  rateOf(holder) {
    return workable(super.rateOf(holder));
  }

  /** A shared meter moves at the rate of the first player for whom it moves at all. @param {Record[]} holders */
  steer(holders) {
    const { paced: meter, meters } = this;
    let common = null;
    if (meters.isShared(meter)) {
      holders = this.state.players.list;
      for (const player of holders) common ||= this.rateOf(player);
    }
    for (const holder of holders) {
      const rate = common ?? this.rateOf(holder);
      const bounds = meters.bounds(meter, holder);
      const pace = holder[meter.attribute];
      if (!hasRate(pace, rate)) this.noteTurn(holder);
      else if (equal(pace.slice(3), bounds)) continue;
      meters.place(meter, holder, this.clocks.position(meter, holder), rate, bounds);
    }
  }

  /** Chatter is a rate that time keeps turning back as soon as it has turned. See meters.py. @param {Record} holder */
  noteTurn(holder) {
    const { paced: meter, state } = this;
    const now = state.world.now;
    const [last, before] = holder[meter.chatter];
    const score = now <= last ? before : now === add(last, 1) ? before + 2 : Math.max(before - 1, 0);
    const chatter = this.meters.isDueStep ? [now, score] : CALM;
    if (!equal(chatter, CALM) || last) state.set(holder, meter.chatter, chatter);
    if (chatter[1] > 2 * limits.CHATTER) {
      throw new RuleError(
        this.function.owner,
        this.function.place,
        `The rate of \`${meter.label}\` keeps changing a millisecond after it has changed.`,
        "Is it chasing a threshold from both sides? Let it rest there, with a bound or a rate of 0.",
        "Or turn it on at one threshold and off at another, as a thermostat does.",
      );
    }
  }
}
