"""Calls: to a pack's formulas and curves, and to the functions that the language comes with."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

from daybreak.language import loops, names, numbers
from daybreak.language.builder import Builder
from daybreak.language.containers import found
from daybreak.language.conversions import choose, convert, unify
from daybreak.model import ir, limits, syntax, types
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake, nearest, unknown
from daybreak.model.program import VALUES, Curve
from daybreak.model.syntax import Call, Node
from daybreak.model.types import SWITCH, WHOLE, ListOf, MapOf, Paced, Quantity, Table, Type


@dataclass(frozen=True)
class Builtin:
    check: Callable[..., Code]
    arguments: str
    counts: range


BUILTINS: dict[str, Builtin] = {}
_AFTER_THE_FIRST_RELEASE = {"product"}  # a pack may be counting on a later one to define these
# Functions that people know from spreadsheets and other languages. No name here is near to theirs.
_INSTEAD = {
    word: advice
    for words, advice in {
        "sqrt cbrt root log ln log2 log10 exp sin cos tan": "Numbers here are exact, and its values are not. "
        "Draw it as a curve, from a few points.",
        "pow power": "Write a whole power as in `1.15^level`.",
        "random rand randint randbetween": "Use `pick(1..6)` for a number, or `chance(25%)` for yes or no. "
        "A scenario can `wait 1m..5m`.",
        "len length size": "`count(list)` says how many there are.",
        "avg average mean": "Write `sum(list) / count(list)`.",
        "int trunc rounddown roundup ceiling": "Round with `floor`, `ceil` or `round`.",
        "mod": "Write `a mod b`.",
        "str concat": 'Put values in braces inside a text: "{first} {second}".',
        "lerp": "A curve goes in a straight line between its points.",
        "sort sorted": "Write `[x for x in list sorted by x]`.",
    }.items()
    for word in words.split()
}


def builtin(words: str, arguments: str, counts: range | None = None) -> Callable[[Callable[..., Code]], None]:
    def register(check: Callable[..., Code]) -> None:
        count = arguments.count(",") + 1
        for word in words.split():
            BUILTINS[word] = Builtin(check, arguments, counts or range(count, count + 1))

    return register


def call(b: Builder, node: Call, expected: Type | None) -> Code:
    """A pack's own names come first, so that a function added here later cannot change a pack."""
    word, declared = node.name.text, b.declared
    if word not in BUILTINS:
        word = declared.current(VALUES, word)
    is_taken = word in BUILTINS and word not in _AFTER_THE_FIRST_RELEASE

    def is_own(section: str) -> bool:
        return declared.sections.get(word) == section and (not is_taken or b.knows(f"{section}.{word}"))

    if is_own("curves") or is_own("formulas"):
        b.refer(node.name, f"{declared.sections[word]}.{word}")
    if is_own("curves"):
        b.mention(f"curves.{word}")
        check_count(word, ["value"], node.arguments)
        return _on_curve(b, b.symbols.curve(word), node.arguments[0])
    formula = b.symbols.function(f"formulas.{word}") if is_own("formulas") else None
    if formula and (formula.parameters or word not in BUILTINS or not (is_taken or node.arguments)):
        b.mention(f"formulas.{word}")
        return names.use(b, node, formula, expected, *arguments(b, word, formula.parameters, node.arguments))
    if word not in BUILTINS:
        own = [*declared.names_in("formulas"), *declared.names_in("curves")]
        mistake = names.no_such("function", word, [*BUILTINS, *own])
        if word.lower() in _INSTEAD and not nearest(word, own, 0.8):
            mistake = Mistake(
                f"There is no function called `{word}`.", None, _INSTEAD[word.lower()], missing=word
            )
        if word in declared.procedures:
            mistake = Mistake(f"`{word}` is a procedure, which gives no value. Run it on a line of its own.")
        mistake.place = b.place(node.name)
        raise mistake
    function = BUILTINS[word]
    if len(node.arguments) not in function.counts:
        raise Mistake(f"`{word}` is written `{word}({function.arguments})`.")
    return function.check(b, node, expected, *node.arguments)


