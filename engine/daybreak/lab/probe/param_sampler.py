"""The sets of params under which `probe` plays. Each stays within the bounds that the packs declare."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from daybreak.model import ir, literals, types, values
from daybreak.model.problems import PackError, Problems
from daybreak.model.types import ListOf, Maybe, Quantity, Slot, Table
from daybreak.packs import overrides
from daybreak.packs.loading import build_rules
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.recording.spelling import Settings, param_origins, param_text


class ParamSampler:
    def __init__(self, rules: Rules, given: list[Override]) -> None:
        self.rules, self._given = rules, given
        self._latest: tuple[Settings, Rules | None] = (), rules
        self._free = [name for name, pack in param_origins(rules).items() if pack]
        self._suspects = _named_on_top(rules) if len(rules.packs) > 2 else set()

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
        slot = self.rules.params[name].slot
        others = [value for value in _values_for(slot) if value != slot.start]
        fitting = [
            param_text(self.rules, name, value) for value in others if not values.out_of_bounds(slot, value)
        ]
        cards = list(dict.fromkeys(fitting))
        if name in self._suspects:
            return [*cards, None]
        return [*cards, *[None] * len(cards) * (2 if isinstance(slot.type, Quantity) else 1)]


def _named_on_top(rules: Rules) -> set[str]:
    """The params that the top pack sets or reads. It is the newest work, so they are changed more often."""
    top = rules.packs[-1].name
    sites = (one.site for function in rules.functions.values() for one in ir.statements(function.body))
    owners = {s.owner for s in sites if s and s.scope.snippet and s.scope.snippet.place.source.pack == top}
    return {
        name
        for name, pack in param_origins(rules).items()
        if pack == top or any(owner in owners for _, owner in rules.mentions.get(f"params.{name}", ()))
    }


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
