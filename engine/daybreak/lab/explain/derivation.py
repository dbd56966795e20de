"""The derivation of a value: an evaluation, told as reasons that a person can read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from daybreak.lab.explain.tracing import Evaluation
from daybreak.model import syntax, types, values
from daybreak.model.literals import Exact, show_number
from daybreak.model.problems import printable
from daybreak.model.source import Place
from daybreak.packs.nodes import Node, as_text
from daybreak.packs.ruleset import Rules

_WIDEST_VALUE = 70
_DEEPEST = 8
_MOST_TERMS = 12
_PLACES = 5  # enough to tell a meter from the threshold that it passed a millisecond ago


@dataclass
class Reason:
    """A line of an explanation, and the lines that back it up."""

    text: str
    place: Place | None = None
    reasons: list[Reason] = field(default_factory=list)
    role: Literal["part", "answer", "heading", "write", "effect", "cause", "stretch"] = "part"
    facts: dict[str, Any] = field(default_factory=dict)  # what the text says, for a program

    def __post_init__(self) -> None:
        self.text = printable(self.text)

    @property
    def where(self) -> str:
        """A pack's name and a file's say where it is, however deep the pack is installed."""
        if not (place := self.place):
            return ""
        if place.source.name == place.source.pack:  # a pack that is in no file yet
            return place.source.pack
        file = f"{place.source.pack}/" * bool(place.source.pack) + Path(place.source.name).name
        return file and f"{file}:{place.line_or_cell}"

    def to_json(self) -> dict[str, Any]:
        place = (
            {"file": self.place.source.name, "line": self.place.line, **self.place.in_sheet}
            if self.place
            else {}
        )
        reasons = [reason.to_json() for reason in self.reasons]
        return {"kind": self.role, "text": self.text, **place, **self.facts, "reasons": reasons}


def derive(rules: Rules, term: Evaluation, depth: int = 0) -> Reason:
    text, node = f"{_named(term)} is {shown(term.value, term.type)}", term.site.node
    if term.field and isinstance(term.field[1], types.Meter) and "/" in show_number(term.value):
        text += f", or {rounded(term.value)}"
    if setting := _setting(rules, term):
        what, written = setting
        setter = written.place.source.pack or written.place.source.name
        return Reason(f"{_named(term)} is {as_text(written)}, {what} set by {setter}", written.place)
    if depth >= _DEEPEST:
        return Reason(text)
    if definition := _definition(term):
        while _is_term(definition) and (inner := _definition(definition)):
            definition = inner
        if _is_term(definition) and not isinstance(definition.site.node, syntax.Generator):
            return Reason(text, definition.site.place, [derive(rules, definition, depth + 1)])
        text = f"{text}, from {with_values(definition)}"
        return Reason(text, definition.site.place, derive_terms(rules, definition, depth + 1))
    reasons = [] if isinstance(node, syntax.Field | syntax.Index) else derive_terms(rules, term, depth + 1)
    if isinstance(node, syntax.Call) and (points := rules.tree.find(("curves", node.name.text, "points"))):
        return Reason(f"{text}, on the curve {as_text(points)}", points.place, reasons)
    return Reason(text, None, reasons)


def derive_terms(rules: Rules, whole: Evaluation, depth: int = 0) -> list[Reason]:
    """A reason for each term in it that says more than its own text."""
    terms = (term for term in _terms_read(whole) if term.children or _setting(rules, term))
    telling = list({(_named(term), shown(term.value, term.type)): term for term in terms}.values())
    left_out = len(telling) - _MOST_TERMS
    reasons = [derive(rules, term, depth) for term in telling[-_MOST_TERMS:]]
    return [Reason(f"({left_out:,} earlier ones are left out)"), *reasons] if left_out > 0 else reasons


def derive_whole(rules: Rules, whole: Evaluation) -> list[Reason]:
    """The same, for an expression that may be just one term."""
    return [derive(rules, whole)] if _is_term(whole) else derive_terms(rules, whole)


def shown(value: Any, type: types.Type | None) -> str:
    text = values.write(value, type or types.NONE)
    return text if len(text) <= _WIDEST_VALUE else f"{text[:_WIDEST_VALUE]}..."


def rounded(value: Exact, signed: bool = False) -> str:
    exact, sign = show_number(value), "+" * (signed and value > 0)
    return f"about {sign}{show_number(round(Fraction(value), _PLACES))}" if "/" in exact else sign + exact


def filled_in(whole: Evaluation) -> str:
    """Its text, with a value in the place of each term that was worked out."""
    node, snippet = whole.site.node, whole.site.scope.snippet
    assert snippet
    text, cursor = "", node.start
    for term in sorted(_terms_read(whole), key=lambda term: term.site.node.start):
        if term.site.node.start >= cursor:
            text += snippet.text[cursor : term.site.node.start] + shown(term.value, term.type)
            cursor = term.site.node.end
    return " ".join((text + snippet.text[cursor : node.end]).split())


def with_values(whole: Evaluation) -> str:
    text, filled = whole.site.text, filled_in(whole)
    return text if filled == text or _is_term(whole) else f"{text}   →   {filled}"


def deciding(condition: Evaluation) -> list[Evaluation]:
    """The parts of a condition that settled it: one if it was cut short, else all."""
    node, sides = condition.site.node, own_children(condition)
    if isinstance(node, syntax.Logic):
        decisive = sides if condition.value == (node.operator == "and") else sides[-1:]
        return [found for side in decisive for found in deciding(side)]
    if isinstance(node, syntax.Name) and (definition := _definition(condition)):
        return deciding(definition)
    return [condition]


def decision(rules: Rules, condition: Evaluation) -> Iterator[Reason]:
    for part in deciding(condition) if condition.type is types.SWITCH else ():
        reason, filled = derive(rules, part), filled_in(part)
        if filled != part.site.text and not isinstance(part.site.node, syntax.Call | syntax.Field):
            reason.text = f"{reason.text}   →   {filled}"
        yield replace(reason, place=reason.place or part.site.place, role="effect")


def name_of(holder: values.Record | types.Row) -> str:
    if isinstance(holder, values.Record) and holder.type.holds_things:
        return f"{holder.type.name}[{values.write(holder.id, types.TEXT)}]"
    return holder.id or "world"


def own_children(whole: Evaluation) -> list[Evaluation]:
    """Those that stand in the same text, and not in a definition that it names."""
    return [child for child in whole.children if child.site.scope.snippet is whole.site.scope.snippet]


def _setting(rules: Rules, term: Evaluation) -> tuple[str, Node] | None:
    """Where a pack gives this value, if it is a param or a table's cell."""
    node, what, written = term.site.node, "a param", None
    if isinstance(node, syntax.Name) and node.text not in term.site.scope.variables:
        written = rules.tree.find(("params", node.text, "value"))
    elif isinstance(node, syntax.Field) and isinstance(row := term.holder, types.Row):
        what, table = f"a cell of `{row.type.name}`", rules.tree.mapping("tables").mapping(row.type.name)
        column = node.name.text
        written = table.find(("rows", row.id, column)) or table.find(("columns", column, "default"))
    return (what, written) if written else None


