/** Values as a dump keeps them: exact, and saying what they are, so that other rules can judge them. */

import { isMapping } from "../model/json.js";
import { isWhole, multiply, parseExact } from "../model/numbers.js";
import { mapOf } from "../model/operations.js";
import { Mistake } from "../model/problems.js";
import { cut } from "../model/text.js";
import { options, phraseOf, present } from "../model/types.js";
import { Event, QUANTITY_TEXT, amount, quoted } from "../model/values.js";

/** @import { EventType, Kind, Record, Table, Type, Value } from "../model/types.js" */

const GONE = Symbol("a thing that was removed while the field that names it was not in play");

/** @param {Value} value @param {Type} type @returns {unknown} */
export function encode(value, type) {
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  const held = present(type);
  switch (held.is) {
    case "quantity": {
      const exact = amount(value, held);
      return held.unit === "number" && isWhole(exact) ? exact : { [held.unit]: String(exact) };
    }
    case "list":
      return [...value].map((item) => encode(item, held.item));
    case "map":
      return { map: [...value].map(([key, item]) => [encode(key, held.key), encode(item, held.item)]) };
    case "event":
      return {
        event: held.name,
        fields: new Map(held.fields.map(([name, type], i) => [name, encode(value.values[i], type)])),
      };
  }
  return { of: value.type.name, id: value.id };
}

/** Throws a `Mistake` for a value that does not fit the type that it has now. */
export class Decoder {
  /** @param {(kind: Kind) => Map<string, Record>} recordsOf */
  constructor(recordsOf) {
    this.recordsOf = recordsOf;
  }

  /** @param {any} data @param {Type} type @returns {Value} */
  decode(data, type) {
    if (type.is === "maybe") {
      const value = data === null ? null : this.decode(data, type.inner);
      return value === GONE ? null : value;
    }
    if (typeof data === (type.is === "switch" ? "boolean" : type.is === "text" && "string")) return data;
    if (type.is === "quantity" && type.unit === "number" && isWhole(data)) return multiply(data, type.scale);
    if (type.is === "quantity" && data?.[type.unit]) {
      const held = multiply(parseExact(data[type.unit]), type.scale);
      if (type.form === "ratio" || isWhole(held)) return held;
    }
    if (type.is === "list" && Array.isArray(data)) {
      return data.map((part) => this.decode(part, type.item)).filter((item) => item !== GONE);
    }
    if (type.is === "map" && Array.isArray(data?.map)) {
      const pairs = [...data.map].map(([key, item]) => [
        this.decode(key, type.key),
        this.decode(item, type.item),
      ]);
      return mapOf(
        pairs.filter((pair) => !pair.includes(GONE)),
        type.item.empty,
      );
    }
    if (type.is === "event" && data?.event === type.name) return this.event(data.fields, type);
    const group = options(type).find((option) => option.name === data?.of);
    if (group)
      return group.is === "table" ? rowOf(group, data.id) : (this.recordsOf(group).get(data.id) ?? GONE);
    throw new Mistake(`is ${described(data)}, and now has to be ${phraseOf(type)}.`);
  }

  /** A field that the event has gained since is empty. @param {any} fields @param {EventType} type */
  event(fields, type) {
    const values = type.fields.map(([name, field]) => {
      const value = Object.hasOwn(fields, name) ? this.decode(fields[name], field) : field.empty;
      if (value === undefined)
        throw new Mistake(`holds a \`${type.name}\` from before that had a \`${name}\`.`);
      return value;
    });
    return new Event(type, values, null, null);
  }
}

/** @param {Table} table @param {string} id */
function rowOf(table, id) {
  if (table.rows.has(id)) return table.rows.get(id);
  const advice = `If it has a new name, give that row \`was: ${id}\`.`;
  throw new Mistake(`holds \`${id}\`, which is no longer a row of \`${table.name}\`. ${advice}`);
}

/** @param {any} data */
function described(data) {
  if (Array.isArray(data)) return "a list";
  if (!isMapping(data)) return cut(typeof data === "string" ? quoted(data) : String(data ?? "none"), 60);
  for (const [unit, shown] of Object.entries(QUANTITY_TEXT))
    if (data[unit]) return shown(parseExact(data[unit]));
  return data.id
    ? `\`${data.id}\``
    : data.event
      ? `the event \`${data.event}\``
      : data.pace
        ? "a clock"
        : "a map";
}
