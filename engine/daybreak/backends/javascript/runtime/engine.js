/** Steps. A step is one command, effect or due moment with all that follows from it, whole or not at all. */

import { Refused, RuleError, diagnose } from "../model/errors.js";
import { limits } from "../model/limits.js";
import { add, subtract } from "../model/numbers.js";
import { grouped } from "../model/text.js";
import { Event } from "../model/values.js";
import { Alarms, ForecastAlarm, Forecaster, firingOrder, started } from "./alarms.js";
import { Changes } from "./changes.js";
import { Clocks, NEVER, Pacer } from "./clocks.js";
import { Dice } from "./dice.js";
import { Lines } from "./lines.js";
import { MeterPacer, Meters } from "./meters.js";
import { Ownership } from "./ownership.js";
import { State } from "./state.js";
import { Subscribers } from "./subscribers.js";
import { Invariants, Watchers } from "./watchers.js";

/** @import { Whole } from "../model/numbers.js" */
/** @import { Functions, Program } from "../model/program.js" */
/** @import { Clock, EventType, Value } from "../model/types.js" */
/** @import { Alarm, Entry, Zone } from "./alarms.js" */
/** @import { Moment } from "./clocks.js" */

// What each costs by itself; loops pay for themselves as they start.
const STEP_COST = 500;
const EVENT_COST = 100;
const ASKED_FOR_FREE = 50;
const RESTLESS = 1_000; // milliseconds from one turn of a condition to the next

/** Make one, subscribe to it, and then `start` it. */
export class Engine {
  /** @type {Moment} */
  due = NEVER;
  subscribers = new Subscribers();
  /** @type {(() => void) | null} Last of all in a step; throwing undoes it. */
  save = null;
  work = 0; // of all the steps so far
  /** @type {Map<string, Event[]>} Only scenarios fill it. */
  history = new Map();
  /** @type {Event[]} */
  events = [];
  /** @type {(Event | Clock)[]} A clock stands for the alarms that a rule has moved it past. */
  pending = [];
  mayRing = true;
  isInStep = false;
  isUnread = false; // whether a resumed world's conditions and rates have yet to be read

  /** @param {Program} rules @param {Whole} seed */
  constructor(rules, seed) {
    this.rules = rules;
    const state = (this.state = new State(rules));
    this.world = state.world;
    this.budget = state.budget;
    const changes = (this.changes = new Changes(state.undo, state.budget));
    this.dice = new Dice(state, seed);
    const clocks = (this.clocks = new Clocks(state, changes, this.pending));
    this.meters = new Meters(rules, clocks);
    this.lines = new Lines(state);
    this.ownership = new Ownership(rules, state, clocks, this.meters);
    /** @type {Functions} */
    this.functions = this.ownership.functions = rules.link(this);
    const functions = this.functions;

    const pacers = [
      ...rules.rates.map((rate) => new Pacer(clocks, rules, rate.clock, rate.function)),
      ...rules.meters.map((rate) => new MeterPacer(clocks, rules, rate, this.meters)),
    ];
    clocks.link(pacers, functions);
    changes.subscribe(this.ownership, this.ownership.reads);
    /** @type {Map<EventType, {handlers: Functions, cost: number}>} */
    this.handlers = new Map();
    for (const [event, listeners] of rules.handlers) {
      const handlers = listeners.map((rule) => functions[rule.index]);
      this.handlers.set(event, {
        handlers,
        cost: listeners.reduce((cost, rule) => cost + rule.cost, EVENT_COST),
      });
    }
    this.watchers = new Watchers(rules, state, changes, functions);
    this.invariants = rules.invariants.length
      ? new Invariants(rules.invariants, state, changes, functions)
      : null;
    this.forecasters = rules.forecasts.map((forecast) => new Forecaster(rules, forecast, functions));
    for (const forecaster of this.forecasters) changes.subscribe(forecaster, forecaster.reads);
    this.alarms = new Alarms(rules, clocks, changes);

    // Each round of settling asks all of these. The cost of a step covers as many as a large game has.
    const asked = this.alarms.all.length + rules.watchers.length + pacers.length + rules.invariantCount;
    this.roundCost = 10 * Math.max(0, asked - ASKED_FOR_FREE);
  }

  /** The first step of a new world. @param {Zone | null} zone */
  start(zone = null) {
    if (zone) {
      this.world.offset = zone.offset(0);
      this.alarms.follow(zone);
    }
    this.changes.reset();
    return this.step(() => {
      this.ownership.review();
      this.functions[started(this.rules).index]();
    });
  }

