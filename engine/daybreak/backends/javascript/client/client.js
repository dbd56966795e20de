/** The client's API. Whatever is public here has to keep working in every later release. client.d.txt types it. */

import { Refused } from "../model/errors.js";
import { excerpt, unknown } from "../model/problems.js";
import { current } from "../model/program.js";
import { follow, miscounted } from "../paths.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Questions, question } from "./questions.js";
import { View, copied } from "./view.js";
import { HostError, written } from "./wire.js";

/** @import { End } from "../paths.js" */
/** @typedef {{player: string, token: string, timeout?: number, WebSocket?: any}} Options */

const WANTS = ["allowed", "day", "formulas", "motion", "rules", "visit"];
const UNWATCHED_EVENTS = 1_000; // kept for the first watch

/** @param {string | URL} url @param {Options} options @returns {Promise<Client>} */
export async function connect(url, options) {
  const {
    player,
    token,
    timeout = 5_000,
    WebSocket = /** @type {any} */ (globalThis).WebSocket,
    ...others
  } = options ?? {};
  const [stray] = Object.keys(others);
  if (stray)
    throw new TypeError(unknown("option", stray, ["player", "token", "timeout", "WebSocket"]).message);
  if (typeof player !== "string" || typeof token !== "string")
    throw new TypeError("`connect` takes the host's address, and then `{ player, token }`, both as text.");
  if (!(Number.isFinite(timeout) && timeout > 0 && timeout <= 3_600_000))
    throw new RangeError(`\`timeout\` is in milliseconds, up to an hour, and not ${excerpt(timeout)}.`);
  if (!WebSocket)
    throw new TypeError(
      "There is no WebSocket here. Use Node 22, or give the one of `ws` as `{ WebSocket }`.",
    );
  return new Promise(
    (resolve, reject) => new Client(() => new WebSocket(url), { player, token, timeout }, resolve, reject),
  );
}

/** A world on a host, as one player has it. */
class Client {
  #view = new View();
  #outbox = new Outbox();
  #questions = new Questions(() => this.#link.flush());
  #link;
  #player;
  /** @type {"online" | "reconnecting" | "closed"} */
  #connection = "reconnecting";
  /** @type {HostError | null} */
  #error = null;
  /** This stay in the world, and how many of its events have come. @type {{visit: string, events: number} | null} */
  #resume = null;
  /** @type {Set<{callback: (update: object) => void}>} */
  #watches = new Set();
  /** Events that came before any watch did, such as those of joining. @type {unknown[] | null} */
  #unwatched = [];
  #eventsLost = false;

  /** @param {() => any} dial @param {Options & {timeout: number}} options @param {(client: Client) => void} ready @param {(error: Error) => void} fail */
  constructor(dial, { player, token, timeout }, ready, fail) {
    this.#player = player;
    this.#link = new Link(dial, timeout, {
      hello: () => ({ player, token, wants: WANTS, resume: this.#resume }),
      welcomed: (welcome) => this.#welcomed(welcome),
      updated: (update) => {
        this.#updated(update);
        ready(this);
      },
      next: () => this.#outbox.next() ?? this.#questions.next(),
      dropped: (error, isFinal) => {
        fail(error);
        this.#dropped(error, isFinal);
      },
    });
    this.#link.open();
  }

  get connection() {
    return this.#connection;
  }

  get error() {
    return this.#error;
  }

  /** @param {string} player @param {string} command @param {unknown[]} args */
  send(player, command, ...args) {
    return this.#post({ type: "command", player, name: command, args, day: this.#view.day });
  }

  /** @param {string} player @param {string} command @param {unknown[]} args */
  sendAnyDay(player, command, ...args) {
    return this.#post({ type: "command", player, name: command, args });
  }

  /** @param {string} player @param {string} text */
  chat(player, text) {
    return this.#post({ type: "chat", player, text, day: this.#view.day });
  }

