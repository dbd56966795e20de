"""What the operators of the typed program do to values, where that takes more than a line."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import Any, NoReturn

from daybreak.model import limits, values
from daybreak.model.literals import Exact, simplest
from daybreak.model.names import id_fault

TOO_MUCH_WORK = f"This is too much work to do at once. The limit is {limits.STEP_WORK:,} operations."

_TOO_LONG = "A number grew past 1,000 digits. Use a lower power, or a base with fewer decimals."
_HASH_MODULUS = 2**61 - 1

Draw = Callable[[int], int]  # gives a whole number from 0 up to, and not including, its argument


class Failure(Exception):
    """A rule asked for something that cannot be done."""


class BadId(Failure):
    """In a command, this is the fault of whoever chose the id."""


FAILURES = (Failure, ZeroDivisionError)


class Budget:
    """What is left of a step's allowance of work."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = limits.STEP_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            exhausted()

    def copy(self, items: Collection[Any]) -> list[Any]:
        self.spend(len(items) // 2)
        return list(items)

    def weigh(self, value: Any, depth: int = 0) -> None:
        """Pay for a value by its whole size. Mentions of one list are cheap to make, and dear to show."""
        if isinstance(value, str):
            self.spend(2 * len(value))
        elif isinstance(value, list | dict | values.Event):
            if depth >= limits.VALUE_DEPTH:
                fail(f"Lists, maps and events lie inside one another more than {limits.VALUE_DEPTH} deep.")
            self.spend(30 * len(items := _items_of(value)))
            for item in items:
                self.weigh(item, depth + 1)


def weight(value: Any) -> int:
    """What `Budget.weigh` would take for it."""
    budget = Budget()
    with suppress(Failure):
        budget.weigh(value)
    return limits.STEP_WORK - budget.left


def _items_of(value: list[Any] | dict[Any, Any] | values.Event) -> Sequence[Any]:
    if isinstance(value, values.Event):
        return value._values
    return [*value, *value.values()] if isinstance(value, dict) else value


def fail(message: str) -> NoReturn:
    raise Failure(message)


def exhausted() -> NoReturn:
    fail(TOO_MUCH_WORK)


def check_id(id: str) -> None:
    if fault := id_fault(id):
        raise BadId(fault)


def bounded(value: Exact) -> Exact:
    if abs(value.numerator) >= limits.WORKING_NUMBER or value.denominator >= limits.WORKING_NUMBER:
        fail("A number grew past 100 digits. If it is a long fraction, round it.")
    return simplest(value)


def long_bounded(value: Exact) -> Exact:
    if abs(value.numerator) >= limits.LONG_NUMBER or value.denominator >= limits.LONG_NUMBER:
        fail(_TOO_LONG)
    return simplest(value)


def long_ratio(numerator: Exact, denominator: Exact) -> Exact:
    return long_bounded(Fraction(numerator, denominator))


def power(base: Exact, exponent: int) -> Exact:
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent) > limits.LONG_NUMBER.bit_length():  # before it takes long to find out
        fail(_TOO_LONG)
    return long_bounded(Fraction(base) ** exponent)


def check_fractions(value: Any) -> None:
    if isinstance(value, list | dict):
        for item in _items_of(value):
            check_fractions(item)
    elif isinstance(value, Fraction) and value.denominator >= limits.WORKING_NUMBER:
        fail("This fraction has more than 100 digits. Round it first, with floor, ceil or round.")


def storable(value: Any) -> Any:
    if isinstance(value, list | dict):
        for item in _items_of(value):
            storable(item)
    elif isinstance(value, values.Record) and not getattr(value, value.type.exists):
        fail(f"The {value.type} `{value.id}` has been removed, so it cannot be kept.")
    elif isinstance(value, int | Fraction) and max(value, -value) >= limits.STORED_NUMBER:
        fail(f"A number is too large to keep. The limit is {len(str(limits.STORED_NUMBER)) - 1} digits.")
    return value


def ratio(numerator: Exact, denominator: Exact) -> Exact:
    whole, rest = divmod(numerator, denominator)
    return bounded(Fraction(numerator, denominator) if rest else whole)


def short_text(text: str) -> str:
    if len(text) > limits.TEXT_LENGTH:
        fail(f"A text grew past {limits.TEXT_LENGTH:,} characters.")
    return text


def short_list(items: Any) -> Any:
    if len(items) > limits.LIST_LENGTH:
        fail(f"A list or map grew past {limits.LIST_LENGTH:,} entries. `latest` keeps a list short.")
    return items


