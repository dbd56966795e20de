/** JSON as Python writes and reads it: in ASCII, with whole numbers of any length. */

import { narrow } from "./numbers.js";

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Compact text. A `Map` is an object that keeps its order. @param {any} data @returns {string} */
export function asJson(data) {
  if (typeof data === "string") {
    const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(data).replace(/[^ -~]/g, escaped);
  }
  if (data === null || typeof data !== "object") return String(data);
  if (Array.isArray(data)) return `[${data.map(asJson).join()}]`;
  return `{${entriesOf(data)
    .map(([key, item]) => `${asJson(key)}:${asJson(item)}`)
    .join()}}`;
}

/** @param {string} text @returns {any} */
export function fromJson(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  // `JSON.parse` would lose digits, so a long number goes through it as text.
  const marked = text.replace(TOKENS, (token) =>
    /^-?\d{16,}$/.test(token) ? `{"\\u0000":"${token}"}` : token,
  );
  return JSON.parse(marked, (_key, data) => (data?.["\0"] ? narrow(BigInt(data["\0"])) : data));
}

/** @param {any} data @returns {boolean} */
export const isMapping = (data) => ["[object Object]", "[object Map]"].includes({}.toString.call(data));

/** @param {any} mapping an object or a `Map` @returns {[any, any][]} */
export const entriesOf = (mapping) => (mapping instanceof Map ? [...mapping] : Object.entries(mapping));
