import pytest

import daybreak

DICE = """
state:
  world: {rolls: list of whole, others: list of whole, zero: whole}
events: {turn: , crash: }
rules:
  roll: {when: turn, do: world.rolls += pick(1..1000)}
  fall_over: {when: crash, do: world.zero = floor(1 / world.zero)}
commands:
  botch: {do: [emit turn(), emit crash()]}
"""


def rolls(world, turns=8):
    for _ in range(turns):
        world.apply("emit turn()")
    return world.get("world.rolls")


def test_the_seed_decides_all_chance(make_world):
    assert rolls(make_world(DICE, seed=7)) == rolls(make_world(DICE, seed=7))
    assert len({tuple(rolls(make_world(DICE, seed=seed))) for seed in (0, 1, -1, 7, 2**70)}) == 5


def test_adding_a_rule_does_not_reshuffle_another(make_world):
    world = make_world(DICE, "rules: {early: {before: roll, do: world.others += pick(1..1000)}}")
    assert rolls(world) == rolls(make_world(DICE))
    assert world.get("world.others") != world.get("world.rolls")


def test_a_failed_step_gives_its_draws_back(make_world):
    world = make_world(DICE, players=["ana"])
    with pytest.raises(daybreak.RuleError):
        world.send("ana", "botch")
    assert rolls(world) == rolls(make_world(DICE))


def test_a_question_cannot_draw(make_world):
    with pytest.raises(daybreak.PackError, match="Chance"):
        make_world(DICE).get("pick(1..6)")


@pytest.mark.parametrize(
    ("draw", "shares"),
    [
        ("if chance(30%) then 1 else 0", {0: 0.7, 1: 0.3}),
        ("if chance(0) then 1 else 0", {0: 1}),
        ("if chance(100%) then 1 else 0", {1: 1}),
        ("pick(1..4)", {1: 0.25, 2: 0.25, 3: 0.25, 4: 0.25}),
        ("pick({1: 10%, 2: 0, 3: 0.3})", {1: 0.25, 3: 0.75}),
        ("first(shuffle([1, 2]))", {1: 0.5, 2: 0.5}),
        ("sum(shuffle(1..4))", {10: 1}),
    ],
)
def test_outcomes_come_as_often_as_they_should(make_world, draw, shares):
    world = make_world(DICE)
    world.apply(f"world.rolls = ({draw}) for i in 1..2000")
    drawn = world.get("world.rolls")
    # 0.04 is more than three standard deviations of a share of 2,000 draws.
    assert {n: drawn.count(n) / 2000 for n in set(drawn)} == pytest.approx(shares, abs=0.04)


@pytest.mark.parametrize(
    "draw", ["pick(world.others)", "pick({1: world.zero})", "if chance(2) then 1 else 0"]
)
def test_an_impossible_draw_fails(make_world, draw):
    with pytest.raises((daybreak.RuleError, daybreak.PackError)):
        make_world(DICE).apply(f"world.zero = {draw}")
