"""`daybreak build --client`: what it writes, its types, and the client under Node against a real host."""

import json
import re
import sys
from pathlib import Path

import pytest

import daybreak
from daybreak.host import limits

HERE = Path(__file__).parent

RIGHT = """
import { HostError, Refused, connect, type Client, type WorldView } from "./client.mjs";
import { World } from "./rules.mjs";
const world: Client = await connect("ws://127.0.0.1/", { player: "ana", token: "t", WebSocket });
function draw(one: WorldView): number { return one.get("world", "wheel", "progress") + one.get("toll"); }
function listen(one: WorldView) { one.watch(({ events: [e] }) => e.name === "noted" && e.data.n, "ana"); }
for (const one of [world, new World()]) { draw(one); listen(one); }
const done: Promise<void> = world.send("ana", "fill", "a", "rye");
const refusal: Refused | null = world.check("ana", "sleep");
const isLate: boolean = world.check("ana", "pay", 2n)?.code === "stale";
const takings: number | bigint = world.get("takings");
const price: number | bigint = world.get("times", 2) ?? world.query("grains", "rye", "price")();
world.watch(({ eventsLost, display }) => eventsLost || display.halted?.length);
world.chat("ana", "/note 1").catch((error) => error instanceof HostError && error.mayHaveApplied);
"""
WRONG = [
    'world.send("ana", "slepe");',
    'world.send("ana", "pay", "3");',
    'world.sendAnyDay("ana", "fill", "a", "oat");',
    'world.send("ana", "join");',
    'world.send("ana", "hush_command");',
    'world.get("world", "hush_field");',
    'const unasked: Refused | null = world.check("ana", "pay", 1);',  # it may be undefined
    'const unanswered: number | bigint = world.get("times", 2);',
    "world.watch(({ events }) => events[0].seenBy);",
    '(world as WorldView).watch(({ events }) => events[0].name === "notde", "ana");',
    'world.connection === "open";',
    "world.advance(1);",
    'connect("ws://127.0.0.1/", { player: "ana" });',
]


@pytest.fixture
def mill(make_pack, cli):
    make_pack("mill", (HERE / "mill.yaml").read_text())
    assert cli("build", "mill", "--out", "rules.mjs").status == 0
    built = cli("build", "mill", "--client", "--out", "client.mjs")
    assert built.out == "Built a client for mill: client.mjs, client.d.ts, client.d.mts.\n"


@pytest.fixture
def tsc(node):
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    return lambda *files, status=0: node(node.modules / "typescript/bin/tsc", *options, *files, status=status)


def test_against_a_real_host(mill, node):
    flags = ["--experimental-websocket"] * node("--version").startswith(("v20", "v21"))
    assert "# fail 0" in node(*flags, "--test-reporter=tap", HERE / "client.test.js", sys.executable)


def test_it_holds_no_rule_and_nothing_that_is_hidden(mill):
    def hushed(*names):
        return {word for name in names for word in re.findall(r"hush\w*", Path(name).read_text().lower())}

    assert len(hushed("rules.d.ts")) >= 10
    assert hushed("client.mjs", "client.d.ts") == set()
    module = Path("client.mjs").read_text()
    assert not re.search(r"^\s*import\b|\b(eval|Function|require|import)\(|broke|1234", module, re.MULTILINE)


def test_just_the_wrong_lines_do_not_compile(mill, tsc, write):
    lines = RIGHT.strip().split("\n")
    errors = tsc(write("game.mts", "\n".join([*lines, *WRONG])), status=2).split("\n")
    found = {line.partition(",")[0] for line in errors if line[:1].strip()}
    assert found == {f"game.mts({len(lines) + 1 + n}" for n in range(len(WRONG))}, errors


def test_a_world_of_any_pack_fits_its_clients_view(cli, tsc, make_pack, write):
    make_pack("bare")
    make_pack(
        "sly",
        """
        tables: {omens: {each: omen, seen_by: game, rows: {crow: {}}}}
        events: {foretold: {seen_by: game}}
        state: {world: {sign: omen or none, last: foretold or none}}
        """,
    )
    uses = ["export {};"]
    for name in ("bare", "sly", "coop", "survival", "lighthouse"):
        assert cli("build", name, "--out", f"{name}.mjs").status == 0
        assert cli("build", name, "--client", "--out", f"{name}-client.mjs").status == 0
        uses.append(
            f'new (await import("./{name}.mjs")).World() satisfies import("./{name}-client.mjs").WorldView;'
        )
    assert tsc(write("game.mts", "\n".join(uses))) == ""
    assert not re.search("omen|crow|foretold", Path("sly-client.d.ts").read_text())


def test_it_knows_the_hosts_limits(node):
    wire = Path(daybreak.__file__).parent / "backends/javascript/client/wire.js"
    script = f'console.log(JSON.stringify((await import("{wire.as_uri()}")).hostLimits))'
    theirs = json.loads(node("--input-type=module", input=script))
    ours = vars(limits) | {name.upper(): value for name, value in limits.PLAYER._asdict().items()}
    assert len(theirs) == 5 and theirs == {name: ours[name] for name in theirs}
