"""Lets a scenario's time pass, and stops for those who come at moments of their own: bots and gauges."""

from math import inf
from operator import attrgetter
from typing import Protocol

from daybreak.simulation import Simulation


class Visitor(Protocol):
    due: float  # whole milliseconds, or infinity

    def visit(self) -> bool:
        """Says whether it took a step, or the wait has another reason to look up."""


_due = attrgetter("due")


class Agenda:
    """At any one moment the world's own step comes first, and then the visitors in their order."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self.visitors = simulation, list[Visitor]()
        self._reached: tuple[int, Visitor | None] = 0, None  # None once all have had their turn

    def move_on(self, limit: float, visits_at_limit: bool = False) -> bool:
        """To the next step, or else to the limit. Says whether it was a step. Something has to come."""
        simulation = self._simulation
        while True:
            visitor = min(self.visitors, key=_due, default=None)
            due = visitor.due if visitor else inf
            if (stop := min(due, limit)) == inf or not simulation.drift(int(stop) - simulation.now):
                if simulation.due is None:
                    return False
                simulation.step_when_due()
                return True
            if not visitor or due > limit or (due == limit and not visits_at_limit):
                if visits_at_limit:
                    self._reached = simulation.now, None
                return False
            self._reached = simulation.now, visitor
            if visitor.visit():
                return True

    def has_passed(self, visitor: Visitor) -> bool:
        """Whether its turn at the present moment is over."""
        moment, last = self._reached
        order = self.visitors.index
        return moment == self._simulation.now and (last is None or order(visitor) <= order(last))
