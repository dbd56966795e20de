"""A YAML file as a tree in which every value is still text and knows its place. Nodes never change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from daybreak.model.problems import Mistake
from daybreak.model.source import Place, Snippet

Path = tuple[str, ...]  # the keys that lead to a node


@dataclass(frozen=True, eq=False)
class Scalar(Snippet):
    replaced: Node | None = None
    is_change: bool = False
    from_program: bool = False  # given as a Python number, so a duration is in milliseconds

    @property
    def is_empty(self) -> bool:
        return not self.text and not self.style

    @property
    def is_null(self) -> bool:
        """As YAML and JSON write that there is no value."""
        return not self.style and self.text.lower() in ("null", "~")

    def spelt(self, text: str) -> Self:
        """The same node, if that is its text."""
        return self if text == self.text else replace(self, text=text, is_verbatim=False)


@dataclass(frozen=True, eq=False)
class Items:
    items: tuple[Node, ...]
    place: Place
    replaced: Node | None = None
    is_change: bool = False


@dataclass(frozen=True, eq=False)
class Entries:
    place: Place
    values: dict[str, Node] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)
    replaced: Node | None = None
    is_change: bool = False

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def with_entry(self, key: Scalar, value: Node) -> Entries:
        return replace(self, values={**self.values, key.text: value}, keys={key.text: key} | self.keys)

    def with_pairs(self, pairs: list[tuple[Scalar, Node]]) -> Self:
        """In place of its own. The same node, if they are its own."""
        if pairs == list(self.pairs()):
            return self
        return replace(self, keys={k.text: k for k, _ in pairs}, values={k.text: v for k, v in pairs})

    def without(self, key: str) -> Entries:
        values = {name: value for name, value in self.values.items() if name != key}
        return replace(self, values=values, keys={name: self.keys[name] for name in values})

    def pairs(self) -> Iterator[tuple[Scalar, Node]]:
        return ((self.keys[name], value) for name, value in self.values.items())

    def find(self, path: Path) -> Node | None:
        node: Node | None = self
        for key in path:
            node = node.values.get(key) if isinstance(node, Entries) else None
        return node

    # The schema has vouched for the shapes by the time that these are called.

    def mapping(self, key: str) -> Entries:
        value = self.values.get(key)
        return value if isinstance(value, Entries) else Entries(self.place)

    def definitions(self, key: str) -> Iterator[tuple[Scalar, Entries]]:
        return ((name, entry) for name, entry in self.mapping(key).pairs() if isinstance(entry, Entries))

    def scalar(self, key: str) -> Scalar | None:
        value = self.values.get(key)
        return value if isinstance(value, Scalar) else None

    def text(self, key: str, default: str = "") -> str:
        return scalar.text if (scalar := self.scalar(key)) else default

    @property
    def about(self) -> str:
        return " ".join(self.text("about").split())

    def scalars(self, key: str) -> list[Scalar]:
        """A list, or one value where a list may stand."""
        return [item for item in listed(self.values.get(key)) if isinstance(item, Scalar)]

    def required(self, key: str, purpose: str) -> Scalar:
        if scalar := self.scalar(key):
            return scalar
        raise Mistake(f"This needs `{key}:` to say {purpose}.", missing=f"{key}:")


Node = Scalar | Items | Entries


def listed(node: Node | None) -> tuple[Node, ...]:
    if node is None or (isinstance(node, Scalar) and node.is_empty):
        return ()
    return node.items if isinstance(node, Items) else (node,)


def history(node: Node) -> list[Node]:
    """A value and all that it replaced, newest first."""
    return [node, *history(node.replaced)] if node.replaced else [node]


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Scalar):
            waiting += reversed(node.items if isinstance(node, Items) else node.values.values())


def size(node: Node) -> int:
    return sum(1 for _ in walk(node))


def keys_in(node: Node) -> set[str]:
    return {key for part in walk(node) if isinstance(part, Entries) for key in part.values}


def as_text(node: Node) -> str:
    """A node on one line, much as it was written."""
    if isinstance(node, Scalar):
        return " ".join(node.text.split())
    if isinstance(node, Items):
        return f"[{', '.join(map(as_text, node.items))}]"
    return f"{{{', '.join(f'{name}: {as_text(value)}' for name, value in node.values.items())}}}"
