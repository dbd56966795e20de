"""A line such as `/word word 5 "two words"`, as the command and arguments that a pack declares for it."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Any

from daybreak.host import names
from daybreak.host.messages import is_too_deep
from daybreak.model import literals, types
from daybreak.model.errors import Refused
from daybreak.model.problems import Mistake, nearest
from daybreak.model.program import Command
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity, Table, Type

Words = tuple[str, ...]

_WORD = re.compile(r'"([^"]*)"(?!\S)|\S+')
_DIGITS = r"\d[\d,_]{0,30}(?:\.\d{1,30})?"
_NUMBER = re.compile(rf"(-?)({_DIGITS}%?)", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?%?", re.ASCII)
_DURATION = re.compile(r"(?:\d{1,15}(?:\.\d{1,9})? ?(?:ms|[smhd]) ?){1,5}", re.ASCII)


def read_line(line: str, commands: Iterable[Command], players: Collection[str]) -> tuple[Command, list[Any]]:
    """The longest opening words win, and the last argument takes the rest of the line. Raises `Refused`."""
    words = list(_WORD.finditer(line))
    typed = {tuple(command.chat.split()): command for command in commands if command.chat}
    opening = tuple(word[0].lower() for word in words[: max(map(len, typed), default=1)])
    known = next((opening[:n] for n in range(len(opening), 0, -1) if opening[:n] in typed), None)
    if known is None:
        raise _unknown(line, opening, list(typed))
    command, given = typed[known], words[len(known) :]
    wanted = len(command.arguments)
    longer = [other for other in typed if other != known and other[: len(known)] == known]
    if given and not wanted and longer:
        raise _unknown(line, opening, longer, known)
    if len(given) < wanted or (given and not wanted):
        raise Refused(f"Type it as `{usage(command)}`.", "bad_arguments")
    texts = [word[0] if word[1] is None else word[1] for word in given[:wanted]]
    if len(given) > wanted:
        texts[-1] = line[given[wanted - 1].start() :].strip()
    slots = command.arguments.values()
    try:
        return command, [_value(text, slot.type, players) for text, slot in zip(texts, slots, strict=True)]
    except Mistake as mistake:
        raise Refused(f"{mistake.message} Type it as `{usage(command)}`.", "bad_arguments") from None


def _unknown(line: str, opening: Words, lines: list[Words], *shorter: Words) -> Refused:
    """The shorter lines are listed and never guessed, since more was typed than they take."""
    offered = [" ".join(words) for words in (*shorter, *lines)]
    kin = [" ".join(words) for words in (*shorter, *lines) if words[:1] == opening[:1]]
    if guess := _nearest_line(opening, lines) or (not kin and nearest(" ".join(opening), offered, 0.75)):
        hint = f" Did you mean `{guess}`?"
    else:
        hint = f" Choose from: {', '.join(kin or offered)}." * bool(offered)
    return Refused(f"There is no chat command like `{line.strip():.60}`.{hint}", "unknown_command")


def _nearest_line(opening: Words, lines: list[Words]) -> str | None:
    """Word by word, or a long first word that is right would make any second word seem near."""
    for length in range(len(opening), 0, -1):
        near = [
            " ".join(words)
            for words in lines
            if len(words) == length and all(nearest(a, [b]) for a, b in zip(opening, words, strict=False))
        ]
        if near:
            return nearest(" ".join(opening[:length]), near, 0)
    return None


def usage(command: Command) -> str:
    return " ".join([command.chat, *(name.upper() for name in command.arguments)])


def _value(text: str, type: Type, players: Collection[str]) -> Any:
    """As JSON would give it. What does not read as its type stays text, for the engine to refuse."""
    if isinstance(type, Maybe):
        return None if text.lower() == "none" else _value(text, type.inner, players)
    if type is types.SWITCH:
        return literals.SWITCH_WORDS.get(text.lower(), text)
    if isinstance(type, Quantity) and type.unit == "number" and (number := _NUMBER.fullmatch(text)):
        if "," in text and not _THOUSANDS.fullmatch(number[2]):
            raise Mistake(f"A comma is misplaced in `{text}`: commas part thousands, as in 1,000.")
        return literals.read_number(number[2]) * (-1 if number[1] else 1)
    if isinstance(type, Quantity) and type.unit == "duration" and _DURATION.fullmatch(text):
        return literals.read_duration(text)
    if isinstance(type, ListOf | MapOf) and text.startswith(("[", "{")):
        try:
            return text if is_too_deep(data := json.loads(text)) else data
        except (ValueError, RecursionError):
            return text
    if isinstance(type, ListOf):
        return [_value(item.strip(), type.item, players) for item in text.split(",") if item.strip()]
    return _player(text, type, players) if any(o.name == "players" for o in types.options(type)) else text


def _player(text: str, type: Type, players: Collection[str]) -> str:
    """In any case or encoding, unless it names a row as it is."""
    if any(isinstance(option, Table) and text in option.rows for option in types.options(type)):
        return text
    if len(twins := names.twins_of(text, players)) > 1:
        raise Mistake(f"`{text}` could be {' or '.join(f'`{twin}`' for twin in twins)}.")
    return twins[0] if twins else text
