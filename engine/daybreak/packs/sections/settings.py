"""Reads a fixed value, such as a param or a table's cell, by the type that it is declared to have."""

import re
from itertools import pairwise
from typing import Any

from daybreak.language import conversions, numbers, slips
from daybreak.language.checker import Checker
from daybreak.model import limits, literals, operations, types, values
from daybreak.model.ir import Code
from daybreak.model.names import RESERVED
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity, Row, Slot, Table, Type
from daybreak.model.values import Value
from daybreak.packs import traps
from daybreak.packs.nodes import Entries, Items, Node, Scalar, as_text, history
from daybreak.packs.sections.draft import Context
from daybreak.packs.tunables import folded

_EXAMPLES = {
    "time": "A time of day is written like 6:00 AM or 18:30.",
    "duration": "Real time is written like 500ms, 0.7s, 15m or 24h.",
    "whole": "A whole number is written like 1000 or 1,000.",
    "number": "A number is written like 1000, 0.5 or 10%.",
    "switch": "A switch is written as true or false, yes or no, on or off.",
}
_PLAIN: dict[Type, re.Pattern[str]] = {
    types.WHOLE: re.compile("-?[0-9]{1,12}"),
    types.NUMBER: re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,9})?%?"),
    types.DURATION: re.compile("[0-9]{1,9}(ms|[smhd])|[0-9]{1,4}h[0-9]{1,2}m|[0-9]{1,4}m[0-9]{1,2}s"),
    types.TIME: re.compile("(1?[0-9]|2[0-3]):[0-5][0-9]|([1-9]|1[0-2]):[0-5][0-9] [AP]M"),
}
_TIME_WORDS = {"noon": "12:00 PM", "midnight": "12:00 AM"}


def read_value(d: Context, owner: str, node: Node, type: Type) -> Any:
    if isinstance(type, Maybe):
        is_none = isinstance(node, Scalar) and (node.is_empty or node.text.lower() in ("none", "null", "~"))
        return None if is_none else read_value(d, owner, node, type.inner)
    if isinstance(node, Items) and isinstance(type, ListOf):
        if isinstance(types.present(type.item), Quantity):
            _check_commas(d, node)
        return [read_value(d, owner, item, type.item) for item in node.items]
    if isinstance(node, Entries) and isinstance(type, MapOf):
        return _read_map(d, owner, node, type)
    if not isinstance(node, Scalar):
        found = "a list" if isinstance(node, Items) else "a mapping"
        message = traps.explain_accidental_mapping(node) or f"Expected {type.phrase}, but this is {found}."
        raise Mistake(message, node.place)
    if node.is_empty:
        raise Mistake(f"This is empty, and needs {type.phrase}.", node.place)
    try:
        return _read_scalar(d, owner, node, type)
    except Mistake as mistake:
        if str(type) in _EXAMPLES and not (mistake.notes or mistake.missing or " like " in mistake.message):
            mistake.notes = () if "circle" in mistake.message else (_EXAMPLES[str(type)],)
        raise


def _check_commas(d: Context, node: Items) -> None:
    pairs = list(pairwise(node.items))
    if not slips.is_plain_series(sum(traps.are_tight(*pair) for pair in pairs), len(node.items)):
        for left, right in pairs:
            traps.check_neighbours(left, right, d.problems)


def _read_map(d: Context, owner: str, node: Entries, type: MapOf) -> dict[Any, Any]:
    pairs, seen = [], set()
    for written, item in node.pairs():
        pairs.append((key := read_value(d, owner, written, type.key), read_value(d, owner, item, type.item)))
        if (identity := operations.identity(key)) in seen:
            slips.warn_of_repeated_key(written.text, written.place, d.problems)
        seen.add(identity)
    try:
        return operations.new_map(pairs, types.empty_value(type.item))
    except operations.Failure as failure:
        raise Mistake(str(failure), node.place) from None


