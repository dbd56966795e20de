/** The host's answers: which commands are allowed, and what formulas come to. Reading one is what asks for it. */

import { asJson, fromJson } from "../model/json.js";
import { hostLimits, isPutOff, written } from "./wire.js";

/** @import { Request } from "./link.js" */
/** @typedef {{refusal?: {code: string, message: string} | null, value?: unknown, error?: string}} Answer */

const IN_USE_FOR = 1_000; // after a read. To close a question sooner would only have it asked again

/** The same for a question and for its echo, whose maps have lost their order. @param {"command" | "formula"} of @param {string} name @param {unknown[]} args */
export const question = (of, name, args) =>
  asJson(fromJson(`{${written({ [of]: name, args })}}`)).slice(1, -1);

export class Questions {
  /** Those that come unasked, by name. @type {Record<"command" | "formula", Map<string, Answer>>} */
  usual = { command: new Map(), formula: new Map() };
  /** The one that was read longest ago comes first. @type {Map<string, {readAt: number, answer?: Answer}>} */
  wanted = new Map();
  /** On this connection. @type {Set<string>} */
  open = new Set();
  /** To be closed. One that is wanted again meanwhile is then opened afresh, and so answered again. @type {Set<string>} */
  unwanted = new Set();

  /** @param {() => void} onWanted */
  constructor(onWanted) {
    this.onWanted = onWanted;
  }

  /** Nothing until the host has answered. @param {string} key from `question` */
  read(key) {
    const [known, readAt] = [this.wanted.get(key), performance.now()];
    if (!known && this.wanted.size >= hostLimits.QUESTIONS) {
      const [[oldestKey, oldest]] = this.wanted;
      if (readAt - oldest.readAt < IN_USE_FOR) return undefined;
      this.wanted.delete(oldestKey);
      this.unwanted.add(oldestKey);
    }
    this.wanted.delete(key);
    this.wanted.set(key, { readAt, answer: known?.answer });
    if (!known) this.onWanted();
    return known?.answer;
  }

  /** @param {{reset?: boolean, answers?: any[]}} update */
  apply({ reset, answers = [] }) {
    if (reset) this.usual = { command: new Map(), formula: new Map() };
    for (const answer of answers) {
      const of = "command" in answer ? "command" : "formula";
      if (answer.args?.length) this.settle(question(of, answer[of], answer.args), answer);
      else this.usual[of].set(answer[of], answer);
    }
  }

  /** @param {string} key @param {Answer} answer */
  settle(key, answer) {
    const asked = this.wanted.get(key);
    if (asked) asked.answer = answer;
  }

  /** Closing comes first, to make room. @returns {Request | undefined} */
  next() {
    for (const key of this.unwanted) {
      this.unwanted.delete(key);
      if (!this.open.delete(key)) continue;
      const hear = (/** @type {any} */ answer) =>
        isPutOff(answer) && this.open.add(key) && this.unwanted.add(key);
      return { text: `{"type":"ask",${key},"stop":true}`, hear };
    }
    for (const key of this.open.size < hostLimits.QUESTIONS ? this.wanted.keys() : []) {
      if (this.open.has(key)) continue;
      this.open.add(key);
      return { text: `{"type":"ask",${key}}`, hear: (answer) => this.hear(key, answer) };
    }
  }

  /** @param {string} key @param {any} answer */
  hear(key, answer) {
    if (isPutOff(answer) || answer.code === "too_many") this.open.delete(key);
    else if (answer.type === "error") this.settle(key, { error: answer.message });
  }
}
