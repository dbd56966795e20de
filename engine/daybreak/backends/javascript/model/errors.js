/** What can go wrong while a world runs, split by who is at fault. */

/** The sender is at fault: a command was not allowed, and nothing changed. */
export class Refused extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.name = "Refused";
    this.code = code;
  }
}

/** The pack is at fault: a rule failed, and its step was undone. */
export class RuleError extends Error {
  /** @param {string} rule @param {string} place `file:line:column` @param {string} reason @param {string[]} notes */
  constructor(rule, place, reason, ...notes) {
    super([`${place}: ${rule} failed. ${reason}`, ...notes].join("\n  "));
    const [line, column] = place.split(":").slice(-2);
    this.name = "RuleError";
    this.rule = rule;
    this.file = place.slice(0, -`:${line}:${column}`.length);
    this.line = Number(line);
    this.column = Number(column);
    this.reason = reason;
    /** @type {unknown[]} From `advance`, those of the steps that went through before it. */
    this.events = [];
    /** @type {number | bigint} */
    this.elapsed = 0;
  }
}

/** A dump cannot be opened, or does not fit the rules. */
export class SaveError extends Error {
  name = "SaveError";
}

/** A rule asked for something that cannot be done. The engine makes a `RuleError` of it. */
export class Failure extends Error {
  /** @type {[owner: string, place: string][]} Where each function on the way stood, innermost first. */
  stops = [];
}

/** In a command, this is the fault of whoever chose the id. */
export class BadId extends Failure {}

/** @param {string} message @returns {never} */
export function fail(message) {
  throw new Failure(message);
}

/** Each compiled function hands what it catches to this. @param {unknown} error @param {string} owner @param {string} place */
export function traced(error, owner, place) {
  if (error instanceof Failure && place) error.stops.push([owner, place]);
  return error;
}

/** A failure as the `RuleError` that tells of it. Any other error stays as it is. @param {unknown} error */
export function diagnose(error) {
  if (!(error instanceof Failure)) return error;
  // With no stop, the runtime's own chores have used up a step's work.
  const [stop = ["The engine", "<daybreak>:1:1"], ...callers] = error.stops;
  const way = callers.map(
    ([owner, place]) => `It was reached from ${owner.replace("The ", "the ")} at ${place}.`,
  );
  return new RuleError((callers.at(-1) ?? stop)[0], stop[1], error.message, ...way);
}
