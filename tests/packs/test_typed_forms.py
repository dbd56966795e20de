"""Values and files as people really type and save them."""

import pytest

import daybreak

PACK = """
day: {starts: 6:00 AM, ends: 2:00 AM}
params:
  closes: 9:00 PM
  cap: 500
  share: {value: 5%, min: 0%, max: 100%}
  open: false
  pace: 1s
"""


@pytest.fixture
def given(make_pack, write, cli):
    """Plays a scenario that expects the usual value, with a file that sets the param to this text."""
    make_pack("harbour", PACK)

    def give(name, text):
        write("given.yaml", f"{name}: {text}\n")
        write("s.scenario.yaml", f"packs: [harbour]\nsteps:\n  - expect {name} == {SAME[name]}\n")
        return cli("run", "s.scenario.yaml", "--params", "given.yaml")

    return give


SAME = {"closes": "26:00", "cap": "1000", "share": "1/10", "open": "true", "pace": "700ms"}
FORMS = {
    "closes": ["2:00 AM", "2:00am", "2 AM", "02:00", "26:00", "2:00 a.m.", "2:00\u202fAM", "'2:00'"],
    "cap": ["1,000", "1_000", "1000.0", '"1000"', "01000"],
    "share": ["10%", "10 %", "0.1", ".1", "1/10"],
    "open": ["yes", "True", "ON", '"true"'],
    "pace": ["0.7s", "0.7 s", ".7s", "700ms"],
}


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, texts in FORMS.items() for text in texts])
def test_each_way_to_type_a_value_gives_the_same(given, name, text):
    assert given(name, text).status == 0


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("cap", "1.000", "could be 1 or 1000"),
        ("cap", "1 000", "written like 1000 or 1,000"),
        ("cap", "\uff11\uff10\uff10\uff10", "full-width"),
        ("share", "0,1", "Decimals are written with a point"),
        ("share", "10", "at most 100%, not 1000%"),
        ("closes", "0200", "written like 6:00 AM"),
        ("closes", "2:00:00", "written like 6:00 AM"),
        ("open", "1", "true or false"),
        ("pace", "0.7 seconds", "written like 500ms"),
    ],
)
def test_what_could_be_read_two_ways_is_refused_with_its_cause(given, name, text, cause):
    outcome = given(name, text)
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err


def test_noon_and_midnight_are_times(make_pack):
    make_pack("harbour", PACK)
    for word, time in (("noon", "12:00"), ("Midnight", "24:00")):
        assert daybreak.World(daybreak.load("harbour", params={"closes": word})).get(f"closes == {time}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("cap:\xa0900\n", "no-break space"), ("```yaml\ncap: 900\n```\n", "Markdown"), ("\n", "is empty")],
)
def test_a_file_that_was_pasted_or_failed_to_export_is_explained(make_pack, folder, cli, text, cause):
    make_pack("harbour", PACK)
    (folder / "given.yaml").write_text(text, encoding="utf-8")
    outcome = cli("check", "harbour", "--params", "given.yaml")
    assert (outcome.status, cause in outcome.err) == (2, True), outcome.err


def test_korean_names_work_in_a_folder_with_spaces(write, cli):
    write(
        "내 규칙 (v2)/pack.yaml",
        """
        format: "1"
        name: 항구
        params: {요금: 3}
        tables: {배들: {each: 배, rows: [나룻배, 돛단배]}}
        state: {player: {동전: {start: 10}, 탄_배: 배 or none}}
        events: {건넘: {fields: {player: player}, message: "{player}님이 {player.탄_배}로 건넜습니다."}}
        commands:
          건너다: {args: {배: 배}, do: [player.동전 -= 요금, player.탄_배 = 배, emit 건넘(player)]}
        """,
    )
    scenario = write(
        "내 규칙 (v2)/첫 시험.scenario.yaml",
        """
        seed: "7"
        players: [민수]
        steps: [민수.join(), 민수.건너다(돛단배), expect 민수.동전 == 7]
        """,
    )
    assert "민수님이 돛단배로 건넜습니다." in cli("run", scenario).out
    assert cli("test", "--update").status == cli("test").status == 0
    assert "10 → 7" in cli("explain", scenario, "민수.동전").out
