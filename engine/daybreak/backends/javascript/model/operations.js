/** What the operators of the typed program do to values, where that takes more than a line. */

import { BadId, fail } from "./errors.js";
import { limits } from "./limits.js";
import { idFault } from "./names.js";
import {
  Fraction,
  absolute,
  add,
  bitLength,
  compare,
  denominatorOf,
  divide,
  floor,
  fraction,
  isWhole,
  lcm,
  modulo,
  multiply,
  narrow,
  numeratorOf,
  round,
  subtract,
} from "./numbers.js";
import { grouped, lengthOf } from "./text.js";
import { Event, equal, isRecord, order } from "./values.js";

/** @import { Exact, Whole } from "./numbers.js" */
/** @import { Value } from "./types.js" */
/** @typedef {(sides: Whole) => Whole} Draw Gives a whole number from 0 up to, and not including, its argument. */

export const TOO_MUCH_WORK = `This is too much work to do at once. The limit is ${grouped(limits.STEP_WORK)} operations.`;

const TOO_LONG = "A number grew past 1,000 digits. Use a lower power, or a base with fewer decimals.";
const HASH_MODULUS = 2n ** 61n - 1n;
const FINE = 2n ** 64n;

/** What is left of a step's allowance of work. */
export class Budget {
  /** @type {number} */
  left = limits.STEP_WORK;

  /** @param {number} work */
  spend(work) {
    if ((this.left -= work) < 0) fail(TOO_MUCH_WORK);
  }

  /** @param {Value[]} items */
  copy(items) {
    this.spend(items.length >> 1);
    return items.slice();
  }

  /** Pay for a value by its whole size. @param {Value} value */
  weigh(value) {
    weighAt(this, value, 0);
  }
}

/** @param {Budget} budget @param {Value} value @param {number} depth */
function weighAt(budget, value, depth) {
  if (typeof value === "string") return budget.spend(2 * lengthOf(value));
  const items = value instanceof Event ? value.values : itemsOf(value);
  if (!items) return;
  if (depth >= limits.VALUE_DEPTH) {
    fail(`Lists, maps and events lie inside one another more than ${limits.VALUE_DEPTH} deep.`);
  }
  budget.spend(30 * items.length);
  for (const item of items) weighAt(budget, item, depth + 1);
}

/** Of a list, or a map's keys and then its items. @param {Value} value @returns {Value[] | null} */
export const itemsOf = (value) =>
  Array.isArray(value) ? value : value instanceof Map ? [...value.keys(), ...value.values()] : null;

/** @param {string} id */
export function checkId(id) {
  const fault = idFault(id);
  if (fault) throw new BadId(fault);
}

/** @param {Exact} value @param {bigint} limit */
const isPast = (value, limit) => absolute(numeratorOf(value)) >= limit || denominatorOf(value) >= limit;

/** @param {Exact} value */
export const bounded = (value) =>
  typeof value !== "number" && isPast(value, limits.WORKING_NUMBER)
    ? fail("A number grew past 100 digits. If it is a long fraction, round it.")
    : value;

/** @param {Exact} value */
export const longBounded = (value) =>
  typeof value !== "number" && isPast(value, limits.LONG_NUMBER) ? fail(TOO_LONG) : value;

/** @param {Exact} numerator @param {Exact} denominator */
export const ratio = (numerator, denominator) => bounded(fraction(numerator, denominator));

/** @param {Exact} numerator @param {Exact} denominator */
export const longRatio = (numerator, denominator) => longBounded(fraction(numerator, denominator));

/** @param {Exact} base @param {Whole} exponent */
export function power(base, exponent) {
  const parts = [numeratorOf(base), denominatorOf(base)];
  const bits = Math.max(...parts.map(bitLength)) - 1;
  if (multiply(bits, absolute(exponent)) > LONG_BITS) fail(TOO_LONG); // before it takes long to find out
  // With no bits, the base is -1, 0 or 1, and the exponent may be more than `**` takes.
  const times = bits || !exponent ? absolute(exponent) : subtract(2, modulo(exponent, 2));
  const [top, bottom] = parts.map((part) => narrow(BigInt(part) ** BigInt(times)));
  return longBounded(exponent < 0 ? fraction(bottom, top) : bottom === 1 ? top : new Fraction(top, bottom));
}

