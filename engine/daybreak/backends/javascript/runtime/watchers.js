/** `whenever` rules, which run as their conditions turn true, and invariants, which must stay true. */

import { RuleError } from "../model/errors.js";
import { limits } from "../model/limits.js";
import { grouped } from "../model/text.js";
import { order, write } from "../model/values.js";
import { NarrowReader, Reader, causes } from "./changes.js";

/** @import { Functions, Invariant, Program, Watcher } from "../model/program.js" */
/** @import { Record, Value } from "../model/types.js" */
/** @import { Changes } from "./changes.js" */
/** @import { State } from "./state.js" */

class Watch extends NarrowReader {
  /** @type {Set<Value>} Those newly true, with the next to run first. */
  waiting = new Set();
  next = this.waiting.values();

  /** @param {Watcher} watcher @param {Program} program @param {Functions} functions */
  constructor(watcher, program, functions) {
    const one = watcher.testOfOne ?? watcher.test;
    super(program, watcher.kind, one);
    this.rule = watcher;
    this.attribute = watcher.held;
    this.test = functions[watcher.test.index];
    this.testOfOne = functions[one.index];
    this.costOfOne = one.cost + 20;
    this.act = functions[watcher.function.index];
    this.reads = causes(watcher.test, one);
  }

  /** @param {Value[]} subjects */
  lineUp(subjects) {
    this.waiting = new Set(subjects);
    this.next = this.waiting.values();
  }

  withdraw() {
    super.withdraw();
    this.waiting.clear();
  }
}

export class Watchers {
  /** @type {Map<Watch, Map<Value, number>>} For each whose subjects have changed in this step. */
  firings = new Map();

  /** @param {Program} program @param {State} state @param {Changes} changes @param {Functions} functions */
  constructor(program, state, changes, functions) {
    this.state = state;
    this.watches = program.watchers.map((watcher) => new Watch(watcher, program, functions));
    for (const watch of this.watches) changes.subscribe(watch, watch.reads);
  }

  endStep() {
    if (this.firings.size) this.firings.clear();
  }

  /** Read the conditions afresh, and run one rule for one subject that has newly turned true. */
  runNext() {
    let ready = null;
    for (const watch of this.watches) {
      if (watch.stale) this.read(watch);
      if (watch.waiting.size) ready ??= watch;
    }
    if (!ready) return false;
    const subject = ready.next.next().value;
    ready.waiting.delete(subject);
    this.heldToChange(ready).set(subject, null);
    const firings = /** @type {Map<Value, number>} */ (this.firings.get(ready));
    const count = (firings.get(subject) ?? 0) + 1;
    firings.set(subject, count);
    if (count > limits.REFIRINGS) {
      const message = `Its condition turned true more than ${grouped(limits.REFIRINGS)} times in one step.`;
      throw new RuleError(
        ready.rule.name,
        ready.rule.place,
        message,
        "Is another rule undoing what this one does?",
      );
    }
    this.spend(ready, ready.rule.function.cost + 200);
    ready.act(subject);
    return true;
  }

  /** @param {Watch} watch @param {number} work */
  spend(watch, work) {
    this.state.charge(watch.rule.function, work);
  }

  /** The undo log gets one copy a step, however many subjects turn. @param {Watch} watch @returns {Map<Value, null>} */
  heldToChange(watch) {
    const world = this.state.world;
    if (!this.firings.has(watch)) {
      this.firings.set(watch, new Map());
      this.state.set(world, watch.attribute, new Map(world[watch.attribute]));
    }
    return world[watch.attribute];
  }

  /** @param {Watch} watch */
  read(watch) {
    const changed = watch.takeChanged();
    this.spend(watch, watch.rule.test.cost + 20);
    if (changed) return this.readSome(watch, changed);
    const held = this.state.world[watch.attribute];
    /** @type {Value[]} */
    const holding = watch.test();
    if (!holding.length && !held.size && !watch.waiting.size) return;
    this.spend(watch, 10 * (holding.length + held.size));
    watch.lineUp(holding.filter((subject) => !held.has(subject)));
    const still = new Set(holding);
    for (const subject of held.keys()) if (!still.has(subject)) this.heldToChange(watch).delete(subject);
  }

  /** @param {Watch} watch @param {Set<Record>} things */
  readSome(watch, things) {
    const newlyTrue = [];
    for (const thing of things) {
      this.spend(watch, watch.costOfOne);
      const isHeld = this.state.world[watch.attribute].has(thing);
      if (thing[thing.type.exists] && watch.testOfOne(thing).length) {
        if (!isHeld && !watch.waiting.has(thing)) newlyTrue.push(thing);
      } else {
        (isHeld ? this.heldToChange(watch) : watch.waiting).delete(thing);
      }
    }
    if (!newlyTrue.length) return;
    this.spend(watch, 5 * watch.waiting.size);
    watch.lineUp([...watch.waiting, ...newlyTrue].sort((a, b) => a.serial - b.serial));
  }
}

class Check extends Reader {
  /** @type {Value} */
  last = null;

  /** @param {Invariant} invariant @param {Functions} functions */
  constructor(invariant, functions) {
    super();
    this.invariant = invariant;
    this.run = functions[invariant.function.index];
  }
}

export class Invariants {
  /** @param {Invariant[]} invariants @param {State} state @param {Changes} changes @param {Functions} functions */
  constructor(invariants, state, changes, functions) {
    this.budget = state.budget;
    this.checks = invariants.map((invariant) => new Check(invariant, functions));
    for (const check of this.checks) changes.subscribe(check, check.invariant.function.reads);
  }

  /** A scenario's own effect may set back what no rule may. @param {boolean} byRules */
  check(byRules) {
    const seen = new Map();
    for (const check of this.checks) {
      const { invariant, last } = check;
      if (!check.stale && !invariant.function.flows) continue;
      this.budget.spend(invariant.function.cost);
      const value = check.run();
      seen.set(check, value);
      if (invariant.neverFalls && byRules && last !== null && order(value, last) < 0) {
        const [before, after] = [last, value].map((one) => write(one, invariant.type));
        throw new RuleError(
          invariant.name,
          invariant.place,
          `This must never fall, and went from ${before} to ${after}.`,
        );
      }
    }
    for (const [check, last] of seen) Object.assign(check, { stale: false, last });
  }
}
