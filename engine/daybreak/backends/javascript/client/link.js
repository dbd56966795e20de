/** One player's line to a host, over one socket after another. It paces what is sent, and pairs it with its answer. */

import { asJson, fromJson } from "../model/json.js";
import { HostError, hostLimits, isPutOff } from "./wire.js";

/**
 * @typedef {{text: string, id?: number, hear?: (answer: any) => void}} Request
 * @typedef {object} Party Whom a link works for.
 * @property {() => object} hello
 * @property {(welcome: any) => void} welcomed
 * @property {(update: any) => void} updated
 * @property {() => Request | undefined} next
 * @property {(error: HostError, isFinal: boolean) => void} dropped
 */

const [ON_PURPOSE, GIVEN_UP] = [1000, 4000]; // statuses of a close. Only the first is leaving
const [FIRST_RETRY, SLOWEST_RETRY, PUT_OFF_FOR] = [250, 10_000, 1_000];
const PASSING = [
  "lost",
  "unavailable",
  "stopping",
  "suspended",
  "too_slow",
  "too_fast",
  "not_saved",
  "not_signed_in",
];
const OF_A_QUESTION = ["bad_message", "too_fast", "too_many", "not_saved", "failed"];
const ANSWERS = ["done", "refused", "asked", "pong"];

// Messages can bunch up on their way, so the burst and those on their way together stay under the host's limit.
const [UNANSWERED, BURST, GAP] = [
  hostLimits.AT_ONCE / 5,
  hostLimits.AT_ONCE / 2,
  1_100 / hostLimits.EACH_SECOND,
];

export class Link {
  /** @type {any} */
  socket = null;
  isSignedIn = false;
  hasBeenUp = false;
  failures = 0;
  /** The host answers in order. @type {Request[]} */
  unanswered = [];
  /** When all that was sent would have gone out, at one message a gap. */
  paidUntil = -Infinity;
  /** For the next try, the next probe, or giving up on an answer. @type {any} */
  watchdog;
  /** @type {any} */
  pacer;

  /** @param {() => any} dial makes a socket @param {number} timeout @param {Party} party */
  constructor(dial, timeout, party) {
    this.dial = dial;
    this.timeout = timeout;
    this.party = party;
  }

  open() {
    const socket = (this.socket = this.dial());
    /** @param {string} type @param {(event: any) => void} act */
    const on = (type, act) =>
      socket.addEventListener(type, (/** @type {any} */ event) => socket === this.socket && act(event));
    const lose = () =>
      this.drop(
        this.isSignedIn
          ? "The connection was lost."
          : "The host cannot be reached. Check its address, which for many worlds ends in /worlds/NAME, and for a page its `--origin`.",
      );
    on("open", () => socket.send(asJson({ type: "hello", protocol: 1, ...this.party.hello() })));
    on("message", ({ data }) => this.receive(data));
    on("close", lose);
    on("error", lose);
    this.expectAnswer();
  }

  /** Send what waits, as far as the host's limits allow. */
  flush() {
    clearTimeout(this.pacer);
    while (this.isSignedIn && this.unanswered.length < UNANSWERED) {
      const wait = this.paidUntil - BURST * GAP - performance.now();
      if (wait > 0) return void (this.pacer = setTimeout(() => this.flush(), wait));
      const request = this.party.next();
      if (!request) return;
      this.send(request);
    }
  }

  /** @param {Request} request */
  send(request) {
    this.paidUntil = Math.max(this.paidUntil, performance.now()) + GAP;
    if (this.unanswered.push(request) === 1) this.expectAnswer();
    this.socket.send(request.text);
  }

  /** @param {string} text */
  receive(text) {
    let message;
    try {
      message = fromJson(text);
    } catch {
      return this.drop("What answers at this address is no Daybreak host.", "bad_protocol");
    }
    if (message.type === "welcome") this.party.welcomed(message);
    else if (message.type === "update") this.update(message);
    else if (this.isAnswer(message)) this.answer(message);
    else if (message.type === "error") this.drop(message.message, message.code);
  }

  /** @param {any} update */
  update(update) {
    if (!this.isSignedIn) {
      this.isSignedIn = this.hasBeenUp = true;
      this.failures = 0;
      this.expectSilence();
    }
    this.party.updated(update);
    this.flush();
  }

  /** Any other error ends the connection. @param {any} message */
  isAnswer({ type, id, code }) {
    const [request] = this.unanswered;
    if (!request || type !== "error") return request && ANSWERS.includes(type);
    return request.id ? id === request.id : OF_A_QUESTION.includes(code);
  }

  /** @param {any} answer */
  answer(answer) {
    if (isPutOff(answer)) this.paidUntil = performance.now() + BURST * GAP + PUT_OFF_FOR;
    this.unanswered.shift()?.hear?.(answer);
    if (this.unanswered.length) this.expectAnswer();
    else this.expectSilence();
    this.flush();
  }

  /** Each failure adds patience, or a slow line could never bring the first update. */
  expectAnswer() {
    // If it was this end that stood still, as while a level loads, the answer is waiting to be read.
    const lookOnceMore = () => this.after(100, () => this.drop("The host does not answer."));
    this.after(this.timeout * Math.min(1 + this.failures, 6), lookOnceMore);
  }

  /** A page is not shown the host's pings, so only an answer tells a quiet line from a dead one. */
  expectSilence() {
    this.after(this.timeout, () => this.send({ text: '{"type":"ping"}' }));
  }

  /** @param {number} delay @param {() => void} act */
  after(delay, act) {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(act, delay);
  }

  /** A first try is not repeated, so that a wrong address is told at once. @param {string} message */
  drop(message, code = "lost") {
    const isFinal = !this.hasBeenUp || !PASSING.includes(code);
    const { socket } = this;
    this.hangUp(GIVEN_UP);
    socket.terminate?.(); // `ws` would wait for the other end
    // By chance, so that a host which comes back is not met by everyone at once.
    const delay = Math.min(FIRST_RETRY * 2 ** this.failures++, SLOWEST_RETRY) * (1 - Math.random() / 2);
    if (!isFinal) this.after(delay, () => this.open());
    this.party.dropped(new HostError(message, code), isFinal);
  }

  hangUp(status = ON_PURPOSE) {
    const { socket } = this;
    [this.socket, this.isSignedIn, this.unanswered] = [null, false, []];
    clearTimeout(this.watchdog);
    clearTimeout(this.pacer);
    socket?.close(status);
  }
}
