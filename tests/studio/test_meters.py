"""Plots and the sandbox, for a game whose time is meters and the real calendar."""

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

from daybreak.recording.moves import Wait
from daybreak.studio.folder import Declined
from daybreak.studio.play.moves import Skip
from daybreak.studio.play.recording import record
from daybreak.studio.play.sandbox import Sandbox
from daybreak.studio.play.scene import Scene
from daybreak.studio.scenarios import first_start
from daybreak.studio.see import charts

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
def test_a_meter_has_a_corner_at_each_rate_bound_and_write_and_no_other(
    evening, make_pack, beat, setup_of, see
):
    make_pack("camp", CAMP.replace("beat: 1m", f"beat: {beat}"))
    runs = see(setup_of("camp"), evening)
    assert runs.worth_plotting(2) == ["ana.hunger"]
    assert drawn(runs, "ana.hunger") == [(0, 60), (15, 30), (45, 0), (50, 0), (50, 25), (60, 15)]


def test_an_expression_turns_at_its_own_milliseconds(evening, setup_of, see):
    runs = see(setup_of("camp"), evening, "min(ana.hunger, 45)", "real.hour == 3")
    assert drawn(runs, "min(ana.hunger, 45)")[:3] == [(0, 45), (7.5, 45), (15, 30)]
    assert drawn(runs, "real.hour == 3") == [(0, 0), (30, 0), (30, 1), (60, 1)]


@pytest.mark.parametrize(
    ("param", "value", "minute"),
    [("drain", "3", 0), ("least", "10", 35), ("meal", "20", 50), ("beat", "7s", None)],
)
def test_the_mark_is_where_two_lines_come_apart(evening, param, value, minute, setup_of, see):
    runs = see(setup_of("camp", **{param: value}), evening)
    assert charts.over_time(runs, "ana.hunger").mark == (minute and minute * MINUTE)


def test_the_sandbox_starts_as_a_scenario_does_and_is_saved_so(evening, bench_on):
    bench = bench_on("camp")
    sandbox = Sandbox.of(bench.setup.base.rules, first_start(bench.scenarios, bench.setup)).following(None)
    scene = Scene.of((sandbox := sandbox.playing(Wait(40 * MINUTE + 1000))).world)
    assert (scene.local_time, scene.players[0].fields[1].text) == ("2026-03-29 03:10:01", "about 4.983")
    saved = record(bench.folder, bench.setup, sandbox, "Late").read_text()
    assert "starts_at: 2026-03-29 01:30\ntime_zone: Europe/Paris\n" in saved


def test_skipping_goes_to_midnight_and_not_through_the_centuries(evening, make_pack, bench_on):
    make_pack("camp", "view: {days: real.day}")
    evening.write_text("starts_at: 2026-03-29 01:30\ntime_zone: Europe/Paris\nsteps: []")
    bench = bench_on("camp")
    sandbox = Sandbox.of(bench.setup.base.rules, first_start(bench.scenarios, bench.setup))
    sandbox = sandbox.following([Skip("day"), Skip("message")])
    assert isinstance(sandbox.turns[-1].refusal, Declined)
    assert Scene.of(sandbox.world).local_time == "2026-03-30 00:00"


def test_in_the_browser_a_meter_slopes_and_the_sandbox_keeps_real_time(evening, open_studio):
    window = open_studio("camp")
    line = window.page.get_by_role("figure", name="ana.hunger").locator("path.line")
    assert line.get_attribute("d").count("L") == 5
    window.tab("Play")
    window.sees("It is 2026-03-29 01:30")
    window.enter("How long to wait", "1h")
    window.sees("It is 2026-03-29 03:30")
