"""Takes a measure as a scenario is played: at its end, over time, or when something first holds."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from daybreak.model import limits, values
from daybreak.model.errors import RuleError
from daybreak.model.problems import Problem
from daybreak.model.types import Type
from daybreak.packs.measures import Measure
from daybreak.simulation import Simulation, Step


class Gauge:
    """What cannot be read yet, such as the money of a player who has not joined, counts as none or as false.

    That is a `problem` only if it is still so at the last reading.
    """

    def __init__(
        self,
        measure: Measure,
        simulation: Simulation,
        variables: Mapping[str, tuple[Any, Type]],
        charge: Callable[[int], None],
    ) -> None:
        self.measure, self._simulation, self._variables, self._charge = measure, simulation, variables, charge
        self.readings: list[Any] = []  # one at most, unless it is over time
        self.problem: Problem | None = None
        self.due: float = measure.interval or inf

    def hear(self, step: Step) -> None:
        if self.measure.event:
            for event in step.events:
                if event._type is self.measure.event:
                    self._read()
        elif self.measure.condition and not self.readings:
            self._watch()

    def visit(self) -> bool:
        if self.measure.interval:
            self.due += self.measure.interval
            self._read()
        else:
            self._watch()
        return False

    def finish(self) -> None:
        measure = self.measure
        if self.due <= self._simulation.now or (measure.condition and not self.readings):
            self.visit()
        elif not (measure.each or measure.condition):
            self._read()

    def shown(self) -> list[str]:
        return [values.write(value, self.measure.value.type) for value in self.readings] or ["never"]

    def to_json(self) -> Any:
        data = [values.to_json(value, self.measure.value.type) for value in self.readings]
        return data if self.measure.each else next(iter(data), None)

    def _watch(self) -> None:
        measure, self.due = self.measure, inf
        if self._ask(self._simulation.run, measure.condition):
            self._read()
        elif measure.forecast and not self.problem:
            self.due = self._ask(self._simulation.next_turn, measure.forecast) or inf

    def _read(self) -> None:
        if len(self.readings) < limits.READINGS:
            self.readings.append(self._ask(self._simulation.run, self.measure.value))
        else:
            self.due = inf
            self._fail(f"It would take more than {limits.READINGS:,} readings.")

    def _ask(self, run: Callable[..., Any], function: Any) -> Any:
        self.problem = None
        if missing := [name for name in self.measure.lets if name not in self._variables]:
            return self._fail(f"`let {missing[0]}` had not been played.")
        try:
            return run(function, *(self._variables[name][0] for name in self.measure.lets))
        except RuleError as error:
            return self._fail(error.problem.message)
        finally:
            self._charge(function.traits.cost + self._simulation.spent)

    def _fail(self, why: str) -> None:
        self.problem = Problem(f"`{self.measure.name}` cannot be measured. {why}", self.measure.written.place)
