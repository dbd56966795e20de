"""The arguments worth trying for a command, by their declared types and the things that exist."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from daybreak.model import types, values
from daybreak.model.literals import Exact, simplest
from daybreak.model.types import Kind, ListOf, MapOf, Maybe, Quantity, Slot, Table
from daybreak.packs.ruleset import Rules

LARGEST = 1_000_000  # where an argument has no bound. Far larger ones only meet the engine's own limits

_TEXTS = ["a", "b", "c", "d", "e", "f", "g", ""]
_NUMBERS = [1, 2, 3, 5, 10, 50, 100, 1000, 100_000, 0, -1]
_DURATIONS = [1, 1000, 10_000, 60_000, 3_600_000, 86_400_000, 0, -1000]


class Arguments:
    """Gives lossless JSON. What does not depend on the world is worked out once."""

    def __init__(self, rules: Rules, ids_of: Callable[[Kind], Iterable[str]]) -> None:
        self.rules, self._ids_of = rules, ids_of
        self._fixed: dict[tuple[Any, ...], list[Any]] = {}

    def options(self, command: str) -> list[list[Any]]:
        slots = self.rules.commands[command].arguments.values()
        return [self._options(slot) for slot in slots]

    def _options(self, slot: Slot) -> list[Any]:
        type = slot.type
        if isinstance(type, Maybe):
            return [*self._options(Slot(type.inner, None, slot.least, slot.most)), None]
        if isinstance(type, Quantity):
            if (key := (type, slot.least, slot.most)) not in self._fixed:
                self._fixed[key] = [as_json(amount, type) for amount in self._amounts(slot, type)]
            return self._fixed[key]
        if isinstance(type, ListOf):
            items = self._options(Slot(type.item))
            return [*([item] for item in items), *_pairs(items), items, []]
        if isinstance(type, MapOf):
            keys, items = (self._options(Slot(part)) for part in (type.key, type.item))
            entries = [(key, items[turn % len(items)]) for turn, key in enumerate(keys) if items]
            return [*(dict([entry]) for entry in entries), dict(entries), {}]
        if groups := types.options(type):
            return [
                name
                for group in groups
                for name in (group.rows if isinstance(group, Table) else self._ids_of(group))
            ]
        return [True, False] if type is types.SWITCH else _TEXTS

    def _amounts(self, slot: Slot, type: Quantity) -> list[Exact]:
        least, most = bounds_of(slot, type, self.rules)
        usual: list[Exact] = [*(_DURATIONS if type.unit == "duration" else _NUMBERS)]
        if type.unit == "time":
            usual = [*range(int(least), int(most), 60)]
        elif type.form != "whole":
            usual += [Fraction(1, 2), Fraction(1, 10)]
        edges = [edge for edge, bound in ((least, slot.least), (most, slot.most)) if bound is not None]
        edges += [least, most] * (type.unit == "time")
        return [amount for amount in dict.fromkeys([*usual, *edges]) if least <= amount <= most] or [least]


def bounds_of(slot: Slot, type: Quantity, rules: Rules) -> tuple[Exact, Exact]:
    day, far = rules.day, LARGEST * (1000 if type.unit == "duration" else 1)
    low, high = (day.starts, day.ends) if type.unit == "time" else (-far, far)
    least = None if slot.least is None else values.amount(slot.least, type)
    most = max(high, least or low) if slot.most is None else values.amount(slot.most, type)
    return min(low, most) if least is None else least, most


def as_json(amount: Exact, type: Quantity) -> Any:
    return values.to_json(simplest(amount * type.scale), type, lossless=True)


def _pairs(items: Sequence[Any]) -> list[list[Any]]:
    return [[item, item] for item in items[:1]] + [list(pair) for pair in zip(items[1:], items, strict=False)]
