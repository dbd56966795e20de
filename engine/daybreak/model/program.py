"""The typed program: all that a back end, the runtime and the tools know of a stack of packs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from daybreak.model import types
from daybreak.model.calendar import REAL
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.ir import Constant, Function, Operation
from daybreak.model.literals import Day, Exact
from daybreak.model.problems import Problem
from daybreak.model.source import Place
from daybreak.model.types import (
    Clock,
    Derived,
    EventType,
    Kind,
    Member,
    Meter,
    Row,
    Settable,
    Sharing,
    Slot,
    Stored,
    Table,
    Type,
)
from daybreak.model.values import Value

VALUES = ""  # see `Declarations.current`
ENGINE_REFUSALS = ("not_connected", "admin_only", "bad_arguments", "not_owner")  # of a command that exists
ONLY_CHECKS = "only checks"  # the first parameter of a command's function, which no pack can name
CONNECTING = {"join": True, "leave": False}  # the engine's own commands, and what each makes of `online`


@dataclass(frozen=True)
class Param(Value):
    least: Any
    most: Any
    is_share: bool  # the pack that defines it writes it as a percentage

    @property
    def slot(self) -> Slot:
        return Slot(self.type, self.value, self.least, self.most)


@dataclass(frozen=True)
class Curve:
    points: list[tuple[Exact, Exact]]
    takes: types.Unit
    gives: types.Unit
    are_shares: tuple[bool, bool]  # whether its definition writes each axis in percentages


@dataclass(frozen=True)
class Column:
    type: Type
    cells: dict[Row, Any]


@dataclass(frozen=True)
class Requirement:
    """A guard, or an entry under `requires`."""

    code: str  # of its refusal
    reads: frozenset[str]  # attributes of records, by its condition
    rows: frozenset[Row]  # that its condition names


@dataclass(frozen=True)
class Guard(Requirement):
    function: Function


@dataclass(frozen=True)
class Command:
    """Its function takes whether to stop before the effects, the player, and the arguments."""

    name: str
    arguments: dict[str, Slot]
    by: str  # player, admin or game
    chat: str
    guards: list[Guard]
    requirements: list[Requirement]
    function: Function
    while_away: bool  # it can be sent for a player who has joined once, and is not connected

    @cached_property
    def cost(self) -> int:
        return self.function.traits.cost + sum(guard.function.traits.cost for guard in self.guards)


@dataclass(frozen=True)
class Forecast:
    """Finds when a function that reads what moves will give something else. See language/forecasts.py."""

    of: Function  # takes one holder, or for the world perhaps nothing
    function: Function
    holder: Kind

    @cached_property
    def due(self) -> str:
        """Where each holder keeps that moment."""
        return types.attribute_for("due", *re.split("[. ]", self.of.name), "")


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
    forecasts: list[Forecast]

    @cached_property
    def held(self) -> str:
        """Where the world keeps the subjects for which the condition was last true."""
        return types.attribute_for("held", self.name.removeprefix("rules."), "")


@dataclass(frozen=True)
class Outlook:
    """What can change one of a bot's answers, so that it need not ask again before then."""

    reads: frozenset[str]  # attributes of records
    forecast: Function | None = None  # takes what a try takes, and finds when time alone will
    is_known: bool = True  # or else it moves in a way that nothing can solve


@dataclass(frozen=True)
class Try(Rule):
    """Its function takes a stream of chance and the player's name, and gives the arguments to try."""

    command: str
    outlook: Outlook  # of those, and of whether they would be accepted

    @cached_property
    def word(self) -> str:
        """Its name within its bot."""
        return self.name.rpartition(".")[2]


@dataclass(frozen=True)
class Bot:
    name: str
    place: Place  # of its `every`
    every: Function  # takes what a try takes
    outlook: Outlook
    at_most: int
    tries: list[Try]

    @property
    def functions(self) -> list[Function]:
        """All that are called from outside."""
        outlooks = [self.outlook, *(one.outlook for one in self.tries)]
        forecasts = [outlook.forecast for outlook in outlooks if outlook.forecast]
        return [self.every, *(one.function for one in self.tries), *forecasts]


@dataclass(frozen=True)
class Rate:
    clock: Clock
    function: Function  # gives one holder's gains for each gain of the leader
    forecasts: list[Forecast]


@dataclass(frozen=True)
class MeterRate:
    meter: Meter
    function: Function  # gives how far one holder's moves for each gain of the leader
    forecasts: list[Forecast]  # of that, and of its bounds


