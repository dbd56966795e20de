/** Tells a game what each step has changed, as one player may see it. */

import { Observer } from "./runtime/deltas.js";

/** @import { Delta } from "./runtime/deltas.js" */
/** @import { Engine } from "./runtime/engine.js" */
/** @import { Step } from "./runtime/subscribers.js" */
/** @typedef {{callback: (update: object) => void, player: string | null, display?: string}} Audience */

/** Updates are made at each step, and wait for `deliver`. So a callback may itself change the world. */
export class Watches {
  /** @type {Set<Audience>} */
  watches = new Set();
  /** @type {[Audience, object][]} */
  waiting = [];
  isDelivering = false;
  /** @type {Observer | null} A world that nobody watches pays nothing. */
  observer = null;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /** Gives the function that ends it. @param {Audience} watch */
  add(watch) {
    const subscribers = this.engine.subscribers;
    const observer = (this.observer ??= new Observer(this.engine));
    const nothing = { events: [], changes: [] };
    subscribers.onStep = [(step) => this.hear(observer, step)];
    this.hear(observer, nothing);
    this.watches.add(watch);
    this.tell(observer, watch, observer.everything(), nothing);
    return () => {
      if (this.watches.delete(watch) && !this.watches.size) [this.observer, subscribers.onStep] = [null, []];
    };
  }

  /** A callback that throws holds up no other update. The first error is thrown once all are out. */
  deliver() {
    if (this.isDelivering || !this.waiting.length) return; // what a callback has sent is told in its turn
    this.isDelivering = true;
    const errors = [];
    for (const [watch, update] of this.waiting) {
      try {
        if (this.watches.has(watch)) watch.callback.call(undefined, update);
      } catch (error) {
        errors.push(error);
      }
    }
    this.waiting = [];
    this.isDelivering = false;
    if (errors.length) throw errors[0];
  }

  /** @param {Observer} observer @param {Step} step */
  hear(observer, step) {
    observer.hear(step);
    const deltas = observer.refresh();
    for (const watch of this.watches) this.tell(observer, watch, deltas, step);
  }

  /** @param {Observer} observer @param {Audience} watch @param {Delta[]} deltas @param {Step} step */
  tell(observer, watch, deltas, step) {
    const { player, display: before } = watch;
    const display = observer.display(player === null);
    const changes = deltas
      .filter((delta) => delta.isNewsTo(delta.roleOf(player)))
      .map((delta) => delta.toJson(delta.roleOf(player)));
    const events = step.events
      .map((event) => event.told())
      .filter(({ seenBy }) => player === null || !seenBy || seenBy.includes(player));
    watch.display = JSON.stringify(display);
    if (changes.length || events.length || watch.display !== before) {
      this.waiting.push([watch, { now: this.engine.world.now, reset: !before, changes, events, display }]);
    }
  }
}
