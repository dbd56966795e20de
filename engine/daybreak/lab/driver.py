"""Plays moves in a simulation, and keeps the trail of them that leads to it."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from daybreak.model import limits
from daybreak.model.calendar import DAY
from daybreak.model.errors import Refused, RuleError
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake, Problems
from daybreak.packs.modules import Module
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Move, Send, Wait, WaitUntil
from daybreak.simulation import Cancel, Simulation

_TEN_YEARS = 3_653 * DAY


def new_simulation(rules: Rules, seed: int, cancel: Cancel | None = None) -> Simulation:
    """One that a `Driver` can drive, as it can any fork of it. It has yet to start."""
    simulation = Simulation(rules, seed, invariants=True, cancel=cancel)
    if forecast := _forecast_of_days(rules):
        simulation.link(forecast[0])
    return simulation


class Driver:
    """Any move may raise `RuleError`, and is then the last of the trail."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.rules = simulation, simulation.rules
        self.trail: list[Move] = []

    @property
    def horizon(self) -> float:
        """When to give up waiting. Under the real calendar, something is due for thousands of years."""
        return self.simulation.now + _TEN_YEARS if self.rules.reads_real_time else inf

    def play(self, move: Move) -> bool:
        """False for a day that does not come. A command may raise `Refused`, and then leaves no trace."""
        match move:
            case Send():
                self.trail.append(move)
                try:
                    self.simulation.send(move.player, move.command, move.arguments)
                except Refused:
                    self.trail.pop()
                    raise
            case Wait():
                self.wait(move.milliseconds)
            case WaitUntil():
                return self.wait_for_day(move.day, limits.WAIT_UNTIL_STEPS) is not None
        return True

    def wait(self, milliseconds: int, most_steps: float = inf) -> None:
        """Cut short where more steps than that fall due."""
        simulation = self.simulation
        start, end = simulation.now, simulation.now + milliseconds
        try:
            while not simulation.drift(end - simulation.now):
                simulation.step_when_due()
                if (most_steps := most_steps - 1) <= 0:
                    end = simulation.now
        finally:
            self.trail.append(Wait(simulation.now - start))

    def wait_for_day(self, day: int, most_steps: int) -> int | None:
        """How many steps it took, or None if the count of days did not get there.

        It ends at the same millisecond as the `wait until` that is written for it.
        """
        simulation, start, horizon, looks = self.simulation, self.simulation.now, self.horizon, 0
        forecast = _forecast_of_days(self.rules)

        def is_over() -> bool:
            nonlocal looks
            looks += 1
            return (simulation.day() or 0) >= day or simulation.now > horizon

        try:
            steps = simulation.wait_until(
                is_over, most_steps, lambda: simulation.next_turn(forecast[1]) if forecast else None
            )
        except RuleError:
            self.trail.append(WaitUntil(day, looks))
            raise
        steps = None if simulation.now > horizon and (simulation.day() or 0) < day else steps
        if steps:
            self.trail.append(WaitUntil(day, steps))
        elif looks > 1:
            self.trail.append(Wait(simulation.now - start))
            self.wait(0)  # a `wait` takes every step that is due at its end
        return steps


@lru_cache(maxsize=16)
def _forecast_of_days(rules: Rules) -> tuple[Module, Function] | None:
    days, written = rules.view.days, rules.tree.mapping("view").scalar("days")
    if days and written and days.traits.is_awaited_exactly:
        with suppress(Mistake):  # it is no straight line
            return (module := Module(rules, Problems())), module.forecast(days, written)
    return None