def _read_scalar(d: Context, owner: str, scalar: Scalar, type: Type) -> Any:
    text = scalar.text
    if type in _PLAIN and _PLAIN[type].fullmatch(text):  # as most cells are, and this spares the parser
        if type == types.TIME:
            return d.symbols.day().order(literals.read_clock_face(text))
        return literals.read_duration(text) if type == types.DURATION else literals.read_number(text)
    if type is types.TEXT:
        traps.check_uncut(scalar)
        if scalar.is_null:
            d.problems.warn(
                f"`{text}` is taken as text here.", scalar.place, "If that is meant, put it in quotes."
            )
        return text
    if scalar.is_null and not d.declared.has_value(text) and not d.declared.rows_called(text):
        advice = "To keep the value that it has, leave this entry out."
        raise Mistake(f"`{text}` stands for no value, and this needs {type.phrase}.", scalar.place, advice)
    if type is types.SWITCH and text.lower() in literals.SWITCH_WORDS:
        return literals.SWITCH_WORDS[text.lower()]
    if type == types.TIME and text.lower() in _TIME_WORDS:
        return d.symbols.day().order(literals.read_clock_face(_TIME_WORDS[text.lower()]))
    if type == types.WHOLE and re.fullmatch(r"-?[1-9]\d{0,2}\.000", text):
        message = f"`{text}` could be {text[:-4]} or {text.replace('.', '')}. Write one of those."
        raise Mistake(message, scalar.place)
    is_word = bool(re.fullmatch(r"[\w ]+", text)) and not d.declared.has_value(text)
    if isinstance(type, Table) and (row := _row_named(d, scalar, type, is_word)):
        d.refer(scalar, row.path)
        return row
    is_plain = is_word and text.isalpha() and not types.options(type) and text != "now"
    if is_plain and not d.nearest(scalar, [*d.declared.value_names(), "inherited"], 0.75):
        advice = f" A list of one is written [{text}]." if isinstance(type, ListOf) else ""
        raise Mistake(f"Expected {type.phrase}, but this is `{text}`.{advice}", scalar.place)
    if scalar.from_program and isinstance(type, Quantity) and type.unit == "duration":
        scalar = Scalar(f"{text}ms", scalar.place)
    return constant(d, owner, scalar, type).value


def _row_named(d: Context, scalar: Scalar, table: Table, is_word: bool) -> Row | None:
    """None for an expression, or for a param whose name a later pack has also given to a row."""
    text, row = scalar.text, d.declared.row(table, scalar.text)
    if row and (not d.declared.has_value(text) or d.symbols.was_defined(row.path, scalar.place.source.pack)):
        return row
    if not is_word:
        return None
    d.problems.spend(10 * limits.ENTRY_WORK * len(table.rows), scalar.place)
    row = {folded(name): row for name, row in table.rows.items()}.get(folded(text))
    if row is None and " if " not in f" {text}":
        raise unknown(str(table), text, table.rows, scalar.place)
    return row


def constant(d: Context, owner: str, scalar: Scalar, type: Type | None = None) -> Value:
    """The value of an expression that may name params, but nothing that changes in play."""
    checker = d.checker(owner)
    node = checker.turn_to(scalar, "value")
    code = checker.value(node, type)
    if not checker.traits.is_constant:
        advice = "To note a moment, set the field in a rule, or where the thing is created: `= now`."
        message = "This is fixed at load, so it can use params but nothing that changes in play."
        raise Mistake(message, scalar.place, *[advice] * ("now" in checker.traits.flowing))
    with checker.at(node):
        if type is not None:
            code = conversions.convert(checker, _whole_if_it_is(d, checker, code, type), type)
        code = numbers.shortened(checker, code)
    value = d.evaluate(checker, checker.finish(code))
    try:
        checker.pay(3 * operations.weight(value))
        return Value(operations.storable(value), code.type)
    except operations.Failure as failure:
        raise Mistake(str(failure), scalar.place) from None


