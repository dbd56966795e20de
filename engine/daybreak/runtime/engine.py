"""Steps. A step is one command, effect or due moment with all that follows from it, whole or not at all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Literal, NoReturn

from daybreak.language import diagnosis
from daybreak.model import limits
from daybreak.model.errors import Refused, RuleError, Undone, failure
from daybreak.model.types import Clock
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.runtime.alarms import Alarm, GainAlarm, TimerAlarm
from daybreak.runtime.changes import Changes
from daybreak.runtime.clocks import NEVER, Clocks, Moment
from daybreak.runtime.dice import Dice
from daybreak.runtime.ownership import Ownership
from daybreak.runtime.state import State
from daybreak.runtime.watchers import Invariants, Watchers

_STEP_COST, _EVENT_COST = 500, 100  # what each costs by itself; loops pay for themselves as they start
_ASKED_FOR_FREE = 50


def _refuse(message: str, code: str) -> NoReturn:
    raise Refused(message, code)


class Engine:
    """Make one, set any of its hooks, and then `start` it."""

    def __init__(self, rules: Rules, seed: int, check_invariants: bool = False) -> None:
        self.rules = rules
        self.state = state = State(rules)
        self.world = state.world
        self.due: Moment = NEVER
        self.on_event: Callable[[Event], None] | None = None  # as it is handled; its step may yet be undone
        self.on_step: Callable[[list[Event]], None] | None = None  # last of all; raising undoes the step
        self.was_saved: Callable[[], bool] | None = None  # whether an `on_step` that raised got that far
        self.on_undo: Callable[[], None] | None = None
        self.work = 0  # of all the steps so far
        self.history: defaultdict[str, list[Event]] = defaultdict(list)  # only scenarios fill it

        self._events: list[Event] = []
        self.pending: list[Event | Clock] = []  # a clock stands for the alarms that a rule has moved it past
        self._may_ring = True
        self._stage: Literal["running", "saving", "done"] | None = None  # of the step that has yet to end
        self._is_unread = False  # whether a resumed world's conditions and rates have yet to be read
        self._budget = state.budget
        self._changes = changes = Changes(state.undo, state.budget)
        self.dice = Dice(state, seed)
        self.clocks = Clocks(state, changes, self.pending)
        self.ownership = Ownership(rules.ownership, state)
        self.functions = self.ownership.functions = functions = rules.module.link(self._runtime_names())

        self.clocks.link(rules, functions)
        changes.subscribe(self.ownership, rules.vocabulary.read_by_sharing)
        self._handlers = {
            event: (
                [functions[rule.function.name] for rule in listeners],
                _EVENT_COST + sum(rule.function.traits.cost for rule in listeners),
            )
            for event, listeners in rules.handlers.items()
        }
        self._watchers = Watchers(rules.watchers, state, changes, functions)
        self._invariants = (
            Invariants(rules.invariants, state, changes, functions) if check_invariants else None
        )
        gains = [
            GainAlarm(state, self.clocks, rate.clock, functions) for rate in rules.rates if rate.clock.fires
        ]
        timers = [TimerAlarm(state, self.clocks, timer, functions) for timer in rules.timers]
        self._alarms: list[Alarm] = [*gains, *timers]
        self._alarms_on: dict[Any, list[Alarm]] = {rate.clock: [] for rate in rules.rates}
        for order, alarm in enumerate(self._alarms):
            alarm.order, alarm.rank = order, min(order, len(gains))
            changes.subscribe(alarm, alarm.listens_to())
            for clock in alarm.clocks_involved:
                self._alarms_on[clock].append(alarm)

        # Each round of settling asks all of these. The cost of a step covers as many as a large game has.
        asked = len(self._alarms) + len(rules.watchers) + len(rules.rates) + len(rules.invariants)
        self._round_cost = 10 * max(0, asked - _ASKED_FOR_FREE)

    def _runtime_names(self) -> dict[str, Any]:
        """What compiled code may use of a world, beside language/support.py."""
        return {
            **{f"all {kind.name}": records for kind, records in self.state.records.items()},
            "world": self.world,
            "state": self.state,
            "undo": self.state.undo,
            "pending": self.pending,
            "history": self.history,
            "budget": self._budget,
            "dice": self.dice,
            "clocks": self.clocks,
            "review_ownership": self.ownership.review,
            "refuse": _refuse,
        }

    def start(self) -> list[Event]:
        """The first step of a new world."""

        def begin() -> None:
            self.ownership.review()
            self.functions[self.rules.vocabulary.events["started"].emitter.get().name]()

        self._changes.reset()
        return self.step(begin)

    def resume(self, action: Callable[[], None]) -> list[Event]:
        """The first step of a world whose state was put in place. Whatever is due waits for `advance`."""
        self.due = self.world.now
        try:
            return self._step_afresh(action)
        except RuleError:
            if all(alarm.due > self.world.now for alarm in self._alarms):
                raise
        # It was saved at a due step that failed, so the failure is left for that step to meet again.
        self._is_unread = True
        return self.step(action)

    def _step_afresh(self, action: Callable[[], None] | None) -> list[Event]:
        """Read every condition and rate. Play spread that work over a step for each record."""
        self._changes.reset()
        events = self.step(action, allowance=limits.STEP_WORK * sum(map(len, self.state.records.values())))
        self._is_unread = False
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
        return self._step_afresh(None) if self._is_unread else self.step(None)

    def step(
        self, action: Callable[[], None] | None, by_rules: bool = True, allowance: int = limits.STEP_WORK
    ) -> list[Event]:
        """Run an action, or with none whatever is due, and then all that follows."""
        if self._stage:
            self._end_step()
        events: list[Event] = []
        self._events = events
        self._budget.left = allowance
        # A due step that failed is left for `advance`, so that a command can still go through and mend it.
        self._may_ring = action is None or self.due > self.world.now
        try:
            try:
                self._stage = "running"
                if action:
                    action()
                    self._handle_pending(1)
                else:  # the world was settled when the last step ended
                    self._ring(self._alarms, 1)
                self._settle()
                if self._invariants:
                    self._invariants.check(by_rules)
                self.work += allowance - self._budget.left + _STEP_COST
                if self.on_step:
                    self._stage = "saving"
                    self.on_step(events)
                self._stage = "done"
            except diagnosis.FAILURES as error:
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
        return events

    def refill(self) -> None:
        """Give a fresh allowance of work to code that runs between steps."""
        self._budget.left = limits.STEP_WORK

    def explain(self, error: BaseException) -> RuleError:
        return RuleError(*diagnosis.diagnose(error, self.rules.vocabulary))

    def _end_step(self) -> None:
        """Keep the step or undo it. If this is cut short at any point, it can be run again."""
        if self._stage == "saving":
            self._stage = "done" if self.was_saved and self.was_saved() else "running"
        if self._stage == "done":
            self._changes.commit()
            self.due = NEVER
            for alarm in self._alarms:
                if alarm.due < self.due:
                    self.due = alarm.due
        else:
            self._undo()
        self.state.wants_checkpoint, self._stage = False, None

    def _undo(self) -> None:
        self.pending.clear()
        self._watchers.end_step()
        if self.on_undo:
            self.on_undo()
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
            if not self._ring(self._alarms, 1):
                if not watchers.run_next():
                    break
                self._handle_pending(1)
        watchers.end_step()

    def _handle_pending(self, depth: int) -> None:
        """Depth first: what a rule emits is handled when that rule has finished, before the next rule."""
        pending, events, budget = self.pending, self._events, self._budget
        batch = pending.copy()
        pending.clear()
        for event in batch:
            if type(event) is not Event:
                budget.spend(self._round_cost)
                self._changes.announce()
                self._ring(self._alarms_on[event], depth + 1)
                continue
            events.append(event)
            handlers, cost = self._handlers[event._type]
            budget.left -= cost
            if depth > limits.EVENT_DEPTH or budget.left < 0:
                raise self._endless_chain(depth)
            if self.on_event:
                self.on_event(event)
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
            alarm = self._alarms[order]
            # What fired before it may have moved or removed this one.
            if (holder := alarm.holders.get(id)) is not None and alarm.count_for(holder) == count:
                alarm.fire(holder)
                self._handle_pending(depth)
        return True

    def _endless_chain(self, depth: int) -> RuleError:
        limit = f"{limits.EVENT_DEPTH} deep" if depth > limits.EVENT_DEPTH else "work in one step"
        last = self._events[-1]._type
        emitter = last.emitter.get().name
        causes = [rule for event in self._events[-10:] for rule in self.rules.handlers[event._type]]
        emitters = [rule for rule in causes if emitter in rule.function.traits.calls]
        culprit = next(reversed(emitters or causes), None)
        name, place = (culprit.name, culprit.place) if culprit else (last.emitter.label, last.emitter.place)
        chain = " -> ".join(event.name for event in self._events[-6:])
        return failure(
            name, place, f"Events led to more events past the limit of {limit}.", f"The last were {chain}."
        )

    def _too_busy(self, message: str) -> RuleError:
        event = min(self._alarms, key=lambda alarm: alarm.due).event
        return failure(
            event.emitter.label, event.emitter.place, message, "Let the time pass in shorter pieces."
        )
