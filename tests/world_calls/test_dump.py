"""`World.dump` and `World.restore`."""

import json
from pathlib import Path
from random import Random

import pytest

import daybreak
from daybreak import SaveError, World


@pytest.mark.parametrize("pack", ["coop", "authentic", "classic", "time-freeze", "place-speed", "lighthouse"])
def test_a_restored_world_goes_on_exactly(shipped, moves, pack):
    rules = shipped(pack)
    world, random = World(rules, seed=11), moves(rules, 11)
    for _ in range(4):
        restored = World.restore(text := world.dump(), rules)
        assert (restored.dump(), restored.report, restored.next_due()) == (text, [], world.next_due())
        assert random.play(60, world, restored)
        assert (restored.dump(), restored.state()) == (world.dump(), world.state())


def test_chance_and_fractions_survive_a_restore_after_every_move(casino, moves):
    world, restored, random = World(casino, seed=-4), World(casino, seed=-4), moves(casino, 0)
    for _ in range(200):
        random.play(1, world, restored := World.restore(restored.dump(), casino))
    assert restored.dump() == world.dump()
    assert len(world.state()["draws"]) == 3


@pytest.mark.parametrize("words", ["naïve 🌱", "\ud800", '"\\\n\x00', '{"pace": 1}'])
def test_any_text_survives_a_file(table, casino, tmp_path, words):
    table.send("ana", "say", words)
    (path := tmp_path / "slot1.json").write_text(table.dump(), encoding="utf-8-sig")
    assert World.restore(path.read_text(encoding="utf-8"), casino).get('players["ana"].motto') == words


def test_a_saved_or_closed_world_dumps_as_any_other(casino, moves, tmp_path):
    world = World(casino)
    with World.open(tmp_path / "casino.db", casino) as saved:
        moves(casino, 0).play(80, world, saved)
    assert saved.dump() == world.dump()


def test_a_restored_world_meets_the_step_that_failed(stalled, lamp):
    restored = World.restore(stalled.dump(), lamp)
    assert (restored.dump(), restored.next_due()) == (stalled.dump(), 0)
    with pytest.raises(daybreak.RuleError, match="use_oil"):
        restored.advance(0)
    for world in (stalled, restored):
        world.apply("world.oil = 5")
        assert len(world.advance(1_500)) == 2
    assert restored.dump() == stalled.dump()


def test_a_view_that_fails_does_not_cost_the_game_its_dump(make_rules):
    rules = make_rules("state: {world: {n: whole}}\nview: {heading: 'Day {1 / world.n}'}")
    world = World(rules)
    assert World.restore(world.dump(), rules).state() == world.state()


# Text that is no whole dump


def test_a_dump_that_is_cut_anywhere_is_refused(table, casino):
    text = table.dump()
    for length in range(len(text)):
        with pytest.raises(SaveError):
            World.restore(text[:length], casino)


def test_a_dump_with_one_wrong_character_is_refused(table, casino):
    text, random = table.dump(), Random(0)
    for position in range(len(text)):
        wrong = random.choice('07x"],\ud800'.replace(text[position], ""))
        with pytest.raises(SaveError):
            World.restore(text[:position] + wrong + text[position + 1 :], casino)


def test_a_newer_dump_asks_for_an_upgrade(table, casino):
    data = json.loads(table.dump())
    assert data["daybreak_dump"] == 1
    with pytest.raises(SaveError, match=r"format 2.*Upgrade"):
        World.restore(json.dumps(data | {"daybreak_dump": 2}), casino)


@pytest.mark.parametrize(
    "text",
    ["hello", "null", "[]", "{}", '{"daybreak_dump": true}', '{"daybreak_dump": 1}', "[" * 100_000],
    ids=lambda text: text[:24],
)
def test_foreign_text_is_refused(casino, text):
    with pytest.raises(SaveError):
        World.restore(text, casino)


def test_the_state_is_no_dump_and_bytes_are_no_text(table, casino):
    with pytest.raises(SaveError, match="not a dump"):
        World.restore(json.dumps(table.state()), casino)
    with pytest.raises(TypeError):
        World.restore(table.dump().encode(), casino)


def test_a_dump_may_be_laid_out_afresh(table, casino):
    assert World.restore(json.dumps(json.loads(table.dump()), indent=2), casino).dump() == table.dump()


# Under other rules

