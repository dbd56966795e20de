"""What the pages draw, without a browser: two runs side by side, and the tests."""

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

from functools import partial

from daybreak.packs.stack import SHIPPED
from daybreak.studio import suite
from daybreak.studio.curves import EditableCurve
from daybreak.studio.folder import Declined
from daybreak.studio.play.recording import record
from daybreak.studio.play.sandbox import Sandbox
from daybreak.studio.scenarios import FIRST_LOOK, Subject
from daybreak.studio.search import Index, words_of
from daybreak.studio.see import charts
from daybreak.studio.see.side_by_side import in_words
from daybreak.studio.sweeps import plan_for, sweep_for


def test_plots_run_over_game_time_whatever_a_minute_takes(write, setup_of, see):
    steps = "[ana.join(), ana.money = 20000, wait until world.mornings == 2]"
    path = write("two.scenario.yaml", f"players: [ana]\nsteps: {steps}").resolve()
    setup = setup_of("coop", minute_length="2s")
    assert not see(setup, path).separations.get("ana.money")

    runs = see(setup_of("coop", minute_length="2s", pass_out_cap="300"), path)
    chart = charts.over_time(runs, "ana.money")
    assert runs.worth_plotting(1) == ["ana.money"]
    assert [[point.y for point in line] for line in chart.lines] == [
        [500, 20000, 19000, 18000],
        [500, 20000, 19700, 19400],
    ]
    assert [point.x for point in chart.lines[1]] == [360, 360, 360 + 1440, 360 + 2880]
    assert chart.mark == 360 + 1440


def test_a_difference_that_no_line_tells_is_found_in_the_values(write, setup_of, see):
    steps = "[ada.join(), wait 10s]"
    path = write("quiet.scenario.yaml", f"packs: [lighthouse]\nplayers: [ada]\nsteps: {steps}").resolve()
    runs = see(setup_of("lighthouse", tide_bells="2"), path)
    assert not any(pair.differs for pair in runs.pairs)
    assert (runs.divergence.moment.stamp, *in_words(runs.divergence)) == (
        "12:30 PM",
        "world.tide is 11",
        "world.tide is 0",
    )


def test_a_value_that_differs_only_for_a_while_is_plotted_and_an_equal_one_is_not(write, setup_of, see):
    steps = "[ana.join(), ana.money = 20000, wait until world.mornings == 1, wait 1m, ana.money = 501]"
    path = write("reset.scenario.yaml", f"players: [ana]\nsteps: {steps}").resolve()
    runs = see(setup_of("coop", pass_out_cap="300"), path)
    assert (runs.ending, runs.worth_plotting(2)) == ([], ["ana.money"])


def test_the_studio_and_the_terminal_tell_the_same_divergence(ferry, make_pack, cli, setup_of, see):
    make_pack("dear", "change: {params: {fare: 5}}", ["ferry"])
    path = (ferry / "scenarios/crossing.scenario.yaml").resolve()
    runs = see(setup_of(ferry, fare="5"), path)
    told = cli("diff", "ferry", "dear", path, "--json").json["scenarios"][0]["parting"]
    assert list(told) == ["step", "origin", "moment", "a", "b", "values"]
    assert (told["step"], told["moment"]) == (runs.divergence.step, vars(runs.divergence.moment))
    marked = runs.rows()[runs.divergence.line]
    assert (*told["a"], *told["b"]) == in_words(runs.divergence) == (marked.base.text, marked.tweak.text)


def test_a_value_that_is_even_again_when_its_wait_ends_still_differs(make_pack, write, setup_of, see):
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
    runs = see(setup_of("lamp", bright="2"), path)
    assert (runs.divergence, runs.differs, runs.worth_plotting(1)) == (None, True, ["world.light"])


@pytest.mark.parametrize(("pack", "first"), [("coop", "late-nights"), ("classic", "comparison")])
def test_the_first_scenario_is_one_that_plays_under_the_stack(bench_on, pack, first):
    assert bench_on(pack).scenarios[0].path.name == f"{first}.scenario.yaml"


def test_the_timeline_marks_the_banners_difference_and_a_failed_check_gives_only_its_culprits(setup_of, see):
    setup = setup_of("lighthouse", lamp_size="3")
    runs = see(setup, SHIPPED / "lighthouse/scenarios/a-good-night.scenario.yaml")
    first, rows = runs.divergence, runs.rows()
    marked = rows[first.line]
    assert (marked.moment.stamp, marked.base.text, marked.tweak.text) == ("8:00 PM", *in_words(first))
    assert next(row for row in rows if row.differs) is marked
    assert "ada.fill()" in [row.base.text for row in rows[first.line - 2 : first.line]]
    failed = [entry.text for entry in runs.tweak.entries if entry.text.startswith("Not so")]
    assert failed[0] == "Not so: world.oil_in_lamp is 0."


def test_a_pack_with_no_view_is_plotted_over_real_time(ferry, setup_of, see):
    runs = see(setup_of(ferry), (ferry / "scenarios/crossing.scenario.yaml").resolve(), "ana.coins * 2")
    chart = charts.over_time(runs, "ana.coins * 2")
    assert [point.y for point in chart.lines[0]] == [20, 14]
    assert chart.x.ticks[-1] == (2000, "2s")


