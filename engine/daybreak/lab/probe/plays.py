"""Plays, as Hypothesis draws them: what the players mean to do, before there is a world to do it in."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from typing import Any
from unittest import mock

import hypothesis
from hypothesis import configuration
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from daybreak.lab.probe.arguments import as_json, bounds_of
from daybreak.model import types
from daybreak.model.program import CONNECTING
from daybreak.model.types import Quantity, Slot
from daybreak.packs.ruleset import Rules

MOST_PLAYERS = 4

_DRAWN_AT_ONCE = 10  # past ten, most of what Hypothesis gives is a near copy of an earlier example
_DURATIONS = [1, 1_000, 10_000, 60_000, 600_000, 3_600_000, 86_400_000, 2_592_000_000]


@dataclass(frozen=True)
class Given:
    """An argument as it is. Any other is a position among those that the world then offers."""

    value: Any


@dataclass(frozen=True)
class Ask:
    who: int
    command: str
    picks: tuple[int | Given, ...]
    times: int = 1
    stride: int = 0  # how far the picks move on each time, so that one intent can go through a whole table


@dataclass(frozen=True)
class Connect:
    who: int
    joins: bool


@dataclass(frozen=True)
class Linger:
    milliseconds: int
    most_steps: int


@dataclass(frozen=True)
class EndDays:
    days: int
    by_waiting: bool


@dataclass(frozen=True)
class Seek:
    rarity: int  # 0 is the command that has been accepted least so far
    seed: int


Intent = Ask | Connect | Linger | EndDays | Seek


@dataclass(frozen=True)
class Play:
    seed: int
    players: int  # who join at the start
    days: int  # after so many, days are only ended one at a time
    intents: list[Intent]
    habits: list[Ask]  # tried on every day, so that no date is passed over


# Only the first days pass, both ways. It costs little, and many a bad setting shows in it.
PLAIN_PLAY = Play(0, 2, 3, [EndDays(1, by_waiting=True), EndDays(2, by_waiting=False)], [])


def draw_plays(rules: Rules, seed: int) -> Iterator[Play]:
    """Without end, and the same for the same seed."""
    strategy = _plays(rules)
    for batch in count():
        yield from _examples(strategy, f"{seed}:{batch}")


def _examples(strategy: st.SearchStrategy[Play], seed: str) -> list[Play]:
    drawn: list[Play] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=_DRAWN_AT_ONCE,
        phases=[hypothesis.Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def keep(play: Play) -> None:
        drawn.append(play)

    with _sealed_off():
        keep()
    return drawn[1:]  # the first is always the same, the simplest there is


@contextmanager
def _sealed_off() -> Iterator[None]:
    """Hypothesis would leave caches in the designer's folder, and mix in numbers from any Python source that
    happens to be imported, so that one seed would give different plays. It has no setting for the second."""
    with ExitStack() as stack:
        configuration.set_hypothesis_home_dir(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback(configuration.set_hypothesis_home_dir, None)
        with suppress(AttributeError):
            no_constants = getattr(providers, "Constants")  # noqa: B009
            stack.enter_context(
                mock.patch.multiple(providers, _get_local_constants=no_constants, CONSTANTS_CACHE={})
            )
        yield


def _plays(rules: Rules) -> st.SearchStrategy[Play]:
    who, coin = st.integers(0, 11), st.booleans()
    picks = {
        name: st.tuples(*(_picks(slot, rules) for slot in command.arguments.values()))
        for name, command in rules.commands.items()
        if name not in CONNECTING
    }
    repeats = st.sampled_from([(1, 0)] * 12 + [(2, 0), (3, 1), (12, 0), (12, 1), (70, 1), (130, 0)])
    few_days, many_days = st.sampled_from([1, 1, 1, 1, 2, 3, 7]), st.integers(1, 120)
    lengths, moments = st.sampled_from(_DURATIONS), st.integers(1, 150)
    seeds, companies = st.integers(0, 999), st.sampled_from([2, 1, 2, 3, MOST_PLAYERS])
    horizons = st.sampled_from([10, 10, 30, 30, 30, 120, 120, 120, 120, 400])

    @st.composite
    def plays(draw: st.DrawFn) -> Play:
        # Each play leaves out many commands and kinds of move, so that the rest are not undone at once.
        size = draw(st.sampled_from([3, 8, 20, 50]))
        commands = draw(st.lists(st.sampled_from([*picks]), min_size=size, max_size=size)) if picks else []
        kinds = ["ask"] * 10 * bool(commands) + ["join"]
        for kind in ("leave", "duration", "moments", "day", "days"):
            kinds += [kind] * draw(st.sampled_from([1, 0, 1, 2]))

        def ask(name: str, repeat: tuple[int, int] = (1, 0)) -> Ask:
            return Ask(draw(who), name, draw(picks[name]), *repeat)

        def intent(kind: str) -> Intent:
            if kind == "ask":
                return ask(commands[draw(st.integers(0, size - 1))], draw(repeats))
            if kind in ("join", "leave"):
                return Connect(draw(who), kind == "join")
            if kind in ("day", "days"):
                return (
                    EndDays(draw(few_days), draw(coin)) if kind == "day" else EndDays(draw(many_days), False)
                )
            return Linger(draw(lengths), 300) if kind == "duration" else Linger(_DURATIONS[-1], draw(moments))

        turns = range(draw(st.integers(20, 70)))
        intents = [intent(kinds[draw(st.integers(0, len(kinds) - 1))]) for _ in turns]
        for _ in range(draw(st.integers(0, 2)) if commands else 0):
            intents.insert(draw(st.integers(0, len(intents))), Seek(draw(st.integers(0, 7)), draw(seeds)))
        habits = [ask(name) for name in commands[: draw(st.integers(0, 3))]]
        return Play(draw(seeds), draw(companies), draw(horizons), intents, habits)

    return plays()


def _picks(slot: Slot, rules: Rules) -> st.SearchStrategy[int | Given]:
    positions, type = st.integers(0, 9_999), types.present(slot.type)
    if not isinstance(type, Quantity):
        return positions
    least, most = bounds_of(slot, type, rules)
    if ceil(least) > floor(most):
        return positions
    anything = st.integers(ceil(least), floor(most)).map(lambda amount: Given(as_json(amount, type)))
    return st.one_of(positions, anything)
