/** Time, clocks and meters between two updates. */

/** @import { Whole } from "../model/numbers.js" */

const DRIFT = 0.01; // by which this machine's clock may outrun the host's
const LATENESS = 500; // of an update, up to which what was drawn ahead of it is not taken back

/** The world's time. An update can only be late, so the one that came quickest is believed. */
export class HostClock {
  /** As of the last update. */
  told = 0;
  shown = 0;
  /** From this machine's time to the world's, or null while that stands still. @type {number | null} */
  offset = null;
  setAt = 0;

  /** @param {number} now @param {boolean} isReset @param {boolean} isRunning */
  set(now, isReset, isRunning) {
    const here = performance.now();
    const expected = isReset || this.offset === null ? -Infinity : this.offset - DRIFT * (here - this.setAt);
    if (isReset && now < this.shown - LATENESS) this.shown = now; // as after a rewind
    [this.told, this.setAt, this.offset] = [now, here, isRunning ? Math.max(now - here, expected) : null];
  }

  stop() {
    this.read();
    this.offset = null;
  }

  read() {
    const running = this.offset === null ? 0 : Math.floor(performance.now() + this.offset);
    return (this.shown = Math.max(this.shown, this.told, running));
  }
}

/** How one clock or meter moves. */
export class Line {
  /** @type {number | null} */
  shown = null;
  /** What the line before this one had shown, if that ran ahead of the news. @type {number | null} */
  held = null;

  /** @param {{value: Whole, rate: Whole, min: Whole | null, max: Whole | null, stepwise: boolean}} motion @param {number} since @param {boolean} isClock @param {Line} [before] */
  constructor({ value, rate, min, max, stepwise }, since, isClock, before) {
    this.value = Number(value);
    this.rate = Number(rate);
    this.min = Number(min ?? -Infinity);
    this.max = Number(max ?? Infinity);
    this.since = since;
    this.isStepwise = stepwise;
    this.direction = isClock ? 1 : Math.sign(this.rate);
    if (before) this.takeOver(before);
  }

  /** A meter that has stopped or turned is put right instead, since its level may be shown as a number. @param {Line} before */
  takeOver({ shown, held, value, rate, direction }) {
    if (shown === null || direction !== this.direction) return;
    const lead = (shown - this.value) * direction;
    const isStillHeld = shown === held && value === this.value;
    if (lead > 0 && (isStillHeld || lead <= Math.abs(rate) * LATENESS)) this.shown = this.held = shown;
  }

  /** @param {number} now @param {number} most */
  at(now, most = this.max) {
    const value = this.value + this.rate * (now - this.since);
    const isBehind = this.held !== null && (this.held - value) * this.direction > 0;
    return (this.shown = Math.min(Math.max(isBehind ? Number(this.held) : value, this.min), most));
  }
}
