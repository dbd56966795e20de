"""Whatever play has reached, the same rules can take up again."""

import pytest

import daybreak

# Each lamp's speed takes a twentieth of a step's work to read.
DEAR = """
state:
  world: {n: whole, depth: {start: 90000}}
  lamps: {each: lamp}
clocks:
  burning:
    for: lamp in lamps
    every: 1s
    speed: 1 + count(i for i in 1..world.depth if i < 0 and i + i + i + i + i + i + i < 0)
"""


def test_work_that_play_spread_over_many_steps_fits_the_opening_step(folder, make_rules):
    with daybreak.World.open("w.db", make_rules(DEAR)) as world:
        for _ in range(25):
            world.apply("create lamps")
        with pytest.raises(daybreak.RuleError, match="divides by zero"):
            world.apply("world.n = floor(1 / world.n)")
        world.apply("world.n = 1")  # an undone step leaves nothing to be read again
        with pytest.raises(daybreak.RuleError, match="too much work"):
            world.apply("world.depth += 0")
        world.advance(1500)
        before = world.state()
    with daybreak.World.open("w.db", make_rules(DEAR)) as world:
        assert world.state() == before


@pytest.mark.parametrize(
    "trouble",
    [
        "rules: {r: {whenever: world.hours >= 3, do: world.share = 1 / world.fuel}}",
        "change: {clocks: {wick: {speed: if world.hours >= 3 then 1 / world.fuel else 1}}}",
    ],
)
def test_a_save_that_stands_at_a_failed_step_opens_and_can_be_mended(folder, make_rules, trouble):
    rules = make_rules(
        """
        state: {world: {fuel: whole, share: number}}
        events: {chime: }
        clocks: {hours: {every: 1s, fires: chime}, wick: {every: 1s}}
        """,
        trouble,
    )
    unsaved = daybreak.World(rules)
    with daybreak.World.open("w.db", rules) as saved:
        for world in (saved, unsaved):
            with pytest.raises(daybreak.RuleError):
                world.advance(5000)
    with daybreak.World.open("w.db", rules) as saved:
        for world in (saved, unsaved):
            with pytest.raises(daybreak.RuleError):
                world.advance(0)
            world.apply("world.fuel = 2")
            world.advance(2000)
        assert saved.state() == unsaved.state()


def test_a_map_that_a_command_was_given_opens_again_whatever_its_keys(folder, make_rules):
    rules = make_rules("""
        state: {world: {marks: map of whole to whole}}
        commands: {mark: {args: {marks: map of whole to whole}, do: world.marks = marks}}
    """)
    sharing_a_hash = {str(n * (2**61 - 1)): 1 for n in range(1, 20)}
    with daybreak.World.open("w.db", rules) as world:
        world.send("ana", "join")
        world.send("ana", "mark", sharing_a_hash)
    with daybreak.World.open("w.db", rules) as world:
        assert world.get("world.marks") == sharing_a_hash
