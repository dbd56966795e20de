"""What the pages draw, without a browser: two runs side by side, the sandbox and the tests."""

from pathlib import Path

import pytest

pytest.importorskip("ruamel.yaml", reason="The `studio` extra is not installed.")

from itertools import count

from daybreak import PackError, Refused, RuleError
from daybreak.model.errors import Cancelled
from daybreak.packs.stack import SHIPPED
from daybreak.recording.moves import Send, Wait
from daybreak.studio import charts, forms, suite
from daybreak.studio.curves import EditableCurve
from daybreak.studio.folder import Declined
from daybreak.studio.recording import record
from daybreak.studio.sandbox import Sandbox
from daybreak.studio.setup import Setup
from daybreak.studio.side_by_side import SideBySide, in_words
from daybreak.studio.tweak import OFF, param_keys, step_keys


def test_plots_run_over_game_time_whatever_a_minute_takes(write):
    steps = "[ana.join(), ana.money = 20000, wait until world.mornings == 2]"
    path = write("two.scenario.yaml", f"players: [ana]\nsteps: {steps}").resolve()
    setup = Setup.of(["coop"]).with_edit(param_keys("minute_length"), "2s")
    assert not SideBySide(setup, path).separations.get("ana.money")

    runs = SideBySide(setup.with_edit(param_keys("pass_out_cap"), "300"), path)
    chart = charts.over_time(runs, "ana.money")
    assert runs.worth_plotting(1) == ["ana.money"]
    assert [[point.y for point in line] for line in chart.lines] == [
        [500, 20000, 19000, 18000],
        [500, 20000, 19700, 19400],
    ]
    assert [point.x for point in chart.lines[1]] == [360, 360, 360 + 1440, 360 + 2880]
    assert chart.mark == 360 + 1440


def test_a_difference_that_no_line_tells_is_found_in_the_values(write):
    steps = "[ada.join(), wait 10s]"
    path = write("quiet.scenario.yaml", f"packs: [lighthouse]\nplayers: [ada]\nsteps: {steps}").resolve()
    runs = SideBySide(Setup.of(["lighthouse"]).with_edit(param_keys("tide_bells"), "2"), path)
    assert not any(pair.differs for pair in runs.pairs)
    assert (runs.divergence.moment.stamp, *in_words(runs.divergence)) == (
        "12:30 PM",
        "world.tide is 11",
        "world.tide is 0",
    )


def test_a_value_that_differs_only_for_a_while_is_plotted_and_an_equal_one_is_not(write):
    steps = "[ana.join(), ana.money = 20000, wait until world.mornings == 1, wait 1m, ana.money = 501]"
    path = write("reset.scenario.yaml", f"players: [ana]\nsteps: {steps}").resolve()
    runs = SideBySide(Setup.of(["coop"]).with_edit(param_keys("pass_out_cap"), "300"), path)
    assert (runs.ending, runs.worth_plotting(2)) == ([], ["ana.money"])


def test_the_studio_and_the_terminal_tell_the_same_divergence(ferry, make_pack, cli):
    make_pack("dear", "change: {params: {fare: 5}}", ["ferry"])
    path = (ferry / "scenarios/crossing.scenario.yaml").resolve()
    runs = SideBySide(Setup.of([ferry]).with_edit(param_keys("fare"), "5"), path)
    told = cli("diff", "ferry", "dear", path, "--json").json["scenarios"][0]["parting"]
    assert list(told) == ["step", "origin", "moment", "a", "b", "values"]
    assert (told["step"], told["moment"]) == (runs.divergence.step, vars(runs.divergence.moment))
    marked = runs.rows()[runs.divergence.line]
    assert (*told["a"], *told["b"]) == in_words(runs.divergence) == (marked.base.text, marked.tweak.text)


def test_a_value_that_is_even_again_when_its_wait_ends_still_differs(make_pack, write):
    make_pack(
        "lamp",
        """
        params: {bright: 1}
        state: {world: {light: whole}}
        clocks: {pulse: {every: 1s, fires: pulsed}}
        events: {pulsed: {quiet: true}}
        rules: {blink: {when: pulsed, do: world.light = bright - world.light}}
        """,
    )
    path = write("blink.scenario.yaml", "packs: [lamp]\nsteps: [wait 2s]").resolve()
    runs = SideBySide(Setup.of(["lamp"]).with_edit(param_keys("bright"), "2"), path)
    assert (runs.divergence, runs.differs, runs.worth_plotting(1)) == (None, True, ["world.light"])


