"""Going through lists. Loops become Python `for` statements, and pay for their work before they start."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from daybreak.language.builder import Builder
from daybreak.language.operators import sort_key
from daybreak.language.program import Code
from daybreak.model import limits, syntax, types
from daybreak.model.problems import Mistake
from daybreak.model.types import Kind, ListOf, MapOf, Type

_LIGHT = 20  # operations for each item


def item_type(code: Code) -> Type:
    if isinstance(code.type, ListOf):
        return code.type.item
    if isinstance(code.type, MapOf):
        return code.type.key
    raise Mistake(f"Expected a list, but this is {code.type.phrase}.")


def uncopied(code: Code) -> Any:
    """What a list is made from, for uses that need no list of their own."""
    match code.py:
        case ast.Call(func=ast.Name(id="list") | ast.Attribute(attr="copy"), args=[source]):
            return source
    return code.py


@contextmanager
def through(b: Builder, items: Any, type: Type, hint: str = "item") -> Iterator[Code]:
    if b.loop_depth >= limits.LOOP_DEPTH:
        raise Mistake(f"Loops are nested more than {limits.LOOP_DEPTH} deep here.")
    source, item = b.hold(Code(items, type)), b.fresh(hint)
    outer_cost, b.traits.cost = b.traits.cost, 1
    b.loop_depth += 1
    try:
        with b.into([]) as loop, b.block("for {} in {}:", item, source) as statement:
            yield Code(item, type)
        if isinstance(type, Kind) and any(gone.type is type and gone.py is not item for gone in b.removed):
            # An earlier turn may have removed this one.
            with b.into([]) as skip:
                b.emit("if not {}.{}: continue", item, type.exists)
            statement.body[:0] = skip
        b.spend("len({}) * {}", source, b.traits.cost, is_light=b.traits.cost <= _LIGHT)
        b.body += loop
    finally:
        b.loop_depth -= 1
        b.traits.cost = outer_cost


@contextmanager
def loop(b: Builder, node: syntax.Loop, changes_things: bool = False) -> Iterator[Code]:
    """Run what is compiled inside once for each item of `x in xs if ... sorted by ...`."""
    if node.order is None:
        with _filtered(b, node, changes_things) as item:
            yield item
        return
    keyed = b.start("[]")
    with _filtered(b, node, changes_things=False) as item:
        key = b.spend_on(b.value(node.order))
        with b.at(node.order):
            b.emit("{}.append(({}, {}))", keyed, sort_key(b, key), item)
        b.traits.cost += 800 if types.is_ratio(key.type) else 10
    with through(b, b.py("in_order({})", keyed), item.type, node.variable.text) as item:
        b.bind(node.variable.text, item)
        yield item


@contextmanager
def _filtered(b: Builder, node: syntax.Loop, changes_things: bool) -> Iterator[Code]:
    source = b.value(node.source)
    with b.at(node.source):
        type = item_type(source)
    with through(b, source.py if changes_things else uncopied(source), type, node.variable.text) as item:
        b.bind(node.variable.text, item, b.place(node.variable))
        if node.condition is None:
            yield item
        else:
            with b.when(b.fit(node.condition, types.SWITCH)):
                yield item


@contextmanager
def each(b: Builder, node: syntax.Node, expected: Type | None = None) -> Iterator[Code]:
    """Run what is compiled inside once for each item of a list. A generator makes no list at all."""
    if isinstance(node, syntax.Generator):
        with loop(b, node.loop):
            yield b.value(node.item, expected)
        return
    source = b.value(node, expected and ListOf(expected))
    with b.at(node):
        type = item_type(source)
    with through(b, uncopied(source), type) as item:
        yield item
