/** The JavaScript API. Whatever is public here has to keep working in every later release. world.d.txt types it. */

import { fromJson } from "./model/json.js";
import { add, isWhole, narrow, subtract } from "./model/numbers.js";
import { excerpt } from "./model/problems.js";
import { query } from "./queries.js";
import { rules } from "./rules.js";
import { NEVER } from "./runtime/clocks.js";
import { check, send } from "./runtime/commands.js";
import { Engine } from "./runtime/engine.js";
import { exportState } from "./runtime/export.js";
import { line, status } from "./runtime/view.js";
import { dump, restore } from "./storage/dump.js";
import { Watches } from "./watching.js";

/** @import { Whole } from "./model/numbers.js" */
/** @import { Event } from "./model/values.js" */
/** @import { Restored } from "./storage/dump.js" */

const FRAME_ADVICE = "Take them from a running total, such as Math.floor(performance.now()).";
const READY_MADE = Symbol("a fork or a restored world, in the place of a seed");

/** One game world. Values go in and come out as JSON's types, and as a `bigint` past 2^53. */
export class World {
  #engine;
  #dormant;
  #watches;

  /** @param {{seed?: Whole, [READY_MADE]?: Restored}} options */
  constructor(options = {}) {
    const { engine, report, dormant } = options?.[READY_MADE] ?? newWorld(options);
    /** What restoring it under other rules than it last had has changed, a sentence a line. */
    this.report = report;
    this.#engine = engine;
    this.#dormant = dormant;
    this.#watches = new Watches(engine);
  }

  /** @param {string} text */
  static restore(text) {
    if (typeof text !== "string")
      throw new TypeError(
        `\`World.restore\` takes the text that \`dump\` gave, and this is ${text === null ? text : typeof text}.`,
      );
    return new World({ [READY_MADE]: restore(text, rules) });
  }

  static describe() {
    return fromJson(rules.description);
  }

  describe() {
    return World.describe();
  }

  /** @param {string} player @param {string} command @param {unknown[]} data */
  send(player, command, ...data) {
    return this.#change(() => send(this.#engine, player, command, data));
  }

  /** @param {string} player @param {string} command @param {unknown[]} data */
  check(player, command, ...data) {
    return check(this.#engine, player, command, data);
  }

  /** @param {Whole} milliseconds */
  advance(milliseconds) {
    const { world, due } = this.#engine;
    if (!isWhole(milliseconds) || milliseconds < 0) {
      throw new RangeError(
        `Time passes in whole milliseconds, zero or more, and not ${excerpt(milliseconds)}. ${FRAME_ADVICE}`,
      );
    }
    const then = add(world.now, milliseconds);
    if (then >= due) return this.#advanceThroughSteps(milliseconds);
    world.now = then; // most frames of a game end here
    return [];
  }

  /** Apart, so that a frame with nothing due makes no closure. @param {Whole} milliseconds */
  #advanceThroughSteps(milliseconds) {
    return this.#change(() => this.#engine.advance(milliseconds));
  }

  /** @param {Date} date */
  setLocalTime(date) {
    const local = Math.round(date?.getTime?.() - date?.getTimezoneOffset?.() * 60_000);
    if (Number.isNaN(local))
      throw new TypeError(`\`setLocalTime\` takes a valid \`Date\`, and this is ${date}.`);
    return this.#change(() => this.#engine.setOffset(subtract(local, this.#engine.world.now), null));
  }

  nextDue() {
    const { world, due } = this.#engine;
    return due === NEVER ? null : due > world.now ? subtract(due, world.now) : 0;
  }

  /** @param {unknown[]} path */
  get(...path) {
    return query(this.#engine, path)();
  }

  /** @param {unknown[]} path */
  query(...path) {
    return query(this.#engine, path);
  }

  display() {
    const engine = this.#engine;
    return {
      heading: line(engine, rules.view.heading),
      stamp: line(engine, rules.view.stamp),
      status: status(engine),
    };
  }

  /** @param {(update: object) => void} callback @param {string | null} player */
  watch(callback, player = null) {
    if (typeof callback !== "function" || (player !== null && typeof player !== "string")) {
      throw new TypeError("`watch` takes a function to call back, and then a player's name if any.");
    }
    const stop = this.#watches.add({ callback, player });
    try {
      this.#watches.deliver();
    } catch (error) {
      stop(); // which nobody else could do
      throw error;
    }
    return stop;
  }

  fork() {
    return new World({ [READY_MADE]: { engine: this.#engine.fork(), report: [], dormant: this.#dormant } });
  }

  dump() {
    return dump(this.#engine, this.#dormant);
  }

  state() {
    return exportState(this.#engine);
  }

  /** @param {() => Event[]} action */
  #change(action) {
    try {
      return action().map((event) => event.told());
    } finally {
      this.#watches.deliver();
    }
  }
}

/** @param {{seed?: Whole}} options @returns {Restored} */
function newWorld(options) {
  if (typeof options !== "object" || !options || Object.keys(options).some((key) => key !== "seed")) {
    throw new TypeError(
      `A world is made as \`new World({ seed: 7 })\`, and not from ${excerpt(options)}. Params are fixed by the build.`,
    );
  }
  const { seed = 0 } = options;
  if (!isWhole(seed)) throw new TypeError(`The seed is a whole number, not ${excerpt(seed)}.`);
  const engine = new Engine(rules, narrow(BigInt(seed)));
  engine.start();
  return { engine, report: [], dormant: new Map() };
}