def test_a_dragged_point_keeps_the_name_along_the_axis_that_it_did_not_move(coop):
    curve = EditableCurve.of(coop, "rest")
    chart = curve.chart(curve)
    assert curve.dragged(1, (26 * 60 - 1, 0.2512), chart) == [("midnight", "100%"), ("day_ends", "25%")]
    assert curve.with_another(chart)[1] == ("1:00 AM", "75%")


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
        record(bench.folder, bench.setup, Sandbox.of(bench.setup.base.rules), "Nothing happens")
    assert not list(outside.iterdir())


def test_nothing_is_recorded_through_a_link_out_of_its_pack_though_it_stays_in_the_folder(bench_on, ferry):
    (ferry / "scenarios").symlink_to((ferry / "scenarios").rename("mine").resolve())
    bench = bench_on("ferry")
    with pytest.raises(Declined, match="takes it out of its pack"):
        record(bench.folder, bench.setup, Sandbox.of(bench.setup.base.rules), "Nothing happens")
    assert [path.name for path in (ferry / "scenarios").iterdir()] == ["crossing.scenario.yaml"]


def test_a_value_that_cannot_be_worked_out_leaves_a_gap_with_its_reason(setup_of, see):
    runs = see(setup_of("coop", pass_out_cap="300"), FIRST_LOOK, name := "1000 / (ana.money - 10800)")
    base, tweak = charts.over_time(runs, name).lines
    assert None not in [point.y for point in [*base, *tweak[:-1]]]
    assert (tweak[-1].y, tweak[-1].text) == (None, "no value")
    assert runs.sides(name)["base"].first_gap() is None
    assert runs.sides(name)["tweak"].first_gap()[1].reason == "This divides by zero."


def test_a_value_that_becomes_none_is_not_drawn_as_the_one_before(setup_of, see):
    runs = see(setup_of("coop"), FIRST_LOOK, "ana.bedtime")
    assert [point.y for point in charts.over_time(runs, "ana.bedtime").lines[0]][:3] == [None, 23 * 60, None]


def test_a_wait_that_never_comes_ends_the_playing_and_is_left_out_of_the_plot(setup_of, see, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.WAIT_UNTIL_STEPS", 5_000)
    runs = see(setup_of("coop", day_ends="1:00 AM"), FIRST_LOOK)
    assert runs.tweak.waited_in_vain and not runs.base.failure
    assert runs.tweak.failure.step.text == "wait until world.time == 1:00 AM"
    assert (runs.has_ending, runs.ending) == (False, [])
    assert charts.over_time(runs, "ana.money").x.ticks[-1][1] == "Day 5"


@pytest.mark.parametrize(
    ("words", "found", "reason"),
    [
        ("pass-out cap", "pass_out_cap", ""),
        ("PassOut", "pass_out_cap", ""),
        ("penalty", "pass_out_share", ""),
        ("fee", "pass_out_cap", "fee_cap"),
        ("speed", "minute_length", "day_clock"),
        ("overnight", "night_hour_minutes", ""),
        ("overnight", "day_ends", "machine_minutes_a_day"),
        ("speed", "pass_out_cap", None),
    ],
)
def test_a_search_reads_the_words_around_a_param_and_what_it_feeds(coop, words, found, reason):
    assert Index(coop).terms(("params", found)).reason(words_of(words)) == reason


@pytest.mark.parametrize(
    ("name", "typed", "cause", "form"),
    [
        ("pass_out_share", "0%..50% by 10", "could be 10% or 1000%", "0%, 5%, 10%"),
        ("pass_out_share", "0..50 by 10", "could be 50% or 5000%", "0%, 5%, 10%"),
        ("minute_length", "1,500ms", "could be `1500ms`", "0.35s, 0.7s"),
        ("minute_length", "0.01", "Expected a real duration", "0.35s, 0.7s"),
        ("pass_out_cap", "1,500", "could be `1500`", "0, 500, 1000"),
        ("pass_out_cap", "50-10", "is a subtraction", "0, 500, 1000"),
        ("pass_out_cap", "", "empty", "0, 500, 1000"),
    ],
)
def test_a_slip_in_a_sweeps_values_names_the_field_and_a_form_that_works(bench_on, name, typed, cause, form):
    bench = bench_on("coop")
    plan = partial(sweep_for, bench.setup, Subject(bench.scenarios[0]), measure="ana.money", seeds="1")
    with pytest.raises(Declined, match=rf"^Values: .*{cause}.* Write them like `{form}") as refusal:
        plan([(name, typed)])
    assert plan([(name, str(refusal.value).split("`")[-2])]).runs > 3


@pytest.mark.parametrize(
    ("varied", "aim", "seeds", "field"),
    [
        (("pass_out_cap", "300"), ("ana.money", "1"), "1", "Range"),
        (("pass_out_cap", "9..1"), ("ana.money", "1"), "1", "Range"),
        (("pass_out_cap", "1..9"), ("", "1"), "1", "Measure"),
        (("pass_out_cap", "1..9"), ("ana.mony", "1"), "1", "Measure"),
        (("pass_out_cap", "1..9"), ("ana.money", "lots"), "1", "Aim"),
        (("pass_out_cap", "1..9"), ("ana.money", "1"), "few", "Seeds"),
    ],
)
def test_a_slip_in_a_search_names_its_field_and_no_flag(bench_on, varied, aim, seeds, field):
    bench = bench_on("coop")
    with pytest.raises(Declined, match=f"^{field}") as refusal:
        plan_for(bench.setup, Subject(bench.scenarios[0]), [varied], [aim], seeds)
    assert "--" not in str(refusal.value)