def check_count(word: str, wanted: list[str], given: tuple[Node, ...]) -> None:
    if len(given) != len(wanted):
        message = f"`{word}({', '.join(wanted)})` takes {len(wanted)}, and is given {len(given)}."
        raise Mistake(message, about=word)


def arguments(b: Builder, word: str, wanted: dict[str, Type], given: tuple[Node, ...]) -> list[Code]:
    check_count(word, list(wanted), given)
    return [numbers.shortened(b, b.fit(*pair)) for pair in zip(given, wanted.values(), strict=True)]


def _on_curve(b: Builder, curve: Curve, node: Node) -> Code:
    argument = b.hold(b.value(node))
    with b.at(node):
        convert(b, argument, Quantity(curve.takes, "ratio"))
    given = numbers.quantity(argument)
    x = Code(argument.node, Quantity("number", given.form, given.scale))

    def among(pieces: list[tuple[Any, Code]]) -> Code:
        """Each piece holds from its own x on. They are halved until one is left."""
        if len(pieces) == 1:
            return pieces[0][1]
        half = len(pieces) // 2
        is_below = b.test("less", *unify(b, [x, numbers.exact(b, pieces[half][0])]))
        return choose(b, is_below, ([], among(pieces[:half])), ([], among(pieces[half:])))

    b.pay(10 * limits.NODE_WORK * len(curve.points))
    pieces: list[tuple[Any, Code]] = [(None, numbers.exact(b, curve.points[0][1]))]
    for (x0, y0), (x1, y1) in pairwise(curve.points):
        if x0 < x1:
            slope = Fraction(y1 - y0, x1 - x0)
            rise = numbers.arithmetic(b, x, "*", numbers.exact(b, slope))
            pieces.append((x0, numbers.arithmetic(b, rise, "+", numbers.exact(b, y0 - x0 * slope))))
    last_x, last_y = curve.points[-1]
    result = among([*pieces, (last_x, numbers.exact(b, last_y))])
    type = numbers.quantity(result)
    return Code(result.node, Quantity(curve.gives, type.form, type.scale))


def _amount(b: Builder, node: Node) -> Code:
    code = b.value(node)
    with b.at(node):
        numbers.quantity(code)
    return code


def _list(b: Builder, node: Node, expected: Type | None = None) -> Code:
    code = b.value(node, expected)
    with b.at(node):
        type = ListOf(loops.item_type(code))
    items = b.hold(code if isinstance(code.type, ListOf) else b.op(type, "keys", code))
    b.spend(5, items)
    return items


# Numbers


@builtin("floor ceil round", "number")
def _rounded(b: Builder, node: Call, _expected: Type | None, number: Node) -> Code:
    return numbers.rounded(b, _amount(b, number), node.name.text)


@builtin("abs", "number")
def _abs(b: Builder, _node: Call, _expected: Type | None, number: Node) -> Code:
    code = _amount(b, number)
    return b.op(code.type, "absolute", code)


@builtin("min max", "a, b, ...", range(1, 50))
def _extreme(b: Builder, node: Call, _expected: Type | None, *parts: Node) -> Code:
    beats = "less" if node.name.text == "min" else "greater"
    if len(parts) > 1:
        return reduce(lambda x, y: _better(b, x, beats, y), [_amount(b, part) for part in parts])
    best = b.start(None)
    with loops.each(b, parts[0]) as item:
        item = b.hold(item)
        b.traits.cost += 30 * types.is_ratio(item.type)
        best = Code(best.node, types.Maybe(types.present(item.type)))
        with b.only_if(b.choice(SWITCH, b.test("is_none", best), True, b.test(beats, item, best))):
            b.assign(best, item)
    return found(b, node, best, numbers.quantity(item), [f"`{node.name.text}` was given an empty list."])


