/** The world runs in this page: real time and clicks go into it, and the page is drawn from it. */

import { World } from "./rules.js";
import { Save } from "./save.js";
import { draw, notify, onPress, tell, tellOfAbsence } from "./view.js";

const ME = "You";
const AWAY_AFTER = 10_000; // milliseconds with no frame, as in a tab that sleeps
const SAVE_EVERY = 5_000;

export function playAlone() {
  let running = true;
  // A rule that fails would fail again at every frame. The last good save stays as it is.
  addEventListener("error", ({ message }) => stop(`The game has stopped. ${message}`));

  const save = new Save("honey-hill", notify, stop);
  const saved = save.open();
  const world = saved?.world ?? new World({ seed: Math.floor(Math.random() * 2 ** 32) });
  let seenAt = saved?.seenAt ?? Date.now(); // the wall clock, when the world last moved

  /** Bring the world up to the wall clock, which goes on while a device sleeps. */
  function catchUp() {
    const now = Date.now();
    const elapsed = Math.max(now - seenAt, 0); // a clock that was set back takes nothing away
    seenAt = now;
    if (elapsed < AWAY_AFTER) return tell(world.advance(elapsed));
    // The pack says what happens while nobody plays, and for how long.
    const events = [...world.send(ME, "leave"), ...world.advance(elapsed), ...arrive()];
    tellOfAbsence(world, elapsed, events);
  }

  /** Honey Hill does not read the real time, but a block such as `daily` would. */
  function arrive() {
    return [...world.setLocalTime(new Date()), ...world.send(ME, "join")];
  }

  function frame() {
    if (!running) return;
    catchUp();
    draw(world, ME);
    requestAnimationFrame(frame);
  }

  function keep() {
    if (running) save.write(world, seenAt);
  }

  /** Neither play nor save any more. @param {string} why */
  function stop(why) {
    running = false;
    document.querySelector("main")?.setAttribute("inert", "");
    notify(why, { label: "Reload", act: () => location.reload() });
  }

  onPress((command) => {
    catchUp();
    if (world.check(ME, command)) return;
    tell(world.send(ME, command));
    keep();
  });

  if (!saved) arrive();
  frame();
  keep();
  setInterval(() => document.hidden || keep(), SAVE_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden && keep());
}