@pytest.mark.parametrize(("pack", "first"), [("coop", "late-nights"), ("classic", "comparison")])
def test_the_first_scenario_is_one_that_plays_under_the_stack(bench_on, pack, first):
    assert bench_on(pack).scenarios[0].path.name == f"{first}.scenario.yaml"


def test_the_timeline_marks_the_banners_difference_and_a_failed_check_gives_only_its_culprits():
    setup = Setup.of(["lighthouse"]).with_edit(param_keys("lamp_size"), "3")
    runs = SideBySide(setup, SHIPPED / "lighthouse/scenarios/a-good-night.scenario.yaml")
    first, rows = runs.divergence, runs.rows()
    marked = rows[first.line]
    assert (marked.moment.stamp, marked.base.text, marked.tweak.text) == ("8:00 PM", *in_words(first))
    assert next(row for row in rows if row.differs) is marked
    assert "ada.fill()" in [row.base.text for row in rows[first.line - 2 : first.line]]
    failed = [entry.text for entry in runs.tweak.entries if entry.text.startswith("Not so")]
    assert failed[0] == "Not so: world.oil_in_lamp is 0."


def test_a_pack_with_no_view_is_plotted_over_real_time(ferry):
    runs = SideBySide(
        Setup.of([ferry]), (ferry / "scenarios/crossing.scenario.yaml").resolve(), ["ana.coins * 2"]
    )
    chart = charts.over_time(runs, "ana.coins * 2")
    assert [point.y for point in chart.lines[0]] == [20, 14]
    assert chart.x.ticks[-1] == (2000, "2s")


def test_a_dragged_point_keeps_the_name_along_the_axis_that_it_did_not_move(coop):
    curve = EditableCurve.of(coop, "rest")
    chart = curve.chart(curve)
    assert curve.dragged(1, (26 * 60 - 1, 0.2512), chart) == [("midnight", "100%"), ("day_ends", "25%")]
    assert curve.with_another(chart)[1] == ("1:00 AM", "75%")


def test_the_sandbox_plays_its_trail_again_under_new_rules(ferry):
    setup = Setup.of([ferry])
    sandbox = Sandbox(setup.base.rules)
    for move in (Send("ana", "cross"), Wait(1000), Wait(1000), Send("ana", "cross")):
        sandbox.play(move)
    dearer = Sandbox(setup.with_edit(param_keys("fare"), "6").tweaked.rules, sandbox.trail)
    assert (dearer.left_out, dearer.scene().values["ana"]["coins"]) == (1, "4")
    assert dearer.trail[-1] == Wait(2000)
    with pytest.raises(Refused, match="You have only 4"):
        dearer.play(Send("ana", "cross"))


def test_the_sandbox_says_why_a_clock_stands_where_the_pack_does_not():
    sandbox = Sandbox(Setup.of(["lighthouse"]).base.rules, [])
    assert "bells is stopped: nobody on the rock." in sandbox.scene().status
    with pytest.raises(Declined, match="does not come by waiting"):
        sandbox.skip_to_next_day()


def test_the_sandbox_leaves_a_stopped_clock_to_a_status_line_that_reads_it(coop):
    sandbox = Sandbox(coop, [])
    assert sandbox.scene().status == list(sandbox.simulation.status().values()) != []


def test_the_sandbox_keeps_the_time_before_a_failing_step(make_rules):
    rules = make_rules(
        """
        state: {world: {part: whole}}
        clocks: {ticks: {every: 1s, fires: tick}}
        events: {tick: {quiet: true}}
        rules: {fail: {when: tick, do: world.part = floor(1 / (2 - world.ticks))}}
        """
    )
    for action in (lambda sandbox: sandbox.play(Wait(5000)), Sandbox.skip_to_next_message):
        with pytest.raises(RuleError):
            action(sandbox := Sandbox(rules, []))
        assert sandbox.trail == [Wait(1999)]


