"""CSV files as people save them."""

import csv
import io
import os
from pathlib import Path

import pytest

import daybreak
from daybreak.model import limits

COLUMNS = "hunger: whole, find_chance: number, label: text"
ROWS = [
    ["name", "hunger", "find_chance", "label"],
    ["café", "10", "60%", "“a”, b; €"],
    ["meat", "-3", "1", "x\ny"],
]
TABLE = {"café": ["10", "0.6", '"“a”, b; €"'], "meat": ["-3", "1", '"x\\ny"']}


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_encoding_and_delimiter(read, encoding, delimiter):
    assert read(as_csv(ROWS, delimiter=delimiter).encode(encoding), COLUMNS) == TABLE


def test_one_accent_far_down_a_file_decides_its_encoding(read):
    text = "name,hunger\n" + "# a note\n" * 30_000 + "café,1"
    assert read(text.encode("cp1252")) == read(text) == {"café": ["1"]}


LAYOUTS = {
    "a title": [["Foods; second draft, by hunger"], ["Version", "2"], [], *ROWS],
    "margins": [[], *(["", *row[:2], "", *row[2:], ""] for row in ROWS), ["", " "]],
    "headers as typed": [["Food", " HUNGER ", "Find\nChance", "Label"], *ROWS[1:]],
    "no header over the names": [["", *ROWS[0][1:]], *ROWS[1:]],
    "another order": [[row[0], *row[:0:-1]] for row in ROWS],
    "the names last": [row[::-1] for row in ROWS],
    "notes": [[*ROWS[0], "# Notes, misc"], [*ROWS[1], "#REF!"], ["# old", "x"], ROWS[2], [*[""] * 4, "hm"]],
    "spaces": [[f" {cell}\xa0" for cell in row] for row in ROWS],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_layout(read, layout, delimiter, quoting):
    assert read(as_csv(LAYOUTS[layout], delimiter=delimiter, quoting=quoting), COLUMNS) == TABLE


@pytest.mark.parametrize(
    "text", ["sep=;\r\nname;hunger\r\na;1", "name,hunger\ra,1\r", 'name, hunger\na, "1"']
)
def test_other_habits(read, text):
    assert read(text) == {"a": ["1"]}


def cell_in(delimiter, cell, other):
    return as_csv([["name", "x", "other"], ["a", cell, other]], delimiter=delimiter)


@pytest.mark.parametrize(
    ("delimiter", "type", "cell", "other", "value"),
    [
        (";", "number", "12,5 %", "1", "0.125"),
        (";", "number", "1,250", "1", "1.25"),
        (";", "number", "1.250,5", "1", "1250.5"),
        (";", "number", "1.250.000", "1", "1250000"),
        (";", "number", "0.125", "1", "0.125"),
        (";", "number", "1.250", "0.5", "1.25"),
        (";", "number", "1,5E-03", "1", "0.0015"),
        (";", "number", "base * 1,5", "1", "6"),
        (";", "whole", "1.250", "1", "1250"),
        (";", "whole", "2.000", "0,5", "2000"),
        (";", "whole", "\u22121\u202f250", "1", "-1250"),
        (";", "duration", "1,5h", "1", "1h30m"),
        (";", "list of whole", "1,2,3", "1", "[1, 2, 3]"),
        (";", "text", "1,250", "1", '"1,250"'),
        (",", "number", "1,250", "1", "1250"),
        (",", "number", "1.250", "1", "1.25"),
        (",", "number", "+.050", "1", "0.05"),
        (",", "whole", "12.0", "1", "12"),
        (",", "whole", "1.00E+06", "1", "1000000"),
        (",", "whole", "max(base,2)", "1", "4"),
        ("\t", "whole", "1,250", "1", "1250"),
        ("\t", "number", "12,5%", "1", "0.125"),
        (",", "time", "06:30:00 PM", "1", "6:30 PM"),
        (",", "time", "18:30:00", "1", "6:30 PM"),
        (",", "duration", "26:00:30", "1", "1d2h30s"),
        (",", "switch", "0", "1", "false"),
        (",", "switch", "WAHR", "1", "true"),
        (",", "food", "A", "1", "a"),
        (",", "list of food", "a\na", "1", "[a, a]"),
        (",", "list of list of whole", "[[1], []]", "1", "[[1], []]"),
        (",", "map of food to number", "a: 10%", "1", "{a: 0.1}"),
        (",", "text", "{a: [1 #2", "1", '"{a: [1 #2"'),
        (",", "text", "null", "1", '"null"'),
        (",", "text", "'=base", "1", '"=base"'),
        (",", "text", "'Tis", "1", '"\'Tis"'),
        (",", "whole or none", "", "1", "none"),
        (",", "{type: whole, default: base}", " ", "1", "4"),
        (",", "{default: 1m}", "0:10:00", "1", "10m"),
        (";", "{default: base}", "1.250", "1", "1250"),
        (";", "{default: words}", "1,5", "1", '"1,5"'),
    ],
)
def test_a_cell(read, delimiter, type, cell, other, value):
    assert read(cell_in(delimiter, cell, other), f"x: {type}, other: number")["a"][0] == value


@pytest.mark.parametrize(
    ("delimiter", "type", "cell", "other", "cause"),
    [
        (";", "number", "1.250", "0,5", "could be 1250 or 1.25"),
        (";", "number", "1,250", "0.5", "could be 1250 or 1,25"),
        (";", "whole", "1,250", "1", "could be 1250 or 1,25"),
        (";", "whole", "2.000", "1", "could be 2000 or 2"),
        (";", "list of number", "[1,5]", "1", "one number or two"),
        (";", "number", "floor(base * 1,250)", "1", "one number or two"),
        ("\t", "number", "1,250", "0,5", "could be 1250 or 1,25"),
        (",", "whole", "1.250", "1", "could be 1250 or 1.25"),
        (",", "number", "12,5", "1", "Write `12,5` as 12.5"),
        (",", "number", "1,25,0", "1", "groups of three"),
        (",", "whole", "(5)", "1", "could be 5 or -5"),
        (",", "whole", "2026-01-02", "1", "is a date"),
        (",", "number", "1/2/26", "1", "is a date"),
        (",", "whole", "N/A", "1", "leave the cell empty"),
        (",", "whole", "=B1*2", "1", "never worked out"),
        (",", "text", "#N/A", "1", "error value"),
        (",", "{type: whole, default: 1}", "#DIV/0!", "1", "error value"),
        (",", "whole", "Err:502", "1", "error value"),
        (",", "whole", "", "1", "This is empty"),
        (",", "whole", "lots", "1", "Expected a whole number"),
        (",", "{type: whole, max: 5}", "6", "1", "at most 5"),
        (",", "duration", "10:30", "1", "could be 10h30m or 10m30s"),
        (",", "time", "6:00:30", "1", "no seconds"),
        (",", "list of food", "a, b", "1", "no food called `b`"),
        (",", "list of food", "[a", "1", "Close it"),
    ],
)
def test_a_cell_that_is_wrong_or_could_be_read_two_ways(mistakes, delimiter, type, cell, other, cause):
    [mistake] = mistakes(cell_in(delimiter, cell, other), f"x: {type}, other: number")
    assert mistake.startswith("foods.csv:B2 ") and cause in mistake


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (
            "Foods\n\nname,hungr\na,1\nb,2",
            "foods.csv:B3 There is no column of `foods` called `hungr`. Did you",
        ),
        ("name,hunger,Notes\na,1,", "foods.csv:C1 There is no column of `foods` called `Notes`."),
        ("name,hunger,Hunger\na,1,2", "foods.csv:C1 The column `hunger` appears twice. It is also at B1."),
        ("name,about\na,x\nb,y", "foods.csv:A1 This sheet needs a column `hunger`"),
        ("hunger,about\n1,x", "foods.csv:A1 The first column names the rows."),
        ("sep=,\nname,hunger\na,1\n\na,2", "foods.csv:A4 The row `a` appears twice. It is also at A2."),
        ("name,hunger\n,1", "foods.csv:A2 This row has cells, but no name."),
        ("name,hunger\n#REF!,1", "foods.csv:A2 This holds the error value"),
        ("name,hunger\nwild berries,1", "foods.csv:A2 `wild berries` cannot be a name."),
        ("name,hunger\na,1\nb,1,250", "foods.csv:C3 This cell has no header above it."),
        ("name,hunger,about\nb,1,250,", "foods.csv:B2 This row has more cells than the header, and `1,250`"),
        ("name,hunger" + "," * 26 + "x\na,1", "foods.csv:AB1 There is no column"),
        ('name,hunger\na,1\nb,"2\nc,3', "foods.csv:A3 A quote in this row is never closed"),
        ("a,1\nb,2", "foods.csv:A1 This sheet has no header"),
        ("name|hunger\na|1", "foods.csv:A1 This sheet has no header"),
        ("", "foods.csv:A1 This sheet is empty."),
    ],
)
def test_a_mistake_in_the_layout_is_told_once(mistakes, text, start):
    [mistake] = mistakes(text)
    assert mistake.startswith(start)


