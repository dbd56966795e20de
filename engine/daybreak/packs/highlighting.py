"""Finds the parts of a pack's text that an editor colours. Broken YAML is read as far as it goes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import yaml

from daybreak.language.parser import tokens
from daybreak.model.names import RESERVED
from daybreak.model.program import Declarations

_PROSE = ("about", "message", "chat", "text", "heading", "stamp")  # only what is in braces is an expression
_LITERALS = {"NUMBER": "number", "DURATION": "number", "TIME": "number", "TEXT": "string"}


class Span(NamedTuple):
    start: int
    end: int
    kind: str  # `key`, or a type of token in the language server protocol


def highlights(text: str, declared: Declarations) -> Iterator[Span]:
    """In the order of the text, and none overlaps another."""
    end, is_key, keys = 0, False, [""]
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, yaml.BaseLoader):
            yield from _comments(text, end, start := token.start_mark.index)
            end = token.end_mark.index
            if isinstance(token, yaml.BlockMappingStartToken | yaml.FlowMappingStartToken):
                keys.append("")
            elif isinstance(token, yaml.BlockSequenceStartToken):
                keys.append(keys[-1])
            elif isinstance(token, yaml.BlockEndToken | yaml.FlowMappingEndToken) and len(keys) > 1:
                keys.pop()
            elif isinstance(token, yaml.ScalarToken) and is_key:
                keys[-1] = token.value
                yield Span(start, end, "key")
            elif isinstance(token, yaml.ScalarToken):
                is_quoted = token.style in ("'", '"')
                is_prose = keys[-1] in _PROSE or (keys[-1] == "else" and "requires" in keys)
                read = _prose if is_prose else _expression
                yield from read(text, start + is_quoted, end - is_quoted, declared)
            is_key = isinstance(token, yaml.KeyToken)


def _comments(text: str, start: int, end: int) -> Iterator[Span]:
    return (Span(*found.span(), "comment") for found in re.compile("#.*").finditer(text, start, end))


def _prose(text: str, start: int, end: int, declared: Declarations) -> Iterator[Span]:
    for piece in re.compile(r"\{([^{}]*)\}|[^{}]+").finditer(text, start, end):
        yield from (
            _expression(text, *piece.span(1), declared) if piece[1] else [Span(*piece.span(), "string")]
        )


def _expression(text: str, start: int, end: int, declared: Declarations) -> Iterator[Span]:
    for terminal, first, last in tokens(text[start:end]):
        first, last = start + first, start + last
        word, is_field = text[first:last], text[first - 1 : first] == "." and text[first - 2 : first] != ".."
        if terminal in _LITERALS:
            yield Span(first, last, _LITERALS[terminal])
        elif is_field or not word[0].isalpha():
            continue
        elif terminal != "NAME" or word in RESERVED:
            yield Span(first, last, "keyword")
        elif text[last : last + 1] == "(" or declared.sections.get(word) == "formulas":
            yield Span(first, last, "function")
        elif declared.has_value(word) or declared.rows_called(word):
            yield Span(first, last, "enumMember" if declared.rows_called(word) else "parameter")
