"""Declares the old names that `was` gives. They come first, since any section may use one."""

from collections.abc import Iterator
from contextlib import suppress

from daybreak.model.names import name_fault, row_fault
from daybreak.model.problems import Mistake
from daybreak.model.program import VALUES
from daybreak.packs import renames
from daybreak.packs.nodes import Entries, Path
from daybreak.packs.sections.draft import Draft


def declare(d: Draft) -> None:
    found = [(path, *pair) for path in renames.scopes(d.tree) for pair in renames.former_names(d.tree, path)]
    if not found:
        return
    found.sort(key=lambda one: one[0] != ("state",))  # a clock's `for` may go by a kind's old name
    defined = set(_defined(d))
    for path, old, name in found:
        if fault := (row_fault if path[-1] == "rows" else name_fault)(old.text):
            advice = f"Give the name alone: `was: {old.text.rpartition('.')[2]}`."
            d.problems.error(fault, old.place, *[advice] * ("." in old.text))
        for scope in _scopes_of(d, path, name):
            names = d.declared.renamed.setdefault(scope, {})
            if (scope, old.text) in defined:
                message = f"`{old.text}` is still defined, so it cannot be what `{name}` was called."
                d.problems.error(message, old.place)
            elif (other := names.setdefault(old.text, name)) != name:
                d.problems.error(f"`{old.text}` is already what `{other}` was called.", old.place)


def _defined(d: Draft) -> Iterator[tuple[str, str]]:
    for path in renames.scopes(d.tree):
        holder = d.tree.find(path)
        assert isinstance(holder, Entries)
        yield from ((scope, name) for name in holder.values for scope in _scopes_of(d, path, name))


def _scopes_of(d: Draft, path: Path, name: str) -> Iterator[str]:
    """Its own, and any that it shares: a param may have become a formula, or a field a meter."""
    yield (own := ".".join(path))
    if own in ("params", "formulas", "curves", "tables", "state"):
        yield VALUES
    elif own == "commands":
        yield "tables.commands.rows"
    elif own in ("clocks", "meters", "tallies"):
        with suppress(Mistake):  # its own section tells of that
            kind, _ = d.holder_name(d.tree.mapping(own).mapping(name))
            yield f"state.{'player' if kind == 'players' else kind}"
