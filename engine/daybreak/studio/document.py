"""A designer's YAML file, edited so that its comments, its layout and all else in it stay as they were."""

import io
import re
from collections import Counter
from difflib import SequenceMatcher
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from daybreak.lab.show.origins import Keys
from daybreak.studio.tweak import is_short

_INDENTS = [(2, 4, 2), (2, 2, 0), (4, 6, 4), (4, 4, 2), (4, 2, 0), (3, 5, 3)]  # mapping, sequence, dash


class Document:
    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text = text.replace("\r\n", "\n")
        self._yaml = max(map(_yaml, _INDENTS), key=lambda yaml: _kept(text, _dumped(yaml, yaml.load(text))))
        self._data = self._yaml.load(text)
        self._untouched = _dumped(self._yaml, self._data)

    def put(self, keys: Keys, value: str) -> None:
        """`keys` end in a section, a name and a key."""
        *above, name, key = keys
        section, data = self._mapping(above), self._yaml.load(value)
        if isinstance(section.get(name), dict):
            _assign(section[name], key, data)
        else:
            _assign(section, name, data if is_short(key, value) else self._yaml.load(f"{{{key}: {value}}}"))

    def drop(self, keys: Keys) -> bool:
        """Take out an entry and the mappings that this leaves empty, unless a comment would go with it."""
        before = _dumped(self._yaml, self._data)
        self.take_out(keys)
        if _comments(_dumped(self._yaml, self._data)) == _comments(before):
            return True
        self._data = self._yaml.load(before)
        return False

    def take_out(self, keys: Keys) -> None:
        """As `drop`, but a comment that hung on it stays on a line of its own."""
        path = [self._data]
        for key in keys[:-1]:
            path.append(path[-1][key])
        for mapping, key in reversed(list(zip(path, keys, strict=True))):
            if isinstance(mapping, dict):  # and not a value that stands for its whole definition
                del mapping[key]
                if mapping:
                    break

    def discard(self, key: str, item: str) -> None:
        if isinstance(old := self._data[key], list) and len(old) > 1:
            del old[old.index(item)]
        else:
            del self._data[key]

    def append(self, key: str, item: str) -> None:
        if not isinstance(old := self._data.get(key), list):
            self._data[key] = CommentedSeq([old] if old else [])
        self._data[key].append(item)

    def text(self) -> str:
        """The library tidies spacing as it writes, so the lines that no edit touched are put back."""
        edited = _dumped(self._yaml, self._data)
        restored = _restored(self._text, self._untouched, edited)
        try:
            is_faithful = self._yaml.load(restored) == self._yaml.load(edited)
        except YAMLError:
            is_faithful = False
        return _with_comments(self._text, restored if is_faithful else edited).replace("\n", self._newline)

    def _mapping(self, keys: list[str]) -> Any:
        mapping = self._data
        for key in keys:
            if not isinstance(mapping.get(key), dict):
                mapping[key] = CommentedMap()
            mapping = mapping[key]
        return mapping


def _assign(mapping: Any, key: str, data: Any) -> None:
    """A list is edited in place, where it keeps its layout and the comments on its lines."""
    old = mapping.get(key)
    if isinstance(old, list) and isinstance(data, list) and data:
        matcher = SequenceMatcher(None, list(map(str, old)), list(map(str, data)), autojunk=False)
        for kind, start, end, first, last in reversed(matcher.get_opcodes()):
            if kind != "equal":
                common = min(end - start, last - first)
                for step in range(common):
                    old[start + step] = data[first + step]
                for _ in range(end - start - common):
                    del old[start + common]
                for item in reversed(data[first + common : last]):
                    old.insert(start + common, item)
    else:
        mapping[key] = data


def _yaml(indents: tuple[int, int, int]) -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100_000
    yaml.indent(*indents)
    return yaml


def _dumped(yaml: YAML, data: Any) -> str:
    yaml.dump(data, file := io.StringIO())
    return file.getvalue()


def _kept(old: str, new: str) -> int:
    return (Counter(old.splitlines()) & Counter(new.splitlines())).total()


def _comments(text: str) -> Counter[str]:
    return Counter(re.findall(r"(?<!\S)#.*", text))


def _with_comments(original: str, edited: str) -> str:
    """The library drops the comments that hang on what is taken out. They go back on lines of their own."""
    lost, old, new = _comments(original) - _comments(edited), original.split("\n"), edited.split("\n")
    for kind, start, end, _, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        for line in reversed(old[start:end]) if kind != "equal" else ():
            for comment in _comments(line) & lost:
                new.insert(last, line[: len(line) - len(line.lstrip())] + comment)
                lost[comment] -= 1
    return "\n".join(new)


def _restored(original: str, tidied: str, edited: str) -> str:
    """`edited`, with each run of lines that was only tidied written as in the original."""
    old, plain, new = (text.removesuffix("\n").split("\n") for text in (original, tidied, edited))
    blocks = SequenceMatcher(None, plain, new, autojunk=False).get_matching_blocks()
    moved = {start + step: to + step for start, to, size in blocks for step in range(size)}
    runs: list[tuple[int, int, list[str]]] = []
    for kind, start, end, first, last in SequenceMatcher(None, plain, old, autojunk=False).get_opcodes():
        if kind != "equal" and end - start == last - first:
            runs += [(start + step, start + step + 1, [old[first + step]]) for step in range(end - start)]
        elif kind != "equal":
            runs.append((start, end, old[first:last]))
    for start, end, lines in reversed(runs):
        at = moved.get(start, len(new) if start == len(plain) else None)
        if at is not None and all(moved.get(line) == at + line - start for line in range(start, end)):
            new[at : at + end - start] = lines
    return "\n".join(new) + "\n"
