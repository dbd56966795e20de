/** What has changed in a world since it was last told, and who may see each part of that. */

import { isSettable } from "../model/types.js";
import { equal, toJson } from "../model/values.js";
import { appendTo } from "./changes.js";
import { read, records, workOut } from "./fields.js";
import { ownerOf } from "./ownership.js";
import { status } from "./view.js";

/** @import { Signature } from "../model/program.js" */
/** @import { Member, Record, Value } from "../model/types.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Change } from "./state.js" */
/** @import { Step } from "./subscribers.js" */
/** @typedef {keyof typeof SEES} Role */

const SEES = { all: ["all"], owner: ["all", "owner"], game: ["all", "owner", "game"] };

export class Delta {
  /** @param {Record} record @param {string | null} owner @param {Map<Member, Value> | null} values null if the record is gone, or is about to be told afresh @param {boolean} isNew */
  constructor(record, owner, values, isNew) {
    this.record = record;
    this.owner = owner;
    this.values = values;
    this.isNew = isNew;
  }

  /** No player stands for the game, which sees everything. @param {string | null} player @returns {Role} */
  roleOf(player) {
    return player === null ? "game" : player === this.owner ? "owner" : "all";
  }

  /** @param {Role} role */
  seenAs(role) {
    return [...(this.values ?? [])].filter(([field]) => SEES[role].includes(field.seenBy));
  }

  /** @param {Role} role */
  isNewsTo(role) {
    return !this.values || this.isNew || this.seenAs(role).length > 0;
  }

  /** @param {Role} role */
  toJson(role) {
    const seen = this.seenAs(role).map(([field, value]) => [field.name, toJson(value, field.type)]);
    return {
      kind: this.record.type.name,
      id: this.record.id,
      fields: this.values && Object.fromEntries(seen),
    };
  }
}

/** Keeps the state as it was last told. Let it `hear` each step, and `refresh` it when that is useful. */
export class Observer {
  /** @type {Map<Signature | undefined, string>} */
  texts = new Map();
  /** @type {Map<Record, [owner: string | null, Map<Member, Value>]>} */
  told = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    const { members, view } = engine.rules;
    this.engine = engine;
    this.stored = new Map(members.filter(isSettable).map((field) => [field.attribute, field]));
    this.workedOut = members.filter((field) => field.is !== "stored");
    this.lines = [view.heading, view.stamp, ...view.status.values()].filter((shown) => !!shown);
    /** @type {Change[]} */
    this.touched = records(engine).map((record) => [record, record.type.exists, false]);
  }

  /** @param {Step} step */
  hear(step) {
    this.touched = this.touched.concat(step.changes);
  }

  /** Catch up with the world. */
  refresh() {
    const touched = this.touched.splice(0);
    const attributes = new Set(touched.map(([, attribute]) => attribute));
    const mayDiffer = (/** @type {Member | Signature} */ one) =>
      one.flows || one.reads?.some((name) => attributes.has(name));
    const removals = [];
    /** @type {Map<Record, Member[]>} */
    const stale = new Map();
    for (const [record, attribute] of touched) {
      const field = this.stored.get(attribute);
      if (attribute === record.type.exists || this.hasChangedHands(record)) {
        // It is forgotten and told afresh, so that a former owner keeps nothing private.
        if (this.told.delete(record)) removals.push(new Delta(record, null, null, false));
        stale.set(record, [...(stale.get(record) ?? []), ...record.type.members.values()]);
      } else if (field) {
        appendTo(stale, record, field);
      }
    }
    for (const field of this.workedOut.filter(mayDiffer)) {
      for (const record of this.engine.state.recordsOf(field.holder).list) appendTo(stale, record, field);
    }
    for (const shown of this.lines) {
      if (!this.texts.has(shown) || mayDiffer(shown))
        this.texts.set(shown, workOut(this.engine, shown.index) ?? "");
    }
    return [...removals, ...this.differences(stale)];
  }

  /** @param {Record} record */
  hasChangedHands(record) {
    const told = record.type.holdsThings && this.told.get(record);
    return told && told[0] !== ownerName(record);
  }

  /** @param {Map<Record, Member[]>} stale */
  *differences(stale) {
    for (const [record, suspects] of stale) {
      if (!record[record.type.exists]) continue;
      const known = this.told.get(record);
      const [owner, told] = known ?? [ownerName(record), new Map()];
      const changed = new Map();
      this.told.set(record, [owner, told]);
      for (const field of suspects) {
        const value = read(this.engine, record, field);
        if (!equal(value, told.get(field))) for (const values of [told, changed]) values.set(field, value);
      }
      if (changed.size || !known) yield new Delta(record, owner, changed, !known);
    }
  }

  /** The whole state, as of the last `refresh`. */
  everything() {
    return records(this.engine).map((record) => {
      const [owner, values] = this.told.get(record) ?? [null, null];
      return new Delta(record, owner, values, true);
    });
  }

  /** @param {boolean} isForGame */
  display(isForGame) {
    const { heading, stamp } = this.engine.rules.view;
    const textOf = (/** @type {Signature | undefined} */ shown) =>
      ((isForGame || shown?.isPublic) && this.texts.get(shown)) || "";
    return { heading: textOf(heading), stamp: textOf(stamp), status: status(this.engine, textOf) };
  }
}

/** @param {Record} record */
function ownerName(record) {
  if (record.type.holdsThings) return ownerOf(record)?.id ?? null;
  return record.type.name === "world" ? null : record.id;
}