  /** @param {string} player @param {string} command @param {unknown[]} args */
  check(player, command, ...args) {
    const { names, description } = this.#view;
    const name = current(names, "commands", command);
    if (player !== this.#player) return new Refused("You can act only as yourself.", "not_yourself");
    if (name === "join" || name === "leave")
      return new Refused("Players join by signing in, and leave by disconnecting.", "host_only");
    if (!Object.hasOwn(description.commands, name))
      return new Refused(
        unknown("command", String(name), Object.keys(description.commands)).message,
        "unknown_command",
      );
    const wanted = description.commands[name].args.map((/** @type {any} */ { name }) => name);
    if (args.length !== wanted.length) return new Refused(miscounted(command, wanted, args), "bad_arguments");
    const byGuards = this.#questions.usual.command.get(name)?.refusal ?? null;
    let refusal;
    try {
      // Asked even while a guard is in the way, so that the answer is here when that ends.
      const answer = args.length ? this.#questions.read(question("command", name, args)) : { refusal: null };
      if (answer?.error) return new Refused(answer.error, "bad_arguments");
      refusal = byGuards ?? answer?.refusal;
    } catch (error) {
      if (error instanceof Refused) return error;
      throw error;
    }
    return refusal && new Refused(refusal.message, refusal.code);
  }

  /** @param {unknown[]} path */
  get(...path) {
    return this.#read(follow(this.#view.names, path));
  }

  /** @param {unknown[]} path */
  query(...path) {
    let { names } = this.#view;
    let end = follow(names, path);
    return () => {
      if (names !== this.#view.names) [end, names] = [follow(this.#view.names, path), this.#view.names]; // other rules
      return this.#read(end);
    };
  }

  display() {
    return { ...this.#view.display, status: { ...this.#view.display.status } };
  }

  describe() {
    return copied(this.#view.description);
  }

  /** @param {(update: object) => void} callback @param {string | null} player */
  watch(callback, player = null) {
    if (typeof callback !== "function" || (player !== null && player !== this.#player))
      throw new TypeError("`watch` takes a function to call back, and then your own name if any.");
    const watch = { callback };
    const first = this.#update(true, this.#view.everything(), this.#unwatched ?? []);
    if (this.#unwatched) [this.#unwatched, this.#eventsLost] = [null, false];
    this.#watches.add(watch);
    const stop = () => void this.#watches.delete(watch);
    try {
      callback(first);
    } catch (error) {
      stop(); // which nobody else could do
      throw error;
    }
    return stop;
  }

  close() {
    if (this.#connection === "closed") return;
    this.#link.hangUp();
    this.#dropped(new HostError("You have left.", "left"), true);
  }

  /** @param {object} message */
  async #post(message) {
    if (this.#error && this.#connection === "closed")
      throw new HostError(this.#error.message, this.#error.code);
    const verdict = this.#outbox.add(written(message));
    this.#link.flush();
    return verdict;
  }

  /** @param {End} end */
  #read(end) {
    if (end.to !== "formula") return this.#view.read(end);
    const { name, data } = end;
    let answer;
    try {
      answer = data.length
        ? this.#questions.read(question("formula", name, data))
        : (this.#questions.usual.formula.get(name) ?? { error: `The host does not tell \`${name}\`.` });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      answer = { error: error.message };
    }
    if (answer?.error) throw new RangeError(answer.error);
    return copied(answer?.value);
  }

  /** @param {{last_id: number, visit: string, events: number}} welcome */
  #welcomed({ last_id, visit, events }) {
    const had = this.#resume;
    if (had && (had.visit !== visit || had.events < events)) this.#eventsLost = true;
    this.#resume = { visit, events };
    this.#outbox.lastId = Math.max(this.#outbox.lastId, last_id);
  }

  /** @param {any} update */
  #updated(update) {
    if (this.#resume) this.#resume.events += update.events.length;
    [this.#connection, this.#error] = ["online", null];
    this.#view.apply(update);
    this.#questions.apply(update);
    this.#tell(!!update.reset, update.changes, update.events);
  }

  /** @param {HostError} error @param {boolean} isFinal */
  #dropped(error, isFinal) {
    const isNews = isFinal || this.#connection === "online";
    [this.#connection, this.#error] = [isFinal ? "closed" : "reconnecting", error];
    this.#view.clock.stop();
    this.#questions.open.clear();
    this.#outbox.recall();
    if (isFinal) this.#outbox.giveUp(error);
    if (isNews) this.#tell(false, [], []);
  }

  /** @param {boolean} reset @param {unknown[]} changes @param {unknown[]} events */
  #tell(reset, changes, events) {
    if (this.#unwatched) {
      const all = this.#unwatched.concat(events);
      this.#eventsLost ||= all.length > UNWATCHED_EVENTS;
      this.#unwatched = all.slice(-UNWATCHED_EVENTS);
      return;
    }
    for (const watch of [...this.#watches]) {
      try {
        if (this.#watches.has(watch))
          watch.callback.call(undefined, this.#update(reset, copied(changes), copied(events)));
      } catch (error) {
        // The game's own fault is reported as any other of its faults, and holds up no update.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
    this.#eventsLost &&= !reset;
  }

  /** @param {boolean} reset @param {unknown[]} changes @param {unknown[]} events */
  #update(reset, changes, events) {
    const eventsLost = reset && this.#eventsLost;
    return { now: this.#view.clock.told, reset, changes, events, display: this.display(), eventsLost };
  }
}
