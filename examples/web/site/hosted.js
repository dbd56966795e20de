/** The world runs on a host, which keeps its time and its save. */

import { connect } from "./client.js";
import { draw, notify, onPress, tell } from "./view.js";

/** @param {Error} error */
const stop = ({ message }) => notify(message, { label: "Reload", act: () => location.reload() });

/** @param {string} url @param {string} player @param {string} token */
export async function playOnHost(url, player, token) {
  const world = await connect(url, { player, token }).catch(stop);
  if (!world) return;

  world.watch(({ events, display }) => {
    tell(events);
    if (world.error && world.connection === "closed") stop(world.error);
    else notify(world.connection === "online" ? (display.halted ?? "") : "Reconnecting…");
  });
  onPress((command) => {
    if (!world.check(player, command)) world.send(player, command).catch((error) => tell([error]));
  });

  const frame = () => {
    draw(world, player);
    requestAnimationFrame(frame);
  };
  frame();
}
