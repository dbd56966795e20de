"""What a scenario measures: at its end, over time, and when something first holds."""

from pathlib import Path

import pytest
import yaml

STEPS = ["wait 1s", "ana.join()", "let before = ana.coins", "wait 2s", "ana.cross()", "wait 3s"]


@pytest.fixture
def scenario(ferry, write):
    def make(measures, steps=STEPS, **more):
        write("ferry/more.yaml", "meters: {tide: {rate: 3, per: 1s}}")
        file = {"players": ["ana", "bo"], "measures": measures, "steps": steps, **more}
        return write("ferry/a.scenario.yaml", yaml.dump(file, sort_keys=False))

    return make


@pytest.mark.parametrize(
    ("measure", "data"),
    [
        ("ana.coins", 7),
        ("before - ana.coins", 3),
        ("ana.coins at each rang", [10, 7, 7]),
        ("world.tide at each 1500ms", [4.5, 9, 13.5, 18]),
        ("ana.coins at every 1s", [None, 10, 10, 7, 7, 7]),
        ("count(log.rang) at each 2s", [1, 2, 3]),
        ("time until ana.coins < before", 3000),
        ("time until world.tide > 10", 3334),
        ("time until now >= 2500ms", 2500),
        ("time until count(log.rang) == 2", 4000),
        ("time until true", 0),
        ("time until ana.coins == 0", None),
        ("world.tide when ana.online", 3),
        ("now when 4 < world.tide < 5", 1334),
    ],
)
def test_a_measure(cli, scenario, measure, data):
    path = scenario({"m": measure})
    assert cli("run", path, "--json").json["measures"] == {"m": data}
    assert cli("sweep", path, "--measure", "m", "--jobs", 1, "--json").json["rows"][0]["measures"] == {
        "m": data
    }


def test_measures_change_nothing(cli, scenario):
    steps = [*STEPS, "wait until now > 6500ms"]
    plain = cli("run", scenario({}, steps), "--json").json
    measured = cli(
        "run", scenario({"a": "now at each 100ms", "b": "time until now > 7s"}, steps), "--json"
    ).json
    assert (measured["timeline"], measured["state"]) == (plain["timeline"], plain["state"])


def test_a_snapshot_can_keep_only_the_measures(cli, scenario):
    measures = {"coins": "ana.coins at each rang", "broke": "time until ana.coins == 0", "tide": "world.tide"}
    path = scenario(measures, name="Short", snapshot="measures")
    assert cli("test", path, "--update").status == 0
    assert Path("ferry/__snapshots__/a.txt").read_text().splitlines()[1:] == [
        "Short",
        "",
        "Measures",
        "  coins, at each rang",
        "    1: 10",
        "    2: 7",
        "    3: 7",
        "  broke: never",
        "  tide: 18",
    ]
    assert "+     2: 6" in cli("test", path, "--set", "fare=4").out


@pytest.mark.parametrize("measure", ["bo.coins", "bo.coins at each 1s", "time until bo.coins > 0"])
def test_one_that_can_never_be_read_fails(cli, scenario, measure):
    outcome = cli("run", scenario({"m": measure}))
    assert outcome.status == 1
    assert "`m` cannot be measured. bo has not joined yet." in outcome.err


def test_readings_are_bounded(cli, scenario, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.READINGS", 50)
    assert "more than 50 readings" in cli("run", scenario({"m": "now at each 1ms"})).err


@pytest.mark.parametrize(
    ("measure", "message"),
    [
        ("now at each rung", "There is no event called `rung`. Did you mean `rang`?"),
        ("now at each 0s", "milliseconds above zero"),
        ("now at each world.tide * 1s", "This is fixed at load"),
        ("time until ana.coins", "Expected true or false"),
        ("time until chance(50%)", "Chance cannot be used here"),
        ("time until world.tide * world.tide > 9", "no straight line"),
        ("now every 1d", "A measure looks like `X`, `X at each 1d`"),
        ("now at each day", "or a real duration such as 1h or 1d."),
        ("time until", "This ends too soon."),
    ],
)
def test_a_mistake_is_found_before_anything_is_played(cli, scenario, measure, message):
    outcome = cli("run", scenario({"m": measure}))
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_snapshot_of_no_measures_is_a_mistake(cli, scenario):
    assert "there are no `measures:`" in cli("run", scenario({}, snapshot="measures")).err


def test_explain_knows_a_measure_by_its_name(cli, scenario):
    path = scenario({"left": "ana.coins", "broke": "time until ana.coins == 0"})
    assert cli("explain", path, "left", "--json").json["value"] == 7
    assert "is measured as the scenario plays" in cli("explain", path, "broke").err


def test_two_waits_that_never_end_are_no_tie(cli, scenario):
    path = scenario({"broke": "time until ana.coins == 0"})
    outcome = cli("sweep", path, "--vary", "fare=1,2", "--seeds", 3, "--jobs", 1, "--json")
    assert outcome.json["comparisons"][0]["verdict"] == "cannot tell, as waits never ended"


def test_tune_says_what_the_scenario_has_to_do_with_its_answer(cli, scenario):
    path = scenario({"wet": "time until world.tide >= fare * 3"}, params={"pause": 1})
    Path("ferry/extra.yaml").write_text("params: {pause: 0}")
    tune = ["tune", path, "--vary", "fare=1..10", "--seeds", 1, "--jobs", 1, "--aim"]
    assert "The scenario may have to wait longer." in cli(*tune, "9s").out
    assert "The scenario sets `pause`, and the variant does not." in cli(*tune, "4s", "--out", "four").err


def test_a_sweep_reads_every_run_at_the_same_moments(cli, scenario):
    path = scenario({"m": "now at each fare * 1s"})
    rows = cli("sweep", path, "--vary", "fare=3,2", "--jobs", 1, "--json").json["rows"]
    assert rows[0]["measures"] == {"m": [3000, 6000]}
    assert "`at each` cannot be varied" in rows[1]["failure"]
