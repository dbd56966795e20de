"""`show TABLE --csv` writes what reads back as the same table."""

import csv
import io
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import daybreak
from daybreak.packs.stack import shipped_packs

NAMES = ["a", "7", "mar1", "Été"]
TRICKY = [
    "",
    " a ",
    "=1+1",
    "a;=1",
    "'",
    "''a",
    "'Tis",
    "#N/A",
    "#a",
    "Err:502",
    "1,250",
    "TRUE",
    "a\r\nb",
    "👨‍🎨",
]
texts = st.sampled_from(TRICKY) | st.text("=+-@'\";,#\t\n\r 1aé") | st.text(st.characters(codec="utf-8"))
wholes = st.integers(-(10**20), 10**20).map(str) | st.sampled_from(
    ["1,250", "1_000", "-base", "max(base,2)", "1-2"]
)
numbers = (
    wholes | st.decimals(-2000, 2000, places=3).map(str) | st.sampled_from(["12.5%", "-1/3", "(5)", ".05"])
)
names = st.sampled_from(NAMES)
CELLS = {
    "text": texts,
    "whole": wholes,
    "number": numbers,
    "decimal(2)": st.decimals(-99, 99, places=2).map(str),
    "switch": st.sampled_from(["yes", "Off", "true", "base > 2"]),
    "time": st.sampled_from(["6:00 AM", "26:00", "noon", "7pm", "6:00 + 90"]),
    "duration": st.sampled_from(["0.7s", "1h 30m", "-5m", "1.250s", "1s / 3", "base * 1s"]),
    "food": names,
    "text or none": st.just("none") | texts,
    "whole or none": st.just("none") | wholes,
    "list of text": st.lists(texts, max_size=3),
    "list of whole": st.lists(wholes, max_size=3) | st.sampled_from(["lucky", "[1] + lucky"]),
    "list of list of food": st.lists(st.lists(names, max_size=2), max_size=2),
    "map of food to number": st.dictionaries(names, numbers, max_size=3),
    "map of text to text": st.dictionaries(texts, texts, max_size=2),
}
COLUMNS = {f"c{at}": type for at, type in enumerate(CELLS)}
rows = st.fixed_dictionaries({name: CELLS[type] for name, type in COLUMNS.items()}, optional={"about": texts})


@pytest.fixture
def round_trip(cli, make_pack):
    def round_trip(pack, table):
        copy = make_pack("copy", f"change: {{tables: {{{table}: {{from: out.csv}}}}}}", extends=[str(pack)])
        result = cli("show", table, "--pack", pack, "--csv", copy / "out.csv")
        assert result.status == 0, result.text
        return daybreak.load(copy)

    return round_trip


@settings(suppress_health_check=list(HealthCheck), max_examples=20, phases=[Phase.generate])
@given(st.fixed_dictionaries(dict.fromkeys(NAMES, rows)))
def test_any_table_reads_back_and_holds_no_formula(round_trip, make_pack, cells, rows):
    table = {"each": "food", "columns": COLUMNS, "rows": rows}
    data = {"params": {"base": "4", "lucky": ["1"]}, "tables": {"foods": table}}
    pack = make_pack("larder", yaml.safe_dump(data, default_style='"'))
    assert cells(round_trip(pack, "foods")) == cells(daybreak.load(pack))
    for row in csv.reader(io.StringIO(Path("copy/out.csv").read_text("utf-8-sig"))):
        assert not [cell for cell in row if re.match(r"\s*([=+@]|-(?![\d.]+%?$))", cell)]


@pytest.mark.parametrize("pack", ["coop", "survival", "daily"])
def test_the_shipped_tables_read_back(round_trip, cells, pack):
    rules = daybreak.load(pack)
    for name in rules.tree.mapping("tables").values:
        assert cells(round_trip(shipped_packs()[pack], name), name) == cells(rules, name)


def test_what_is_written(cli, make_pack):
    pack = make_pack(
        "larder",
        """
        params: {base: 4}
        tables:
          foods:
            columns: {hunger: whole, chance: {default: 5%}, label: text}
            rows:
              meat: {hunger: base * 2, label: "=A1", was: [steak], about: Cook it.}
              salt: {hunger: "1,250", chance: 0.5, label: Salt}
        """,
    )
    result = cli("show", "foods", "--pack", pack, "--set", "foods.salt.chance=1%", "--csv", "out.csv")
    assert result.out == "Wrote 2 rows of `foods` to out.csv.\n"
    assert Path("out.csv").read_text().splitlines() == [
        "name,hunger,chance,label,was,about",
        "meat,base * 2,5%,'=A1,steak,Cook it.",
        "salt,1250,1%,Salt,,",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["food", "--csv", "out.csv"], "Did you mean `foods`?"),
        (["--csv", "out.csv"], "Say which table"),
        (["foods", "--csv", "out.xlsx"], "ends in .csv"),
        (["foods", "--csv", "no/out.csv"], "There is no folder"),
        (["foods", "--csv", "larder/foods.csv"], "would be lost"),
    ],
)
def test_what_is_not_written(cli, larder, folder, arguments, cause):
    result = cli("show", *arguments, "--pack", larder("Title\nname,hunger\na,1"))
    assert result.status == 2 and cause in result.text
    assert not list(folder.glob("out.*")) and Path("larder/foods.csv").read_text().startswith("Title")
