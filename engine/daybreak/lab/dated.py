"""Driving a world whose days come by a meter or by the real calendar, and so between steps."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from daybreak.lab.driver import Driver
from daybreak.model.calendar import DAY, REAL
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake, Problems
from daybreak.packs.modules import Module
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Wait, WaitUntil
from daybreak.simulation import Cancel, Simulation

_TEN_YEARS = 3_653 * DAY


def new_simulation(rules: Rules, seed: int, cancel: Cancel | None = None) -> Simulation:
    """One that a `DatedDriver` can drive, as it can any fork of it. It has yet to start."""
    simulation = Simulation(rules, seed, invariants=True, cancel=cancel)
    if forecast := _forecast_of_days(rules):
        simulation.link(forecast[0])
    return simulation


class DatedDriver(Driver):
    @property
    def horizon(self) -> float:
        """When to give up waiting. Under the real calendar, something is due for thousands of years."""
        return self.simulation.now + _TEN_YEARS if self.rules.reads_real_time else inf

    def wait_for_day(self, day: int, most_steps: int) -> int | None:
        """It ends at the same millisecond as the `wait until` that is written for it."""
        forecast = _forecast_of_days(self.rules)
        if not (forecast or self.rules.reads_real_time):
            return super().wait_for_day(day, most_steps)
        simulation, start, horizon = self.simulation, self.simulation.now, self.horizon

        def has_come() -> bool:
            return (simulation.day() or 0) >= day

        self.trail.append(WaitUntil(day, most_steps))  # where it stays if a rule fails
        steps = simulation.wait_until(
            lambda: has_come() or simulation.now > horizon,
            most_steps,
            lambda: simulation.next_turn(forecast[1]) if forecast else None,
        )
        if has_come():
            self.trail[-1:] = [WaitUntil(day, steps)] if steps else []
            return steps
        self.trail[-1] = Wait(simulation.now - start)
        self.wait(0)  # a `wait` takes every step that is due at its end
        return None


@lru_cache(maxsize=16)
def _forecast_of_days(rules: Rules) -> tuple[Module, Function] | None:
    days, written = rules.view.days, rules.tree.mapping("view").scalar("days")
    if days and written and any(name == REAL or name.startswith("meters.") for name in days.traits.flowing):
        with suppress(Mistake):  # it is no straight line
            return (module := Module(rules, Problems())), module.forecast(days, written)
    return None
