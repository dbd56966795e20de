"""Markdown, in which a pack's words stay words."""

import re
from collections.abc import Iterable, Sequence

from daybreak.model.problems import printable


def escaped(text: str) -> str:
    """On one line. A start that would make a list of it is escaped too."""
    text = re.sub(
        r"[\\`*\[\]<>|#~&$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(" ".join(text.split()))
    )
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])(?= |-|=|$)", r"\1\\\2", text)


def code(text: str) -> str:
    text = printable(" ".join(text.split()))
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return text and (f"{fence} {text} {fence}" if "`" in text else f"`{text}`")


def prose(text: str) -> str:
    """An `about`, in which backticks mark names."""
    marked = re.split(r"(`[^`]+`)", " ".join(text.split()))
    return "".join(code(part[1:-1]) if turn % 2 else _spaced(part) for turn, part in enumerate(marked))


def _spaced(text: str) -> str:
    return " " * text.startswith(" ") + escaped(text) + " " * (text.endswith(" ") and bool(text.strip()))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already. A bar parts them even inside code, unless it is escaped."""
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
