/** Keeps each row of the shared/per-player table true: splitting, merging, newcomers and who may use what. */

import { Refused, RuleError } from "../model/errors.js";
import { add, divide, fraction, modulo } from "../model/numbers.js";
import { bounded, checkSpread, itemsOf, mapOf, unique } from "../model/operations.js";
import { isRecord, order, outOfBounds } from "../model/values.js";
import { Reader, appendTo, causes } from "./changes.js";

/** @import { Functions, OwnershipRow, Program, SharedField } from "../model/program.js" */
/** @import { Record, Settable, Type, Value } from "../model/types.js" */
/** @import { Clocks } from "./clocks.js" */
/** @import { Meters } from "./meters.js" */
/** @import { State } from "./state.js" */

/** @type {{[way: string]: (amounts: Value[]) => Value}} */
const MERGES = {
  sum: (amounts) => amounts.reduce((total, amount) => bounded(add(total, amount))),
  max: (amounts) => amounts.reduce((most, amount) => (order(amount, most) > 0 ? amount : most)),
  min: (amounts) => amounts.reduce((least, amount) => (order(amount, least) < 0 ? amount : least)),
  union: (lists) => unique(lists.flat()),
  first: (amounts) => amounts[0],
};

export class Ownership extends Reader {
  /** @type {Functions} */
  functions = [];

  /** @param {Program} program @param {State} state @param {Clocks} clocks @param {Meters} meters */
  constructor(program, state, clocks, meters) {
    super();
    this.clocks = clocks;
    this.meters = meters;
    this.rows = program.ownership;
    this.state = state;
    this.rowOfKind = new Map(this.rows.flatMap((row) => row.kinds.map((kind) => [kind, row])));
    this.reads = causes(...this.rows.map((row) => row.sharing.condition));
  }

  /** Split or merge each row whose `shared` is no longer what it was. */
  review() {
    const state = this.state;
    this.stale = false;
    for (const row of this.rows) {
      const shared = this.isShared(row);
      if (shared === state.world[row.sharing.flag]) continue;
      state.set(state.world, row.sharing.flag, shared);
      if (state.players.size) for (const field of row.fields) this.flip(row, field, shared);
    }
  }

  /** Take over a state from other rules, whose rows may have been cut in another way. @param {Map<Settable, boolean>} wasShared */
  adopt(wasShared) {
    const { state, rows } = this;
    // One row's condition may ask about another.
    for (const row of rows.flatMap(() => rows)) state.set(state.world, row.sharing.flag, this.isShared(row));
    for (const row of state.players.size ? rows : []) {
      const isShared = this.isShared(row);
      for (const shared of row.fields)
        if (wasShared.get(shared.field) === !isShared) this.flip(row, shared, isShared);
    }
  }

  /** @param {OwnershipRow} row @returns {boolean} */
  isShared({ sharing: { condition } }) {
    this.state.charge(condition, condition.cost + 10);
    return this.functions[condition.index]();
  }

  /** A new player starts with what the others share. @param {Record} newcomer */
  welcome(newcomer) {
    const [first] = this.state.players.list;
    for (const row of this.rows) {
      if (!this.state.world[row.sharing.flag]) continue;
      for (const { field } of row.fields) newcomer[field.attribute] = first[field.attribute];
    }
  }

  /** @param {Record} player @param {Value} value */
  checkMayName(player, value) {
    itemsOf(value)?.forEach((item) => this.checkMayName(player, item));
    const row = isRecord(value) && this.rowOfKind.get(value.type);
    const owner = row && ownerOf(value);
    if (owner && owner !== player && !this.state.world[row.sharing.flag]) {
      throw new Refused(`The ${value.type.text} \`${value.id}\` belongs to ${owner.id}.`, "not_owner");
    }
  }

  /** @param {OwnershipRow} row @param {SharedField} shared @param {boolean} toShared */
  flip({ sharing: { condition } }, shared, toShared) {
    const { state, clocks } = this;
    const { field } = shared;
    const players = state.players.list;
    const before = players.map((one) =>
      field.is === "meter" ? clocks.position(field, one) : one[field.attribute],
    );
    const way = toShared ? shared.merge : shared.split;
    state.charge(condition, players.length * (typeof way === "string" ? 200 : 200 + way.cost));
    state.budget.weigh(before);
    let after = before;
    if (toShared) {
      const common =
        typeof way === "string" ? merged(way, before, field.type) : this.functions[way.index](before);
      after = players.map(() => common);
    } else if (typeof way !== "string") {
      after = players.map((player) => this.functions[way.index](before[0], player));
    } else if (way === "first") {
      const empty = field.type.empty;
      const rest = empty === undefined || outOfBounds(field, empty) ? field.start : empty;
      after = players.map((_, turn) => (turn ? rest : before[0]));
    } else if (way !== "copy") {
      after = players.map((_, turn) => evenShare(before[0], field.type, turn, players.length));
    }
    players.forEach((player, turn) => {
      const fault = outOfBounds(field, after[turn]);
      if (fault) throw new RuleError(condition.owner, condition.place, `\`${field.label}\` ${fault}`);
      if (field.is === "meter") this.meters.setOwn(field, player, after[turn]);
      else state.set(player, field.attribute, after[turn]);
    });
  }
}

/** @param {Record} thing @returns {Record | null} */
export const ownerOf = (thing) => thing[String(thing.type.members.get("owner")?.attribute)];

/** @param {string} way @param {Value[]} amounts @param {Type} type @returns {Value} */
function merged(way, amounts, type) {
  if (type.is !== "map" || way === "first") return MERGES[way](amounts);
  const empty = type.item.empty;
  /** @type {Map<Value, Value[]>} */
  const byKey = new Map();
  for (const entries of amounts) for (const [key, item] of entries) appendTo(byKey, key, item);
  checkSpread(byKey.keys());
  for (const items of byKey.values()) {
    if (items.length < amounts.length && empty !== undefined) items.push(empty); // it stands for all who have no entry
  }
  return mapOf(
    [...byKey].map(([key, items]) => [key, merged(way, items, type.item)]),
    empty,
  );
}

/** What does not divide goes one each to those who joined first. @param {Value} total @param {Type} type @param {number} turn @param {number} players @returns {Value} */
function evenShare(total, type, turn, players) {
  if (type.is === "map") {
    return mapOf(
      [...total].map(([key, item]) => [key, evenShare(item, type.item, turn, players)]),
      type.item.empty,
    );
  }
  if (type.is === "quantity" && type.form === "ratio") return fraction(total, players);
  return add(divide(total, players), Number(turn < modulo(total, players)));
}
