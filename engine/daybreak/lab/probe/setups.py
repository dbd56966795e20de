"""The sets of params under which `probe` plays. Each stays within the bounds that the packs declare."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from daybreak.lab.sweep.axes import is_share
from daybreak.model import literals, types, values
from daybreak.model.problems import PackError, Problems
from daybreak.model.types import ListOf, Maybe, Quantity, Slot, Table
from daybreak.packs import overrides
from daybreak.packs.loading import build_rules
from daybreak.packs.modules import read_param
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules

Settings = tuple[tuple[str, str], ...]  # each param's name, and its value as a designer would type it


class Setups:
    def __init__(self, rules: Rules, given: list[Override]) -> None:
        self.rules, self._given = rules, given
        self._latest: tuple[Settings, Rules | None] = (), rules
        params = list(rules.tree.definitions("params"))
        is_given = {name.text: not entry.values["value"].place.source.pack for name, entry in params}
        self.pinned: Settings = tuple(
            (name, self._written(name, rules.params[name].value)) for name in is_given if is_given[name]
        )
        self._free = [name for name in is_given if not is_given[name]]
        # The pack on top is the newest work, so the params that it names are changed more often.
        on_top = rules.packs[-1].files if len(rules.packs) > 2 else []
        self._suspects = {word for file in on_top for word in re.findall(r"\w+", file.place.source.text)}

    def load(self, settings: Settings) -> Rules | None:
        """None where the params do not go together."""
        if not settings:
            return self.rules
        if settings != self._latest[0]:
            loaded, problems = None, Problems()
            changes = overrides.from_settings([f"{name}={value}" for name, value in settings], problems)
            with suppress(PackError):
                rules = build_rules(self.rules.packs, [*self._given, *changes], problems)
                problems.raise_errors()
                loaded = rules
            self._latest = settings, loaded
        return self._latest[1]

    def deal(self, seed: int) -> Iterator[Settings]:
        """Without end. Each param goes through a shuffled deck, so that every value comes up early."""
        random, decks = Random(seed), {name: self._deck(name) for name in self._free}
        hands: dict[str, list[str | None]] = {name: [] for name in decks}
        while True:
            for name, hand in hands.items():
                hand += [] if hand else random.sample(decks[name], len(decks[name]))
            cards = [(name, hand.pop()) for name, hand in hands.items() if hand]
            settings = tuple((name, value) for name, value in cards if value is not None)
            while not self.load(settings):
                settings = tuple(setting for setting in settings if random.random() < 0.5)
            yield settings

    def _deck(self, name: str) -> list[str | None]:
        """None leaves the param alone. Most numbers are left so, to keep worlds near the real one."""
        slot = read_param(self.rules, name)
        others = [value for value in _values_for(slot) if value != slot.start]
        fitting = [self._written(name, value) for value in others if not values.out_of_bounds(slot, value)]
        cards = list(dict.fromkeys(fitting))
        if name in self._suspects:
            return [*cards, None]
        return [*cards, *[None] * len(cards) * (2 if isinstance(slot.type, Quantity) else 1)]

    def _written(self, name: str, value: Any) -> str:
        type = self.rules.params[name].type
        if isinstance(value, Fraction | int) and type == types.NUMBER:
            percent = literals.show_number(value * 100)
            if is_share(self.rules.tree.mapping("params").mapping(name)) and "/" not in percent:
                return f"{percent}%"
        if type == types.TIME and self.rules.day.order(value % literals.MINUTES_A_DAY) < value:
            return str(values.to_json(value, type, lossless=True))
        return values.write(value, type)


def _values_for(slot: Slot) -> list[Any]:
    type, value = types.present(slot.type), slot.start
    found: list[Any] = [None] if isinstance(slot.type, Maybe) else []
    if type is types.SWITCH:
        return [*found, True, False]
    if isinstance(type, Table):
        return [*found, *type.rows.values()]
    if isinstance(type, ListOf) and isinstance(type.item, Table):
        return [*found, *([row] for row in type.item.rows.values()), []]
    if not isinstance(type, Quantity):
        return found
    found += [bound for bound in (slot.least, slot.most) if bound is not None]
    if value is None:
        return found
    if type.unit == "time":
        return found + [time for time in (value - 60, value + 60) if time >= 0]
    half = literals.simplest(Fraction(value, 2)) if type.form == "ratio" else -(-value // 2)
    return [*found, half, value * 2 or (1000 if type.unit == "duration" else type.scale)]
