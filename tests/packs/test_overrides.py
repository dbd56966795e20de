"""`--pack`, `--set`, `--params`, and the `params` of `daybreak.load`."""

import json

import pytest

import daybreak

PORT = """
day: {starts: 6:00 AM, ends: 2:00 AM}
tables:
  modes: {each: mode, rows: [calm, high_seas]}
params:
  toll: {value: 10, min: 0, aliases: [HarbourToll]}
  share: 10%
  pace: 7s
  closes: 6:00 PM
  strict: false
  motto: {type: text, value: Ahoy}
  mode: {type: mode, value: calm, aliases: [SeaState]}
  allowed: {type: list of mode, value: [calm]}
state:
  world: {till: {type: whole, start: toll}}
"""


@pytest.fixture
def holds(cli, make_pack, write):
    """Asserts an expectation in a scenario that is run with these options."""
    make_pack("port", PORT)

    def holds(expectation, *options, params="{}"):
        write("port/a.scenario.yaml", f"params: {params}\nsteps:\n  - expect {expectation}")
        outcome = cli("run", "port/a.scenario.yaml", *options)
        assert outcome.status == 0, outcome.text

    return holds


@pytest.mark.parametrize(
    ("setting", "expectation"),
    [
        ("toll=25", "toll == 25 and world.till == 25"),
        ("toll = 1,000", "toll == 1000"),
        ("harbourtoll=3", "toll == 3"),
        ("share=12.5%", "share == 1 / 8"),
        ("share=1/3", "share * 3 == 1"),
        ("pace=1m30s", "pace == 90s"),
        ("closes=1:00 AM", "closes == 25:00"),
        ("strict=yes", "strict"),
        ("motto=a=b", 'motto == "a=b"'),
        ("mode=high_seas", "mode == high_seas"),
        ("allowed=[high_seas, calm]", "allowed == [high_seas, calm]"),
    ],
)
def test_set_reads_a_value_by_the_params_type(holds, setting, expectation):
    holds(expectation, "--set", setting)


def test_params_come_from_a_yaml_file(holds, write):
    write("p.yaml", "toll: 3\ncloses: 20:00\nstrict: on")
    holds("toll == 3 and closes == 8:00 PM and strict", "--params", "p.yaml")


@pytest.mark.parametrize(
    ("text", "expectation"),
    [
        ('{"HarbourToll": 3}', "toll == 3"),
        ('{"HARBOURTOLL": 3}', "toll == 3"),
        ('{"seastate": "HIGH_SEAS"}', "mode == high_seas"),
        ('{"SeaState": "HighSeas"}', "mode == high_seas"),
        ('{"allowed": ["Calm", "High_Seas"]}', "allowed == [calm, high_seas]"),
        ('{"share": 0.7, "strict": true}', "share == 7 / 10 and strict"),
        ('{"share": 1e-2}', "share == 1%"),
        ('{"toll": 3.0}', "toll == 3"),
        ('{"pace": "2s"}', "pace == 2s"),
        ('\ufeff{\n\t"motto": "\\u00e9\\/"\n}', 'motto == "é/"'),
        ("{}", "toll == 10"),
    ],
)
def test_params_come_from_a_json_file_in_any_letter_case(holds, write, text, expectation):
    write("p.json", text)
    holds(expectation, "--params", "p.json")


def test_set_beats_params_which_beats_the_scenario_which_beats_every_pack(holds, write, make_pack):
    make_pack("dear", "change: {params: {toll: 1}}", ["port"])
    write("p.json", json.dumps({"toll": 3}))
    holds("toll == 1", "--pack", "dear")
    holds("toll == 2", "--pack", "dear", params="{toll: 2}")
    holds("toll == 3", "--params", "p.json", params="{toll: 2}")
    holds("toll == 4", "--set", "toll=4", "--params", "p.json", params="{toll: 2}")
    holds("toll == 5", "--set", "toll=4", "--set", "toll=5")


def test_each_pack_is_stacked_on_the_scenarios_own_in_the_order_given(holds, make_pack):
    make_pack("plus", "change: {params: {toll: inherited + 1}}")
    make_pack("twice", "change: {params: {toll: inherited * 2}}")
    holds("toll == 22", "--pack", "plus", "--pack", "twice")
    holds("toll == 21", "--pack", "twice", "--pack", "plus")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("toll", 3),
        ("share", 0.7),
        ("share", 1e-07),
        ("pace", 1500),
        ("closes", "1:10 AM"),
        ("strict", True),
        ("motto", "{toll}: 'so' # be it"),
        ("mode", "high_seas"),
        ("allowed", []),
    ],
)
def test_a_programs_params_go_in_as_they_come_out(make_pack, name, value):
    rules = daybreak.load(make_pack("port", PORT), params={name: value})
    assert daybreak.World(rules).get(name) == value


@pytest.mark.parametrize(
    "params",
    [{"tol": 1}, {"toll": -1}, {"toll": 0.5}, {"toll": None}, {"share": float("nan")}, {"strict": 2}],
)
def test_a_programs_bad_params_are_mistakes(make_pack, params):
    with pytest.raises(daybreak.PackError):
        daybreak.load(make_pack("port", PORT), params=params)
