"""Turns a cell, as a spreadsheet writes it, into the node that a pack would hold."""

import re
from dataclasses import replace

from daybreak.model import limits
from daybreak.model.literals import read_number, show_duration
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Place, Source
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_yaml
from daybreak.packs.sheets.numbers import Notation
from daybreak.packs.sheets.writing import ERROR_VALUE, is_marked

_CLOCK = re.compile(
    r"(-?)([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9](?:[.,][0-9]{1,9})?))?\s*([ap]\.?\s?m\.?|vorm\.|nachm\.)?",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?\b|\d\d?([-/.])\d\d?\2(\d\d){1,2}\b")
_BRACKETS = {"list": "[]", "map": "{}"}
# A spreadsheet saves a switch in the language of its menus.
_SWITCHES = {
    **dict.fromkeys(["1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], "true"),
    **dict.fromkeys(["0", "falsch", "faux", "falso", "onwaar"], "false"),
}


class Typed(str):
    """A number or a time that a workbook holds as one, so that it can be read in only one way."""


class Unworked(str):
    """A formula whose value is not in the workbook."""


def text_of(cell: str) -> str:
    """Spaces around it are dropped, unless an apostrophe marks it as exact."""
    if isinstance(cell, Unworked):
        advice = "Open the file in a spreadsheet, have it recalculate, and save it."
        raise Mistake("This formula was never worked out, so the file holds no value for it.", None, advice)
    if is_marked(cell):
        return cell[1:]
    if ERROR_VALUE.match(text := cell.strip()):
        raise Mistake(f"This holds the error value `{text}`. Mend its formula in the spreadsheet.")
    return text.replace("\r\n", "\n")


def node_of(cell: str, type: str, place: Place, notation: Notation, problems: Problems) -> Node:
    text = text_of(cell)
    if type == "text":
        return Scalar(text, place, '"', is_verbatim=False)
    if len(text) > limits.EXPRESSION_LENGTH and type not in _BRACKETS:
        raise Mistake(f"This is longer than {limits.EXPRESSION_LENGTH:,} characters.")
    if is_marked(cell) and type not in _BRACKETS:
        return Scalar(text, place, is_verbatim=False)
    if text.startswith("="):
        advice = (
            "Save the file from a spreadsheet, with values in place of formulas. An expression needs no `=`."
        )
        raise Mistake("This formula was never worked out.", None, advice)
    if text.lower() in ("n/a", "-", "\u2013", "\u2014"):
        raise Mistake(f"`{text}` is no value. For the column's default, leave the cell empty.")
    if _DATE.match(text):  # or it would pass for a subtraction or a division
        raise Mistake(f"`{text}` is a date. The spreadsheet may have made it of what was typed.")
    if type in _BRACKETS and text.lower() != "none" and not text.startswith("("):
        notation.check_commas(text)
        return _collection(text, _BRACKETS[type], place, problems)
    if type == "switch":
        text = _SWITCHES.get(text.lower(), text)
    elif type in ("time", "duration") and (clock := _CLOCK.fullmatch(text)):
        text = _time(clock) if type == "time" else _duration(clock, isinstance(cell, Typed))
    elif not isinstance(cell, Typed):
        text = notation.plain(text, is_whole=type == "whole")
    return Scalar(text, place, is_verbatim=False)


def _time(clock: re.Match[str]) -> str:
    sign, hours, minutes, seconds, half = clock.groups("")
    if seconds.strip("0.,"):
        raise Mistake(f"A time of day has no seconds, and `{clock[0]}` does.")
    return f"{sign}{int(hours)}:{minutes}" + (half and (" AM" if half[0].lower() in "av" else " PM"))


def _duration(clock: re.Match[str], starts_with_hours: bool) -> str:
    sign, hours, minutes, seconds, half = clock.groups("")
    if half:
        raise Mistake(f"`{clock[0]}` is a time of day. Real time is written like 90s, 15m or 1h30m.")
    if not (seconds or starts_with_hours):
        first, second = int(hours), int(minutes)
        raise Mistake(f"`{clock[0]}` could be {first}h{second}m or {first}m{second}s. Write one of those.")
    total = (int(hours) * 60 + int(minutes)) * 60 + read_number(seconds.replace(",", ".") or "0")
    return sign + show_duration(total * 1000)


def _collection(text: str, brackets: str, place: Place, problems: Problems) -> Node:
    """As in YAML, where the outer brackets may be left out, and a new line does for a comma."""
    if not text.startswith(brackets[0]):
        lines = (line.strip().removesuffix(",") for line in text.split("\n"))
        text = brackets[0] + ", ".join(filter(None, lines)) + brackets[1]
    found = Problems(work=-limits.FILE_WORK)
    try:
        node = read_yaml(Source("", text), found)
    except Mistake as mistake:
        raise Mistake(mistake.message, place, *mistake.notes) from None
    except PackError as error:
        raise Mistake(error.problems[0].message, place) from None
    problems.spend(found.work, place)
    for problem in found.found:
        problems.add(replace(problem, place=place))
    return _moved(node, place)


def _moved(node: Node, place: Place) -> Node:
    if isinstance(node, Items):
        return Items(tuple(_moved(item, place) for item in node.items), place)
    if isinstance(node, Entries):
        keys = {name: Scalar(name, place, key.style, is_verbatim=False) for name, key in node.keys.items()}
        return Entries(place, {name: _moved(value, place) for name, value in node.values.items()}, keys)
    return Scalar(node.text, place, node.style, is_verbatim=False)
