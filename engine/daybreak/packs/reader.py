"""Builds the tree of a YAML or JSON file. It works from PyYAML's events, which guess no types."""

import json
import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import replace
from decimal import Decimal
from math import isfinite
from os.path import realpath
from pathlib import Path
from types import MappingProxyType
from typing import Any

import yaml

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems, bad_option
from daybreak.model.source import Place, Source
from daybreak.packs import traps
from daybreak.packs.nodes import Entries, Items, Node, Scalar, listed

# An editor's texts by their real paths, which are read in the place of the files.
unsaved: ContextVar[Mapping[Path, str]] = ContextVar("unsaved", default=MappingProxyType({}))


def shown_path(path: Path) -> str:
    path = path.absolute()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def lies_outside(path: Path, folder: Path) -> bool:
    """Whether a link takes this path out of the folder."""
    return not Path(realpath(path)).is_relative_to(realpath(folder))  # `resolve` fails on a circle of links


def read_bytes(path: Path, asked_at: Place, limit: int) -> bytes:
    name = shown_path(path)
    try:
        text = unsaved.get().get(Path(realpath(path))) if unsaved.get() else None
        if text is None and not path.is_file():
            raise Mistake(f"There is no file `{name}`.", asked_at)
        if (path.stat().st_size if text is None else len(text)) > limit:
            raise Mistake(f"`{name}` is larger than {limit:,} bytes.", asked_at)
        return path.read_bytes() if text is None else text.encode(errors="replace")
    except OSError as error:
        raise Mistake(f"`{name}` cannot be read: {error.strerror}.", asked_at) from None


def read_source(path: Path, asked_at: Place, home: Path | None = None) -> Source:
    """`home` is the folder that the file came with, if it may be a stranger's."""
    name, is_withheld = shown_path(path), bool(home and lies_outside(path, home))
    data = read_bytes(path, asked_at, limits.FILE_BYTES)
    try:
        return Source(name, data.decode(json.detect_encoding(data)), is_withheld=is_withheld)
    except UnicodeDecodeError as error:
        source = Source(name, error.object.decode(errors="replace"), is_withheld=is_withheld)
        place = source.place_at(len(error.object[: error.start].decode(errors="replace")))
        raise Mistake("This file is not in UTF-8. Save it again with UTF-8 as its encoding.", place) from None


def read_yaml(source: Source, problems: Problems) -> Node:
    if not yaml.__with_libyaml__:
        advice = "Install it from a wheel: pip install --force-reinstall --only-binary :all: pyyaml"
        raise bad_option(
            "install", "pyyaml", "Daybreak needs PyYAML with its C part, which this one lacks.", advice
        )
    problems.spend(limits.FILE_WORK + 20 * len(source.text), source.place_at(0))
    traps.check_pasted(source)
    try:
        return _YamlReader(source, problems).document()
    except yaml.MarkedYAMLError as error:
        raise traps.explain_yaml_error(error, source) from None
    except (yaml.reader.ReaderError, UnicodeEncodeError):
        odd = yaml.reader.Reader.NON_PRINTABLE.search(source.text)
        place = source.place_at(odd.start() if odd else 0)
        raise Mistake("YAML cannot hold the invisible character that stands here.", place) from None


