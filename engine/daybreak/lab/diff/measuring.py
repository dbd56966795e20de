"""Two packs measured on the same seeds, as a sweep whose varied value is the pack."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from daybreak.lab.diff.comparison import Comparison
from daybreak.lab.sweep.axes import Axis, Column, Figure
from daybreak.lab.sweep.cores import play_on_cores
from daybreak.lab.sweep.sweeping import Row, Sweep, sweep_of
from daybreak.model.problems import PackError, Problem, bad_option

DEFAULT_SEEDS = "20"


class Measuring:
    """Raises `PackError` for all that can be known before any run. `plan` says what the rows mean."""

    def __init__(
        self, comparison: Comparison, path: Path, measures: Sequence[str], seeds: str | None
    ) -> None:
        sides = comparison.load(path, strict=True)
        seeds = DEFAULT_SEEDS if seeds is None else seeds
        self._sweeps: list[Sweep] = []
        refusals: list[tuple[str, list[Problem]]] = []
        for name, scenario in zip(comparison.names, sides, strict=True):
            try:
                self._sweeps.append(replace(sweep_of(scenario, (), measures, seeds), lenient=True))
            except PackError as error:
                refusals.append((name, error.problems))
        if refusals:
            name, problems = refusals[0]
            notes = [f"This is under {name}. A measure has to work under both packs."] if self._sweeps else []
            raise PackError([replace(problem, notes=(*problem.notes, *notes)) for problem in problems])
        a, b = self._sweeps
        if unlike := {column.name for column in {*a.measures} ^ {*b.measures}}:
            message = f"`{min(unlike)}` is not the same kind of measure under both packs."
            raise bad_option("--measure", min(unlike), message)
        packs = Axis(Column("pack", "text"), [], [Figure(name, name) for name in comparison.names])
        self.plan = replace(a, axes=[packs])

    def play(self, cores: int) -> Generator[Row, None, None]:
        for side, sweep in enumerate(self._sweeps):
            with closing(play_on_cores(sweep, cores)) as rows:
                yield from (replace(row, run=side * sweep.runs + row.run) for row in rows)
