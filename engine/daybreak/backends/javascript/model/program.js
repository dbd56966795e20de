/** What the runtime knows of a stack of packs. program.py, beside this folder, writes it out. */

/** @import { Clock, EventType, Kind, Member, Meter, Settable, Sharing, Slot, Stored, Table, Type, Value } from "./types.js" */

/**
 * @typedef {object} Signature What is known of a function, counting all that it calls.
 * @property {number} index Among the linked functions.
 * @property {string} owner
 * @property {string} place
 * @property {number} cost
 * @property {string[]} reads Attributes of records. Only a function that something listens to has them.
 * @property {boolean} [flows]
 * @property {boolean} [isConstant]
 * @property {boolean} [reachesOthers] From the one that it is given, to another of the same kind.
 * @property {boolean} [isPublic] Of a line of the view.
 *
 * @typedef {((...values: Value[]) => Value)[]} Functions
 * @typedef {{name: string, place: string, function: Signature}} Rule
 * @typedef {Signature & {emits: EventType[]}} Handler
 * @typedef {Rule & {test: Signature, testOfOne?: Signature, kind: Kind, held: string, subjects: Type}} Watcher
 * @typedef {Rule & {type: Type, neverFalls: boolean}} Invariant
 * @typedef {{name: string, by: string, whileAway?: boolean, cost: number, arguments: [string, Slot][], guards: number[], function: number}} Command
 * @typedef {{name: string, of: Signature, function: number, holder: Kind, due: string}} Forecast
 * @typedef {{field: Stored, clock?: Clock, fires: EventType}} Timer
 * @typedef {{field: Settable, split: string | Signature, merge: string | Signature}} SharedField
 * @typedef {{sharing: Sharing, fields: SharedField[], kinds: Kind[]}} OwnershipRow
 * @typedef {{query: number, parameters: [string, Slot][], takesThings?: boolean}} Formula
 *   Its linked `query` takes the arguments, and gives the function that a game calls.
 */

/**
 * @typedef {object} Program
 * @property {Kind} world
 * @property {Kind} player
 * @property {Map<string, Kind>} kinds The players and the things.
 * @property {Kind[]} holders The world, and then those.
 * @property {Member[]} members
 * @property {Map<string, Table>} tables
 * @property {Map<string, EventType>} events
 * @property {{starts: number, ends: number}} day
 * @property {Map<string, {type: Type, value: Value}>} params
 * @property {Map<string, Formula>} formulas Those that draw no chance.
 * @property {string[]} drawing The names of the others.
 * @property {Map<string, Map<string, string>>} renamed From `was`, by scope.
 * @property {Map<string, Command>} commands
 * @property {Map<EventType, Handler[]>} handlers
 * @property {Watcher[]} watchers
 * @property {{clock: Clock, function: Signature}[]} rates
 * @property {{meter: Meter, function: Signature}[]} meters
 * @property {Forecast[]} forecasts
 * @property {Timer[]} timers
 * @property {OwnershipRow[]} ownership
 * @property {Invariant[]} invariants Only a test build has them.
 * @property {number} invariantCount Every build has this, since a step's work depends on it.
 * @property {{heading?: Signature, stamp?: Signature, status: Map<string, Signature>}} view
 * @property {string} outline What a dump remembers of the rules, as JSON.
 * @property {string} description What `describe` gives, as JSON.
 * @property {(names: object) => Functions} link Its functions, working on the parts of a world that are given.
 */

/** With what follows from the rest. @param {Program} program */
export function completed(program) {
  const holders = [program.world, ...program.kinds.values()];
  const members = holders.flatMap((kind) => [...kind.members.values()]);
  return { ...program, player: holders[1], holders, members };
}

/** @template {{name: string}} T @param {T[]} items */
export const byName = (items) => new Map(items.map((item) => [item.name, item]));

/** The scope of all that goes by a bare name. */
export const VALUES = "";

/** What this is called now. @param {Pick<Program, "renamed">} rules @param {string} scope @param {string} name */
export const current = (rules, scope, name) => rules.renamed.get(scope)?.get(name) ?? name;
