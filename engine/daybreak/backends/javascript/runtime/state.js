/** All that changes in a world, and the undo log that every change goes through. */

import { RuleError, fail } from "../model/errors.js";
import { limits } from "../model/limits.js";
import { Budget, TOO_MUCH_WORK, checkId, mapOf } from "../model/operations.js";
import { grouped } from "../model/text.js";
import { phraseOf, present } from "../model/types.js";
import { Event, equal, isRecord } from "../model/values.js";

/** @import { Program, Signature } from "../model/program.js" */
/** @import { Kind, Record, Type, Value } from "../model/types.js" */
/** @typedef {[record: Record, attribute: string, before: Value]} Change */

/** Those of one kind by id, oldest first. @extends {Map<string, Record>} */
export class Records extends Map {
  /** @type {Record[] | null} */
  #list = [];

  /** For loops, which go through an array several times as fast as through a `Map`. */
  get list() {
    return (this.#list ??= [...this.values()]);
  }

  /** @param {Record} record */
  add(record) {
    this.set(record.id, record);
    this.#list?.push(record);
    return record;
  }

  /** @param {Record} record */
  remove(record) {
    this.delete(record.id);
    this.#list = null;
  }

  sort() {
    const inOrder = [...this.values()].sort((a, b) => a.serial - b.serial);
    this.clear();
    for (const record of (this.#list = inOrder)) this.set(record.id, record);
  }
}

export class State {
  /** @type {Change[]} */
  undo = [];
  budget = new Budget();

  /** @param {Program} program */
  constructor(program) {
    this.records = new Map(program.holders.map((kind) => [kind, new Records()]));
    /** @param {Kind} kind */
    this.recordsOf = (kind) => /** @type {Records} */ (this.records.get(kind));
    this.players = this.recordsOf(program.player);
    this.world = this.blank(program.world, "", 0);
  }

  /** @param {Record} record @param {string} attribute @param {Value} value */
  set(record, attribute, value) {
    this.undo.push([record, attribute, record[attribute]]);
    record[attribute] = value;
  }

  /** For the runtime's own chores, which no rule's line stands behind. @param {Signature} culprit @param {number} work */
  charge(culprit, work) {
    if ((this.budget.left -= work) < 0) throw new RuleError(culprit.owner, culprit.place, TOO_MUCH_WORK);
  }

  /** A record with its start values, made outside the undo log. @param {Kind} kind @param {string} id @param {number} serial */
  blank(kind, id, serial) {
    return this.recordsOf(kind).add(kind.blank(id, serial));
  }

  /** @param {Kind} kind @param {string | null} id @param {[string, Value][]} fields */
  create(kind, id, fields) {
    const records = this.recordsOf(kind);
    let serial = this.world.created + 1;
    if (id === null) {
      while (records.has(String(serial))) serial++;
      id = String(serial);
    }
    checkId(id);
    if (records.has(id)) fail(`There is already ${phraseOf(kind)} called \`${id}\`.`);
    if (records.size >= limits.THINGS) fail(`A world holds at most ${grouped(limits.THINGS)} ${kind.name}.`);
    this.set(this.world, "created", serial);
    const record = this.blank(kind, id, serial);
    this.undo.push([record, kind.exists, false]);
    for (const [attribute, value] of fields) record[attribute] = value;
    return record;
  }

  /** @param {Record} thing */
  remove(thing) {
    const kind = thing.type;
    if (!thing[kind.exists]) fail(`The ${kind.text} \`${thing.id}\` has already been removed.`);
    this.set(thing, kind.exists, false);
    this.recordsOf(kind).remove(thing);
    this.budget.spend(10 * kind.referrers.length);
    for (const field of kind.referrers) {
      for (const record of this.recordsOf(field.holder).values()) {
        const old = record[field.attribute];
        this.budget.spend(40);
        this.budget.weigh(old);
        const left = forget(old, field.type, thing);
        if (!equal(left, old)) this.set(record, field.attribute, left);
      }
    }
  }

  /** For a new state. @param {State} other */
  takeCopyOf(other) {
    const twinOf = (/** @type {Record} */ record) => Object.assign(record.type.blank("", 0), record);
    const twins = new Map([[other.world, Object.assign(this.world, other.world)]]);
    /** @param {Value} value @returns {Value} */
    const copy = (value) => {
      if (Array.isArray(value)) return value.map(copy);
      if (value instanceof Map) return new Map([...value].map(copy));
      if (value instanceof Event) {
        return new Event(value.type, copy(value.values), value.message, copy(value.audience), value.now);
      }
      if (!isRecord(value)) return value;
      return twins.get(value) ?? twins.set(value, twinOf(value)).get(value); // an old event may name one that is gone
    };
    for (const [kind, records] of other.records) {
      if (kind !== other.world.type)
        for (const record of records.list) this.recordsOf(kind).add(copy(record));
    }
    // Other values never change in place, so the two can share them.
    for (const [kind, records] of this.records) {
      for (const link of kind.links) for (const record of records.list) record[link] = copy(record[link]);
    }
  }

  rollBack() {
    const reordered = new Set();
    for (const [record, attribute, old] of [...this.undo].reverse()) {
      record[attribute] = old;
      if (attribute !== record.type.exists) continue;
      const records = this.recordsOf(record.type);
      if (old) reordered.add(records.set(record.id, record));
      else records.remove(record);
    }
    for (const records of reordered) records.sort(); // loops go in order of creation
  }
}

/** The value with every mention of a removed thing taken out. @param {Value} value @param {Type} type @param {Record} thing @returns {Value} */
function forget(value, type, thing) {
  if (value === null || value === thing) return null;
  const held = present(type);
  if (held.is === "list")
    return [...value].filter((item) => item !== thing).map((item) => forget(item, held.item, thing));
  if (held.is !== "map") return value;
  const left = [...value].filter((pair) => !pair.includes(thing));
  return mapOf(
    left.map(([key, item]) => [key, forget(item, held.item, thing)]),
    held.item.empty,
  );
}
