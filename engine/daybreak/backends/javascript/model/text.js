/** Text as Python has it, by code point, where JavaScript goes by UTF-16 unit. */

const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

/** @param {string} text */
export const lengthOf = (text) => text.length - (text.match(SURROGATE_PAIRS)?.length ?? 0);

/** Its first characters. @param {string} text @param {number} length */
export const cut = (text, length) => [...text.slice(0, 2 * length)].slice(0, length).join("");

/** Below zero if `a` comes first. @param {string} a @param {string} b */
export function compareText(a, b) {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index))
      return Number(a.codePointAt(index)) - Number(b.codePointAt(index));
  }
  return a.length - b.length;
}

/** As in 30,000,000. @param {number} count */
export const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** As Python spells a character out: `\n`, `\x00` or `\u200b`. @param {string} character */
export function spelledOut(character) {
  if ("\t\n\r".includes(character)) return JSON.stringify(character).slice(1, -1);
  const digits = Number(character.codePointAt(0)).toString(16);
  const [mark, width] = digits.length <= 2 ? ["x", 2] : digits.length <= 4 ? ["u", 4] : ["U", 8];
  return `\\${mark}${digits.padStart(width, "0")}`;
}

/** The bytes of its UTF-8. @param {string} text */
export const utf8 = (text) =>
  Array.from(encodeURIComponent(text).match(/%..|./g) ?? [], (piece) =>
    piece.length > 1 ? parseInt(piece.slice(1), 16) : piece.charCodeAt(0),
  );
