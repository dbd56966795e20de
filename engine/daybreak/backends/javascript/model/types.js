/** The types of the language, and the declarations that a type carries. A build writes them as plain data. */

/** @import { Signature } from "./program.js" */

/** @typedef {any} Value A value of the language, held as its type says. See values.js. */

/**
 * @typedef {object} Base
 * @property {string} [phrase] How a message speaks of a value, unless that follows from the type's text.
 * @property {Value} [empty] What a map gives for a missing key. Some types have none.
 *
 * @typedef {"number" | "duration" | "time"} Unit
 * @typedef {Base & {is: "switch" | "text" | "other", text: string}} Simple
 * @typedef {Base & {is: "quantity", text: string, unit: Unit, form: string, scale: number | bigint}} Quantity
 * @typedef {Base & {is: "maybe", inner: Type}} Maybe
 * @typedef {Base & {is: "list", item: Type}} ListOf
 * @typedef {Base & {is: "map", key: Type, item: Type}} MapOf
 * @typedef {Base & {is: "either", options: (Table | Kind)[]}} Either
 * @typedef {Base & {is: "event", name: string, fields: [string, Type][], emitter: Signature}} EventType
 * @typedef {Base & {is: "table", name: string, text: string, columns: Map<string, Column>} & Rows} Table
 * @typedef {{rows: Map<string, Row>, inOrder: Row[]}} Rows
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
 * @property {undefined} [phrase]
 * @property {undefined} [empty]
 * @property {string} exists The attribute that is written when one is created or removed.
 * @property {boolean} [holdsThings]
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
 * @typedef {Declared & {is: "derived", function: number}} Derived
 * @typedef {Declared & {is: "clock", leader?: Clock, fires?: EventType, announced: string}} Clock
 * @typedef {Declared & Slot & {is: "meter", leader?: Clock, sharing?: Sharing, bounds: Signature, chatter: string}} Meter
 * @typedef {Stored | Meter} Settable
 * @typedef {Clock | Meter} Paced
 * @typedef {Stored | Derived | Paced} Member
 */

/** @param {Table} table which has no rows yet @param {string[]} ids */
export function withRows(table, ids) {
  const inOrder = ids.map((id, index) => ({ type: table, id, position: index + 1 }));
  return Object.assign(table, { inOrder, rows: new Map(inOrder.map((row) => [row.id, row])) });
}

/** With the names that follow from its own. @param {Member} member */
export const declared = (member) => ({
  ...member,
  label: `${sectionOf(member.holder.name)}.${member.name}`,
  attribute: `${member.holder.name}__${member.name}`
    .replaceAll("\u200c", "__zwnj__")
    .replaceAll("\u200d", "__zwj__"),
});

/** The key under `state:` that declares the fields of a kind. @param {string} kind */
export const sectionOf = (kind) => (kind === "players" ? "player" : kind);

/** How a pack writes it. @param {Type} type @returns {string} */
export function textOf(type) {
  if (type.is === "maybe") return `${textOf(type.inner)} or none`;
  if (type.is === "list") return `list of ${textOf(type.item)}`;
  if (type.is === "map") return `map of ${textOf(type.key)} to ${textOf(type.item)}`;
  if (type.is === "either") return type.options.map(textOf).join(" or ");
  return type.is === "event" ? type.name : type.text;
}

/** How a message speaks of a value. @param {Type} type */
export const phraseOf = (type) =>
  type.phrase ?? `${/^[aeiou]/.test(textOf(type)) ? "an" : "a"} ${textOf(type)}`;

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
