from math import inf

import pytest

from daybreak.host import limits

MINUTE, HOUR = 60_000, 3_600_000

MILL = """
params:
  limit: 1000000
state:
  world:
    watched: whole
    unwatched: whole
    spare: whole
clocks:
  wheel: {every: 1m, fires: turned}
events:
  turned:
  jammed:
commands:
  jam: {do: emit jammed()}
rules:
  grind:
    when: turned
    if: any(p.online for p in players)
    do: world.watched += 1
    else: world.unwatched += 1
  wear: {when: turned, do: world.spare = floor(1 / (limit - world.wheel))}
  seize: {when: jammed, do: world.spare = floor(1 / (world.spare - world.spare))}
"""
CLOG = "rules: {clog: {when: left, do: emit jammed()}}"


@pytest.fixture
def mill(rig, make_rules):
    return rig(make_rules(MILL))


def turns(mill):
    world = mill.game().world
    return world["watched"], world["unwatched"]


def test_a_day_of_coop_takes_fourteen_minutes_however_late_the_host_wakes(rig, coop):
    farm = rig(coop)
    ana = farm.join("ana")
    farm.wait(14 * MINUTE - 1, late_by=37)
    assert (ana.world["day"], ana.world["time"]) == (1, "1:50 AM")
    farm.wait(1)
    assert farm.simulation.log("morning", 0, None)[0]["now"] == 14 * MINUTE


def test_the_host_sleeps_until_something_is_due(rig, coop, mill):
    assert rig(coop).host.timeout == inf
    before = mill.turns
    mill.wait(HOUR)
    assert mill.turns - before == 60


def test_downtime_counts_once_and_with_nobody_connected(mill):
    mill.join("ana")
    mill.wait(2 * MINUTE)
    mill.crash(down_for=8 * HOUR)
    assert "8h" in mill.notices("absence")[0]
    mill.crash()
    assert turns(mill) == (2, 480)


def test_a_crash_while_making_up_downtime_pays_nothing_twice(mill):
    mill.crash(down_for=20 * HOUR, settle=False)
    mill.turn()
    assert mill.now == limits.TURN_STEPS * MINUTE
    mill.crash()
    assert turns(mill) == (0, 1200)


def test_nobody_joins_until_the_downtime_is_made_up(mill):
    mill.join("ana")
    mill.crash(down_for=20 * HOUR, settle=False)
    assert mill.join("ana").world["unwatched"] == 1200


@pytest.mark.parametrize("steady_runs_on", [True, False])
def test_a_suspension_counts_once_and_with_nobody_connected(mill, steady_runs_on):
    ana = mill.join("ana")
    mill.wait(MINUTE)
    mill.wall += 8 * HOUR
    mill.steady += 8 * HOUR * steady_runs_on
    mill.turn()
    assert ana.ending == "suspended"
    mill.crash()
    assert turns(mill) == (1, 480)


def test_a_long_quiet_spell_is_no_suspension(rig, coop):
    farm = rig(coop)
    ana = farm.join("ana")
    ana.do("pause")
    farm.wait(HOUR)
    assert ana.ending is None


def test_a_clock_set_back_takes_nothing_away_and_pays_nothing_twice(mill):
    ana = mill.join("ana")
    mill.wall -= 47 * HOUR
    mill.wait(10 * MINUTE)
    assert (mill.now, ana.ending) == (10 * MINUTE, None)
    mill.crash(down_for=40 * HOUR)
    assert mill.now == 10 * MINUTE
    mill.crash(down_for=9 * HOUR)
    assert mill.now == 10 * MINUTE + 2 * HOUR
    assert mill.simulation.log("clock_corrected", 0, None) == []


@pytest.mark.parametrize("is_running", [True, False])
def test_a_clock_set_far_back_is_a_correction_and_credit_goes_on(mill, is_running):
    mill.wait(MINUTE)
    mill.wall -= 49 * HOUR
    mill.turn() if is_running else mill.crash()
    assert (mill.now, len(mill.notices("clock_corrected"))) == (MINUTE, 1)
    mill.crash(down_for=HOUR)
    assert mill.now == MINUTE + HOUR
    [logged] = mill.simulation.log("clock_corrected", 0, None)
    assert "2d1h" in logged["message"]


