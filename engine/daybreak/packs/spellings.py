"""Unicode can encode `é` in two ways, and editors differ. A word is spelt throughout as it was at first.

It is not simply normalised, since saves and programs know a name by the bytes of its definition.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar
from unicodedata import normalize

from daybreak.model.problems import Problems
from daybreak.packs.nodes import Entries, Items, Node, Path, Scalar, walk

N = TypeVar("N", bound=Node)

_WORD = re.compile(r"[^\s!-/:-@\[-^`{-~]+")  # as in the grammar


class Spellings:
    def __init__(self, files: Iterable[Entries] = (), problems: Problems | None = None) -> None:
        self._first: dict[str, str | None] = {}  # by normal form; None where each spelling is a name
        files = [file for file in files if not file.place.source.text.isascii()]
        defined: dict[Path, Scalar] = {}
        for path, key in (found for file in files for found in _names(file, ())):
            self.learn(key.text)
            # Definitions are told apart across files, and edits only within one.
            scope = (key.place.source.name,) if path[0] in ("change", "replace") else ()
            first = defined.setdefault((*scope, *(normalize("NFC", part) for part in path)), key)
            if first.text != key.text:
                self._first[normalize("NFC", key.text)] = None
                message = f"`{key.text}` looks like the name at {first.place}, but is encoded in another way."
                (problems or Problems()).warn(message, key.place, "They count as two names. Rename one.")
        for node in (node for file in files for node in walk(file) if isinstance(node, Scalar)):
            self.learn(node.text)

    def learn(self, text: str) -> None:
        for word in _WORD.findall(text):
            if not word.isascii():
                self._first.setdefault(normalize("NFC", word), word)

    def of_text(self, text: str) -> str:
        if text.isascii():
            return text
        return _WORD.sub(lambda word: self._first.get(normalize("NFC", word[0])) or word[0], text)

    def of_tree(self, node: N) -> N:
        """The same node, if no word in it changes."""
        if not self._first or node.place.source.text.isascii():
            return node
        if isinstance(node, Scalar):
            return node.spelt(self.of_text(node.text))
        if isinstance(node, Items):
            items = tuple(map(self.of_tree, node.items))
            return node if items == node.items else replace(node, items=items)
        assert isinstance(node, Entries)
        return node.with_pairs([(self.of_tree(key), self.of_tree(value)) for key, value in node.pairs()])


def _names(node: Node, path: Path) -> Iterator[tuple[Path, Scalar]]:
    """Every key with its path, and the rows that are given as a list."""
    if isinstance(node, Entries):
        for key, value in node.pairs():
            yield (*path, key.text), key
            yield from _names(value, (*path, key.text))
    elif isinstance(node, Items) and path[-1] == "rows":
        yield from (((*path, row.text), row) for row in node.items if isinstance(row, Scalar))
