"""Lists, maps and text: making them, looking into them and asking what they hold."""

import ast
from typing import Any

from daybreak.language import loops, names, numbers, operators, slips, templates
from daybreak.language.builder import Builder
from daybreak.language.conversions import constant, convert, fits, in_turn, side_by_side, unify, unless_none
from daybreak.language.program import VARIES, Code
from daybreak.language.symbols import check_key
from daybreak.model import syntax, types
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import Kind, ListOf, MapOf, Maybe, Table, Type


def list_of(b: Builder, node: syntax.List, expected: Type | None) -> Code:
    items = _alike(b, node.items, _item_of(expected))
    type = ListOf(items[0].type if items else types.NOTHING)
    return b.spend_on_nesting(Code(b.py("[*{}]", items), type, longest=len(items)))


def generator(b: Builder, node: syntax.Generator, expected: Type | None) -> Code:
    result = b.start("[]")
    with loops.each(b, node, _item_of(expected)) as item:
        b.emit("{}.append({})", result, item)
    return b.spend_on_nesting(Code(result, ListOf(item.type)))


def range_of(b: Builder, node: syntax.Range, _expected: Type | None) -> Code:
    numbers_in = b.start("span({}, {})", b.fit(node.low, types.WHOLE), b.fit(node.high, types.WHOLE))
    b.spend("len({}) * 2", numbers_in)
    return Code(b.py("list({})", numbers_in), ListOf(types.WHOLE), is_range=True)


def map_of(b: Builder, node: syntax.Map, expected: Type | None) -> Code:
    if not node.pairs:
        return b.code(MapOf(types.NOTHING, types.NOTHING), "{{}}")
    keys = _alike(b, tuple(key for key, _ in node.pairs), _key_of(expected))
    items = _alike(b, tuple(item for _, item in node.pairs), _item_of(expected))
    check_key(keys[0].type)
    _warn_of_repeats(b, [key for key, _ in node.pairs], keys)
    pairs = [list(pair) for pair in zip(keys, items, strict=True)]
    return _map(b, pairs, keys[0].type, items[0].type, expected)


def _warn_of_repeats(b: Builder, nodes: list[syntax.Node], keys: list[Code]) -> None:
    seen = set()
    for node, key in zip(nodes, keys, strict=True):
        if key.constant is not VARIES:
            mark = key.constant
        else:  # only one that draws chance can differ from itself
            mark = node if b.traits.random else ("written", b.subject(node))
        if mark in seen:
            slips.warn_of_repeated_key(b.quote(node), b.place(node), b.module.problems)
        seen.add(mark)


def map_generator(b: Builder, node: syntax.MapGenerator, expected: Type | None) -> Code:
    pairs = b.start("[]")
    with loops.loop(b, node.loop):
        key, item = b.value(node.key, _key_of(expected)), b.value(node.item, _item_of(expected))
        b.emit("{}.append(({}, {}))", pairs, key, item)
    check_key(key.type)
    return _map(b, pairs, key.type, item.type, expected)


def _map(b: Builder, pairs: Any, key: Type, item: Type, expected: Type | None) -> Code:
    match expected and types.present(expected):
        case MapOf(item=Maybe()) if item is not types.NONE:  # there, only none stands for no entry
            item = Maybe(types.present(item))
    entries = b.code(MapOf(key, item), "new_map({}, {})", pairs, b.embed(types.empty_value(item)))
    return b.spend_on_nesting(entries)


def _alike(b: Builder, nodes: tuple[syntax.Node, ...], expected: Type | None) -> list[Code]:
    codes = in_turn(b, side_by_side(b, nodes, b.value, expected).values())
    try:
        return unify(b, codes)
    except Mistake as mistake:
        mistake.notes = ("A list or a map holds values of one type.", *mistake.notes)
        raise


def _item_of(expected: Type | None) -> Type | None:
    container = expected and types.present(expected)
    return container.item if isinstance(container, ListOf | MapOf) else None


def _key_of(expected: Type | None) -> Type | None:
    container = expected and types.present(expected)
    return container.key if isinstance(container, MapOf) else None


def index(b: Builder, node: syntax.Index, _expected: Type | None) -> Code:
    return names.narrow(b, node, names.reach_into(b, node, lambda base: _entry(b, node, base)))


def _entry(b: Builder, node: syntax.Index, base: Code) -> Code:
    if isinstance(base.type, MapOf):
        return map_item(b, node, base, b.hold(b.fit(node.key, base.type.key)))
    if not isinstance(base.type, ListOf):
        message = f"`{b.quote(node.base)}` is {base.type.phrase}, so nothing can be looked up in it."
        raise Mistake(message, None, *numbers.advice_on_none(base.type))
    group = base.collection
    if isinstance(group, Kind) and b.subject(node.base) == group.name:  # `boats[1]` might mean the id "1"
        key = b.hold(b.fit(node.key, types.TEXT))
    else:
        key = b.hold(b.value(node.key, types.TEXT if group else None))
    if not _names_one(key, base):
        with b.at(node.key):
            position = convert(b, key, types.WHOLE)
        item = b.py("nth({}, {})", base, position)
        return found(b, node, item, base.type.item, ["The list has no entry number ", position, "."])
    type = base.type.item
    if isinstance(type, Table) and key.constant is not VARIES and key.constant not in type.rows:
        raise unknown(str(type), key.constant, type.rows, b.place(node.key))
    item = b.py("{}.get({})", _by_id(b, base), key)
    return found(b, node, item, type, [f"There is no {type} called `", key, "`."])


