"""A formula inside a loop is worked out once only where no turn can change it."""

import pytest

FLEET = """
state:
  world: {log_book: list of whole}
clocks:
  bells: {}
formulas:
  tonnage: sum(b.size for b in boats)
  rung: sum(world.bells for i in 1..1)
  die: sum(pick(1..9999) for i in 1..1)
  larger: {args: {than: whole}, is: count(b for b in boats if b.size > than)}
  doomed: sum(floor(b.size / world.zero) for b in boats)
commands:
  run:
    do:
      for: boat in boats
      do: [%s]
"""


@pytest.mark.parametrize(
    ("turn", "noted"),
    [
        ("world.log_book += tonnage", [6, 6, 6]),
        ("world.log_book += tonnage, boat.size += 1", [6, 7, 8]),
        ("world.log_book += tonnage, create boats", [6, 7, 8]),
        ("world.log_book += tonnage, remove boat", [6, 5, 3]),
        ("world.log_book += rung, world.bells += 2", [0, 2, 4]),
        ("world.log_book += larger(boat.size)", [2, 1, 0]),
        ("let n = boat.size, 'world.log_book += sum(larger(n) for i in 1..2)'", [4, 2, 0]),
        ("{if: boat.size > 1, do: world.log_book += tonnage}", [6, 6]),
        ("{if: boat.size > 3, do: world.log_book += doomed}", []),
    ],
)
def test_each_turn_sees_the_present_state(sample, turn, noted):
    assert run(sample, turn) == noted


def test_chance_is_drawn_at_each_turn(sample):
    assert len(set(run(sample, "world.log_book += die"))) == 3


def test_a_formula_over_all_things_can_stand_in_a_loop_over_them(sample):
    """At each of 20,000 turns it would be far more work than a step may do."""
    world = sample(FLEET % "create boats" + "  fill: {do: {for: i in 1..20000, do: create boats}}")
    world.send("ana", "fill")
    assert world.get("count(b for b in boats if b.size < tonnage)") == 20_000


def run(sample, turn):
    world = sample(FLEET % turn)
    for size in (1, 2, 3):
        world.apply(f"create boats with size = {size}")
    world.send("ana", "run")
    return world.get("world.log_book")
