"""The one comparison of two runs: it plays a scenario under two rule sets, and finds where they diverge."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from daybreak.lab.diff import readings
from daybreak.lab.diff.meters import drawing_apart, unequal_meters
from daybreak.lab.diff.pairing import Itinerary, Spot
from daybreak.lab.diff.readings import Difference
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.lab.show.origins import Origin
from daybreak.lab.timeline import Entry
from daybreak.model import syntax
from daybreak.model.errors import Refused, RuleError
from daybreak.model.problems import Term
from daybreak.model.values import Moment
from daybreak.packs.steps import Step
from daybreak.recording.moves import Send
from daybreak.simulation import Cancel, Simulation


@dataclass(frozen=True)
class Divergence:
    """The first difference: in the first step that tells other things, or that leaves other values."""

    step: str  # empty if it is in the making of the world
    origin: Origin | None
    moment: Moment
    a: list[str]  # what happens at that moment on this side alone
    b: list[str]
    values: list[Difference]  # if it is the values that differ, and no line of the timeline shows it
    line: int  # how many lines of the timeline come before it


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
    divergence: Divergence | None
    setbacks: list[Setback]
    ending: list[Difference]


def compare_runs(a: Scenario, b: Scenario, to_the_end: bool = True, cancel: Cancel | None = None) -> Outcome:
    """The two are one scenario file, loaded leniently under two rule sets. Setbacks are stepped over.

    Without `to_the_end` it stops where they diverge, which is much quicker.
    """
    runs, divergence, setbacks = (_Run(a, cancel), _Run(b, cancel)), None, []
    for x, y in _in_step(*runs):
        divergence = divergence or _divergence(runs, x, y)
        ours, theirs = (one.trouble if one else None for one in (x, y))
        is_fatal = any(one and one.failure and one.failure.is_fatal for one in (x, y))
        if (is_fatal or ours != theirs) and (played := x or y):
            setbacks.append(Setback(*played.source, played.began, ours, theirs, is_fatal))
        if is_fatal or (divergence and not to_the_end):
            break
    return Outcome(divergence, setbacks, _differences([run.simulation for run in runs]))


def unmet_terms(failure: Failure) -> tuple[Term, ...]:
    """The parts of an `expect` that does not hold, which say more than its message. Empty otherwise."""
    is_unmet = failure.step and isinstance(failure.step.node, syntax.Expect) and not failure.is_fatal
    return failure.problem.terms if is_unmet else ()


def moment_of(simulation: Simulation) -> Moment:
    """A view that fails is the runner's to report."""
    try:
        return simulation.moment()
    except RuleError:
        return Moment("", "", simulation.now)


@dataclass(frozen=True)
class _PlayedStep:
    step: Step | None
    failure: Failure | None
    spot: Spot
    is_in_a_branch: bool
    earlier: int  # how many steps came before it
    line: int  # and how many lines of the timeline, with its own, which is the same on both sides
    told: list[Entry]  # its events, what bots sent in it, and a refusal that it asked for
    began: Moment
    until: int

    @property
    def source(self) -> tuple[str, Origin | None]:
        return (self.step.text, Origin.of(self.step.written.place)) if self.step else ("", None)

    @property
    def is_wait(self) -> bool:
        return self.step is not None and isinstance(self.step.node, syntax.Wait | syntax.WaitUntil)

    @property
    def trouble(self) -> str | None:
        if self.failure is None:
            return None
        if terms := unmet_terms(self.failure):
            return f"Not so: {'; '.join(map(str, terms))}."
        # The other side has the name, so it is no misspelling.
        return self.failure.problem.message.removesuffix(self.failure.problem.suggestion)

    @property
    def lines(self) -> list[tuple[int, str]]:
        """When and what."""
        lines = [(entry.moment.now, entry.text) for entry in self.told]
        return [*lines, (self.until, self.trouble)] if self.trouble else lines


class _Run:
    def __init__(self, scenario: Scenario, cancel: Cancel | None) -> None:
        self._scenario, self._cancel, self._runner = scenario, cancel, Runner(scenario, cancel)
        self.simulation, self.steps = self._runner.simulation, self._play()
        self._again: _Run | None = None
        self._played = 0

    def _play(self) -> Iterator[_PlayedStep]:
        entries, known, itinerary = self._runner.result.entries, 0, Itinerary(self._scenario.steps)
        for earlier, (step, failure) in enumerate(self._runner.steps()):
            new = entries[known:]
            began = new[0].moment if new else moment_of(self.simulation)
            line, known = known + sum(entry.role in ("step", "check") for entry in new), len(entries)
            told = [entry for entry in new if entry.role in ("bot", "event", "refusal")]
            where, self._played = (itinerary.arrive(step), itinerary.is_in_a_branch(step)), earlier + 1
            yield _PlayedStep(step, failure, *where, earlier, line, told, began, self.simulation.now)

    def before(self, played: _PlayedStep) -> Simulation:
        """From a second playing, which goes only as far as it is asked. Most comparisons ask once at most."""
        again = self._again = self._again or _Run(self._scenario, self._cancel)
        list(islice(again.steps, played.earlier - again._played))
        return again.simulation.fork()


