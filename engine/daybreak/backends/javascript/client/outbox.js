/** The commands that have no verdict yet. Each is sent, always the same, until it has one. */

import { Refused } from "../model/errors.js";
import { HostError, hostLimits, isPutOff } from "./wire.js";

/** @import { Request } from "./link.js" */
/**
 * @typedef {object} Pending
 * @property {string} keys As JSON, all but the id.
 * @property {() => void} resolve
 * @property {(error: Error) => void} reject
 * @property {number} [id] Given as it first goes out, when the host has said which are used.
 * @property {boolean} [isOnItsWay]
 * @property {boolean} [wasPutOff]
 * @property {boolean} [isInDoubt] A copy may have been applied.
 */

export class Outbox {
  /** @type {Pending[]} */
  pending = [];
  lastId = 0;

  /** @param {string} keys @returns {Promise<void>} */
  add(keys) {
    return new Promise((resolve, reject) => this.pending.push({ keys, resolve, reject }));
  }

  /** @returns {Request | undefined} */
  next() {
    const command = this.pending.find(({ isOnItsWay }) => !isOnItsWay);
    // What was put off may be so again, and must not be overtaken then.
    const goesSingly = command?.wasPutOff || this.pending[0]?.wasPutOff;
    if (!command || (goesSingly && this.pending.some(({ isOnItsWay }) => isOnItsWay))) return;
    const id = (command.id ??= ++this.lastId);
    command.isOnItsWay = true;
    return { id, text: `{"id":${id},${command.keys}}`, hear: (answer) => this.hear(command, answer) };
  }

  /** @param {Pending} command @param {any} answer */
  hear(command, answer) {
    const { type, code, message } = answer;
    if (isPutOff(answer)) {
      command.isInDoubt ||= code === "not_saved";
      [command.isOnItsWay, command.wasPutOff] = [false, true];
      return;
    }
    this.pending.splice(this.pending.indexOf(command), 1);
    if (type === "done") return command.resolve();
    if (type === "refused") return command.reject(new Refused(message, code));
    // Had an earlier copy been applied, its receipt would have answered, unless later ones have pushed that out.
    const mayBeForgotten = code === "stale_id" && this.lastId - Number(command.id) >= hostLimits.AT_ONCE;
    command.reject(new HostError(message, code, mayBeForgotten && !!command.isInDoubt));
  }

  /** The connection has ended, and with it the hope of an answer. */
  recall() {
    for (const command of this.pending) {
      command.isInDoubt ||= command.isOnItsWay;
      command.isOnItsWay = false;
    }
  }

  /** @param {HostError} cause */
  giveUp({ message, code }) {
    for (const { reject, isInDoubt } of this.pending.splice(0))
      reject(new HostError(message, code, !!isInDoubt));
  }
}
