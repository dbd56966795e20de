/**
 * Values while a world runs, and how they look as text and as JSON.
 *
 * None is `null`, a list an array, and a map a `Map`. Lists and maps are never changed in place. That is what
 * lets the undo log keep an old value by reference.
 */

import { entriesOf, fromJson, isMapping } from "./json.js";
import { limits } from "./limits.js";
import { minutesPast, orderInDay, readClockFace, showDuration, showNumber, showTime } from "./literals.js";
import {
  Fraction,
  absolute,
  compare,
  divide,
  fraction,
  isWhole,
  multiply,
  narrow,
  parseExact,
  round,
  toFloat,
} from "./numbers.js";
import { Mistake, excerpt, floatText, unknown } from "./problems.js";
import { current } from "./program.js";
import { compareText, cut, lengthOf } from "./text.js";
import { options, phraseOf, present, textOf } from "./types.js";

/** @import { Exact, Whole } from "./numbers.js" */
/** @import { Program } from "./program.js" */
/** @import { EventType, Kind, Quantity, Record, Slot, Type, Value } from "./types.js" */

export const QUANTITY_TEXT = { number: showNumber, duration: showDuration, time: showTime };

export class Event {
  /** @param {EventType} type @param {Value[]} values @param {string | null} message @param {Record[] | null} audience @param {Whole} now */
  constructor(type, values, message, audience, now = 0) {
    this.type = type;
    this.values = values;
    this.message = message;
    this.audience = audience;
    this.now = now; // only a scenario's log fills it in
  }

  get data() {
    /** @type {{[field: string]: unknown}} */
    const data = {};
    const fields = this.type.fields;
    for (let index = 0; index < fields.length; index++) {
      data[fields[index][0]] = toJson(this.values[index], fields[index][1]);
    }
    return data;
  }

  /** As a game gets it: plain data, which it may keep, change or post to a worker. */
  told() {
    const seenBy = this.audience && this.audience.map((player) => player.id);
    return { name: this.type.name, data: this.data, message: this.message, seenBy };
  }
}

/** @param {Value} value @returns {value is Record} */
export const isRecord = (value) => value?.serial !== undefined;

/** Lists, maps and events are equal by what they hold. @param {Value} a @param {Value} b @returns {boolean} */
export function equal(a, b) {
  if (a === b) return true;
  if (a === null || b === null || typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  if (a instanceof Map) return a.size === b.size && [...a].every(([key, item]) => equal(item, b.get(key)));
  if (a instanceof Event) return a.type === b.type && isSameData(a.data, b.data);
  return a instanceof Fraction && a.numerator === b.numerator && a.denominator === b.denominator;
}

/** @param {any} a @param {any} b @returns {boolean} */
function isSameData(a, b) {
  if (a === null || b === null || typeof a !== "object") return a === b;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSameData(a[key], b[key]))
  );
}

/** For amounts, texts and switches. @param {Value} a @param {Value} b */
export const order = (a, b) => (typeof a === "string" ? compareText(a, b) : compare(a, b));

/** @param {Exact} held @param {Quantity} type */
export const amount = (held, type) => (type.scale === 1 ? held : fraction(held, type.scale));

/** A value inside a message. @param {Value} value @param {Type} type @returns {string} */
export function show(value, type) {
  const held = present(type);
  if (value === null || typeof value === "string") return value ?? "none";
  if (held.is === "list") return value.map((/** @type {Value} */ item) => show(item, held.item)).join(", ");
  if (held.is === "map")
    return [...value].map(([k, v]) => `${show(k, held.key)} ${show(v, held.item)}`).join(", ");
  const text = write(value, held);
  if (held.is !== "quantity" || held.unit !== "number" || !text.includes("/")) return text;
  return showNumber(fraction(round(multiply(amount(value, held), 1000)), 1000)); // 0.333 reads better than 1/3
}

/** A value as a designer would type it. @param {Value} value @param {Type} type @returns {string} */
export function write(value, type) {
  const held = present(type);
  if (value === null || typeof value === "boolean") return String(value ?? "none");
  if (typeof value === "string") return quoted(value);
  switch (held.is) {
    case "event":
      return `${held.name}(${held.fields.map(([name, type], i) => `${name}: ${write(value.values[i], type)}`).join(", ")})`;
    case "quantity":
      return QUANTITY_TEXT[held.unit](amount(value, held));
    case "list":
      return `[${value.map((/** @type {Value} */ item) => write(item, held.item)).join(", ")}]`;
    case "map":
      return `{${[...value].map(([k, v]) => `${write(k, held.key)}: ${write(v, held.item)}`).join(", ")}}`;
  }
  return value.id;
}

/** @param {string} text */
export const quoted = (text) =>
  `"${text.replace(/["\\]|[^ -\uffff]/g, (c) => JSON.stringify(c).slice(1, -1))}"`;

/** @param {Slot} slot @param {Value} value */
export function outOfBounds({ type, least, most }, value) {
  if (value === null) return null;
  if (least !== undefined && order(value, least) < 0) {
    return `must be at least ${write(least, type)}, not ${write(value, type)}.`;
  }
  if (most !== undefined && order(value, most) > 0) {
    return `must be at most ${write(most, type)}, not ${write(value, type)}.`;
  }
  return null;
}