def _in_step(first: _Run, second: _Run) -> Iterator[tuple[_PlayedStep | None, _PlayedStep | None]]:
    """Pairs the steps. Where one side takes a branch or a turn of a loop alone, the other waits for it."""
    x, y = next(first.steps, None), next(second.steps, None)
    while x or y:
        pair = (
            x if x and (not y or x.spot <= y.spot) else None,
            y if y and (not x or y.spot <= x.spot) else None,
        )
        yield pair
        x, y = next(first.steps, None) if pair[0] else x, next(second.steps, None) if pair[1] else y


def _differences(both: list[Simulation]) -> list[Difference]:
    return readings.differences(*map(readings.read, both))


def _shared_differences(both: list[Simulation]) -> list[Difference]:
    """That one side keeps a field of its own is a difference of the rules, and not yet of what happens."""
    return [found for found in _differences(both) if found.is_of_a_record or None not in (found.a, found.b)]


def _divergence(runs: tuple[_Run, _Run], x: _PlayedStep | None, y: _PlayedStep | None) -> Divergence | None:
    if x is None or y is None:
        lone = x or y
        assert lone
        why = "Only this side takes the step." if lone.is_in_a_branch else "Its loop has one more turn."
        extra = [lone.trouble or why]
        return Divergence(*lone.source, lone.began, extra if x else [], extra if y else [], [], lone.line - 1)
    pairs = list(zip_longest(x.lines, y.lines))
    alike = next((n for n, pair in enumerate(pairs) if pair[0] != pair[1]), len(pairs))
    both, unlike = [run.simulation for run in runs], pairs[alike:]
    values = [] if unlike else _shared_differences(both)
    when = min(line[0] for line in unlike[0] if line) if unlike else min(x.until, y.until)
    ends_apart = bool(unlike or values)
    # Two meters often take different ways to the same bound, so they are followed through every wait.
    if x.is_wait and y.is_wait and (ends_apart or all(one.rules.meters for one in both)):
        rewound = [runs[0].before(x), runs[1].before(y)]
        sends = deque((entry.moment.now, entry.sent) for entry in x.told if entry.sent)
        if sooner := _within_a_wait(rewound, min(x.until, y.until, when - bool(unlike)), ends_apart, sends):
            both, values = rewound, sooner
    if not (unlike or values):
        return None
    if values:
        moment = moment_of(both[0]) if x.is_wait else x.began
        line = x.line + sum(now <= moment.now for now, _ in x.lines[:alike])
        return Divergence(*x.source, moment, [], [], values, line)
    here, there = ([text for now, text in played.lines if now == when] for played in (x, y))
    only = [list((Counter(own) - Counter(other)).elements()) for own, other in ((here, there), (there, here))]
    told = [e.moment for e in (*x.told, *y.told) if e.moment.now == when and e.text in (*only[0], *only[1])]
    a, b = only if any(only) else (here, there)  # the same things, in another order
    return Divergence(*x.source, told[0] if told and x.is_wait else x.began, a, b, [], x.line + alike)


def _within_a_wait(
    both: list[Simulation], until: int, in_full: bool, sends: deque[tuple[int, Send]]
) -> list[Difference]:
    """Takes both through a wait together, from one due moment to the next, until their values differ.

    Unless it looks `in_full`, which is slow, a meter has to be among those values. `sends` are the bots'
    commands, which are the same on both sides so far.
    """
    while True:
        moments = [*(one.due for one in both), sends[0][0] if sends else None]
        due = min([until + 1, *(moment for moment in moments if moment is not None)])
        if (values := drawing_apart(both, min(due, until))) or due > until:
            return values
        try:
            for simulation in both:
                simulation.advance(max(due - simulation.now, 0))
            while sends and sends[0][0] == due:
                _, sent = sends.popleft()
                for simulation in both:
                    simulation.send(sent.player, sent.command, sent.arguments)
        except (RuleError, Refused):
            return []
        if (in_full or unequal_meters(both, due)) and (values := _shared_differences(both)):
            return values
