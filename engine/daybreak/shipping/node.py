"""A simulation whose world lives under Node. backends/javascript/simulation.js is its other half.

So the one runner of scenarios plays on JavaScript too. Every rule, step and invariant runs there.
"""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

from daybreak.model import limits
from daybreak.model.calendar import Zone
from daybreak.model.ir import Function
from daybreak.model.problems import PackError, Term, bad_option
from daybreak.model.types import Kind, Member, Sharing
from daybreak.model.values import Event, Moment, Record
from daybreak.packs.modules import Module
from daybreak.packs.ruleset import Rules
from daybreak.shipping.build import Build
from daybreak.shipping.channel import Channel
from daybreak.simulation import Simulation, Step

_OLDEST_NODE = 18


def find_node() -> str:
    """Raises `PackError`."""
    if not (node := shutil.which("node")):
        raise _no_node("This needs Node.js, and there is no `node` on the path.")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    if not (major := version.lstrip("v").partition(".")[0]).isdigit() or int(major) < _OLDEST_NODE:
        raise _no_node(f"The `node` on the path is too old, or broken. It gives `{version}` as its version.")
    return node


def _no_node(cause: str) -> PackError:
    return bad_option(
        "--target", "js", cause, f"Install Node.js {_OLDEST_NODE} or later, from https://nodejs.org."
    )


@contextmanager
def under_node(node: str, module: Module, seed: int) -> Iterator[NodeSimulation]:
    """A new world under the module's rules, which has yet to start."""
    build = Build(module.rules)
    functions = [*module.functions, *(one for bot in module.rules.bots.values() for one in bot.functions)]
    with TemporaryDirectory() as folder:
        program = Path(folder, "test-build.mjs")
        program.write_text(build.test_module(functions), encoding="utf-8")
        try:
            with subprocess.Popen([node, program, str(seed)], stdin=PIPE, stdout=PIPE) as process:
                try:
                    yield NodeSimulation(
                        Channel(process, module.rules, build.places), module.rules, functions
                    )
                finally:
                    process.kill()
        except (EOFError, BrokenPipeError):
            raise _no_node("Node has ended in the middle of a scenario.") from None


class NodeSimulation(Simulation):
    """It has the calls that a scenario makes, and checks the invariants."""

    def __init__(self, channel: Channel, rules: Rules, functions: list[Function]) -> None:
        self.rules, self._cancel = rules, None
        self._indexes = {function: index for index, function in enumerate(functions)}
        self._channel, self._call, self._answerers = channel, channel.call, channel.answerers

    # Steps and time

    def start(self, zone: Zone | None = None) -> Any:
        return self._call("start", zone and self._zone_number(zone))

    def follow(self, zone: Zone) -> Any:
        return self._call("follow", self._zone_number(zone))

    def _zone_number(self, zone: Zone) -> int:
        """Only Python knows the zones, so Node asks it by this number."""
        number = len(self._answerers)
        self._answerers |= {f"offset {number}": zone.offset, f"next_change {number}": zone.next_change}
        return number

    def send(self, player: str, command: str, arguments: Sequence[Any] = ()) -> Any:
        return self._call("send", player, command, arguments)

    def check(self, player: str, command: str, arguments: Sequence[Any] | None = ()) -> Any:
        return self._call("check", player, command, arguments)

    def apply(self, effect: Function, *arguments: Any, allowance: int = limits.STEP_WORK) -> Any:
        return self._call("apply", self._indexes[effect], allowance, *arguments)

    def draw(self, function: Function, *arguments: Any) -> Any:
        return self._call("draw", self._indexes[function], *arguments)

    def advance(self, milliseconds: int) -> Any:
        return self._call("advance", milliseconds)

    def drift(self, milliseconds: int) -> bool:
        if is_idle := self._channel.due is None or self._channel.now + milliseconds < self._channel.due:
            self._channel.now += milliseconds
        return is_idle

    def step_when_due(self) -> Any:
        return self._call("step_when_due")

    def next_turn(self, forecast: Function, *arguments: Any) -> Any:
        return self._call("next_turn", self._indexes[forecast], *arguments)

    @property
    def now(self) -> int:
        return self._channel.now

    @property
    def due(self) -> int | None:
        return None if self._channel.due is None else max(self._channel.due, self._channel.now)

    @property
    def local_time(self) -> int:
        return self._channel.now + self._channel.offset

    # Reading

    def link(self, module: Module) -> None:
        """The build has its functions already."""

    def run(self, function: Function, *arguments: Any) -> Any:
        return self._call("run", self._indexes[function], *arguments)

    def rehearse(self, function: Function, *arguments: Any) -> Any:
        return self._call("rehearse", self._indexes[function], *arguments)

    def terms(self, *_where: Any) -> tuple[Term, ...]:
        """Finding them takes the checker, which no build holds."""
        return ()

    def records(self, kind: Kind) -> Mapping[str, Record]:
        return {record.id: record for record in self._call("records", kind.name)}

    def walk(self, derived: bool = False) -> Iterator[tuple[Record, dict[Member, Any]]]:
        assert not derived
        for record, held in self._call("walk"):
            yield record, {record.type.members[name]: value for name, value in held}

    def is_shared(self, row: Sharing) -> Any:
        return self._call("is_shared", row.flag)

    def moment(self) -> Moment:
        heading, stamp = self._call("moment")
        return Moment(heading, stamp, self._channel.now)

    def status(self) -> dict[str, str]:
        return dict(self._call("status"))

    def dump(self) -> Any:
        return self._call("dump")

    # Following steps, and work

    def subscribe(
        self,
        on_step: Callable[[Step], None] | None = None,
        on_event: Callable[[Event], None] | None = None,
        before_commit: Callable[[], None] | None = None,
        on_undo: Callable[[], None] | None = None,
    ) -> Callable[[], None]:
        """It takes one subscriber, who stays. Of the changes of a step, only the attributes come."""
        assert on_step and on_event and on_undo and not before_commit and "on_step" not in self._answerers
        self._answerers |= {"on_event": on_event, "on_undo": on_undo}
        self._answerers["on_step"] = lambda events, names: on_step(
            Step(events, [(None, n, None) for n in names])
        )
        self._call("subscribe")
        return lambda: None

    def keep_history(self) -> None:
        self._call("keep_history")

    @property
    def work(self) -> int:
        return self._channel.work

    @property
    def spent(self) -> int:
        return limits.STEP_WORK - self._channel.left

    def charge(self, work: int) -> None:
        self._channel.left -= work
