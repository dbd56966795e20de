"""One scenario under the base and under the tweak: the timelines line by line, and the values to plot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from daybreak.lab.diff import readings
from daybreak.lab.diff.divergence import Divergence, compare_runs
from daybreak.lab.diff.readings import Difference
from daybreak.lab.timeline import Entry
from daybreak.model.values import Moment
from daybreak.simulation import Cancel
from daybreak.studio.scenarios import Subject
from daybreak.studio.see import motion
from daybreak.studio.see.traces import Instant, Series, Trace
from daybreak.studio.setup import Setup

_BLANK = ("[]", "{}", '""')


@dataclass(frozen=True)
class Pair:
    base: Entry | None
    tweak: Entry | None

    @property
    def moment(self) -> Moment:
        return min((entry.moment for entry in (self.base, self.tweak) if entry), key=lambda m: m.now)

    @property
    def differs(self) -> bool:
        x, y = self.base, self.tweak
        return not (x and y and (x.text, str(x.moment)) == (y.text, str(y.moment)))


class SideBySide:
    """`earlier` is the last one that was shown. Its base is not traced again if it is still the same."""

    def __init__(
        self,
        setup: Setup,
        subject: Subject,
        expressions: Sequence[str] = (),
        earlier: "SideBySide | None" = None,
        cancel: Cancel | None = None,
    ) -> None:
        self.setup, self.subject, self.expressions = setup, subject, list(expressions)
        self._inputs = (setup.base, subject, self.expressions)
        if earlier and earlier._inputs == self._inputs:
            self.base: Trace = earlier.base
        else:
            self.base = Trace(subject.load(setup.base), expressions, cancel)
        self.tweak, self.divergence = self.base, None
        if setup.tweak:
            tweaked = subject.load(setup.tweaked, lenient=True)
            self.tweak = Trace(tweaked, expressions, cancel)
            if not (self.base.waited_in_vain or self.tweak.waited_in_vain):  # it would wait all over again
                self.divergence = compare_runs(self.base.scenario, tweaked, False, cancel).divergence
        self.pairs = list(_paired(self.base.entries, self.tweak.entries))
        self.separations = {name: found for name in self.base.series if (found := self._separation(name))}
        self.has_ending = not (self.base.failure or self.tweak.failure)
        self.ending = readings.differences(self.base.ending, self.tweak.ending) if self.has_ending else []

    @property
    def traces(self) -> dict[str, Trace]:
        return {"base": self.base, "tweak": self.tweak} if self.setup.tweak else {"base": self.base}

    @property
    def differs(self) -> bool:
        """Without a divergence too: in the view, say, or in a value that is even again when its wait ends."""
        return bool(self.divergence or self.separations or any(pair.differs for pair in self.pairs))

    def sides(self, name: str) -> dict[str, Series]:
        return {side: trace.series[name] for side, trace in self.traces.items() if name in trace.series}

    def rows(self) -> list[Pair]:
        """The timelines. A first difference that lies in a value gets a line of its own."""
        if not (first := self.divergence) or not first.values:
            return self.pairs
        told = Pair(*(Entry(first.moment, "state", words) for words in in_words(first)))
        return [*self.pairs[: first.line], told, *self.pairs[first.line :]]

    def worth_plotting(self, count: int) -> list[str]:
        """The values that differ at any moment, or if none does, those that move."""

        def worth(series: Series) -> tuple[bool, ...]:
            ends_apart = any(found.name == series.name for found in self.ending)
            is_lively, is_of_a_player = len(series.changes) > 2, not series.name.startswith("world.")
            return series.form != "time", ends_apart, is_lively, is_of_a_player, series.is_public

        chosen: dict[str, str] = {}
        for series in sorted(self.base.series.values(), key=worth, reverse=True):
            if series.name in self.separations if self.separations else series.has_moved:
                chosen.setdefault(series.name.partition(".")[2], series.name)  # one player will do
        asked = {text.partition(".")[2] for text in self.expressions}
        return [
            name for field, name in chosen.items() if name not in self.expressions and field not in asked
        ][:count]

    def measures(self) -> list[str]:
        """Expressions to measure by, of which the first is the likeliest to show the tweak."""
        names = [self._telling_measure(), *self.base.series]
        steps = self.base.scenario.rules.view.steps
        over_time = [f"{names[0]} at each {event.name}" for event in steps[-1:] if names[0]]
        return [name for name in dict.fromkeys([names[0], *over_time, *names]) if name]

    def _telling_measure(self) -> str:
        names = [*self.expressions, *self.worth_plotting(1)]
        pair = next((pair for pair in self.pairs if pair.differs), None)
        old, new = (
            entry.event if entry else None for entry in ((pair.base, pair.tweak) if pair else (None, None))
        )
        if old and new and old.name == new.name and not any(found.name in names for found in self.ending):
            for field, value in old.data.items():
                if type(value) is int and value != new.data.get(field):
                    return f"sum(e.{field} for e in log.{old.name})"
        return next(iter(names), "")

    def final_values(self) -> list[Difference]:
        """Those that differ, and then the rest."""
        apart = {found.name for found in self.ending}
        rest = [
            Difference(name, value.text, value.text)
            for holder, fields in self.base.ending.items()
            for field, value in fields.items()
            if holder and (name := f"{holder}.{field}") not in apart and value.text not in _BLANK
        ]
        return [
            *self.ending,
            *(same for same in rest if not any(n.startswith(f"{same.name}[") for n in apart)),
        ]

    def _separation(self, name: str) -> tuple[Instant, Difference] | None:
        """Where the lines of a plot come apart. They run over game time, so its pace is no difference."""
        if self.tweak is self.base or name not in self.tweak.series:
            return None
        held, (old, new) = ["none", "none"], self.sides(name).values()
        if (old.type, old.changes) == (new.type, new.changes):
            return None
        if old.slopes and new.slopes:
            return (when, Difference(name, None, None)) if (when := _parting(old, new)) else None
        for pair in zip_longest(old.figures(), new.figures()):
            marks = [change and (str(change[0].moment), change[1].text) for change in pair]
            if marks[0] != marks[1]:
                when = min((change[0] for change in pair if change), key=_order)
                texts = [
                    change[1].text if change and _order(change[0]) == _order(when) else before
                    for change, before in zip(pair, held, strict=True)
                ]
                return when, Difference(name, *texts)
            held = [change[1].text for change in pair]
        return None


def _parting(*both: Series) -> Instant | None:
    """Two lines run together as far as their corners are the same, and perhaps to the next of one."""
    for index, pair in enumerate(zip(*(series.corners() for series in both), strict=False)):
        if pair[0] != pair[1]:
            sooner = int(pair[1][0] < pair[0][0])
            changes, last_shared = both[sooner].changes, max(index - 1, 0)
            if not motion.is_straight(both[sooner].corners()[last_shared], pair[sooner], pair[1 - sooner]):
                return changes[last_shared][0]
            return changes[index][0] if index + 1 < len(changes) else None  # or its playing only ended sooner
    return None


def in_words(divergence: Divergence) -> tuple[str, str]:
    """The first thing that the base has there, and the first that the tweak has."""
    for value in divergence.values[:1]:
        return value.sentence(value.a), value.sentence(value.b)
    base, tweak = (lines[0] if lines else "This does not happen." for lines in (divergence.a, divergence.b))
    return base, tweak


def _order(instant: Instant) -> tuple[int, int]:
    return instant.moment.now if instant.minute is None else instant.minute, instant.step


def _paired(base: list[Entry], tweak: list[Entry]) -> Iterator[Pair]:
    old, new = ([entry.text for entry in entries] for entries in (base, tweak))
    if old == new:
        yield from map(Pair, base, tweak)
        return
    for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_opcodes():
        yield from (Pair(*pair) for pair in zip_longest(base[start:end], tweak[first:last]))