class _YamlReader:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source, self.problems = source, problems
        self.events: Iterator[Any] = yaml.parse(source.text, yaml.CBaseLoader)
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and its height
        self.size = 0
        self.deepest = 0

    def document(self) -> Node:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self.events), 1, in_brackets=False)
                if not (isinstance(node, Scalar) and node.is_empty):
                    documents.append(node)
        if len(documents) > 1:
            raise Mistake(
                "A `---` line starts a second document. Put this in a file of its own.", documents[1].place
            )
        return documents[0] if documents else Entries(self.source.place_at(0))

    def _node(self, event: Any, depth: int, in_brackets: bool) -> Node:
        start, end = event.start_mark, event.end_mark
        width = end.column - start.column if end.line == start.line else 1
        place = Place(self.source, start.line + 1, start.column + 1, max(width, 1))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise Mistake(
                    f"`*{event.anchor}` repeats something that no `&{event.anchor}` has named.", place
                )
            node, size, height = self.anchors[event.anchor]
            self._count(size, depth + height, place)
            return node
        size_before, deepest_before, self.deepest = self.size, self.deepest, 0
        self._count(1, depth, place)
        if event.tag:
            raise Mistake(traps.TAG, place)
        if isinstance(event, yaml.ScalarEvent):
            node = Scalar(event.value, place, event.style or "")
            traps.check_scalar(node, in_brackets, self.problems)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(tuple(self._children(event, depth)), place)
        else:
            node = self._mapping(event, depth, place)
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_before)
        return node

    def _count(self, size: int, depth: int, place: Place) -> None:
        self.size, self.deepest = self.size + size, max(self.deepest, depth)
        if self.size > limits.YAML_VALUES:
            raise Mistake(
                f"This file holds more than {limits.YAML_VALUES:,} values, counting repeats.", place
            )
        self.problems.spend(size * limits.VALUE_WORK, place)
        if depth > limits.YAML_DEPTH:
            raise Mistake(traps.TOO_DEEP, place)

    def _children(self, opening: Any, depth: int) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._node(event, depth + 1, bool(opening.flow_style))

    def _mapping(self, opening: Any, depth: int, place: Place) -> Entries:
        children = list(self._children(opening, depth))
        own, merged = [], Entries(place)
        for before, key, value in zip(children[1::2], children[2::2], children[3::2], strict=False):
            if isinstance(value, Scalar) and value.is_empty:
                traps.check_neighbours(before, key, self.problems)
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not _is_merge(key, value):
                own.append((key, value))
                continue
            for mapping in reversed(listed(value)):  # of several, the first wins
                assert isinstance(mapping, Entries)
                merged.keys.update(mapping.keys)
                merged.values.update(mapping.values)
        entries = _entries(own, place, self.problems)
        return Entries(place, merged.values | entries.values, merged.keys | entries.keys)


def _is_merge(key: Node, value: Node) -> bool:
    """YAML's `<<`, which brings in the entries of other mappings."""
    is_marker = isinstance(key, Scalar) and (key.text, key.style) == ("<<", "")
    return (
        is_marker and not isinstance(value, Scalar) and all(isinstance(one, Entries) for one in listed(value))
    )


def _entries(pairs: list[tuple[Node, Node]], place: Place, problems: Problems) -> Entries:
    entries = Entries(place)
    for key, value in pairs:
        if not isinstance(key, Scalar):
            raise Mistake(traps.OPENING_BRACE, key.place)
        if key.text in entries:
            first = f"It first appears on line {entries.keys[key.text].place.line}."
            problems.error(f"`{key.text}` appears twice here. Keep one, or merge the two.", key.place, first)
            continue
        if isinstance(value, Scalar) and value.is_empty:
            value = replace(value, place=key.place)
        entries.keys[key.text], entries.values[key.text] = key, value
    return entries


def read_json(source: Source, problems: Problems) -> Node:
    """`json` keeps no positions, so they come from the text's tokens, which are in the same order."""
    tokens = re.finditer(r'"(?:[^"\\]|\\.)*"|[\[{]|[-+.\w]+', source.text)

    def node(data: Any) -> Node:
        token = next(tokens)
        place = source.place_at(token.start(), len(token[0]))
        if isinstance(data, tuple):
            return _entries([(node(key), node(value)) for key, value in data], place, problems)
        if isinstance(data, list):
            return Items(tuple(node(item) for item in data), place)
        if isinstance(data, float) and isfinite(data) and "e" in token[0].lower():
            return Scalar(format(Decimal(str(data)), "f"), place)
        return Scalar(data, place, '"') if token[0][0] == '"' else Scalar(token[0], place)

    try:
        return node(json.loads(source.text, object_pairs_hook=tuple, parse_int=str))
    except json.JSONDecodeError as error:
        advice = "JSON takes no comments, no comma after the last entry, and only double quotes."
        raise Mistake("This is not valid JSON.", source.place_at(error.pos), advice) from None
