"""What a word is: its type, its `about`, its value, and which pack set that."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from daybreak.editor.occurrences import LOCAL, Occurrence
from daybreak.lab.show.origins import Origin, about, signature, spelled_out
from daybreak.model import values
from daybreak.model.types import Type
from daybreak.packs.nodes import Entries, Node, Path, history
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import PRELUDE

_VALUE_KEYS = (
    "value",
    "is",
    "start",
    "default",
    "points",
    "shared",
    "rate",
    "every",
    "message",
    "when",
    "that",
)
_SORTS = {"state": "field", "tallies": "tally", "ownership": "ownership row", "players": "player"}


class Hover(NamedTuple):
    """Backticks mark what is code in `lines`."""

    heading: str
    lines: list[str]


def hover(one: Occurrence, rules: Rules) -> Hover:
    keys, node = one.keys, rules.tree.find(one.keys) if one.path else None
    type = one.type or _type_of(keys, rules)
    name = one.word if node is None or keys[-1] == "each" else keys[-1]
    heading = f"{sort_of(one)} {name}{signature(node) if len(keys) == 2 else ''}" + f": {type}" * bool(type)
    return Hover(heading, list(filter(None, [about(node), *_values(keys, node, rules)])) if node else [])


def sort_of(one: Occurrence) -> str:
    keys = one.keys
    if not one.path or one.path.startswith(LOCAL) or keys[-2:-1] in (("args",), ("let",)):
        return "variable"
    if keys[0] in ("view", "day"):
        return "part"
    if keys[-1] == "each" or (keys[0] == "state" and len(keys) == 2):
        return "kind"
    if len(keys) == 4 and keys[2] in ("rows", "columns", "fields"):
        return keys[2].removesuffix("s")
    return _SORTS.get(keys[0], keys[0].removesuffix("s")) if len(keys) == 2 + (keys[0] == "state") else "part"


def _type_of(keys: Path, rules: Rules) -> Type | None:
    """A definition with a mistake has none."""
    match keys:
        case ("params", name) if name in rules.params:
            return rules.params[name].type
        case ("formulas", _) if function := rules.functions.get(".".join(keys)):
            return function.type
        case ("tables", table, "columns", name) if table in rules.tables:
            column = rules.columns[rules.tables[table]].get(name)
            return column.type if column else None
        case ("tables", table, "rows", _):
            return rules.tables.get(table)
        case ("events", event, "fields", name) if event in rules.events:
            return rules.events[event].fields.get(name)
    member = next((member for member in rules.members if member.keys == keys), None)
    with suppress(KeyError):
        return rules.type_of(member) if member else None
    return None


def _values(keys: Path, node: Node, rules: Rules) -> Iterator[str]:
    if not isinstance(node, Entries):
        return
    is_a_row = keys[:3:2] == ("tables", "rows") and len(keys) == 4
    shown = [key for key in node.values if key not in ("about", "was")] if is_a_row else _VALUE_KEYS
    for key in [key for key in shown if key in node][: None if is_a_row else 1]:
        now, *older = history(node.values[key])
        text = spelled_out(now)
        if (param := keys[0] == "params" and rules.params.get(keys[1])) and any(map(str.isalpha, text)):
            exact = values.write(param.value, param.type)
            text += f" = {exact}" * (exact.strip('"') != text)
        was = "".join(f" It was `{spelled_out(old)}` in {_setter(old)}." for old in older[:2])
        yield f"{key}: `{text}`, set by {_setter(now)}.{was}"
    if not any(key in node for key in shown):
        yield f"Defined by {_setter(node)}."


def _setter(node: Node) -> str:
    pack, origin = node.place.source.pack, Origin.of(node.place)
    if pack == PRELUDE:
        return "Daybreak"
    return f"{pack} ({origin})" if pack and str(origin) != pack else str(origin)
