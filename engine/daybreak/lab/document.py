"""A designer's YAML file, edited as text, so that every line that an edit does not concern stays as it is."""

import re
from difflib import SequenceMatcher
from textwrap import indent
from typing import Any

import yaml
from yaml import MappingNode, ScalarNode, SequenceNode

from daybreak.lab.inline_yaml import yaml_entry, yaml_text, yaml_value
from daybreak.lab.show.origins import Keys
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.packs.reader import read_yaml


class Document:
    """Values are given as inline_yaml.py has them. A line that goes and has a comment becomes a comment.

    Raises `yaml.YAMLError` where the text cannot take an edit.
    """

    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"

    @property
    def text(self) -> str:
        return self._text.replace("\n", self._newline)

    def comments(self, keys: Keys = ()) -> list[str]:
        """Those on the lines of this entry, or with no keys all."""
        span = self._span(*self._way(keys)[-1]) if keys else (0, len(self._text))
        return [line[bare.index("#") :] for line, bare in self._commented_lines(*span)]

    def put(self, keys: Keys, value: str) -> None:
        way = self._way(keys)
        for key in reversed(keys[len(way) + 1 :]):
            value = yaml_entry(key, value)
        node = _child(*way[-1]) if way else self._root()
        if len(way) == len(keys):
            self._overwrite(keys, value)
        elif isinstance(node, MappingNode):
            key = keys[len(way)]
            entry = f"{yaml_text(key)}: {_one_line(value)}" if node.flow_style else yaml_entry(key, value)
            self._insert(node, len(node.value), entry, at_the_end=not way)
        elif way:
            self._overwrite(keys[: len(way)], yaml_entry(keys[len(way)], value))
        else:
            self._text += yaml_entry(keys[0], value)

    def delete(self, keys: Keys, keep_holder: bool = False) -> None:
        """With the mappings that this leaves empty, unless what holds it means something by being there."""
        if len(way := self._way(keys)) < len(keys):
            return
        if keep_holder and len(way[-1][0].value) == 1:
            self.put(keys[:-1], "{}")
        else:
            self._delete(*next((step for step in reversed(way) if len(step[0].value) > 1), way[0]))

    def append(self, keys: Keys, item: str) -> None:
        way = self._way(keys)
        old = _child(*way[-1]) if len(way) == len(keys) else None
        if isinstance(old, SequenceNode):
            self._insert(old, len(old.value), item)
        else:
            self.put(keys, "".join(f"- {one}\n" for one in [old and old.value, item] if one))

    def discard(self, keys: Keys, item: str) -> None:
        old = _child(*self._way(keys)[-1])
        if isinstance(old, SequenceNode) and len(old.value) > 1:
            self._delete(old, [one.value for one in old.value].index(item))
        else:
            self.delete(keys)

    def _root(self) -> Any:
        return yaml.compose(self._text, yaml.BaseLoader)

    def _way(self, keys: Keys) -> list[tuple[Any, int]]:
        """Each mapping, and the index of the key in it, as far as the keys lead."""
        way, node = [], self._root()
        for key in keys:
            names = [name.value for name, _ in node.value] if isinstance(node, MappingNode) else []
            if key not in names:
                break
            way.append((node, names.index(key)))
            node = _child(*way[-1])
        return way

    def _overwrite(self, keys: Keys, value: str) -> None:
        parent, index = self._way(keys)[-1]
        key, old = parent.value[index]
        new = yaml.compose(value, yaml.BaseLoader)
        if (
            isinstance(old, SequenceNode)
            and isinstance(new, SequenceNode)
            and old.value
            and new.value
            and new.flow_style
        ):
            self._update_list(
                keys, [value[item.start_mark.index : item.end_mark.index] for item in new.value]
            )
            return
        start, end = self._text.index(":", key.end_mark.index) + 1, self._end(old)
        if parent.flow_style or not (value.endswith("\n") or "\n" in self._text[start:end]):
            is_empty = not self._text[start:end].strip()
            value = _one_line(value) if parent.flow_style else value
            self._splice(start if is_empty else old.start_mark.index, max(start, end), " " * is_empty + value)
            return
        first, last = self._lines(start, end)
        if value.endswith("\n") and "\n" not in self._text[start:end]:  # its comment stays beside its key
            self._splice(last, last, indent(value, " " * (key.start_mark.column + 2)))
            self._splice(start, max(start, end), "")
            return
        self._splice(
            first,
            last,
            self._commented(first, last) + indent(yaml_entry(key.value, value), " " * key.start_mark.column),
        )

    def _update_list(self, keys: Keys, items: list[str]) -> None:
        """Item by item, so that each keeps its line. A curve's point is known by where it lies."""

        def old() -> Any:
            return _child(*self._way(keys)[-1])

        nodes = [yaml.compose(item, yaml.BaseLoader) for item in items]
        matcher = SequenceMatcher(None, [*map(_first_text, old().value)], [*map(_first_text, nodes)])
        for _, start, end, first, last in reversed(matcher.get_opcodes()):
            common = min(end - start, last - first)
            for item in reversed(items[first + common : last]):
                self._insert(old(), start + common, item)
            for index in reversed(range(start + common, end)):
                self._delete(old(), index)
            for index, item in enumerate(items[first : first + common], start):
                if _one_line(self._text[slice(*(span := self._span(old(), index)))]) != _one_line(item):
                    self._splice(*span, item)

    def _insert(self, parent: Any, index: int, text: str, at_the_end: bool = False) -> None:
        if parent.flow_style:
            self._insert_in_brackets(parent, index, text)
            return
        at, _ = self._lines(start := self._span(parent, 0)[0], start)
        margin = self._text[at:start]
        if index:
            at = len(self._text) if at_the_end else self._lines(*self._span(parent, index - 1))[1]
            at += len(
                re.findall(rf"\A(?: {{{len(margin) + 1},}}#.*\n)*", self._text[at:])[0]
            )  # deeper comments
        else:  # the comments above the first item are its own
            at = len(re.sub(r"(?m)(^ *#.*\n)*\Z", "", self._text[:at], count=1))
        self._splice(at, at, indent(text.removesuffix("\n") + "\n", margin))

    def _insert_in_brackets(self, parent: Any, index: int, text: str) -> None:
        if index < len(parent.value):
            at = self._span(parent, index)[0]
            margin = self._text[self._lines(at, at)[0] : at]
            self._splice(at, at, f"{text}, " if margin.strip() else f"{text},\n{margin}")
        else:
            at = self._span(parent, index - 1)[1] if index else parent.end_mark.index - 1
            self._splice(at, at, ", " * bool(index) + text)

    def _delete(self, parent: Any, index: int) -> None:
        start, end = self._span(parent, index)
        first, last = self._lines(start, end)
        has_own_lines = (
            re.fullmatch(r"\s*,?\s*(#.*)?\n", self._text[end:last]) and not self._text[first:start].strip()
        )
        if not parent.flow_style or has_own_lines:
            self._splice(first, last, self._commented(first, last))
        elif comma := re.match(r"\s*, *", self._text[end:]):
            self._splice(start, end + comma.end(), "")
        else:
            self._splice(len(self._text[:start].rstrip(" ").removesuffix(",")), end, "")

    def _span(self, parent: Any, index: int) -> tuple[int, int]:
        first = parent.value[index][0] if isinstance(parent, MappingNode) else parent.value[index]
        return first.start_mark.index, max(self._end(_child(parent, index)), self._end(first))

    def _end(self, node: Any) -> int:
        """The parser counts the blank lines and the comments after a block as a part of it."""
        if isinstance(node, ScalarNode) or node.flow_style:
            return len(self._text[: node.end_mark.index].rstrip())
        return self._span(node, len(node.value) - 1)[1]

    def _lines(self, start: int, end: int) -> tuple[int, int]:
        return self._text.rfind("\n", 0, start) + 1, self._text.index("\n", max(end - 1, start)) + 1

    def _commented(self, start: int, end: int) -> str:
        """Those of these lines that have a comment, each made a comment from its start."""
        lines = (line for line, _ in self._commented_lines(start, end))
        return "".join(re.sub(r"^( *)(?=[^ #])", r"\1# ", line) + "\n" for line in lines)

    def _commented_lines(self, start: int, end: int) -> list[tuple[str, str]]:
        """Each as it is, and with every `#` blanked that stands inside a value."""
        blanked = list(self._text)
        for token in yaml.scan(self._text, yaml.BaseLoader):
            for at in range(token.start_mark.index, token.end_mark.index):
                blanked[at] = blanked[at].replace("#", " ")
        first, last = self._lines(start, end)
        pairs = zip(self._text[first:last].split("\n"), "".join(blanked[first:last]).split("\n"), strict=True)
        return [(line, bare) for line, bare in pairs if "#" in bare]

    def _splice(self, start: int, end: int, text: str) -> None:
        self._text = self._text[:start] + text + self._text[end:]


def _child(parent: Any, index: int) -> Any:
    return parent.value[index][1] if isinstance(parent, MappingNode) else parent.value[index]


def _first_text(node: Any) -> str:
    return str(node.value) if isinstance(node, ScalarNode) or not node.value else _first_text(_child(node, 0))


def _one_line(value: str) -> str:
    return yaml_value(read_yaml(Source("", value), Problems()))
