"""The types of the language, and the declarations that a type carries: columns, fields, clocks and meters."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from math import lcm
from typing import Any, ClassVar, Literal

from daybreak.model import limits

Unit = Literal["number", "duration", "time"]


def attribute_for(*names: str) -> str:
    """Python takes no joiner in the name of a slot. No name of a pack holds `__`, so none can clash."""
    return "__".join(names).replace("\u200c", "__zwnj__").replace("\u200d", "__zwj__")


class Type:
    """`str` of a type is how a pack writes it. `phrase` is how a message speaks of a value."""

    @property
    def phrase(self) -> str:
        return f"{'an' if str(self)[0] in 'aeiou' else 'a'} {self}"


@dataclass(frozen=True)
class Simple(Type):
    name: str
    description: str

    def __str__(self) -> str:
        return self.name

    @property
    def phrase(self) -> str:
        return self.description


@dataclass(frozen=True)
class Quantity(Type):
    """An exact amount. What is held while running is the amount times `scale`.

    That is a plain `int` unless the form is "ratio", which may also be a `Fraction`.
    Only a division by something unknown at load needs one, so most arithmetic stays on integers.
    """

    unit: Unit
    form: Literal["whole", "scaled", "ratio"]
    scale: int = 1

    def __str__(self) -> str:
        return "whole" if self == WHOLE else self.unit

    @property
    def phrase(self) -> str:
        if self == WHOLE:
            return "a whole number"
        return {"number": "a number", "duration": "a real duration", "time": "a time of day"}[self.unit]


SWITCH = Simple("switch", "true or false")
TEXT = Simple("text", "text")
NONE = Simple("none", "none")
NOTHING = Simple("nothing", "nothing")  # what an empty list holds
WHOLE = Quantity("number", "whole")
NUMBER = Quantity("number", "ratio")
DURATION = Quantity("duration", "ratio")
MILLISECONDS = Quantity("duration", "whole")
TIME = Quantity("time", "whole")
BASIC: dict[str, Type] = {str(type): type for type in (WHOLE, NUMBER, SWITCH, TEXT, TIME, DURATION, NONE)}
CAST = Simple("player", "a player")  # one of a scenario's, held by name, so that it need not have joined
INTERNAL = Simple("internal", "no value of the language")  # in the typed program: a tuple, a kind, a clock


@dataclass(frozen=True)
class Maybe(Type):
    inner: Type

    def __str__(self) -> str:
        return f"{self.inner} or none"


@dataclass(frozen=True)
class ListOf(Type):
    item: Type

    def __str__(self) -> str:
        return f"list of {self.item}"


@dataclass(frozen=True)
class MapOf(Type):
    key: Type
    item: Type

    def __str__(self) -> str:
        return f"map of {self.key} to {self.item}"


@dataclass(frozen=True)
class Either(Type):
    options: tuple[Table | Kind, ...]

    def __str__(self) -> str:
        return " or ".join(map(str, self.options))


class Row:
    """One row of a table. Its cells are in the program's columns."""

    def __init__(self, table: Table, id: str, position: int) -> None:
        self.type, self.id, self.position = table, id, position

    @property
    def path(self) -> str:
        return f"tables.{self.type.name}.rows.{self.id}"


@dataclass(eq=False, repr=False)
class Table(Type):
    name: str
    each: str
    rows: dict[str, Row] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.each

    def add_row(self, name: str) -> None:
        self.rows[name] = Row(self, name, len(self.rows) + 1)

    @cached_property
    def in_order(self) -> list[Row]:
        """No expression is checked before every row has been added."""
        return list(self.rows.values())


