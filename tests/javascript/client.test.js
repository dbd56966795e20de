/** The client against a real host of mill.yaml. test_client.py runs this in a folder with both builds. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, renameSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const { HostError, Refused, connect } = await import(pathToFileURL("client.mjs"));
const { World } = await import(pathToFileURL("rules.mjs"));
const [python] = process.argv.slice(2);

/** Only a test that is failing waits this long. */
async function until(isSo) {
  for (const start = Date.now(); !isSo(); await sleep(5))
    assert(Date.now() - start < 60_000, `Never: ${isSo}`);
}

/** A real socket, with a say in what passes. */
function line() {
  const line = { sent: [], heard: [], sockets: [], loses: () => false, isDeaf: false, delay: () => 0 };
  line.WebSocket = class extends WebSocket {
    queue = Promise.resolve();
    constructor(url) {
      super(url);
      line.sockets.push(this);
    }
    send(text) {
      line.sent.push(JSON.parse(text));
      if (!line.loses(JSON.parse(text))) super.send(text);
    }
    addEventListener(type, listener) {
      super.addEventListener(type, (event) => {
        if (type === "message" && line.isDeaf) return;
        if (type === "message") line.heard.push(JSON.parse(event.data));
        const late = sleep(line.delay());
        this.queue = this.queue.then(() => late).then(() => listener(event));
      });
    }
  };
  line.cut = () => line.sockets.at(-1).close(4001);
  return line;
}

