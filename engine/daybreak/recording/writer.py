"""Writes moves as a scenario file that a designer can read, run and keep."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from daybreak.model import limits, literals, types, values
from daybreak.model.calendar import Zone, write_local_time
from daybreak.model.names import RESERVED, name_fault
from daybreak.model.problems import Mistake
from daybreak.model.source import Snippet
from daybreak.model.types import Kind, ListOf, MapOf, Quantity, Row, Table, Type
from daybreak.packs.ruleset import Rules
from daybreak.recording import spelling
from daybreak.recording.moves import Comment, DayMark, Move, Send, Wait, WaitUntil
from daybreak.recording.spelling import Settings, scalar

_LONGEST_LOOP = 12  # moves in its body
_LEAST_TURNS = 3
_LARGEST_CAST = 32  # a recording is written afresh for each, so later players go in quotes
_STEP_WORDS = {"let", "emit", "create", "remove", "restart", "checkpoint", "refuse", "expect", "wait"}


def is_free_name(rules: Rules, name: str) -> bool:
    """Whether a scenario can give this name to a player, and nothing else changes its meaning."""
    is_word = name.lower() in RESERVED or name.lower() in literals.SWITCH_WORDS or name in _STEP_WORDS
    return not (is_word or name_fault(name) or rules.has_value(name) or rules.rows_called(name))


def free_names(rules: Rules, wanted: list[str]) -> list[str]:
    """Each name, with a number after it if the packs already use it."""
    return [
        next(n for turn in count(1) if is_free_name(rules, n := name + str(turn) * (turn > 1)))
        for name in wanted
    ]


def scenario_text(
    rules: Rules,
    name: str,
    about: str,
    settings: Settings,
    seed: int,
    trail: list[Move],
    path: Path,
    zone: Zone | None = None,
) -> str:
    writer = StepWriter(rules)
    steps = "".join(f"  {line}\n" for line in writer.lines(trail))
    calendar = f"starts_at: {write_local_time(zone.offset(0))}\ntime_zone: {zone.rules}\n" if zone else ""
    return header(rules, name, about, settings, seed, path) + calendar + writer.opening(bool(steps)) + steps


def header(
    rules: Rules, name: str, about: str, settings: Settings, seed: int, path: Path, all_relative: bool = False
) -> str:
    packs = spelling.pack_list(rules.packs[1:], path.resolve().parent, all_relative)
    lines = [f"name: {scalar(name)}", f"about: {scalar(about)}", f"packs: {packs}"]
    if seed:
        lines.append(f"seed: {seed}")
    if settings:
        lines += ["params:", *(f"  {param}: {value}" for param, value in settings)]
    return "\n".join(lines) + "\n"


class StepWriter:
    """It gathers the names that its steps use, and `opening` declares them."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.cast = rules, list[str]()
        self._counter, self.quote = free_names(rules, ["i", "double_quote"])
        self.taken = {self._counter, self.quote}  # names that no player can go by
        self._needs_quote = False
        self._reader = values.JsonReader(rules.day, defaultdict(dict))

    def opening(self, has_steps: bool) -> str:
        """What stands between the header and the steps."""
        lines = [f"players: [{', '.join(self.cast)}]\n"] * bool(self.cast)
        lines += ["steps:\n" if has_steps or self._needs_quote else "steps: []\n"]
        return "".join(lines + [f"  - let {self.quote} = '\"'\n"] * self._needs_quote)

    def lines(self, trail: list[Move]) -> Iterator[str]:
        """Moves that repeat become a loop."""
        moves, start = _tidied(trail), 0
        while start < len(moves):
            loops = ((size, _turns(moves, start, size)) for size in range(1, _LONGEST_LOOP + 1))
            size, turns = max(loops, key=lambda loop: loop[0] * (loop[1] - 1))
            if turns < _LEAST_TURNS:
                size, turns, move = 1, 1, moves[start]
                yield f"# {move.text}" if isinstance(move, Comment) else f"- {scalar(self.step(move))}"
            else:
                body = moves[start : start + size]
                first = next((move.day for move in body if isinstance(move, WaitUntil)), 1)
                yield from (f"- for: {self._counter} in {first}..{first + turns - 1}", "  do:")
                yield from (f"    - {scalar(self.step(move, first))}" for move in body)
            start += size * turns

    def step(self, move: Move, first_of_loop: int | None = None) -> str:
        """Raises `Mistake` for a command that does not fit its declaration."""
        if isinstance(move, Send):
            return self._command(move)
        if isinstance(move, Wait):
            return f"wait {literals.show_duration(move.milliseconds)}"
        assert isinstance(move, WaitUntil)
        written = self.rules.tree.mapping("view").scalar("days")
        assert written
        days = _in_full(written)
        days = f"({days})" if re.search(r"\b(if|and|or|not|in)\b", days) else days
        if first_of_loop is None:
            return f"wait until {days} >= {move.day}"
        later = move.day - first_of_loop
        return f"wait until {days} >= {self._counter}{f' + {later}' * bool(later)}"

    def _command(self, move: Send) -> str:
        command = self.rules.commands.get(move.command) if isinstance(move.command, str) else None
        if command is None or len(command.arguments) != len(move.arguments):
            raise Mistake("The packs have no such command.")
        sender, slots = self._argument(move.player, self.rules.player), command.arguments.values()
        given = (self._argument(data, slot.type) for data, slot in zip(move.arguments, slots, strict=True))
        return f"{sender}.{command.name}({', '.join(given)})"

    def _argument(self, data: Any, type: Type, is_nested: bool = False) -> str:
        inner = types.present(type)
        if isinstance(inner, ListOf) and isinstance(data, list | tuple):
            return f"[{', '.join(self._argument(item, inner.item, True) for item in data)}]"
        if isinstance(inner, MapOf) and isinstance(data, dict):
            pairs = (
                f"{self._key(k, inner.key)}: {self._argument(v, inner.item, True)}" for k, v in data.items()
            )
            return f"{{{', '.join(pairs)}}}"
        groups = types.options(type)
        kinds = [group for group in groups if isinstance(group, Kind)]
        is_id = isinstance(data, str) and not any(isinstance(g, Table) and data in g.rows for g in groups)
        if kinds and is_id:
            return self._record(data, kinds, is_nested)
        value = self._reader.read(data, type)
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, Row) and self.rules.has_value(value.id):
            return f'{value.type.name}["{value.id}"]'
        if value is not None and inner == types.TIME:
            return str(values.to_json(value, inner, lossless=True))
        return spelling.literal(value, type)

    def _key(self, key: Any, type: Type) -> str:
        """JSON's keys are text, even where they stand for numbers."""
        if isinstance(key, str) and isinstance(type, Quantity) and type.unit != "time":
            with suppress(ValueError):
                key = json.loads(key)
        return self._argument(key, type, True)

    def _record(self, id: str, kinds: list[Kind], is_nested: bool) -> str:
        if kinds == [self.rules.player] and self._is_cast(id):
            return id
        text = self._text(id)
        return " otherwise ".join(f"{kind.name}[{text}]" for kind in kinds) if is_nested else text

    def _is_cast(self, name: str) -> bool:
        is_new = name not in self.cast and name not in self.taken
        if is_new and len(self.cast) < _LARGEST_CAST and is_free_name(self.rules, name):
            self.cast.append(name)
        return name in self.cast

    def _text(self, text: str) -> str:
        """The language has no escapes, so a text with both kinds of quote takes one from a `let`."""
        text = text.replace("{", "{{").replace("}", "}}")
        if '"' in text and "'" in text:
            text, self._needs_quote = text.replace('"', f"{{{self.quote}}}"), True
        return f"'{text}'" if '"' in text else f'"{text}"'


def _tidied(trail: list[Move]) -> list[Move]:
    """Without its marks, and with days of waiting that follow each other made one move."""
    moves: list[Move] = []
    for move in trail:
        last = moves[-1] if moves else None
        if (
            isinstance(move, WaitUntil)
            and isinstance(last, WaitUntil)
            and 0 < move.steps < limits.WAIT_UNTIL_STEPS - last.steps
        ):
            moves[-1] = WaitUntil(move.day, last.steps + move.steps)
        elif not isinstance(move, DayMark) and move != Wait(0):
            moves.append(move)
    return moves


def _turns(moves: list[Move], start: int, size: int) -> int:
    """How often these moves come in a row, each time with their days one later."""
    body = moves[start : start + size]
    for turn in count():
        expected = [WaitUntil(m.day + turn) if isinstance(m, WaitUntil) else m for m in body]
        found = moves[start + turn * size : start + (turn + 1) * size]
        if [replace(m, steps=0) if isinstance(m, WaitUntil) else m for m in found] != expected:
            break
    return turn


def _in_full(written: Snippet) -> str:
    beneath = f"({_in_full(written.inherited)})" if written.inherited else ""
    return re.sub(r"\binherited\b", lambda _: beneath, " ".join(written.text.split()))
