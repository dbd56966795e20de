"""The Python API. Whatever is public here has to keep working in every later release."""

import weakref
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NoReturn, Self

from daybreak.model.calendar import local_time
from daybreak.model.errors import Refused
from daybreak.model.problems import Problems, unknown
from daybreak.model.values import Event
from daybreak.packs.loading import load_rules
from daybreak.packs.overrides import from_program
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import DEFAULT_PACK, Request
from daybreak.recording.recorder import Recorder
from daybreak.simulation import SavedSimulation, Simulation
from daybreak.watching import Watches


def load(*packs: str | PathLike[str], params: Mapping[str, Any] | None = None) -> Rules:
    """Load a stack of packs, by name or folder, each over those before it. Raises `PackError`."""
    if not isinstance(params or {}, Mapping):
        raise TypeError(f"`params` maps names to values, and this is {params!r}.")
    problems = Problems()
    requests = [Request.of(fspath(pack)) for pack in packs or [DEFAULT_PACK]]
    rules = load_rules(requests, from_program(params or {}), problems)
    problems.raise_errors()
    return rules


class World:
    """One game world. Values go in and come out as JSON's types. Use it from one thread at a time."""

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        _check_makings(rules, seed)
        simulation = Simulation(rules, seed)
        simulation.start()
        self._drive(simulation, [], seed)

    @staticmethod
    def open(path: str | PathLike[str], rules: Rules, seed: int | None = None) -> "World":
        """The world in this file, made if it is missing, and saved as it goes. Raises `SaveError`."""
        _check_makings(rules, 0 if seed is None else seed)
        return _SavedWorld(Path(path), rules, seed)

    @staticmethod
    def restore(text: str, rules: Rules) -> "World":
        """The world that gave this `dump`, in memory. Raises `SaveError`."""
        _check_makings(rules, 0)
        if not isinstance(text, str):
            raise TypeError(f"`World.restore` takes the text that `dump` gave, and this is {text!r:.60}.")
        return World._around(*Simulation.restore(text, rules))

    @staticmethod
    def _around(simulation: Simulation, report: list[str]) -> "World":
        world = World.__new__(World)
        world._drive(simulation, report)
        return world

    def _drive(self, simulation: Simulation, report: list[str], seed: int | None = None) -> None:
        """Only a new world is given its seed."""
        self.report = report
        """What opening a save or a dump under other rules than it last had has changed, a sentence a line."""
        self._simulation, self._engine = simulation, simulation._engine
        self._may_drift = not isinstance(simulation, SavedSimulation)  # time can pass with nobody told
        self._input: Simulation | Recorder = simulation  # where the game's calls go
        self._seed, self._work_when_new = seed, simulation.work
        self._closed = False
        self._watches = Watches(simulation)
        self._query = lru_cache(maxsize=256)(simulation.query)
        self._effect = lru_cache(maxsize=256)(simulation.effect)

    def send(self, player: str, command: str, *arguments: Any) -> list[Event]:
        """Send a player's command, and get the events that followed. Raises `Refused` or `RuleError`."""
        self._check_open()
        return self._change(self._input.send, player, command, arguments)

    def check(self, player: str, command: str, *arguments: Any) -> Refused | None:
        """The `Refused` that `send` would raise, if any. Nothing changes. Raises `RuleError`."""
        return self._simulation.check(player, command, arguments)

    def advance(self, milliseconds: int) -> list[Event]:
        """Let real time pass, and get the events that fell due. Raises `RuleError`."""
        engine = self._engine  # `Simulation.drift`, without the call: most frames of a game end here
        if type(milliseconds) is not int or milliseconds < 0:
            self._check_open()
            raise ValueError(f"Time passes in whole milliseconds, zero or more, and not {milliseconds!r}.")
        if self._may_drift and (then := engine.world.now + milliseconds) < engine.due:
            engine.world.now = then
            return []
        self._check_open()
        return self._change(self._input.advance, milliseconds)

    def set_local_time(self, moment: datetime) -> list[Event]:
        """Tell the world what the clock on the wall shows now. `real` goes on from there as time passes."""
        self._check_open()
        if not isinstance(moment, datetime):
            raise TypeError(f"`set_local_time` takes a `datetime`, and this is {moment!r}.")
        return self._change(self._input.set_local_time, local_time(moment))

    def next_due(self) -> int | None:
        """The milliseconds until something is due, or None if only a command can bring the next step."""
        due = self._simulation.due
        return None if due is None else due - self._simulation.now

    def get(self, expression: str) -> Any:
        """The value of an expression. Raises `PackError` if it has a mistake, or `RuleError` if it fails."""
        return self._query(expression)()

    def query(self, expression: str) -> Callable[[], Any]:
        """Compile an expression once, to a function that gives its value at each call."""
        return self._query(expression)

    def apply(self, effect: str) -> list[Event]:
        """Run one effect as a step, and get the events that followed."""
        self._check_open()
        if isinstance(self._input, Recorder):
            return self._change(self._input.apply, effect, self._effect(effect))
        return self._change(self._effect(effect))

    def watch(
        self, callback: Callable[[dict[str, Any]], object], player: str | None = None
    ) -> Callable[[], None]:
        """Call back with all that this player may see, and then with each step's part of it.

        With no player it is all that there is. Gives the function that ends the watch.
        """
        if not (callable(callback) and isinstance(player, str | None)):
            raise TypeError("`watch` takes a function to call back, and then a player's name if any.")
        stop = self._watches.add(callback, player)
        try:
            self._watches.deliver()
        except BaseException:
            stop()  # which nobody else could do
            raise
        return stop

    def record(self, path: str | PathLike[str]) -> Callable[[], None]:
        """Write all that this new world is sent as a scenario, until a rule fails or the world is closed.

        Gives the function that ends the recording. Raises `ValueError` or `OSError`.
        """
        self._check_open()
        simulation = self._simulation
        if self._seed is None or simulation.now or simulation.work != self._work_when_new:
            raise ValueError(
                "A scenario starts from a new world, so `record` has to come before anything else. "
                "This world has moved on, or comes from a fork, a dump or an existing save."
            )
        if isinstance(self._input, Recorder) and self._input.is_on:
            raise ValueError("This world is already being recorded.")
        self._input = recorder = Recorder(simulation, self._seed, Path(path))
        self._may_drift = False

        def stop() -> None:
            recorder.stop()
            if self._input is recorder:
                self._input = simulation
                self._may_drift = not (self._closed or isinstance(simulation, SavedSimulation))

        return stop

    def fork(self) -> "World":
        """An independent world in memory, which goes on as this one would. It has no watches."""
        return World._around(self._simulation.fork(), [])

    def __copy__(self) -> "World":
        return self.fork()

    def __deepcopy__(self, _memo: object) -> "World":
        return self.fork()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A world cannot be pickled. Keep `world.dump()`, and give that to `World.restore`.")

    def dump(self) -> str:
        """The whole world as exact, versioned text, which `World.restore` reads."""
        return self._simulation.dump()

    def state(self) -> dict[str, Any]:
        """Everything that the world holds, as plain JSON data with a format version."""
        return self._simulation.state()

    def log(self, name: str | None = None, since: int = 0, until: int | None = None) -> list[dict[str, Any]]:
        """A save's events, oldest first: those of one name, from `since` to `until` by `now`."""
        raise ValueError("Only a world from `World.open` keeps a log.")

    def backup(self, path: str | PathLike[str]) -> None:
        """Write one whole, checked copy of a save, which `World.open` opens. Raises `SaveError`."""
        raise ValueError("Only a world from `World.open` has a save to back up.")

    def close(self) -> None:
        """End the world. It can still be read, but no longer changes."""
        self._closed, self._may_drift = True, False
        if isinstance(self._input, Recorder):
            self._input.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _change(self, action: Callable[..., list[Event]], *arguments: Any) -> list[Event]:
        try:
            return action(*arguments)
        finally:
            if self._watches.waiting:
                self._watches.deliver()

    def _check_open(self) -> None:
        if self._closed:
            raise ValueError("This world is closed.")