/** Lossless data keeps a `Fraction` and a map's order, and writes times as 25:00. @param {Value} value @param {Type} type @returns {any} */
export function toJson(value, type, lossless = false) {
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  const held = present(type);
  switch (held.is) {
    case "quantity": {
      const exact = amount(value, held);
      if (held.unit === "time")
        return lossless ? `${divide(exact, 60)}:${minutesPast(exact)}` : showTime(exact);
      if (lossless || typeof exact !== "object") return exact;
      return compare(absolute(exact), limits.WORKING_NUMBER) < 0 ? toFloat(exact) : round(exact);
    }
    case "list":
      return value.map((/** @type {Value} */ item) => toJson(item, held.item, lossless));
    case "map": {
      /** @type {[string, unknown][]} */
      const pairs = [...value].map(([k, v]) => [
        String(toJson(k, held.key, lossless)),
        toJson(v, held.item, lossless),
      ]);
      return lossless ? new Map(pairs) : Object.fromEntries(pairs); // which keeps a key such as `__proto__`
    }
    case "event":
      return value.data;
  }
  return value.id;
}

/** Turns JSON's types into values, and throws a `Mistake` for those that do not fit. */
export class JsonReader {
  /** @param {Program} rules @param {(kind: Kind) => Map<string, Record>} recordsOf */
  constructor(rules, recordsOf) {
    this.rules = rules;
    this.recordsOf = recordsOf;
  }

  /** @param {any} data @param {Type} type @returns {Value} */
  read(data, type) {
    if (type.is === "maybe") return data === null ? null : this.read(data, type.inner);
    if (typeof data === "string") {
      if (type.is === "text" && lengthOf(data) <= limits.TEXT_LENGTH) return data;
      if (type.is === "quantity" && type.unit === "time")
        return orderInDay(this.rules.day, readClockFace(data));
      if (options(type).length) return this.find(data, type);
    } else if (typeof data === "boolean") {
      if (type.is === "switch") return data;
    } else if (isWhole(data) && type.is === "table" && [...type.rows.keys()].some((id) => /^\d+$/.test(id))) {
      return this.find(absolute(data) < limits.STORED_NUMBER ? String(data) : "", type);
    } else if (typeof data === "number" || typeof data === "bigint" || data instanceof Fraction) {
      if (type.is === "quantity" && type.unit !== "time") return this.quantity(data, type);
    } else if (Array.isArray(data) && type.is === "list" && data.length <= limits.LIST_LENGTH) {
      return Array.from(data, (item) => this.read(item, type.item));
    } else if (isMapping(data) && type.is === "map") {
      /** @type {[Value, Value][]} */
      const pairs = entriesOf(data).map(([k, v]) => [this.key(k, type.key), this.read(v, type.item)]);
      return new Map(pairs.filter(([, item]) => !equal(item, type.item.empty)));
    }
    throw misfit(data, type);
  }

  /** JSON's keys are always text, even where they stand for numbers. @param {unknown} key @param {Type} type */
  key(key, type) {
    if (typeof key === "string" && type.is === "quantity" && type.unit !== "time") {
      try {
        key = fromJson(key);
      } catch {
        throw misfit(key, type);
      }
    }
    return this.read(key, type);
  }

  /** @param {Exact} data which may be a float @param {Quantity} type */
  quantity(data, type) {
    if (Number.isSafeInteger(data)) return multiply(data, type.scale);
    const isFloat = typeof data === "number";
    if (Number.isNaN(data)) throw misfit(data, type);
    if (compare(absolute(data), limits.STORED_NUMBER) >= 0) throw new Mistake("That number is too large.");
    // The shortest decimal that gives this float is what the caller wrote: 0.1 is a tenth.
    const held = multiply(typeof data === "bigint" ? narrow(data) : parseExact(String(data)), type.scale);
    if (type.form === "ratio" || isWhole(held)) return held;
    const wanted =
      type.form === "whole" ? phraseOf(type) : `at most ${String(type.scale).length - 1} decimals`;
    throw new Mistake(`Expected ${wanted}, but got ${isFloat ? floatText(data) : data}.`);
  }

  /** @param {string} name @param {Type} type */
  find(name, type) {
    if (type.is === "table") name = current(this.rules, `tables.${type.name}.rows`, name);
    const found = options(type).flatMap(
      (o) => (o.is === "table" ? o.rows : this.recordsOf(o)).get(name) ?? [],
    );
    if (found.length > 1)
      throw new Mistake(`\`${name}\` could be ${found.map((one) => phraseOf(one.type)).join(" or ")}.`);
    if (found.length) return found[0];
    // Ids of things may be private, so none is suggested.
    throw unknown(textOf(type), cut(name, limits.ID_LENGTH), type.is === "table" ? type.rows.keys() : []);
  }
}

/** @param {unknown} data @param {Type} type */
const misfit = (data, type) => new Mistake(`Expected ${phraseOf(type)}, but got ${excerpt(data)}.`);