async function hosted(t, ...options) {
  const host = { save: `${mkdtempSync("save")}/mill.db` };
  const clients = [];
  host.start = async (...more) => {
    const command = ["-m", "daybreak", "serve", host.save, "--pack", "mill", "--json", ...options, ...more];
    host.process = spawn(python, command, { stdio: ["ignore", "pipe", "inherit"] });
    return JSON.parse((await once(createInterface(host.process.stdout), "line"))[0]);
  };
  host.kill = () => host.process.kill("SIGKILL") && once(host.process, "exit");
  host.restart = (...more) => host.start("--port", new URL(host.url).port, ...more);
  host.join = async (player, more) => {
    const via = line();
    const world = await connect(host.url, {
      player,
      token: host.tokens[player],
      WebSocket: via.WebSocket,
      ...more,
    });
    const updates = [];
    clients.push(world);
    world.watch((update) => updates.push({ ...update, connection: world.connection }));
    const notes = () =>
      updates.flatMap(({ events }) => events.filter((e) => e.name === "noted").map((e) => e.data.n));
    return Object.assign(world, { line: via, updates, notes });
  };
  t.after(() => (clients.forEach((world) => world.close()), host.kill()));
  return Object.assign(host, await host.start("--port", "0", "--invite", "ana", "--invite", "bo"));
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

function outcome(read) {
  try {
    const value = read();
    return value instanceof Error ? { refused: value.code, message: value.message } : value;
  } catch ({ name, message }) {
    return { name, message };
  }
}

test("it reads as the offline World does", async (t) => {
  const host = await hosted(t);
  const [ana, bo, alone] = [await host.join("ana"), await host.join("bo"), new World()];
  for (const name of ["ana", "bo"]) alone.send(name, "join");
  const commands = [
    ["note", 2n ** 70n + 1n],
    ["note", -(2n ** 53n) - 1n],
    ["store", new Map([["__proto__", 2n ** 60n + 1n]]).set("9", 1)],
    ...["c", "b", "a", "d"].map((id) => ["fill", id, "rye"]),
    ["give", "c", "bo"],
    ["burn", "b"],
    ["pay", 4],
    ["sleep"],
  ];
  for (const command of commands) for (const world of [ana, alone]) await world.send("ana", ...command);
  assert.deepEqual(ana.get("world", "notes"), [2n ** 70n + 1n, -(2n ** 53n) - 1n]);
  assert.deepEqual(ana.get("sacks"), ["c", "a", "d"]);
  ana.get("world", "notes").pop(); // which changes only a copy

  const { fields, params } = ana.describe();
  const paths = [
    ...Object.keys(params).map((name) => [name]),
    ...Object.keys(fields.world).map((name) => ["world", name]),
    ...Object.keys(fields.players).map((name) => ["players", "ana", name]),
    ...Object.keys(fields.sacks).map((name) => ["sacks", "c", name]),
    ...["players", "grains", "winds", "takings", "fee", "tol", "world.day", "real"].map((name) => [name]),
    ...["wheel", "age", "pond"].map((name) => ["world", name, "progress"]),
    ...[["rye", "price"], [10, "price"], ["rye", "ripe"], ["rey", "price"], ["rye"], ["rye", "price", 1]].map(
      (rest) => ["grains", ...rest],
    ),
    ...[
      ["bo", "coins"],
      ["cy", "coins"],
      ["ana", "coin"],
    ].map((rest) => ["players", ...rest]),
    ...[[2], [2n ** 60n + 1n], [], [1, 2]].map((rest) => ["times", ...rest]),
    ["sacks", "b", "holds"],
    ["pin_of", "ana"],
    ["toll", 1],
  ];
  const checks = [
    ["pay", 6],
    ["pay", 7],
    ["pay"],
    ["burn", "c"],
    ["burn", "b"],
    ["fill", "e", "oat"],
    ["sleep"],
    ["slepe"],
  ];
  const reads = [
    ...paths.flatMap((path) => [(world) => world.get(...path), (world) => world.query(...path)()]),
    ...checks.map((command) => (world) => world.check("ana", ...command)),
  ];
  assert.equal(ana.get("times", 2), undefined);
  assert.equal(ana.check("ana", "pay", 7), undefined);
  await until(() => reads.filter((read) => outcome(() => read(ana)) === undefined).length === 0);
  assert.deepEqual(
    reads.map((read) => outcome(() => read(ana))),
    reads.map((read) => outcome(() => read(alone))),
  );

  let whole;
  alone.watch((update) => (whole = update), "ana")();
  ana.watch(({ changes, display }) =>
    assert.deepEqual([changes, display], [whole.changes, { ...whole.display, halted: null }]),
  )();
  assert.deepEqual(ana.describe().commands.pay, alone.describe().commands.pay);

  assert.throws(() => bo.get("players", "ana", "pin"), /Only its owner may see `pin`/);
  assert.throws(() => bo.get("world", "hush_field"), TypeError);
  await until(() => outcome(() => bo.get("pin_of", "ana")));
  assert.throws(() => bo.get("pin_of", "ana"), /what you may not see/);
  assert.equal(bo.check("ana", "sleep").code, "not_yourself");

  await ana.send("ana", "pay", 6);
  assert.deepEqual(
    [["pay", 6], ["pay", 99], ["sleep"]].map((one) => ana.check("ana", ...one).code),
    Array(3).fill("solvent"),
  );
});

test("each command gets its own outcome", async (t) => {
  const ana = await (await hosted(t)).join("ana");
  const endless = [];
  endless.push(endless);
  const sent = [
    ana.send("ana", "pay", 11),
    ana.send("ana", "divide"),
    ana.chat("ana", "/note 1,000"),
    ana.send("bo", "sleep"),
    ...[NaN, undefined, new Date(), endless, "x".repeat(70_000)].map((value) =>
      ana.send("ana", "note", value),
    ),
    ana.send("ana", "sleep"),
    ana.send("ana", "sleep"),
    ana.sendAnyDay("ana", "note", 2),
  ];
  const outcomes = (await Promise.allSettled(sent)).map(({ reason }) => reason);
  const codes = [
    "enough",
    "failed",
    undefined,
    "not_yourself",
    ...Array(5).fill("bad_arguments"),
    undefined,
    "stale",
    undefined,
  ];
  assert.deepEqual(
    outcomes.map((error) => error?.code),
    codes,
  );
  assert(outcomes[0] instanceof Refused && outcomes[0].message === "You have only 10.");
  assert(outcomes[1] instanceof HostError && outcomes[1].mayHaveApplied === false);
  assert.deepEqual([ana.get("world", "day"), ana.notes(), ana.line.sockets.length], [1, [1000, 2], 1]);
  assert.equal(ana.updates[0].events[0].name, "joined");
});

test("a flood of commands and questions stays within the host's limits", async (t) => {
  const ana = await (await hosted(t)).join("ana");
  await Promise.all(upTo(280).map((n) => ana.send("ana", "note", n)));
  assert.deepEqual(ana.get("world", "notes"), upTo(280));
  for (const n of upTo(210)) await until(() => ana.get("times", n) === 3 * n && ana.get("times", 1) === 3);
  assert.equal(ana.line.sent.filter(({ stop }) => stop).length, 10);
  assert.equal(ana.line.sent.filter(({ formula, args }) => formula && args[0] === 1).length, 1);
  assert.deepEqual(
    ana.line.heard.filter(({ code }) => code === "too_fast" || code === "too_many"),
    [],
  );
});

test("what is put off is sent again, and never out of order", async (t) => {
  const host = await hosted(t);
  // With no ping on its way, which would take the made-up answer below for its own.
  const ana = await host.join("ana", { timeout: 600_000 });
  renameSync(host.save, `${host.save}.moved`);
  await until(() => ana.display().halted);
  const now = ana.get("now");
  const sent = upTo(3).map((n) => ana.send("ana", "note", n));
  await until(() => ana.line.heard.filter(({ code }) => code === "not_saved").length > 3);
  assert.equal(ana.get("now"), now);
  renameSync(`${host.save}.moved`, host.save);
  await Promise.all(sent);
  assert.deepEqual(ana.get("world", "notes"), [1, 2, 3]);
  await until(() => ana.display().halted === null && ana.get("now") > now);

  // As if the host had answered the first with `too_fast`, and had room again for the second.
  const [socket] = ana.line.sockets;
  ana.line.loses = ({ id }) => id === 4;
  const [overtaken, later] = [4, 5].map((n) => ana.send("ana", "note", n));
  ana.line.loses = () => false;
  socket.dispatchEvent(new MessageEvent("message", { data: '{"type":"error","id":4,"code":"too_fast"}' }));
  await assert.rejects(overtaken, { code: "stale_id", mayHaveApplied: false });
  await later;
  assert.deepEqual(ana.get("world", "notes"), [1, 2, 3, 5]);
});

test("a half-open connection is noticed, and each command and event counts once", async (t) => {
  const host = await hosted(t, "--grace", "10m");
  const [ana, bo] = [await host.join("ana", { timeout: 1_000 }), await host.join("bo")];
  await until(() => ana.check("ana", "pay", 10) === null);
  ana.line.isDeaf = true;
  ana.line.loses = ({ id }) => id === 3;
  const sent = [ana.send("ana", "note", 1), ana.send("ana", "pay", 1), ana.send("ana", "note", 3)];
  await until(() => bo.notes().length);
  await bo.send("bo", "note", 2);
  await until(() => ana.connection === "reconnecting");
  assert.equal(ana.error.code, "lost");
  Object.assign(ana.line, { isDeaf: false, loses: () => false });
  await Promise.all(sent);
  assert.deepEqual(
    [ana.notes(), ana.get("world", "notes"), ana.get("players", "ana", "coins")],
    [[1, 2, 3], [1, 2, 3], 9],
  );
  await until(() => ana.check("ana", "pay", 10)?.code === "enough");

  ana.line.isDeaf = true; // and with nothing to send
  await bo.send("bo", "note", 4);
  await until(() => ana.connection === "reconnecting");
  ana.line.isDeaf = false;
  await until(() => ana.connection === "online");
  assert.deepEqual(ana.notes(), upTo(4));
  assert(ana.updates.some(({ connection }) => connection === "reconnecting"));
  assert(!ana.updates.some(({ eventsLost }) => eventsLost));
  assert(!bo.updates.some(({ events }) => events.some(({ name }) => name === "left")));

  const [answered, sockets] = [ana.send("ana", "sleep"), ana.line.sockets.length];
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1_500); // the game itself stands still
  await answered;
  assert.equal(ana.line.sockets.length, sockets);

  ana.close();
  await until(() => !bo.get("players", "ana", "online"));
  await assert.rejects(ana.send("ana", "sleep"), { code: "left", mayHaveApplied: false });
});

