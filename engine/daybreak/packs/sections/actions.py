"""The shape that rules, commands and nested blocks share: `for`, `if`, `let`, `do` and `else`."""

from collections.abc import Iterator
from contextlib import contextmanager

from daybreak.language.builder import Reach
from daybreak.language.checker import Checker
from daybreak.language.conversions import constant
from daybreak.language.parser import Form, names_in
from daybreak.model import types
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.sections.draft import Context

BLOCK_KEYS = {"for", "if", "let", "do", "else"}


class Lets:
    """The names under `let`. Each is worked out before the first line that needs it, and before any effect.

    So an `if` can use one, and another can rely on what that `if` has checked.
    """

    def __init__(self, d: Context, checker: Checker, entry: Entries) -> None:
        self.d, self.checker = d, checker
        self.reaches: dict[str, Reach] = {}  # of those that are bound
        self.waiting = {
            name.text: (name, value) for name, value in d.well_named(entry.mapping("let").pairs())
        }

    def bind_for(self, scalar: Scalar, form: Form = "value") -> None:
        if self.waiting or self.reaches:
            for name in names_in(scalar, form):
                self._bind(name)

    def bind_rest(self) -> None:
        for name in list(self.waiting):
            self._bind(name)

    def _bind(self, word: str) -> None:
        if word not in self.waiting:
            self.checker.reach(self.reaches.get(word, Reach()))
            return
        name, expression = self.waiting.pop(word)
        assert isinstance(expression, Scalar)
        value = None
        with self.d.problems.attempt(name.place, self.checker.owner), self.checker.reaching() as reach:
            self.reaches[word] = reach
            self.bind_for(expression)
            value = self.checker.expression(expression).named()
        with self.d.problems.attempt(name.place):
            self.checker.bind(word, value, name.place)


def condition(d: Context, checker: Checker, scalar: Scalar, lets: Lets | None = None) -> Code:
    with d.problems.attempt(scalar.place, checker.owner):
        if lets:
            lets.bind_for(scalar)
        return checker.condition(scalar)
    return constant(checker, True, types.SWITCH)  # so that what it guards is still checked


@contextmanager
def repeated(checker: Checker, entry: Entries, changes_things: bool = False) -> Iterator[Code | None]:
    if written := entry.scalar("for"):
        with checker.loop(written, changes_things) as item:
            yield item
    else:
        with checker.into(checker.body):
            yield None


def block(d: Context, checker: Checker, entry: Entries, rule: Scalar | None = None) -> None:
    """`rule` is the name of the rule whose whole body this is."""
    with repeated(checker, entry, changes_things=True):
        branches(d, checker, entry, rule)


def branches(d: Context, checker: Checker, entry: Entries, rule: Scalar | None = None) -> None:
    if "do" not in entry:
        entry.required("do", "what happens")
    lets, written = Lets(d, checker, entry), entry.scalar("if")

    def do() -> None:
        if rule:
            checker.mark("rule", rule.place)
        else:
            checker.mark("branch", entry.keys["do"].place, "do")
        lets.bind_rest()
        effects(d, checker, entry.values["do"])

    if written is None:
        if "else" in entry:
            raise Mistake("An `else` needs an `if` beside it.", entry.keys["else"].place, missing="if:")
        do()
        return
    test = condition(d, checker, written, lets)
    with checker.when(test):
        do()
    if "else" in entry:
        with checker.otherwise(test.present_if_false):
            checker.mark("branch", entry.keys["else"].place, "else")
            effects(d, checker, entry.values["else"])


def effects(d: Context, checker: Checker, node: Node) -> None:
    """A line, a list, a nested block, or a mapping of named lines."""
    with d.problems.attempt(node.place, checker.owner):
        if isinstance(node, Scalar):
            checker.effect(node)
        elif isinstance(node, Items):
            for item in node.items:
                effects(d, checker, item)
        elif not BLOCK_KEYS & set(node.values):
            for _, line in d.well_named(node.pairs()):
                effects(d, checker, line)
        elif strays := [key for key in node.keys.values() if key.text not in BLOCK_KEYS]:
            message = f"`{strays[0].text}` cannot stand beside `if`, `for` or `do`. Put it inside the `do`."
            raise Mistake(message, strays[0].place)
        else:
            block(d, checker, node)