@dataclass(frozen=True)
class Timer:
    name: str
    field: Stored
    clock: Clock | None  # real time, if there is none
    fires: EventType


@dataclass(frozen=True)
class SharedField:
    field: Settable
    split: str | Function
    merge: str | Function


@dataclass(frozen=True)
class OwnershipRow:
    sharing: Sharing
    fields: list[SharedField]
    kinds: list[Kind]
    forecasts: list[Forecast]


@dataclass(frozen=True)
class Invariant:
    name: str
    place: Place
    function: Function
    never_falls: bool  # the function gives a value to compare; otherwise it fails by itself


@dataclass(frozen=True)
class View:
    heading: Function | None
    stamp: Function | None
    time: Function | None  # the time of day, where the stamp shows that and nothing else
    days: Function | None
    status: dict[str, Function]
    steps: list[EventType]


@dataclass(frozen=True, eq=False, repr=False)
class Declarations:
    """Which names there are. None holds a value or a function, so a load after an edit can share them."""

    world: Kind = field(default_factory=lambda: Kind("world", "world"))
    kinds: dict[str, Kind] = field(default_factory=lambda: {"players": Kind("players", "player")})
    tables: dict[str, Table] = field(default_factory=dict)
    events: dict[str, EventType] = field(default_factory=dict)
    sharing: dict[str, Sharing] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)  # of each param, curve and formula
    procedures: dict[str, str] = field(default_factory=dict)  # the function of each
    # From `was`: the name that each old one has now, oldest first, by the path of what holds the definitions.
    renamed: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def player(self) -> Kind:
        return self.kinds["players"]

    @property
    def holders(self) -> list[Kind]:
        return [self.world, *self.kinds.values()]

    @property
    def members(self) -> list[Member]:
        return [member for kind in self.holders for member in kind.members.values()]

    def current(self, scope: str, name: str) -> str:
        """What this is called now. VALUES is the scope of all that goes by a bare name."""
        return self.renamed[scope].get(name, name) if scope in self.renamed else name

    def former(self, scope: str, name: str) -> list[str]:
        return [old for old, new in self.renamed.get(scope, {}).items() if new == name]

    def row(self, table: Table, name: str) -> Row | None:
        return table.rows.get(self.current(f"tables.{table.name}.rows", name))

    def member(self, kind: Kind, name: str) -> Member | None:
        return kind.members.get(self.current(f"state.{kind.section}", name))

    def names_in(self, section: str) -> list[str]:
        return [name for name, its in self.sections.items() if its == section]

    def value_names(self) -> list[str]:
        return [*self.names_in("params"), *self.names_in("formulas"), *self.kinds, *self.tables]

    def has_value(self, name: str) -> bool:
        return self.path_of(name) is not None

    def path_of(self, name: str) -> str | None:
        """Where the param, formula, kind or table of this name is defined."""
        name = self.current(VALUES, name)
        if (section := self.sections.get(name)) in ("params", "formulas"):
            return f"{section}.{name}"
        return f"state.{name}" if name in self.kinds else f"tables.{name}" if name in self.tables else None

    def rows_called(self, name: str) -> list[Row]:
        return self._rows.get(name, [])

    @cached_property
    def _rows(self) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {}
        for table in self.tables.values():
            for name in (*table.rows, *self.renamed.get(f"tables.{table.name}.rows", ())):
                rows.setdefault(name, []).extend(filter(None, [self.row(table, name)]))
        return rows

    @cached_property
    def named_types(self) -> dict[str, Type]:
        """No type is read before every name has been declared."""
        groups: dict[str, Table | Kind] = {**self.tables, **self.kinds}
        named = {**self.events, **groups, **{group.each: group for group in groups.values()}, **types.BASIC}
        former = self.renamed.get("events", {}) | self.renamed.get(VALUES, {})
        return {old: named[new] for old, new in former.items() if new in named} | named

    @cached_property
    def outline(self) -> list[object]:
        """Plain data, which is equal for two loads that can share their declarations."""
        return [
            list(self.sections.items()),
            list(self.sharing),
            list(self.procedures),
            [(scope, list(names.items())) for scope, names in self.renamed.items()],
            [(name, table.each, list(table.rows), table.columns) for name, table in self.tables.items()],
            [(name, list(event.fields), event.given) for name, event in self.events.items()],
            [(kind.name, kind.each) for kind in self.holders],
            [member.outline() for member in self.members],
        ]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Program(Declarations):
    day: Day
    params: dict[str, Param]
    curves: dict[str, Curve]
    columns: dict[Table, dict[str, Column]]
    slots: dict[Settable, Slot]
    quiet: set[EventType]  # those that a timeline leaves out
    functions: Mapping[str, Function]  # all of them, by name
    commands: dict[str, Command]
    handlers: dict[EventType, list[Rule]]
    watchers: list[Watcher]
    rates: list[Rate]
    meters: list[MeterRate]
    timers: list[Timer]
    ownership: list[OwnershipRow]
    invariants: list[Invariant]
    bots: dict[str, Bot]  # only the lab plays them
    view: View
    instrumentation: Instrumentation | None

    @property
    def formulas(self) -> dict[str, Function]:
        return {name: self.functions[f"formulas.{name}"] for name in self.names_in("formulas")}

    @property
    def named_rules(self) -> dict[str, Rule]:
        """Those of the `rules` section. A tally hears its events by rules too."""
        every = chain(*self.handlers.values(), self.watchers)
        return {rule.name.removeprefix("rules."): rule for rule in every if rule.name.startswith("rules.")}

    @cached_property
    def forecasts(self) -> list[Forecast]:
        readers: list[Rate | MeterRate | Watcher | OwnershipRow]
        readers = [*self.ownership, *self.rates, *self.meters, *self.watchers]
        return [forecast for reader in readers for forecast in reader.forecasts]

    @cached_property
    def reads_real_time(self) -> bool:
        of_the_game = (one for one in self.functions.values() if not one.owner.startswith("bots."))
        return any(REAL in function.traits.flowing for function in of_the_game)

    def flows(self, member: Member) -> bool:
        """Whether a field's value can change between steps."""
        if isinstance(member, Derived):
            return bool(self.functions[member.function].traits.flowing)
        return isinstance(member, Meter) or (isinstance(member, Clock) and not member.fires)

    def reaches_others(self, function: Function, kind: Kind) -> bool:
        """Whether it can get from the one that it is given to another of the same kind."""
        return not function.traits.reads.isdisjoint(self._ways_to[kind])

    @cached_property
    def _ways_to(self) -> dict[Kind, set[str]]:
        ways = {kind: {kind.exists} for kind in self.holders}
        for member, slot in self.slots.items():
            for part in types.parts(slot.type):
                for kind in self.holders if isinstance(part, EventType) else [part]:
                    if isinstance(kind, Kind):
                        ways[kind].add(member.attribute)
        return ways

    def type_of(self, member: Member) -> Type:
        if isinstance(member, Settable):
            return self.slots[member].type
        return self.functions[member.function].type if isinstance(member, Derived) else types.WHOLE

    def slot_of(self, member: Member) -> Slot:
        """Its type, with those of its bounds that read no field."""
        if isinstance(member, Meter):
            pair = self.functions[member.bounds].result.node
            assert isinstance(pair, Operation)
            bounds = (bound.value if isinstance(bound, Constant) else None for bound in pair.operands)
            return Slot(self.type_of(member), None, *bounds)
        return self.slots[member] if isinstance(member, Stored) else Slot(self.type_of(member))

    def reads_of(self, member: Member) -> set[str]:
        """The attributes on which a field's value depends."""
        if isinstance(member, Clock):
            return {name for clock in types.leaders(member) for name in (clock.attribute, clock.announced)}
        if isinstance(member, Meter):
            return member.reads
        return (
            self.functions[member.function].traits.reads
            if isinstance(member, Derived)
            else {member.attribute}
        )

    def causes_of(self, member: Member) -> set[str]:
        """Those by which a write to any record may change it. A write to the field changes one record's."""
        return self.reads_of(member) - ({member.attribute} if isinstance(member, Settable) else set())


class Runnable(Program, ABC):
    """A program that a back end has made functions of."""

    @cached_property
    @abstractmethod
    def mentions(self) -> Mapping[str, set[tuple[str, str]]]:
        """For each path, who reads, writes, emits or hears it, as a verb and an owner."""

    @cached_property
    @abstractmethod
    def secrets(self) -> set[str]:
        """The paths of the params, tables, commands and events that are only the game's to know."""

    @abstractmethod
    def link(self, names: Mapping[str, Any]) -> dict[str, Any]:
        """Its functions by name, working on the parts of a world that are given."""

    @abstractmethod
    def diagnose(self, error: BaseException) -> tuple[str, Problem]:
        """Whose function raised this, and an account of it."""
