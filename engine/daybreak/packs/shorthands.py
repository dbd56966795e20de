"""Writes out the short forms, so that `cap: 500` and `cap: {value: 500}` merge and are read alike."""

from collections.abc import Sequence
from dataclasses import replace

from daybreak.model.problems import Problems
from daybreak.packs.nodes import Entries, Items, Node, Scalar

KIND_KEYS = ("about", "each")  # what a kind of thing holds beside its fields

# Where a lone value may stand for a definition, and the key that it fills. `*` is any name.
_MAIN_KEYS = {
    "params.*": "value",
    "formulas.*": "is",
    "formulas.*.args.*": "type",
    "procedures.*.args.*": "type",
    "invariants.*": "that",
    "state.*.*": "type",
    "tables.*.columns.*": "type",
    "commands.*.args.*": "type",
    "commands.*.requires.*": "that",
    "events.*.fields.*": "type",
    "bots.*.tries.*": "send",
    "view.status.*": "text",
}
_MAY_BE_EMPTY = ("state.*", "tables.*.rows.*", "events.*", "commands.*", "clocks.*")
_PATTERNS = [pattern.split(".") for pattern in [*_MAIN_KEYS, *_MAY_BE_EMPTY]]


def main_key(path: tuple[str, ...]) -> str | None:
    """The key that a lone value fills, where one may stand for the definition at this path."""
    fitting = (".".join(p) for p in _PATTERNS if len(p) == len(path) and _fits(p, path))
    return _MAIN_KEYS.get(next(fitting, ""))


def _fits(pattern: list[str], path: tuple[str, ...]) -> bool:
    return len(pattern) >= len(path) and all(key in ("*", at) for key, at in zip(pattern, path, strict=False))


def written_out(
    node: Node, problems: Problems, path: tuple[str, ...] = (), ahead: Sequence[list[str]] = _PATTERNS
) -> Node:
    """`ahead` holds the patterns that may still match."""
    ahead = [pattern for pattern in ahead if _fits(pattern, path)]
    if not ahead or (len(path) == 3 and path[0] == "state" and path[2] in KIND_KEYS):
        return node
    pattern = next((".".join(p) for p in ahead if len(p) == len(path)), "")
    if isinstance(node, Items) and path[::2] == ("tables", "rows") and len(path) == 3:
        return _rows(node, problems)
    if isinstance(node, Entries):
        values = {
            key: written_out(value, problems, (*path, key), ahead) for key, value in node.values.items()
        }
        return replace(node, values=values)
    if pattern in _MAIN_KEYS:
        return Entries(node.place).with_entry(Scalar(_MAIN_KEYS[pattern], node.place), node)
    return Entries(node.place) if pattern else node


def _rows(names: Items, problems: Problems) -> Entries:
    rows = Entries(names.place)
    for name in names.items:
        assert isinstance(name, Scalar)
        if name.text in rows:
            problems.error(f"`{name.text}` appears twice here.", name.place)
        if name.text != "inherited":  # rows always merge by name
            rows.keys[name.text], rows.values[name.text] = name, Entries(name.place)
    return rows
