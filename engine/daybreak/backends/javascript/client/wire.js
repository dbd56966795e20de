/** What goes to a host, and how that can fail. */

import { Refused } from "../model/errors.js";
import { asJson, entriesOf, isMapping } from "../model/json.js";
import { excerpt } from "../model/problems.js";

/** Those of host/limits.py. A test holds the two equal. */
export const hostLimits = {
  MESSAGE_BYTES: 16_384,
  MESSAGE_DEPTH: 16,
  QUESTIONS: 200,
  EACH_SECOND: 50,
  AT_ONCE: 250,
};

const ENVELOPE_BYTES = 100; // kept free for a message's type, id and day

/** The host gave no verdict, or a connection has ended. */
export class HostError extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code, mayHaveApplied = false) {
    super(message);
    this.name = "HostError";
    this.code = code;
    this.mayHaveApplied = mayHaveApplied;
  }
}

/** Whether the host asks for the same message again, later. @param {{type: string, code?: string}} answer */
export const isPutOff = ({ type, code }) => type === "error" && (code === "too_fast" || code === "not_saved");

/** As JSON with no braces. What the host could not read is refused here, since it may hang up on that. @param {object} keys */
export function written(keys) {
  const text = asJson(sendable(keys, hostLimits.MESSAGE_DEPTH + 1));
  if (text.length > hostLimits.MESSAGE_BYTES - ENVELOPE_BYTES)
    throw new Refused("This is too long to send to a host.", "bad_arguments");
  return text.slice(1, -1);
}

/** @param {unknown} data @param {number} room @returns {unknown} */
function sendable(data, room) {
  if (data === null || Number.isFinite(data) || ["string", "boolean", "bigint"].includes(typeof data))
    return data;
  if (!room) throw new Refused("This is nested too deeply to send to a host.", "bad_arguments");
  if (Array.isArray(data)) return Array.from(data, (item) => sendable(item, room - 1));
  if (!isMapping(data)) throw new Refused(`${excerpt(data)} is no value that a pack knows.`, "bad_arguments");
  return new Map(entriesOf(data).map(([key, item]) => [String(key), sendable(item, room - 1)]));
}
