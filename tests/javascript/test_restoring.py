"""A build opens a dump as Python does: with the same report or error, and then the same world."""

import json
import re
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import daybreak

from ..packs.test_was import FORGETFUL, GAME, NEW, OLD, VARIANT
from ..runtime.moving_games import Game
from ..seeds import seeds
from ..world_calls.test_dump import HARBOUR, VARIANTS
from .random_play import RandomPlay
from .test_plays import SHORT_SPANS, load
from .twins import Script, under

TESTS = Path(__file__).parents[1]


@pytest.fixture
def script(node, folder):
    """It is held to its builds as the test ends."""
    yield (script := Script())
    script.hold(under(node))


def reports(script):
    """All that restoring has said, which shows that a test got to what it is for."""
    answers = (
        answer for call, answer in zip(script.calls, script.answers, strict=True) if call[2] == "restore"
    )
    return "\n".join(line for one in answers for line in one.get("value", [one.get("unopened")]))


def hand_on(script, seed, turns, moves, spans=SHORT_SPANS):
    """One world is played under each of these rules in turn. It stays with the last that it fitted."""
    play, twin = RandomPlay(seed, spans), script.new(turns[0], seed)
    for rules in turns[1:]:
        twin = play.play(twin, moves)
        twin = twin.restored(rules) or twin
    play.play(twin, moves)


def assert_said(script, *phrases):
    said = reports(script)
    assert [phrase for phrase in phrases if phrase not in said] == []


# Packs that come and go


def test_packs_are_added_and_taken_away_and_rows_flip(make_rules, node, folder):
    for seed in seeds(2):
        turns = [make_rules(HARBOUR, *variant) for variant in Random(seed).choices(VARIANTS, k=25)]
        hand_on(script := Script(f"Seed {seed}"), seed, turns, 25)
        script.hold(under(node))
        if seed == 0:
            assert_said(
                script, "Packs added", "taken away", "are back", "was merged", "was split", "Params changed"
            )


def test_swaps_of_shipped_packs(script):
    names = [
        "coop",
        "time-freeze",
        "coop",
        "classic",
        "wallets",
        "authentic",
        "survival",
        "calendar",
        "survival",
    ]
    hand_on(script, 0, [*map(load, names)], 40, [7_000, 900_000])
    assert_said(script, "Packs added: time-freeze", "are back", "It was ")


def test_fields_come_back_but_not_onto_a_namesake(script, make_rules):
    twin = script.new(sails := make_rules(HARBOUR, *VARIANTS[1]))
    twin.send("ana", "join")
    for boat in ("10", "__proto__"):
        for command in ("build", "rig", "cast"):
            twin.send("ana", command, boat)
    twin = twin.restored(make_rules(HARBOUR))
    twin.send("ana", "sink", "__proto__")
    twin.send("ana", "build", "__proto__")
    boats = twin.fork().restored().restored(sails).state()["things"]["boats"]
    assert [boat["sails"] for boat in boats.values()] == [3, 2]


def test_one_game_of_meters_opens_under_another(make_pack, node):
    """They share names, and little else."""
    for seed in seeds(1):
        turns = [daybreak.load(make_pack(f"game{seed}-{n}", Game(seed + n).text)) for n in range(4)]
        hand_on(script := Script(f"Seed {seed}"), seed, turns * 2, 15, [1, 16, 90])
        script.hold(under(node))


# Renames


def test_everything_is_renamed(script, make_rules):
    third = re.sub("<([a-z]+)>", r"was: [\1_0, \1_1],", GAME.replace("_0", "_2"))
    for seed, games in enumerate([(OLD, NEW, third, OLD, third), (OLD, FORGETFUL, NEW), (OLD, third)]):
        hand_on(script, seed, [*map(make_rules, games)], 30)
    hand_on(script, 3, [make_rules(OLD, VARIANT), make_rules(NEW, VARIANT), make_rules(NEW)], 30)
    twin = script.new(make_rules(OLD))
    twin.send("ana", "join")
    twin.advance(3_000)
    twin.restored(make_rules(FORGETFUL))
    twin = twin.restored(make_rules(NEW))
    assert "value" in twin.send("ana", "pack_0", "apple_0")
    twin.get('players["ana"].karma_0', "players", "ana", "karma_0")
    twin.get("apple_0.fills_0", "foods_0", "apple_0", "fills_0")
    twin.get("double_0(4)", "double_0", 4)
    assert_said(script, "player.karma_0 to player.karma_1", "add `was: karma_0`", "give it `was: win_0`")


