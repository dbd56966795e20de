import pytest

import daybreak

STATE = """
state:
  world: {level: whole, fired: whole, trail: list of text}
  player: {ready: switch}
  fires: {each: fire, heat: whole}
"""
HIGH = "rules: {high: {whenever: world.level > 2, do: world.fired += 1}}"


def test_it_runs_each_time_that_the_condition_turns_true(make_world):
    world, counts = make_world(STATE, HIGH), []
    for level in (1, 3, 4, 0, 5):
        world.apply(f"world.level = {level}")
        counts.append(world.get("world.fired"))
    assert counts == [0, 1, 1, 1, 2]


def test_a_condition_is_false_at_first_so_one_that_starts_true_runs(make_world):
    world = make_world(STATE, "rules: {low: {whenever: world.level == 0, do: world.fired += 1}}")
    assert world.get("world.fired") == 1


def test_what_is_true_only_in_the_middle_of_a_rule_does_not_count(make_world):
    world = make_world(
        STATE, HIGH, "commands: {spike: {do: [world.level = 9, world.level = 0]}}", players=["ana"]
    )
    world.send("ana", "spike")
    assert world.get("world.fired") == 0


def test_conditions_are_read_afresh_after_each_rule_so_a_vote_cannot_go_stale(make_world):
    world = make_world(
        STATE,
        """
        rules:
          veto: {whenever: world.level == 1, do: [world.level = 2, world.trail += "veto"]}
          stale: {whenever: world.level == 1, do: world.trail += "stale"}
          fresh: {whenever: world.level == 2, do: world.trail += "fresh"}
        """,
    )
    world.apply("world.level = 1")
    assert world.get("world.trail") == ["veto", "fresh"]


def test_a_rule_that_undoes_its_own_condition_is_ready_again(make_world):
    world = make_world(
        STATE, "rules: {drain: {whenever: world.level > 0, do: [world.level = 0, world.fired += 1]}}"
    )
    world.apply("world.level = 1")
    world.apply("world.level = 1")
    assert world.get("world.fired") == 2


def test_each_player_has_a_last_truth_of_their_own(make_world):
    world = make_world(
        STATE,
        """rules: {greet: {for: p in players, whenever: p.ready, do: 'world.trail += "{p}"'}}""",
        players=["ana", "bo"],
    )
    for name, ready in [("bo", "true"), ("ana", "true"), ("bo", "false"), ("bo", "true")]:
        world.apply(f"players['{name}'].ready = {ready}")
    assert world.get("world.trail") == ["bo", "ana", "bo"]


def test_a_new_thing_with_an_old_id_starts_false(make_world):
    world = make_world(
        STATE,
        """
        rules: {blaze: {for: fire in fires, whenever: fire.heat > 0, do: world.fired += 1}}
        commands:
          relight:
            args: {fire: fire}
            do:
              - remove fire
              - create fires["a"] with heat = 1
        """,
        players=["ana"],
    )
    world.apply("create fires['a'] with heat = 1")
    world.send("ana", "relight", "a")
    assert world.get("world.fired") == 2


def test_it_sees_changes_through_formulas_and_derived_fields(make_world):
    world = make_world(
        STATE,
        """
        state: {player: {waiting: {is: player.online and not player.ready}}}
        formulas: {awaited: p for p in players if p.waiting}
        rules: {go: {whenever: count(players) > 0 and count(awaited) == 0, do: world.fired += 1}}
        """,
        players=["ana", "bo"],
    )
    world.apply("players['ana'].ready = true")
    assert world.get("world.fired") == 0
    world.send("bo", "leave")
    assert world.get("world.fired") == 1


def test_it_may_read_a_clock_that_has_an_event(make_world):
    world = make_world(
        STATE,
        """
        clocks: {hours: {every: 1s, fires: chime}}
        events: {chime: , noon: {fields: {at: {is: now}}}}
        rules: {at_noon: {whenever: world.hours >= 12, do: emit noon()}}
        """,
    )
    assert [event.data for event in world.advance(20_000) if event.name == "noon"] == [{"at": 12_000}]


def test_it_cannot_wait_on_chance(make_world):
    with pytest.raises(daybreak.PackError, match="Chance"):
        make_world(STATE, "rules: {r: {whenever: chance(50%), do: world.fired += 1}}")


def test_two_rules_that_undo_each_other_fail_the_step(make_world):
    world = make_world(
        STATE,
        """
        rules:
          up: {whenever: world.level == 1, do: world.level = 2}
          down: {whenever: world.level == 2, do: world.level = 1}
        """,
    )
    with pytest.raises(daybreak.RuleError, match=r"rules\.up"):
        world.apply("world.level = 1")
    assert world.get("world.level") == 0


def test_thousands_of_things_can_turn_true_at_once_and_run_in_order_of_creation(make_world):
    world = make_world("""
        state:
          world: {last: whole, in_order: {start: true}}
          boats: {each: boat, number: whole, leaks: switch}
        commands:
          launch: {do: {for: n in 1..5000, do: create boats with number = n}}
          storm: {do: {for: boat in boats sorted by -boat.number, do: boat.leaks = true}}
        rules:
          patch:
            for: boat in boats if boat.number > 1
            whenever: boat.leaks
            do:
              - boat.leaks = false
              - world.in_order = world.in_order and boat.number > world.last
              - world.last = boat.number
    """)
    for command in ("join", "launch", "storm"):
        world.send("ana", command)
    assert world.get("world.in_order and world.last == 5000")
    assert world.get("boat.number for boat in boats if boat.leaks") == [1]
