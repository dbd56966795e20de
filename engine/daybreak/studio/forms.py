"""A command's arguments as the fields of a form, and what was typed into them as values to send."""

from typing import Any

from daybreak.model import types, values
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.model.types import Kind, Maybe, Slot, Table
from daybreak.packs.modules import context_of
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import settings
from daybreak.packs.sections.draft import Context

_EXAMPLES = {"time": "6:00 AM", "duration": "30s"}


def choices(slot: Slot, things: dict[str, list[str]]) -> list[str] | None:
    """None for an argument that is typed."""
    if types.present(slot.type) is types.SWITCH:
        names = ["true", "false"]
    elif groups := types.options(slot.type):
        names = [name for g in groups for name in (g.rows if isinstance(g, Table) else things[g.name])]
    else:
        return None
    return [*names, *["none"] * isinstance(slot.type, Maybe)]


def first_value(slot: Slot) -> str:
    if slot.least is not None:
        return values.write(slot.least, slot.type)
    type = types.present(slot.type)
    return _EXAMPLES.get(type.unit, "1") if isinstance(type, types.Quantity) else ""


def read_argument(rules: Rules, name: str, slot: Slot, text: str) -> Any:
    """As lossless JSON. Raises `PackError`."""
    source, problems = Source(name, text), Problems()
    place = source.place_at(0, len(text))
    with problems.attempt(place):
        node = read_yaml(source, problems) if _nests(slot.type) else Scalar(text.strip(), place, '"')
        data = _as_json(context_of(rules, problems), name, node, slot.type)
    problems.raise_errors()
    return data


def _nests(type: types.Type) -> bool:
    return isinstance(types.present(type), types.ListOf | types.MapOf)


def _as_json(draft: Context, name: str, node: Node, type: types.Type) -> Any:
    """A player or a thing goes by its id, and the command refuses one that does not exist."""
    inner = types.present(type)
    if isinstance(node, Scalar) and not (inner is not type and node.text in ("", "none")):
        if inner is types.TEXT or any(isinstance(option, Kind) for option in types.options(type)):
            return node.text
    elif isinstance(node, Items) and isinstance(inner, types.ListOf):
        return [_as_json(draft, name, item, inner.item) for item in node.items]
    elif isinstance(node, Entries) and isinstance(inner, types.MapOf):
        return {
            _as_json(draft, name, k, inner.key): _as_json(draft, name, v, inner.item) for k, v in node.pairs()
        }
    if isinstance(node, Scalar) and not node.text:
        node = Scalar("", node.place)
    return values.to_json(settings.read_value(draft, f"args.{name}", node, type), type, lossless=True)
