import pytest

TALLIES = """
events:
  caught: {fields: {angler: player, weight: number}}
  dawn:
tallies:
  catches: {when: caught, restart_when: dawn}
  weight_missed:
    for: p in players
    when: caught
    if: not p.online
    add: weight
    type: number
    restart_when: left
  happenings: {when: [caught, dawn]}
"""


@pytest.fixture
def world(make_world):
    return make_world(TALLIES, players=["ana", "bo"])


def catch(world, weight):
    return world.apply(f"emit caught(players['ana'], {weight})")


def test_a_tally_counts_until_its_restart(world):
    catch(world, 1)
    catch(world, 2)
    assert world.get("world.catches") == 2
    world.apply("emit dawn()")
    assert world.get("[world.catches, world.happenings]") == [0, 3]


def test_each_players_tally_has_its_own_condition_and_restart(world):
    catch(world, 9)
    world.send("bo", "leave")
    catch(world, 0.5)
    world.send("ana", "leave")
    catch(world, 2)
    assert world.get("p.weight_missed for p in players") == [2, 2.5]
    world.send("bo", "join")
    world.send("bo", "leave")
    assert world.get("p.weight_missed for p in players") == [2, 0]


def test_a_rule_reads_a_tally_with_its_own_event_counted_and_can_restart_it(make_world):
    world = make_world(
        TALLIES,
        """
        events: {hat_trick: }
        rules: {third: {when: caught, if: world.catches == 3, do: [emit hat_trick(), restart world.catches]}}
        """,
        players=["ana"],
    )
    assert [len(catch(world, 1)) for _ in range(6)] == [1, 1, 2, 1, 1, 2]
