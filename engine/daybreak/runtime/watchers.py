"""`whenever` rules, which run as their conditions turn true, and invariants, which must stay true."""

from collections import Counter
from typing import Any

from daybreak.language import limits, values
from daybreak.packs.ruleset import Invariant, Watcher
from daybreak.runtime.changes import Changes, Reader
from daybreak.runtime.errors import failure
from daybreak.runtime.state import State, held_attribute


class _Watch(Reader):
    def __init__(self, watcher: Watcher, functions: dict[str, Any]) -> None:
        self.rule, self.attribute = watcher, held_attribute(watcher)
        self.test, self.act = functions[watcher.test.name], functions[watcher.function.name]
        self.waiting: list[Any] = []


class Watchers:
    def __init__(
        self, watchers: list[Watcher], state: State, changes: Changes, functions: dict[str, Any]
    ) -> None:
        self._state = state
        self._watches = [_Watch(watcher, functions) for watcher in watchers]
        self.firings: Counter[tuple[_Watch, Any]] = Counter()  # in this step
        for watch in self._watches:
            changes.subscribe(watch, watch.rule.test.traits.reads)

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
        subject, world = ready.waiting.pop(), self._state.world
        self.firings[ready, subject] += 1
        if self.firings[ready, subject] > limits.REFIRINGS:
            message = f"Its condition turned true more than {limits.REFIRINGS:,} times in one step."
            raise failure(
                ready.rule.name, ready.rule.place, message, "Is another rule undoing what this one does?"
            )
        self._state.set(world, ready.attribute, [*getattr(world, ready.attribute), subject])
        ready.act(subject)
        return True

    def _read(self, watch: _Watch) -> None:
        holding, held = watch.test(), getattr(self._state.world, watch.attribute)
        watch.stale, watch.waiting = False, []
        if holding or held:
            now, before = dict.fromkeys(holding), set(held)
            watch.waiting = [subject for subject in reversed(now) if subject not in before]
            if not before <= now.keys():
                self._state.set(self._state.world, watch.attribute, [s for s in held if s in now])


class _Check(Reader):
    def __init__(self, invariant: Invariant, functions: dict[str, Any]) -> None:
        self.invariant, self.run = invariant, functions[invariant.function.name]
        self.last: Any = None


class Invariants:
    def __init__(self, invariants: list[Invariant], changes: Changes, functions: dict[str, Any]) -> None:
        self._checks = [_Check(invariant, functions) for invariant in invariants]
        for check in self._checks:
            changes.subscribe(check, check.invariant.function.traits.reads)

    def check(self, by_rules: bool) -> None:
        """A scenario's own effect may set back what no rule may."""
        seen = []
        for check in self._checks:
            invariant = check.invariant
            if check.stale or invariant.function.traits.flowing:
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