  /** The first step of a world whose state was put in place. Whatever is due waits for `advance`. @param {() => void} action */
  resume(action) {
    this.due = this.world.now;
    try {
      return this.stepAfresh(action);
    } catch (error) {
      if (!(error instanceof RuleError) || this.alarms.all.every((alarm) => alarm.due > this.world.now))
        throw error;
    }
    // It was saved at a due step that failed, so the failure is left for that step to meet again.
    this.isUnread = true;
    return this.step(action);
  }

  /** For a state that was put in place just as a step of these very rules left it. It takes no step. */
  carryOn() {
    this.changes.withdraw();
    this.findDue();
  }

  fork() {
    const other = new Engine(this.rules, this.dice.seed);
    other.state.takeCopyOf(this.state);
    other.carryOn();
    other.dice.stream = this.dice.stream;
    return Object.assign(other, { work: this.work, due: this.due, isUnread: this.isUnread });
  }

  /** Local time is `now` and this from here on, until the zone says otherwise. @param {Whole} offset @param {Zone | null} zone */
  setOffset(offset, zone) {
    const before = this.alarms.zone;
    this.alarms.follow(zone);
    try {
      return offset === this.world.offset
        ? []
        : this.step(() => this.state.set(this.world, "offset", offset));
    } catch (error) {
      this.alarms.follow(before);
      throw error;
    } finally {
      this.findDue();
    }
  }

  /** Read every condition and rate. Play spread that work over a step for each record. @param {(() => void) | null} action */
  stepAfresh(action) {
    this.changes.reset();
    const records = [...this.state.records.values()].reduce((count, ofAKind) => count + ofAKind.size, 0);
    const events = this.step(action, true, limits.STEP_WORK * records);
    this.isUnread = false;
    return events;
  }

  /** Jump from one due moment to the next. @param {Whole} milliseconds */
  advance(milliseconds) {
    const world = this.world;
    const start = world.now;
    const end = add(start, milliseconds);
    const mostWork = this.work + limits.CALL_WORK;
    const events = [];
    try {
      for (let steps = 1; this.due <= end; steps++) {
        if (steps > limits.CALL_STEPS)
          throw this.tooBusy(`One call may take at most ${grouped(limits.CALL_STEPS)} steps.`);
        if (this.work > mostWork)
          throw this.tooBusy(`One call may do at most ${grouped(limits.CALL_WORK)} operations.`);
        for (const event of this.stepWhenDue()) events.push(event);
      }
    } catch (error) {
      if (error instanceof RuleError) {
        error.events = events.map((event) => event.told());
        error.elapsed = subtract(world.now, start);
      }
      throw error;
    }
    world.now = end;
    return events;
  }

  stepWhenDue() {
    if (this.due > this.world.now) this.world.now = this.due;
    return this.isUnread ? this.stepAfresh(null) : this.step(null);
  }

  /** Run an action, or with none whatever is due, and then all that follows. @param {(() => void) | null} action @param {boolean} byRules @param {number} allowance @returns {Event[]} */
  step(action, byRules = true, allowance = limits.STEP_WORK) {
    const { budget, subscribers } = this;
    /** @type {Event[]} */
    const events = (this.events = []);
    budget.left = allowance;
    // A due step that failed is left for `advance`, so that a command can still go through and mend it.
    this.mayRing = !action || this.due > this.world.now;
    this.meters.isDueStep = !action;
    this.isInStep = true;
    try {
      if (action) {
        action();
        this.handlePending(1);
      } else {
        this.ring(this.alarms.all, 1); // the world was settled when the last step ended
      }
      this.settle();
      if (this.forecasters.length) this.lookAhead(allowance);
      this.invariants?.check(byRules);
      this.work += allowance - budget.left + STEP_COST;
      this.save?.();
    } catch (error) {
      if (error instanceof Refused) this.work += allowance - budget.left;
      this.undo();
      throw diagnose(error);
    } finally {
      this.isInStep = false;
    }
    const changes = subscribers.onStep.length && this.state.undo.slice();
    this.changes.commit();
    this.findDue();
    if (changes) for (const subscriber of [...subscribers.onStep]) subscriber({ events, changes });
    return events;
  }

  /** Run something that sets off no rule, and take back whatever it wrote. @param {() => void} action */
  rehearse(action) {
    const stream = this.dice.stream;
    try {
      this.run(action);
    } finally {
      this.state.rollBack();
      this.state.undo.length = 0;
      this.dice.stream = stream;
    }
  }