test("it goes on through a host's restart", async (t) => {
  const host = await hosted(t);
  const [ana, bo] = [await host.join("ana"), await host.join("bo")];
  const toll = ana.query("toll");
  ana.line.isDeaf = true;
  const sent = [ana.send("ana", "note", 1), ana.send("ana", "sleep")];
  await until(() => bo.get("world", "day") === 1);
  await host.kill();
  await until(() => ana.connection === "reconnecting");
  ana.line.isDeaf = false;
  sent.push(ana.sendAnyDay("ana", "note", 2), assert.rejects(ana.send("ana", "sleep"), { code: "stale" }));
  await host.restart("--set", "toll=5");
  await Promise.all(sent);
  assert.deepEqual([ana.get("world", "notes"), ana.get("world", "day"), toll()], [[1, 2], 1, 5]);
  assert.equal(ana.updates.filter(({ eventsLost }) => eventsLost).length, 1);
});

test("some endings are for good", async (t) => {
  const host = await hosted(t);
  await assert.rejects(host.join("ana", { token: "wrong" }), { name: "HostError", code: "bad_token" });
  await assert.rejects(host.join("ana", { tokn: "" }), /Did you mean `token`/);
  await assert.rejects(host.join("ana", { WebSocket: null }), /There is no WebSocket here/);
  const first = await host.join("ana");
  first.line.loses = () => true;
  const inDoubt = assert.rejects(first.send("ana", "note", 1), { code: "replaced", mayHaveApplied: true });
  const second = await host.join("ana");
  await inDoubt;
  await sleep(600); // longer than a first retry takes
  assert.deepEqual([first.connection, first.line.sockets.length, second.connection], ["closed", 1, "online"]);

  await host.kill();
  await assert.rejects(host.join("bo"), { code: "lost" });
  const unsent = assert.rejects(second.send("ana", "sleep"), { code: "bad_token", mayHaveApplied: false });
  await host.restart("--invite", "ana");
  await unsent;
  assert.equal(second.updates.at(-1).connection, "closed");
});

