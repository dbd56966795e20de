from contextlib import suppress

import pytest

import daybreak


def test_a_new_thing_has_an_id_no_owner_and_its_start_values(world):
    world.apply("create boats['skiff']")
    assert world.get("boats['skiff'].id") == "skiff"
    assert world.get("boats['skiff'].owner") is None
    assert world.get("boats['skiff'].double") == 2


def test_with_gives_fields(world):
    world.apply("create boats['b{world.seven}'] with size = 4, owner = players['bo']")
    assert world.get("'{b} {b.size} {b.owner}' for b in boats") == ["b7 4 bo"]


def test_as_names_the_new_thing_for_the_lines_below(sample):
    world = sample("commands: {build: {do: [create boats as made, made.size = 5, world.favourite = made]}}")
    world.send("ana", "build")
    assert world.get("world.favourite != none and world.favourite.size == 5") is True


def test_things_are_listed_in_the_order_of_their_making(world):
    for name in "cab":
        world.apply(f"create boats['{name}']")
    assert world.get("boats") == ["c", "a", "b"]


def test_a_thing_with_no_id_gets_one_that_is_free(world):
    for effect in ("create boats['1']", "create boats['2']", "create boats", "create boats"):
        world.apply(effect)
    assert len(set(world.get("boats"))) == 4


def test_an_id_cannot_be_taken_twice(world):
    world.apply("create boats['skiff'] with size = 3")
    with pytest.raises(daybreak.RuleError, match="skiff"):
        world.apply("create boats['skiff']")
    assert world.get("boats['skiff'].size") == 3


def test_a_removed_thing_is_gone_from_the_fields_that_held_it(sample):
    world = sample("state: {world: {fleet: list of boat, berths: map of boat to whole}}")
    for effect in (
        "create boats['a']",
        "create boats['b']",
        "world.favourite = boats['a']",
        "world.fleet = boats",
        "world.berths = {b: 1 for b in boats}",
        "remove boats['a']",
    ):
        world.apply(effect)
    assert world.get("boats") == world.get("world.fleet") == ["b"]
    assert world.get("world.berths") == {"b": 1}
    assert world.get("world.favourite") is None


def test_a_loop_may_remove_and_create_what_it_goes_through(sample):
    world = sample("""
        commands:
          renew:
            do:
              for: old in boats
              do:
                - create boats["new {old}"]
                - remove old
    """)
    world.apply("create boats['a']")
    world.apply("create boats['b']")
    world.send("ana", "renew")
    assert world.get("boats") == ["new a", "new b"]


def test_a_loop_skips_a_thing_that_an_earlier_turn_removed(sample):
    world = sample("""
        commands:
          duel:
            do:
              for: boat in boats
              do:
                for: other in boats if other != boat
                do: remove other
    """)
    world.apply("create boats['a']")
    world.apply("create boats['b']")
    world.send("ana", "duel")
    assert world.get("boats") == ["a"]


def test_a_removed_thing_cannot_be_kept(sample):
    world = sample("""
        events: {docked: {fields: {boat: boat}}}
        rules:
          scrap: {when: docked, do: remove boat}
          admire: {when: docked, do: world.favourite = boat}
    """)
    world.apply("create boats['a']")
    with suppress(daybreak.RuleError):
        world.apply("emit docked(boats['a'])")
    assert world.get("world.favourite") is None
