/** Draws a world. It sets only text and a few CSS variables: style.css makes the picture from those. */

/** @import { WorldView } from "./client.js" */
/** @import { Amount, Event, World } from "./rules.js" */

const COMMANDS = /** @type {const} */ (["collect", "sow", "build", "sleep"]);
const MINUTES_A_DAY = 24 * 60;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** As text and never as markup, whatever a pack says. @param {string} selector @param {string} text */
function write(selector, text) {
  if (find(selector).textContent !== text) find(selector).textContent = text;
}

/** @param {string} name @param {Amount} value */
const set = (name, value) => find("main").style.setProperty(`--${name}`, String(value));

/** Alone or on a host, it is read in the same way. @param {WorldView} world @param {string} me */
export function draw(world, me) {
  // The time of day moves in steps, and the clock's progress fills the gaps between them.
  const sinceStep = world.get("world", "day_clock", "progress") * world.get("tick_minutes");
  set("day", (Number(world.get("minutes_since_dawn")) + sinceStep) / MINUTES_A_DAY);
  set("beds", world.get("world", "beds"));
  set("stock", world.get("world", "jars") / world.get("stall_holds"));
  set("hives", world.get("hives").length);
  for (const [index, hive] of world.get("hives").entries())
    set(`honey-${index + 1}`, Number(world.get("hives", hive, "honey")) / world.get("hive_holds"));

  const { heading, stamp } = world.display();
  write("#day", heading);
  write("#time", stamp);
  write("#money", `${world.get("players", me, "money")}g`);
  write("#jars", `${world.get("world", "jars")}/${world.get("stall_holds")}`);

  const offers = {
    collect: `${some(Number(world.get("ripe_jars")), "jar")} ready`,
    sow: `Faster bees: ${world.get("next_bed_price")}g`,
    build: `More honey: ${world.get("next_hive_price")}g`,
    sleep: "Until morning",
  };
  for (const command of COMMANDS) {
    const refusal = world.check(me, command);
    find(`#${command}`).setAttribute("aria-disabled", String(!!refusal)); // `disabled` would drop the focus
    write(`#${command} small`, refusal?.message ?? offers[command]);
  }
}

/** @param {(command: typeof COMMANDS[number]) => void} press */
export function onPress(press) {
  for (const command of COMMANDS) {
    find(`#${command}`).onclick = () => {
      write("#absence", "");
      press(command);
    };
  }
}

/** @param {{message: string | null}[]} events */
export function tell(events) {
  const last = events.filter((event) => event.message).at(-1);
  if (last?.message) write("#news", last.message);
}

/** @param {World} world @param {number} elapsed @param {Event[]} events */
export function tellOfAbsence(world, elapsed, events) {
  let [nights, jars, money] = [0, 0, 0];
  for (const { name, data } of events) {
    if (name === "morning") nights += 1;
    if (name === "sold") [jars, money] = [jars + Number(data.jars), money + Number(data.price)];
  }
  const happened = [
    nights && `${some(nights, "night")} passed on the hill.`,
    jars && `Travellers bought ${some(jars, "jar")} for ${money}g.`,
    `The hives hold ${some(Number(world.get("ripe_jars")), "jar")}.`,
  ];
  write("#absence", [`You were away for ${span(elapsed)}.`, ...happened].filter(Boolean).join(" "));
  write("#news", "Welcome back.");
}

/** Show a notice over the game, or with no text, take it away. @param {string} text @param {{label: string, act: () => void}} [remedy] */
export function notify(text, remedy) {
  find("#notice").hidden = !text;
  write("#notice p", text);
  write("#notice button", remedy?.label ?? "");
  find("#notice button").onclick = remedy?.act ?? null;
}

/** @param {number} count @param {string} noun */
const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} milliseconds */
function span(milliseconds) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, length] = units.find(([, length]) => milliseconds >= length) ?? ["second", 1_000];
  return some(Math.floor(milliseconds / length), unit);
}