def _named(term: Evaluation) -> str:
    """`p.online` is told with the player's name, since a loop reads it for one after another."""
    if isinstance(node := term.site.node, syntax.Field) and isinstance(
        term.holder, values.Record | types.Row
    ):
        return f"{name_of(term.holder)}.{node.name.text}"
    return term.site.text


def _definition(term: Evaluation) -> Evaluation | None:
    """What a formula, a derived field, a `let` or `inherited` stood for."""
    last = term.children[-1] if term.children else None
    is_borrowed = last and last.site.scope.snippet is not term.site.scope.snippet
    return last if is_borrowed and not isinstance(term.site.node, syntax.Emit) else None


def _is_term(evaluation: Evaluation) -> bool:
    """Whether it is shown as one value, and not as the arithmetic or logic that it is made of."""
    node = evaluation.site.node
    if isinstance(node, syntax.Call):
        is_plain = node.name.text in ("min", "max", "floor", "ceil", "round", "abs", "clamp")
        return not is_plain or any(isinstance(argument, syntax.Generator) for argument in node.arguments)
    return isinstance(
        node, syntax.Name | syntax.Field | syntax.Index | syntax.Generator | syntax.MapGenerator
    )


def _terms(whole: Evaluation) -> Iterator[Evaluation]:
    for child in own_children(whole):
        yield from [child] if _is_term(child) else _terms(child)


def _terms_read(whole: Evaluation) -> list[Evaluation]:
    """Without those in the target of an assignment."""
    node = whole.site.node
    target_end = node.target.end if isinstance(node, syntax.Assign | syntax.Restart) else -1
    return [term for term in _terms(whole) if term.site.node.end > target_end]
