import random
from contextlib import suppress

import pytest

import daybreak

MOVES = [
    lambda world, who, id: world.send(who, "join"),
    lambda world, who, id: world.send(who, "join"),
    lambda world, who, id: world.send(who, "leave"),
    lambda world, who, id: world.send(who, "sleep"),
    lambda world, who, id: world.send(who, "move", "deep_cavern"),
    lambda world, who, id: world.send(who, "move", "home"),
    lambda world, who, id: world.send(who, "split_wallets"),
    lambda world, who, id: world.send(who, "merge_wallets"),
    lambda world, who, id: (
        world.send(who, "give", "parsnip_seeds", 1) + world.send(who, "plant", id, "parsnip")
    ),
    lambda world, who, id: world.send(who, "water", id),
    lambda world, who, id: world.send(who, "give", "melon", 2) + world.send(who, "ship", "melon", 1),
    lambda world, who, id: world.send(who, "give", "coffee", 1) + world.send(who, "eat", "coffee"),
    lambda world, who, id: world.send(who, "place_machine", id, "keg"),
    lambda world, who, id: world.send(who, "give", "wheat", 1) + world.send(who, "load", id, "beer"),
    lambda world, who, id: world.send(who, "place_container", id, "chest"),
    lambda world, who, id: world.send(who, "give", "milk", 1) + world.send(who, "store", id, "milk", 1),
    lambda world, who, id: world.advance(1234),
    lambda world, who, id: world.advance(400_001),
]


def outcome(move, world, *choices):
    with suppress(daybreak.Refused):
        return [(event.name, event.data, event.message) for event in move(world, *choices)]


@pytest.mark.parametrize("packs", [("coop",), ("classic",), ("authentic", "time-freeze")])
def test_a_reopened_world_goes_on_as_one_that_was_never_closed(saved, packs):
    rules, dice = daybreak.load(*packs), random.Random(5)
    unbroken, reopened = daybreak.World(rules, seed=3), saved(rules, seed=3)
    for turn in range(300):
        move, *choices = dice.choice(MOVES), dice.choice(["ana", "bo"]), dice.choice("ab")
        assert outcome(move, reopened, *choices) == outcome(move, unbroken, *choices)
        if turn % 7 == 0:
            reopened = saved(rules)
            assert reopened.report == []
            assert reopened.state() == unbroken.state()
    assert unbroken.get("world.mornings") >= 2


def test_every_type_of_value_comes_back_exactly(saved, make_rules):
    rules = make_rules("""
        tables: {colours: {each: colour, rows: [red, blue]}}
        events: {noted: {fields: {by: player, share: number}}}
        rules: {keep: {when: noted, do: world.notes += event}}
        state:
          boats: {each: boat}
          world:
            third: number
            price: decimal(2)
            span: duration
            alarm: time or none
            name: text
            mixed: list of (colour or player or boat)
            by_time: map of time to list of number
            notes: list of noted
    """)
    world = saved(rules)
    world.send("ana", "join")
    for effect in [
        "world.third = 1/3",
        "world.price = 2.35",
        "world.span = 1s / 3",
        "world.alarm = 25:00",
        "world.name = '밤 \"x\"'",
        'create boats["ana"]',
        'world.mixed += boats["ana"]',
        'world.mixed += players["ana"]',
        "world.by_time[1:00 AM] = [1/7]",
        'emit noted(players["ana"], 2/3)',
    ]:
        world.apply(effect)
    before, world = world.state(), saved(rules)
    assert world.state() == before
    assert world.get("world.third * 3 == 1 and world.span * 3 == 1s and world.alarm == 25:00")
    assert world.get('world.mixed[1] == boats["ana"] and world.notes[1].share * 3 == 2')


def test_a_thing_removed_and_made_again_in_one_step_is_the_new_one(saved, make_rules):
    rules = make_rules("""
        state: {boats: {each: boat, size: whole}}
        commands:
          rebuild:
            do:
              - remove boats["a"]
              - create boats["a"] with size = 2
              - create boats["c"] as fleeting
              - remove fleeting
    """)
    world = saved(rules)
    world.send("ana", "join")
    world.apply('create boats["a"] with size = 1')
    world.apply('create boats["b"]')
    world.send("ana", "rebuild")
    assert saved(rules).get("{b.id: b.size + 1 for b in boats}") == {"b": 1, "a": 3}
    assert saved(rules).get("boats") == ["b", "a"]


def test_a_step_that_failed_is_still_due_after_reopening(saved, make_rules):
    rules = make_rules("""
        state: {world: {parts: whole, share: number}}
        clocks: {bell: {every: 1s, fires: rang}}
        events: {rang: {}}
        rules: {divide: {when: rang, do: world.share = 1 / world.parts}}
    """)
    with pytest.raises(daybreak.RuleError):
        saved(rules).advance(5000)
    world = saved(rules)
    assert world.get("now") == 1000
    world.apply("world.parts = 2")
    assert [event.name for event in world.advance(0)] == ["rang"]


def test_more_time_than_a_save_can_count_is_refused_and_the_world_goes_on(saved, coop):
    world = saved(coop)
    with pytest.raises(ValueError, match="counts time up to"):
        world.advance(2**63)
    world.send("ana", "join")
    assert len(world.log("joined", until=2**70)) == 1


def test_the_seed_stays_with_the_save(saved, coop):
    saved(coop, seed=7)
    assert saved(coop).state()["seed"] == 7
    with pytest.raises(daybreak.SaveError, match="made with the seed 7"):
        saved(coop, seed=8)


def test_the_log_is_read_by_time_and_kind(saved, coop):
    world = saved(coop)
    world.send("ana", "join")
    world.advance(21_000)
    world = saved(coop)
    assert [entry["now"] for entry in world.log("tick")] == [7000, 14_000, 21_000]
    assert [entry["name"] for entry in world.log(since=8000, until=14_000)] == ["tick", "time_passes"]
    assert world.log("joined") == [
        {
            "now": 0,
            "name": "joined",
            "data": {"player": "ana", "first_time": True},
            "message": "ana joined.",
            "seen_by": None,
        }
    ]
    with pytest.raises(ValueError, match="Did you mean `tick`"):
        world.log("tik")
