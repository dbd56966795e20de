"""The figures in the tables of docs/limits.md are the constants of model/limits.py."""

import re
from pathlib import Path

from daybreak.model import limits

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")

# How a row starts, and the constants that its figures stand for, in order.
ROWS = {
    "One `advance`": "CALL_STEPS CALL_WORK",
    "One step": "STEP_WORK",
    "Finding when": "STEP_WORK",
    "Loading the packs": "LOAD_WORK",
    "Events that lead": "EVENT_DEPTH",
    "Runs of one `whenever`": "REFIRINGS",
    "Changes of a meter's rate": "CHATTER",
    "One scenario": "SCENARIO_WORK",
    "Writing out the state": "ENDING_WORK",
    "One `wait until`": "WAIT_UNTIL_STEPS",
    "Turns of one `while`": "WHILE_TURNS",
    "Readings": "READINGS",
    "A number that is written": "STORED_NUMBER",
    "A product": "WORKING_NUMBER",
    "The same, after a power": "LONG_NUMBER",
    "Places": "DECIMAL_PLACES",
    "A text": "TEXT_LENGTH",
    "A player's name": "ID_LENGTH",
    "A list": "LIST_LENGTH",
    "Lists, maps and events": "VALUE_DEPTH",
    "Things": "THINGS",
    "Keys of one map": "COLLISIONS",
    "The denominator of a clock": "CLOCK_DENOMINATOR WORKING_NUMBER",
    "The denominator of a meter": "METER_DENOMINATOR METER_PLACES",
    "One YAML file": "FILE_BYTES",
    "YAML nesting": "YAML_DEPTH",
    "Values in one file": "YAML_VALUES",
    "Packs": "PACKS",
    "Mistakes": "MISTAKES",
    "One expression": "EXPRESSION_LENGTH EXPRESSION_DEPTH",
    "Loops": "LOOP_DEPTH",
    "Formulas": "FORMULA_DEPTH",
    "Clocks": "CLOCK_DEPTH",
    "Points": "CURVE_POINTS",
    "Cells that `show`": "LISTED_CELLS",
    "A [CSV file": "SHEET_BYTES SHEET_CELLS",
    "A workbook": "WORKBOOK_BYTES WORKBOOK_TAGS",
    "One sheet": "SHEET_ROWS SHEET_COLUMNS",
    "Rows in which": "SHEET_TITLE_ROWS",
    "Cells that one table": "TABLE_CELLS",
}


def figure(name):
    """The page gives a bound on a number as its digits."""
    value = getattr(limits, name)
    return f"{len(str(value)) - 1 if name.endswith(('_NUMBER', '_DENOMINATOR')) else value:,}"


def test_the_page_gives_the_limits_of_the_engine():
    written = [
        (next((start for start in ROWS if what.startswith(start)), what), figures)
        for what, limit in re.findall(r"^\| (.+?) \| (.+) \|$", PAGE, re.MULTILINE)
        if (figures := re.findall(r"\d+(?:,\d+)*", limit))
    ]
    assert sorted(written) == sorted((start, [*map(figure, names.split())]) for start, names in ROWS.items())
