/** What a pack's `view` section says of a world right now. Each throws `RuleError` if its line fails. */

import { showDuration } from "../model/literals.js";

/** @import { Signature } from "../model/program.js" */
/** @import { Engine } from "./engine.js" */

/** @param {Engine} engine @param {Signature} [shown] @returns {string} */
export const line = (engine, shown) => (shown ? engine.run(engine.functions[shown.index]) : "");

/** @param {Engine} engine @returns {{heading: string, stamp: string}} */
export function moment(engine) {
  const { rules, functions, world } = engine;
  const { heading, stamp } = rules.view;
  return engine.run(() => ({
    heading: heading ? functions[heading.index]() : "",
    stamp: stamp ? functions[stamp.index]() : showDuration(world.now),
  }));
}

/** The lines that have something to say, by name. @param {Engine} engine @param {(shown: Signature) => string} textOf */
export const status = (engine, textOf = (shown) => line(engine, shown)) =>
  Object.fromEntries(
    [...engine.rules.view.status].map(([name, shown]) => [name, textOf(shown)]).filter(([, text]) => text),
  );
