"""Writes a trail of moves as a scenario file that a designer can read, run and keep."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from daybreak.lab.probe.setups import Settings
from daybreak.lab.probe.trials import Move, Reach, Remark, Send, Wait, WaitUntil
from daybreak.model import limits, literals, types
from daybreak.model.source import Snippet
from daybreak.model.types import Kind, ListOf, MapOf, Quantity, Table, Type
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, Pack, enclosing_pack, shipped_packs

_LONGEST_LOOP = 12  # moves in its body
_LEAST_TURNS = 3


def free_names(rules: Rules, wanted: list[str]) -> list[str]:
    """Each name, with a number after it if the packs already use it."""
    vocabulary = rules
    taken = {*vocabulary.value_names(), *(row for table in vocabulary.tables.values() for row in table.rows)}
    return [
        next(n for turn in count(1) if (n := name + str(turn) * (turn > 1)) not in taken) for name in wanted
    ]


def scenario_text(
    rules: Rules, name: str, about: str, settings: Settings, seed: int, trail: list[Move], path: Path
) -> str:
    lines = [f"name: {_yaml(name)}", f"about: {_yaml(about)}"]
    packs = [_pack_name(pack, path.resolve().parent) for pack in rules.packs[1:]]
    lines.append(
        f"packs: [{', '.join(p if re.fullmatch(r'[-./a-zA-Z0-9_]+', p) else _quoted(p) for p in packs)}]"
    )
    if seed:
        lines.append(f"seed: {seed}")
    if settings:
        lines += ["params:", *(f"  {param}: {value}" for param, value in settings)]
    if players := list(dict.fromkeys(move.player for move in trail if isinstance(move, Send))):
        lines.append(f"players: [{', '.join(players)}]")
    steps = [f"  {line}" for line in _Script(rules).lines(_tidied(trail))]
    return "\n".join([*lines, "steps:" if steps else "steps: []", *steps]) + "\n"


def _pack_name(pack: Pack, folder: Path) -> str:
    """A file that is kept among the packs names them by relative paths, so that they can move together."""
    home = enclosing_pack(folder)
    namesakes = [folder / pack.name, *([home.parent / pack.name] if home else [])]
    is_hidden = any((other / MANIFEST).is_file() and other.resolve() != pack.folder for other in namesakes)
    if (shipped := shipped_packs().get(pack.name)) and shipped.resolve() == pack.folder and not is_hidden:
        return pack.name
    is_beside = home and pack.folder.is_relative_to(home.parent)
    return Path(os.path.relpath(pack.folder, folder) if is_beside else pack.folder).as_posix()


def _tidied(trail: list[Move]) -> list[Move]:
    """Without its marks, and with waits that follow each other made one."""
    moves: list[Move] = []
    for move in trail:
        last = moves[-1] if moves else None
        if (
            isinstance(move, WaitUntil)
            and isinstance(last, WaitUntil)
            and 0 < move.steps < limits.WAIT_UNTIL_STEPS - last.steps
        ):
            moves[-1] = WaitUntil(move.day, last.steps + move.steps)
        elif not isinstance(move, Reach) and move != Wait(0):
            moves.append(move)
    return moves


class _Script:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.counter = rules, free_names(rules, ["i"])[0]
        written = rules.tree.mapping("view").scalar("days")
        self.days = _in_full(written) if written else ""
        if re.search(r"\b(if|and|or|not|in)\b", self.days):
            self.days = f"({self.days})"

    def lines(self, moves: list[Move]) -> Iterator[str]:
        start = 0
        while start < len(moves):
            loops = ((size, _turns(moves, start, size)) for size in range(1, _LONGEST_LOOP + 1))
            size, turns = max(loops, key=lambda loop: loop[0] * (loop[1] - 1))
            if turns < _LEAST_TURNS:
                size, turns, move = 1, 1, moves[start]
                yield f"# {move.text}" if isinstance(move, Remark) else f"- {_yaml(self._step(move))}"
            else:
                body = moves[start : start + size]
                first = next((move.day for move in body if isinstance(move, WaitUntil)), 1)
                yield from (f"- for: {self.counter} in {first}..{first + turns - 1}", "  do:")
                yield from (f"    - {_yaml(self._step(move, first))}" for move in body)
            start += size * turns

    def _step(self, move: Move, first_of_loop: int | None = None) -> str:
        if isinstance(move, Send):
            slots = self.rules.commands[move.command].arguments.values()
            given = (
                self._argument(value, slot.type) for value, slot in zip(move.arguments, slots, strict=True)
            )
            return f"{move.player}.{move.command}({', '.join(given)})"
        if isinstance(move, Wait):
            return f"wait {literals.show_duration(move.milliseconds)}"
        assert isinstance(move, WaitUntil)
        if first_of_loop is None:
            return f"wait until {self.days} >= {move.day}"
        later = move.day - first_of_loop
        return f"wait until {self.days} >= {self.counter}{f' + {later}' * bool(later)}"

    def _argument(self, value: Any, type: Type, is_nested: bool = False) -> str:
        type = types.present(type)
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(type, ListOf):
            return f"[{', '.join(self._argument(item, type.item, True) for item in value)}]"
        if isinstance(type, MapOf):
            pairs = (
                f"{self._argument(k, type.key, True)}: {self._argument(v, type.item, True)}"
                for k, v in value.items()
            )
            return f"{{{', '.join(pairs)}}}"
        if isinstance(type, Quantity):
            if type.unit == "time":
                return str(value)
            return literals.show_duration(value) if type.unit == "duration" else literals.show_number(value)
        return self._named(value, types.options(type), is_nested)

    def _named(self, name: str, groups: tuple[Table | Kind, ...], is_nested: bool) -> str:
        quoted = f"'{name}'" if '"' in name else f'"{name}"'
        if table := next((g for g in groups if isinstance(g, Table) and name in g.rows), None):
            return f"{table.name}[{quoted}]" if self.rules.has_value(name) else name
        kinds = [group for group in groups if isinstance(group, Kind)]
        if kinds == [self.rules.player]:
            return name
        if kinds and is_nested:
            return " otherwise ".join(f"{kind.name}[{quoted}]" for kind in kinds)
        return quoted


def _turns(moves: list[Move], start: int, size: int) -> int:
    """How often these moves come in a row, each time with their days one later."""
    body = moves[start : start + size]
    for turn in count():
        expected = [WaitUntil(m.day + turn) if isinstance(m, WaitUntil) else m for m in body]
        found = moves[start + turn * size :][:size]
        if [replace(m, steps=0) if isinstance(m, WaitUntil) else m for m in found] != expected:
            break
    return turn


def _in_full(written: Snippet) -> str:
    beneath = f"({_in_full(written.inherited)})" if written.inherited else ""
    return re.sub(r"\binherited\b", lambda _: beneath, " ".join(written.text.split()))


def _yaml(text: str) -> str:
    return text if text[0].isalpha() and not re.search(r": | #|:$", text) else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
