"""What `sweep` and `diff` make of many seeds, on a game of dice whose answers are known."""

import csv
import statistics
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

DICE = """
    params:
      bonus: 0
      sides: 6
      salt: 0
      style: plain
    state:
      world: {total: whole, last: whole, rolls: whole}
    clocks:
      turn: {every: 1m, fires: turned}
    events:
      turned: {quiet: true}
    rules:
      roll:
        when: turned
        do:
          - for: wasted in 1..salt
            do: world.last = pick(1..sides)
          - world.last = pick(1..sides)
          - world.total += world.last + bonus
          - world.rolls += 1
"""
FILE = "a.scenario.yaml"
SIX = "six=time until world.last == 6"
TOTALS = "total=world.total at each turned"


@pytest.fixture
def dice(make_pack, write):
    make_pack("dice", DICE)
    return lambda steps="wait 5m", rest="": write(FILE, f"packs: [dice]\nsteps: [{steps}]\n{rest}")


@pytest.fixture
def sweep(cli, dice):
    dice()
    return lambda *arguments: cli("sweep", FILE, "--jobs", 1, *arguments)


@pytest.fixture
def diff(cli, dice, make_pack):
    dice()

    def run(variant, *arguments):
        make_pack("other", variant, extends=["dice"])
        return cli("diff", "dice", "other", FILE, "--jobs", 1, *arguments)

    return run


def measured(result, name):
    return [row["measures"][name] for row in result["rows"]]


def lines(outcome):
    return [" ".join(line.split()) for line in outcome.out.splitlines()]


def texts_of(picture):
    return {element.text for element in ElementTree.parse(picture).iter("{http://www.w3.org/2000/svg}text")}


def test_the_summary_is_that_of_the_rows(sweep):
    options = ["--seeds", 21, "--measure", "world.total"]
    result = sweep(*options, "--json").json
    totals, summary = sorted(measured(result, "world.total")), result["summary"][0]["measures"]["world.total"]
    mean, margin = statistics.mean(totals), 2.085963 * statistics.stdev(totals) / 21**0.5
    assert (summary["mean"], *summary["interval"]) == approx((mean, mean - margin, mean + margin))
    assert summary["interval"][0] < 17.5 < summary["interval"][1]
    assert (summary["median"], summary["percentiles"]["90"]) == (totals[10], totals[18])
    line = f"{totals[10]} {totals[2]} to {totals[18]} {mean:.1f} {mean - margin:.1f} to {mean + margin:.1f}"
    assert line in lines(sweep(*options))


def test_one_seed_gets_the_overview_alone(sweep):
    options = ["--vary", "bonus=0,9", "--measure", "world.rolls"]
    assert lines(sweep(*options))[2:] == ["0 5", "9 5"]
    result = sweep(*options, "--json").json
    assert (result["summary"][0]["measures"]["world.rolls"]["interval"], result["comparisons"]) == (None, [])


def test_runs_that_never_got_there_count_as_the_longest(sweep):
    options = ["--seeds", 41, "--measure", SIX]
    result = sweep(*options, "--json", "--csv", "a.csv").json
    waits, summary = measured(result, "six"), result["summary"][0]["measures"]["six"]
    ended, never = sorted(filter(None, waits)), waits.count(None)
    assert 5 < never < 20 and ended[20] > statistics.median(ended)
    assert (summary["never"], summary["median"], summary["mean"]) == (never, ended[20], None)
    assert [row["never"] for row in result["rows"]] == [[] if wait else ["six"] for wait in waits]
    assert Path("a.csv").read_text().count(",never,") == never
    assert f"{ended[20] // 60_000}m 1m to never unknown {never}" in lines(sweep(*options))


def test_a_wait_is_compared_and_drawn_although_some_runs_never_end(sweep):
    outcome = sweep("--vary", "sides=6,5", "--seeds", 20, "--measure", SIX, "--plot", "a.svg")
    assert "5 never in 20 of 20" in lines(outcome)
    assert "later, 0 sooner later, more than chance" in "\n".join(lines(outcome))
    assert {"never", "20 of 20", "six (minutes)"} <= texts_of("a.svg")


