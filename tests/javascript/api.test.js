// A game's calls, on a build of inn.yaml. test_api.py makes the build and runs this.

import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const built = await import(pathToFileURL(process.argv[2]));
const { Refused, RuleError, SaveError, World } = built;

function inn(...players) {
  const world = new World({ seed: 7 });
  for (const name of ["ana", ...players]) world.send(name, "join");
  return world;
}

test("it exports four names", () => {
  assert.deepEqual(Object.keys(built), ["Refused", "RuleError", "SaveError", "World"]);
});

test("events are plain data", () => {
  const paid = inn().send("ana", "order", "stew").at(-1);
  const expected = {
    name: "paid",
    data: { player: "ana", amount: 3 },
    message: "ana paid 3.",
    seenBy: ["ana"],
  };
  assert.deepEqual(structuredClone(paid), expected);
});

test("check gives what send would throw, and neither changes anything", () => {
  const world = inn();
  assert.equal(world.check("ana", "order", "pie"), null);
  world.send("ana", "earn", -10);
  const [before, refusal] = [world.dump(), world.check("ana", "order", "pie")];
  assert.ok(refusal instanceof Refused);
  assert.deepEqual([refusal.code, refusal.message], ["can_pay", "You cannot pay for that."]);
  assert.throws(() => world.send("ana", "order", "pie"), refusal);
  assert.equal(world.dump(), before);
});

test("an argument that JSON has no type for is refused", () => {
  const world = inn();
  for (const odd of [
    undefined,
    NaN,
    Infinity,
    Symbol(),
    () => 1,
    new Date(0),
    new Set(),
    Object.create(null),
  ]) {
    assert.equal(world.check("ana", "earn", odd).code, "bad_arguments");
    assert.equal(world.check(odd, "join").code, "bad_arguments");
    assert.equal(world.check("ana", odd ?? null).code, "unknown_command");
  }
  const circle = [];
  circle.push(circle, circle);
  assert.equal(world.check("ana", "earn", circle).code, "bad_arguments");
  assert.equal(world.check("ana", "constructor").code, "unknown_command");
});

test("a failing rule names its line, and the steps before it stand", () => {
  const world = inn();
  assert.throws(
    () => world.advance(4_500),
    (error) => {
      assert.ok(error instanceof RuleError);
      assert.deepEqual([error.rule, error.file, error.line], ["rules.use_oil", "inn/rules.yaml", 47]);
      assert.equal(error.reason, "`world.oil` cannot go below 0, to -1.");
      assert.deepEqual(
        [error.elapsed, error.events.map((event) => event.name)],
        [3_000, ["burned", "burned"]],
      );
      return true;
    },
  );
  assert.deepEqual([world.get("world", "oil"), world.nextDue()], [0, 0]);
  world.send("ana", "refill");
  assert.equal(world.advance(1_500).length, 2);
});

test("each kind of value has a path", () => {
  const world = inn();
  world.send("ana", "lodge", "10", "pie");
  world.send("ana", "lodge", "9", "stew");
  world.advance(1_250);
  const paths = [
    [["now"], 1_250],
    [["world", "oil"], 1],
    [["world", "ale"], 9.6875],
    [["world", "wick"], 1],
    [["world", "wick", "progress"], 0.25],
    [["players", "ana", "nights"], 2],
    [["players", "ana", "gold"], 10],
    [["guests"], ["10", "9"]],
    [["guests", "9", "likes"], "stew"],
    [["dishes"], ["stew", "pie"]],
    [["dishes", "pie", "price"], 4],
    [["tip"], 0.125],
    [["bill", "pie", 3], 13.5],
  ];
  for (const [path, value] of paths) assert.deepEqual(world.get(...path), value);
  assert.deepEqual(world.display(), { heading: "", stamp: "1 bells", status: { lamp: "1 pints" } });
});

test("a query follows the world, and may be made before its player has joined", () => {
  const world = new World();
  const luck = world.query("players", "bo", "luck");
  assert.throws(luck, new RangeError("There is no player called `bo`."));
  world.send("bo", "join");
  assert.equal(luck(), 0.1);
  world.send("bo", "earn", -10);
  assert.throws(luck, { name: "RuleError", reason: "This divides by zero." });
});

test("a formula's arguments are those of the moment", () => {
  const world = inn();
  const [purse, taste] = [world.query("purse", "bo"), world.query("taste", "g")];
  assert.throws(purse, RangeError);
  world.send("bo", "join");
  world.send("bo", "lodge", "g", "pie");
  assert.deepEqual([purse(), taste()], [10, "pie"]);
  world.send("bo", "evict", "g");
  assert.throws(taste, RangeError);
  world.send("bo", "lodge", "g", "stew");
  assert.equal(taste(), "stew");
});