HARBOUR = """
    params: {purse: 10}
    tables: {colours: {each: colour, rows: [red, blue]}}
    state:
      player: {coins: {type: whole, start: purse}, flag: {type: colour, start: blue}}
      boats: {each: boat, size: whole}
    ownership: {coins: {shared: false, of: [player.coins], split: evenly, merge: sum}}
    clocks: {bell: {every: 1s}}
    commands:
      build: {args: {id: text}, do: "create boats[id] with size = pick(1..9), owner = player"}
      sink: {args: {boat: boat}, do: remove boat}
      earn: {do: player.coins += pick(1..9)}
"""
SAILS = """
    state:
      world: {flagship: boat or none}
      player: {fuel: {start: 4}}
      boats: {sails: {start: 2}}
      nets: {each: net, boat: boat or none}
    ownership: {fuel: {shared: true, of: [player.fuel], split: evenly, merge: sum}}
    clocks: {tide: {follows: bell, speed: 2 / 7}, age: {for: boat in boats, every: 3s}}
    events: {crowded: {message: The harbour is full.}}
    rules: {crowd: {whenever: count(boats) > 1, do: emit crowded()}}
    commands:
      rig: {args: {boat: boat}, do: [boat.sails += 1, player.fuel += 1, world.flagship = boat]}
      cast: {args: {boat: boat}, do: "create nets with boat = boat, owner = player"}
"""
VARIANTS = [
    (),
    (SAILS,),
    (SAILS, "change: {ownership: {fuel: {shared: false}}}"),
    ("change: {ownership: {coins: {shared: true}}}",),
    ("change: {params: {purse: 99}, clocks: {bell: {every: 0.7s}}}",),
]


class SaveAndDump:
    """One world twice: in a save, and handed from dump to dump."""

    def __init__(self, path, rules):
        self.path, self.worlds = path, (World.open(path, rules), World(rules))

    def reopen(self, rules):
        saved, dumped = self.worlds
        saved.close()
        self.worlds = saved, dumped = World.open(self.path, rules), World.restore(dumped.fork().dump(), rules)
        assert (dumped.report, dumped.state()) == (saved.report, saved.state())
        return dumped

    def apply(self, *effects):
        for world in self.worlds:
            for effect in effects:
                world.apply(effect)


@pytest.fixture
def both(make_rules, tmp_path):
    both = SaveAndDump(tmp_path / "harbour.db", make_rules(HARBOUR))
    yield both
    both.worlds[0].close()


@pytest.mark.parametrize("seed", range(4))
def test_a_dump_follows_a_save_through_swaps_of_packs(both, make_rules, moves, seed):
    for turn, variant in enumerate(Random(seed).choices(VARIANTS, k=12)):
        both.reopen(rules := make_rules(HARBOUR, *variant))
        moves(rules, 100 * seed + turn).play(30, *both.worlds)


def test_a_dump_follows_a_save_through_swaps_of_shipped_packs(shipped, moves, tmp_path):
    both = SaveAndDump(tmp_path / "farm.db", shipped("coop"))
    for seed, pack in enumerate(["coop", "time-freeze", "coop", "classic", "time-freeze"]):
        both.reopen(shipped(pack))
        moves(shipped(pack), seed).play(40, *both.worlds)
    both.worlds[0].close()


def test_fields_come_back_with_their_pack_but_not_onto_a_namesake(both, make_rules):
    plain, sails = make_rules(HARBOUR), make_rules(HARBOUR, SAILS)
    both.reopen(sails)
    both.apply(
        'create boats["kept"] with sails = 5', 'create boats["sunk"] with sails = 6', 'create nets["n"]'
    )
    assert "Packs taken away: pack2." in both.reopen(plain).report
    both.apply('remove boats["sunk"]', 'create boats["sunk"]')
    assert both.reopen(plain).report == []
    world = both.reopen(sails)
    assert world.get("{b.id: b.sails for b in boats}") == {"kept": 5, "sunk": 2}
    assert world.get("nets") == ["n"]


def test_a_reopened_save_dumps_what_it_keeps_for_a_pack(both, make_rules):
    both.reopen(sails := make_rules(HARBOUR, SAILS))
    both.apply('create boats["a"] with sails = 5')
    both.reopen(make_rules(HARBOUR))
    assert World.restore(both.worlds[0].dump(), sails).get('boats["a"].sails') == 5


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        (
            "remove: [tables.colours.rows.blue]\nchange: {state: {player: {flag: {start: red}}}}",
            "no longer a row",
        ),
        ("change: {state: {player: {coins: {start: 0, max: 5}}}}", "must be at most 5, not 10"),
        ("rules: {r: {whenever: count(players) > 0, do: world.bell += floor(1 / count(boats))}}", "by zero"),
    ],
)
def test_what_does_not_fit_other_rules_is_refused(make_world, make_rules, variant, reason):
    text = make_world(HARBOUR, players=["ana"]).dump()
    with pytest.raises(SaveError, match=f"(?s)The dump does not fit.*{reason}"):
        World.restore(text, make_rules(HARBOUR, variant))


def test_a_stored_dump_of_format_1_opens_whole():
    """The file is never rewritten: a later format has to open it too."""
    here = Path(__file__).parent
    rules = daybreak.load(here.parent / "language" / "orchard")
    world = daybreak.World.restore((here / "format-1.dump.json").read_text(), rules)
    assert (world.report, world.get("now"), world.next_due()) == ([], 270_500, 29_500)
    assert world.get("{p: p.coins for p in players}") == {"ana": 1, "zoé": 1}
    assert world.get("{t: t.age for t in trees}") == {"a1": 4, "10": 2}
    assert world.state()["draws"] == {"commands.plant": 2}
    assert [event.name for event in world.advance(390_000)].count("fell") == 2
