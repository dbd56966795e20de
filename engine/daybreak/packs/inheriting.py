"""Puts a new value in the place of an old one, and ties each `inherited` in it to the old."""

from collections.abc import Iterator
from dataclasses import replace

from daybreak.model import limits
from daybreak.model.problems import Problems
from daybreak.packs.nodes import Entries, Items, Node, Scalar, listed, size, walk

_TYPED_BY_FIRST = ("value", "default", "start")  # with no `type`, the first of their history decides it


def replacing(old: Node | None, new: Node, problems: Problems) -> Node:
    if isinstance(new, Scalar):
        if old and is_inherited(new):
            return old
        return replace(new, replaced=old, is_change=True, inherited=old if isinstance(old, Scalar) else None)
    if old and (uses := sum(map(is_inherited, walk(new)))):  # paid first, since each pack can double a list
        problems.spend(uses * size(old) * limits.VALUE_WORK, new.place)
    return replace(_spliced(new, old), replaced=old, is_change=True)


def afresh(old: Node | None, new: Node, problems: Problems) -> Node:
    """As `replace:` has it: nothing of a mapping is left but what a part of the new one inherits."""
    if not (isinstance(new, Entries) and isinstance(old, Entries)):
        return replacing(old, as_change(new), problems)
    kept = {key for key, part in new.values.items() if key not in _TYPED_BY_FIRST or builds_on_old(part)}
    values = {
        key: afresh(old.values.get(key) if key in kept else None, part, problems)
        for key, part in new.values.items()
    }
    return replace(new, keys=_marked(new.keys), values=values, replaced=old, is_change=True)


def as_change(node: Node) -> Node:
    """Marked throughout as the work of a change, so that a pack that writes over it can be warned."""
    if not isinstance(node, Entries):
        return replace(node, is_change=True)
    values = {name: as_change(value) for name, value in node.values.items()}
    return replace(node, keys=_marked(node.keys), values=values, is_change=True)


def _marked(keys: dict[str, Scalar]) -> dict[str, Scalar]:
    return {name: replace(key, is_change=True) for name, key in keys.items()}


def is_inherited(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "inherited"


def builds_on_old(node: Node) -> bool:
    """A list may have had the old lines spliced in by now, and they keep their own places."""
    pack = node.place.source.pack
    return any("inherited" in scalar.text or scalar.place.source.pack != pack for scalar in _scalars(node))


def _scalars(node: Node) -> Iterator[Scalar]:
    return (part for part in walk(node) if isinstance(part, Scalar))


def _spliced(new: Node, old: Node | None) -> Node:
    if isinstance(new, Items):
        parts = [listed(old) if is_inherited(item) else [_spliced(item, old)] for item in new.items]
        return replace(new, items=tuple(item for part in parts for item in part))
    if isinstance(new, Entries):
        return replace(new, values={key: _spliced(value, old) for key, value in new.values.items()})
    return old if old and is_inherited(new) else new
