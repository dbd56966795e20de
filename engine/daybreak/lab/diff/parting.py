"""Plays the same steps under two rule sets, and finds the first moment at which they part."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from daybreak.lab.diff import readings
from daybreak.lab.diff.readings import Difference
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.lab.show.origins import Origin
from daybreak.lab.timeline import Entry
from daybreak.model import syntax
from daybreak.model.errors import RuleError
from daybreak.model.values import Moment
from daybreak.packs.steps import Step
from daybreak.runtime import view

_SUGGESTION = re.compile(r" (Did you mean|The nearest is|Choose from:) .*")


@dataclass(frozen=True)
class Parting:
    step: str  # empty if it is in the making of the world
    origin: Origin | None
    moment: Moment
    a: list[str]  # what happens at that moment on this side alone
    b: list[str]
    values: list[Difference]  # if it is the values that part, and no line of the timeline shows it


@dataclass(frozen=True)
class Setback:
    """A step that went wrong on one side, or differently on each. None stands for going as written."""

    step: str
    origin: Origin | None
    moment: Moment
    a: str | None
    b: str | None
    is_fatal: bool  # a rule or an invariant failed, and the playing ended there


@dataclass(frozen=True)
class Outcome:
    parting: Parting | None
    setbacks: list[Setback]
    ending: list[Difference]


@dataclass(frozen=True)
class _Beat:
    """One step as one side played it."""

    number: int
    step: Step | None
    failure: Failure | None
    entries: list[Entry]
    moment: Moment  # at which it began
    until: int

    @property
    def is_wait(self) -> bool:
        return self.step is not None and isinstance(self.step.node, syntax.Wait | syntax.WaitUntil)

    @property
    def trouble(self) -> str | None:
        if self.failure is None:
            return None
        problem = self.failure.problem
        if self.step and isinstance(self.step.node, syntax.Expect) and not self.failure.is_fatal:
            return f"Not so: {'; '.join(problem.notes)}." if problem.notes else problem.message
        return _SUGGESTION.sub("", problem.message)

    @property
    def lines(self) -> list[tuple[int, str]]:
        """What happened and when. The step's own line is the same on both sides, and is left out."""
        told = [(e.moment.now, e.text) for e in self.entries if e.role in ("event", "refusal")]
        return [*told, (self.until, self.trouble)] if self.trouble else told


class _Side:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.performance = scenario, Runner(scenario)
        self.engine, self.played = self.performance.engine, 0
        self._steps = self.performance.steps()

    def play(self) -> _Beat | None:
        entries = self.performance.result.entries
        known = len(entries)
        for step, failure in islice(self._steps, 1):
            self.played += 1
            began = entries[known].moment if entries[known:] else self.moment()
            return _Beat(self.played, step, failure, entries[known:], began, self.engine.world.now)
        return None

    def moment(self) -> Moment:
        self.engine.refill()
        try:
            return view.moment(self.engine)
        except RuleError:
            return Moment("", "", self.engine.world.now)

    def before(self, beat: _Beat) -> "_Side":
        """The same world again, just before that step."""
        again = _Side(self.scenario)
        while again.played < beat.number - 1:
            again.play()
        return again


def compare_play(a: Scenario, b: Scenario, to_the_end: bool = True) -> Outcome:
    """The two are one scenario file, loaded leniently under two rule sets. Setbacks are stepped over.

    Without `to_the_end` it stops where they part, which is much quicker.
    """
    sides, parting, setbacks = (_Side(a), _Side(b)), None, []
    for x, y in _in_step(*sides):
        beat = x or y
        assert beat
        text, origin = (beat.step.text, Origin.of(beat.step.written.place)) if beat.step else ("", None)
        if parting is None and (found := _part(sides, x, y)):
            parting = Parting(text, origin, *found)
        troubles = [one.trouble if one else None for one in (x, y)]
        is_fatal = any(one and one.failure and one.failure.is_fatal for one in (x, y))
        if is_fatal or troubles[0] != troubles[1]:
            setbacks.append(Setback(text, origin, beat.moment, troubles[0], troubles[1], is_fatal))
        if is_fatal or (parting and not to_the_end):
            break
    return Outcome(parting, setbacks, _values(sides))


def _in_step(first: _Side, second: _Side) -> Iterator[tuple[_Beat | None, _Beat | None]]:
    """Pairs the steps. Where a loop has more turns on one side, the other waits for it."""

    def spot(beat: _Beat) -> tuple[int, int]:
        return (beat.step.written.place.line, beat.step.written.place.column) if beat.step else (0, 0)

    x, y = first.play(), second.play()
    while x or y:
        # The side that is still in a loop is the one that stands higher up in the file.
        pair = (
            x if x and (not y or spot(x) <= spot(y)) else None,
            y if y and (not x or spot(y) <= spot(x)) else None,
        )
        yield pair
        x, y = first.play() if pair[0] else x, second.play() if pair[1] else y


def _values(sides: tuple[_Side, _Side]) -> list[Difference]:
    return readings.differences(readings.read(sides[0].engine), readings.read(sides[1].engine))


def _shared_values(sides: tuple[_Side, _Side]) -> list[Difference]:
    """That one side keeps a field of its own is a difference of the rules, and not yet of what happens."""
    return [
        found for found in _values(sides) if "exists" in (found.a, found.b) or None not in (found.a, found.b)
    ]


def _part(
    sides: tuple[_Side, _Side], x: _Beat | None, y: _Beat | None
) -> tuple[Moment, list[str], list[str], list[Difference]] | None:
    if x is None or y is None:
        lone = x or y
        assert lone
        extra = [lone.trouble or "Its loop has one more turn."]
        return lone.moment, extra * (y is None), extra * (x is None), []
    unlike = next((pair for pair in zip_longest(x.lines, y.lines) if pair[0] != pair[1]), None)
    values = [] if unlike else _shared_values(sides)
    if not unlike and not values:
        return None
    when = min(line[0] for line in unlike if line) if unlike else min(x.until, y.until)
    if x.is_wait and y.is_wait:
        replayed = sides[0].before(x), sides[1].before(y)
        if quiet := _within_a_wait(replayed, min(x.until, y.until, when - bool(unlike))):
            return replayed[0].moment(), [], [], quiet
    if not unlike:
        return sides[0].moment() if x.is_wait else x.moment, [], [], values
    here, there = ([text for now, text in beat.lines if now == when] for beat in (x, y))
    only = [list((Counter(own) - Counter(other)).elements()) for own, other in ((here, there), (there, here))]
    told = [
        e.moment for e in (*x.entries, *y.entries) if e.moment.now == when and e.text in (*only[0], *only[1])
    ]
    a, b = only if any(only) else (here, there)  # the same things, in another order
    return told[0] if told and x.is_wait else x.moment, a, b, []


def _within_a_wait(sides: tuple[_Side, _Side], until: int) -> list[Difference]:
    """Takes both through a wait together, from one due moment to the next, until their values differ."""
    engines = [side.engine for side in sides]
    while (due := min(engine.due for engine in engines)) <= until:
        try:
            for engine in engines:
                engine.advance(max(int(due) - engine.world.now, 0))
        except RuleError:
            break
        if values := _shared_values(sides):
            return values
    return []
