"""Works out each definition on first use, so that packs may refer to names in any order.

Each notes what it asked of the others. A later load takes it over as it is, if it has the same source and
those questions have the same answers. So an edit checks only what it reaches.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from daybreak.model.ir import Function
from daybreak.model.operations import Budget
from daybreak.model.problems import AlreadyReported, Mistake, Problems
from daybreak.model.references import Reference, References
from daybreak.model.source import NOWHERE, Place

Question = tuple[Callable[..., Any], tuple[Hashable, ...]]

_BROKEN: Any = object()


class Recipe(NamedTuple):
    label: str
    place: Place
    make: Callable[..., Any]  # takes the symbol table
    sources: tuple[Any, ...]  # all that it reads of the packs' files


_NO_RECIPE = Recipe("", NOWHERE, lambda _symbols: None, ())


@dataclass(eq=False, slots=True)
class Outcome:
    recipe: Recipe
    value: Any = _BROKEN
    answers: dict[Question, Any] = field(default_factory=dict)
    uses: set[Hashable] = field(default_factory=set)  # the keys of the definitions behind those answers
    functions: list[Function] = field(default_factory=list)
    mentions: list[tuple[str, str, str]] = field(default_factory=list)  # a path, a verb, and by whom
    references: References = field(default_factory=dict)
    work: int = 0  # of loading, without that of the definitions that it asked for
    spent: int = 0  # the same, of the budget for constants
    is_clean: bool = False  # it found nothing to tell, so taking it over loses nothing

    def comes_of(self, recipe: Recipe | None) -> bool:
        return self.is_clean and recipe is not None and self.recipe.sources == recipe.sources


class Definitions:
    """One with a `parent` adds to a finished load, and leaves that as it is."""

    def __init__(self, problems: Problems, parent: Definitions | None = None) -> None:
        self.problems, self.budget, self._parent = problems, Budget(), parent
        self.recipes: dict[Hashable, Recipe] = parent.recipes if parent else {}
        self.earlier: dict[Hashable, Outcome] = {}  # of the load before this one
        self.outcomes: dict[Hashable, Outcome] = {}
        self.functions: dict[str, Function] = {}
        self.current = self.outside = Outcome(_NO_RECIPE)  # for what no definition does
        self._in_progress: dict[Hashable, str] = {}

    def get(self, symbols: Any, key: Hashable, *arguments: Hashable) -> Any:
        whole = (key, *arguments) if arguments else key
        outcome = self._known(whole) or self._work_out(symbols, whole, self.recipes[key], arguments)
        self.current.uses.add(whole)
        if outcome.value is _BROKEN:
            raise AlreadyReported
        return outcome.value

    def add(self, function: Function) -> Function:
        self.current.functions.append(function)
        self.functions[function.name] = function
        return function

    def function(self, name: str) -> Function:
        if self._parent and name not in self.functions:
            return self._parent.function(name)
        return self.functions[name]

    def references(self) -> list[Reference]:
        """Not those of its parent."""
        outcomes = [self.outside, *self.outcomes.values()]
        return [reference for outcome in outcomes for reference in outcome.references.values()]

    def take_over_untouched(self, is_stale: Callable[[Outcome], bool]) -> None:
        """A shortcut: what leans on no changed source, at any remove, need not be asked about.

        Outcomes lie in the order in which they were finished, so each comes after those that it uses.
        """
        touched: set[Hashable] = set()
        for key, outcome in self.earlier.items():
            is_same = outcome.comes_of(self.recipes.get(key)) and touched.isdisjoint(outcome.uses)
            if key in self.outcomes or not is_same or is_stale(outcome):
                touched.add(key)
            else:
                self.outcomes[key] = self._take_over(outcome)

    def _known(self, key: Hashable) -> Outcome | None:
        return self.outcomes.get(key) or (self._parent._known(key) if self._parent else None)

    def _work_out(self, symbols: Any, key: Hashable, recipe: Recipe, arguments: tuple[Any, ...]) -> Outcome:
        chain, problems, budget = self._in_progress, self.problems, self.budget
        if key in chain:
            labels = list(chain.values())[list(chain).index(key) :]
            raise Mistake(f"These depend on each other in a circle: {' -> '.join([*labels, recipe.label])}.")
        outer, work, left, reports = self.current, problems.work, budget.left, problems.reports
        outcome = self.current = fresh = Outcome(recipe)
        chain[key] = recipe.label
        try:
            with problems.attempt(recipe.place, recipe.label):
                earlier = self.earlier.get(key)
                if earlier and earlier.comes_of(recipe) and still_holds(earlier, symbols):
                    outcome = self._take_over(earlier)
                else:
                    fresh.value = recipe.make(symbols, *arguments)
        finally:
            del chain[key]
            self.current = outer
        fresh.is_clean = problems.reports == reports and fresh.value is not _BROKEN
        for whose, sign in ((fresh, 1), (outer, -1)):
            whose.work += sign * (problems.work - work)
            whose.spent += sign * (left - budget.left)
        self.outcomes[key] = outcome
        return outcome

    def _take_over(self, earlier: Outcome) -> Outcome:
        """It pays as it did then, so that the limits fall where they would in a full load."""
        self.problems.spend(earlier.work, earlier.recipe.place)
        self.budget.left -= earlier.spent
        for function in earlier.functions:
            self.functions[function.name] = function
        return earlier


def still_holds(earlier: Outcome, symbols: Any) -> bool:
    """The questions are put in their old order, so none is asked that a full load would not ask."""
    for (question, arguments), old in earlier.answers.items():
        try:
            new = question(symbols, *arguments)
        except (AlreadyReported, Mistake):  # checking it again tells that in the right place
            return False
        if new is not old and repr(new) != repr(old):  # `==` would overlook the order of a map
            return False
    return True