const LONG_BITS = bitLength(limits.LONG_NUMBER);

/** @param {Value} value */
export function checkFractions(value) {
  itemsOf(value)?.forEach((item) => checkFractions(item));
  if (value instanceof Fraction && value.denominator >= limits.WORKING_NUMBER) {
    fail("This fraction has more than 100 digits. Round it first, with floor, ceil or round.");
  }
}

/** @param {Value} value */
export function storable(value) {
  if (typeof value !== "number") checkStorable(value);
}

/** @param {Value} value */
function checkStorable(value) {
  itemsOf(value)?.forEach(storable);
  if (isRecord(value) && !value[value.type.exists]) {
    fail(`The ${value.type.text} \`${value.id}\` has been removed, so it cannot be kept.`);
  }
  if ((isWhole(value) || value instanceof Fraction) && compare(absolute(value), limits.STORED_NUMBER) >= 0) {
    fail(`A number is too large to keep. The limit is ${String(limits.STORED_NUMBER).length - 1} digits.`);
  }
}

/** @param {string} text */
export const shortText = (text) =>
  text.length > limits.TEXT_LENGTH && lengthOf(text) > limits.TEXT_LENGTH
    ? fail(`A text grew past ${grouped(limits.TEXT_LENGTH)} characters.`)
    : text;

/** @template {Value[] | Map<Value, Value>} T @param {T} items */
export const shortList = (items) =>
  (items instanceof Map ? items.size : items.length) > limits.LIST_LENGTH
    ? fail(`A list or map grew past ${grouped(limits.LIST_LENGTH)} entries. \`latest\` keeps a list short.`)
    : items;

/** @param {Whole} low @param {Whole} high */
export function span(low, high) {
  const length = add(subtract(high, low), 1);
  if (length > limits.LIST_LENGTH)
    fail(`The range ${low}..${high} is longer than ${grouped(limits.LIST_LENGTH)}.`);
  return Array.from({ length: Math.max(Number(length), 0) }, (_, index) => add(low, index));
}

/** Equal for equal values, as a key of a `Map`. @param {Value} value @returns {string} */
function identity(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (value instanceof Map) return `{${[...value].map(identity).sort()}}`;
  if (value instanceof Event) return value.type.name + identity(value.values);
  return value?.type ? `${value.type.name}#${value.serial ?? value.position}` : String(value);
}

/** @param {Value[]} items @param {Value[]} unwanted */
export function without(items, unwanted) {
  const banned = new Set(unwanted.map(identity));
  return items.filter((item) => !banned.has(identity(item)));
}

/** Such keys slow only Python down, but a pack has to fail in the same way everywhere. @param {Iterable<Value>} keys */
export function checkSpread(keys) {
  const counts = new Map();
  for (const key of new Set([...keys].filter(isHashedByRest))) {
    const rest = modulo(key, HASH_MODULUS);
    if (counts.set(rest, (counts.get(rest) ?? 0) + 1).get(rest) > limits.COLLISIONS) {
      fail(`More than ${limits.COLLISIONS} of these keys lie a multiple of ${HASH_MODULUS} apart.`);
    }
  }
}

/** @param {Value} key */
const isHashedByRest = (key) => typeof key === "bigint" && absolute(key) >= HASH_MODULUS;

/** Of two entries for one key the later holds, even if it is empty. @param {Value[][]} pairs @param {Value} empty */
export function mapOf(pairs, empty) {
  const entries = new Map();
  for (const [key, item] of pairs) {
    if (equal(item, empty)) entries.delete(key);
    else entries.set(key, item);
  }
  return entries;
}

/** For keys that a pack has chosen. @param {Value[][]} pairs @param {Value} empty */
export function newMap(pairs, empty) {
  checkSpread(pairs.map(([key]) => key));
  return mapOf(pairs, empty);
}

