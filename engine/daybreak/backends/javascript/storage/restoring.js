/** Puts a dump's cells back into a new engine, whose rules may not be those that wrote them. */

import { asJson, fromJson } from "../model/json.js";
import { denominatorOf, divide, floor, fraction, numeratorOf, parseExact } from "../model/numbers.js";
import { Mistake } from "../model/problems.js";
import { isSettable } from "../model/types.js";
import { outOfBounds, quoted } from "../model/values.js";
import { position } from "../runtime/clocks.js";
import { DUE, SERIAL, SHARED, WHENEVER, cell, engineKey, keyOf, partsOf } from "./cells.js";
import { Decoder } from "./codec.js";

/** @import { Exact } from "../model/numbers.js" */
/** @import { Clock, Member, Settable, Value } from "../model/types.js" */
/** @import { Engine } from "../runtime/engine.js" */
/** @import { Cells } from "./cells.js" */

/** @param {string} text of a cell */
export const hasPace = (text) => text.startsWith('{"pace"');

/** Each clock and meter as standing where it is. The rules set it going again, if they still have it. @param {Cells} cells @returns {Cells} */
export function stopClocks(cells) {
  const paced = new Map(
    [...cells].filter(([, text]) => hasPace(text)).map(([key, text]) => [key, fromJson(text)]),
  );
  /** @param {string} key @returns {Exact} */
  function find(key) {
    const [data, [holder, id]] = [paced.get(key), partsOf(key)];
    const leader = data.own ? keyOf(holder, id, data.follows) : keyOf("world", "", data.follows);
    const isLed = data.pace[1] && paced.has(leader);
    return position(paceOf(data), isLed ? floor(find(leader)) : fromJson(cell(cells, engineKey("now"))));
  }
  return new Map([...paced].map(([key, data]) => [key, asJson({ ...data, pace: standingAt(find(key)) })]));
}

/** @param {Exact} level */
const standingAt = (level) => [numeratorOf(level), 0, denominatorOf(level)];

/** @param {{pace: Value[], bounds?: string[]}} data @returns {Value} */
const paceOf = ({ pace, bounds = [] }) => [...pace, ...bounds.map((bound) => bound && parseExact(bound))];

export class Restorer {
  /** @type {string[]} */
  misfits = [];
  /** @type {Map<Settable, boolean>} For each player's field that the dump has. */
  wasShared = new Map();

  /** @param {Engine} engine @param {Cells} cells */
  constructor(engine, cells) {
    this.engine = engine;
    this.cells = cells;
    this.decoder = new Decoder(engine.state.recordsOf);
  }

  restore() {
    const { cells } = this;
    const { rules, state, world } = this.engine;
    for (const [key, text] of cells) {
      const [holder, id, field] = partsOf(key);
      const kind = rules.kinds.get(holder);
      if (kind && field === SERIAL) state.blank(kind, id, Number(text));
    }
    for (const records of state.records.values()) records.sort();
    const [now, created, draws] = ["now", "created", "draws"].map((name) =>
      fromJson(cell(cells, engineKey(name))),
    );
    const offset = fromJson(cells.get(engineKey("offset")) ?? "0");
    Object.assign(world, { now, created, offset, draws: new Map(Object.entries(draws)) });
    for (const { holder, due, name } of rules.forecasts) {
      for (const [id, record] of state.recordsOf(holder)) {
        record[due] = fromJson(cells.get(keyOf(holder.name, id, DUE + name)) ?? "null");
      }
    }
    for (const member of rules.members) {
      if (isSettable(member)) this.restoreField(member);
      else if (member.is === "clock") this.restoreClock(member);
    }
    for (const { name, held, subjects } of rules.watchers) {
      try {
        const found = this.decoder.decode(fromJson(cells.get(keyOf(WHENEVER, "", name)) ?? "[]"), subjects);
        world[held] = new Map([...found].map((subject) => [subject, null]));
      } catch (error) {
        if (!(error instanceof Mistake)) throw error; // a rule that now goes through something else starts afresh
      }
    }
  }

  /** @param {Settable} field */
  restoreField(field) {
    const { cells } = this;
    const kind = field.holder;
    const isShared = kind.name === "players" && cells.get(keyOf(SHARED, "", field.label)) === "true";
    const decoded = new Map(); // values never change in place, so records can share them
    for (const [id, record] of this.engine.state.recordsOf(kind)) {
      const text = cells.get(keyOf(kind.name, isShared ? "" : id, field.name));
      if (text && kind.name === "players") this.wasShared.set(field, isShared);
      try {
        if (!decoded.has(text)) decoded.set(text, this.attributes(field, text && fromJson(text)));
        Object.assign(record, decoded.get(text));
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        this.misfit(field, id, error.message);
      }
    }
  }

  /** A number can become a meter, and a meter a number. Under other rules, it has been stopped. @param {Settable} field @param {any} data */
  attributes(field, data) {
    if (field.is === "meter") {
      if (data?.bounds) return { [field.attribute]: paceOf(data), [field.chatter]: data.chatter };
      return { [field.attribute]: [...standingAt(this.value(field, data)), null, null] };
    }
    if (data?.bounds) data = { number: String(fraction(data.pace[0], data.pace[2])) };
    return { [field.attribute]: this.value(field, data) };
  }

  /** @param {Settable} field @param {unknown} data undefined if there is no cell */
  value(field, data) {
    const value = data === undefined ? field.start : this.decoder.decode(data, field.type);
    const fault =
      value === undefined
        ? "is new, and needs a `start:` for those that already exist."
        : outOfBounds(field, value);
    if (fault) throw new Mistake(fault);
    return value;
  }

  /** @param {Clock} clock */
  restoreClock(clock) {
    for (const [id, record] of this.engine.state.recordsOf(clock.holder)) {
      const text = this.cells.get(keyOf(clock.holder.name, id, clock.name));
      if (!text) continue;
      const { pace, bounds, announced } = fromJson(text) ?? {};
      if (bounds || !pace) {
        this.misfit(clock, id, `was a ${bounds ? "meter" : "field"}, and is now a clock.`);
      } else {
        record[clock.attribute] = pace;
        record[clock.announced] = announced ?? divide(pace[0], pace[2]);
      }
    }
  }

  /** @param {Member} member @param {string} id @param {string} fault */
  misfit(member, id, fault) {
    this.misfits.push(`${id ? `${member.holder.name}[${quoted(id)}]` : "world"}.${member.name} ${fault}`);
  }
}
