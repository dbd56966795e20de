/** Makes the calls that twins.py has noted, through a build's public API alone. It uses no platform. */

/** What JSON would lose is spelled out, so that the form of each number is compared too. */
function packed(_key, value) {
  if (typeof value === "bigint") return { "#bigint": String(value) };
  if (Object.is(value, -0) || value === undefined) return `#${value}`;
  return typeof value === "number" && !Number.isSafeInteger(value) ? { "#float": String(value) } : value;
}

function unpacked(_key, data) {
  return data?.["#bigint"] ? BigInt(data["#bigint"]) : data?.["#float"] ? Number(data["#float"]) : data;
}

/** An error that is not the build's own ends the play. */
function account(error, { Refused, RuleError, SaveError }) {
  if (error instanceof Refused) return { refused: error.message, code: error.code };
  if (error instanceof SaveError) return { unopened: error.message };
  if (!(error instanceof RuleError)) throw error;
  const { message, rule, file, line, column, reason, events, elapsed } = error;
  return { failed: message, rule, file, line, column, reason, events, elapsed };
}

/** Gives what each call came to, as JSON. */
export function play(builds, script) {
  const [worlds, stops, updates] = [[], [], []];
  const adopt = (world) => worlds[worlds.push(world) - 1].report;
  const special = {
    new: ({ World }, _world, seed) => adopt(new World({ seed })),
    restore: ({ World }, _world, text) => adopt(World.restore(text)),
    fork: (_build, world) => adopt(world.fork()),
    check: (build, world, ...values) => {
      const refusal = world.check(...values);
      return refusal && account(refusal, build);
    },
    get({ RuleError }, world, ...path) {
      try {
        return world.get(...path);
      } catch (error) {
        if (error instanceof RuleError) return [error.reason, error.file, error.line, error.column];
        throw error;
      }
    },
    setLocalTime: (_build, world, wall) => world.setLocalTime(new Date(wall)),
    watch(_build, world, player) {
      const number = stops.length;
      return stops.push(world.watch((update) => updates.push([number, update]), player)) - 1;
    },
    unwatch: (_build, _world, number) => stops[number]() ?? null,
  };
  const answers = JSON.parse(script, unpacked).map(([buildNumber, worldNumber, name, ...values]) => {
    const [build, world] = [builds[buildNumber], worlds[worldNumber]];
    let outcome;
    try {
      outcome = { value: special[name] ? special[name](build, world, ...values) : world[name](...values) };
    } catch (error) {
      outcome = account(error, build);
    }
    return JSON.stringify({ ...outcome, updates: updates.splice(0), due: world?.nextDue() ?? null }, packed);
  });
  return `[${answers.join()}]`;
}