def test_a_measure_over_time_has_a_summary_and_a_column_for_each_reading(sweep):
    options = ["--set", "sides=1", "--seeds", 2, "--measure", "total=world.total at each 2m"]
    summary = sweep(*options, "--json", "--csv", "a.csv").json["summary"][0]["measures"]["total"]
    assert [(one["at"], one["median"]) for one in summary["readings"]] == [(120_000, 2), (240_000, 4)]
    assert Path("a.csv").read_text().splitlines()[:2] == [
        "seed,total: time 2m,total: time 4m,setbacks,failure",
        "0,2,4,,",
    ]
    assert "4m 4 4 4 4" in lines(sweep(*options))


def test_runs_of_different_lengths(sweep, dice):
    dice("wait until world.total >= 15")
    options = ["--vary", "bonus=0,2", "--seeds", 12, "--measure", TOTALS]
    result = sweep(*options, "--json", "--csv", "a.csv", "--plot", "a.svg").json
    plain, helped = measured(result, "total")[:12], measured(result, "total")[12:]
    counts = [one["count"] for one in result["summary"][0]["measures"]["total"]["readings"]]
    assert counts == [sum(len(run) > at for run in plain) for at in range(max(map(len, plain)))]
    assert len({len(row) for row in csv.reader(Path("a.csv").read_text().splitlines())}) == 1
    assert result["comparisons"][0]["difference"] == approx(2 * statistics.mean(map(len, helped)))
    texts = texts_of("a.svg")
    assert {"bonus = 0", "bonus = 2", "turned"} <= texts and any("Dotted" in text for text in texts)
    assert Path("a.svg").read_text().count("PolyCollection_") == 4


@pytest.mark.parametrize("seeds", [1, 3])
def test_every_kind_of_measure_is_told_and_drawn(sweep, seeds):
    measures = [
        "style at each 1m",
        "world.last > 3 at each 1m",
        "world.total at each 1h",
        "time until world.last == 7",
        "style when world.last == 6",
        "world.rolls > 2 when world.last == 6",
    ]
    options = [part for measure in measures for part in ("--measure", measure)]
    outcome = sweep(*options, "--seeds", seeds, "--plot", "a.svg", "--csv", "a.csv")
    assert outcome.status == 0 and "world.total at each 1h 0 readings" in lines(outcome)
    assert {"plain", "never"} <= texts_of("a.svg")


def test_a_long_series_is_thinned_in_the_terminal(sweep, dice):
    dice("wait 100m")
    told = lines(sweep("--measure", "rolls=world.rolls at each turned"))
    assert "rolls 100 readings, 1 in 9 of them shown" in told
    assert told[-3:] == ["90 90", "99 99", "100 100"]


def test_the_same_seeds_show_a_gap_far_smaller_than_the_spread(sweep):
    options = ["--vary", "bonus=0,1", "--seeds", 4, "--measure", "world.total", "--measure", "world.rolls"]
    told = lines(sweep(*options))
    assert "1 +5 +5 higher, more than chance" in told and "1 0 0 the same on every seed" in told
    assert "1 +5 +5 too few seeds to tell" in lines(sweep(*options, "--seeds", 2))


def test_names_are_compared_at_each_value_of_the_other_params(sweep):
    varied = ["--vary", "bonus=0,1", "--vary", "style=plain,fancy"]
    found = sweep(*varied, "--seeds", 2, "--measure", "world.total", "--json").json["comparisons"]
    assert [(one["params"], one["against"]) for one in found] == [
        ({"bonus": bonus, "style": "fancy"}, {"bonus": bonus, "style": "plain"}) for bonus in (0, 1)
    ]


