/** A world in the browser's storage. It never writes over a save that it has not opened. */

import { World } from "./rules.js";

/** @import { notify } from "./view.js" */

export class Save {
  #key;
  #notify;
  #stop;
  /** What this tab last read or wrote. Anything else there is another tab's. @type {string | null} */
  #text = null;
  #mayWrite = true;
  #isFailing = false;

  /** @param {string} key @param {typeof notify} tell @param {(why: string) => void} stop */
  constructor(key, tell, stop) {
    this.#key = key;
    this.#notify = tell;
    this.#stop = stop;
    addEventListener("storage", () => this.#mayWrite && this.#isOurs());
  }

  /** The saved world and when it last moved, or null for a new game. */
  open() {
    this.#text = this.#read();
    if (this.#text === null) return null;
    try {
      const { dump, seenAt } = JSON.parse(this.#text);
      if (!Number.isSafeInteger(seenAt)) throw new Error("It does not say when it was made.");
      const world = World.restore(dump);
      for (const change of world.report) console.info(change);
      return { world, seenAt: Number(seenAt) };
    } catch (error) {
      this.#mayWrite = false;
      this.#notify(
        `Your save cannot be opened. It is left as it is, and this game is not saved. (${error})`,
        {
          label: "Set it aside, and save this game",
          act: () => this.#setAside(),
        },
      );
      return null;
    }
  }

  /** @param {World} world @param {number} seenAt */
  write(world, seenAt) {
    if (!this.#mayWrite || !this.#isOurs()) return;
    const text = JSON.stringify({ dump: world.dump(), seenAt });
    if (this.#store(this.#key, text)) this.#text = text;
  }

  #isOurs() {
    const isOurs = [this.#text, null].includes(this.#read());
    if (!isOurs) this.#stop("The game has gone on in another tab. Reload to play it here.");
    return isOurs;
  }

  #setAside() {
    this.#mayWrite = this.#store(`${this.#key}, set aside ${new Date().toISOString()}`, this.#text ?? "");
    if (this.#mayWrite) this.#notify("");
  }

  #read() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null; // storage is blocked, which the first write tells of
    }
  }

  /** @param {string} key @param {string} text */
  #store(key, text) {
    try {
      localStorage.setItem(key, text);
      if (this.#isFailing) this.#notify("");
      this.#isFailing = false;
    } catch {
      this.#notify("The browser's storage is full or blocked, so the game is not being saved.");
      this.#isFailing = true;
    }
    return !this.#isFailing;
  }
}
