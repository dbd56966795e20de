"""Making a value fit the type that is wanted, or saying why it cannot."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from daybreak.language import numbers
from daybreak.language.builder import Builder
from daybreak.model import ir, types, values
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake
from daybreak.model.syntax import Node
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity, Type

Prepared = tuple[list[ir.Statement], Code]  # a value, with the statements that it needs first


def constant(b: Builder, value: Any, type: Type) -> Code:
    if isinstance(type, Quantity):
        return numbers.exact(b, values.amount(value, type), type.unit, whole=type.form == "whole")
    if isinstance(value, types.Row):
        b.rows.add(value)
    return b.literal(value, type)


def empty_of(b: Builder, type: Type) -> Code:
    """What a map leaves out. That is none where the type has no empty value, since no item equals it."""
    empty = types.empty_value(type)
    return b.none() if empty is types.REQUIRED else b.literal(empty, type)


def pair_of(b: Builder, first: Any, second: Any) -> Code:
    return b.op(types.INTERNAL, "tuple", first, second)


def fits(source: Type, target: Type) -> bool:
    if source == target or source is types.NOTHING:
        return True
    if isinstance(target, Maybe):
        return source is types.NONE or fits(types.present(source), target.inner)
    if isinstance(source, Quantity) and isinstance(target, Quantity):
        return source.unit == target.unit and (target.form != "whole" or source.form == "whole")
    if isinstance(source, ListOf) and isinstance(target, ListOf):
        return fits(source.item, target.item)
    if isinstance(source, MapOf) and isinstance(target, MapOf):
        return fits(source.key, target.key) and fits(source.item, target.item)
    return types.join(source, target) == target


def convert(b: Builder, code: Code, target: Type) -> Code:
    source = code.type
    if not fits(source, target):
        raise _mismatch(source, target)
    if isinstance(source, Quantity):
        inner = types.present(target)
        assert isinstance(inner, Quantity)
        return replace(numbers.rescale(b, code, inner), type=target)
    if _held_alike(source, target):
        return replace(code, type=target)
    if isinstance(source, Maybe):
        result = b.start(code)
        with b.only_if(b.test("not", b.test("is_none", result))):
            b.assign(result, convert(b, Code(result.node, source.inner), target))
        return Code(result.node, target)
    return Code(_convert_items(b, code, types.present(target)).node, target)


def unify(b: Builder, codes: list[Code]) -> list[Code]:
    type = common_type(code.type for code in codes)
    return [convert(b, code, type) for code in codes]


def choose(b: Builder, condition: Code, *arms: Prepared) -> Code:
    type = common_type(code.type for _, code in arms)
    results = []
    for preparation, code in arms:
        with b.into(preparation):
            results.append(convert(b, code, type))
    if not any(preparation for preparation, _ in arms):
        return b.choice(type, condition, *results)
    chosen = b.fresh(type)
    for side, (preparation, _), result in zip(
        (b.only_if(condition), b.otherwise()), arms, results, strict=True
    ):
        with side:
            b.body += preparation
            b.assign(chosen, result)
    return chosen


def unless_none(b: Builder, code: Code, use: Callable[[Code], Code], instead: Code) -> Code:
    if not isinstance(code.type, Maybe):
        return use(code)
    held = b.hold(code)
    with b.into([]) as preparation:
        result = use(Code(held.node, code.type.inner))
    return choose(b, b.test("is_none", held), ([], instead), (preparation, result))


def side_by_side(
    b: Builder, nodes: Sequence[Node], read: Callable[[Node, Type | None], Code], expected: Type | None = None
) -> dict[Node, Prepared]:
    """Values that have to be alike. The first explains any bare word in the others."""

    def prepared(node: Node, expected: Type | None) -> Prepared:
        with b.into([]) as preparation:
            return preparation, read(node, expected)

    found = {}
    for node in nodes:
        found[node] = prepared(node, expected)
        expected = expected or found[node][1].type
    for type in dict.fromkeys(
        code.type for _, code in found.values() if isinstance(types.present(code.type), ListOf | MapOf)
    ):
        found |= {node: prepared(node, type) for node in nodes if drops_zeros(found[node][1].type, type)}
    return found


def in_turn(b: Builder, values: Iterable[Prepared]) -> list[Code]:
    codes = []
    for preparation, code in values:
        b.body += preparation
        codes.append(code)
    return codes


def drops_zeros(source: Type, target: Type) -> bool:
    """Whether a map of the one type leaves out entries, such as zeros, that a map of the other keeps."""
    match types.present(source), types.present(target):
        case MapOf(item=item), MapOf(item=Maybe()) if not isinstance(item, Maybe):
            return True
        case ((MapOf(item=item) | ListOf(item=item)), (MapOf(item=wanted) | ListOf(item=wanted))):
            return drops_zeros(item, wanted)
    return False


def common_type(several: Iterable[Type]) -> Type:
    return reduce(_join, [types.NOTHING, *several])


def _join(a: Type, b: Type) -> Type:
    if joined := types.join(a, b):
        return joined
    raise Mistake(f"This mixes {a.phrase} with {b.phrase}.", None, *numbers.advice_on_units(a, b))


def _held_alike(source: Type, target: Type) -> bool:
    source, target = types.present(source), types.present(target)
    if isinstance(source, ListOf | MapOf) and isinstance(target, ListOf | MapOf):
        return _held_alike(source.item, target.item)
    if isinstance(source, Quantity) and isinstance(target, Quantity):
        return source.scale == target.scale and (source.form != "ratio" or target.form == "ratio")
    return True


def _convert_items(b: Builder, code: Code, target: Type) -> Code:
    source, items, result = code.type, b.hold(code), b.new_list()
    assert isinstance(source, ListOf | MapOf) and isinstance(target, ListOf | MapOf)
    b.spend(10, items)
    if isinstance(source, ListOf):
        with b.for_each(items, source.item) as item:
            return b.append(result, convert(b, item, target.item))
    with b.for_each(items, source.key) as key:
        item = convert(b, b.op(source.item, "item", items, key), target.item)
        result = b.append(result, pair_of(b, key, item))
    return b.op(target, "map_of", result, empty_of(b, target.item))


def _mismatch(source: Type, target: Type) -> Mistake:
    wanted = types.present(target)
    if isinstance(source, Quantity) and isinstance(wanted, Quantity) and source.unit == wanted.unit:
        advice = "In a rule, round it with floor(...), ceil(...) or round(...)."
        return Mistake(f"This can be a fraction, and {wanted.phrase} takes none.", None, advice)
    notes = numbers.advice_on_units(source, wanted)
    if isinstance(source, types.Table) and wanted is types.TEXT:
        notes.append("For a row's name as text, add `.name`.")
    if fits(types.present(source), target):
        notes += numbers.advice_on_none(source)
    return Mistake(f"Expected {target.phrase}, but this is {source.phrase}.", None, *notes)
