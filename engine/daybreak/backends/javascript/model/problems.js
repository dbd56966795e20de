/** Mistakes in what a game has sent, worded as in Python. */

import { entriesOf, isMapping } from "./json.js";
import { Fraction, isWhole } from "./numbers.js";
import { compareText, cut, spelledOut } from "./text.js";

const LISTED_NAMES = 12;
const COMPARED_NAMES = 400;
const COMPARED_LETTERS = 40;

export class Mistake extends Error {
  /** @param {string} message @param {string} missing a name that was not found */
  constructor(message, missing = "") {
    super(message);
    this.missing = missing;
  }
}

/** @param {string} what @param {string} name @param {Iterable<string>} valid */
export const unknown = (what, name, valid) =>
  new Mistake(`There is no ${what} called \`${name}\`.${suggestion(name, [...valid])}`, name);

/** @param {string} name @param {string[]} valid */
function suggestion(name, valid) {
  const match = nearest(name, valid);
  if (match) return ` Did you mean \`${match}\`?`;
  if (valid.length > LISTED_NAMES) return ` The nearest is \`${nearest(name, valid, 0)}\`.`;
  return valid.length ? ` Choose from: ${valid.join(", ")}.` : "";
}

/** @param {string} name @param {string[]} valid */
export function nearest(name, valid, likeness = 0.6) {
  const plain = (/** @type {string} */ text) => cut(text, COMPARED_LETTERS).toLowerCase().normalize("NFD");
  const byPlainForm = new Map(valid.map((option) => [plain(option), option]));
  const [word, options] = [plain(name), [...byPlainForm.keys()].sort(compareText)];
  const middle = options.filter((option) => compareText(option, word) <= 0).length;
  const first = options.length > COMPARED_NAMES ? Math.max(0, middle - COMPARED_NAMES / 2) : 0;
  let best;
  for (const option of options.slice(first, first + COMPARED_NAMES)) {
    const [a, b] = [[...option], [...word]];
    const ratio = (2 * matching(a, b)) / (a.length + b.length);
    if (ratio >= likeness) [best, likeness] = [byPlainForm.get(option), ratio];
  }
  return best;
}

/** Ratcliff and Obershelp's count: the longest common run, and the same on each side of it. @param {string[]} a @param {string[]} b @returns {number} */
function matching(a, b) {
  let [inA, inB, longest] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      let length = 0;
      while (i + length < a.length && a[i + length] === b[j + length]) length++;
      if (length > longest) [inA, inB, longest] = [i, j, length];
    }
  }
  if (!longest) return 0;
  const before = matching(a.slice(0, inA), b.slice(0, inB));
  return before + longest + matching(a.slice(inA + longest), b.slice(inB + longest));
}

/** @param {string} text */
export const printable = (text) => text.replace(/[\p{Cc}\p{Cs}]/gu, spelledOut);

/** The start of what Python's `repr` would make of some data. @param {unknown} data */
export const excerpt = (data) => cut(represented(data, { parts: 60 }), 60);

/** No more parts can show than characters, and the data may be endless. @param {any} data @param {{parts: number}} left @returns {string} */
function represented(data, left) {
  const inner = (/** @type {unknown} */ part) => (left.parts-- > 0 ? represented(part, left) : "");
  if (data === null || typeof data === "boolean") return data === null ? "None" : data ? "True" : "False";
  if (typeof data === "string") {
    const quote = data.includes("'") && !data.includes('"') ? '"' : "'";
    const escaped = data.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
    return quote + escaped.replace(/(?! )[\p{C}\p{Z}]/gu, spelledOut) + quote;
  }
  if (typeof data === "number" && !isWhole(data)) return floatText(data);
  if (data instanceof Fraction) return `Fraction(${data.numerator}, ${data.denominator})`;
  if (Array.isArray(data)) return `[${data.map(inner).join(", ")}]`;
  if (!isMapping(data)) return String(data);
  return `{${entriesOf(data)
    .map(([key, item]) => `${inner(key)}: ${inner(item)}`)
    .join(", ")}}`;
}

/** @param {number} float */
export function floatText(float) {
  if (!Number.isFinite(float)) return Number.isNaN(float) ? "nan" : float < 0 ? "-inf" : "inf";
  const size = Math.abs(float);
  if (size < 1e-4 || size >= 1e16) return float.toExponential().replace(/(e.)(\d)$/, "$10$2");
  return Number.isInteger(float) ? `${float}.0` : String(float);
}
