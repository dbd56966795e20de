"""`probe` on games whose time is meters and the real calendar, with no clock that ticks."""

import pytest

from daybreak.lab.probe.goal_search import GoalSearch
from daybreak.lab.probe.trial import Statistics, Trial
from daybreak.recording.moves import Send

SUN = """
    state:
      world: {eclipsed: switch}
    meters:
      sun: {rate: 7, per: 1h, stops_if: {eclipse: world.eclipsed}}
    view:
      days: floor(world.sun / 100)
"""


@pytest.fixture
def find(make_pack, cli):
    """What it finds, once the scenario that it wrote has been seen to fail."""

    def run(text):
        make_pack("game", text)
        finding = cli("probe", "game", "--plays", 40, "--json").json["finding"]
        return finding, cli("run", finding["file"]) if finding else None

    return run


def test_it_finds_an_hour_that_daylight_saving_leaves_out(find):
    finding, replayed = find(
        """
        state:
          world: {last_hour: whole or none, skipped: switch}
        rules:
          chime:
            whenever: world.last_hour != real.hour
            do:
              - {if: world.last_hour == 1 and real.hour == 3, do: world.skipped = true}
              - world.last_hour = real.hour
        invariants:
          every_hour: {that: not world.skipped}
        """
    )
    assert "starts_at: " in finding["scenario"]
    assert (replayed.status, "every_hour" in replayed.text) == (1, True)


@pytest.mark.parametrize("days", [SUN, "view: {days: real.day}"], ids=["meter", "real"])
def test_days_that_come_between_steps_are_slow_and_not_stuck(find, days):
    assert find(days) == (None, None)


def test_a_meter_that_stops_the_days_for_good_is_a_stuck_world(find):
    finding, replayed = find(f"{SUN}    commands:\n      hex: {{do: world.eclipsed = true}}")
    assert (finding["kind"], replayed.status) == ("stuck", 1)
    assert "eclipse" in " ".join(finding["problem"]["notes"])


def test_a_wait_for_a_day_ends_where_the_written_one_does(make_rules):
    trial = Trial(make_rules("view: {days: real.day}"), 0, Statistics())
    trial.start()
    trial.wait_for_day(trial.day + 2, 100)
    assert trial.simulation.now == 36 * 3_600_000


def test_a_wait_for_a_day_gives_up_though_daylight_saving_goes_on(make_rules):
    rules = make_rules("state: {world: {days: whole, hour: {is: real.hour}}}\nview: {days: world.days}")
    trial = Trial(rules, 0, reached := Statistics())
    trial.start()
    assert (trial.wait_for_day(1, 100_000), reached.steps) == (None, 22)


def test_rates_that_chase_each_other_are_found(find):
    finding, replayed = find("meters: {heat: {rate: if world.heat < 20 then 1 else -1, per: 1s}}")
    assert (finding["title"], replayed.status) == ("meters.heat fails", 1)


@pytest.mark.parametrize("need", ["player.hunger < 20", "real.hour == 17"])
def test_it_lets_time_pass_for_a_requirement_that_reads_what_moves(make_rules, need):
    rules = make_rules(
        f"""
        meters:
          hunger: {{for: player in players, start: 100, min: 0, rate: -1, per: 1m}}
        commands:
          eat: {{do: player.hunger += 10}}
          beg: {{requires: {{needy: {{that: {need}, else: Not now.}}}}, do: player.hunger += 1}}
        """
    )
    trial = Trial(rules, 0, reached := Statistics())
    trial.start()
    trial.send(Send("ana", "join")), trial.send(Send("ana", "eat"))
    for seed in range(3):
        GoalSearch(trial, None, seed).seek("beg")
    assert reached.commands["beg"]
