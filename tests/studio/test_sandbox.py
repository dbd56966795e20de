"""Playing by hand, without a browser: the moves, what is on offer, and saving them as a scenario."""

from itertools import count
from pathlib import Path

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

from daybreak import PackError, Refused, RuleError
from daybreak.model.errors import Cancelled
from daybreak.recording.moves import Wait
from daybreak.studio.folder import Declined
from daybreak.studio.play.moves import Order, Skip
from daybreak.studio.play.offers import Offers
from daybreak.studio.play.recording import record
from daybreak.studio.play.sandbox import Sandbox
from daybreak.studio.play.scene import Scene
from daybreak.studio.tweaks.tweak import OFF, row_keys, step_keys

JOIN = Order("ana", "join")


def value(sandbox, name):
    return next(field.text for field in Scene.of(sandbox.world).players[0].fields if field.name == name)


def test_a_move_that_other_rules_refuse_keeps_its_place_and_its_reason(ferry, setup_of):
    moves = [JOIN, Order("ana", "cross"), Wait(1000), Order("ana", "cross"), Wait(1000)]
    dearer = Sandbox.of(setup_of(ferry, fare="6").tweaked.rules).following(moves)
    assert [str(turn.refusal) for turn in dearer.turns if turn.refusal] == ["You have only 4."]
    assert (dearer.moves, value(dearer, "coins"), dearer.trail[-1]) == (moves, "4", Wait(2000))


@pytest.mark.parametrize("to", ["day", "message"])
def test_a_skip_is_played_again_as_what_it_meant(setup_of, to):
    worlds = [
        Sandbox.of(setup_of("coop", minute_length=length).tweaked.rules).following([JOIN, Skip(to)]).world
        for length in ("0.7s", "1.4s")
    ]
    assert [str(world.moment()) for world in worlds] == ["Tuesday, spring 2, year 1, 6:00 AM"] * 2
    assert [world.now for world in worlds] == [840_000, 1_680_000]


@pytest.mark.parametrize("to", ["day", "message"])
def test_a_skip_that_does_not_come_leaves_the_world_where_it_was(coop, to):
    keg = [Order("ana", "give", ("wheat", "1")), Order("ana", "place_machine", ("k", "keg"))]
    moves = [JOIN, *keg, *[Order("ana", "load", ("k", "beer"))] * (to == "day"), Order("ana", "leave")]
    sandbox = Sandbox.of(coop).following([*moves, Skip(to)])
    assert "no time has passed" in str(sandbox.turns[-1].refusal)
    assert sandbox.world.dump() == Sandbox.of(coop).following(moves).world.dump()


def test_a_wait_in_which_a_rule_fails_is_not_made(make_rules):
    rules = make_rules(
        """
        state: {world: {part: whole}}
        clocks: {ticks: {every: 1s, fires: tick}}
        events: {tick: {quiet: true}}
        rules: {fail: {when: tick, do: world.part = floor(1 / (2 - world.ticks))}}
        """
    )
    sandbox = Sandbox.of(rules).playing(Wait(500)).playing(Wait(700), goes_on=True)
    sandbox = sandbox.playing(Wait(5000), goes_on=True)
    assert isinstance(sandbox.turns[-1].refusal, RuleError)
    assert (sandbox.world.now, sandbox.trail) == (1200, [Wait(1200)])


def test_it_says_why_a_clock_stands_unless_a_status_line_does(setup_of, coop):
    rock = Sandbox.of(setup_of("lighthouse").base.rules).world
    assert "bells is stopped: nobody on the rock." in Scene.of(rock).status
    farm = Sandbox.of(coop).world
    assert Scene.of(farm).status == list(farm.status().values()) != []


def test_a_meter_comes_first_with_its_level(setup_of):
    sandbox = Sandbox.of(setup_of("survival").base.rules).following([JOIN, Wait(60_000)])
    levels = {field.name: field.level for field in Scene.of(sandbox.world).players[0].fields[:3]}
    assert levels["hunger"] == 0.96 and None not in levels.values()


def test_it_stops_when_it_is_cancelled(ferry, setup_of):
    looks = count()
    with pytest.raises(Cancelled):
        Sandbox.of(setup_of(ferry).base.rules).playing(Wait(10**12), lambda: next(looks) > 50)


