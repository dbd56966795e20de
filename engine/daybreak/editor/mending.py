"""Leaves out the lines that make a file unreadable, so that the rest can still be asked about."""

import re
from math import inf

from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Place, Source
from daybreak.packs.reader import read_yaml

_MOST_LINES = 8
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def mended(text: str, keep: int = 0) -> str | None:
    """Every other character stays where it is. None if that takes the line `keep`, counted from 1."""
    for _ in range(_MOST_LINES):
        if (line := _broken_line(text)) == inf:
            return text
        # A quote or a bracket that is never closed is only noticed further down.
        above = Source("", text).lines[: int(line)]
        open_ones = [number for number, one in enumerate(above, 1) if unclosed(one)][-_MOST_LINES:]
        suspects = [number for number in (len(above), len(above) - 1, *open_ones) if 0 < number != keep]
        best = max((_blanked(text, number) for number in suspects), key=_broken_line, default=text)
        if _broken_line(best) <= line:
            return None
        text = best
    return None


def unclosed(line: str) -> str:
    """What would close its open brackets and quotes. An apostrophe inside a word opens nothing."""
    waiting: list[str] = []
    for found in re.finditer(r"""[()\[\]{}"]|(?<!\w)'|'(?!\w)""", line):
        if waiting[-1:] == [sign := found[0]]:
            waiting.pop()
        elif sign not in ")]}":
            waiting.append(_CLOSERS.get(sign, sign))
    return "".join(reversed(waiting))


def _broken_line(text: str) -> float:
    try:
        read_yaml(Source("", text), Problems())
    except Mistake as mistake:
        return mistake.place.line if mistake.place else 0
    except PackError:  # the loader tells of these, and goes on or gives up by itself
        pass
    return inf


def _blanked(text: str, number: int) -> str:
    place = Place(Source("", text), number, 1)
    start, length = place.source.offset_of(place), len(place.line_text)
    return text[:start] + " " * length + text[start + length :]