def test_two_bots_are_compared_on_the_same_luck(sweep, dice, make_pack):
    rules = """
        commands: {cash: {do: world.total += 1}}
        bots:
          slow: {every: 2m, tries: {cash: {send: cash()}}}
          quick: {every: 1m, tries: {cash: {send: cash()}}}
    """
    make_pack("players", rules, extends=["dice"])
    dice("ana.join(), wait 270s", "players: [ana]")
    options = ["--pack", "players", "--vary", "bots.ana=quick,slow", "--seeds", 5, "--measure", "world.total"]
    assert "slow -2 -2 lower, more than chance" in lines(sweep(*options))


def test_many_equal_sides_give_no_false_find(sweep):
    """`salt` changes the luck and not the odds."""
    measures = ["--measure", "world.total", "--measure", "world.last", "--measure", "world.last > 3"]
    found = sweep("--vary", "salt=0..30", "--seeds", "1..12", *measures, "--json").json["comparisons"]
    assert len(found) == 90 and 0 < sum(one["p_value"] < 0.05 for one in found) < 12
    assert not any(one["more_than_chance"] for one in found)


def test_a_failed_run_leaves_its_seed_out_of_the_comparison(sweep):
    options = ["--vary", "bonus=0,1", "--seeds", 12, "--measure", "x=world.total / (world.last - 1)"]
    result = sweep(*options, "--json").json
    assert 0 < result["comparisons"][0]["seeds"] == 12 - measured(result, "x")[:12].count(None) < 12
    assert "bonus difference 95% interval verdict seeds" in lines(sweep(*options))


def test_the_report_fits_a_narrow_terminal(sweep, monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "dumb", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    outcome = sweep("--vary", "sides=6,8", "--seeds", 20, "--measure", SIX, "--measure", TOTALS)
    assert "95% interval" in outcome.out and max(map(len, outcome.out.splitlines())) <= 80


def test_diff_finds_the_known_gap_between_two_packs(diff):
    outcome = diff("change: {params: {sides: 12}}", "--measure", "world.total", "--json")
    (found,) = outcome.json["measured"]["comparisons"]
    assert (outcome.status, found["params"], found["against"]) == (0, {"pack": "other"}, {"pack": "dice"})
    assert found["more_than_chance"] and found["interval"][0] < 15 < found["interval"][1]
    assert [row["seed"] for row in outcome.json["measured"]["rows"]] == [*range(20), *range(20)]


def test_diff_puts_other_luck_down_to_chance(diff):
    options = "change: {params: {salt: 1}}", "--measure", "world.total"
    outcome = diff(*options)
    assert any(line.startswith("other") and line.endswith("could be chance") for line in lines(outcome))
    assert diff(*options, "--jobs", 2).out == outcome.out
    assert "One seed cannot tell" in diff(*options, "--seeds", 1).out


def test_diff_measures_with_the_params_and_commands_that_only_one_side_has(diff, dice):
    dice(
        "wait 5m, ana.join(), ana.tip()", "players: [ana]\nparams: {bonus: 1}\nmeasures: {total: world.total}"
    )
    variant = "params: {gift: 1}\ncommands: {tip: {do: world.total += gift}}"
    outcome = diff(variant, "--seeds", 3, "--set", "gift=7", "--set", "sides=1", "--json")
    assert measured(outcome.json["measured"], "total") == [10] * 3 + [17] * 3


def test_diff_fails_if_a_measured_run_does(diff):
    outcome = diff("", "--measure", "1 / (world.last - 1)")
    assert outcome.status == 1 and "cannot be measured" in outcome.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--measure", "gift"], "This is under dice."),
        (["--seeds", 5], "Say what to read"),
        (["--measure", "now", "--seeds", "some"], "`--seeds` takes how many"),
        (["--measure", "now", "b.scenario.yaml"], "needs one scenario after the two packs, and has 2"),
        ([], "`--jobs` goes with"),
    ],
)
def test_diff_refuses_what_it_cannot_measure_before_it_prints(diff, write, options, message):
    write("b.scenario.yaml", "steps: [wait 1s]")
    outcome = diff("params: {gift: 1}", *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
