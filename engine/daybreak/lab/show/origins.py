"""The definitions of a rule set and the single values in them, each with the place that it came from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from daybreak.model.source import Place, Sheet, Snippet, cell_reference
from daybreak.packs.nodes import Entries, Node, Scalar, as_text, history
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import PRELUDE, SHIPPED

Keys = tuple[str, ...]

_INHERITED = re.compile(r"\{inherited\}|\binherited\b")


@dataclass(frozen=True)
class Origin:
    pack: str  # empty for a param that was given from outside the packs
    file: str
    line: int

    @classmethod
    def of(cls, place: Place) -> "Origin":
        if isinstance(source := place.source, Sheet):
            return CellOrigin(source.pack, source.name, place.line, source.title, source.cell_at(place))
        return cls(source.pack, source.name, place.line)

    @property
    def line_or_cell(self) -> str:
        return str(self.line)

    def __str__(self) -> str:
        """The file's folder names the pack, unless the pack has another name."""
        path = Path(self.file)
        if self.file == self.pack:  # a pack that is in no file yet
            return self.pack
        if not self.pack:
            return self.file if self.file.startswith("--") else f"{self.file}:{self.line}"
        if self.pack == PRELUDE or path.resolve().is_relative_to(SHIPPED.resolve()):
            return f"{self.pack}/{path.name}:{self.line_or_cell}"
        return f"{self.file}:{self.line_or_cell}{'' if path.parent.name == self.pack else f' ({self.pack})'}"


@dataclass(frozen=True)
class CellOrigin(Origin):
    sheet: str
    cell: str

    @property
    def line_or_cell(self) -> str:
        return cell_reference(self.sheet, self.cell)


@dataclass(frozen=True)
class Written:
    text: str
    origin: Origin


@dataclass(frozen=True)
class Setting(Written):
    replaced: list[Written]  # newest first

    @classmethod
    def of(cls, node: Node) -> "Setting":
        older = [Written(as_text(old), Origin.of(old.place)) for old in history(node)[1:]]
        return cls(as_text(node), Origin.of(node.place), older)


@dataclass(frozen=True)
class Removal:
    path: str
    origin: Origin


def about(entry: Node) -> str:
    return entry.about if isinstance(entry, Entries) else ""


def signature(entry: Node | None) -> str:
    """What a command, an event, a formula or a procedure has to be given, in brackets."""
    if not isinstance(entry, Entries):
        return ""
    parts = [
        f"{name.text}: {one.text('type')}"
        for key in ("args", "fields")
        for name, one in entry.definitions(key)
        if "is" not in one
    ]
    return f"({', '.join(parts)})" * bool(parts)


def definitions(rules: Rules) -> dict[Keys, tuple[Origin, Node]]:
    """All that has a name of its own. A kind of thing is one, and so is each of its fields."""
    found: dict[Keys, tuple[Origin, Node]] = {}

    def gather(group: Entries, above: Keys) -> None:
        for key, node in group.pairs():
            keys = (*above, key.text)
            holds_more = not above or keys == ("view", "status") or above == ("state",)
            is_kind = above == ("state",) and key.text not in ("world", "player")
            if is_kind or not holds_more:
                found[keys] = Origin.of(key.place), node
            if holds_more and isinstance(node, Entries):
                gather(node.without("about").without("each") if above == ("state",) else node, keys)

    gather(rules.tree, ())
    return found


def leaves(node: Node, keys: Keys = ()) -> Iterator[tuple[Keys, Node]]:
    """The parts that a variant replaces whole: values, lists, and rows that have no cells."""
    if isinstance(node, Entries) and node.values:
        for key, value in node.values.items():
            yield from leaves(value, (*keys, key))
    else:
        yield keys, node


def spelled_out(node: Node | Snippet) -> str:
    """Its text, with what each `inherited` stands for."""
    if not isinstance(node, Snippet):
        return as_text(node)
    text = " ".join(node.text.split())
    if node.inherited is None:
        return text
    old = spelled_out(node.inherited)
    return _INHERITED.sub(lambda word: old if word[0][0] == "{" or " " not in old else f"({old})", text)


def removals(rules: Rules) -> list[Removal]:
    targets: list[Scalar] = [
        target for pack in rules.packs for file in pack.files for target in file.scalars("remove")
    ]
    return [Removal(target.text, Origin.of(target.place)) for target in targets]