def test_every_wrong_cell_is_told_with_its_row(cli, larder):
    pack = larder("name;hunger\nrope;#NAME?\nsalt;much")
    assert "  2 | rope | #NAME?\n    |        ^^^^^^\n" in cli("check", pack).text
    problems = cli("check", pack, "--json").json["problems"]
    assert [(p["cell"], p["line"], p["column"]) for p in problems] == [("B2", 2, 2), ("B3", 3, 2)]


@pytest.mark.parametrize(
    ("text", "cell"),
    [("name,hunger\na,1\nTotal,1", "A3"), ("a,1\nname,hunger\nb,2", "A1"), ("name,hunger\na,1\nA,2", "A3")],
)
def test_a_row_that_may_not_be_meant_as_one_gets_a_warning(larder, text, cell):
    assert [w.place.line_or_cell for w in daybreak.load(larder(text)).warnings] == [cell]


@pytest.mark.parametrize("top", ["name", "Foods", "Foods\n\nFood", "All foods, v2\nid"])
def test_a_table_of_names_alone(read, top):
    assert list(read(f"{top}\nBerries\nabout\n7\n", "")) == ["Berries", "about", "7"]


def test_a_column_may_be_called_name(read):
    assert (
        read("id,name\na,Apple", "name: text")
        == read("name,name\na,Apple", "name: text")
        == {"a": ['"Apple"']}
    )