def map_item(b: Builder, node: syntax.Index, entries: Code, key: Code) -> Code:
    assert isinstance(entries.type, MapOf)
    type = entries.type.item
    empty = types.empty_value(type)
    if empty is not types.REQUIRED:
        return b.code(type, "{}.get({}, {})", entries, key, b.embed(empty))
    complaint: list[str | Code] = [f"`{b.quote(node.base)}` has no entry for ", key, "."]
    return found(b, node, b.py("{}.get({})", entries, key), type, complaint)


def found(b: Builder, node: syntax.Node, py: Any, type: Type, complaint: list[str | Code]) -> Code:
    """The result of a search: present or a failure, unless an `otherwise` follows."""
    if b.may_be_missing is node or isinstance(type, Maybe):
        return Code(py, Maybe(types.present(type)))
    result = b.hold(Code(py, type))
    with b.block("if {} is None:", result):
        b.emit("fail({})", joined(b, complaint))
    return result


def _names_one(key: Code, items: Code) -> bool:
    """Any list of rows, players or things can be asked for one by its name or id."""
    return (
        key.type is types.TEXT
        and isinstance(items.type, ListOf)
        and isinstance(items.type.item, Kind | Table)
    )


def _by_id(b: Builder, items: Code) -> Any:
    if group := items.collection:
        return b.everyone(group) if isinstance(group, Kind) else b.embed(group.rows)
    return b.py("by_id({})", b.spend_on(items, each=3))


def membership(b: Builder, node: syntax.Membership, _expected: Type | None) -> Code:
    is_in = _is_in(b, node)
    return operators.negated(b, is_in) if node.negated else is_in


def _is_in(b: Builder, node: syntax.Membership) -> Code:
    if isinstance(bounds := node.collection, syntax.Range):
        return _between(b, *(b.value(part) for part in (bounds.low, node.item, bounds.high)))
    if names.is_bare(b, node.collection):
        item = b.value(node.item)
        collection = b.value(node.collection, ListOf(item.type))
    else:
        collection = b.value(node.collection)
        with b.at(node.collection):
            type = loops.item_type(collection)
        item = b.value(node.item, type)
    if _names_one(item, collection):
        return b.code(types.SWITCH, "{} in {}", item, _by_id(b, collection))
    if isinstance(collection.type, MapOf):
        if not fits(types.present(item.type), collection.type.key):
            raise Mistake(f"This looks for {item.type.phrase} among the keys of {collection.type.phrase}.")
        return b.code(types.SWITCH, "{} in {}", item, collection)
    type = types.join(item.type, loops.item_type(collection)) or types.NOTHING
    if type is types.NOTHING:
        raise Mistake(f"This looks for {item.type.phrase} in {collection.type.phrase}.")
    if collection.is_range:
        held = b.hold(collection)
        low, high = (b.code(types.WHOLE, "{0}[{1}] if {0} else {2}", held, *end) for end in ((0, 1), (-1, 0)))
        return _between(b, low, item, high)
    collection = b.spend_on(convert(b, collection, ListOf(type)))
    return b.code(types.SWITCH, "{} in {}", convert(b, item, type), collection)


def _between(b: Builder, low: Code, item: Code, high: Code) -> Code:
    def test(item: Code) -> Code:
        parts = unify(b, [low, item, high])
        b.traits.cost += 60 * types.is_ratio(numbers.quantity(parts[1]))
        return b.code(types.SWITCH, "{} <= {} <= {}", *parts)

    never = constant(b, False, types.SWITCH)
    return never if item.type is types.NONE else unless_none(b, item, test, never)


def text(b: Builder, node: syntax.Text, _expected: Type | None) -> Code:
    if all(isinstance(part, str) for part in node.parts):
        plain = "".join(map(str, node.parts))
        return Code(b.py("{}", plain), types.TEXT, plain)
    return joined(b, [part if isinstance(part, str) else _inside_text(b, part) for part in node.parts])


def _inside_text(b: Builder, node: syntax.Node) -> Code:
    if isinstance(node, syntax.Otherwise) and isinstance(node.fallback, syntax.Text):
        with b.at(node):
            return operators.otherwise(b, node, None, lambda found: joined(b, [found]))
    is_inherited = isinstance(node, syntax.Name) and node.text == "inherited"
    return b.value(node, types.TEXT if is_inherited else None)


def joined(b: Builder, parts: list[str | Code]) -> Code:
    pieces, may_grow = [], False
    for part in parts:
        if isinstance(part, str):
            pieces.append(b.py("{}", part))
            continue
        if isinstance(part.type, Table | Kind):
            shown = b.py("{}.id", part)
        elif part.type in (types.TEXT, types.WHOLE):
            shown = part.py
        else:
            b.traits.cost += 50
            shown = b.py("show({}, {})", b.spend_on(part, each=50), b.embed(part.type))
        if part.type is types.TEXT or isinstance(types.present(part.type), ListOf | MapOf):
            may_grow, shown = True, b.py("short_text({})", shown)
        pieces.append(templates.located(ast.FormattedValue(shown, -1, None), b.line))
    result = Code(templates.located(ast.JoinedStr(pieces), b.line), types.TEXT)
    if may_grow:
        result = b.hold(b.code(types.TEXT, "short_text({})", result))
        b.spend("len({}) * 2", result)
    return result
