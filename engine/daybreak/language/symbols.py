"""The symbol table: what each name of a stack of packs stands for."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, TypeVar, cast

from daybreak.language.definitions import Definitions
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.ir import Block, Function
from daybreak.model.literals import Day
from daybreak.model.problems import Problems
from daybreak.model.program import Column, Curve, Declarations, Param
from daybreak.model.references import Reference
from daybreak.model.source import Place, Snippet
from daybreak.model.types import EventType, Settable, Sharing, Slot, Table, Type

READ_BY_SHARING = "what the ownership rows read"  # the key of a definition

F = TypeVar("F", bound=Callable[..., Any])


def _noted(question: F) -> F:
    """Whatever can differ between two loads with the same names is asked through one of these."""

    @wraps(question)
    def ask(symbols: SymbolTable, *arguments: Hashable) -> Any:
        answer = symbols.definitions.current.answers[question, arguments] = question(symbols, *arguments)
        return answer

    return cast(F, ask)


@dataclass(eq=False)
class SymbolTable:
    """Asking for a definition that has a mistake raises `AlreadyReported`."""

    definitions: Definitions
    # Whether a path such as `params.cap` was there once a pack had been laid, before any over it.
    was_there: Callable[[str, str], bool]
    instrumentation: Instrumentation | None
    declared: Declarations = field(default_factory=Declarations)
    bounds: Day = field(default_factory=Day)

    def extended(self, problems: Problems) -> SymbolTable:
        """For text from outside the packs, such as a scenario's."""
        return replace(self, definitions=Definitions(problems, self.definitions))

    def get(self, key: Hashable, *arguments: Hashable) -> Any:
        return self.definitions.get(self, key, *arguments)

    def mention(self, path: str, verb: str, owner: str) -> None:
        self.definitions.current.mentions.append((path, verb, owner))

    def refer(
        self, snippet: Snippet, start: int, end: int, target: str | Place, type: Type | None = None
    ) -> None:
        self.definitions.current.references[snippet, start] = Reference(snippet, start, end, target, type)

    @_noted
    def was_defined(self, path: str, pack: str) -> bool:
        return self.was_there(path, pack)

    @_noted
    def day(self) -> Day:
        return self.bounds

    @_noted
    def param(self, name: str) -> Param:
        return cast(Param, self.get(f"params.{name}"))

    @_noted
    def curve(self, name: str) -> Curve:
        return cast(Curve, self.get(f"curves.{name}"))

    @_noted
    def column(self, table: Table, name: str) -> Column:
        return cast(Column, self.get(f"tables.{table.name}.{name}"))

    @_noted
    def slot(self, field: Settable) -> Slot:
        return cast(Slot, self.get(f"state.{field.label}"))

    @_noted
    def type_of(self, field: Settable) -> Type:
        """Asked apart from the slot, so that a new start value reaches no rule that only reads the field."""
        return cast(Slot, self.get(f"state.{field.label}")).type

    @_noted
    def range_of(self, field: Settable) -> tuple[Any, Any]:
        slot = self.get(f"state.{field.label}")
        return slot.least, slot.most

    @_noted
    def event_field(self, event: EventType, name: str) -> Type:
        return cast(Type, self.get(event.path_of(name)))

    @_noted
    def function(self, name: str, *use: Hashable) -> Function:
        """A formula is checked again for a `use` that expects a type, or that stands before `otherwise`."""
        return cast(Function, self.get(name, *use))

    @_noted
    def body_of(self, name: str) -> Block:
        """Whoever runs a function at load leans on more than its signature."""
        return self.definitions.function(name).body

    @_noted
    def is_never_shared(self, sharing: Sharing) -> bool:
        return self.get(sharing.condition).result.constant is False

    @_noted
    def decides_sharing(self, attribute: str) -> bool:
        """Whether some ownership row's `shared` depends on it."""
        return attribute in self.get(READ_BY_SHARING)

    @_noted
    def arguments_of(self, command: str) -> dict[str, Slot]:
        return cast(dict[str, Slot], self.get(f"commands.{command}").arguments)

    def take_over_untouched(self) -> None:
        """For a load of the same packs with other params, once the day is fixed."""
        question = cast(Any, SymbolTable.day).__wrapped__, ()
        self.definitions.take_over_untouched(
            lambda old: old.answers.get(question, self.bounds) != self.bounds
        )
