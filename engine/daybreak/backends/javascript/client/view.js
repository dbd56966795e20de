/** What a player has been told of a world, and the reading of it. */

import { noSuchRecord } from "../paths.js";
import { HostClock, Line } from "./motion.js";
import { outline } from "./outline.js";

/** @import { End, Names } from "../paths.js" */
/** @typedef {{fields: Map<string, any>, lines: Map<string, Line>}} Told */

const MOVING = new Map(outline.moving);
const NEARLY_ONE = 1 - 1e-6;

/** So that a game which changes what it is given changes nothing here. @param {any} data */
export const copied = (data) => (typeof data === "object" && data ? structuredClone(data) : data);

export class View {
  /** By kind and id. @type {Map<string, Map<string, Told>>} */
  records = new Map();
  clock = new HostClock();
  /** @type {number | null} */
  day = null;
  /** @type {any} */
  display;
  /** @type {any} */
  description;
  /** @type {Names} */
  names = /** @type {any} */ (null);

  /** @param {any} update */
  apply({ now, reset, rules, changes, motion = [], display = this.display, day = this.day }) {
    const before = this.records;
    if (reset) {
      const { tables, ...description } = rules;
      [this.description, this.names] = [description, namesOf(description, tables)];
      this.records = new Map(Object.keys(rules.fields).map((kind) => [kind, new Map()]));
    }
    [this.display, this.day] = [display, day];
    this.clock.set(now, reset, !display.halted);
    this.change(changes);
    for (const { kind, id, field, ...line } of motion) {
      const earlier = before.get(kind)?.get(id)?.lines.get(field);
      const isClock = MOVING.get(`${kind}.${field}`) !== "meter";
      this.records
        .get(kind)
        ?.get(id)
        ?.lines.set(field, new Line(line, now, isClock, earlier));
    }
  }

  /** A thing that changes hands goes and comes again, and keeps its place among the oldest. @param {any[]} changes */
  change(changes) {
    /** @type {Map<Told, () => void>} */
    const gone = new Map();
    for (const { kind, id, fields } of changes) {
      const records = /** @type {Map<string, Told>} */ (this.records.get(kind));
      let record = records.get(id);
      if (!fields) {
        if (record) gone.set(record, () => records.delete(id));
        continue;
      }
      if (!record || gone.delete(record)) {
        if (record?.fields.get("owner") === fields.owner) records.delete(id);
        records.set(id, (record = { fields: new Map(), lines: new Map() }));
      }
      for (const [name, value] of Object.entries(fields)) record.fields.set(name, value);
    }
    for (const remove of gone.values()) remove();
  }

  /** As the changes that would bring it about. */
  everything() {
    return [...this.records].flatMap(([kind, records]) =>
      [...records].map(([id, { fields }]) => ({ kind, id, fields: copied(Object.fromEntries(fields)) })),
    );
  }

  /** @param {End} end of any path but a formula's */
  read(end) {
    switch (end.to) {
      case "now":
        return this.clock.read();
      case "param":
        return copied(end.param.value);
      case "ids":
        return [...(this.records.get(end.kind.name)?.keys() ?? [])];
      case "rows":
        return [...end.table.rows.keys()];
      case "cell":
        return copied(end.column[end.row.index]);
      default:
        return this.field(end);
    }
  }

  /** @param {End} end */
  field({ to, kind, id, member: { name, moves } }) {
    const record = this.records.get(kind.name)?.get(id) ?? noSuchRecord(kind, id);
    const [told, line] = [record.fields.get(name), record.lines.get(name)];
    if (told === undefined) throw new RangeError(`Only its owner may see \`${name}\` of \`${id}\`.`);
    if (!moves || !line || typeof told === "bigint") return to === "progress" ? 0 : copied(told);
    const now = this.display.halted ? this.clock.told : this.clock.read();
    if (moves === "meter") return line.isStepwise ? told : line.at(now);
    // What a gain brings about comes with an update. To run on before that would show half of the step.
    const waits = moves === "ticking" || line.isStepwise || !line.rate;
    const position = Math.max(line.at(now, waits ? told + NEARLY_ONE : Infinity), told);
    const count = waits ? told : Math.floor(position);
    return to === "progress" ? Math.min(position - count, NEARLY_ONE) : count;
  }
}

/** @param {any} description @param {any} cells @returns {Names} */
function namesOf({ fields, params, types }, cells) {
  const [kinds, tables] = [new Map(), new Map()];
  /** @param {string} kind @param {string} text */
  const kindOf = (kind, text) => {
    const members = new Map();
    for (const name of Object.keys(fields[kind])) {
      const moves = MOVING.get(`${kind}.${name}`);
      members.set(name, { name, moves, is: moves && moves !== "meter" ? "clock" : "field" });
    }
    return { name: kind, text, members };
  };
  for (const [text, { kind, table, rows }] of Object.entries(types)) {
    if (kind) kinds.set(kind, kindOf(kind, text));
    if (!table) continue;
    const byId = new Map(
      rows.map((/** @type {string} */ id, /** @type {number} */ index) => [id, { index }]),
    );
    tables.set(table, {
      name: table,
      text,
      rows: byId,
      columns: new Map(Object.entries(cells[table] ?? {})),
    });
  }
  return {
    world: kindOf("world", "world"),
    kinds,
    tables,
    params: new Map(Object.entries(params)),
    formulas: new Map(
      outline.formulas.map(([name, taken]) => [name, { parameters: taken.map((one) => [one]) }]),
    ),
    drawing: [],
    renamed: new Map(outline.renamed.map(([scope, names]) => [scope, new Map(names)])),
  };
}
