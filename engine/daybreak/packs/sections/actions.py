"""The shape that rules, commands and nested blocks share: `for`, `if`, `let`, `do` and `else`."""

from collections.abc import Iterator
from contextlib import contextmanager

from daybreak.language.compiler import Compiler
from daybreak.language.conversions import constant
from daybreak.language.parser import Form, names_in
from daybreak.language.program import Code
from daybreak.model import types
from daybreak.model.problems import Mistake
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.sections.draft import Draft

BLOCK_KEYS = {"for", "if", "let", "do", "else"}


class Lets:
    """The names under `let`. Each is worked out before the first line that needs it, and before any effect.

    So an `if` can use one, and another can rely on what that `if` has checked.
    """

    def __init__(self, d: Draft, compiler: Compiler, entry: Entries) -> None:
        self.d, self.compiler = d, compiler
        self.waiting = {
            name.text: (name, value) for name, value in d.well_named(entry.mapping("let").pairs())
        }

    def bind_for(self, scalar: Scalar, form: Form = "value") -> None:
        if self.waiting:
            for name in names_in(scalar, form):
                self._bind(name)

    def bind_rest(self) -> None:
        for name in list(self.waiting):
            self._bind(name)

    def _bind(self, word: str) -> None:
        if word not in self.waiting:
            return
        name, expression = self.waiting.pop(word)
        assert isinstance(expression, Scalar)
        value = None
        with self.d.problems.attempt(name.place, self.compiler.owner):
            self.bind_for(expression)
            value = self.compiler.expression(expression).named()
        with self.d.problems.attempt(name.place):
            self.compiler.bind(word, value)


def condition(d: Draft, compiler: Compiler, scalar: Scalar, lets: Lets | None = None) -> Code:
    with d.problems.attempt(scalar.place, compiler.owner):
        if lets:
            lets.bind_for(scalar)
        return compiler.condition(scalar)
    return constant(compiler, True, types.SWITCH)  # so that what it guards is still checked


@contextmanager
def repeated(compiler: Compiler, entry: Entries, changes_things: bool = False) -> Iterator[Code | None]:
    if written := entry.scalar("for"):
        with compiler.loop(written, changes_things) as item:
            yield item
    else:
        with compiler.into(compiler.body):
            yield None


def block(d: Draft, compiler: Compiler, entry: Entries, rule: Scalar | None = None) -> None:
    """`rule` is the name of the rule whose whole body this is."""
    with repeated(compiler, entry, changes_things=True):
        branches(d, compiler, entry, rule)


def branches(d: Draft, compiler: Compiler, entry: Entries, rule: Scalar | None = None) -> None:
    if "do" not in entry:
        entry.required("do", "what happens")
    lets, written = Lets(d, compiler, entry), entry.scalar("if")

    def do() -> None:
        if rule:
            compiler.mark("rule", rule.place)
        else:
            compiler.mark("branch", entry.keys["do"].place, "do")
        lets.bind_rest()
        effects(d, compiler, entry.values["do"])

    if written is None:
        if "else" in entry:
            raise Mistake("An `else` needs an `if` beside it.", entry.keys["else"].place, missing="if:")
        do()
        return
    test = condition(d, compiler, written, lets)
    with compiler.when(test) as statement:
        do()
    if "else" in entry:
        with compiler.into(statement.orelse, test.present_if_false):
            compiler.mark("branch", entry.keys["else"].place, "else")
            effects(d, compiler, entry.values["else"])


def effects(d: Draft, compiler: Compiler, node: Node) -> None:
    """A line, a list, a nested block, or a mapping of named lines."""
    with d.problems.attempt(node.place, compiler.owner):
        if isinstance(node, Scalar):
            compiler.effect(node)
        elif isinstance(node, Items):
            for item in node.items:
                effects(d, compiler, item)
        elif not BLOCK_KEYS & set(node.values):
            for _, line in d.well_named(node.pairs()):
                effects(d, compiler, line)
        elif strays := [key for key in node.keys.values() if key.text not in BLOCK_KEYS]:
            message = f"`{strays[0].text}` cannot stand beside `if`, `for` or `do`. Put it inside the `do`."
            raise Mistake(message, strays[0].place)
        else:
            block(d, compiler, node)
