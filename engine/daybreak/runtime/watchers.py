"""`whenever` rules, which run as their conditions turn true, and invariants, which must stay true."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from daybreak.model import limits, values
from daybreak.model.errors import failure
from daybreak.model.program import Invariant, Program, Watcher
from daybreak.model.types import Kind
from daybreak.runtime.changes import Changes, NarrowReader, Reader, causes
from daybreak.runtime.state import State


class _Watch(NarrowReader):
    def __init__(self, watcher: Watcher, program: Program, functions: dict[str, Any]) -> None:
        one = watcher.test_of_one
        kind = next(iter(one.parameters.values())) if one else program.world
        assert isinstance(kind, Kind)
        super().__init__(program, kind, one or watcher.test)
        self.rule, self.attribute = watcher, watcher.held
        self.test, self.act = functions[watcher.test.name], functions[watcher.function.name]
        self.test_of_one: Any = one and functions[one.name]
        self.cost_of_one = one.traits.cost + 20 if one else 0
        self.waiting: dict[Any, None] = {}  # those newly true, with the next to run last

    def withdraw(self) -> None:
        super().withdraw()
        self.waiting = {}


class Watchers:
    def __init__(self, program: Program, state: State, changes: Changes, functions: dict[str, Any]) -> None:
        self._state = state
        self._watches = [_Watch(watcher, program, functions) for watcher in program.watchers]
        self._firings: dict[_Watch, Counter[Any]] = {}  # for each whose subjects have changed in this step
        for watch in self._watches:
            changes.subscribe(watch, causes(watch.rule.test, watch.rule.test_of_one or watch.rule.test))

    def end_step(self) -> None:
        self._firings.clear()

    def run_next(self) -> bool:
        """Read the conditions afresh, and run one rule for one subject that has newly turned true."""
        ready = None
        for watch in self._watches:
            if watch.stale:
                self._read(watch)
            if watch.waiting and not ready:
                ready = watch
        if not ready:
            return False
        subject, _ = ready.waiting.popitem()
        self._held_to_change(ready)[subject] = None
        self._firings[ready][subject] += 1
        if self._firings[ready][subject] > limits.REFIRINGS:
            message = f"Its condition turned true more than {limits.REFIRINGS:,} times in one step."
            raise failure(
                ready.rule.name, ready.rule.place, message, "Is another rule undoing what this one does?"
            )
        self._spend(ready, ready.rule.function.traits.cost + 200)
        ready.act(subject)
        return True

    def _spend(self, watch: _Watch, work: int) -> None:
        self._state.charge(watch.rule.function, work)

    def _held_to_change(self, watch: _Watch) -> dict[Any, None]:
        """The undo log gets one copy a step, however many subjects turn."""
        world = self._state.world
        if watch not in self._firings:
            self._firings[watch] = Counter()
            self._state.set(world, watch.attribute, dict(getattr(world, watch.attribute)))
        held: dict[Any, None] = getattr(world, watch.attribute)
        return held

    def _read(self, watch: _Watch) -> None:
        changed, held = watch.take_changed(), getattr(self._state.world, watch.attribute)
        self._spend(watch, watch.rule.test.traits.cost + 20)
        if changed is not None:
            self._read_some(watch, changed)
        elif (holding := watch.test()) or held or watch.waiting:
            self._spend(watch, 10 * (len(holding) + len(held)))
            watch.waiting = {
                subject: None for subject in reversed(dict.fromkeys(holding)) if subject not in held
            }
            for subject in held.keys() - holding:
                del self._held_to_change(watch)[subject]

    def _read_some(self, watch: _Watch, things: Iterable[Any]) -> None:
        newly_true = []
        for thing in things:
            self._spend(watch, watch.cost_of_one)
            is_held = thing in getattr(self._state.world, watch.attribute)
            if getattr(thing, thing.type.exists) and watch.test_of_one(thing):
                newly_true += [thing] * (not is_held and thing not in watch.waiting)
            elif is_held:
                del self._held_to_change(watch)[thing]
            else:
                watch.waiting.pop(thing, None)
        if newly_true:
            self._spend(watch, 5 * len(watch.waiting))
            in_order = sorted([*watch.waiting, *newly_true], key=attrgetter("serial"), reverse=True)
            watch.waiting = dict.fromkeys(in_order)


class _Check(Reader):
    def __init__(self, invariant: Invariant, functions: dict[str, Any]) -> None:
        self.invariant, self.run = invariant, functions[invariant.function.name]
        self.last: Any = None


class Invariants:
    def __init__(
        self, invariants: list[Invariant], state: State, changes: Changes, functions: dict[str, Any]
    ) -> None:
        self._budget = state.budget
        self._checks = [_Check(invariant, functions) for invariant in invariants]
        for check in self._checks:
            changes.subscribe(check, check.invariant.function.traits.reads)

    def take_copy_of(self, other: "Invariants") -> None:
        for own, theirs in zip(self._checks, other._checks, strict=True):
            own.stale, own.last = theirs.stale, theirs.last

    def check(self, by_rules: bool) -> None:
        """A scenario's own effect may set back what no rule may."""
        seen = []
        for check in self._checks:
            invariant = check.invariant
            if check.stale or invariant.function.traits.flowing:
                self._budget.spend(invariant.function.traits.cost)
                seen.append((check, value := check.run()))
                if invariant.never_falls and by_rules and check.last is not None and value < check.last:
                    before, after = (values.write(v, invariant.function.type) for v in (check.last, value))
                    raise failure(
                        invariant.name,
                        invariant.place,
                        f"This must never fall, and went from {before} to {after}.",
                    )
        for check, value in seen:
            check.stale, check.last = False, value
