"""The syntax tree. Nodes know their range in the text they were parsed from, and nothing about types."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from daybreak.model.literals import Exact


@dataclass(eq=False, repr=False)
class Node:
    start: int
    end: int
    # The range of any round brackets around it. They get no node, so they cannot change a meaning.
    brackets: tuple[int, int] | None = field(default=None, kw_only=True)

    def children(self) -> Iterator[Node]:
        return _nodes_in(tuple(vars(self).values()))

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children():
            yield from child.walk()


def _nodes_in(values: tuple[Any, ...]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from _nodes_in(value)


@dataclass(eq=False, repr=False)
class Word(Node):
    """A name that is not itself a value: a field, a function, an event, a new variable."""

    text: str


# Expressions


@dataclass(eq=False, repr=False)
class Name(Node):
    text: str


@dataclass(eq=False, repr=False)
class Number(Node):
    value: Exact
    whole: bool  # 100% and 2.0 are not, so that tuning them never changes a type


@dataclass(eq=False, repr=False)
class Duration(Node):
    milliseconds: Exact


@dataclass(eq=False, repr=False)
class Time(Node):
    face: int


@dataclass(eq=False, repr=False)
class Text(Node):
    parts: tuple[str | Node, ...]


@dataclass(eq=False, repr=False)
class Field(Node):
    base: Node
    name: Word


@dataclass(eq=False, repr=False)
class Index(Node):
    base: Node
    key: Node


@dataclass(eq=False, repr=False)
class Call(Node):
    name: Word
    arguments: tuple[Node, ...]


@dataclass(eq=False, repr=False)
class Minus(Node):
    operand: Node


@dataclass(eq=False, repr=False)
class Not(Node):
    operand: Node


@dataclass(eq=False, repr=False)
class Arithmetic(Node):
    left: Node
    operator: str
    right: Node


@dataclass(eq=False, repr=False)
class Power(Node):
    base: Node
    exponent: Node


@dataclass(eq=False, repr=False)
class Logic(Node):
    left: Node
    operator: str
    right: Node


@dataclass(eq=False, repr=False)
class Comparison(Node):
    """`a < b < c` is two of these, joined by `and`, which share the node `b`."""

    left: Node
    operator: str
    right: Node
    shares_left: bool
    shares_right: bool

    def children(self) -> Iterator[Node]:
        return iter([self.right] if self.shares_left else [self.left, self.right])


@dataclass(eq=False, repr=False)
class Membership(Node):
    item: Node
    collection: Node
    negated: bool


@dataclass(eq=False, repr=False)
class Otherwise(Node):
    first: Node
    fallback: Node


@dataclass(eq=False, repr=False)
class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(eq=False, repr=False)
class Range(Node):
    low: Node
    high: Node


@dataclass(eq=False, repr=False)
class List(Node):
    items: tuple[Node, ...]


@dataclass(eq=False, repr=False)
class Map(Node):
    pairs: tuple[tuple[Node, Node], ...]


@dataclass(eq=False, repr=False)
class Loop(Node):
    variable: Word
    source: Node
    condition: Node | None
    order: Node | None


@dataclass(eq=False, repr=False)
class Generator(Node):
    item: Node
    loop: Loop


@dataclass(eq=False, repr=False)
class MapGenerator(Node):
    key: Node
    item: Node
    loop: Loop


# Effects


@dataclass(eq=False, repr=False)
class Assign(Node):
    target: Node
    operator: str
    value: Node


@dataclass(eq=False, repr=False)
class Let(Node):
    name: Word
    value: Node


@dataclass(eq=False, repr=False)
class Emit(Node):
    event: Word
    arguments: tuple[Node, ...]


@dataclass(eq=False, repr=False)
class Create(Node):
    kind: Word
    id: Node | None
    name: Word | None
    fields: tuple[tuple[Word, Node], ...]


@dataclass(eq=False, repr=False)
class Remove(Node):
    thing: Node


@dataclass(eq=False, repr=False)
class Restart(Node):
    target: Node


@dataclass(eq=False, repr=False)
class Checkpoint(Node):
    pass


@dataclass(eq=False, repr=False)
class Run(Node):
    procedure: Word
    arguments: tuple[Node, ...]


# The steps of a scenario


@dataclass(eq=False, repr=False)
class Command(Node):
    player: Node
    name: Word
    arguments: tuple[Node, ...]


@dataclass(eq=False, repr=False)
class Refuse(Node):
    command: Command
    reason: Node | None


@dataclass(eq=False, repr=False)
class Expect(Node):
    condition: Node


@dataclass(eq=False, repr=False)
class Wait(Node):
    duration: Node


@dataclass(eq=False, repr=False)
class WaitUntil(Node):
    condition: Node


@dataclass(eq=False, repr=False)
class Measure(Node):
    value: Node
    each: Node | None  # an event's name, or a duration
    condition: Node | None


# These three are written as YAML, around the text that they span.


@dataclass(eq=False, repr=False)
class Branch(Node):
    pass


@dataclass(eq=False, repr=False)
class While(Node):
    at_most: int


@dataclass(eq=False, repr=False)
class LocalTime(Node):
    moment: datetime


# Types


@dataclass(eq=False, repr=False)
class NamedType(Node):
    name: str
    places: Exact | None


@dataclass(eq=False, repr=False)
class ListType(Node):
    item: Node


@dataclass(eq=False, repr=False)
class MapType(Node):
    key: Node
    item: Node


@dataclass(eq=False, repr=False)
class EitherType(Node):
    options: tuple[Node, ...]