def test_allowed_commands_come_first_and_the_rest_say_why_not(coop):
    world = Sandbox.of(coop).following(None).world
    offers = Offers(world, "ana").commands()
    obstacles = {offer.text: offer.obstacle for offer in offers}
    assert [bool(why) for why in obstacles.values()] == sorted(map(bool, obstacles.values()))
    assert (obstacles["sleep"], obstacles["load"]) == ("", "There is no machine yet.")
    assert obstacles["get_up"] == world.check("ana", "get_up").message
    assert not any("called ." in why for why in obstacles.values())
    for offer in offers:
        refusal = (
            Sandbox.of(coop)
            .following(None)
            .playing(Order("ana", offer.text, offer.arguments))
            .turns[-1]
            .refusal
        )
        assert bool(refusal) == bool(offer.obstacle), offer


def test_an_argument_offers_first_what_would_be_accepted_after_those_before_it(coop):
    machines = [Order("ana", "place_machine", (name, name)) for name in ("furnace", "keg")]
    offers = Offers(
        Sandbox.of(coop).following([JOIN, *machines, Order("ana", "give", ("wheat", "1"))]).world, "ana"
    )
    assert [(offer.text, bool(offer.obstacle)) for offer in offers.arguments("load", 0, ["", ""])] == [
        ("keg", False),
        ("furnace", True),
    ]
    first, second, *_ = offers.arguments("load", 1, ["keg", ""])
    assert (first.text, first.obstacle, bool(second.obstacle)) == ("beer", "", True)


@pytest.mark.parametrize(
    "name",
    [
        "wait",
        "if",
        "world",
        "keg",
        "two words",
        'Bo\'s "big" keg',
        "{x}",
        "a: b #c",
        "é😀",
        "1",
        "\\",
        "expect",
    ],
)
def test_any_name_that_is_accepted_can_be_saved(bench_on, name):
    bench = bench_on("coop")
    moves = [JOIN, Order(name, "join"), Order(name, "give", ("wheat", "1"))]
    moves += [Order(name, "place_machine", (name, "keg")), Order(name, "load", (name, "beer"))]
    sandbox = Sandbox.of(bench.setup.base.rules).following(
        [*moves, Order("ana", "propose", (name,)), Skip("day")]
    )
    assert not any(turn.refusal for turn in sandbox.turns)
    record(bench.folder, bench.setup, sandbox, f"A {name}")
    assert f"{name} passed out" in next(Path("scenarios/__snapshots__").iterdir()).read_text()


def test_a_ninth_player_and_an_unseen_name_are_refused(coop):
    sandbox = Sandbox.of(coop).following([Order(name, "join") for name in ["\t", *"abcdefghi"]])
    assert [type(turn.refusal) for turn in sandbox.turns if turn.refusal] == [Refused, Declined]


def test_typed_arguments_are_played_and_recorded_exactly(bench_on, make_pack):
    make_pack(
        "notes",
        """
        state: {world: {note: text}}
        commands:
          note:
            args:
              {words: text, part: number, at: time, lasts: duration, to: list of player, by: player or none}
            do: world.note = "{words} {part * 3} {at} {lasts} {to} {by == none}"
        """,
    )
    bench, typed = bench_on("notes"), ("a: b #c", "1/3", "6:30 PM", "1m30s", "[bo, ana]", "none")
    sandbox = Sandbox.of(bench.setup.base.rules).following(None)
    offered = Offers(sandbox.world, "ana").command("note").arguments
    sandbox = sandbox.playing(Order("ana", "note", offered)).playing(Order("ana", "note", typed))
    assert not any(turn.refusal for turn in sandbox.turns)
    assert record(bench.folder, bench.setup, sandbox, "../A note!").name == "a-note.scenario.yaml"
    assert (
        "a: b #c 1 6:30 PM 1m30s bo, ana true" in Path("notes/scenarios/__snapshots__/a-note.txt").read_text()
    )
    with pytest.raises(Declined, match="already exists"):
        record(bench.folder, bench.setup, sandbox, "A note")
    refusal = sandbox.playing(Order("ana", "note", (*typed[:3], "soon", *typed[4:]))).turns[-1].refusal
    assert isinstance(refusal, PackError) and "Expected a real duration" in str(refusal)


def test_a_recording_carries_unsaved_params_and_cells_and_nothing_else(bench_on, setup_of, cli):
    folder, setup = (
        bench_on("coop").folder,
        setup_of("coop", {(*row_keys("items", "melon"), "sell"): "9"}, pass_out_cap="20"),
    )
    text = record(folder, setup, Sandbox.of(setup.tweaked.rules).following(None), "Two farmers").read_text()
    assert "  items.melon.sell: 9\n  pass_out_cap: 20\n" in text
    assert cli("test").status == 0
    setup = setup_of("coop", {step_keys("deliver_mail"): OFF})
    with pytest.raises(Declined, match="Save it under Keep first"):
        record(folder, setup, Sandbox.of(setup.tweaked.rules), "No mail")
