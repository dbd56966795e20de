/** Timing side by side, as in measuring.py. All rivals are warmed up alike, by rounds that are not counted. */

import process from "node:process";

const { gc } = globalThis;
const WARM_UP = 30;
const ROUNDS = 30;
const CALLS = 100_000;

/** What was last given back. As it can be seen from outside, the optimiser has to make it. */
export let kept;

/** By the wall clock, as processor time would count the threads of the compiler. */
function secondsOf(work) {
  const start = performance.now();
  kept = work();
  return (performance.now() - start) / 1000;
}

function bestRounds(rivals, measure) {
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => rivals.map(measure)).slice(WARM_UP);
  return rivals.map((_, n) => Math.min(...rounds.map((round) => round[n])));
}

/** Each contender sets itself up and gives back the work to time. Gives the seconds for each. */
export function bestOf(...contenders) {
  const last = [];
  return bestRounds(contenders, (contender, n) => {
    const work = contender();
    gc();
    const seconds = secondsOf(work);
    // V8 drops optimised code with the last object of a shape that it uses. A game's world stays alive too.
    last[n] = [work, kept];
    return seconds;
  });
}

/** Every function is called from this one place, so none is inlined, and nothing is hoisted out of the loop. */
function repeat(call) {
  for (let n = 0; n < CALLS; n++) kept = call();
}

/** The seconds that a call of each takes, the call itself included. */
export function perCall(...functions) {
  for (const other of [() => 0, () => 1]) repeat(other); // so that the first rival is not met alone
  gc();
  return bestRounds(functions, (call) => secondsOf(() => repeat(call)) / CALLS);
}

function bytesInUse() {
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The bytes that stay in use for what `make` gives. The median leaves out code that comes and goes. */
export function bytesOf(make) {
  kept = [];
  const sizes = Array.from({ length: 5 }, () => {
    const before = bytesInUse();
    kept.push(make());
    return bytesInUse() - before;
  });
  return sizes.sort((a, b) => a - b)[2];
}
