"""A loaded rule set: all that the runtime and the tools need, and nothing that changes."""

from dataclasses import dataclass, field
from functools import cached_property

from daybreak.language.program import Function, Module
from daybreak.language.symbols import SymbolTable
from daybreak.model.problems import Problem
from daybreak.model.source import Place
from daybreak.model.types import Clock, EventType, Kind, Sharing, Slot, Stored
from daybreak.packs.nodes import Entries
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import Pack


@dataclass(frozen=True)
class Command:
    name: str
    arguments: dict[str, Slot]
    by: str  # player, admin or game
    chat: str
    guards: list[Function]
    function: Function

    @cached_property
    def cost(self) -> int:
        return sum(part.traits.cost for part in (*self.guards, self.function))


@dataclass(frozen=True)
class Rule:
    name: str
    place: Place
    function: Function


@dataclass(frozen=True)
class Watcher(Rule):
    """A `whenever` rule. Its test gives the subjects for which it holds: without `for`, the world."""

    test: Function
    test_of_one: Function | None  # the same for one thing, if the rule goes through all of a kind


@dataclass(frozen=True)
class Rate:
    clock: Clock
    function: Function  # gives one holder's gains for each gain of the leader


@dataclass(frozen=True)
class Timer:
    name: str
    field: Stored
    clock: Clock | None  # real time, if there is none
    fires: EventType


@dataclass(frozen=True)
class SharedField:
    field: Stored
    split: str | Function
    merge: str | Function


@dataclass(frozen=True)
class OwnershipRow:
    sharing: Sharing
    fields: list[SharedField]
    kinds: list[Kind]


@dataclass(frozen=True)
class Invariant:
    name: str
    place: Place
    function: Function
    never_falls: bool  # the function gives a value to compare; otherwise it fails by itself


@dataclass
class View:
    heading: Function | None = None
    stamp: Function | None = None
    days: Function | None = None
    status: dict[str, Function] = field(default_factory=dict)
    steps: list[EventType] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Rules:
    """What `daybreak.load` gives. One can serve any number of worlds."""

    packs: list[Pack]
    tree: Entries
    vocabulary: SymbolTable = field(default_factory=SymbolTable)
    module: Module = field(default_factory=Module)
    spellings: Spellings = field(default_factory=Spellings)
    commands: dict[str, Command] = field(default_factory=dict)
    handlers: dict[EventType, list[Rule]] = field(default_factory=dict)
    watchers: list[Watcher] = field(default_factory=list)
    rates: list[Rate] = field(default_factory=list)
    timers: list[Timer] = field(default_factory=list)
    ownership: list[OwnershipRow] = field(default_factory=list)
    invariants: list[Invariant] = field(default_factory=list)
    view: View = field(default_factory=View)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def pack_names(self) -> list[str]:
        return [pack.name for pack in self.packs[1:]]

    def __repr__(self) -> str:
        return f"<Rules of {', '.join(self.pack_names)}>"