test("a wrong path says what is wrong", () => {
  const world = inn();
  const mistakes = [
    [["wrold", "oil"], /Did you mean `world`/],
    [["world", "oli"], /Did you mean `oil`/],
    [["world.oil"], /get\("world", "oil"\)/],
    [["world", "oil", "progress"], /ends at `oil`/],
    [["dishes", "pye", "price"], /Did you mean `pie`/],
    [["dishes", "pie"], /ends too soon. It needs a column of dishes: price/],
    [["real", "hour"], /give the pack a formula/],
    [["bill", "pie"], /takes 2, and is given 1/],
    [["bill", "pie", 0.5], /`count`: Expected a whole number/],
    [["guests", 10, "likes"], /An id is text/],
    [["players", "ana", "name"], /holds the name already/],
    [["roll"], /draws on chance/],
  ];
  for (const [path, message] of mistakes) assert.throws(() => world.get(...path), message);
});

test("a wrong call changes nothing", () => {
  const world = inn();
  const before = world.dump();
  for (const time of [16.6, -1, "16", NaN, undefined])
    assert.throws(() => world.advance(time), /whole milliseconds/);
  for (const date of ["2026-03-28", 0, new Date(NaN)])
    assert.throws(() => world.setLocalTime(date), TypeError);
  for (const options of [7, null, { sede: 7 }, { seed: 0.5 }, { seed: "7" }])
    assert.throws(() => new World(options), TypeError);
  assert.throws(() => world.watch("ana"), TypeError);
  assert.throws(() => world.send("refill"), /the player first/);
  assert.throws(() => World.restore(null), TypeError);
  assert.throws(() => World.restore(before.slice(0, -9)), SaveError);
  assert.equal(world.dump(), before);
});

test("a whole number is a bigint only from 2^53 on", () => {
  const world = inn();
  const coins = world.query("players", "ana", "coins");
  world.send("ana", "earn", Number.MAX_SAFE_INTEGER);
  assert.equal(coins(), 2n ** 53n + 9n);
  world.send("ana", "earn", -10n);
  assert.equal(coins(), Number.MAX_SAFE_INTEGER);
  assert.equal(World.restore(new World({ seed: 2n ** 64n }).dump()).state().seed, 2n ** 64n);
});

test("no id or key reaches a prototype", () => {
  const world = inn("__proto__");
  world.send("__proto__", "score", new Map([["__proto__", 1]]));
  const players = World.restore(world.dump()).state().players;
  assert.deepEqual(Object.keys(players), ["ana", "__proto__"]);
  assert.deepEqual(Object.entries(players["__proto__"].scores), [["__proto__", 1]]);
});

test("what a game is given is its own", () => {
  const world = inn();
  const before = world.dump();
  world.state().players.ana.eaten.pie = 1;
  world.get("players").pop();
  world.describe().commands = null;
  world.advance(0).push("something");
  world.fork().send("ana", "order", "pie");
  assert.deepEqual([world.dump(), world.advance(0)], [before, []]);
  assert.equal(World.describe().commands.order.about, "Have a dish brought.");
});

test("local time is what the date shows", () => {
  const world = inn();
  world.setLocalTime(new Date(2026, 6, 1, 22, 59, 59));
  world.advance(1_000);
  assert.equal(world.get("hour"), 23);
});

test("a watch tells a player only what they may see, and its callback may send", () => {
  const [world, seen] = [inn("bo"), []];
  const stop = world.watch((update) => {
    seen.push(update);
    if (update.reset) world.send("ana", "whisper", "hush");
  }, "bo");
  world.send("ana", "order", "pie");
  stop();
  world.send("ana", "order", "pie");
  assert.deepEqual(
    seen.map((update) => update.reset),
    [true, false],
  );
  assert.doesNotMatch(JSON.stringify(seen), /hush|paid/);
  assert.equal(world.get("players", "ana", "secret"), "hush");
});

test("a callback that throws holds up neither the step nor another watch", () => {
  const [world, seen] = [inn(), []];
  world.watch(({ reset }) => assert.ok(reset, "broken"));
  world.watch(({ changes }) => seen.push(changes));
  assert.throws(() => world.send("ana", "refill"), /broken/);
  assert.deepEqual(seen[1], [{ kind: "world", id: "", fields: { oil: 9 } }]);
});
