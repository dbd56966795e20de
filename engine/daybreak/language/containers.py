"""Lists, maps and text: making them, looking into them and asking what they hold."""

from dataclasses import replace

from daybreak.language import calendar, loops, names, numbers, operators, slips
from daybreak.language.annotations import check_key
from daybreak.language.builder import Builder
from daybreak.language.conversions import (
    constant,
    convert,
    empty_of,
    fits,
    in_turn,
    pair_of,
    side_by_side,
    unify,
    unless_none,
)
from daybreak.model import syntax, types
from daybreak.model.ir import VARIES, Code
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import Kind, ListOf, MapOf, Maybe, Table, Type


def list_of(b: Builder, node: syntax.List, expected: Type | None) -> Code:
    items = _alike(b, node.items, _item_of(expected))
    type = ListOf(items[0].type if items else types.NOTHING)
    return b.spend_on_nesting(replace(b.op(type, "list", *items), longest=len(items)))


def generator(b: Builder, node: syntax.Generator, expected: Type | None) -> Code:
    result = b.new_list()
    with loops.each(b, node, _item_of(expected)) as item:
        result = b.append(result, item)
    return b.spend_on_nesting(result)


def range_of(b: Builder, node: syntax.Range, _expected: Type | None) -> Code:
    type = ListOf(types.WHOLE)
    span = b.hold(b.op(type, "span", b.fit(node.low, types.WHOLE), b.fit(node.high, types.WHOLE)))
    b.spend(2, span)
    return replace(b.op(type, "keys", span), is_range=True)


def map_of(b: Builder, node: syntax.Map, expected: Type | None) -> Code:
    if not node.pairs:
        return Code(b.operand({}), MapOf(types.NOTHING, types.NOTHING))
    keys = _alike(b, tuple(key for key, _ in node.pairs), _key_of(expected))
    items = _alike(b, tuple(item for _, item in node.pairs), _item_of(expected))
    check_key(keys[0].type)
    _warn_of_repeats(b, [key for key, _ in node.pairs], keys)
    pairs = b.op(
        ListOf(types.INTERNAL), "list", *(pair_of(b, *pair) for pair in zip(keys, items, strict=True))
    )
    return _map(b, pairs, keys[0].type, items[0].type, expected)


def _warn_of_repeats(b: Builder, nodes: list[syntax.Node], keys: list[Code]) -> None:
    seen = set()
    for node, key in zip(nodes, keys, strict=True):
        if key.constant is not VARIES:
            mark = key.constant
        else:  # only one that draws chance can differ from itself
            mark = node if b.traits.random else ("written", b.subject(node))
        if mark in seen:
            slips.warn_of_repeated_key(b.quote(node), b.place(node), b.problems)
        seen.add(mark)


def map_generator(b: Builder, node: syntax.MapGenerator, expected: Type | None) -> Code:
    pairs = b.new_list()
    with loops.loop(b, node.loop):
        key, item = b.value(node.key, _key_of(expected)), b.value(node.item, _item_of(expected))
        pairs = b.append(pairs, pair_of(b, key, item))
    check_key(key.type)
    return _map(b, pairs, key.type, item.type, expected)


def _map(b: Builder, pairs: Code, key: Type, item: Type, expected: Type | None) -> Code:
    match expected and types.present(expected):
        case MapOf(item=Maybe()) if item is not types.NONE:  # there, only none stands for no entry
            item = Maybe(types.present(item))
    entries = b.op(MapOf(key, item), "new_map", pairs, empty_of(b, item))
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
    if (
        isinstance(group, Kind) and b.declared.current("state", b.subject(node.base)) == group.name
    ):  # `boats[1]` might mean the id "1"
        key = b.hold(b.fit(node.key, types.TEXT))
    else:
        key = b.hold(b.value(node.key, types.TEXT if group else None))
    if isinstance(group, Table) and key.constant is not VARIES:
        key = _row_key(b, node, group, key)
    if not _names_one(key, base):
        with b.at(node.key):
            position = convert(b, key, types.WHOLE)
        item = b.op(base.type.item, "nth", base, position)
        return found(b, node, item, base.type.item, ["The list has no entry number ", position, "."])
    type = base.type.item
    if isinstance(type, Table) and key.constant is not VARIES and key.constant not in type.rows:
        raise unknown(str(type), key.constant, type.rows, b.place(node.key))
    item = b.op(type, "get", _by_id(b, base), key, None)
    return found(b, node, item, type, [f"There is no {type} called `", key, "`."])


def _row_key(b: Builder, node: syntax.Index, table: Table, key: Code) -> Code:
    row = b.declared.row(table, str(key.constant))
    if row and key.type == types.WHOLE and row.position != key.constant:
        message = f"This could be the row called {row.id}, or row number {row.id} from the top."
        raise Mistake(message, b.place(node.key), f'For the one called so, write `{table.name}["{row.id}"]`.')
    if row and isinstance(node.key, syntax.Text):
        b.refer(syntax.Word(node.key.start + 1, node.key.end - 1, row.id), row.path)
    return b.literal(row.id, types.TEXT) if row and key.type is types.TEXT else key


