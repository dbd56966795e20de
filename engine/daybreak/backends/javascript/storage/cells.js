/** A world as cells: a text for each field of each record. A key is the holder, the id and the field. */

/** @typedef {Map<string, string>} Cells */

// No name in a pack can start with `#`.
export const WHENEVER = "#whenever";
export const SHARED = "#shared";
export const SERIAL = "#serial";
export const DUE = "#due ";

/** No name or id holds the joint, and it comes before every character. So keys order as their parts do. @param {string[]} parts */
export const keyOf = (...parts) => parts.join("\0");

/** @param {string} key */
export const partsOf = (key) => key.split("\0");

/** @param {string} name */
export const engineKey = (name) => keyOf("#engine", "", name);

/** One that has to be there. @param {Cells} cells @param {string} key */
export function cell(cells, key) {
  const text = cells.get(key);
  if (text === undefined) throw new RangeError(`There is no cell ${partsOf(key)}.`);
  return text;
}

/** Those for whose key's parts the test holds. @param {Cells} cells @param {(holder: string, id: string, field: string) => boolean} test */
export const cellsWhere = (cells, test) =>
  new Map([...cells].filter(([key]) => test(.../** @type {[string, string, string]} */ (partsOf(key)))));