def test_the_sandbox_stops_when_it_is_cancelled(ferry):
    looks = count()
    sandbox = Sandbox(Setup.of([ferry]).base.rules, cancel=lambda: next(looks) > 50)
    with pytest.raises(Cancelled):
        sandbox.play(Wait(10**12))


@pytest.mark.parametrize("name", ["", "ana", "two words", "world", "fare", "if"])
def test_a_new_players_name_has_to_do_in_a_scenario(ferry, name):
    with pytest.raises(Declined):
        Sandbox(Setup.of([ferry]).base.rules).add_player(name)


def test_typed_arguments_are_played_and_recorded_exactly(bench_on, make_pack):
    make_pack(
        "notes",
        """
        state: {world: {note: text}}
        commands:
          note:
            args:
              {words: text, part: number, at: time, lasts: duration, to: list of player, by: player or none}
            do: world.note = "{words} {part * 3} {at} {lasts} {to} {by == none}"
        """,
    )
    bench = bench_on("notes")
    rules, typed = bench.setup.base.rules, ["a: b #c", "1/3", "6:30 PM", "1m30s", "[bo, ana]", "none"]
    slots = rules.commands["note"].arguments.items()
    sandbox = Sandbox(rules)
    given = [forms.read_argument(rules, *slot, text) for slot, text in zip(slots, typed, strict=True)]
    sandbox.play(Send("ana", "note", tuple(given)))
    assert record(bench.folder, bench.setup, sandbox.trail, "../A note!").name == "a-note.scenario.yaml"
    assert (
        "a: b #c 1 6:30 PM 1m30s bo, ana true" in Path("notes/scenarios/__snapshots__/a-note.txt").read_text()
    )
    with pytest.raises(Declined, match="already exists"):
        record(bench.folder, bench.setup, [], "A note")
    with pytest.raises(PackError, match="Expected a real duration"):
        forms.read_argument(rules, *list(slots)[3], "soon")


def test_a_recording_carries_unsaved_params_and_nothing_else(bench_on, cli):
    bench = bench_on("lighthouse", settings=["store_size=20"])
    trail = Sandbox(bench.setup.tweaked.rules).trail
    assert "store_size: 20" in record(bench.folder, bench.setup, trail, "Two keepers").read_text()
    assert cli("test").status == 0
    with pytest.raises(Declined, match="Save it under Keep first"):
        record(bench.folder, bench.setup.with_edit(step_keys("send_the_tug"), OFF), trail, "No tug")


def test_a_snapshot_is_not_accepted_from_a_pack_that_its_scenario_does_not_load(
    bench_on, ferry, make_pack, cli
):
    cli("test", "--update")
    make_pack("dear", "change: {params: {fare: 5}}", ["ferry"])
    bench = bench_on("dear")
    finding = suite.examine(bench.setup, bench.scenarios[0])
    assert finding.verdict.status == "changed"
    with pytest.raises(Declined, match="does not load `dear`"):
        suite.accept(bench.folder, bench.setup, finding)
    assert cli("test").status == 0


def test_no_snapshot_is_written_through_a_link_that_leads_out(bench_on, ferry, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (ferry / "scenarios/__snapshots__").symlink_to(outside)
    bench = bench_on("ferry")
    with pytest.raises(Declined, match="only inside the folder"):
        suite.accept(bench.folder, bench.setup, suite.examine(bench.setup, bench.scenarios[0]))
    with pytest.raises(Declined, match="only inside the folder"):
        record(bench.folder, bench.setup, [], "Nothing happens")
    assert not list(outside.iterdir())


def test_nothing_is_recorded_through_a_link_out_of_its_pack_though_it_stays_in_the_folder(bench_on, ferry):
    (ferry / "scenarios").symlink_to((ferry / "scenarios").rename("mine").resolve())
    bench = bench_on("ferry")
    with pytest.raises(Declined, match="takes it out of its pack"):
        record(bench.folder, bench.setup, [], "Nothing happens")
    assert [path.name for path in (ferry / "scenarios").iterdir()] == ["crossing.scenario.yaml"]
