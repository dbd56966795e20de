"""What a playing of a scenario keeps as it goes: the entries of its timeline, and the count of its work."""

from collections.abc import Callable
from typing import TypeVar

from daybreak.lab import timeline
from daybreak.lab.scenario import Scenario
from daybreak.lab.timeline import Entry
from daybreak.model import limits
from daybreak.model.calendar import write_local_time
from daybreak.model.errors import RuleError, failure
from daybreak.model.source import NOWHERE
from daybreak.model.values import Event, Moment
from daybreak.simulation import Simulation

T = TypeVar("T")

_LINE_COST = 2500  # the work of one line of the timeline, unless its view or its length makes it dearer
_CHARACTER_COST = 10


class Setback(Exception):
    """A step did not go as the scenario says. It holds the `Problem`."""


class Journal:
    """Subscribe its `hear`, `confirm` and `withdraw`, to keep the events of the steps that stand."""

    def __init__(self, scenario: Scenario, simulation: Simulation) -> None:
        self.entries: list[Entry] = []
        self.place = NOWHERE  # of the step that is being played
        self._simulation, self._unconfirmed = simulation, list[Entry]()
        self._work = 0  # beside that of the simulation's steps
        lines = [line for line in (scenario.rules.view.heading, scenario.rules.view.stamp) if line]
        self._view_cost = sum(line.traits.cost for line in lines)
        self._goes_by_local_time = scenario.zone is not None and not lines

    def moment(self) -> Moment:
        """A scenario with a `starts_at` goes by local time, unless the pack has a way of its own."""
        moment = self._simulation.moment()
        if self._goes_by_local_time:
            date, _, time = write_local_time(self._simulation.local_time).partition(" ")
            return Moment(date, time, moment.now)
        return moment

    def note(self, role: timeline.Role, text: str) -> None:
        """Between steps."""
        self.insert(len(self.entries), Entry(of_the_view(self.moment), role, text))
        self.charge(self._simulation.spent)

    def insert(self, line: int, entry: Entry) -> None:
        self.charge(self._cost_of(entry))
        self.entries.insert(line, entry)

    def hear(self, event: Event) -> None:
        if event._type not in self._simulation.rules.quiet:
            entry = Entry(self.moment(), "event", timeline.describe(event), event)
            self._simulation.charge(self._cost_of(entry))
            self._unconfirmed.append(entry)

    def confirm(self) -> None:
        self.entries += self._unconfirmed
        self.withdraw()

    def withdraw(self) -> None:
        self._unconfirmed.clear()

    def _cost_of(self, entry: Entry) -> int:
        length = len(entry.text) + len(entry.moment.heading) + len(entry.moment.stamp)
        return max(_LINE_COST, self._view_cost + _CHARACTER_COST * length)

    def charge(self, work: int) -> None:
        self._work += work

    @property
    def is_out_of_work(self) -> bool:
        return self._simulation.work + self._work > limits.SCENARIO_WORK

    def check_work(self) -> None:
        if self.is_out_of_work:
            message = (
                f"A scenario may do at most {limits.SCENARIO_WORK:,} operations. Play it in shorter pieces."
            )
            raise failure("The scenario", self.place, message)


def of_the_view(read: Callable[[], T]) -> T:
    """Between steps, a view that fails has broken no rule."""
    try:
        return read()
    except RuleError as error:
        raise Setback(error.problem) from None
