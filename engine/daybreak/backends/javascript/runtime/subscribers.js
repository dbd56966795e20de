/** Who is told of a world's steps, and what. */

/** @import { Event } from "../model/values.js" */
/** @import { Change } from "./state.js" */
/** @typedef {{events: Event[], changes: Change[]}} Step Its changes are in the order of writing. */

export class Subscribers {
  /** @type {((event: Event) => void)[]} Its step may yet be undone. */
  onEvent = [];
  /** @type {((step: Step) => void)[]} Once it stands. */
  onStep = [];
  /** @type {(() => void)[]} */
  onUndo = [];
}