def test_was_comes_late(script, make_rules):
    game = """
        state: {world: {paid: whole, NAME: {type: whole, WAS}}}
        rules: {prize: {whenever: world.NAME > 0, do: world.paid += 1}}
        commands: {set: {args: {n: whole}, do: world.NAME = n}}
    """
    first, forgetful, mended = (
        make_rules(game.replace("NAME", name).replace("WAS", was))
        for name, was in (("coins", ""), ("gold", ""), ("gold", "was: coins"))
    )
    for gold, kept in ((0, 5), (9, 9)):
        twin = script.new(first)
        twin.send("ana", "join")
        twin.send("ana", "set", 5)
        twin = twin.restored(forgetful)
        twin.send("ana", "set", gold)
        assert twin.restored(mended).restored().state()["world"]["gold"] == kept
    for coins, kept in ((0, 9), (2, 2)):  # a rollback past the rename, and forward again
        twin = script.new(mended)
        twin.send("ana", "join")
        twin.send("ana", "set", 9)
        twin = twin.restored(first)
        twin.send("ana", "set", coins)
        assert twin.restored(mended).state()["world"]["gold"] == kept
    assert_said(script, "keeps its newer value", "Renamed, with their values", "replaces the value")


def test_a_late_was_leaves_a_namesake_alone(script, make_rules):
    game = """
        state: {KIND: {WAS size: whole}}
        commands: {make: {args: {id: text, n: whole}, do: "create KIND[id] with size = n"}}
    """
    twin = script.new(make_rules(game.replace("KIND", "boats").replace("WAS", "")))
    twin.send("ana", "join")
    twin.send("ana", "make", "kept", 1)
    twin.send("ana", "make", "taken", 2)
    twin = twin.restored(make_rules(game.replace("KIND", "ships").replace("WAS", "")))
    twin.send("ana", "make", "taken", 3)
    twin = twin.restored(make_rules(game.replace("KIND", "ships").replace("WAS", "was: boats,")))
    ships = twin.restored().state()["things"]["ships"]
    assert {id: ship["size"] for id, ship in ships.items()} == {"kept": 1, "taken": 3}


# Definitions that change

FORMS = [
    *(
        f"state: {{world: {{x: {field}}}}}"
        for field in [
            "{type: whole, start: -9007199254740993}",
            "{type: whole, start: 2, min: 0, max: 3}",
            "{type: number, start: 22/7}",
            "{type: decimal(2), start: 1.25}",
            "{type: duration, start: 1.5s}",
            "{type: time, start: 7:00 PM}",
            "{type: text, start: 𝄞}",
            "{type: switch, start: true}",
            "whole or none",
            "{type: colour, start: red}",
            "{type: list of whole, start: [1, 2]}",
            "{type: map of colour to number, start: {red: 0.5}}",
            "{is: 4}",
        ]
    ),
    "meters: {x: {start: 7, rate: -1/3, per: 1s, min: 0}}",
    "meters: {x: {rate: 2, follows: bell, max: 2.5}}",
    "clocks: {x: {every: 0.7s}}",
    "clocks: {x: {follows: bell, speed: 3, fires: rang}}",
    "meters: {y: {was: x}}",
    "state: {world: {y: {type: number, was: x}}}",
    "state: {world: {xs: number, z: text}}",
]


def test_each_form_of_a_field_becomes_each_other(script, make_rules):
    base = "tables: {colours: {each: colour, rows: [red]}}\nclocks: {bell: {every: 1s}}\nevents: {rang: {}}"
    forms, dumps = [make_rules(base, form) for form in FORMS], {}
    for rules in forms:
        (twin := script.new(rules)).advance(2_500)
        dumps[rules] = twin.dump()
    for old, new in permutations(forms, 2):
        if twin := script.restore(new, dumps[old]):
            twin.advance(1_000)
            twin.dump()
    assert_said(script, "and now has to be", "must be at least", "may be its new name", "Renamed")


