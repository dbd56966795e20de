"""`World.record`: writes each call of a game to a scenario file, as it is made."""

import re
import warnings
import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from daybreak.model import limits, syntax, types
from daybreak.model.calendar import write_local_time
from daybreak.model.errors import Refused, RuleError
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Source
from daybreak.model.values import Event, JsonReader
from daybreak.packs.modules import Module
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, SCENARIO_ENDINGS, holds_rules
from daybreak.packs.steps import Step, StepChecker
from daybreak.recording.moves import Send, Wait
from daybreak.recording.spelling import given_params, scalar
from daybreak.recording.writer import StepWriter, header
from daybreak.simulation import Simulation

_FIRST_LINE = "# A Daybreak recording. The next one may replace it, unless you delete this line.\n"
_EXPECTATION = re.compile(r"""^\s*-\s*["']?expect\b""", re.MULTILINE)  # which no recording has by itself
_WORK_A_WAIT = limits.CALL_WORK // 4  # so that joined waits stay inside the limits of one call


class Recorder:
    """Stands between a world and its simulation. After every call, the file is a whole scenario."""

    def __init__(self, simulation: Simulation, seed: int, path: Path) -> None:
        self._simulation, rules, path = simulation, simulation.rules, path.resolve()
        _check_destination(path)
        self._writer = StepWriter(rules)
        self._read_back = lru_cache(maxsize=1024)(partial(_read_back, rules))
        about = "Written by `world.record`."
        self._header = _FIRST_LINE + header(
            rules, "A recorded game", about, given_params(rules), seed, path, all_relative=True
        )
        self._file = _GrowingFile(path, self._header + self._writer.opening(has_steps=False))
        self._has_steps = False
        self._waited = 0  # by the last line, if that is a wait
        self._work_before_wait = 0

    @property
    def is_on(self) -> bool:
        return self._file.is_open

    def stop(self) -> None:
        self._file.close()

    def send(self, player: str, command: str, arguments: Sequence[Any]) -> list[Event]:
        move = Send(player, command, tuple(arguments))
        return self._call(partial(self._simulation.send, player, command, arguments), move)

    def apply(self, effect: str, take_step: Callable[[], list[Event]]) -> list[Event]:
        return self._call(take_step, effect)

    def set_local_time(self, local: int) -> list[Event]:
        if local != self._simulation.local_time:
            self._write(f"- local_time: {write_local_time(local)}")
        try:
            return self._simulation.set_local_time(local)
        except RuleError as error:
            self._end_with(error)
            raise

    def advance(self, milliseconds: int) -> list[Event]:
        simulation = self._simulation
        start, work = simulation.now, simulation.work
        try:
            events = simulation.advance(milliseconds)
        except RuleError as error:
            self._write_wait(milliseconds, work)
            self._end_with(error)
            raise
        except BaseException:
            self._write_wait(simulation.now - start, work)
            raise
        if milliseconds:
            self._write_wait(milliseconds, work)
        return events

    def _call(self, take_step: Callable[[], list[Event]], call: Send | str) -> list[Event]:
        try:
            events = take_step()
        except Refused:
            self._write_call(call, is_refused=True)
            raise
        except RuleError as error:
            self._write_call(call)
            self._end_with(error)
            raise
        except BaseException as error:
            self._comment(f"{_shown(call)} is left out, since {type(error).__name__} cut it short.")
            raise
        self._write_call(call)
        return events

    def _write_call(self, call: Send | str, is_refused: bool = False) -> None:
        if not self.is_on:
            return
        try:
            text = self._effect(call) if isinstance(call, str) else self._command(call, is_refused)
        except Mistake as mistake:
            outcome = "It was refused." if is_refused else "From here on, the scenario may go another way."
            self._comment(f"{_shown(call)} cannot be written as a step. {mistake.message} {outcome}")
        else:
            self._write(f"- {scalar(text)}")

    def _command(self, move: Send, is_refused: bool) -> str:
        text = "refuse " * is_refused + self._writer.step(move)
        self._checked(text)
        if is_refused:  # inside a list or a map, a step can only name things that exist
            simulation, rules = self._simulation, self._simulation.rules
            reader = JsonReader(rules.day, {kind: simulation.records(kind) for kind in rules.holders})
            slots = rules.commands[move.command].arguments.values()
            for data, slot in zip(move.arguments, slots, strict=True):
                if isinstance(types.present(slot.type), types.ListOf | types.MapOf):
                    reader.read(data, slot.type)
        return text

    def _effect(self, effect: str) -> str:
        step = self._checked(text := self._simulation.rules.spellings.of_text(effect.strip()))
        if isinstance(step.node, syntax.Let):
            raise Mistake("In a scenario, the name would outlast it.")
        if step.function and step.function.traits.random:
            self._comment("The next step draws chance, and a scenario draws other numbers than the game did.")
        self._writer.taken.update(re.findall(r"\w+", text))  # its variables would clash with a player's name
        return text

    def _checked(self, text: str) -> Step:
        return self._read_back(text, tuple(self._writer.cast), self._writer.quote)

    def _write_wait(self, milliseconds: int, work_before: int) -> None:
        is_joined = self._waited > 0 and self._simulation.work - self._work_before_wait < _WORK_A_WAIT
        if not is_joined:
            self._waited, self._work_before_wait = 0, work_before
        waited = self._waited + milliseconds
        self._write(f"- {self._writer.step(Wait(waited))}", over_last=is_joined)
        self._waited = waited

    def _end_with(self, error: RuleError) -> None:
        self._comment(f"{error.rule} failed here, which ended the recording. {error.problem.message}")
        self.stop()

    def _comment(self, text: str) -> None:
        self._write("# " + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))

    def _write(self, line: str, over_last: bool = False) -> None:
        """A full disk must not stop the game, whose step has been taken by now."""
        if not self.is_on:
            return
        self._waited, self._has_steps = 0, self._has_steps or line.startswith("-")
        head = self._header + self._writer.opening(self._has_steps)
        try:
            self._file.write(head, f"  {line}\n", over_last)
        except OSError as error:
            self.stop()
            warnings.warn(f"The recording in {self._file.path} has ended: {error}", RuntimeWarning, 2)


