"""Steps. A step is one command, effect or due moment with all that follows from it, whole or not at all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NoReturn, TypeVar

from daybreak.model import limits
from daybreak.model.calendar import OFFSET, Zone
from daybreak.model.errors import Refused, RuleError, Undone, failure
from daybreak.model.operations import FAILURES
from daybreak.model.program import Runnable
from daybreak.model.types import Clock
from daybreak.model.values import Event
from daybreak.runtime.alarms import Alarm, Alarms, ForecastAlarm, Forecaster
from daybreak.runtime.changes import Changes
from daybreak.runtime.clocks import NEVER, Clocks, Moment, Pacer
from daybreak.runtime.dice import Dice
from daybreak.runtime.lines import Lines
from daybreak.runtime.meters import MeterPacer, Meters
from daybreak.runtime.ownership import Ownership
from daybreak.runtime.state import State
from daybreak.runtime.subscribers import Step, Subscribers
from daybreak.runtime.watchers import Invariants, Watchers

T = TypeVar("T")

_STEP_COST, _EVENT_COST = 500, 100  # what each costs by itself; loops pay for themselves as they start
_ASKED_FOR_FREE = 50
_RESTLESS = 1_000  # milliseconds from one turn of a condition to the next


def _refuse(message: str, code: str) -> NoReturn:
    raise Refused(message, code)


class Engine:
    """Make one, subscribe to it, and then `start` it."""

    def __init__(self, rules: Runnable, seed: int, check_invariants: bool = False) -> None:
        self.rules = rules
        self.state = state = State(rules)
        self.world = state.world
        self.due: Moment = NEVER
        self.subscribers = Subscribers()
        self.save: Callable[[list[Event]], None] | None = None  # last of all in a step; raising undoes it
        self.was_saved: Callable[[], bool] | None = None  # whether a `save` that raised got that far
        self.work = 0  # of all the steps so far
        self.history: defaultdict[str, list[Event]] = defaultdict(list)  # only scenarios fill it

        self._events: list[Event] = []
        self.pending: list[Event | Clock] = []  # a clock stands for the alarms that a rule has moved it past
        self._may_ring = True
        self._stage: Literal["running", "saving", "done"] | None = None  # of the step that has yet to end
        self.is_unread = False  # whether a resumed world's conditions and rates have yet to be read
        self._budget = state.budget
        self._changes = changes = Changes(state.undo, state.budget)
        self.dice = Dice(state, seed)
        self.clocks = Clocks(state, changes, self.pending)
        self.meters, self.lines = Meters(rules, self.clocks), Lines(state)
        self.ownership = Ownership(rules, state, self.clocks, self.meters)
        self.functions = self.ownership.functions = functions = rules.link(self._runtime_names())

        pacers = [Pacer(self.clocks, rules, rate.clock, rate.function) for rate in rules.rates]
        pacers += [MeterPacer(self.clocks, rules, rate, self.meters) for rate in rules.meters]
        self.clocks.link(pacers, functions)
        changes.subscribe(self.ownership, self.ownership.reads)
        self._handlers = {
            event: (
                [functions[rule.function.name] for rule in listeners],
                _EVENT_COST + sum(rule.function.traits.cost for rule in listeners),
            )
            for event, listeners in rules.handlers.items()
        }
        self._watchers = Watchers(rules, state, changes, functions)
        self._invariants = (
            Invariants(rules.invariants, state, changes, functions) if check_invariants else None
        )
        self._forecasters = [Forecaster(rules, forecast, functions) for forecast in rules.forecasts]
        for forecaster in self._forecasters:
            changes.subscribe(forecaster, forecaster.reads)
        self._alarms = Alarms(rules, self.clocks, changes)

        # Each round of settling asks all of these. The cost of a step covers as many as a large game has.
        asked = len(self._alarms.all) + len(rules.watchers) + len(pacers) + len(rules.invariants)
        self._round_cost = 10 * max(0, asked - _ASKED_FOR_FREE)

    def _runtime_names(self) -> dict[str, Any]:
        """What compiled code may use of a world, beside the functions of model/operations.py."""
        return {
            **{f"all_{kind.name}": records for kind, records in self.state.records.items()},
            "world": self.world,
            "state": self.state,
            "undo": self.state.undo,
            "pending": self.pending,
            "history": self.history,
            "budget": self._budget,
            "dice": self.dice,
            "clocks": self.clocks,
            "meters": self.meters,
            "lines": self.lines,
            "review_ownership": self.ownership.review,
            "refuse": _refuse,
            "explain": self._raise_explained,
        }

    def start(self, zone: Zone | None = None) -> list[Event]:
        """The first step of a new world."""
        if zone:
            self.world.offset = zone.offset(0)
            self._alarms.follow(zone)

        def begin() -> None:
            self.ownership.review()
            self.functions[self.rules.events["started"].emitter]()

        self._changes.reset()
        return self.step(begin)

    def resume(self, action: Callable[[], None]) -> list[Event]:
        """The first step of a world whose state was put in place. Whatever is due waits for `advance`."""
        self.due = self.world.now
        try:
            return self._step_afresh(action)
        except RuleError:
            if all(alarm.due > self.world.now for alarm in self._alarms.all):
                raise
        # It was saved at a due step that failed, so the failure is left for that step to meet again.
        self.is_unread = True
        return self.step(action)

    def carry_on(self) -> None:
        """For a state that was put in place just as a step of these very rules left it. It takes no step."""
        self._changes.withdraw()
        self._find_due()

    def fork(self) -> "Engine":
        other = Engine(self.rules, self.dice.seed, self._invariants is not None)
        copy = other.state.take_copy_of(self.state)
        other.history.update({name: copy(events) for name, events in self.history.items()})
        other._alarms.follow(self._alarms.zone)
        other.carry_on()
        other.work, other.due, other.is_unread = self.work, self.due, self.is_unread
        other.dice.stream = self.dice.stream
        if self._invariants and other._invariants:
            other._invariants.take_copy_of(self._invariants)
        return other

    def set_offset(self, offset: int, zone: Zone | None) -> list[Event]:
        """Local time is `now` and this from here on, until the zone says otherwise."""
        before = self._alarms.zone
        self._alarms.follow(zone)
        try:
            is_same = offset == self.world.offset
            return [] if is_same else self.step(partial(self.state.set, self.world, OFFSET, offset))
        except BaseException:
            self._alarms.follow(before)
            raise
        finally:
            self._find_due()

    def _step_afresh(self, action: Callable[[], None] | None) -> list[Event]:
        """Read every condition and rate. Play spread that work over a step for each record."""
        self._changes.reset()
        events = self.step(action, allowance=limits.STEP_WORK * sum(map(len, self.state.records.values())))
        self.is_unread = False
        return events

    def advance(self, milliseconds: int) -> list[Event]:
        """Jump from one due moment to the next."""
        world, events = self.world, []
        start, steps, most_work = world.now, 0, self.work + limits.CALL_WORK
        try:
            while self.due <= start + milliseconds:
                if (steps := steps + 1) > limits.CALL_STEPS:
                    raise self._too_busy(f"One call may take at most {limits.CALL_STEPS:,} steps.")
                if self.work > most_work:
                    raise self._too_busy(f"One call may do at most {limits.CALL_WORK:,} operations.")
                events += self.step_when_due()
        except Undone as error:
            error.events, error.elapsed = events, world.now - start
            raise
        world.now = start + milliseconds
        return events

    def step_when_due(self) -> list[Event]:
        if self.due > self.world.now:
            self.world.now = self.due
        return self._step_afresh(None) if self.is_unread else self.step(None)

    def step(
        self, action: Callable[[], None] | None, by_rules: bool = True, allowance: int = limits.STEP_WORK
    ) -> list[Event]:
        """Run an action, or with none whatever is due, and then all that follows."""
        if self._stage:
            self._end_step()
        events: list[Event] = []
        self._events, subscribers = events, self.subscribers
        self._budget.left = allowance
        # A due step that failed is left for `advance`, so that a command can still go through and mend it.
        self._may_ring = action is None or self.due > self.world.now
        self.meters.is_due_step = action is None
        try:
            try:
                self._stage = "running"
                if action:
                    action()
                    self._handle_pending(1)
                else:  # the world was settled when the last step ended
                    self._ring(self._alarms.all, 1)
                self._settle()
                if self._forecasters:
                    self._look_ahead(allowance)
                if self._invariants:
                    self._invariants.check(by_rules)
                self.work += allowance - self._budget.left + _STEP_COST
                changes = self.state.undo.copy() if subscribers.on_step else None
                if self.save:
                    self._stage = "saving"
                    self._save(events)
                self._stage = "done"
            except FAILURES as error:
                raise self.explain(error) from None
            except Refused:
                self.work += allowance - self._budget.left
                raise
            finally:
                self._end_step()
        except BaseException:
            if self._stage:  # Ctrl+C can strike while a step ends, too
                self._end_step()
            raise
        if changes is not None:
            self._publish(Step(events, changes))
        return events

    def log(self, event: Event) -> None:
        """Between steps: put an event that no rule hears in the save."""
        self._save([event])
        self._publish(Step([event], []))

    def _save(self, events: list[Event]) -> None:
        assert self.save
        for subscriber in self.subscribers.before_commit:
            subscriber()
        self.save(events)

    def _publish(self, step: Step) -> None:
        for subscriber in [*self.subscribers.on_step]:
            subscriber(step)

    def rehearse(self, action: Callable[[], object]) -> None:
        """Run something that sets off no rule, and take back whatever it wrote."""
        if self._stage:
            self._end_step()
        stream = self.dice.stream
        try:
            self._stage = "running"  # so that the next step undoes it, if this is cut short
            self.run(action, refill=True)
        finally:
            self.state.roll_back()
            self.state.undo.clear()
            self._stage, self.dice.stream = None, stream

    def run(self, function: Callable[..., T], *arguments: Any, refill: bool = False) -> T:
        """For a function that only reads. Between steps it gets a budget of its own."""
        if refill or not self._stage:
            self._budget.left = limits.STEP_WORK
        try:
            return function(*arguments)
        except FAILURES as error:
            raise self.explain(error) from None

    def explain(self, error: BaseException) -> RuleError:
        return RuleError(*self.rules.diagnose(error))

    def _raise_explained(self, error: Exception) -> NoReturn:
        if isinstance(error, FAILURES):
            raise self.explain(error) from None
        raise error

    def _end_step(self) -> None:
        """Keep the step or undo it. If this is cut short at any point, it can be run again."""
        if self._stage == "saving":
            self._stage = "done" if self.was_saved and self.was_saved() else "running"
        if self._stage == "done":
            self._changes.commit()
            self._find_due()
        else:
            self._undo()
        self.state.wants_checkpoint, self._stage = False, None

    def _find_due(self) -> None:
        due = NEVER
        for alarm in self._alarms.all:
            if alarm.due < due:
                due = alarm.due
        self.due = due

    def _undo(self) -> None:
        self.pending.clear()
        self._watchers.end_step()
        for subscriber in self.subscribers.on_undo:
            subscriber()
        if self.state.undo or self.due <= self.world.now:  # a plain refusal has disturbed nothing
            self.state.roll_back()
            self._changes.withdraw()

    def _settle(self) -> None:
        changes, ownership, watchers = self._changes, self.ownership, self._watchers
        while True:
            if self._round_cost:
                self._budget.spend(self._round_cost)
            changes.announce()
            if ownership.stale:
                ownership.review()
                continue
            if self.clocks.stale:
                self.clocks.keep_pace()
                continue
            if not self._ring(self._alarms.all, 1):
                if not watchers.run_next():
                    break
                self._handle_pending(1)
        watchers.end_step()

    def _look_ahead(self, allowance: int) -> None:
        """It has an allowance of its own, or a rule would have to know who watches what it writes."""
        left, self._budget.left = self._budget.left, allowance
        for forecaster in self._forecasters:
            if forecaster.stale:
                forecaster.look_ahead(self.state, self.lines)
        self._changes.announce()
        self.work += allowance - self._budget.left
        self._budget.left = left

    def _handle_pending(self, depth: int) -> None:
        """Depth first: what a rule emits is handled when that rule has finished, before the next rule."""
        pending, events, budget = self.pending, self._events, self._budget
        batch = pending.copy()
        pending.clear()
        for event in batch:
            if type(event) is not Event:
                budget.spend(self._round_cost)
                self._changes.announce()
                self._ring(self._alarms.on[event], depth + 1)
                continue
            events.append(event)
            handlers, cost = self._handlers[event._type]
            budget.left -= cost
            if depth > limits.EVENT_DEPTH or budget.left < 0:
                raise self._endless_chain(depth)
            for subscriber in self.subscribers.on_event:
                subscriber(event)
            for handler in handlers:
                handler(event)
                if pending:
                    self._handle_pending(depth + 1)

    def _ring(self, alarms: Sequence[Alarm], depth: int) -> bool:
        """Fire what is due among these: clocks as declared, then timers by value and id."""
        now, ripe = self.world.now, []
        for alarm in alarms:
            if alarm.due <= now and self._may_ring:
                ripe += alarm.take_ripe()
        if not ripe:
            return False
        ripe.sort()
        for _, count, id, order in ripe:
            alarm = self._alarms.all[order]
            # What fired before it may have moved or removed this one.
            if (holder := alarm.holders.get(id)) is not None and alarm.count_for(holder) == count:
                alarm.fire(holder)
                self._handle_pending(depth)
        return True

    def _endless_chain(self, depth: int) -> RuleError:
        limit = f"{limits.EVENT_DEPTH} deep" if depth > limits.EVENT_DEPTH else "work in one step"
        emitter = self.rules.functions[self._events[-1]._type.emitter]
        causes = [rule for event in self._events[-10:] for rule in self.rules.handlers[event._type]]
        emitters = [rule for rule in causes if emitter.name in rule.function.traits.calls]
        culprit = next(reversed(emitters or causes), None)
        name, place = (culprit.name, culprit.place) if culprit else (emitter.owner, emitter.place)
        chain = " -> ".join(event.name for event in self._events[-6:])
        return failure(
            name, place, f"Events led to more events past the limit of {limit}.", f"The last were {chain}."
        )

    def _too_busy(self, message: str) -> RuleError:
        alarm = min(self._alarms.all, key=lambda alarm: alarm.due)
        culprit, notes = self.rules.functions[alarm.function], ["Let the time pass in shorter pieces."]
        if isinstance(alarm, ForecastAlarm) and alarm.due - self.world.now < _RESTLESS:
            question = "This keeps turning within moments. Is it chasing a threshold from both sides?"
            notes = [question, "If not, let the time pass in shorter pieces."]
        return failure(culprit.owner, culprit.place, message, *notes)
