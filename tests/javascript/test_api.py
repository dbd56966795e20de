"""What a game's programmer meets: the module's calls, and its types."""

from pathlib import Path

import pytest

from daybreak.packs.stack import shipped_packs

HERE = Path(__file__).parent

START = """
import { Refused, RuleError, World, type Commands, type Rows, type State } from "./inn.js";
const world = new World({ seed: 7 });
"""
RIGHT = """
const dish: Rows["dishes"] = "pie";
const order: Commands["order"] = [dish];
for (const event of world.send("ana", "order", ...order)) {
  if (event.name === "paid") event.data.player.toUpperCase();
}
world.send("ana", "score", { darts: 2n });
const state: State = World.restore(world.dump()).state();
const oil: number = state.world.oil + world.get("world", "oil") + world.get("world", "wick", "progress");
const price: number = world.get("dishes", dish, "price") * world.get("room_price");
const likes: "stew" | "pie" = world.query("guests", "g", "likes")();
const eaten = Number(state.players["ana"].eaten.pie ?? 0) + Number(world.get("bill", dish, 2));
const refusal: Refused | null = world.check("ana", "refill");
const lamp: string | undefined = world.display().status.lamp;
const stop: () => void = world.watch(({ changes: [one] }) => one.kind === "guests" && one.fields?.likes);
const about: string = world.describe().commands.order.about;
try { world.advance(world.nextDue() ?? 0); }
catch (error) { if (error instanceof RuleError) error.line.toFixed(); }
"""
WRONG = [
    'world.send("ana", "odrer", "pie");',
    'world.send("ana", "order", "pye");',
    'world.send("ana", "order");',
    'world.send("ana", "earn", "3");',
    'world.check("ana", "refill", 1);',
    'world.check("ana", "refill")?.code === "can_py";',
    'world.advance(1).filter((event) => event.name === "payed");',
    'world.advance(1).map((event) => event.name === "burned" && event.data.amount);',
    'world.state().players["ana"].nights;',
    'world.state().players["ana"].coins * 2;',  # it may be a bigint
    'world.get("world", "oli");',
    'world.get("world", "oil", "progress");',
    'world.get("dishes", "pie", "cost");',
    'world.get("bill", "pie");',
    'world.get("roll");',
]


@pytest.fixture
def inn(make_pack, cli, write):
    make_pack("inn", (HERE / "inn.yaml").read_text())
    write("package.json", '{"type": "module"}')
    assert cli("build", "inn", "--out", "inn.js").status == 0


@pytest.fixture
def tsc(node):
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022"]
    return lambda *files, status=0: node(node.modules / "typescript/bin/tsc", *options, *files, status=status)


@pytest.mark.parametrize("zone", ["UTC", "Australia/Lord_Howe"])
def test_the_calls(inn, node, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    assert "# fail 0" in node("--test-reporter=tap", HERE / "api.test.js", "inn.js")


def test_just_the_wrong_lines_do_not_compile(inn, tsc, write):
    lines = (START + RIGHT).strip().split("\n")
    errors = tsc(write("game.ts", "\n".join([*lines, *WRONG])), status=2).split("\n")
    found = {int(line.partition("(")[2].partition(",")[0]) for line in errors if line[:1].strip()}
    assert found == set(range(len(lines) + 1, len(lines) + len(WRONG) + 1)), errors
    assert "of type 'KnownPath'" in " ".join(errors) and "keyof Formulas" not in " ".join(errors)


def test_each_about_is_a_comment(inn):
    declarations = " ".join(Path("inn.d.ts").read_text().split())
    for commented in [
        '/** Have a dish brought. */ order: [/** From the menu. */ dish: Rows["dishes"]];',
        "/** Someone paid. */ paid: { player: string; /** In coins. */ amount: Amount; };",
        '/** What the kitchen serves. */ dishes: "stew" | "pie";',
        "/** Pints in the lamp. */ oil: number;",
        "/** What a night costs. */ room_price: number;",
        "/** With the tip. */ bill:",
    ]:
        assert commented in declarations


def test_the_types_of_shipped_and_odd_packs_compile(cli, tsc, make_pack, write):
    make_pack("bare")
    make_pack(
        "odd",
        """
        tables: {𐐀: {each: 𐐨, about: "*/ oops /** @deprecated", rows: {10: {}, é: {}}}}
        commands:
          constructor: {args: {class: whole, é: 𐐨, è: list of text or none, value: switch}, do: []}
        """,
    )
    names = ["bare", "odd", "time-freeze", "authentic", "survival", "lighthouse"]
    assert set(names[2:]) <= set(shipped_packs())
    for name in names:
        assert cli("build", *["coop"] * (name == "time-freeze"), name, "--out", f"{name}.mjs").status == 0
    uses = [f'(await import("./{name}.mjs")).World.restore("").send("ana", "join");' for name in names]
    assert tsc(write("game.mts", "\n".join(["export {};", *uses]))) == ""
