/** What falls due: gains of clocks with an event, timers, and turns of what moves. Each waits in a heap. */

import { heapPop, heapPush } from "../model/heap.js";
import { add, ceil, compare } from "../model/numbers.js";
import { compareText } from "../model/text.js";
import { leaders } from "../model/types.js";
import { NarrowReader, appendTo, causes } from "./changes.js";
import { NEVER, needed } from "./clocks.js";

/** @import { Whole } from "../model/numbers.js" */
/** @import { Forecast, Functions, Program, Signature, Timer } from "../model/program.js" */
/** @import { Clock, EventType, Kind, Record } from "../model/types.js" */
/** @import { Changes } from "./changes.js" */
/** @import { Clocks, Moment } from "./clocks.js" */
/** @import { Lines } from "./lines.js" */
/** @import { Change, State } from "./state.js" */
/** @typedef {{alarm: Alarm, count: Whole, id: string}} Entry */
/** @typedef {{offset(now: Whole): Whole, nextChange(now: Whole): Whole | null}} Zone Only a scenario has one. */

/** @param {Entry} a @param {Entry} b */
export const firingOrder = (a, b) =>
  a.alarm.rank - b.alarm.rank ||
  compare(a.count, b.count) ||
  compareText(a.id, b.id) ||
  a.alarm.order - b.alarm.order;

/**
 * Holders waiting for one clock of the world, or for real time, to reach a count of their own.
 *
 * An entry is never taken out when its holder changes. It is skipped once it no longer matches `counts`.
 * @abstract
 */
export class Alarm {
  /** @type {Clock[]} */
  clocksInvolved = [];
  order = 0; // among the engine's alarms
  rank = 0; // in a tie, the lower fires first; all timers share one
  /** @type {Whole[]} Each count once, since many timers tend to share one and ids are slow to compare. */
  heap = [];
  /** @type {Map<Whole, string[]>} The ids that were entered under each. */
  entered = new Map();
  entries = 0; // how many those are
  /** @type {Map<string, Whole>} By id, for each holder that is in the heap. */
  counts = new Map();
  /** @type {Moment} */
  due = NEVER;

  /** @param {Clocks} clocks @param {Kind} kind @param {Clock | undefined} leader @param {Signature} culprit which is blamed if it rings too often */
  constructor(clocks, kind, leader, culprit) {
    this.state = clocks.state;
    this.clocks = clocks;
    this.leader = leader;
    this.function = culprit;
    this.holders = clocks.state.recordsOf(kind);
    this.movedBy = [kind.exists]; // attributes of a holder
  }

  /** What the leader has to show for this to fire for a holder. @param {Record} _holder @returns {Moment} */
  countFor(_holder) {
    return NEVER;
  }

  /** @param {Record} holder */
  fire(holder) {
    this.clocks.functions[this.function.index](holder);
  }

  listensTo() {
    return [...this.movedBy, ...leaders(this.leader).map((clock) => clock.attribute)];
  }

  /** @param {Change[]} changes */
  hear(changes) {
    const counts = this.counts;
    for (const change of changes) {
      if (!this.movedBy.includes(change[1])) continue;
      const id = change[0].id;
      const holder = this.holders.get(id);
      const count = holder ? this.countFor(holder) : NEVER;
      if (count === NEVER) {
        counts.delete(id);
      } else if (counts.get(id) !== count) {
        counts.set(id, count);
        this.enter(id, count);
      }
    }
    if (this.entries > 4 * counts.size + 64) this.rebuild();
    this.findDue();
  }

  reset() {
    this.counts.clear();
    for (const holder of this.holders.list) {
      const count = this.countFor(holder);
      if (count !== NEVER) this.counts.set(holder.id, count);
    }
    this.rebuild();
    this.findDue();
  }

  withdraw() {
    this.reset();
  }

  /** @returns {Entry[]} */
  takeRipe() {
    const { heap, counts } = this;
    const reached = this.clocks.count(this.leader);
    const ripe = [];
    while (heap.length && heap[0] <= reached) {
      const count = heap[0];
      for (const id of this.takeFirst().sort(compareText)) {
        if (counts.get(id) === count && counts.delete(id)) ripe.push({ alarm: this, count, id });
      }
    }
    this.findDue();
    return ripe;
  }

  /** @param {string} id @param {Whole} count */
  enter(id, count) {
    if (!this.entered.has(count)) heapPush(this.heap, count);
    appendTo(this.entered, count, id);
    this.entries++;
  }

  takeFirst() {
    const count = heapPop(this.heap);
    const ids = this.entered.get(count) ?? [];
    this.entered.delete(count);
    this.entries -= ids.length;
    return ids;
  }

  rebuild() {
    this.heap.length = this.entries = 0;
    this.entered.clear();
    for (const [id, count] of this.counts) this.enter(id, count);
  }

  findDue() {
    const heap = this.heap;
    while (heap.length && !this.isAwaited(heap[0])) this.takeFirst();
    this.due = heap.length ? this.clocks.moment(this.leader, heap[0]) : NEVER;
  }

  /** Whether an entry under this count still matches. Those found not to are dropped. @param {Whole} count */
  isAwaited(count) {
    const ids = this.entered.get(count) ?? [];
    for (; ids.length && this.counts.get(ids[ids.length - 1]) !== count; this.entries--) ids.pop();
    return ids.length > 0;
  }
}

export class GainAlarm extends Alarm {
  /** @param {Clocks} clocks @param {Clock} clock @param {EventType} fires */
  constructor(clocks, clock, fires) {
    super(clocks, clock.holder, clock.leader, fires.emitter);
    this.clock = clock;
    this.clocksInvolved = leaders(clock);
    this.movedBy.push(clock.attribute, clock.announced);
  }

