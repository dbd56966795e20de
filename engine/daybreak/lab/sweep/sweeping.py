"""A sweep: one scenario played under each set of params with each seed, and measured."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path

from daybreak.lab import casting
from daybreak.lab.measures import Gauge
from daybreak.lab.runner import Runner
from daybreak.lab.scenario import Scenario, compile_scenario, load_scenario
from daybreak.lab.sweep import axes
from daybreak.lab.sweep.axes import Axis, Column, Figure
from daybreak.lab.tweaks import Tweaks
from daybreak.model.errors import Cancelled
from daybreak.model.problems import Mistake, PackError, Problem, Problems, bad_option
from daybreak.model.source import Snippet, Source
from daybreak.packs.loading import build_rules
from daybreak.packs.measures import Measure
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.overrides import Override
from daybreak.packs.stack import Pack
from daybreak.simulation import Cancel


@dataclass(frozen=True)
class Sweep:
    """It holds the packs and the scenario as they were read, so it can be played on any machine."""

    name: str
    path: Path
    packs: list[Pack]
    file: Entries
    overrides: list[Override]
    axes: list[Axis]
    seeds: list[int]
    measures: list[Column]
    expressions: list[Snippet]
    lenient: bool = False  # as for `compile_scenario`

    @property
    def pack_names(self) -> list[str]:
        return [pack.name for pack in self.packs[1:]]

    @property
    def runs(self) -> int:
        """Runs are numbered in the order of the rows: the seed changes fastest, and then the last param."""
        return prod(len(axis.figures) for axis in self.axes) * len(self.seeds)

    def point_of(self, run: int) -> tuple[int, ...]:
        """Which of its values each param has."""
        rest, point = run // len(self.seeds), []
        for axis in reversed(self.axes):
            rest, index = divmod(rest, len(axis.figures))
            point.append(index)
        return tuple(reversed(point))

    def first_run_of(self, point: tuple[int, ...]) -> int:
        run = 0
        for axis, index in zip(self.axes, point, strict=True):
            run = run * len(axis.figures) + index
        return run * len(self.seeds)

    def settings_of(self, run: int) -> list[Figure]:
        return [axis.figures[index] for axis, index in zip(self.axes, self.point_of(run), strict=True)]

    def seed_of(self, run: int) -> int:
        return self.seeds[run % len(self.seeds)]


@dataclass(frozen=True)
class Row:
    run: int
    figures: tuple[Figure | None, ...]  # one for each measure that could be taken
    setbacks: tuple[str, ...] = ()  # expectations that failed and commands that were refused
    failure: str = ""


def plan_sweep(
    path: Path, tweaks: Tweaks, varied: Sequence[str], measures: Sequence[str], seeds: str | None = None
) -> Sweep:
    """Takes the text of the options, and raises `PackError` for all that can be known before any run."""
    return sweep_of(load_scenario(path, tweaks), varied, measures, seeds)


def sweep_of(scenario: Scenario, varied: Sequence[str], measures: Sequence[str], seeds: str | None) -> Sweep:
    path, file, overrides, problems = scenario.path, scenario.file, list(scenario.overrides), Problems()
    found, expressions = axes.read_axes(scenario, varied, problems), []
    columns: list[Column] = []
    own = {
        name.text: written
        for name, written in file.mapping("measures").pairs()
        if isinstance(written, Scalar)
    }
    given = [axes.split_name(Source("--measure", option), is_expression=True) for option in measures]
    for name, unit, written in given or [(name, "", written) for name, written in own.items()]:
        with problems.attempt(written.place):
            title = name or " ".join(written.text.split())
            if title in ("seed", *(column.name for column in [*columns, *(axis.column for axis in found)])):
                advice = "Give this one a name of its own, as in `--measure name=expression`."
                raise Mistake(f"There is already a column called `{title}`.", None, advice)
            expressions.append(own.get(written.text.strip(), written))
            columns.append(_column(scenario.measure(title, expressions[-1]), unit))
    if not (given or own):
        raise bad_option("--measure", "", "Say what to read, with `--measure` or the scenario's `measures:`.")
    problems.raise_errors()
    chosen = axes.read_seeds(seeds, scenario.seed)
    packs = scenario.rules.packs
    sweep = Sweep(scenario.name, path, packs, file, overrides, found, chosen, columns, expressions)
    if sweep.runs > axes.MOST_RUNS:
        advice = "Take fewer values or fewer seeds."
        raise bad_option("--vary", " ".join(varied), axes.too_many(sweep.runs), advice)
    return sweep


def _column(measure: Measure, unit: str) -> Column:
    form, waits = axes.form_of(measure.value.type), measure.condition is not None
    return Column(measure.name, form, unit, each=measure.each, interval=measure.interval, waits=waits)


def _figure(gauge: Gauge) -> Figure | None:
    if gauge.problem:
        return None
    figures = tuple(Figure.of(value, gauge.measure.value.type) for value in gauge.readings)
    if gauge.measure.each:
        return Figure([one.data for one in figures], ", ".join(one.text for one in figures), series=figures)
    return figures[0] if figures else axes.NEVER


class Sweeper:
    """It keeps one load for as long as only the seed changes, and makes the next from that."""

    def __init__(self, sweep: Sweep, cancel: Cancel | None = None) -> None:
        self.sweep, self._cancel = sweep, cancel
        self._point: tuple[int, ...] | None = None
        self._loaded: Scenario | Problem
        self._sound: Scenario | None = None  # the last load that had no mistake

    def play(self, runs: range) -> Iterator[Row]:
        for run in runs:
            if self._cancel and self._cancel():  # a load that fails leads to no step
                raise Cancelled
            if (point := self.sweep.point_of(run)) != self._point:
                self._point, self._loaded = point, self._load(point)
            if isinstance(self._loaded, Problem):
                yield Row(run, (None,) * len(self.sweep.measures), failure=_brief(self._loaded))
            else:
                yield self._play(run, replace(self._loaded, seed=self.sweep.seed_of(run)))

    def _load(self, point: tuple[int, ...]) -> Scenario | Problem:
        sweep, problems = self.sweep, Problems()
        varied = [axis.settings[index] for axis, index in zip(sweep.axes, point, strict=True)]
        overrides = [*sweep.overrides, *varied]
        try:
            last = self._sound
            rules = build_rules(
                sweep.packs, casting.of_the_rules(overrides), problems, earlier=last.rules if last else None
            )
            if last and not problems.failed and (module := last.module.carried_over(rules)):
                bots = casting.cast_bots(module, last.steps, sweep.file, overrides, problems)
                self._sound = replace(last, overrides=overrides, rules=rules, module=module, bots=bots)
                return self._sound
            scenario = compile_scenario(sweep.path, sweep.file, rules, problems, sweep.lenient, overrides)
            measures = []
            for column, expression in zip(sweep.measures, sweep.expressions, strict=True):
                with problems.attempt(expression.place):
                    measures.append(scenario.measure(column.name, expression))
                    if measures[-1].interval != column.interval:
                        raise Mistake("All runs are read at the same moments, so `at each` cannot be varied.")
            problems.raise_errors()
        except PackError as error:
            return next(problem for problem in error.problems if problem.severity == "error")
        self._sound = replace(scenario, measures=measures)
        return self._sound

    def _play(self, run: int, scenario: Scenario) -> Row:
        runner = Runner(scenario, self._cancel)
        end = runner.run(steps_over=lambda failure: failure.is_setback)
        setbacks = tuple(_brief(failure.problem) for failure in runner.result.failures if failure is not end)
        if end:
            return Row(run, (None,) * len(scenario.measures), setbacks, _brief(end.problem))
        gauges = runner.result.gauges
        failures = " ".join(gauge.problem.message for gauge in gauges if gauge.problem)
        return Row(run, tuple(map(_figure, gauges)), setbacks, failures)


def _brief(problem: Problem) -> str:
    return f"{problem.place}: {problem.message}"


def batches(sweep: Sweep, workers: int, largest: int = axes.MOST_RUNS) -> Iterator[range]:
    """All the seeds of one load go together, until so little is left that workers would stand idle."""
    start, runs, seeds = 0, sweep.runs, len(sweep.seeds)
    while start < runs:
        size = min(seeds - start % seeds, largest, max((runs - start) // workers, 5))
        yield range(start, start + size)
        start += size