test("what moves does so smoothly and never backwards, however late the updates", async (t) => {
  const ana = await (await hosted(t, "--set", "turn_time=0.2s")).join("ana");
  await ana.send("ana", "run", true);
  let count = 0;
  ana.line.delay = () => (count++ * 37) % 120;
  const read = () => [
    ana.get("now"),
    ana.get("world", "pond"),
    ana.get("world", "turns") + ana.get("world", "wheel", "progress"), // a dial
    ana.get("world", "age") + ana.get("world", "age", "progress"),
  ];
  const [frames, told] = [[], ana.updates.length];
  await until(() => frames.push(read()) && ana.get("world", "turns") >= 10 && frames.length > 200);
  for (const [index] of frames[0].entries()) {
    const values = frames.map((frame) => frame[index]);
    assert.deepEqual(
      values,
      values.toSorted((a, b) => a - b),
    );
    assert(new Set(values).size > 2 * (ana.updates.length - told));
  }
  await ana.send("ana", "run", false);
  const [, pond, dial, age] = read();
  assert.equal(ana.get("world", "flour"), 1 + 2 * ana.get("world", "wheel"));
  assert(dial >= frames.at(-1)[2] && [dial, age].every((turns) => Math.abs(turns - (pond - 2.5)) < 1));
  await sleep(50);
  assert.deepEqual(read().slice(1), [pond, dial, age]);
});
