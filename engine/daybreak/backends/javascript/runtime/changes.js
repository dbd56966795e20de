/**
 * Tells the parts of the runtime when what they read has changed, by following the undo log.
 *
 * The checker knows which attributes each condition reads. So a step only pays for those that it disturbed.
 */

/** @import { Budget } from "../model/operations.js" */
/** @import { Program, Signature } from "../model/program.js" */
/** @import { Kind, Record } from "../model/types.js" */
/** @import { Change, State } from "./state.js" */

/**
 * @typedef {object} Listener
 * @property {(changes: Change[]) => void} hear These are the new changes to the attributes that were asked for.
 * @property {() => void} reset Anything may have changed.
 * @property {() => void} withdraw The state is back as the last step left it.
 */

const HEARD_FOR_FREE = 20; // the cost of a write covers telling this many

/** A listener that only needs to know whether to look again. */
export class Reader {
  stale = true;

  /** @param {Change[]} _changes */
  hear(_changes) {
    this.stale = true;
  }

  reset() {
    this.stale = true;
  }

  withdraw() {
    this.stale = false;
  }
}

/** A reader of one thing at a time, which need only look again at the things that changed. */
export class NarrowReader extends Reader {
  /** @type {Set<Record> | null} */
  changed = null;

  /** @param {Program} program @param {Kind} kind @param {Signature[]} functions each is given one of that kind */
  constructor(program, kind, ...functions) {
    super();
    const isWide = kind === program.world || functions.some((one) => one.reachesOthers);
    this.kind = isWide ? null : kind; // null if a change to one record may matter to any
  }

  /** @param {Change[]} changes */
  hear(changes) {
    this.stale = true;
    if (this.changed && changes.every(([record]) => record.type === this.kind)) {
      for (const [record] of changes) this.changed.add(record);
    } else {
      this.changed = null;
    }
  }

  reset() {
    this.stale = true;
    this.changed = null;
  }

  withdraw() {
    this.takeChanged();
  }

  /** The things to look at again, or null for all. */
  takeChanged() {
    const changed = this.changed;
    this.changed = this.kind && new Set();
    this.stale = false;
    return changed;
  }

  /** The same, as records that exist. @param {State} state @param {Kind} kind */
  takeHolders(state, kind) {
    const changed = this.takeChanged();
    return changed ? [...changed].filter((holder) => holder[kind.exists]) : state.recordsOf(kind).list;
  }
}

/** Stands for time alone changing what it gives. @param {Signature} turned */
const ownCause = (turned) => `#${turned.index}`;

/** What a reader of these subscribes to. @param {Signature[]} functions */
export const causes = (...functions) => functions.flatMap((one) => [...one.reads, ownCause(one)]);

export class Changes {
  seen = 0;
  /** @type {Listener[]} */
  everyone = [];
  /** @type {Map<string, Listener[]>} */
  listeners = new Map();

  /** @param {Change[]} undo @param {Budget} budget */
  constructor(undo, budget) {
    this.undo = undo;
    this.budget = budget;
  }

  /** @param {Listener} listener @param {string[]} attributes */
  subscribe(listener, attributes) {
    this.everyone.push(listener);
    for (const attribute of new Set(attributes)) appendTo(this.listeners, attribute, listener);
  }

  /** Pass on what has changed since the last call. */
  announce() {
    const { undo, seen } = this;
    if (seen === undo.length) return;
    this.seen = undo.length;
    /** @type {Map<Listener, Change[]>} */
    const news = new Map();
    for (let index = seen; index < undo.length; index++) {
      const hearers = this.listeners.get(undo[index][1]);
      if (!hearers) continue;
      if (hearers.length > HEARD_FOR_FREE) this.budget.spend(15 * hearers.length);
      for (const listener of hearers) appendTo(news, listener, undo[index]);
    }
    for (const [listener, changes] of news) listener.hear(changes);
  }

  /** Time alone has changed what it gives. @param {Signature} turned @param {Record} holder */
  wake(turned, holder) {
    const cause = ownCause(turned);
    for (const listener of this.listeners.get(cause) ?? []) listener.hear([[holder, cause, null]]);
  }

  commit() {
    this.undo.length = this.seen = 0;
  }

  reset() {
    this.commit();
    for (const listener of this.everyone) listener.reset();
  }

  withdraw() {
    for (const listener of this.everyone) listener.withdraw();
    this.commit();
  }
}

/** @template K, T @param {Map<K, T[]>} lists @param {K} key @param {T} item */
export function appendTo(lists, key, item) {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