def map_item(b: Builder, node: syntax.Index, entries: Code, key: Code) -> Code:
    assert isinstance(entries.type, MapOf)
    type = entries.type.item
    if types.empty_value(type) is not types.REQUIRED:
        return b.op(type, "get", entries, key, empty_of(b, type))
    complaint: list[str | Code] = [f"`{b.quote(node.base)}` has no entry for ", key, "."]
    return found(b, node, b.op(type, "get", entries, key, None), type, complaint)


def found(b: Builder, node: syntax.Node, search: Code, type: Type, complaint: list[str | Code]) -> Code:
    """The result of a search: present or a failure, unless an `otherwise` follows."""
    result = Code(search.node, Maybe(types.present(type)))
    if b.may_be_missing is node or isinstance(type, Maybe):
        return result
    with b.only_if(b.test("is_none", result := b.hold(result))):
        b.do("fail", joined(b, complaint))
    return Code(result.node, type)


def _names_one(key: Code, items: Code) -> bool:
    """Any list of rows, players or things can be asked for one by its name or id."""
    return (
        key.type is types.TEXT
        and isinstance(items.type, ListOf)
        and isinstance(items.type.item, Kind | Table)
    )


def _by_id(b: Builder, items: Code) -> Code:
    type = MapOf(types.TEXT, loops.item_type(items))
    if group := items.collection:
        return b.everyone(group) if isinstance(group, Kind) else b.literal(group.rows, type)
    return b.op(type, "by_id", b.spend_on(items, each=3))


def membership(b: Builder, node: syntax.Membership, _expected: Type | None) -> Code:
    with calendar.compared(b, node.item, node.collection):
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
        return b.test("contains", item, _by_id(b, collection))
    if isinstance(collection.type, MapOf):
        if not fits(types.present(item.type), collection.type.key):
            raise Mistake(f"This looks for {item.type.phrase} among the keys of {collection.type.phrase}.")
        return b.test("contains", item, collection)
    type = types.join(item.type, loops.item_type(collection)) or types.NOTHING
    if type is types.NOTHING:
        raise Mistake(f"This looks for {item.type.phrase} in {collection.type.phrase}.")
    if collection.is_range:
        held = b.hold(collection)
        length = b.start(b.op(types.WHOLE, "length", held))
        low, high = (
            b.choice(types.WHOLE, b.test("equal", length, 0), instead, b.op(types.WHOLE, "nth", held, end))
            for end, instead in ((1, 1), (length, 0))
        )
        return _between(b, low, item, high)
    collection = b.spend_on(convert(b, collection, ListOf(type)))
    return b.test("contains", convert(b, item, type), collection)


def _between(b: Builder, low: Code, item: Code, high: Code) -> Code:
    def test(item: Code) -> Code:
        least, middle, most = unify(b, [low, item, high])
        b.traits.cost += 60 * types.is_ratio(numbers.quantity(middle))
        middle = b.hold(middle)
        return b.choice(
            types.SWITCH, b.test("at_most", least, middle), b.test("at_most", middle, most), False
        )

    never = constant(b, False, types.SWITCH)
    return never if item.type is types.NONE else unless_none(b, item, test, never)


def text(b: Builder, node: syntax.Text, _expected: Type | None) -> Code:
    if all(isinstance(part, str) for part in node.parts):
        return b.literal("".join(map(str, node.parts)), types.TEXT)
    return joined(b, [part if isinstance(part, str) else _inside_text(b, part) for part in node.parts])


def _inside_text(b: Builder, node: syntax.Node) -> Code:
    if isinstance(node, syntax.Otherwise) and isinstance(node.fallback, syntax.Text):
        with b.at(node):
            return operators.otherwise(b, node, None, lambda found: joined(b, [found]))
    is_inherited = isinstance(node, syntax.Name) and node.text == "inherited"
    return b.value(node, types.TEXT if is_inherited else None)


def joined(b: Builder, parts: list[str | Code]) -> Code:
    pieces: list[str | Code] = []
    may_grow = False
    for part in parts:
        if isinstance(part, str) or part.type == types.WHOLE:
            pieces.append(part)
            continue
        if isinstance(part.type, Table | Kind):
            shown = b.op(types.TEXT, "id", part)
        elif part.type is types.TEXT:
            shown = part
        else:
            b.traits.cost += 50
            shown = b.op(types.TEXT, "show", b.spend_on(part, each=50), part.type)
        if part.type is types.TEXT or isinstance(types.present(part.type), ListOf | MapOf):
            may_grow, shown = True, b.op(types.TEXT, "short_text", shown)
        pieces.append(shown)
    result = b.op(types.TEXT, "join", *pieces)
    if may_grow:
        b.spend(2, result := b.hold(b.op(types.TEXT, "short_text", result)))
    return result
