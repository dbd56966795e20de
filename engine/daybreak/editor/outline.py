"""The outline of a file: its sections, their definitions, and the fields or rows of those."""

from typing import NamedTuple

from daybreak.editor.mending import mended
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Place, Source
from daybreak.packs.nodes import Entries, Node, Path, walk
from daybreak.packs.reader import read_yaml


class Symbol(NamedTuple):
    path: Path  # without any `change` before it
    about: str
    place: Place  # of its key
    last_line: int
    children: list["Symbol"]


def outline(text: str) -> list[Symbol]:
    try:
        return _symbols(read_yaml(Source("", mended(text) or ""), Problems()), ())
    except (Mistake, PackError):
        return []


def _symbols(node: Node, above: Path) -> list[Symbol]:
    found = []
    for key, value in node.pairs() if isinstance(node, Entries) else ():
        path = above if (above, key.text) == ((), "change") else (*above, key.text)
        if not key.text.strip() or key.text in ("about", "each", "was"):
            continue
        holds_more = (
            len(path) < 2
            or path[-1] in ("rows", "status")
            or (len(path) == 2 and path[0] in ("state", "tables"))
        )
        last = max(key.place.line, *(part.place.line for part in walk(value)))
        about, children = (
            value.about if isinstance(value, Entries) else "",
            _symbols(value, path) if holds_more else [],
        )
        found.append(Symbol(path or ("change",), about, key.place, last, children))
    return found
