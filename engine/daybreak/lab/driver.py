"""Plays moves in a simulation, and keeps the trail of them that leads to it."""

from math import inf

from daybreak.model import limits
from daybreak.model.errors import Refused, RuleError
from daybreak.recording.moves import Move, Send, Wait, WaitUntil
from daybreak.simulation import Simulation


class Driver:
    """Any move may raise `RuleError`, and is then the last of the trail."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self.rules = simulation, simulation.rules
        self.trail: list[Move] = []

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
        """How many steps it took, or None if the count of days did not get there."""
        simulation, start, looks = self.simulation, self.simulation.now, 0

        def has_come() -> bool:
            nonlocal looks
            looks += 1
            return (simulation.day() or 0) >= day

        try:
            steps = simulation.wait_until(has_come, most_steps)
        except RuleError:
            self.trail.append(WaitUntil(day, looks))
            raise
        if steps:
            self.trail.append(WaitUntil(day, steps))
        elif looks > 1:
            self.trail.append(Wait(simulation.now - start))
            self.wait(0)  # a `wait` takes every step that is due at its end
        return steps
