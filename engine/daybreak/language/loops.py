"""Going through lists. Loops pay for their work before they start."""

from collections.abc import Iterator
from contextlib import contextmanager

from daybreak.language import invariance
from daybreak.language.builder import Builder, name_of
from daybreak.language.conversions import pair_of
from daybreak.language.operators import sort_key
from daybreak.model import ir, limits, syntax, types
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake
from daybreak.model.types import Kind, ListOf, MapOf, Type


def item_type(code: Code) -> Type:
    if isinstance(code.type, ListOf):
        return code.type.item
    if isinstance(code.type, MapOf):
        return code.type.key
    raise Mistake(f"Expected a list, but this is {code.type.phrase}.")


def uncopied(code: Code) -> Code:
    """What a list is made from, for uses that need no list of their own."""
    match code.node:
        case ir.Operation("keys" | "copy", [source]):
            return Code(source, source.type)
    return code


@contextmanager
def through(b: Builder, items: Code, type: Type, hint: str = "item") -> Iterator[Code]:
    if b.loop_depth >= limits.LOOP_DEPTH:
        raise Mistake(f"Loops are nested more than {limits.LOOP_DEPTH} deep here.")
    source, item = b.hold(items), b.fresh(type, hint)
    outer_cost, b.traits.cost = b.traits.cost, 1
    b.loop_depth += 1
    try:
        with b.into([]) as body:
            yield item
        if isinstance(type, Kind) and any(
            gone.type is type and gone.node is not item.node for gone in b.removed
        ):
            # An earlier turn may have removed this one.
            body = [ir.If(b.read(types.SWITCH, item, type.exists).node, tuple(body), (), b.site)]
        b.traits.loops, turn = True, invariance.calling_once(b, name_of(item), body)
        b.add(ir.Loop(name_of(item), b.operand(source), b.traits.cost, turn, b.site))
    finally:
        b.loop_depth -= 1
        b.traits.cost = outer_cost


@contextmanager
def loop(b: Builder, node: syntax.Loop, changes_things: bool = False) -> Iterator[Code]:
    """Run what is added inside once for each item of `x in xs if ... sorted by ...`."""
    if node.order is None:
        with _filtered(b, node, changes_things) as item:
            yield item
        return
    keyed = b.new_list()
    with _filtered(b, node, changes_things=False) as item:
        key = b.spend_on(b.value(node.order))
        with b.at(node.order):
            keyed = b.append(keyed, pair_of(b, sort_key(b, key), item))
        b.traits.cost += 800 if types.is_ratio(key.type) else 10
    with through(b, b.op(ListOf(item.type), "in_order", keyed), item.type, node.variable.text) as item:
        b.bind(node.variable.text, item)
        yield item


@contextmanager
def _filtered(b: Builder, node: syntax.Loop, changes_things: bool) -> Iterator[Code]:
    source = b.value(node.source)
    with b.at(node.source):
        type = item_type(source)
    with through(b, source if changes_things else uncopied(source), type, node.variable.text) as item:
        b.bind(node.variable.text, item, b.place(node.variable))
        if node.condition is None:
            yield item
        else:
            with b.when(b.fit(node.condition, types.SWITCH)):
                yield item


@contextmanager
def each(b: Builder, node: syntax.Node, expected: Type | None = None) -> Iterator[Code]:
    """Run what is added inside once for each item of a list. A generator makes no list at all."""
    if isinstance(node, syntax.Generator):
        with loop(b, node.loop):
            yield b.value(node.item, expected)
        return
    source = b.value(node, expected and ListOf(expected))
    with b.at(node):
        type = item_type(source)
    with through(b, uncopied(source), type) as item:
        yield item
