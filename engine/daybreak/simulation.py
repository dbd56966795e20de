"""The one way into a running world. `World`, the lab, the host and the studio all go through it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from daybreak.model import limits
from daybreak.model.calendar import Zone
from daybreak.model.errors import Cancelled, Refused
from daybreak.model.ir import Function
from daybreak.model.problems import Problems, Term
from daybreak.model.source import Snippet
from daybreak.model.syntax import Node
from daybreak.model.types import Kind, Member, Paced, Sharing, Type
from daybreak.model.values import Event, Moment, Record
from daybreak.packs.modules import Module
from daybreak.packs.ruleset import Rules
from daybreak.runtime import commands, fields, view
from daybreak.runtime.clocks import NEVER
from daybreak.runtime.deltas import Delta, Field, MotionObserver, Observer
from daybreak.runtime.engine import Engine
from daybreak.runtime.export import export_state
from daybreak.runtime.state import Change
from daybreak.runtime.subscribers import Step
from daybreak.storage import dump
from daybreak.storage.backups import back_up_file
from daybreak.storage.checkpoints import open_checkpoints
from daybreak.storage.database import Cells
from daybreak.storage.file import ALONE, Manners
from daybreak.storage.save import Opening, Save

__all__ = [
    "Cancel",
    "Change",
    "Delta",
    "Field",
    "Manners",
    "Observer",
    "Opening",
    "SavedSimulation",
    "Simulation",
    "Step",
    "back_up_file",
    "open_checkpoints",
]

Cancel = Callable[[], bool]  # says whether whoever asked for the work no longer wants it


class Simulation:
    """Make one, subscribe to it, and then `start` it. Whatever runs a rule may raise `RuleError`.

    `cancel` is asked after every step, and `Cancelled` is raised once it says yes.
    """

    def __init__(
        self, rules: Rules, seed: int = 0, invariants: bool = False, cancel: Cancel | None = None
    ) -> None:
        self._adopt(Engine(rules, seed, invariants), rules, cancel)

    def _adopt(self, engine: Engine, rules: Rules, cancel: Cancel | None = None) -> None:
        self._engine, self.rules, self._cancel = engine, rules, cancel
        self._modules: list[Module] = []
        self._linked: dict[Function, Callable[..., Any]] = {}
        self._dormant: Cells = {}  # what a restored world keeps for packs that may come back
        if cancel:
            self.subscribe(on_step=lambda _step: self.check_cancelled())

    @staticmethod
    def _around(engine: Engine, rules: Rules, dormant: Cells, cancel: Cancel | None = None) -> Simulation:
        simulation = Simulation.__new__(Simulation)
        simulation._adopt(engine, rules, cancel)
        simulation._dormant = dormant
        return simulation

    def check_cancelled(self) -> None:
        if self._cancel and self._cancel():
            raise Cancelled

    # Steps

    def start(self, zone: Zone | None = None) -> list[Event]:
        return self._engine.start(zone)

    def send(self, player: str, command: str, arguments: Sequence[Any] = ()) -> list[Event]:
        """Arguments come as JSON's types. Raises `Refused`."""
        return commands.send(self._engine, player, command, arguments)

    def check(self, player: str, command: str, arguments: Sequence[Any] | None = ()) -> Refused | None:
        """With None for the arguments, it goes only as far as the guards."""
        return commands.check(self._engine, player, command, arguments)

    def apply(self, effect: Function, *arguments: Any) -> list[Event]:
        """An effect of a linked module, as a step. It may set back what an invariant lets no rule lower."""
        return self._engine.step(partial(self._linked[effect], *arguments), by_rules=False)

    def draw(self, function: Function, *arguments: Any) -> Any:
        """The value of a function of a linked module that draws chance, which takes a step."""
        found = []
        self._engine.step(lambda: found.append(self._linked[function](*arguments)))
        return found[0]

    def disconnect_everyone(self) -> list[Event]:
        """In one step, so that no rule sees a world with only some of them gone."""
        return self._engine.step(partial(commands.disconnect_everyone, self._engine))

    # Time

    @property
    def now(self) -> int:
        now: int = self._engine.world.now
        return now

    @property
    def due(self) -> int | None:
        """What `now` will be at the next step that time brings. It is `now` while that step keeps failing."""
        return None if self._engine.due is NEVER else max(int(self._engine.due), self.now)

    @property
    def local_time(self) -> int:
        """See model/calendar.py."""
        offset: int = self._engine.world.offset
        return self.now + offset

    def set_local_time(self, local: int) -> list[Event]:
        """A step, unless it is that time already. No zone is followed from here on."""
        return self._engine.set_offset(local - self.now, None)

    def follow(self, zone: Zone) -> list[Event]:
        """The same, with a step for each change of the zone's offset from here on. No save keeps the zone."""
        return self._engine.set_offset(zone.offset(self.now), zone)

    def advance(self, milliseconds: int) -> list[Event]:
        return self._engine.advance(milliseconds)

    def drift(self, milliseconds: int) -> bool:
        """Let the time pass if nothing falls due in it, and say whether it has."""
        engine = self._engine
        if (then := engine.world.now + milliseconds) < engine.due:
            engine.world.now = then
            return True
        return False

    def step_when_due(self) -> list[Event]:
        """Something has to be due."""
        return self._engine.step_when_due()

    def wait_until(
        self,
        has_come: Callable[[], object],
        most_steps: int = limits.WAIT_UNTIL_STEPS,
        turns_at: Callable[[], int | None] = lambda: None,
    ) -> int | None:
        """Take due steps until it is true. Gives how many, or None if they ran out or nothing more is due.

        With `turns_at`, which gives when it may next turn by time alone, it can end between two steps.
        """
        steps = 0
        while not has_come():
            turn = turns_at()
            if steps == most_steps or (self.due is None and turn is None):
                return None
            steps += 1
            if turn is None or not self.drift(turn - self.now):
                self.step_when_due()
        return steps

    def next_turn(self, forecast: Function, *arguments: Any) -> int | None:
        """For a forecast of the rules, or of a linked module."""
        function = self._linked.get(forecast) or self._engine.functions[forecast.name]
        turn = self._engine.run(self._engine.lines.next_turn, function, *arguments)
        return None if turn is NEVER else int(turn)

    # Reading

    @property
    def world(self) -> Record:
        world: Record = self._engine.world
        return world

    @property
    def players(self) -> Mapping[str, Record]:
        return self._engine.state.players

    @property
    def online(self) -> list[str]:
        return [name for name, player in self._engine.state.players.items() if player.players__online]

    def is_online(self, name: str) -> bool:
        return name in (players := self._engine.state.players) and bool(players[name].players__online)

    def is_admin(self, name: str) -> bool:
        return name in (players := self._engine.state.players) and bool(players[name].players__admin)

    def records(self, kind: Kind) -> Mapping[str, Record]:
        """By id, oldest first. It follows the world's changes."""
        return self._engine.state.records[kind]

    def walk(self, derived: bool = False) -> Iterator[tuple[Record, dict[Member, Any]]]:
        """Each record with its fields, as `read` gives them. The world comes first, and then the players."""
        return fields.walk(self._engine, derived)

    def read(self, record: Record, member: Member) -> Any:
        """Between steps. A clock gives its count, and a field that fails to be worked out `UNKNOWN`."""
        return fields.read(self._engine, record, member)

    @contextmanager
    def glimpse(self, moment: int) -> Iterator[None]:
        """For reading only: the world as it is at another moment, with no step between."""
        world = self._engine.world
        now, world.now = world.now, moment
        try:
            yield
        finally:
            world.now = now

    def is_shared(self, row: Sharing) -> bool:
        return bool(getattr(self._engine.world, row.flag))

    def stopped(self, clock: Paced, holder: Record) -> list[str]:
        """The reasons for which a clock or a meter stands still."""
        reasons: list[str] = self.run(self.rules.functions[clock.reasons], holder)
        return reasons

    def moment(self) -> Moment:
        return view.moment(self._engine)

    def status(self) -> dict[str, str]:
        return view.status(self._engine)

    def day(self) -> int | None:
        """The count of days, if the pack's view has one."""
        day: int | None = view.line(self._engine, self.rules.view.days)
        return day

    def state(self) -> dict[str, Any]:
        return export_state(self._engine)

    # Functions from outside the packs

    def link(self, module: Module) -> None:
        """Makes its functions ready for `run` and `apply`."""
        self._modules.append(module)
        self._linked |= module.link(self._engine.functions)

    def run(self, function: Function, *arguments: Any) -> Any:
        """The value of a function that changes nothing: one of the rules, or of a linked module."""
        return self._engine.run(
            self._linked.get(function) or self._engine.functions[function.name], *arguments
        )

    def rehearse(self, function: Function, *arguments: Any) -> tuple[Any, bool]:
        """The same for one of the rules that may draw chance, with whether it did. No draw is kept."""
        engine, found = self._engine, []
        call = partial(engine.functions[function.name], *arguments)
        engine.rehearse(lambda: found.append((call(), bool(engine.state.undo))))
        return found[0]

    def query(self, expression: str) -> Callable[[], Any]:
        """One plain function that gives JSON's types, with no wrapper to pay for. Raises `PackError`."""
        return self._from_game(expression, "expression")

    def effect(self, effect: str) -> Callable[[], list[Event]]:
        """A function that takes the step. Raises `PackError`."""
        return partial(self._engine.step, self._from_game(effect, "effect"), by_rules=False)

    def _from_game(self, text: str, what: str) -> Callable[[], Any]:
        module = Module(self.rules, Problems())
        function = module.from_game(text, what, self.players)
        return module.link(self._engine.functions)[function]

    def terms(
        self, module: Module, snippet: Snippet, node: Node, variables: Mapping[str, tuple[Any, Type]]
    ) -> tuple[Term, ...]:
        """What the parts of an expression of that module come to now."""
        return module.terms(snippet, node, variables, self._engine.functions)

    # Following steps

    def subscribe(
        self,
        on_step: Callable[[Step], None] | None = None,
        on_event: Callable[[Event], None] | None = None,
        before_commit: Callable[[], None] | None = None,
        on_undo: Callable[[], None] | None = None,
    ) -> Callable[[], None]:
        """Gives the function that ends the subscription. Subscribers are called in their order of coming.

        `on_step` hears of a step that stands. `on_event` hears each event as it is handled, and
        `before_commit` that a step is about to be saved: raising in either undoes the step.
        """
        given = {"on_step": on_step, "on_event": on_event, "before_commit": before_commit, "on_undo": on_undo}
        lists = [(getattr(self._engine.subscribers, hook), one) for hook, one in given.items() if one]
        for subscribers, one in lists:
            subscribers.append(one)

        def unsubscribe() -> None:
            while lists:
                subscribers, one = lists.pop()
                subscribers.remove(one)

        return unsubscribe

    def observer(self, of_motion: bool = False) -> Observer:
        """Subscribe its `hear` to the steps."""
        return (MotionObserver if of_motion else Observer)(self._engine)

    def keep_history(self) -> None:
        """From here on, for `log` in a scenario's expressions."""

        def note(step: Step) -> None:
            for event in step.events:
                event._now = self.now
                history[event.name].append(event)

        history = self._engine.history
        self._engine.subscribers.on_step.insert(0, note)

    @property
    def history(self) -> Mapping[str, list[Event]]:
        return self._engine.history

    @property
    def changes(self) -> Sequence[Change]:
        """Those of the step that is under way."""
        return self._engine.state.undo

    @property
    def last_emitted(self) -> Event:
        """Right after an `emit`."""
        event = self._engine.pending[-1]
        assert isinstance(event, Event)
        return event

    # Work

    @property
    def work(self) -> int:
        """Of all the steps so far."""
        return self._engine.work

    @property
    def spent(self) -> int:
        """Of the budget of the last `run`."""
        return limits.STEP_WORK - self._engine.state.budget.left

    def charge(self, work: int) -> None:
        """To the step that is under way, for what a subscriber does in it."""
        self._engine.state.budget.left -= work

    # Copies

    def fork(self) -> Simulation:
        """In memory. It has the same linked modules and cancel check, and no subscribers."""
        other = self._around(self._engine.fork(), self.rules, self._dormant, self._cancel)
        for module in self._modules:
            other.link(module)
        return other

    def dump(self) -> str:
        return dump.dump(self._engine, self.rules, self._dormant)

    @staticmethod
    def restore(text: str, rules: Rules) -> tuple[Simulation, list[str]]:
        """With the report of what other rules have changed. Raises `SaveError`."""
        engine, report, dormant = dump.restore(text, rules)
        return Simulation._around(engine, rules, dormant), report


