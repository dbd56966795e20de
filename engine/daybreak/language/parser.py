"""Reads text into the syntax tree, and says in plain words why when it cannot."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, reduce
from typing import Any, Literal, TypeVar

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from daybreak.language.typos import advice_on_quotes, explain_syntax
from daybreak.model import limits, literals, syntax
from daybreak.model.names import name_fault
from daybreak.model.problems import Mistake
from daybreak.model.source import Snippet
from daybreak.model.syntax import Node

Form = Literal["value", "effect", "step", "send", "measure", "loop", "type", "message"]
T = TypeVar("T")

_TEXT_PIECE = re.compile(r"""\{\{|\}\}|\{((?:"[^"]*"|'[^']*'|[^{}"'])*)\}|[{}]""")
# The analysed grammar is kept in a virtual environment, which is trusted as far as the code in it.
# Lark would pick a folder that all users share, and a file inside the package would outlive an uninstall.
_CACHE = sys.prefix != sys.base_prefix and f"{sys.prefix}/daybreak-grammar.cache"


class _Unreadable(Exception):
    def __init__(self, message: str, start: int, end: int) -> None:
        self.message, self.start, self.end = message, start, end


def parse(snippet: Snippet, form: Form) -> Node:
    if len(snippet.text) > limits.EXPRESSION_LENGTH:
        raise Mistake(f"This is longer than {limits.EXPRESSION_LENGTH:,} characters.", snippet.place)
    try:
        return _parse(snippet.text, form)
    except _Unreadable as error:
        notes = advice_on_quotes(snippet) if form == "value" else []
        raise Mistake(error.message, snippet.locate(error.start, error.end), *notes) from None


def names_in(snippet: Snippet, form: Form) -> list[str]:
    """The bare names that a snippet mentions, with those of the text that it inherits."""
    names = [node.text for node in parse(snippet, form).walk() if isinstance(node, syntax.Name)]
    if snippet.inherited and "inherited" in names:
        names += names_in(snippet.inherited, form)
    return names


def build_parser(strict: bool = False) -> Lark:
    return Lark.open_from_package(
        __package__,
        "grammar.lark",
        parser="lalr",
        start=["value", "effect", "step", "send", "measure", "loop", "type"],
        transformer=_Nodes(),
        strict=strict,
        cache=False if strict else _CACHE,
    )


_parser = cache(build_parser)


def tokens(text: str) -> Iterator[tuple[str, int, int]]:
    """The terminal, start and end of each. It does without the parser's context, so any text will do."""
    return ((str(token.lastgroup), *token.span()) for token in _terminals().finditer(text))


@cache
def _terminals() -> re.Pattern[str]:
    ranked = sorted(_parser().terminals, key=lambda terminal: -terminal.priority)
    return re.compile("|".join(f"(?P<{one.name}>{one.pattern.to_regexp()})" for one in ranked))


@lru_cache(maxsize=20_000)
def _parse(text: str, form: Form) -> Node:
    if form == "message":
        return syntax.Text(0, len(text), _text_parts(text, 0))
    try:
        tree: Any = _parser().parse(text, start=form)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        start = len(text) if ended else error.pos_in_stream or 0
        raise _Unreadable(*explain_syntax(text, start, form)) from None
    _check_shape(tree, text, 1, in_list=False)
    assert isinstance(tree, Node)
    return tree


def _check_shape(node: Node, text: str, depth: int, in_list: bool) -> None:
    if depth > limits.EXPRESSION_DEPTH:
        message = f"This has more than {limits.EXPRESSION_DEPTH} levels. Give some parts a name with `let`."
        raise _Unreadable(message, node.start, node.end)
    if in_list and isinstance(node, syntax.Number) and "," in (digits := text[node.start : node.end]):
        one, two = digits.replace(",", ""), digits.replace(",", ", ")
        message = f"`{digits}` could be one number or several. Write `{one}` or `{two}`."
        raise _Unreadable(message, node.start, node.end)
    in_list |= isinstance(node, syntax.Call | syntax.List | syntax.Emit | syntax.Run | syntax.Command)
    if not isinstance(node, syntax.Text):  # whose parts were checked as they were parsed
        for child in node.children():
            _check_shape(child, text, depth + 1, in_list)


def _text_parts(text: str, offset: int) -> tuple[str | Node, ...]:
    parts: list[str | Node] = []
    cursor = 0
    for piece in _TEXT_PIECE.finditer(text):
        parts.append(text[cursor : piece.start()])
        cursor = piece.end()
        if piece[1] is not None:
            # Padding keeps the positions of the inner nodes true to the outer text.
            parts.append(_parse(" " * (offset + piece.start(1)) + piece[1], "value"))
        elif len(piece[0]) == 2:
            parts.append(piece[0][0])
        else:
            message = f"This `{piece[0]}` has no partner. For a plain brace, write `{piece[0] * 2}`."
            raise _Unreadable(message, offset + piece.start(), offset + cursor)
    return tuple(part for part in [*parts, text[cursor:]] if part)


def _span(*parts: Any) -> tuple[int, int]:
    present = [part for part in parts if part is not None]
    return _extent(present[0])[0], _extent(present[-1])[1]


def _extent(part: Any) -> tuple[int, int]:
    return (
        part.brackets or (part.start, part.end) if isinstance(part, Node) else (part.start_pos, part.end_pos)
    )


def _word(token: Token) -> syntax.Word:
    if fault := name_fault(token):
        raise _Unreadable(fault, *_span(token))
    return syntax.Word(*_span(token), str(token))


def _literal(read: Callable[[str], T], token: Token) -> T:
    try:
        return read(token)
    except Mistake as mistake:
        raise _Unreadable(mistake.message, *_span(token)) from None


@v_args(inline=True)
class _Nodes(Transformer[Token, Node]):
    """One method for each alias in the grammar."""

    def name(self, token: Token) -> Node:
        return syntax.Name(*_span(token), _word(token).text)

    def number(self, token: Token) -> Node:
        whole = "." not in token and "%" not in token
        return syntax.Number(*_span(token), _literal(literals.read_number, token), whole)

    def duration(self, token: Token) -> Node:
        return syntax.Duration(*_span(token), _literal(literals.read_duration, token))

    def time(self, token: Token) -> Node:
        return syntax.Time(*_span(token), _literal(literals.read_clock_face, token))

    def text(self, token: Token) -> Node:
        start, end = _span(token)
        return syntax.Text(start, end, _text_parts(token[1:-1], start + 1))

    def group(self, opening: Token, inner: Node, closing: Token) -> Node:
        inner.brackets = _span(opening, closing)
        return inner

    def field(self, base: Node, _dot: Token, name: Token) -> Node:
        return syntax.Field(*_span(base, name), base, _word(name))

    def index(self, base: Node, _opening: Token, key: Node, closing: Token) -> Node:
        return syntax.Index(*_span(base, closing), base, key)

    def call(self, name: Token, _opening: Token, arguments: tuple[Node, ...] | None, closing: Token) -> Node:
        return syntax.Call(*_span(name, closing), _word(name), arguments or ())

    def minus(self, sign: Token, operand: Node) -> Node:
        return syntax.Minus(*_span(sign, operand), operand)

    def negation(self, keyword: Token, operand: Node) -> Node:
        return syntax.Not(*_span(keyword, operand), operand)

    def arithmetic(self, left: Node, operator: Token, right: Node) -> Node:
        return syntax.Arithmetic(*_span(left, right), left, str(operator), right)

    def power(self, base: Node, _sign: Token, exponent: Node) -> Node:
        return syntax.Power(*_span(base, exponent), base, exponent)

    def both(self, left: Node, right: Node) -> Node:
        return syntax.Logic(*_span(left, right), left, "and", right)

    def either(self, left: Node, right: Node) -> Node:
        return syntax.Logic(*_span(left, right), left, "or", right)

    def comparison(self, *chain: Any) -> Node:
        links: list[Node] = [
            syntax.Comparison(
                *_span(left, right), left, str(sign), right, left is not chain[0], right is not chain[-1]
            )
            for left, sign, right in zip(chain[::2], chain[1::2], chain[2::2], strict=False)
        ]
        return reduce(self.both, links)

    def member(self, item: Node, collection: Node) -> Node:
        return syntax.Membership(*_span(item, collection), item, collection, negated=False)

    def not_member(self, item: Node, collection: Node) -> Node:
        return syntax.Membership(*_span(item, collection), item, collection, negated=True)

    def otherwise(self, first: Node, fallback: Node) -> Node:
        return syntax.Otherwise(*_span(first, fallback), first, fallback)

    def conditional(self, keyword: Token, condition: Node, then: Node, otherwise: Node) -> Node:
        return syntax.Conditional(*_span(keyword, otherwise), condition, then, otherwise)

    def range(self, low: Node, high: Node) -> Node:
        return syntax.Range(*_span(low, high), low, high)

    def list_of(self, opening: Token, items: tuple[Node, ...] | None, closing: Token) -> Node:
        if items and isinstance(items[0], syntax.Generator) and not items[0].brackets:
            return self.group(opening, items[0], closing)
        return syntax.List(*_span(opening, closing), items or ())

    def map_of(self, opening: Token, pairs: tuple[tuple[Node, Node], ...] | None, closing: Token) -> Node:
        return syntax.Map(*_span(opening, closing), pairs or ())

    def map_generator(
        self, opening: Token, pair: tuple[Node, Node], _for: Token, loop: syntax.Loop, closing: Token
    ) -> Node:
        return syntax.MapGenerator(*_span(opening, closing), *pair, loop)

    def loop(self, variable: Token, source: Node, condition: Node | None, order: Node | None) -> Node:
        span = _span(variable, source, condition, order)
        return syntax.Loop(*span, _word(variable), source, condition, order)

    def generator(self, item: Node, loop: syntax.Loop) -> Node:
        return syntax.Generator(*_span(item, loop), item, loop)

    def arguments(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    pairs = pair = new_fields = arguments

    def assign(self, target: Node, operator: Token, value: Node) -> Node:
        return syntax.Assign(*_span(target, value), target, str(operator), value)

    def let(self, keyword: Token, name: Token, _equals: Token, value: Node) -> Node:
        return syntax.Let(*_span(keyword, value), _word(name), value)

    def emit(
        self, keyword: Token, name: Token, _opening: Token, arguments: tuple[Node, ...] | None, closing: Token
    ) -> Node:
        return syntax.Emit(*_span(keyword, closing), _word(name), arguments or ())

    def create(self, keyword: Token, kind: Token, id: Node | None, name: Any, fields: Any) -> Node:
        span = _span(keyword, kind, name, fields and fields[-1][1])
        return syntax.Create(*span, _word(kind), id, name, fields or ())

    def new_id(self, id: Node) -> Node:
        return id

    def new_name(self, name: Token) -> Node:
        return _word(name)

    def new_field(self, name: Token, value: Node) -> tuple[Node, Node]:
        return _word(name), value

    def remove(self, keyword: Token, thing: Node) -> Node:
        return syntax.Remove(*_span(keyword, thing), thing)

    def restart(self, keyword: Token, target: Node) -> Node:
        return syntax.Restart(*_span(keyword, target), target)

    def checkpoint(self, keyword: Token) -> Node:
        return syntax.Checkpoint(*_span(keyword))

    def run(self, name: Token, _opening: Token, arguments: tuple[Node, ...] | None, closing: Token) -> Node:
        return syntax.Run(*_span(name, closing), _word(name), arguments or ())

    def command(
        self, player: Node, _dot: Token, name: Token, _opening: Token, arguments: Any, closing: Token
    ) -> Node:
        return syntax.Command(*_span(player, closing), player, _word(name), arguments or ())

    def refuse(self, keyword: Token, command: syntax.Command, reason: Node | None) -> Node:
        return syntax.Refuse(*_span(keyword, command, reason), command, reason)

    def expect(self, keyword: Token, condition: Node) -> Node:
        return syntax.Expect(*_span(keyword, condition), condition)

    def wait(self, keyword: Token, duration: Node) -> Node:
        return syntax.Wait(*_span(keyword, duration), duration)

    def wait_until(self, keyword: Token, condition: Node) -> Node:
        return syntax.WaitUntil(*_span(keyword, condition), condition)

    def at_the_end(self, value: Node) -> Node:
        return syntax.Measure(*_span(value), value, None, None)

    def at_each(self, value: Node, occasion: Node) -> Node:
        return syntax.Measure(*_span(value, occasion), value, occasion, None)

    def when(self, value: Node, condition: Node) -> Node:
        return syntax.Measure(*_span(value, condition), value, None, condition)

    def time_until(self, keyword: Token, condition: Node) -> Node:
        return self.when(syntax.Name(*_span(keyword), "now"), condition)

    def named_type(self, name: Token, places: Token | None) -> Node:
        count = _literal(literals.read_number, places) if places else None
        return syntax.NamedType(*_span(name, places), str(name), count)

    def list_type(self, keyword: Token, item: Node) -> Node:
        return syntax.ListType(*_span(keyword, item), item)

    def map_type(self, keyword: Token, key: Node, item: Node) -> Node:
        return syntax.MapType(*_span(keyword, item), key, item)

    def type(self, *options: Node) -> Node:
        return syntax.EitherType(*_span(*options), options) if len(options) > 1 else options[0]
