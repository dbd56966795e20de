"""One scenario under the base and under the tweak: the timelines line by line, and where they part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from daybreak.lab.diff import readings
from daybreak.lab.diff.readings import Difference
from daybreak.lab.scenario import load_scenario
from daybreak.lab.timeline import Entry
from daybreak.model.values import Moment
from daybreak.simulation import Cancel
from daybreak.studio.setup import Setup
from daybreak.studio.traces import Instant, Series, Trace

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


@dataclass(frozen=True)
class Split:
    """The first difference."""

    moment: Moment
    base: str
    tweak: str
    line: int  # where it belongs among the pairs
    is_of_a_value: bool = False  # which no line tells


class Contrast:
    """`earlier` is the last one that was shown. Its base is not played again if it is still the same."""

    def __init__(
        self,
        setup: Setup,
        path: Path,
        expressions: Sequence[str] = (),
        earlier: "Contrast | None" = None,
        cancel: Cancel | None = None,
    ) -> None:
        self.setup, self.path, self.expressions = setup, path, list(expressions)
        scenario = load_scenario(path, setup.base.overlay)
        self._makings = (scenario.rules, path.read_bytes(), self.expressions)
        is_known = earlier and earlier._makings == self._makings
        self.base: Trace = earlier.base if earlier and is_known else Trace(scenario, expressions, cancel)
        self.tweak = self.base
        if setup.tweak:
            self.tweak = Trace(load_scenario(path, setup.tweaked.overlay, lenient=True), expressions, cancel)
        self.pairs = list(_paired(self.base.result.entries, self.tweak.result.entries))
        self.first_unlike = next((n for n, pair in enumerate(self.pairs) if pair.differs), None)
        self.partings = {name: found for name in self.base.series if (found := self._parting(name))}
        self.ending = readings.differences(self.base.ending, self.tweak.ending)
        self.split = self._split()

    def sides(self, name: str) -> list[Series]:
        return [trace.series[name] for trace in (self.base, self.tweak) if name in trace.series]

    def rows(self) -> list[Pair]:
        """The timelines. A first difference that lies in a value gets a line of its own."""
        if not (split := self.split) or not split.is_of_a_value:
            return self.pairs
        told = Pair(*(Entry(split.moment, "state", words) for words in (split.base, split.tweak)))
        return [*self.pairs[: split.line], told, *self.pairs[split.line :]]

    def telling(self, count: int) -> list[str]:
        """The values most worth a plot: those that differ at any moment, or if none does, those that move."""

        def worth(series: Series) -> tuple[bool, ...]:
            ends_apart = any(found.name == series.name for found in self.ending)
            is_lively, is_of_a_player = len(series.changes) > 2, not series.name.startswith("world.")
            return series.form != "time", ends_apart, is_lively, is_of_a_player, series.is_public

        chosen: dict[str, str] = {}
        for series in sorted(self.base.series.values(), key=worth, reverse=True):
            if series.name in self.partings if self.partings else len(series.changes) > 1:
                chosen.setdefault(series.name.partition(".")[2], series.name)  # one player will do
        asked = {text.partition(".")[2] for text in self.expressions}
        return [
            name for field, name in chosen.items() if name not in self.expressions and field not in asked
        ][:count]

    def measure(self) -> str:
        """An expression whose value at the end is likely to show the tweak."""
        names = [*self.expressions, *self.telling(1)]
        pair = None if self.first_unlike is None else self.pairs[self.first_unlike]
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

    def _parting(self, name: str) -> tuple[Instant, Difference] | None:
        if self.tweak is self.base or name not in self.tweak.series:
            return None
        held, (old, new) = ["none", "none"], self.sides(name)
        if (old.type, old.changes) == (new.type, new.changes):
            return None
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

    def _split(self) -> Split | None:
        found = []
        if self.first_unlike is not None:
            pair = self.pairs[self.first_unlike]
            base, tweak = _told(pair.base, pair.tweak), _told(pair.tweak, pair.base)
            found.append(Split(pair.moment, base, tweak, self.first_unlike))
        alike = len(self.pairs) if self.first_unlike is None else self.first_unlike
        moved = [*self.partings.values(), *((self.base.instants[-1], last) for last in self.ending)]
        found += [
            Split(when.moment, f"{d.name} is {d.a}", f"{d.name} is {d.b}", min(when.line, alike), True)
            for when, d in moved
        ]
        return min(found, key=lambda split: split.moment.now, default=None)


def _order(instant: Instant) -> tuple[int, int]:
    return instant.moment.now if instant.minute is None else instant.minute, instant.beat


def _told(entry: Entry | None, other: Entry | None) -> str:
    if entry is None:
        return "This does not happen."
    return f"{entry.text} ({entry.moment})" if other and other.text == entry.text else entry.text


def _paired(base: list[Entry], tweak: list[Entry]) -> Iterator[Pair]:
    old, new = ([entry.text for entry in entries] for entries in (base, tweak))
    if old == new:
        yield from map(Pair, base, tweak)
        return
    for _, start, end, first, last in SequenceMatcher(None, old, new, autojunk=len(old) > 2000).get_opcodes():
        yield from (Pair(*pair) for pair in zip_longest(base[start:end], tweak[first:last]))
