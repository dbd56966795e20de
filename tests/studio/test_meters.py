"""Plots and the sandbox, for a game whose time is meters and the real calendar."""

import pytest

pytest.importorskip("ruamel.yaml", reason="The `studio` extra is not installed.")

from daybreak.recording.moves import Wait
from daybreak.studio import charts
from daybreak.studio.folder import Declined
from daybreak.studio.recording import record
from daybreak.studio.sandbox import Sandbox
from daybreak.studio.scenarios import first_start
from daybreak.studio.setup import Setup
from daybreak.studio.side_by_side import SideBySide
from daybreak.studio.tweak import param_keys

MINUTE = 60_000

CAMP = """
    params: {drain: 2, least: 0, beat: 1m, meal: 25}
    meters:
      hunger:
        for: player in players
        start: 60
        min: least
        rate: if player.hunger > 30 then -drain else -1
        per: 1m
    clocks:
      pulse: {every: beat, fires: pulsed}
    events:
      pulsed: {quiet: true}
    commands:
      eat: {do: player.hunger += meal}
    view: {heading: "Day {real.day_of_month}"}
"""


@pytest.fixture
def evening(make_pack, write):
    make_pack("camp", CAMP)
    steps = "[ana.join(), wait 50m, ana.eat(), {while: ana.hunger > 15, at_most: 9, do: [wait 5m]}]"
    head = "starts_at: 2026-03-29 01:30\ntime_zone: Europe/Paris\nplayers: [ana]"
    return write("camp/evening.scenario.yaml", f"{head}\nsteps: {steps}").resolve()


def drawn(runs, name):
    return [(point.x / MINUTE, point.y) for point in charts.over_time(runs, name).lines[0]]


@pytest.mark.parametrize("beat", ["1m", "7s", "5h"])
def test_a_meter_has_a_corner_at_each_rate_bound_and_write_and_no_other(evening, make_pack, beat):
    make_pack("camp", CAMP.replace("beat: 1m", f"beat: {beat}"))
    runs = SideBySide(Setup.of(["camp"]), evening)
    assert runs.worth_plotting(2) == ["ana.hunger"]
    assert drawn(runs, "ana.hunger") == [(0, 60), (15, 30), (45, 0), (50, 0), (50, 25), (60, 15)]


def test_an_expression_turns_at_its_own_milliseconds(evening):
    runs = SideBySide(Setup.of(["camp"]), evening, ["min(ana.hunger, 45)", "real.hour == 3"])
    assert drawn(runs, "min(ana.hunger, 45)")[:3] == [(0, 45), (7.5, 45), (15, 30)]
    assert drawn(runs, "real.hour == 3") == [(0, 0), (30, 0), (30, 1), (60, 1)]


@pytest.mark.parametrize(
    ("param", "value", "minute"),
    [("drain", "3", 0), ("least", "10", 35), ("meal", "20", 50), ("beat", "7s", None)],
)
def test_the_mark_is_where_two_lines_come_apart(evening, param, value, minute):
    runs = SideBySide(Setup.of(["camp"]).with_edit(param_keys(param), value), evening)
    assert charts.over_time(runs, "ana.hunger").mark == (minute and minute * MINUTE)


def test_the_sandbox_starts_as_a_scenario_does_and_is_saved_so(evening, bench_on):
    bench = bench_on("camp")
    sandbox = Sandbox(bench.setup.base.rules, zone=first_start(bench.scenarios, bench.setup))
    sandbox.play(Wait(40 * MINUTE + 1000))
    scene = sandbox.scene()
    assert (scene.local_time, scene.values["ana"]["hunger"]) == ("2026-03-29 03:10:01", "about 4.983")
    saved = record(bench.folder, bench.setup, sandbox.trail, "Late", sandbox.zone).read_text()
    assert "starts_at: 2026-03-29 01:30\ntime_zone: Europe/Paris\n" in saved


def test_skipping_goes_to_midnight_and_not_through_the_centuries(evening, make_pack, bench_on):
    make_pack("camp", "view: {days: real.day}")
    evening.write_text("starts_at: 2026-03-29 01:30\ntime_zone: Europe/Paris\nsteps: []")
    bench = bench_on("camp")
    sandbox = Sandbox(bench.setup.base.rules, zone=first_start(bench.scenarios, bench.setup))
    sandbox.skip_to_next_day()
    assert sandbox.scene().local_time == "2026-03-30 00:00"
    with pytest.raises(Declined):
        sandbox.skip_to_next_message()
    assert sandbox.scene().local_time < "2040"


def test_in_the_browser_a_meter_slopes_and_the_sandbox_keeps_real_time(evening, open_studio):
    window = open_studio("camp")
    line = window.page.get_by_role("figure", name="ana.hunger").locator("path.line")
    assert line.get_attribute("d").count("L") == 5
    window.tab("Play")
    window.sees("Real time: 2026-03-29 01:30")
    window.press("A real hour on")
    window.sees("Real time: 2026-03-29 03:30")
