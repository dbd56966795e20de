"""`was`: the names that definitions used to have, by which other packs may still know them."""

from collections.abc import Iterator

from daybreak.model import types
from daybreak.packs.nodes import Entries, Node, Path, Scalar, listed

# What holds definitions, below the sections themselves. `*` is any name.
_INNER_SCOPES = ("state.*", "tables.*.rows", "tables.*.columns", "events.*.fields", "view.status")
_PATTERNS = [pattern.split(".") for pattern in _INNER_SCOPES]


def _is_scope(path: Path) -> bool:
    """Whether its entries are definitions, which may have a `was`."""
    if len(path) == 1:
        return path[0] not in ("view", "day")
    alike = (pattern for pattern in _PATTERNS if len(pattern) == len(path))
    return any(all(key in ("*", at) for key, at in zip(pattern, path, strict=True)) for pattern in alike)


def scopes(node: Entries, path: Path = ()) -> Iterator[Path]:
    if _is_scope(path):
        yield path
    if not path or (len(path) < 3 and any(pattern[0] == path[0] for pattern in _PATTERNS)):
        for name, value in node.values.items():
            yield from scopes(value, (*path, name)) if isinstance(value, Entries) else ()


def former_names(tree: Entries, scope: Path) -> Iterator[tuple[Scalar, str]]:
    """Each old name with the present one, oldest first.

    A row's `was` may be a cell, and a kind's may be a field, as they could be in the first release.
    """
    holder = tree.find(scope)
    if not isinstance(holder, Entries) or (scope[-1] == "rows" and tree.find((*scope[:2], "columns", "was"))):
        return
    for name, entry in holder.values.items():
        if isinstance(entry, Entries) and (was := entry.values.get("was")):
            written = _of_a_kind(tree, name, was) if scope == ("state",) else was
            yield from ((old, name) for old in listed(written) if isinstance(old, Scalar))


def _of_a_kind(tree: Entries, name: str, was: Node) -> Node | None:
    """`was: boxes` has been written out as a field of that type. It is one, if there is such a type."""
    if name in ("world", "player") or not isinstance(was, Entries) or list(was.values) != ["type"]:
        return None
    known = {*types.BASIC, "player", "players", "command", "commands", "command_tag", "command_tags"}
    for key, entry in (pair for part in ("tables", "state", "events") for pair in tree.definitions(part)):
        known |= {key.text, entry.text("each")}
    text = was.text("type", "a_list")
    return was.values["type"] if text.isidentifier() and text not in known else None


def current_path(tree: Entries, path: Path) -> Path:
    found: Path = ()
    for name in path:
        found = (*found, name if tree.find((*found, name)) else _renamed_in(tree, found).get(name, name))
    return found


def _renamed_in(tree: Entries, parent: Path) -> dict[str, str]:
    """The present name for each old one that a key at this path may have."""
    is_a_row = len(parent) == 4 and parent[::2] == ("tables", "rows")
    scope = (*parent[:2], "columns") if is_a_row else parent
    names: dict[str, str] = {}
    for old, new in former_names(tree, scope) if _is_scope(scope) else ():
        if not tree.find((*scope, old.text)):
            names.setdefault(old.text, new)
    return names


def respelt(tree: Entries, edit: Node, path: Path = ()) -> Node:
    """An edit of that tree, with the names that are there now. The same node, if none is old."""
    if not isinstance(edit, Entries) or len(path) > 4:
        return edit
    names, pairs = _renamed_in(tree, path), []
    for key, value in edit.pairs():
        if (name := names.get(key.text)) and name not in edit:
            key = key.spelt(name)
        pairs.append((key, respelt(tree, value, (*path, key.text))))
    return edit.with_pairs(pairs)


def with_was(tree: Entries, path: Path, replacement: Node) -> Node:
    """What replaces a definition answers to its old names too, or saves would lose them."""
    old = tree.find(path)
    has_one = _is_scope(path[:-1]) and any(new == path[-1] for _, new in former_names(tree, path[:-1]))
    if has_one and isinstance(old, Entries) and isinstance(replacement, Entries) and "was" not in replacement:
        return replacement.with_entry(old.keys["was"], old.values["was"])
    return replacement