def _whole_if_it_is(d: Context, checker: Checker, code: Code, wanted: Type) -> Code:
    """A fixed value can be judged by what it comes to: 150% of 1000 is whole."""
    if isinstance(code.type, Quantity) and isinstance(wanted, Quantity) and wanted.form == "whole":
        amount = values.amount(d.evaluate(checker, checker.finish(code)), code.type)
        if not isinstance(amount, int) and code.type.unit == wanted.unit == "number":
            raise Mistake(
                f"`{checker.owner.partition('.')[2]}` takes a whole number, and this is a fraction.",
                None,
                "Round it with floor(...) or ceil(...), or give it `type: number` where it is defined.",
            )
        return numbers.exact(checker, amount, code.type.unit, whole=isinstance(amount, int))
    return code


def type_of(d: Context, owner: str, entry: Entries, value_key: str) -> Type:
    """The declared type, or that of the value that the definition was first given."""
    if written := entry.scalar("type"):
        return d.read_type(written)
    if value_key not in entry:
        entry.required("type", "what it holds")
    return _inferred(d, owner, history(entry.values[value_key])[-1])


def _inferred(d: Context, owner: str, node: Node) -> Type:
    if isinstance(node, Items) and node.items:
        return ListOf(conversions.common_type(_inferred(d, owner, item) for item in node.items))
    if isinstance(node, Scalar) and not node.is_empty and node.text.lower() != "none":
        if node.text.lower() in literals.SWITCH_WORDS:
            return types.SWITCH
        if _is_ordinary_word(d, node):
            return types.TEXT
        try:
            return types.declared(constant(d, owner, node).type)
        except Mistake as mistake:
            d.problems.spend_on_search(mistake.missing, mistake.searched, node.place)
            is_param = d.declared.sections.get(d.declared.current("params", node.text)) == "params"
            if not is_param and not re.search(r"^[-.\d]|[_*+/(]", node.text):  # ordinary words
                return types.TEXT
            raise
    raise Mistake("The type cannot be told from this value. Add a `type:`.", node.place)


def _is_ordinary_word(d: Context, word: Scalar) -> bool:
    """Whether it means nothing in its own pack, whatever a later one has called by that name."""
    if not word.text.isalpha() or word.text in RESERVED:
        return False
    paths = [d.declared.path_of(word.text), *(row.path for row in d.declared.rows_called(word.text))]
    return not any(path and d.symbols.was_defined(path, word.place.source.pack) for path in paths)


def read_slot(d: Context, owner: str, entry: Entries, value_key: str) -> Slot:
    """A type with its bounds, and the value under `value_key`, which has to lie within them."""
    return bounded(d, owner, entry, type_of(d, owner, entry, value_key), entry.values.get(value_key))


def bounded(d: Context, owner: str, entry: Entries, type: Type, node: Node | None) -> Slot:
    bounds = [entry.values.get(key) for key in ("min", "max")]
    if (bound := bounds[0] or bounds[1]) and not isinstance(types.present(type), Quantity):
        raise Mistake(
            f"Only numbers, durations and times have bounds, and this is {type.phrase}.", bound.place
        )
    least, most = (bound and read_value(d, owner, bound, type) for bound in bounds)
    slot = Slot(type, read_value(d, owner, node, type) if node else types.empty_value(type), least, most)
    if node and (fault := values.out_of_bounds(slot, slot.start)):
        bound = bounds[least is None or slot.start >= least]
        if bound and as_text(bound).endswith("%"):
            side = "least" if bound is bounds[0] else "most"
            fault = f"must be at {side} {as_text(bound)}, not {values.write(slot.start * 100, type)}%."
        raise Mistake(f"`{owner.partition('.')[2]}` {fault}", node.place)
    return slot


def read_interval(d: Context, owner: str, written: Scalar) -> int:
    """The time from one look or reading to the next."""
    length = read_value(d, owner, written, types.DURATION)
    if fault := literals.interval_fault(length):
        raise Mistake(fault, written.place)
    return int(length)