def test_a_failing_rule_halts_the_clock_for_all_until_a_reload_mends_it(rig, make_rules):
    mill = rig(broken := make_rules(MILL, "change: {params: {limit: 2}}"))
    ana, bo = mill.join("ana"), mill.join("bo")
    mill.wait(10 * MINUTE)
    assert mill.now == 2 * MINUTE
    assert all("a rule failed" in client.display["halted"] for client in (ana, bo, mill.join("cy")))
    assert ("rules.wear" in ana.notices("halted")[0], bo.notices("halted")) == (True, [])
    mill.reload(broken)
    assert bo.display["halted"]
    mill.reload(make_rules(MILL))
    assert (bo.display["halted"], bo.world["watched"]) == (None, 2)
    mill.wait(MINUTE)
    assert bo.world["watched"] == 3


def test_a_rule_that_fails_after_a_command_halts_it_too(mill):
    ana = mill.join("ana")
    assert ana.command("jam")["code"] == "failed"
    mill.wait(5 * MINUTE)
    assert (bool(ana.display["halted"]), mill.now) == (True, 0)


def test_one_whose_leaving_failed_leaves_when_that_is_mended(rig, make_rules):
    mill = rig(make_rules(MILL, CLOG))
    ana = mill.join("ana")
    mill.join("bo").drop()
    mill.wait()
    assert ana.display["halted"]
    assert ana.players["bo"]["online"]
    mill.reload(make_rules(MILL))
    assert not ana.players["bo"]["online"]


@pytest.mark.parametrize("is_stopped", [True, False])
@pytest.mark.parametrize("is_watched", [True, False])
def test_a_world_that_nobody_can_leave_starts_halted_and_a_reload_mends_it(
    rig, make_rules, is_stopped, is_watched
):
    mill = rig(make_rules(MILL, CLOG))
    mill.join("ana"), mill.join("bo")
    if is_stopped:
        mill.host.stop()
    mill.crash(down_for=HOUR)
    assert "rules.seize" in mill.notices("halted")[0]
    if is_watched:
        assert mill.join("ana").display["halted"]
    assert mill.reload(make_rules(MILL))
    game = mill.game()
    assert game.display["halted"] is None
    assert [player["online"] for player in game.players.values()] == [is_watched, False]


def test_rules_that_do_not_fit_the_save_leave_the_old_ones_running(mill, make_rules):
    ana = mill.join("ana")
    mill.wait(2 * MINUTE)
    assert not mill.reload(make_rules(MILL, "change: {state: {world: {watched: {max: 1}}}}"))
    assert "must be at most 1, not 2" in mill.notices("reload_failed")[0]
    assert "not 2" not in ana.notices("reload_failed")[0]
    mill.wait(MINUTE)
    assert ana.world["watched"] == 3


def test_a_reload_tells_what_it_brought_about(mill, make_rules):
    ana = mill.join("ana")
    mill.wait(30_000)
    addition = (
        "events: {new: {message: Hello.}}\nrules: {greet: {whenever: world.spare == 0, do: emit new()}}"
    )
    assert mill.reload(make_rules(MILL, addition))
    assert [event["message"] for event in ana.saw("new")] == ["Hello."]
    mill.wait(30_000)
    assert (ana.world["watched"], ana.saw("left")) == (1, [])


def test_stopping_ends_no_day(rig, coop):
    farm = rig(coop)
    bo, ana = farm.join("bo"), farm.join("ana")
    ana.do("sleep")
    farm.host.stop()
    farm.turn()
    assert ana.ending == bo.ending == "stopping"
    assert len(farm.simulation.log("left", 0, None)) == 2
    assert farm.simulation.log("morning", 0, None) == []