  /** @param {Record} holder */
  countFor(holder) {
    return needed(holder[this.clock.attribute], add(holder[this.clock.announced], 1));
  }

  /** @param {Record} holder */
  fire(holder) {
    this.state.set(holder, this.clock.announced, add(holder[this.clock.announced], 1));
    super.fire(holder);
  }
}

export class TimerAlarm extends Alarm {
  /** @param {Clocks} clocks @param {Timer} timer */
  constructor(clocks, { field, clock, fires }) {
    // A clock that each holder has for itself is looked through, to the one that it follows.
    const ownClock = clock?.holder.name === "world" ? undefined : clock;
    super(clocks, field.holder, ownClock ? ownClock.leader : clock, fires.emitter);
    this.ownClock = ownClock;
    this.field = field.attribute;
    this.clocksInvolved = leaders(clock);
    this.movedBy.push(this.field, ...(ownClock ? [ownClock.attribute] : []));
  }

  /** @param {Record} holder */
  countFor(holder) {
    const count = holder[this.field];
    if (count === null) return NEVER;
    return this.ownClock ? needed(holder[this.ownClock.attribute], count) : ceil(count);
  }

  /** @param {Record} holder */
  fire(holder) {
    this.state.set(holder, this.field, null);
    super.fire(holder);
  }
}

/** Wakes the reader of a function, when time alone has changed what that gives. */
export class ForecastAlarm extends Alarm {
  /** @param {Clocks} clocks @param {Changes} changes @param {Forecast} forecast */
  constructor(clocks, changes, forecast) {
    super(clocks, forecast.holder, undefined, forecast.of);
    this.changes = changes;
    this.forecast = forecast;
    this.movedBy.push(forecast.due);
  }

  /** @param {Record} holder */
  countFor(holder) {
    return holder[this.forecast.due] || NEVER;
  }

  /** @param {Record} holder */
  fire(holder) {
    this.state.set(holder, this.forecast.due, null);
    this.changes.wake(this.forecast.of, holder);
  }
}

/** Sets that alarm, once a step has settled. */
export class Forecaster extends NarrowReader {
  /** @param {Program} rules @param {Forecast} forecast @param {Functions} functions */
  constructor(rules, forecast, functions) {
    super(rules, forecast.holder, forecast.of);
    this.forecast = forecast;
    this.function = functions[forecast.function];
    this.reads = [...causes(forecast.of), forecast.holder.exists];
  }

  /** @param {State} state @param {Lines} lines */
  lookAhead(state, lines) {
    const forecast = this.forecast;
    for (const holder of this.takeHolders(state, forecast.holder)) {
      state.charge(forecast.of, 2 * forecast.of.cost);
      const turn = lines.nextTurn(this.function, holder);
      const due = turn === NEVER ? null : turn;
      if (due !== holder[forecast.due]) state.set(holder, forecast.due, due);
    }
  }
}

/** Puts the world's offset right when daylight saving starts or ends. */
export class ZoneAlarm extends Alarm {
  /** @type {Zone | null} */
  zone = null;

  /** @param {Clocks} clocks @param {Program} rules */
  constructor(clocks, rules) {
    super(clocks, rules.world, undefined, started(rules));
    this.movedBy.push("offset");
  }

  /** @param {Record} holder */
  countFor({ now, offset }) {
    if (!this.zone) return NEVER;
    return this.zone.offset(now) === offset ? this.zone.nextChange(now) || NEVER : now;
  }

  /** @param {Record} holder */
  fire(holder) {
    this.state.set(holder, "offset", this.zone?.offset(holder.now));
  }
}

/** The function that emits a world's first event. @param {Program} rules */
export const started = (rules) => /** @type {EventType} */ (rules.events.get("started")).emitter;

/** All those of a world. In a tie they ring in the order below, but timers by their values. */
export class Alarms {
  /** @type {Alarm[]} */
  all = [];
  /** @type {Map<Clock, Alarm[]>} By the clocks involved. */
  on = new Map();
  /** @type {ZoneAlarm | null} Until there is a zone, no step pays for one. */
  ofZone = null;

  /** @param {Program} rules @param {Clocks} clocks @param {Changes} changes */
  constructor(rules, clocks, changes) {
    this.rules = rules;
    this.clocks = clocks;
    this.changes = changes;
    for (const forecast of rules.forecasts)
      this.add(new ForecastAlarm(clocks, changes, forecast), this.all.length);
    for (const { clock } of rules.rates) {
      if (clock.fires) this.add(new GainAlarm(clocks, clock, clock.fires), this.all.length);
    }
    const rank = this.all.length;
    for (const timer of rules.timers) this.add(new TimerAlarm(clocks, timer), rank);
  }

  /** @param {Alarm} alarm @param {number} rank */
  add(alarm, rank) {
    alarm.order = this.all.length;
    alarm.rank = rank;
    this.all.push(alarm);
    this.changes.subscribe(alarm, alarm.listensTo());
    for (const clock of alarm.clocksInvolved) appendTo(this.on, clock, alarm);
  }

  /** Where the offset comes from as time passes. It is no part of the state. */
  get zone() {
    return this.ofZone?.zone ?? null;
  }

  /** @param {Zone | null} zone */
  follow(zone) {
    if (zone && !this.ofZone) this.add((this.ofZone = new ZoneAlarm(this.clocks, this.rules)), -1);
    if (!this.ofZone) return;
    this.ofZone.zone = zone;
    this.ofZone.reset();
  }
}