@dataclass(eq=False, repr=False)
class Kind(Type):
    """The world, the players, or one kind of thing."""

    name: str
    each: str
    members: dict[str, Member] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.each

    @cached_property
    def holds_things(self) -> bool:
        return self.name not in ("world", "players")

    @property
    def section(self) -> str:
        """The key under `state:` that declares its fields."""
        return "player" if self.name == "players" else self.name

    @cached_property
    def exists(self) -> str:
        """The attribute that is written when one is created or removed."""
        return attribute_for(self.name, "")

    @property
    def stored(self) -> list[Stored]:
        return [member for member in self.members.values() if isinstance(member, Stored)]

    @property
    def settable(self) -> list[Settable]:
        return [member for member in self.members.values() if isinstance(member, Settable)]


@dataclass(eq=False, repr=False)
class Member:
    holder: Kind
    name: str
    seen_by: str

    def __post_init__(self) -> None:
        self.attribute = attribute_for(self.holder.name, self.name)
        self.label = f"{self.holder.section}.{self.name}"

    @property
    def keys(self) -> tuple[str, ...]:
        """Under which a pack defines it."""
        return "state", self.holder.section, self.name

    def outline(self) -> tuple[object, ...]:
        """All that it says, with other declarations by name."""
        return type(self), *(getattr(part, "name", part) for part in vars(self).values())


REQUIRED: Any = object()  # the start value of a field that `create` has to fill in


@dataclass(frozen=True)
class Slot:
    """What a stored field or a command's argument can hold."""

    type: Type
    start: Any = REQUIRED
    least: Any = None
    most: Any = None


@dataclass(eq=False, repr=False)
class Stored(Member):
    sharing: Sharing | None = None
    is_tally: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        return ("tallies", self.name) if self.is_tally else super().keys


@dataclass(eq=False, repr=False)
class Derived(Member):
    states_audience: bool  # it has a `seen_by` of its own

    @property
    def function(self) -> str:
        return f"state.{self.label}"


@dataclass(eq=False, repr=False)
class Paced(Member):
    """What moves by itself, in a straight line over its leader."""

    section: ClassVar[str]
    leader: Clock | None = field(default=None, kw_only=True)  # real time, if there is none

    @property
    def keys(self) -> tuple[str, ...]:
        return self.section, self.name

    @property
    def path(self) -> str:
        return ".".join(self.keys)

    @property
    def reasons(self) -> str:
        """The function that gives those that stop it now."""
        return f"{self.path} reasons"


@dataclass(eq=False, repr=False)
class Clock(Paced):
    section = "clocks"
    runs_itself: bool
    fires: EventType | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.announced = f"{self.attribute}__announced"  # counts the gains whose event has been fired


@dataclass(eq=False, repr=False)
class Meter(Paced):
    section = "meters"
    sharing: Sharing | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.bounds = f"{self.path} bounds"  # the function that gives its least and its most
        self.chatter = f"{self.attribute}__chatter"  # see runtime/meters.py

    @property
    def reads(self) -> set[str]:
        """The attributes on which its level depends."""
        return {self.attribute, *(clock.attribute for clock in leaders(self.leader))}


Settable = Stored | Meter  # each has a slot, and can be in an ownership row


def leaders(clock: Clock | None) -> list[Clock]:
    """A clock and all that it follows."""
    return [clock, *leaders(clock.leader)] if clock else []


@dataclass(eq=False, repr=False)
class Sharing:
    """One row of the shared/per-player table."""

    name: str

    @property
    def condition(self) -> str:
        """The function that says whether it should be shared."""
        return f"ownership.{self.name}"

    @cached_property
    def flag(self) -> str:
        """The world's attribute that says whether the row is shared now."""
        return attribute_for("shared", self.name, "")


@dataclass(eq=False, repr=False)
class EventType(Type):
    name: str
    fields: dict[str, Type] = field(default_factory=dict)  # while loading, ask the symbol table
    given: list[str] = field(default_factory=list)  # by `emit`; the other fields are computed

    def __str__(self) -> str:
        return self.name

    @property
    def emitter(self) -> str:
        """The function that works out its other fields and its message, and queues it."""
        return f"events.{self.name}"

    def path_of(self, field: str) -> str:
        return f"events.{self.name}.fields.{field}"


def present(type: Type) -> Type:
    return type.inner if isinstance(type, Maybe) else type


