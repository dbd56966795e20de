/** What may be the id of a player or a thing. */

import { limits } from "./limits.js";
import { excerpt } from "./problems.js";
import { lengthOf } from "./text.js";

/** Text, and not a literal, so that a test can hold it equal to Python's, where it is explained. */
export const UNSEEN =
  "[\0-\x1f\x7f-\xa0\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u1680\u180e\u2000-\u200b" +
  "\u200e\u200f\u2028-\u202f\u205f-\u206f\u3000\ud800-\uf8ff\ufdd0-\ufdef\ufeff\ufff0-\ufffb\ufffe\uffff" +
  "\u{110bd}\u{110cd}\u{13430}-\u{1343f}\u{1bca0}-\u{1bca3}\u{1d173}-\u{1d17a}\u{e0000}-\u{e00ff}" +
  "\u{f0000}-\u{10ffff}]|(^| )[\u200c\u200d]|[\u200c\u200d]( |$)|^ *$";

const HAS_UNSEEN = new RegExp(UNSEEN, "u");

/** @param {unknown} id */
export function idFault(id) {
  if (typeof id === "string" && lengthOf(id) <= limits.ID_LENGTH && !HAS_UNSEEN.test(id)) return null;
  return `A name or id is one line of 1 to ${limits.ID_LENGTH} characters, and ${excerpt(id)} is not.`;
}
