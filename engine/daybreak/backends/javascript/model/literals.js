/** Numbers, real durations and times of day, as designers write them and as they are shown. */

import { limits } from "./limits.js";
import { Fraction, absolute, divide, floor, fraction, modulo, multiply, numeratorOf } from "./numbers.js";
import { Mistake } from "./problems.js";

/** @import { Exact, Whole } from "./numbers.js" */

const MINUTES_A_DAY = 24 * 60;
const MILLISECONDS = { d: 86_400_000, h: 3_600_000, m: 60_000 };
const CLOCK_FACE = /^\s*(\d\d?)(?::(\d\d))?\s*(?:([ap])\.?m\.?)?\s*$/i;

/** Minutes after midnight, before the day's bounds have had their say. @param {string} text */
export function readClockFace(text) {
  const [, hours, minutes, half] = CLOCK_FACE.exec(text.replace(/\p{Nd}/gu, plainDigit)) ?? [];
  if (!minutes && !half)
    throw new Mistake(`\`${text}\` is not a time of day. Write one like 6:00 AM or 18:30.`);
  const [hour, minute] = [Number(hours), Number(minutes ?? 0)];
  if (minute > 59 || (half ? hour < 1 || hour > 12 : hour > 47)) {
    throw new Mistake(
      `No clock shows \`${text}\`. Hours run from 1 to 12 with AM or PM, or else from 0 to 47.`,
    );
  }
  return (half ? (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour) * 60 + minute;
}

/** Every script has its digits in a row, from zero. @param {string} digit */
function plainDigit(digit) {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(Number(digit.codePointAt(0)) - below - 1))) below++;
  return String(below % 10);
}

/** A time is taken as after midnight only if that alone puts it inside the day. @param {{starts: number, ends: number}} day @param {number} face */
export const orderInDay = (day, face) =>
  face < day.starts && face + MINUTES_A_DAY <= day.ends ? face + MINUTES_A_DAY : face;

/** A decimal where a short one is exact, and otherwise the fraction. @param {Exact} value */
export function showNumber(value) {
  const places = limits.DECIMAL_PLACES;
  const scaled = multiply(absolute(value), 10 ** places);
  if (!(value instanceof Fraction) || scaled instanceof Fraction) return String(value);
  const digits = String(scaled).padStart(places + 1, "0");
  return `${signOf(value)}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, "")}`;
}

/** @param {Exact} milliseconds */
export function showDuration(milliseconds) {
  let [rest, text] = [absolute(milliseconds), ""];
  for (const [unit, length] of Object.entries(MILLISECONDS)) {
    const count = divide(rest, length);
    rest = modulo(rest, length);
    if (count) text += `${count}${unit}`;
  }
  if (rest || !text) text += `${showNumber(fraction(rest, 1000))}s`;
  return signOf(milliseconds) + text;
}

/** @param {Exact} minutes */
export function showTime(minutes) {
  const hour = Number(modulo(divide(minutes, 60), 24));
  return `${hour % 12 || 12}:${minutesPast(minutes)} ${hour < 12 ? "AM" : "PM"}`;
}

/** Two digits. @param {Exact} minutes */
export const minutesPast = (minutes) => String(modulo(floor(minutes), 60)).padStart(2, "0");

/** @param {Exact} value */
const signOf = (value) => (numeratorOf(value) < 0 ? "-" : "");
