/** The types of the language, and the declarations that a type carries. A build writes them as plain data. */

/** @import { Signature } from "./program.js" */

/** @typedef {any} Value A value of the language, held as its type says. See values.js. */

/**
 * @typedef {object} Named
 * @property {string} text How a pack writes it.
 * @property {string} phrase How a message speaks of a value.
 * @property {Value} [empty] What a map gives for a missing key. Some types have none.
 *
 * @typedef {Named & {is: "switch" | "text" | "other"}} Simple
 * @typedef {Named & {is: "quantity", unit: "number" | "duration" | "time", form: string, scale: number | bigint}} Quantity
 * @typedef {Named & {is: "maybe", inner: Type}} Maybe
 * @typedef {Named & {is: "list", item: Type}} ListOf
 * @typedef {Named & {is: "map", key: Type, item: Type}} MapOf
 * @typedef {Named & {is: "either", options: (Table | Kind)[]}} Either
 * @typedef {Named & {is: "table", name: string, rows: Map<string, Row>, columns: Map<string, Column>}} Table
 * @typedef {Named & {is: "event", name: string, fields: [string, Type][], emitter: Signature}} EventType
 * @typedef {Simple | Quantity | Maybe | ListOf | MapOf | Either | Table | Kind | EventType} Type
 *
 * @typedef {{type: Table, id: string, position: number}} Row
 * @typedef {{type: Type, cells: Value[]}} Column
 * @typedef {{type: Type, start?: Value, least?: Value, most?: Value}} Slot With no start, one is required.
 */

/**
 * @typedef {object} Kind The world, the players, or one kind of thing.
 * @property {"kind"} is
 * @property {string} name
 * @property {string} text
 * @property {string} phrase
 * @property {undefined} [empty]
 * @property {string} exists The attribute that is written when one is created or removed.
 * @property {boolean} holdsThings
 * @property {Map<string, Member>} members
 * @property {Settable[]} referrers The fields that can hold one.
 * @property {string[]} links Its attributes that can hold a record.
 * @property {(id: string, serial: number) => Record} blank Makes one with its start values.
 *
 * @typedef {{type: Kind, id: string, serial: number, [attribute: string]: Value}} Record
 */

/**
 * @typedef {object} Declared
 * @property {Kind} holder
 * @property {string} name
 * @property {string} label
 * @property {string} attribute
 * @property {Type} type
 * @property {"all" | "owner" | "game"} seenBy
 * @property {string[]} [reads] What its value depends on, beside a write to itself.
 * @property {boolean} [flows] Whether its value can change between steps.
 *
 * @typedef {{name: string, flag: string, condition: Signature}} Sharing
 * @typedef {Declared & Slot & {is: "stored", sharing?: Sharing}} Stored
 * @typedef {Declared & {is: "derived", function: string}} Derived
 * @typedef {Declared & {is: "clock", leader?: Clock, fires?: EventType, announced: string}} Clock
 * @typedef {Declared & Slot & {is: "meter", leader?: Clock, sharing?: Sharing, bounds: Signature, chatter: string}} Meter
 * @typedef {Stored | Meter} Settable
 * @typedef {Clock | Meter} Paced
 * @typedef {Stored | Derived | Paced} Member
 */

/** @param {Omit<Table, "rows" | "columns">} declared @param {string[]} ids */
export function withRows(declared, ids) {
  /** @type {Table} */
  const type = { ...declared, rows: new Map(), columns: new Map() };
  ids.forEach((id, index) => type.rows.set(id, { type, id, position: index + 1 }));
  return type;
}

/** @param {Type} type */
export const present = (type) => (type.is === "maybe" ? type.inner : type);

/** The tables and kinds whose members a value of this type can be. @param {Type} type */
export function options(type) {
  type = present(type);
  return type.is === "either" ? type.options : type.is === "table" || type.is === "kind" ? [type] : [];
}

/** A clock and all that it follows. @param {Clock} [clock] @returns {Clock[]} */
export const leaders = (clock) => (clock ? [clock, ...leaders(clock.leader)] : []);

/** @param {Member} member */
export const isSettable = (member) => member.is === "stored" || member.is === "meter";

/** @param {Member} member */
export const isPaced = (member) => member.is === "clock" || member.is === "meter";