def test_about_and_was_are_columns_and_a_column_answers_to_its_old_name(larder):
    pack = larder('name,Fills,About,Was\nmeat,5,Cook it.,"steak, chop"', "hunger: {type: whole, was: fills}")
    rules = daybreak.load(pack)
    assert daybreak.World(rules).get("steak.hunger + chop.hunger") == 10
    assert rules.about("tables", "foods", "rows", "meat") == "Cook it."


def test_a_name_is_found_however_its_accent_is_encoded(larder):
    assert daybreak.World(daybreak.load(larder("name,hunger\ncafe\u0301,5"))).get("caf\xe9.hunger") == 5


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../secret.csv", "outside the pack's folder"),
        ("..\\secret.csv", "outside the pack's folder"),
        ("{}/secret.csv", "outside the pack's folder"),
        ("C:/secret.csv", "outside the pack's folder"),
        ("link.csv", "outside the pack's folder"),
        ("up/secret.csv", "outside the pack's folder"),
        ("pipe.csv", "There is no file"),
        ("Food.csv", "Did you mean `foods.csv`?"),
        ("foods.ods", "choose Save As"),
        ("foods.xls", "choose Save As"),
    ],
)
def test_a_file_that_is_not_read(larder, mistakes, write, folder, name, cause):
    pack = larder("name,hunger\na,1")
    write("secret.csv", "name,hunger\nhidden,x")
    (pack / "link.csv").symlink_to("../secret.csv")
    (pack / "up").symlink_to("..")
    os.mkfifo(pack / "pipe.csv")
    [mistake] = mistakes(None, name=name.format(folder))
    assert mistake.startswith("rules.yaml:3:") and cause in mistake and "hidden" not in mistake


def test_a_folder_inside_the_pack_with_either_slash(read, write):
    write("larder/data/foods.csv", "name,hunger\na,1")
    assert read(None, name="data/foods.csv") == read(None, name="data\\foods.csv") == {"a": ["1"]}


def test_a_workbook_under_the_name_of_a_csv_file(mistakes):
    [mistake] = mistakes(Path(__file__).with_name("saved").joinpath("foods.xlsx").read_bytes())
    assert "is not text" in mistake


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        ("a", limits.SHEET_BYTES, "larger than"),
        ("a,1\n", limits.SHEET_ROWS, "rows"),
        (",", limits.SHEET_CELLS, "cells"),
        (",", limits.SHEET_COLUMNS, "columns"),
        ("a,1,x\n", limits.TABLE_CELLS // 3 + 1, "This table has more than"),
    ],
)
def test_a_huge_file_is_refused(mistakes, piece, times, cause):
    [mistake] = mistakes("name,hunger,about\n" + piece * times)
    assert cause in mistake


def test_ten_thousand_rows_are_within_the_limits(read):
    rows = "".join(f"f{n},{n},{n % 90}.5%,{n % 600}s,Food {n}\n" for n in range(10_000))
    table = read(
        "name,hunger,chance,lasts,label\n" + rows,
        "hunger: whole, chance: number, lasts: duration, label: text",
    )
    assert (len(table), table["f9999"]) == (10_000, ["9999", "0.095", "6m39s", '"Food 9999"'])