class _GrowingFile:
    """A head that seldom changes, and then lines. It is unbuffered, so a killed game loses nothing."""

    def __init__(self, path: Path, head: str) -> None:
        self.path = path
        self._replace(head, b"")

    def _replace(self, head: str, lines: bytes) -> None:
        draft = self.path.with_name(f".{uuid4().hex}.draft")
        try:
            self._end = self._last = draft.write_bytes(head.encode() + lines)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self._head, self._file = head, self.path.open("r+b", buffering=0)
        self.close = weakref.finalize(self, self._file.close)

    @property
    def is_open(self) -> bool:
        return not self._file.closed

    def write(self, head: str, line: str, over_last: bool) -> None:
        """The head stays the same for a line that goes over the last."""
        data = line.encode()
        if head != self._head:
            self._file.seek(len(self._head.encode()))
            lines = self._file.readall()
            self.close()  # Windows replaces no open file
            self._replace(head, lines + data)
        else:
            start = self._file.seek(self._last if over_last else self._end)
            padded = data.ljust(self._end - start)  # blanks out a longer line in the same write
            if self._file.write(padded) != len(padded):
                self._file.truncate(start)
                raise OSError("The disk is full.")
            if padded != data:
                self._file.truncate(start + len(data))
            self._end = start + len(data)
        self._last = self._end - len(data)


def _check_destination(path: Path) -> None:
    if (path.parent / MANIFEST).is_file() and holds_rules(path):
        raise ValueError(f"Beside a pack's own files, a scenario's name has to end in {SCENARIO_ENDINGS[0]}.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder `{path.parent}`.")
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if path.exists() and not text.startswith(_FIRST_LINE):
        raise FileExistsError(f"`{path}` is not a recording, so it is left as it is. Choose another name.")
    if _EXPECTATION.search(text):
        raise FileExistsError(f"`{path}` has become a test, so it is left as it is. Choose another name.")


def _read_back(rules: Rules, text: str, cast: tuple[str, ...], quote: str) -> Step:
    """The step as a scenario will load it, since one mistake would spoil the whole file. Raises `Mistake`."""
    problems = Problems()
    if rules.spellings.of_text(text) != text:
        raise Mistake("The packs encode one of its words in another way.")
    try:
        node = read_yaml(Source("step", f"- {scalar(text)}"), problems)
        (step,) = StepChecker(Module(rules, problems, cast)).steps(node, {quote: types.TEXT})
        problems.raise_errors()
    except PackError:
        raise Mistake(problems.errors[0].message) from None
    return step


def _shown(call: Send | str) -> str:
    given = [call] if isinstance(call, str) else [call.player, call.command, *call.arguments]
    return f"{'apply' if isinstance(call, str) else 'send'}({', '.join(f'{part!r:.200}' for part in given)})"