def span(low: int, high: int) -> range:
    if high - low >= limits.LIST_LENGTH:
        fail(f"The range {low}..{high} is longer than {limits.LIST_LENGTH:,}.")
    return range(low, high + 1)


def identity(value: Any) -> Hashable:
    """Equal for equal values. A number goes as text, since a pack could choose numbers that share a hash."""
    if isinstance(value, int | Fraction):
        return hex(value.numerator), hex(value.denominator)
    if isinstance(value, values.Event):
        return value.name, identity(list(value._values))
    if isinstance(value, dict):
        return frozenset((identity(key), identity(item)) for key, item in value.items())
    return tuple(map(identity, value)) if isinstance(value, list) else value


def without(items: list[Any], unwanted: list[Any]) -> list[Any]:
    banned = set(map(identity, unwanted))
    return [item for item in items if identity(item) not in banned]


def check_spread(keys: Iterable[Any]) -> None:
    """Python hashes a whole number by its remainder, and keys that share a hash make every look-up slow."""
    large = {hex(key): key for key in keys if type(key) is int and abs(key) >= _HASH_MODULUS}
    if large and max(Counter(key % _HASH_MODULUS for key in large.values()).values()) > limits.COLLISIONS:
        fail(f"More than {limits.COLLISIONS} of these keys lie a multiple of {_HASH_MODULUS} apart.")


def map_of(pairs: Iterable[tuple[Any, Any]], empty: Any) -> dict[Any, Any]:
    """Of two entries for one key the later holds, even if it is empty."""
    entries = {}
    for key, item in pairs:
        if item != empty:
            entries[key] = item
        else:
            entries.pop(key, None)
    return entries


def new_map(pairs: Sequence[tuple[Any, Any]], empty: Any) -> dict[Any, Any]:
    """For keys that a pack has chosen. Those of a map that already exists are never judged again."""
    check_spread(key for key, _ in pairs)
    return map_of(pairs, empty)


def with_item(entries: dict[Any, Any], key: Any, item: Any, empty: Any) -> Any:
    changed = {**entries, key: item}
    if item == empty:
        del changed[key]
    elif type(key) is int and abs(key) >= _HASH_MODULUS:
        check_spread(changed)
    return short_list(changed)


def by_id(items: list[Any]) -> dict[str, Any]:
    return {item.id: item for item in items}


def in_order(keyed: list[tuple[Any, Any]]) -> list[Any]:
    return [item for _, item in sorted(keyed, key=itemgetter(0))]


def unique(items: list[Any]) -> list[Any]:
    return list({identity(item): item for item in items}.values())


def latest(items: list[Any], count: int) -> list[Any]:
    return items[-count:] if count > 0 else []


def nth(items: list[Any], position: int) -> Any:
    return items[position - 1] if 1 <= position <= len(items) else None


def chance(draw: Draw, share: Exact) -> bool:
    if not 0 <= share <= 1:
        fail(f"A chance runs from 0% to 100%, and this is {round(share * 100)}%.")
    # Comparing one fine draw keeps outcomes in step when a designer tunes the share.
    return draw(2**64) < share * 2**64


def pick(draw: Draw, items: list[Any]) -> Any:
    return items[draw(len(items))] if items else fail("There is nothing to pick from.")


def pick_weighted(draw: Draw, weights: dict[Any, Exact]) -> Any:
    if not weights or min(weights.values()) < 0:
        fail("`pick` needs some weight above zero, and none below.")
    scale = 1
    for weight in weights.values():
        scale = lcm(scale, weight.denominator)
        bounded(scale)
    ticket = draw(int(sum(weights.values()) * scale))
    for key, weight in weights.items():
        ticket -= int(weight * scale)
        if ticket < 0:
            return key
    raise AssertionError("the ticket is below the sum of the weights")


def pick_between(draw: Draw, low: int, high: int) -> int:
    return low + draw(high - low + 1) if low <= high else fail("There is nothing in this range to pick.")


def shuffle(draw: Draw, items: list[Any]) -> list[Any]:
    return in_order([(draw(2**64), item) for item in items])


def reading(pace: tuple[int, int, int], leader: int) -> int:
    """A clock's count, from its leader's. runtime/clocks.py explains the pace."""
    base, gain, per = pace
    return (base + gain * leader) // per


def date_part(day: int, position: int) -> int:
    """The year, the month or the day of the month. The calendar repeats every 400 years."""
    cycles, day = divmod(day, 146_097)
    found = date(1970, 1, 1) + timedelta(day)
    return (found.year + 400 * cycles, found.month, found.day)[position]
