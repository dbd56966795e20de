/**
 * What a test build has in the place of `World`: it answers the calls of shipping/channel.py, a line of JSON each.
 *
 * While it waits for Python to answer a call of its own, it goes on answering those of Python.
 */

import { readSync, writeSync } from "node:fs";
import { Refused, RuleError } from "./model/errors.js";
import { Fraction, parseExact } from "./model/numbers.js";
import { Event, isRecord } from "./model/values.js";
import { rules } from "./rules.js";
import { appendTo } from "./runtime/changes.js";
import { NEVER } from "./runtime/clocks.js";
import { check, send } from "./runtime/commands.js";
import { Engine } from "./runtime/engine.js";
import { walk } from "./runtime/fields.js";
import { moment, status } from "./runtime/view.js";
import { dump } from "./storage/dump.js";

/** @import { Value } from "./model/types.js" */

/** Python has raised something in answer to a call, and will raise it again once the step is undone. */
const RAISED = Symbol("raised");

const engine = new Engine(rules, /** @type {bigint} */ (parseExact(process.argv[2])));

/** Only Python knows the zones. @param {number} number */
function zoneOf(number) {
  /** @type {Value} It is slow to find, and time only goes forward. */
  let next = -1;
  return {
    offset: (/** @type {Value} */ now) => callPython(`offset ${number}`, now),
    nextChange: (/** @type {Value} */ now) =>
      next === null || now < next ? next : (next = callPython(`next_change ${number}`, now)),
  };
}

/** @type {{[name: string]: (...values: Value[]) => Value}} */
const CALLS = {
  start: (zone) => engine.start(zone === null ? null : zoneOf(zone)),
  follow: (zone) => engine.setOffset(zoneOf(zone).offset(engine.world.now), zoneOf(zone)),
  send: (player, command, data) => send(engine, player, command, data),
  check: (player, command, data) => check(engine, player, command, data),
  apply: (index, allowance, ...values) =>
    engine.step(() => engine.functions[index](...values), false, allowance),
  draw(index, ...values) {
    let found;
    engine.step(() => (found = engine.functions[index](...values)));
    return found;
  },
  run: (index, ...values) => engine.run(() => engine.functions[index](...values)),
  rehearse(index, ...values) {
    let found;
    engine.rehearse(() => (found = [engine.functions[index](...values), engine.state.undo.length > 0]));
    return found;
  },
  next_turn: (index, ...values) =>
    engine.run(() => engine.lines.nextTurn(engine.functions[index], ...values)),
  advance: (milliseconds) => engine.advance(milliseconds),
  step_when_due: () => engine.stepWhenDue(),
  moment: () => Object.values(moment(engine)),
  status: () => Object.entries(status(engine)),
  records: (name) => engine.state.recordsOf(rules.kinds.get(name) ?? rules.world).list,
  is_shared: (flag) => engine.world[flag],
  walk: () =>
    walk(engine).map(([record, held]) => [record, held.map(([member, value]) => [member.name, value])]),
  dump: () => dump(engine, new Map()),
  keep_history: () =>
    engine.subscribers.onStep.unshift(({ events }) => {
      for (const event of events)
        appendTo(engine.history, event.type.name, Object.assign(event, { now: engine.world.now }));
    }),
  subscribe() {
    engine.subscribers.onEvent.push((event) => callPython("on_event", event));
    engine.subscribers.onStep.push(({ events, changes }) =>
      callPython("on_step", events, [...new Set(changes.map(([, attribute]) => attribute))]),
    );
    engine.subscribers.onUndo.push(() => callPython("on_undo"));
  },
};

/** Gives Python's answer, if it waits for one. */
function serve() {
  for (;;) {
    const [verb, ...values] = receive();
    if (verb === "return") return values[0];
    if (verb === "raise") throw RAISED;
    try {
      transmit("return", CALLS[verb](...values) ?? null);
    } catch (error) {
      if (error !== RAISED && !(error instanceof Refused) && !(error instanceof RuleError)) throw error;
      transmit("raise", error === RAISED ? null : error);
    }
  }
}

/** @param {string} name @param {Value[]} values */
function callPython(name, ...values) {
  transmit(name, ...values);
  return serve();
}

// Values, as they cross. Records and events go by number, and an event brings what it holds the first time.

/** @type {Map<Value, number>} */
const numbers = new Map();
/** @type {Value[]} */
const numbered = [];

/** @param {Value} value @returns {unknown} */
function packed(value) {
  if (typeof value === "bigint" || value instanceof Fraction) return { exact: String(value) };
  if (value === null || typeof value !== "object") return value === NEVER ? null : value;
  if (Array.isArray(value)) return value.map(packed);
  if (value instanceof Map) return { map: packed([...value]) };
  if (value instanceof Refused) return { refused: [value.message, value.code] };
  if (value instanceof RuleError) {
    const place = `${value.file}:${value.line}:${value.column}`;
    const notes = value.message.slice(`${place}: ${value.rule} failed. ${value.reason}`.length).split("\n  ");
    return { failed: [value.rule, place, value.reason, ...notes.slice(1)] };
  }
  if (!(value instanceof Event) && !isRecord(value)) return { row: [value.type.name, value.id] };
  if (numbers.has(value)) return { known: numbers.get(value) };
  const number = numbered.push(value) - 1;
  numbers.set(value, number);
  if (isRecord(value)) return { record: [number, value.type.name, value.id] };
  return { event: packed([number, value.type.name, value.values, value.message, value.audience]) };
}

/** @param {string} _key @param {any} data */
function unpacked(_key, data) {
  if (data === null || typeof data !== "object" || Array.isArray(data)) return data;
  if (data.row) return rules.tables.get(data.row[0])?.rows.get(data.row[1]);
  return data.exact ? parseExact(data.exact) : data.map ? new Map(data.map) : numbered[data.known];
}

/** Each line tells how the world stands, which saves Python most of its questions. @param {Value[]} message */
function transmit(...message) {
  const { world, due, work, budget } = engine;
  const bytes = Buffer.from(
    `${JSON.stringify(packed([[world.now, world.offset, due, work, budget.left], ...message]))}\n`,
  );
  for (let sent = 0; sent < bytes.length;) sent += writeSync(1, bytes, sent);
}

const chunk = Buffer.alloc(1 << 16);

/** Python writes one line of ASCII, and then waits. It may have let idle time pass, or charged for its own work. @returns {Value[]} */
function receive() {
  let text = "";
  while (!text.endsWith("\n")) {
    const length = readSync(0, chunk);
    if (!length) process.exit();
    text += chunk.toString("latin1", 0, length);
  }
  const [now, left, ...message] = JSON.parse(text, unpacked);
  [engine.world.now, engine.budget.left] = [now, left];
  return message;
}

serve();
