"""A definition as text to edit: as the packs have it between them, and written as a designer would."""

import re
from contextlib import suppress
from itertools import takewhile
from textwrap import indent

from daybreak.lab.inline_yaml import yaml_entry, yaml_text
from daybreak.lab.show.origins import Keys, definitions, spelled_out
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Source
from daybreak.packs.nodes import Entries, Items, Node, Scalar, as_text, size
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.shorthands import main_key, written_out
from daybreak.packs.stack import PRELUDE
from daybreak.recording.spelling import scalar

# What can be added, by its word: the path of what holds it, and a text to start from that loads.
STARTERS: dict[str, tuple[Keys, str]] = {
    "Rule": (("rules",), "about: What it is for.\nwhen: joined\nif: true\ndo: let example = 1\n"),
    "Formula": (("formulas",), "about: What it stands for.\nis: 0\n"),
    "Param": (("params",), "about: What it sets.\nvalue: 1\n"),
    "Player's field": (("state", "player"), "about: What it holds.\ntype: whole\nstart: 0\n"),
    "World's field": (("state", "world"), "about: What it holds.\ntype: whole\nstart: 0\n"),
    "Command": (("commands",), "about: What it does.\ndo: let example = 1\n"),
    "Event": (("events",), "fields: {player: player}\nmessage: Something happened to {player}.\n"),
    "Meter": (("meters",), "for: player in players\nstart: 100\nmin: 0\nmax: 100\nrate: -1\nper: 1m\n"),
    "Table": (("tables",), "columns: {price: whole}\nrows:\n  example: {price: 1}\n"),
    "Curve": (("curves",), "points: [[0, 0], [10, 100]]\n"),
}
_WITH_CONTROLS = ("params", "curves", "tables", "ownership", "day", "view")


def editable(rules: Rules) -> list[Keys]:
    """The definitions that are edited as text, since they have no control of another sort."""
    return [
        keys
        for keys, (origin, _) in definitions(rules).items()
        if keys[0] not in _WITH_CONTROLS and origin.pack != PRELUDE and len(keys) == 2 + (keys[0] == "state")
    ]


def definition_text(node: Node, path: Keys) -> str:
    """Its own lines, with their comments, if those say all of it. Its outermost entries have a line each."""
    source, line, column = node.place.source, node.place.line, node.place.column
    start = next((n for n in range(line - 1, 0, -1) if not source.lines[n - 1].lstrip().startswith("#")), 0)
    own = takewhile(lambda one: not one[: column - 1].strip(), source.lines[start:])
    text = "".join(f"{one[column - 1 :]}\n" for one in own).rstrip() + "\n"
    with suppress(Mistake, PackError):
        if "#" in text and "inherited" not in text and _as_read(text, path) == as_text(node):
            return text
    return (_lines(node, path) or "{}\n") if isinstance(node, Entries) else as_yaml(node, path)


def _as_read(text: str, path: Keys) -> str:
    return as_text(written_out(read_yaml(Source("", text), Problems()), Problems(), path))


def as_yaml(node: Node, path: Keys) -> str:
    """As inline_yaml.py has it: one line, or a block. What was written in brackets stays so."""
    if isinstance(node := _shortest(node, path), Scalar):
        return _scalar(node)
    place = node.place
    if place.line_text[place.column - 1 : place.column] in ("[", "{") or size(node) == 1:
        return _in_brackets(node, path)
    return _lines(node, path)


def _shortest(node: Node, path: Keys) -> Node:
    """A lone value, where that can stand for the whole."""
    if isinstance(node, Entries) and len(node.values) == 1:
        return node.scalar(main_key(path) or "") or node
    return node


def _lines(node: Items | Entries, path: Keys) -> str:
    if isinstance(node, Entries):
        return "".join(yaml_entry(key, as_yaml(value, (*path, key))) for key, value in node.values.items())
    items = (as_yaml(item, (*path, "-")).removesuffix("\n") for item in node.items)
    return "".join(f"- {indent(item, '  ')[2:]}\n" for item in items)


def _in_brackets(node: Node, path: Keys) -> str:
    if isinstance(node := _shortest(node, path), Items):
        return f"[{', '.join(_in_brackets(item, (*path, '-')) for item in node.items)}]"
    if isinstance(node, Entries):
        pairs = (f"{yaml_text(key)}: {_in_brackets(one, (*path, key))}" for key, one in node.values.items())
        return f"{{{', '.join(pairs)}}}"
    plain = _scalar(node)
    return yaml_text(_text(node)) if re.search(r"[\[\]{},?]", plain) else plain


def _scalar(node: Scalar) -> str:
    text = _text(node)
    is_amount = re.fullmatch(r"-?[\d(][^#'\"]*", text) and ": " not in f"{text} " and text.isprintable()
    return text if is_amount or node.is_empty else scalar(text) if text[:1].isalpha() else yaml_text(text)


def _text(node: Scalar) -> str:
    return spelled_out(node) if "inherited" in node.text else node.text.strip()
