import pytest

import daybreak

BLOCKS = """
commands:
  sort:
    do:
      - for: n in 1..5
        if: odd
        let: {odd: n mod 2 == 1, tenfold: n * 10}
        do: world.empty += tenfold
        else:
          if: n == 2
          do: world.empty += -2
          else: world.empty += 0
      - world.empty += 99
  swap:
    do:
      keep: let kept = world.seven
      one: world.seven = world.zero
      other: world.zero = kept
  remember:
    let: {was: world.seven, all_were: world.numbers}
    do: [world.seven = 0, world.numbers += 9, world.zero = was, world.empty = all_were]
  halve:
    do:
      if: world.zero != 0
      let: {part: floor(10 / world.zero)}
      do: world.seven = part
  grow:
    do: {for: n in world.numbers, do: world.numbers += n}
"""


def test_for_if_let_and_else_nest(sample):
    world = sample(BLOCKS)
    world.send("ana", "sort")
    assert world.get("world.empty") == [10, -2, 30, 0, 50, 99]


def test_named_lines_run_as_written_and_a_let_keeps_its_value(sample):
    world = sample(BLOCKS)
    world.send("ana", "swap")
    assert world.get("[world.zero, world.seven]") == [7, 0]


def test_the_names_under_let_are_worked_out_before_any_effect(sample):
    world = sample(BLOCKS)
    world.send("ana", "remember")
    assert world.get("world.zero") == 7
    assert world.get("world.empty") == [3, 1, 2]


def test_a_let_can_rely_on_the_if_beside_it(sample):
    world = sample(BLOCKS)
    world.send("ana", "halve")
    assert world.get("world.seven") == 7


def test_a_loop_goes_through_the_list_as_it_was(sample):
    world = sample(BLOCKS)
    world.send("ana", "grow")
    assert world.get("world.numbers") == [3, 1, 2, 3, 1, 2]


def test_a_name_ends_with_its_block(sample):
    with pytest.raises(daybreak.PackError, match="`inner`"):
        sample("commands: {leak: {do: [{if: world.lit, do: let inner = 1}, world.zero = inner]}}")
