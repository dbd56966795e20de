"""Turns a traced expression into reasons that a person can read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from daybreak.lab.explain.tracing import Part
from daybreak.model import syntax, types, values
from daybreak.model.problems import printable
from daybreak.model.source import Place
from daybreak.packs.nodes import Node, as_text
from daybreak.packs.ruleset import Rules

_WIDEST_VALUE = 70
_DEEPEST = 8
_MOST_TERMS = 12


@dataclass
class Reason:
    """A line of an explanation, and the lines that back it up."""

    text: str
    place: Place | None = None
    reasons: list[Reason] = field(default_factory=list)
    role: str = "part"  # or: answer, heading, write, effect, cause

    def __post_init__(self) -> None:
        self.text = printable(self.text)

    def to_json(self) -> dict[str, Any]:
        place = {"file": self.place.source.name, "line": self.place.line} if self.place else {}
        return {"kind": self.role, "text": self.text, **place, "reasons": [r.to_json() for r in self.reasons]}


def shown(value: Any, type: types.Type | None) -> str:
    text = values.write(value, type or types.NONE)
    return text if len(text) <= _WIDEST_VALUE else f"{text[:_WIDEST_VALUE]}..."


def filled_in(part: Part) -> str:
    """The part's text, with a value in the place of each term that was worked out."""
    node, snippet = part.site.node, part.site.scope.snippet
    assert snippet
    text, cursor = "", node.start
    for term in sorted(_terms(part), key=lambda term: term.site.node.start):
        if term.site.node.start >= cursor and not _is_assigned(term, node):
            text += snippet.text[cursor : term.site.node.start] + shown(term.value, term.type)
            cursor = term.site.node.end
    return " ".join((text + snippet.text[cursor : node.end]).split())


def with_values(part: Part) -> str:
    filled = filled_in(part)
    return (
        part.site.text if filled == part.site.text or _is_term(part) else f"{part.site.text}   →   {filled}"
    )


def deciding(part: Part) -> list[Part]:
    """The parts of a condition that settled it: one if it was cut short, else all."""
    node, inner = part.site.node, _own_parts(part)
    if isinstance(node, syntax.Logic):
        decisive = inner if part.value == (node.operator == "and") else inner[-1:]
        return [found for side in decisive for found in deciding(side)]
    if isinstance(node, syntax.Name) and (definition := _definition(part)):
        return deciding(definition)
    return [part]


class Workings:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def of_terms(self, part: Part, depth: int = 0) -> list[Reason]:
        """A reason for each term in it that says more than its own text."""
        terms = [term for term in _terms(part) if not _is_assigned(term, part.site.node)]
        telling = {(_named(t), shown(t.value, t.type)): t for t in terms if t.parts or self._setting(t)}
        reasons = [self.of(term, depth) for term in list(telling.values())[-_MOST_TERMS:]]
        if len(telling) > _MOST_TERMS:
            reasons.insert(0, Reason(f"({len(telling) - _MOST_TERMS:,} earlier ones are left out)"))
        return reasons

    def of(self, part: Part, depth: int = 0) -> Reason:
        text, node = f"{_named(part)} is {shown(part.value, part.type)}", part.site.node
        if setting := self._setting(part):
            what, written = setting
            source = written.place.source
            text = f"{_named(part)} is {as_text(written)}, {what} set by {source.pack or source.name}"
            return Reason(text, written.place)
        if depth >= _DEEPEST:
            return Reason(text)
        if definition := _definition(part):
            while _is_term(definition) and (inner := _definition(definition)):
                definition = inner
            if _is_term(definition) and not isinstance(definition.site.node, syntax.Generator):
                return Reason(text, definition.site.place, [self.of(definition, depth + 1)])
            text = f"{text}, from {with_values(definition)}"
            return Reason(text, definition.site.place, self.of_terms(definition, depth + 1))
        if isinstance(node, syntax.Call) and node.name.text in self._rules.curves:
            points = self._rules.tree.mapping("curves").mapping(node.name.text).values["points"]
            return Reason(
                f"{text}, on the curve {as_text(points)}", points.place, self.of_terms(part, depth + 1)
            )
        is_lookup = isinstance(node, syntax.Field | syntax.Index)
        return Reason(text, None, [] if is_lookup else self.of_terms(part, depth + 1))

    def _setting(self, part: Part) -> tuple[str, Node] | None:
        """Where a pack gives this value, if it is a param or a table's cell."""
        node, tree = part.site.node, self._rules.tree
        if isinstance(node, syntax.Name) and node.text not in part.site.scope.variables:
            written = tree.mapping("params").mapping(node.text).values.get("value")
            return ("a param", written) if written else None
        if (
            isinstance(node, syntax.Field)
            and part.parts
            and isinstance(row := part.parts[0].value, types.Row)
        ):
            table, column = tree.mapping("tables").mapping(row.type.name), node.name.text
            written = table.mapping("rows").mapping(row.id).values.get(column)
            written = written or table.mapping("columns").mapping(column).values.get("default")
            return (f"a cell of `{row.type.name}`", written) if written else None
        return None


def _named(part: Part) -> str:
    """`p.online` is told with the player's name, since a loop reads it for one after another."""
    node = part.site.node
    if isinstance(node, syntax.Field) and part.parts:
        holder = part.parts[0].value
        if isinstance(holder, values.Record | types.Row):
            return f"{name_of(holder)}.{node.name.text}"
    return part.site.text


def name_of(holder: values.Record | types.Row) -> str:
    if isinstance(holder, values.Record) and holder.type.holds_things:
        return f"{holder.type.name}[{values.write(holder.id, types.TEXT)}]"
    return holder.id or "world"


def _own_parts(part: Part) -> list[Part]:
    return [inner for inner in part.parts if inner.site.scope.snippet is part.site.scope.snippet]


def _definition(part: Part) -> Part | None:
    """What a formula, a derived field, a `let` or `inherited` stood for."""
    last = part.parts[-1] if part.parts else None
    is_borrowed = last and last.site.scope.snippet is not part.site.scope.snippet
    return last if is_borrowed and not isinstance(part.site.node, syntax.Emit) else None


def _is_term(part: Part) -> bool:
    """Whether it is shown as one value, and not as the arithmetic or logic that it is made of."""
    node = part.site.node
    if isinstance(node, syntax.Call):
        is_plain = node.name.text in ("min", "max", "floor", "ceil", "round", "abs", "clamp")
        return not is_plain or any(isinstance(argument, syntax.Generator) for argument in node.arguments)
    return isinstance(
        node, syntax.Name | syntax.Field | syntax.Index | syntax.Generator | syntax.MapGenerator
    )


def _terms(part: Part) -> Iterator[Part]:
    for inner in _own_parts(part):
        if _is_term(inner):
            yield inner
        else:
            yield from _terms(inner)


def _is_assigned(term: Part, node: syntax.Node) -> bool:
    return isinstance(node, syntax.Assign) and term.site.node.end <= node.target.end