def _better(b: Builder, x: Code, beats: str, y: Code) -> Code:
    x, y = (b.hold(side) for side in unify(b, [x, y]))
    b.traits.cost += 30 * types.is_ratio(x.type)
    if numbers.known_amount(x) is not None and numbers.known_amount(y) is not None:
        return x if (x.constant < y.constant) == (beats == "less") else y
    return b.choice(x.type, b.test(beats, x, y), x, y)


@builtin("clamp", "number, least, most")
def _clamp(b: Builder, _node: Call, _expected: Type | None, number: Node, least: Node, most: Node) -> Code:
    return _better(b, _better(b, _amount(b, number), "greater", _amount(b, least)), "less", _amount(b, most))


@builtin("hour minute", "time")
def _part_of_time(b: Builder, node: Call, _expected: Type | None, time: Node) -> Code:
    return b.op(WHOLE, "divide" if node.name.text == "hour" else "modulo", b.fit(time, types.TIME), 60)


# Lists


@builtin("count", "list")
def _count(b: Builder, _node: Call, _expected: Type | None, items: Node) -> Code:
    if not isinstance(items, syntax.Generator):
        code = b.value(items)
        loops.item_type(code)
        return b.op(WHOLE, "length", loops.uncopied(code))
    total = b.start(0)
    with loops.each(b, items) as item:
        if item.type is SWITCH and not items.brackets:
            raise Mistake("`count` would count the false ones too. Write `count(x for x in ... if ...)`.")
        b.assign(total, b.op(WHOLE, "add", total, 1))
    return total


@builtin("sum", "list")
def _sum(b: Builder, _node: Call, _expected: Type | None, items: Node) -> Code:
    total = b.start(0)
    with loops.each(b, items) as item:
        if numbers.quantity(item).unit == "time":
            raise Mistake("Times of day cannot be added up.")
        total = Code(total.node, item.type)
        b.assign(total, numbers.arithmetic(b, total, "+", item))
    return total


@builtin("product", "list")
def _product(b: Builder, _node: Call, _expected: Type | None, items: Node) -> Code:
    total, b.traits.is_long = b.start(1), True
    with loops.each(b, items) as item:
        total = Code(total.node, type := numbers.factor_type(item))
        b.assign(total, numbers.arithmetic(b, total, "*", convert(b, item, type)))
    return total


@builtin("any all", "list")
def _any_or_all(b: Builder, node: Call, _expected: Type | None, items: Node) -> Code:
    is_any = node.name.text == "any"
    result = b.start(not is_any)
    with loops.each(b, items, SWITCH) as item, b.only_if(item if is_any else b.test("not", item)):
        convert(b, item, SWITCH)
        b.assign(result, is_any)
        b.add(ir.Break(b.site))
    return result


@builtin("first last", "list")
def _first_or_last(b: Builder, node: Call, expected: Type | None, items: Node) -> Code:
    result = b.start(None)
    with loops.each(b, items, expected) as item:
        b.assign(result, item)
        if node.name.text == "first":
            b.add(ir.Break(b.site))
    return found(b, node, result, item.type, [f"`{node.name.text}` was given an empty list."])


@builtin("latest", "list, count")
def _latest(b: Builder, _node: Call, expected: Type | None, items: Node, count: Node) -> Code:
    code = _list(b, items, expected)
    return b.op(code.type, "latest", code, b.fit(count, WHOLE))


@builtin("unique", "list")
def _unique(b: Builder, _node: Call, expected: Type | None, items: Node) -> Code:
    code = _list(b, items, expected)
    if isinstance(types.present(loops.item_type(code)), ListOf | MapOf):
        raise Mistake("`unique` takes a list of single values, not of lists or maps.")
    return b.op(code.type, "unique", b.spend_on(code, each=10))


# Rows