  /** For a function that only reads. Between steps it gets a budget of its own. @template T @param {() => T} read */
  run(read, refill = !this.isInStep) {
    if (refill) this.budget.left = limits.STEP_WORK;
    try {
      return read();
    } catch (error) {
      throw diagnose(error);
    }
  }

  findDue() {
    /** @type {Moment} */
    let due = NEVER;
    for (const alarm of this.alarms.all) if (alarm.due < due) due = alarm.due;
    this.due = due;
  }

  undo() {
    this.pending.length = 0;
    this.watchers.endStep();
    for (const subscriber of this.subscribers.onUndo) subscriber();
    if (!this.state.undo.length && this.due > this.world.now) return; // a plain refusal has disturbed nothing
    this.state.rollBack();
    this.changes.withdraw();
  }

  settle() {
    const { changes, ownership, clocks, watchers } = this;
    for (;;) {
      if (this.roundCost) this.budget.spend(this.roundCost);
      changes.announce();
      if (ownership.stale) ownership.review();
      else if (clocks.stale) clocks.keepPace();
      else if (this.ring(this.alarms.all, 1)) continue;
      else if (watchers.runNext()) this.handlePending(1);
      else break;
    }
    watchers.endStep();
  }

  /** It has an allowance of its own, or a rule would have to know who watches what it writes. @param {number} allowance */
  lookAhead(allowance) {
    const budget = this.budget;
    const left = budget.left;
    budget.left = allowance;
    for (const forecaster of this.forecasters)
      if (forecaster.stale) forecaster.lookAhead(this.state, this.lines);
    this.changes.announce();
    this.work += allowance - budget.left;
    budget.left = left;
  }

  /** Depth first: what a rule emits is handled when that rule has finished, before the next rule. @param {number} depth */
  handlePending(depth) {
    const { pending, budget } = this;
    for (const event of pending.splice(0)) {
      if (!(event instanceof Event)) {
        budget.spend(this.roundCost);
        this.changes.announce();
        this.ring(this.alarms.on.get(event) ?? [], depth + 1);
        continue;
      }
      this.events.push(event);
      const { handlers, cost } = /** @type {Value} */ (this.handlers.get(event.type));
      if ((budget.left -= cost) < 0 || depth > limits.EVENT_DEPTH) throw this.endlessChain(depth);
      for (const subscriber of this.subscribers.onEvent) subscriber(event);
      for (const handler of handlers) {
        handler(event);
        if (pending.length) this.handlePending(depth + 1);
      }
    }
  }

  /** Fire what is due among these: clocks as declared, then timers by value and id. @param {Alarm[]} alarms @param {number} depth */
  ring(alarms, depth) {
    /** @type {Entry[] | undefined} */
    let ripe;
    for (const alarm of alarms) {
      if (alarm.due > this.world.now || !this.mayRing) continue;
      ripe = ripe ? ripe.concat(alarm.takeRipe()).sort(firingOrder) : alarm.takeRipe();
    }
    if (!ripe?.length) return false;
    for (const { alarm, count, id } of ripe) {
      const holder = alarm.holders.get(id);
      if (!holder || alarm.countFor(holder) !== count) continue; // what fired before it has moved or removed it
      alarm.fire(holder);
      this.handlePending(depth);
    }
    return true;
  }

  /** @param {number} depth */
  endlessChain(depth) {
    const limit = depth > limits.EVENT_DEPTH ? `${limits.EVENT_DEPTH} deep` : "work in one step";
    const recent = this.events.slice(-10).map((event) => event.type);
    const last = recent[recent.length - 1];
    const causes = recent.flatMap((type) => this.rules.handlers.get(type) ?? []);
    const culprit =
      causes.filter((rule) => rule.emits.includes(last)).at(-1) ?? causes.at(-1) ?? last.emitter;
    const chain = recent
      .slice(-6)
      .map((type) => type.name)
      .join(" -> ");
    return new RuleError(
      culprit.owner,
      culprit.place,
      `Events led to more events past the limit of ${limit}.`,
      `The last were ${chain}.`,
    );
  }

  /** @param {string} message */
  tooBusy(message) {
    const alarm = this.alarms.all.reduce((first, other) => (other.due < first.due ? other : first));
    const isRestless = alarm instanceof ForecastAlarm && subtract(alarm.due, this.world.now) < RESTLESS;
    const notes = isRestless
      ? [
          "This keeps turning within moments. Is it chasing a threshold from both sides?",
          "If not, let the time pass in shorter pieces.",
        ]
      : ["Let the time pass in shorter pieces."];
    return new RuleError(alarm.function.owner, alarm.function.place, message, ...notes);
  }
}
