/**
 * Exact numbers, which Python has built in.
 *
 * Each value has one form, so that `===` and `Map` work on whole ones: a plain number while it is a safe
 * integer, a `bigint` past that, and a `Fraction` in lowest terms only if it is not whole. There is no -0.
 */

import { fail } from "./errors.js";

/** @typedef {number | bigint} Whole */
/** @typedef {Whole | Fraction} Exact */
/** @typedef {{(a: Whole, b: Whole): Whole, (a: Exact, b: Exact): Exact}} Arithmetic */

const SAFE = Number.MAX_SAFE_INTEGER;

export class Fraction {
  /** @param {Whole} numerator @param {Whole} denominator */
  constructor(numerator, denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  toString() {
    return `${this.numerator}/${this.denominator}`;
  }
}

/** @param {Exact} a */
export const numeratorOf = (a) => (typeof a === "object" ? a.numerator : a);

/** @param {Exact} a */
export const denominatorOf = (a) => (typeof a === "object" ? a.denominator : 1);

/** @param {unknown} value @returns {value is Whole} */
export const isWhole = (value) => typeof value === "bigint" || Number.isSafeInteger(value);

/** In its one form. @param {bigint} a @returns {Whole} */
export const narrow = (a) => ((a < 0 ? -a : a) <= SAFE ? Number(a) : a);

// Each operator keeps its quick way short, so that an engine can put it in the place of the call.

/** @type {Arithmetic} */
export const add = (/** @type {Exact} */ a, /** @type {Exact} */ b) =>
  typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= SAFE ? a + b : slowSum(a, b);

/** @type {Arithmetic} */
export const subtract = (/** @type {Exact} */ a, /** @type {Exact} */ b) =>
  typeof a === "number" && typeof b === "number" && Math.abs(a - b) <= SAFE ? a - b : slowSum(a, negate(b));

/** @type {Arithmetic} */
export const multiply = (/** @type {Exact} */ a, /** @type {Exact} */ b) =>
  typeof a === "number" && typeof b === "number" && Math.abs(a * b) <= SAFE ? a * b + 0 : slowProduct(a, b);

/** Rounded down. No quotient of two safe integers rounds to a whole number that it is not. @type {(a: Exact, b: Exact) => Whole} */
export const divide = (a, b) =>
  typeof a === "number" && typeof b === "number" && b !== 0 ? Math.floor(a / b) + 0 : slowQuotient(a, b);

/** With the sign of `b`. @type {Arithmetic} */
export const modulo = (/** @type {Exact} */ a, /** @type {Exact} */ b) =>
  typeof a === "number" && typeof b === "number" && a >= 0 && b > 0 ? a % b : slowRest(a, b);

/** @type {{(a: Whole): Whole, (a: Exact): Exact}} */
export const negate = (/** @type {any} */ a) => (typeof a === "number" ? 0 - a : slowProduct(a, -1));

/** @type {typeof negate} */
export const absolute = (/** @type {any} */ a) => (numeratorOf(a) < 0 ? negate(a) : a);

/** @param {Exact} a */
export const floor = (a) => (typeof a === "object" ? divide(a.numerator, a.denominator) : a);

/** @param {Exact} a */
export const ceil = (a) => (typeof a === "object" ? add(floor(a), 1) : a);

/** Below zero if `a` is the less. @param {Exact} a @param {Exact} b @returns {number} */
export function compare(a, b) {
  if (typeof a === "object" || typeof b === "object")
    return compare(multiply(numeratorOf(a), denominatorOf(b)), multiply(numeratorOf(b), denominatorOf(a)));
  // QuickJS puts a `bigint` and a plain number in the wrong order if both are below zero.
  if (typeof a !== typeof b && a < 0 && b < 0) return compare(-b, -a);
  return a < b ? -1 : a > b ? 1 : 0;
}

/** `a / b`, not rounded. @param {Exact} a @param {Exact} b @returns {Exact} */
export function fraction(a, b) {
  const top = multiply(numeratorOf(a), denominatorOf(b));
  const bottom = multiply(denominatorOf(a), numeratorOf(b));
  if (bottom === 0) return dividedByZero();
  const common = multiply(gcd(top, bottom), bottom < 0 ? -1 : 1);
  return common === bottom ? divide(top, common) : new Fraction(divide(top, common), divide(bottom, common));
}

/** @param {Exact} a @param {Exact} b @returns {any} */
function slowSum(a, b) {
  if (typeof a !== "object" && typeof b !== "object") return narrow(BigInt(a) + BigInt(b));
  const top = add(multiply(numeratorOf(a), denominatorOf(b)), multiply(numeratorOf(b), denominatorOf(a)));
  return fraction(top, multiply(denominatorOf(a), denominatorOf(b)));
}

/** @param {Exact} a @param {Exact} b @returns {any} */
function slowProduct(a, b) {
  if (typeof a !== "object" && typeof b !== "object") return narrow(BigInt(a) * BigInt(b));
  return fraction(multiply(numeratorOf(a), numeratorOf(b)), multiply(denominatorOf(a), denominatorOf(b)));
}

/** @param {Exact} a @param {Exact} b */
function slowQuotient(a, b) {
  const top = BigInt(numeratorOf(a)) * BigInt(denominatorOf(b));
  const bottom = BigInt(denominatorOf(a)) * BigInt(numeratorOf(b));
  if (!bottom) return dividedByZero();
  return narrow(top / bottom - BigInt(top < 0 !== bottom < 0 && top % bottom !== 0n));
}

/** @param {Exact} a @param {Exact} b @returns {any} */
const slowRest = (a, b) => subtract(a, multiply(b, divide(a, b)));

const dividedByZero = () => fail("This divides by zero.");

/** @param {Whole} a @param {Whole} b @returns {Whole} */
function gcd(a, b) {
  if (typeof a === "bigint" || typeof b === "bigint") return narrow(euclid(BigInt(a), BigInt(b)));
  return euclid(a, b);
}

/** @template {Whole} T @param {T} a @param {T} b @returns {T} */
function euclid(a, b) {
  while (b) {
    const rest = /** @type {T} */ (a % b);
    a = b;
    b = rest;
  }
  return a < 0 ? /** @type {T} */ (-a) : a;
}

/** @param {Whole} a @param {Whole} b */
export const lcm = (a, b) => multiply(divide(a, gcd(a, b)), b);

/** @param {Whole} a */
export const bitLength = (a) => (a ? absolute(a).toString(2).length : 0);

/** A half goes to the even side. @param {Exact} a */
export function round(a) {
  const below = floor(a);
  const side = compare(multiply(subtract(a, below), 2), 1);
  return side > 0 || (side === 0 && modulo(below, 2)) ? add(below, 1) : below;
}

/** The nearest, as Python finds it. @param {Fraction} a */
export function toFloat({ numerator, denominator }) {
  if (typeof numerator === "number" && typeof denominator === "number") return numerator / denominator;
  // Two bits more than a float holds, and a last one that tells whether anything was cut off.
  const shift = Math.min(55 + bitLength(denominator) - bitLength(numerator), 1076);
  const top = BigInt(absolute(numerator)) << BigInt(Math.max(shift, 0));
  const bottom = BigInt(denominator) << BigInt(Math.max(-shift, 0));
  const bits = ((top / bottom) << 1n) | BigInt(top % bottom !== 0n);
  return (numerator < 0 ? -1 : 1) * Number(bits) * 2 ** -55 * 2 ** (54 - shift);
}

/** From text such as `-7`, `2/3`, `0.25` or `1e-7`. @param {string} text */
export function parseExact(text) {
  const parts = /^(-?\d+)(?:\.(\d+))?(?:e([-+]?\d+))?(?:\/(\d+))?$/.exec(text);
  if (!parts) throw new SyntaxError(`${text} is no number.`);
  const [, whole, decimals = "", exponent = "0", denominator = "1"] = parts;
  const shift = Number(exponent) - decimals.length;
  const top = BigInt(whole + decimals) * 10n ** BigInt(Math.max(shift, 0));
  return fraction(narrow(top), narrow(BigInt(denominator) * 10n ** BigInt(Math.max(-shift, 0))));
}
