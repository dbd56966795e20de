import pytest

GUARDED = """
state:
  world: {days: {type: whole, start: 5}}
  player: {coins: whole}
clocks:
  rent: {every: 1s, fires: rent_due}
events: {rent_due: }
rules:
  pay_rent: {when: rent_due, for: p in players, do: p.coins -= 1}
commands:
  borrow: {do: [player.coins -= 5, player.coins += 5]}
  spend: {do: player.coins -= 5}
  turn_back: {do: world.days -= 1}
invariants:
  no_debt: {about: Nobody owes., for: p in players, that: p.coins >= 0}
  days_rise: {never_falls: world.days}
"""


@pytest.fixture
def run(cli, make_pack, write):
    def run(*steps):
        make_pack("guarded", GUARDED)
        write("guarded/a.scenario.yaml", f"players: [ana]\nsteps: [ana.join(), {', '.join(steps)}]")
        return cli("run", "guarded/a.scenario.yaml")

    return run


def test_an_invariant_is_read_only_at_the_end_of_a_step(run):
    assert run("ana.borrow()").status == 0


@pytest.mark.parametrize("steps", [["ana.spend()"], ["ana.coins = -5"], ["ana.coins = 2", "wait 1m"]])
def test_a_step_that_breaks_one_fails_the_scenario(run, steps):
    outcome = run(*steps)
    assert outcome.status == 1
    assert "invariants.no_debt" in outcome.err
    assert "Nobody owes." in outcome.err
    assert "p.coins is -" in outcome.err


def test_a_broken_invariant_is_no_refusal(run):
    assert run("refuse ana.spend()").status == 1


def test_no_rule_may_lower_what_never_falls(run):
    outcome = run("ana.turn_back()")
    assert outcome.status == 1
    assert "from 5 to 4" in outcome.err


def test_a_scenario_itself_may_set_it_back(run):
    assert run("world.days = 1", "ana.borrow()", "expect world.days == 1").status == 0


def test_an_embedded_world_does_not_check_them(make_world):
    world = make_world(GUARDED, players=["ana"])
    world.send("ana", "spend")
    assert world.get("players['ana'].coins") == -5
