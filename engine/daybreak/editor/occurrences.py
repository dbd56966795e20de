"""Every word that names something: the checker's references, and the keys that define or edit them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Literal

from daybreak.model.problems import Mistake, Problems
from daybreak.model.references import Reference
from daybreak.model.source import Place, Sheet, Source
from daybreak.model.types import Type
from daybreak.packs.nodes import Entries, Items, Node, Path, Scalar
from daybreak.packs.renames import current_path
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST_KEYS
from daybreak.packs.tunables import Tunables, folded

Role = Literal["definition", "edit", "use"]

LOCAL = "@"  # starts the path of a variable that has its name inside an expression


@dataclass(frozen=True)
class Occurrence:
    place: Place
    word: str  # as it is written there, which may be an old name
    path: str  # of what it names
    role: Role
    type: Type | None = None  # of a variable

    @property
    def keys(self) -> Path:
        return tuple(self.path.split("."))

    @property
    def span(self) -> tuple[int, int]:
        start, end = self.place.source.span_of(self.place)
        start += max(self.place.source.text.find(self.word, start, end) - start, 0)  # in a cell
        return start, min(start + len(self.word), end)


def at(found: Iterable[Occurrence], offset: int) -> Occurrence | None:
    """The cursor may be at either end of its word."""
    return next((one for one in found if one.span[0] <= offset <= one.span[1]), None)


def occurrences(
    rules: Rules,
    scenario: Entries | None,
    references: Iterable[Reference],
    is_wanted: Callable[[Source], bool] = lambda _source: True,
) -> list[Occurrence]:
    """One for each spot. Where a key is also a use, as in a map of rows, it counts as that."""
    is_wanted = cache(is_wanted)
    files = [file for pack in rules.packs for file in pack.files if is_wanted(file.place.source)]
    keys = [one for file in files for one in _of_a_pack(file, rules.tree)]
    keys += _of_sheets(rules.build.layers.stages)
    keys += _of_a_scenario(scenario, rules) if scenario else ()
    found = {_spot(one.place): one for one in keys}
    for reference in (one for one in [*rules.references, *references] if is_wanted(one.snippet.place.source)):
        snippet, target = reference.snippet, reference.target
        word = snippet.text[reference.start : reference.end]
        if isinstance(target, Place):
            local = Occurrence(target, word, f"{LOCAL}{target}", "definition", reference.type)
            target = found.setdefault(_spot(target), local).path
        path = target.replace("tables.commands.rows.", "commands.")
        if path or reference.type:
            use = Occurrence(reference.place, word, path, "use", reference.type)
            found[_spot(use.place)] = use
    return [one for one in found.values() if is_wanted(one.place.source) and _is_written(one)]


def _spot(place: Place) -> tuple[object, int, int]:
    return place.source, place.line, place.column


def _is_written(one: Occurrence) -> bool:
    """The loader makes up some texts, which stand at the place of what implies them."""
    line, column, width = one.place.source.excerpt_of(one.place)
    return one.word in line[column : column + width]


def _of_a_pack(file: Entries, tree: Entries) -> Iterator[Occurrence]:
    for key, value in file.pairs():
        if key.text not in (*MANIFEST_KEYS, "change", "replace", "remove"):
            yield from _keys(value, (key.text,), "definition", tree)
    for key, value in file.mapping("change").pairs():
        yield from _keys(value, (key.text,), "edit", tree)
    for target in [*file.scalars("remove"), *file.mapping("replace").keys.values()]:
        path = current_path(tree, tuple(target.text.split(".")))
        yield from _dotted(target, [_named(path[: count + 1]) for count in range(len(path))])
        if replacement := file.mapping("replace").values.get(target.text):
            yield from _keys(replacement, path, "edit", tree)


def _keys(node: Node, path: Path, role: Role, tree: Entries) -> Iterator[Occurrence]:
    pairs: Iterable[tuple[Node, Node | None]] = node.pairs() if isinstance(node, Entries) else ()
    if isinstance(node, Items) and path[::2] == ("tables", "rows") and len(path) == 3:
        pairs = ((name, None) for name in node.items)
    for key, value in pairs:
        if isinstance(key, Scalar):
            here = (*path, key.text) if role == "definition" else current_path(tree, (*path, key.text))
            is_a_cell = (name := _named(here)) != ".".join(here)
            yield Occurrence(key.locate(0, len(key.text)), key.text, name, "use" if is_a_cell else role)
            if here[-1] == "each" and isinstance(value, Scalar):
                yield Occurrence(value.locate(0, len(value.text)), value.text, name, role)
            elif value and not is_a_cell:
                yield from _keys(value, here, role, tree)


def _named(path: Path) -> str:
    """A cell's key names its column."""
    is_a_cell = path[:3:2] == ("tables", "rows") and len(path) == 5 and path[4] not in ("about", "was")
    return ".".join((*path[:2], "columns", path[4]) if is_a_cell else path)


def _dotted(written: Scalar, paths: list[str]) -> Iterator[Occurrence]:
    start = 0
    for word, path in zip(written.text.split("."), paths, strict=False):
        yield Occurrence(written.locate(start, start + len(word)), word, path, "use")
        start += len(word) + 1


def _of_sheets(stages: list[Entries]) -> Iterator[Occurrence]:
    """From the tree after each pack, since a later one may remove a row."""
    tables = {id(entry): (name, entry) for tree in stages for name, entry in tree.definitions("tables")}
    for table, entry in tables.values():
        for key, _ in entry.mapping("rows").pairs():
            if isinstance(key.place.source, Sheet):
                yield Occurrence(key.place, key.text, f"tables.{table.text}.rows.{key.text}", "definition")


def _of_a_scenario(file: Entries, rules: Rules) -> Iterator[Occurrence]:
    for name in file.scalars("players"):
        yield Occurrence(name.locate(0, len(name.text)), name.text, f"players.{name.text}", "definition")
    for player, bot in file.mapping("bots").pairs():
        yield from _dotted(player, [f"players.{player.text}"])
        yield from (
            _dotted(bot, [f"bots.{rules.current('bots', bot.text)}"]) if isinstance(bot, Scalar) else ()
        )
    tunables = Tunables(rules.tree, Problems())
    for key in file.mapping("params").keys.values():
        with suppress(Mistake):
            tunable = tunables.find(key)
            keys = tunable.path
            paths = [keys[:2], keys[:4], keys] if tunable.section == "tables" else [keys[:2]]
            if folded(key.text) == folded(tunable.name):  # and it is no alias, which a new name leaves alone
                yield from _dotted(key, [*map(_named, paths)])