def _row(b: Builder, node: Node, expected: Type | None = None) -> tuple[Code, Table]:
    code = b.value(node, expected)
    if not isinstance(code.type, Table):
        raise Mistake(f"Expected a row of a table, but this is {code.type.phrase}.", b.place(node))
    return code, code.type


@builtin("position", "row")
def _position(b: Builder, _node: Call, _expected: Type | None, row: Node) -> Code:
    return b.op(WHOLE, "position", _row(b, row)[0])


@builtin("next", "row, steps", range(1, 3))
def _next(b: Builder, _node: Call, expected: Type | None, row: Node, steps: Node | None = None) -> Code:
    code, table = _row(b, row, expected)
    count = b.fit(steps, WHOLE) if steps else 1
    index = b.op(WHOLE, "add", b.op(WHOLE, "subtract", b.op(WHOLE, "position", code), 1), count)
    rows = b.literal(table.in_order, ListOf(table))
    return b.op(table, "item", rows, b.op(WHOLE, "modulo", index, len(table.rows)))


# Chance


def drawn(b: Builder, type: Type, operator: str, *operands: Code) -> Code:
    """Held, so that chance is drawn in the order of reading."""
    b.traits.random = True
    b.traits.cost += 200
    return b.hold(b.op(type, operator, *operands))


@builtin("chance", "share")
def _chance(b: Builder, _node: Call, _expected: Type | None, share: Node) -> Code:
    return drawn(b, SWITCH, "chance", b.fit(share, types.NUMBER))


@builtin("pick", "list")
def _pick(b: Builder, _node: Call, expected: Type | None, options: Node) -> Code:
    wanted = expected and (
        MapOf(expected, types.NUMBER) if isinstance(options, syntax.Map) else ListOf(expected)
    )
    code = b.hold(b.value(options, wanted))
    type = loops.item_type(code)
    if isinstance(code.type, ListOf):
        return drawn(b, type, "pick", code)
    b.spend(200, code)
    return drawn(b, type, "pick_weighted", convert(b, code, MapOf(type, types.NUMBER)))


@builtin("shuffle", "list")
def _shuffle(b: Builder, _node: Call, expected: Type | None, items: Node) -> Code:
    code = _list(b, items, expected)
    b.spend(200, code)
    return drawn(b, code.type, "shuffle", code)


# Ownership and clocks


def _is_shared(b: Builder, node: Node) -> Code:
    rows = b.declared.sharing
    sharing = isinstance(node, syntax.Name) and rows.get(b.declared.current("ownership", node.text))
    if not sharing:
        raise unknown("ownership row", b.quote(node), rows, b.place(node))
    b.mention(sharing.condition)
    b.refer(node, sharing.condition)
    b.traits.reads.add(sharing.flag)
    return b.read(SWITCH, b.world(), sharing.flag)


@builtin("shared", "row")
def _shared(b: Builder, _node: Call, _expected: Type | None, row: Node) -> Code:
    return _is_shared(b, row)


@builtin("holders", "row")
def _holders(b: Builder, _node: Call, _expected: Type | None, row: Node) -> Code:
    everyone = b.all_of(b.declared.player)
    return b.op(everyone.type, "take", everyone, b.choice(types.Maybe(WHOLE), _is_shared(b, row), 1, None))


@builtin("shares", "player, player, row")
def _shares(b: Builder, _node: Call, _expected: Type | None, one: Node, other: Node, row: Node) -> Code:
    players = [b.fit(node, b.declared.player) for node in (one, other)]
    return b.choice(SWITCH, _is_shared(b, row), True, b.test("equal", *players))


@builtin("stopped", "clock")
def _stopped(b: Builder, _node: Call, _expected: Type | None, target: Node) -> Code:
    if isinstance(target, syntax.Field):
        holder = b.value(target.base)
        if isinstance(clock := names.member(b, holder, target), Paced):
            return b.call(b.symbols.function(clock.reasons), holder)
    raise Mistake("`stopped` takes a clock or a meter, as in `stopped(world.my_clock)`.", b.place(target))
