"""Values, types and declarations as JavaScript's data. What is not plain is declared before its first use."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from daybreak.backends.javascript import syntax
from daybreak.model import types
from daybreak.model.ir import Function
from daybreak.model.program import Runnable
from daybreak.model.source import Place
from daybreak.model.types import (
    REQUIRED,
    Clock,
    Derived,
    Either,
    EventType,
    Kind,
    ListOf,
    MapOf,
    Maybe,
    Member,
    Meter,
    Quantity,
    Row,
    Sharing,
    Simple,
    Slot,
    Stored,
    Table,
    Type,
)
from daybreak.model.values import Event
from daybreak.model.visibility import Visibility

_SORTS: dict[type, str] = {
    Quantity: "quantity",
    Maybe: "maybe",
    ListOf: "list",
    MapOf: "map",
    Either: "either",
}
_SORTS |= {Kind: "kind", Table: "table", EventType: "event"}


class Code(str):
    """JavaScript that has been written already."""


class Data(dict[str, Any]):
    """An object, where a plain `dict` is a `Map`. What is `REQUIRED` is left out."""


def optional(**fields: Any) -> Data:
    return Data({name: value for name, value in fields.items() if value})


class Constants:
    """The shapes are those of model/types.js and model/program.js."""

    def __init__(self, program: Runnable, names: syntax.Names, shown: Callable[[Place], str]) -> None:
        self._program, self._names, self._shown = program, names, shown
        self.visibility = Visibility(program)
        self.lines: list[str] = []
        self.functions: dict[tuple[Function, bool], int] = {}  # see `index`
        self.kinds: dict[Kind, str] = {}  # those whose records the functions read
        self._declared: dict[object, str] = {}

    def of(self, value: Any) -> str:
        match value:
            case Code():
                return value
            case None | bool():
                return "null" if value is None else str(value).lower()
            case Fraction(numerator=top, denominator=bottom):
                code = f"new Fraction({self.of(top)}, {self.of(bottom)})"
                return self.of(top) if bottom == 1 else self._shared("fraction", code)
            case int():
                return f"{value}n" if abs(value) > syntax.SAFE_INTEGER else str(value)
            case str():
                return syntax.text(value)
            case Place():
                return syntax.text(self._shown(value))
            case Data():
                return syntax.record({k: self.of(v) for k, v in value.items() if v is not REQUIRED})
            case dict():
                return self._shared("map", self.map(value))
            case list() | tuple() | range():
                return self._shared("list", self.array(value))
            case Event():
                parts = self.of(value._type), self.array(value._values)
                return self._shared("event", f"new Event({', '.join(parts)}, null, null)")
        return self._declared.get(value) or self._declare(value)

    def array(self, items: Any) -> Code:
        return Code(syntax.array(map(self.of, items)))

    def map(self, entries: dict[Any, Any]) -> Code:
        return Code(f"new Map({self.pairs(entries) if entries else ''})")

    def by_name(self, items: Iterable[Any]) -> Code:
        return Code(f"byName({self.array(items)})")

    def pairs(self, entries: dict[Any, Any]) -> Code:
        return self.array(map(self.array, entries.items()))

    def column(self, table: Table, cells: dict[Row, Any], name: str = "column") -> Code:
        return self._shared(f"{table.name} {name}", self.array(cells.values()), table)

    def records(self, kind: Kind) -> str:
        return self.kinds.get(kind) or self.kinds.setdefault(kind, self._names.fresh(f"all {kind.name}"))

    def index(self, function: Function, is_query: bool = False) -> int:
        """Where the runtime finds it among the linked functions."""
        return self.functions.setdefault((function, is_query), len(self.functions))

    def signature(self, function: Function) -> Data:
        index, cost = self.index(function), function.traits.cost
        return Data(index=index, owner=function.owner, place=function.place, cost=cost)

    def listened_to(self, function: Function, kind: Kind | None = None) -> Data:
        """For one that is read again when what it reads changes. It is given one of that kind."""
        traits = function.traits
        is_wide = kind is not None and self._program.reaches_others(function, kind)
        facts = optional(flows=bool(traits.flowing), isConstant=traits.is_constant, reachesOthers=is_wide)
        return Data(self.signature(function), reads=sorted(traits.reads), **facts)

    def slot(self, slot: Slot) -> Data:
        bounds = {"least": slot.least, "most": slot.most}
        return Data(type=slot.type, start=slot.start, **{k: v for k, v in bounds.items() if v is not None})

    def _shared(self, hint: str, code: str, scope: object = None) -> Code:
        """Values never change in place, so equal ones are one."""
        if (scope, code) not in self._declared:
            self._name((scope, code), hint, code)
        return Code(self._declared[scope, code])

    def _name(self, key: object, hint: str, code: str) -> str:
        name = self._declared[key] = self._names.fresh(hint)
        self.lines.append(f"const {name} = {code};")
        return name

    def _declare(self, value: Any) -> str:
        """A kind, a table or an event is declared without what it holds, since that may lead back to it."""
        match value:
            case Row():
                code = f"{self.of(value.type)}.inOrder[{value.position - 1}]"
                return self._name(value, f"{value.type.each} {value.id}", code)
            case Table():
                code = f"withRows({self.of(self._type(value))}, {self.array(value.rows)})"
                return self._name(value, value.name, code)
            case Type():
                hint = value.name if isinstance(value, Kind | EventType) else types.as_held(value)
                return self._name(value, hint, self.of(self._type(value)))
            case Sharing():
                condition = self.listened_to(self._program.functions[value.condition])
                data = Data(name=value.name, flag=value.flag, condition=condition)
                return self._name(value, f"shared {value.name}", self.of(data))
        return self._name(value, value.label, f"declared({self.of(self._member(value))})")

    def _type(self, type: Type) -> Data:
        data = Data({"is": _SORTS.get(type.__class__, "other")})
        match type:
            case Kind():
                data |= {"name": type.name, "text": type.each, "exists": type.exists}
                data |= optional(holdsThings=type.holds_things)
            case Table():
                data |= {"name": type.name, "text": type.each}
            case EventType():
                data |= {"name": type.name, "emitter": self.signature(self._program.functions[type.emitter])}
            case Simple():
                data["is"] = type.name if type in (types.SWITCH, types.TEXT) else "other"
            case _:
                data |= vars(type)
        if isinstance(type, Simple | Quantity):
            data |= {"text": str(type), "phrase": type.phrase}
        return Data(data, empty=types.empty_value(type))

    def _member(self, member: Member) -> Data:
        program = self._program
        data = Data({"is": type(member).__name__.lower()}, holder=member.holder, name=member.name)
        data |= {"type": program.type_of(member), "seenBy": self.visibility.seen_by(member)}
        if not isinstance(member, Stored):
            data |= optional(reads=sorted(program.causes_of(member)), flows=program.flows(member))
        if isinstance(member, Stored | Meter):
            data |= self.slot(program.slots[member]) | optional(sharing=member.sharing)
        match member:
            case Derived():
                data["function"] = self.index(program.functions[member.function])
            case Clock():
                data |= optional(leader=member.leader, fires=member.fires, announced=member.announced)
            case Meter():
                bounds = self.listened_to(program.functions[member.bounds], member.holder)
                data |= optional(leader=member.leader, bounds=bounds, chatter=member.chatter)
        return data
