"""The way in: checks snippets of the language, and makes one function of the typed program from them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from daybreak.language import containers, effects, library, loops, names, numbers, operators
from daybreak.language.builder import Builder
from daybreak.language.conversions import convert
from daybreak.model import syntax, types
from daybreak.model.ir import Code, Traits
from daybreak.model.problems import Mistake
from daybreak.model.source import Snippet
from daybreak.model.types import Type

EXPRESSIONS: dict[type, Callable[[Builder, Any, Type | None], Code]] = {
    syntax.Number: names.number,
    syntax.Duration: numbers.duration,
    syntax.Time: numbers.time,
    syntax.Minus: numbers.minus,
    syntax.Power: numbers.power,
    syntax.Name: names.name,
    syntax.Field: names.field,
    syntax.Not: operators.negation,
    syntax.Logic: operators.logic,
    syntax.Conditional: operators.conditional,
    syntax.Otherwise: operators.otherwise,
    syntax.Comparison: operators.comparison,
    syntax.Arithmetic: operators.arithmetic,
    syntax.Text: containers.text,
    syntax.List: containers.list_of,
    syntax.Map: containers.map_of,
    syntax.Range: containers.range_of,
    syntax.Generator: containers.generator,
    syntax.MapGenerator: containers.map_generator,
    syntax.Index: containers.index,
    syntax.Membership: containers.membership,
    syntax.Call: library.call,
}

EFFECTS: dict[type, Callable[[Builder, Any], None]] = {
    syntax.Assign: effects.assign,
    syntax.Let: effects.let,
    syntax.Emit: effects.emit,
    syntax.Create: effects.create,
    syntax.Remove: effects.remove,
    syntax.Restart: effects.restart,
    syntax.Checkpoint: effects.checkpoint,
    syntax.Run: effects.run,
}


_DEEPEST = 20  # levels of arithmetic in one expression, so that no back end needs a deep stack


class Checker(Builder):
    _depth = 0

    def value(self, node: syntax.Node, expected: Type | None = None) -> Code:
        with self.at(node):
            self.trace("enter")
            self._depth += 1
            try:
                code = EXPRESSIONS[type(node)](self, node, expected)
                if self.is_traced or (self._depth % _DEEPEST == 0 and isinstance(node, syntax.Arithmetic)):
                    code = self.hold(code)
            finally:
                self._depth -= 1
            self.trace_end(node, code)
            return code

    def fit(self, node: syntax.Node, type: Type) -> Code:
        return self._converted(node, self.value(node, type), type)

    def _converted(self, node: syntax.Node, code: Code, type: Type) -> Code:
        if code.type == type:
            return code
        with self.at(node):
            return convert(self, code, type)

    def perform(self, node: syntax.Node) -> None:
        with self.acting(node):
            EFFECTS[type(node)](self, node)

    @contextmanager
    def acting(self, node: syntax.Node) -> Iterator[None]:
        """Whatever the code made inside changes is this node's doing."""
        with self.at(node):
            self.trace("enter")
            yield
            self.trace_end(node)

    def expression(self, snippet: Snippet, type: Type | None = None, inherits: str | None = None) -> Code:
        node = self.turn_to(snippet, "value", inherits)
        return self.fit(node, type) if type else self.value(node)

    def result(self, snippet: Snippet, declared: Type | None, expected: Type | None, optional: bool) -> Code:
        """What a formula comes to, for one kind of use."""
        node = self.turn_to(snippet, "value")
        code = (self.optional if optional else self.value)(node, declared or expected)
        if declared is None:
            return code
        is_missing = optional and isinstance(code.type, types.Maybe)
        return self._converted(node, code, types.Maybe(types.present(declared)) if is_missing else declared)

    def condition(self, snippet: Snippet) -> Code:
        return self.expression(snippet, types.SWITCH, inherits="true")

    def message(self, snippet: Snippet) -> Code:
        return self.value(self.turn_to(snippet, "message", inherits=""))

    def effect(self, snippet: Snippet) -> None:
        self.perform(self.turn_to(snippet, "effect"))

    @contextmanager
    def loop(self, snippet: Snippet, changes_things: bool = False) -> Iterator[Code]:
        node = self.turn_to(snippet, "loop")
        with self.at(node), loops.loop(self, node, changes_things) as item:
            yield item

    def insist(self, condition: syntax.Node, complaint: str) -> None:
        holds = self.fit(condition, types.SWITCH)
        with self.at(condition):
            self.fail_if(self.test("not", holds), complaint)

    def forbid_chance(self, snippet: Snippet) -> None:
        forbid_chance(self.traits, snippet)

    def seed_chance(self, stream: Code | None = None) -> None:
        """Give this function a stream of chance of its own, if it draws any."""
        if self.traits.random:
            section, _, name = self.owner.partition(".")
            former = self.declared.former(section, name)  # so that a new name reshuffles nothing
            with self.into([]) as opening:
                self.do("stream", stream or (f"{section}.{former[0]}" if former else self.owner))
            self.body[:0] = opening


def forbid_chance(traits: Traits, snippet: Snippet) -> None:
    if traits.random:
        message = "Chance cannot be used here, where it would be drawn anew at every look."
        raise Mistake(message, snippet.place, "Draw it in a rule and keep the result in a field.")