class _SavedWorld(World):
    def __init__(self, path: Path, rules: Rules, seed: int | None) -> None:
        self._save = save = SavedSimulation(path)
        try:
            new_seed = (seed or 0) if save.is_new else None
            report = save.attach(rules, seed).report
        except BaseException:
            save.close()
            raise
        self._drive(save, report, new_seed)
        # The save and its engine hold each other, and would keep the lock until a collection.
        weakref.finalize(self, save.close).atexit = False

    def log(self, name: str | None = None, since: int = 0, until: int | None = None) -> list[dict[str, Any]]:
        self._check_open()
        if not (isinstance(name, str | None) and isinstance(since, int) and isinstance(until, int | None)):
            raise TypeError("`log` takes an event's name, and readings of `now` in whole milliseconds.")
        events = self._save.rules.events
        found = self._save.log(name, since, until)
        if name is not None and not found and name not in events:
            raise ValueError(unknown("event", name, events).message)
        return found

    def backup(self, path: str | PathLike[str]) -> None:
        self._check_open()
        self._save.backup(Path(path))

    def close(self) -> None:
        super().close()
        self._save.close()


def _check_makings(rules: object, seed: object) -> None:
    if not isinstance(rules, Rules):
        raise TypeError("A world is made from what `daybreak.load` returns.")
    if type(seed) is not int:
        raise TypeError(f"The seed is a whole number, not {seed!r}.")