def as_held(type: Type) -> str:
    """Unlike `str`, it says how an amount is held: `number/10` in tenths, and `number/*` as any fraction."""
    match type:
        case Quantity() if type not in (WHOLE, TIME):
            return type.unit + {"whole": "", "scaled": f"/{type.scale}", "ratio": "/*"}[type.form]
        case Maybe(inner):
            return f"{as_held(inner)}?"
        case ListOf(item):
            return f"[{as_held(item)}]"
        case MapOf(key, item):
            return f"{{{as_held(key)}: {as_held(item)}}}"
    return str(type)


def is_ratio(type: Type) -> bool:
    """Whether it may be held as a `Fraction`, which is slow even to compare."""
    return isinstance(type := present(type), Quantity) and type.form == "ratio"


def is_plain_json(type: Type) -> bool:
    """Whether a value is held just as a game is given it."""
    is_whole = isinstance(type, Quantity) and type.unit != "time" and type.form != "ratio" and type.scale == 1
    return is_whole or type in (TEXT, SWITCH)


def options(type: Type) -> tuple[Table | Kind, ...]:
    """The tables and kinds whose members a value of this type can be."""
    type = present(type)
    if isinstance(type, Either):
        return type.options
    return (type,) if isinstance(type, Table | Kind) else ()


def parts(type: Type) -> list[Type]:
    """The single values that one of this type is, or holds at any depth."""
    type = present(type)
    if isinstance(type, ListOf | MapOf):
        return [*(parts(type.key) if isinstance(type, MapOf) else ()), *parts(type.item)]
    return [*options(type)] or [type]


def empty_value(type: Type) -> Any:
    """What a field starts as, and what a map gives for a missing key."""
    if isinstance(type, Quantity):
        return REQUIRED if type.unit == "time" else 0
    if type is NONE:
        return None
    for container, empty in ((Maybe, None), (ListOf, []), (MapOf, {})):
        if isinstance(type, container):
            return empty
    return False if type is SWITCH else "" if type is TEXT else REQUIRED


def join(a: Type, b: Type) -> Type | None:
    """The narrowest type that holds the values of both."""
    if a == b or b is NOTHING:
        return a
    if a is NOTHING:
        return b
    if a is NONE or b is NONE:
        return Maybe(present(b if a is NONE else a))
    if isinstance(a, Maybe) or isinstance(b, Maybe):
        inner = join(present(a), present(b))
        return inner and Maybe(inner)
    if isinstance(a, Quantity) and isinstance(b, Quantity):
        return common_scale(a, b, a.unit) if a.unit == b.unit else None
    if isinstance(a, ListOf) and isinstance(b, ListOf):
        item = join(a.item, b.item)
        return item and ListOf(item)
    if isinstance(a, MapOf) and isinstance(b, MapOf):
        key, item = join(a.key, b.key), join(a.item, b.item)
        return key and item and MapOf(key, item)
    for wide, narrow in ((a, b), (b, a)):
        if options(narrow) and set(options(narrow)) <= set(options(wide)):
            return wide
    return None


def common_scale(a: Quantity, b: Quantity, unit: Unit) -> Quantity:
    scale = lcm(a.scale, b.scale)
    if "ratio" in (a.form, b.form) or scale > limits.STORED_NUMBER:
        return Quantity(unit, "ratio")
    return Quantity(unit, "whole" if a.form == b.form == "whole" else "scaled", scale)


def declared(type: Type) -> Type:
    """The type that a definition takes from its first value: 0.7 makes a number, not a count of tenths."""
    if isinstance(type, Quantity) and type not in (WHOLE, TIME):
        return TIME if type.unit == "time" else Quantity(type.unit, "ratio")
    if isinstance(type, Maybe):
        return Maybe(declared(type.inner))
    if isinstance(type, ListOf):
        return ListOf(declared(type.item))
    return MapOf(declared(type.key), declared(type.item)) if isinstance(type, MapOf) else type