/** @param {Map<Value, Value>} entries @param {Value} key @param {Value} item @param {Value} empty */
export function withItem(entries, key, item, empty) {
  const changed = new Map(entries).set(key, item);
  if (equal(item, empty)) changed.delete(key);
  else if (isHashedByRest(key)) checkSpread(changed.keys());
  return shortList(changed);
}

/** @param {Value} wanted @param {Value[]} items */
export const contains = (wanted, items) => items.some((item) => equal(item, wanted));

/** @param {Value[]} items */
export const byId = (items) => new Map(items.map((item) => [item.id, item]));

/** @param {Value[][]} keyed */
export const inOrder = (keyed) => [...keyed].sort((a, b) => order(a[0], b[0])).map(([, item]) => item);

/** @param {Value[]} items */
export const unique = (items) => [...new Map(items.map((item) => [identity(item), item])).values()];

/** @param {Value[]} items @param {Whole} count */
export const latest = (items, count) => (count > 0 ? items.slice(-Number(count)) : []);

/** @param {Value[]} items @param {Whole} position */
export const nth = (items, position) => items[Number(position) - 1] ?? null;

/** @param {Draw} draw @param {Exact} share */
export function chance(draw, share) {
  if (compare(share, 0) < 0 || compare(share, 1) > 0) {
    fail(`A chance runs from 0% to 100%, and this is ${round(multiply(share, 100))}%.`);
  }
  return compare(draw(FINE), multiply(share, FINE)) < 0;
}

/** @param {Draw} draw @param {Value[]} items */
export const pick = (draw, items) =>
  items.length ? items[Number(draw(items.length))] : fail("There is nothing to pick from.");

/** @param {Draw} draw @param {Map<Value, Exact>} weights */
export function pickWeighted(draw, weights) {
  const amounts = [...weights.values()];
  if (!amounts.length || amounts.some((weight) => numeratorOf(weight) < 0)) {
    fail("`pick` needs some weight above zero, and none below.");
  }
  /** @type {Whole} */
  let scale = 1;
  for (const weight of amounts) bounded((scale = lcm(scale, denominatorOf(weight))));
  let ticket = draw(
    floor(
      multiply(
        amounts.reduce((total, weight) => add(total, weight)),
        scale,
      ),
    ),
  );
  for (const [key, weight] of weights) {
    if ((ticket = subtract(ticket, floor(multiply(weight, scale)))) < 0) return key;
  }
}

/** @param {Draw} draw @param {Whole} low @param {Whole} high */
export const pickBetween = (draw, low, high) =>
  compare(low, high) <= 0
    ? add(low, draw(add(subtract(high, low), 1)))
    : fail("There is nothing in this range to pick.");

/** @param {Draw} draw @param {Value[]} items */
export const shuffle = (draw, items) => inOrder(items.map((item) => [draw(FINE), item]));

/** A clock's count, from its leader's. runtime/clocks.js explains the pace. @param {Value[]} pace @param {Whole} leader */
export const reading = (pace, leader) => divide(add(pace[0], multiply(pace[1], leader)), pace[2]);

/** The year, the month or the day of the month. @param {Whole} day @param {number} position */
export function datePart(day, position) {
  // Years are counted from March, so that a leap day is the last of one. The calendar repeats every 400.
  const fromYearZero = add(day, 719_468);
  const inCycle = Number(modulo(fromYearZero, 146_097));
  const century = Math.floor((4 * inCycle + 3) / 146_097);
  const inCentury = inCycle - Math.floor((146_097 * century) / 4);
  const year = Math.floor((4 * inCentury + 3) / 1461);
  const inYear = inCentury - Math.floor((1461 * year) / 4);
  const month = Math.floor((5 * inYear + 2) / 153);
  return [
    add(multiply(divide(fromYearZero, 146_097), 400), 100 * century + year + Number(month >= 10)),
    ((month + 2) % 12) + 1,
    inYear - Math.floor((153 * month + 2) / 5) + 1,
  ][position];
}