class SavedSimulation(Simulation):
    """One that is written to its file at every step. Open it, and then `attach` rules in place of `start`.

    Everything here may raise `SaveError`.
    """

    def __init__(self, path: Path, manners: Manners = ALONE) -> None:
        self._save = save = Save(path, manners)
        self.memos = save.memos  # for a host: they go in with the next commit, or go with its step
        self.memo, self.log, self.backup = save.memo, save.log, save.backup
        self.trim_log = save.trim_log
        self.verify, self.close, self.damaged = save.verify, save.close, save.damaged

    @property
    def is_new(self) -> bool:
        return self._save.is_new

    @property
    def last_packs(self) -> list[str]:
        return self._save.last_packs

    def attach(
        self, rules: Rules, seed: int | None = None, everyone_leaves: bool = False, local_time: int = 0
    ) -> Opening:
        """Start or resume the world. Subscribers outlast a change of rules, and an observer does not."""
        opening = self._save.attach(rules, seed, everyone_leaves, local_time)
        self._adopt(self._save.engine, rules)
        self._dormant = opening.dormant
        return opening

    def advance(self, milliseconds: int) -> list[Event]:
        return self._save.advance(milliseconds)

    def batch(self, durable: bool = True, slack: int = 0) -> AbstractContextManager[None]:
        """The steps inside wait for the disk together. Time that passed by `drift` is saved at its end.

        If that is all, and less than `slack`, it is left for the next commit.
        """
        return self._save.batch(durable, slack)

    def note(self, event: Event) -> None:
        """Put an event that no rule hears in the log."""
        self._engine.log(event)