def test_events_things_and_rows_that_change_as_it_opens(script, make_rules):
    game = """
        state: {world: {last: rang or none}, boats: {each: boat, size: whole}}
        ownership: {fleet: {of: [boats], shared: false}}
        events: {rang: {fields: {n: {is: 3}}}}
        rules:
          ring: {when: started, do: [emit rang(), 'create boats["a"] with size = 3']}
          keep: {when: rang, do: world.last = event}
    """
    variants = [
        "change: {events: {rang: {fields: {m: {is: 4}}}}}",
        "change: {events: {rang: {fields: {at: {is: 7:00 AM}}}}}",
        "change: {ownership: {fleet: {shared: true}}}",
        """rules: {rebuild: {whenever: now == 0s, do: ['remove boats["a"]', 'create boats["a"]']}}""",
    ]
    text = script.new(make_rules(game, "state: {boats: {sails: {start: 2}}}")).dump()
    for variant in variants:
        if twin := script.restore(make_rules(game, variant), text):
            twin.dump()
    assert_said(script, "from before that had a `at`", "`fleet` is now shared.", "`rebuild` is new")


@pytest.mark.parametrize(
    ("variant", "phrase"),
    [
        (
            "remove: [tables.colours.rows.blue]\nchange: {state: {player: {flag: {start: red}}}}",
            "no longer a row",
        ),
        ("change: {state: {player: {coins: {start: 0, max: 5}}}}", "... and 2 more."),
        ("state: {boats: {paint: colour}}\nremove: [commands.build]", "needs a `start:`"),
        (
            "rules: {r: {whenever: count(players) > 0, do: world.bell += floor(1 / (count(boats) - 1))}}",
            "by zero",
        ),
    ],
    ids=["row", "bound", "start", "rule"],
)
def test_what_no_longer_fits(script, make_rules, variant, phrase):
    twin = script.new(make_rules(HARBOUR))
    for name in ["__proto__", 'a "b"', "𝄞", "\ufb01", *"0123456789"]:
        twin.send(name, "join")
    twin.send("0", "build", "constructor")
    assert twin.restored(make_rules(HARBOUR, variant)) is None
    assert_said(script, phrase)


# Worlds in trouble


@pytest.mark.parametrize("cause", ["when: burned", "whenever: now mod 1s < 1ms and now > 0s"])
def test_a_step_that_keeps_failing_and_a_view_that_fails(script, make_rules, cause):
    lamp = """
        state: {world: {oil: {type: whole, start: 2, min: 0}, luck: whole}}
        clocks: {wick: {every: 1s, fires: burned}}
        events: {burned: {}}
        rules: {use_oil: {CAUSE, do: [world.luck = pick(1..1000), world.oil -= 1]}}
        commands: {fill: {do: world.oil = 5}}
        view: {heading: "{1 / world.oil}"}
    """.replace("CAUSE", cause)
    twin = script.new(make_rules(lamp))
    twin.send("ana", "join")
    assert twin.advance(4_500)["elapsed"] == 3_000
    others = [make_rules(lamp, variant) for variant in ("params: {p: 1}", "remove: [view.heading]")]
    for one in filter(None, [twin.fork(), twin.restored(), *map(twin.restored, others)]):
        assert "failed" in one.advance(0)
        one.restored().send("ana", "fill")
        one.send("ana", "fill")
        one.advance(1_500)
        one.dump()
    assert ('"unread"' in str(script.calls)) == cause.startswith("whenever")


def test_text_that_is_no_whole_dump(script, make_rules):
    twin = RandomPlay(0).play(script.new(rules := make_rules(HARBOUR)), 20)
    text, random = twin.dump(), Random(0)
    data = json.loads(text)
    foreign = ["", "hello", "null", "[]", "{}", "7", "[" * 100_000, json.dumps(twin.state())]
    formats = [json.dumps(data | {"daybreak_dump": format}) for format in (2, 0, -1, True, "1", 1.5, None)]
    lacking = [json.dumps({key: data[key] for key in data if key != gone}) for gone in data]
    spots = random.sample(range(len(text)), 100)
    wrong = [text[:at] + random.choice('07x"],\ud800'.replace(text[at], "")) + text[at + 1 :] for at in spots]
    for bad in [*foreign, *formats, *lacking, *wrong, *(text[:at] for at in spots), text + "x"]:
        assert script.restore(rules, bad) is None
    for fine in ("\ufeff" + text, json.dumps(data, indent=2), text + "\r\n"):
        assert script.restore(rules, fine).dump() == text
    assert_said(script, "not a dump", "damaged", "Upgrade")


def test_a_dump_of_format_1(script):
    text = (TESTS / "world_calls/format-1.dump.json").read_text(encoding="utf-8")
    RandomPlay(0).play(script.restore(daybreak.load(TESTS / "language/orchard"), text), 100)
