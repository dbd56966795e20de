"""Reads what was typed for a command's arguments, as the values to send."""

from typing import Any

from daybreak.model import types, values
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.model.types import Kind, Slot
from daybreak.packs.modules import context_of
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import settings
from daybreak.packs.sections.draft import Context
from daybreak.recording.moves import Send, Wait
from daybreak.studio.folder import Declined
from daybreak.studio.play.moves import Order


def read(rules: Rules, order: Order) -> Send:
    """Raises `PackError`. One that fits no command is left for the world to refuse."""
    command = rules.commands.get(rules.current("commands", order.command))
    if not command or len(command.arguments) != len(order.arguments):
        return Send(order.player, order.command, order.arguments)
    pairs = zip(command.arguments.items(), order.arguments, strict=True)
    return Send(order.player, command.name, tuple(read_argument(rules, *slot, text) for slot, text in pairs))


def read_wait(rules: Rules, text: str) -> Wait:
    """Raises `PackError` and `Declined`."""
    length = read_argument(rules, "wait", Slot(types.DURATION), text)
    if not isinstance(length, int) or length <= 0:
        raise Declined("A wait takes a whole number of milliseconds above zero, such as 500ms, 15m or 2h.")
    return Wait(length)


def read_argument(rules: Rules, name: str, slot: Slot, text: str) -> Any:
    """As lossless JSON. Raises `PackError`."""
    source, problems = Source(name, text), Problems()
    place = source.place_at(0, len(text))
    with problems.attempt(place):
        node = read_yaml(source, problems) if _nests(slot.type) else Scalar(text.strip(), place)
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
    return values.to_json(settings.read_value(draft, f"args.{name}", node, type), type, lossless=True)
