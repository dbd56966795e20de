/** The way of a command: who sent it, the guards, its arguments, and then the pack's own code. */

import { BadId, Refused } from "../model/errors.js";
import { idFault } from "../model/names.js";
import { Mistake, excerpt, unknown } from "../model/problems.js";
import { current } from "../model/program.js";
import { cut } from "../model/text.js";
import { JsonReader, outOfBounds } from "../model/values.js";

/** @import { Command } from "../model/program.js" */
/** @import { Slot, Value } from "../model/types.js" */
/** @import { Engine } from "./engine.js" */

/** Arguments come as JSON's types. @param {Engine} engine @param {string} sender @param {string} name @param {unknown[]} data */
export function send(engine, sender, name, data) {
  const command = commandFor(engine, sender, name, data);
  return engine.step(() => perform(engine, sender, command, data, false));
}

/** @param {Engine} engine @param {string} sender @param {string} name @param {unknown[]} data */
export function check(engine, sender, name, data) {
  try {
    const command = commandFor(engine, sender, name, data);
    engine.rehearse(() => perform(engine, sender, command, data, true));
    return null;
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}

/** @param {string} message @param {string} code @returns {never} */
export function refuse(message, code) {
  throw new Refused(message, code);
}

/** @param {Engine} engine @param {string} sender @param {string} name @param {unknown[]} data */
function commandFor({ rules }, sender, name, data) {
  const command = rules.commands.get(name) ?? rules.commands.get(current(rules, "commands", name));
  if (name === undefined) throw new TypeError("This takes the player first, and then the command.");
  if (!command) {
    const shown = typeof name === "string" ? cut(name, 100) : excerpt(name);
    refuse(unknown("command", shown, rules.commands.keys()).message, "unknown_command");
  }
  const fault = idFault(sender);
  if (fault) refuse(fault, "bad_arguments");
  if (data.length !== command.arguments.length) {
    const wanted = `\`${name}(${command.arguments.map(([name]) => name).join(", ")})\` takes ${command.arguments.length}`;
    refuse(`${wanted}, and is given ${data.length}.`, "bad_arguments");
  }
  return command;
}

/** @param {Engine} engine @param {string} sender @param {Command} command @param {unknown[]} data @param {boolean} onlyChecks */
function perform(engine, sender, command, data, onlyChecks) {
  const isJoin = command.name === "join";
  const given = isJoin ? join(engine, sender, command) : admit(engine, sender, command, data);
  try {
    engine.functions[command.function](onlyChecks, ...given);
  } catch (error) {
    if (error instanceof BadId && !isJoin) refuse(error.message, "bad_arguments"); // `join` has no arguments to blame
    throw error;
  }
}

/** @param {Engine} engine @param {string} name @param {Command} command */
function join({ state, rules, ownership }, name, command) {
  const known = state.players.get(name);
  state.budget.spend(command.cost + (known ? 0 : 20 * rules.player.members.size));
  const player = known ?? state.create(rules.player, name, []);
  if (!known) ownership.welcome(player);
  return [player, !known];
}

/** @param {Engine} engine @param {string} sender @param {Command} command @param {unknown[]} data */
function admit(engine, sender, command, data) {
  const player = engine.state.players.get(sender);
  if (!player || !(player.players__online || command.whileAway))
    refuse(`${sender} ${command.whileAway ? "has never joined" : "is not connected"}.`, "not_connected");
  if (command.by === "admin" && !player.players__admin) refuse("Only an admin can do that.", "admin_only");
  const row = engine.rules.tables.get("commands")?.rows.get(command.name);
  engine.budget.spend(command.cost);
  for (const guard of command.guards) engine.functions[guard](player, row);
  const given = readArguments(
    engine,
    command.arguments,
    data,
    (message) => new Refused(message, "bad_arguments"),
  );
  engine.ownership.checkMayName(player, given);
  return [player, ...given];
}

/** @param {Engine} engine @param {[string, Slot][]} wanted @param {unknown[]} data @param {(message: string) => Error} complain @returns {Value[]} */
export function readArguments({ rules, state }, wanted, data, complain) {
  const reader = new JsonReader(rules, state.recordsOf);
  return wanted.map(([name, slot], index) => {
    let value;
    try {
      value = reader.read(data[index], slot.type);
    } catch (error) {
      if (error instanceof Mistake)
        throw complain(error.missing ? error.message : `\`${name}\`: ${error.message}`);
      throw error;
    }
    const fault = outOfBounds(slot, value);
    if (fault) throw complain(`\`${name}\` ${fault}`);
    return value;
  });
}
