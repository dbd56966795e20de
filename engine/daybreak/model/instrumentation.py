"""What an instrumented program tells a tool that watches it. Other programs hold none of this."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

from daybreak.model.ir import Site
from daybreak.model.source import Place
from daybreak.model.types import Type

MarkKind = Literal["rule", "branch", "command", "refusal"]


@dataclass(frozen=True)
class Mark:
    """A spot that play may reach. It is the same spot in every load of the same file."""

    kind: MarkKind
    owner: str
    label: str
    where: str
    place: Place = field(compare=False)


class Instrumentation:
    """Keeps which marks there are, and which were reached."""

    traces = False  # whether the program calls the methods after `reach`

    def __init__(self) -> None:
        self.marks: dict[Mark, bool] = {}

    def reach(self, mark: Mark) -> None:
        self.marks[mark] = True

    def begin(self, owner: str, subject: Any) -> None:
        """A rule or a command starts, for an event, a thing or a player."""

    def holds(self, owner: str, subject: Any) -> None:
        """The `whenever` condition that was just read is true for this subject."""

    def enter(self) -> None:
        """An expression or an effect starts."""

    def leave(self, site: Site, type: Type | None, variable: Hashable | None, value: Any) -> None:
        """The last one that started is done. An effect has no type. `variable` is where a value is held."""
