"""Procedures run in place, where `emit` runs later."""

import pytest

from daybreak import PackError, RuleError

TILL = """
state:
  world: {till: whole, seen: list of whole}
  crates: {each: crate}
procedures:
  pay:
    args: {amount: {type: whole, min: 0}}
    if: world.till < 100
    do: {add: world.till += amount}
    else: world.till = 0
  clear: {for: crate in crates, do: remove crate}
  gamble: {do: world.till += pick(1..1000)}
commands:
  twice: {do: [pay(5), world.seen += world.till, pay(7), world.seen += world.till]}
"""


def test_the_next_line_sees_what_it_did(make_world):
    world = make_world(TILL, players=["ana"])
    world.send("ana", "twice")
    assert world.get("world.seen") == [5, 12]


def test_it_takes_its_else(make_world):
    world = make_world(TILL)
    for _ in range(2):
        world.apply("pay(100)")
    assert world.get("world.till") == 0


def test_a_variant_changes_one_line_for_every_caller(make_world):
    world = make_world(
        TILL, "change: {procedures: {pay: {do: {add: world.till += 2 * amount}}}}", players=["ana"]
    )
    world.send("ana", "twice")
    assert world.get("world.seen") == [10, 24]


def test_an_argument_past_its_bound_fails_the_step_and_names_the_caller(make_world):
    world = make_world(TILL, "commands: {rob: {do: [pay(1), pay(-6)]}}", players=["ana"])
    with pytest.raises(RuleError, match="`amount` cannot go below 0, to -6") as error:
        world.send("ana", "rob")
    assert (error.value.rule, world.get("world.till")) == ("commands.rob", 0)


def test_a_loop_passes_over_what_a_procedure_has_removed(make_world):
    sweep = "commands: {sweep: {do: {all: {for: crate in crates, do: [clear(), world.till += 1]}}}}"
    world = make_world(TILL, sweep, players=["ana"])
    for _ in range(3):
        world.apply("create crates")
    world.send("ana", "sweep")
    assert world.get("world.till") == 1


def test_it_draws_from_the_stream_of_its_caller(make_world):
    through, direct = (
        make_world(TILL, f"rules: {{luck: {{when: started, do: {effect}}}}}").get("world.till")
        for effect in ("gamble()", "world.till += pick(1..1000)")
    )
    assert through == direct > 0


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("procedures: {a: {do: b()}, b: {do: a()}}", "circle"),
        ("rules: {r: {when: started, do: pay()}}", "takes 1"),
        ("rules: {r: {when: started, do: pya(1)}}", "Did you mean `pay`"),
        ("formulas: {f: pay(1)}", "`pay` is a procedure"),
        ("procedures: {emit: {do: pay(1)}}", "already has a meaning"),
    ],
)
def test_mistakes(make_rules, more, words):
    with pytest.raises(PackError, match=words):
        make_rules(TILL, more)
