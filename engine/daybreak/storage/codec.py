"""Values as a save keeps them: exact, and saying what they are, so that other rules can judge them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from daybreak.model import literals, operations, types, values
from daybreak.model.problems import Mistake
from daybreak.model.types import EventType, Kind, ListOf, MapOf, Maybe, Quantity, Table, Type
from daybreak.model.values import Event

_GONE: Any = object()  # a thing that was removed while the field that names it was not in play


def encode(value: Any, type: Type) -> Any:
    type = types.present(type)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(type, Quantity):
        amount = values.amount(value, type)
        return amount if type.unit == "number" and isinstance(amount, int) else {type.unit: str(amount)}
    if isinstance(type, ListOf):
        return [encode(item, type.item) for item in value]
    if isinstance(type, MapOf):
        return {"map": [[encode(key, type.key), encode(item, type.item)] for key, item in value.items()]}
    if isinstance(value, Event):
        fields = {name: encode(field, type) for name, field, type in values.fields_of(value)}
        return {"event": value.name, "fields": fields}
    return {"of": value.type.name, "id": value.id}


class Decoder:
    """Raises a `Mistake` for a value that does not fit the type that it has now."""

    def __init__(self, records: Mapping[Kind, Mapping[str, Any]]) -> None:
        self._records = records

    def decode(self, data: Any, type: Type) -> Any:
        if isinstance(type, Maybe):
            value = None if data is None else self.decode(data, type.inner)
            return None if value is _GONE else value
        match data, type:
            case (bool(), types.SWITCH) | (str(), types.TEXT):
                return data
            case int(), Quantity(unit="number") if not isinstance(data, bool):
                return data * type.scale
            case dict(), Quantity() if type.unit in data:
                held = literals.simplest(Fraction(data[type.unit]) * type.scale)
                if type.form == "ratio" or isinstance(held, int):
                    return held
            case list(), ListOf():
                return [item for part in data if (item := self.decode(part, type.item)) is not _GONE]
            case {"map": pairs}, MapOf():
                found = [(self.decode(key, type.key), self.decode(item, type.item)) for key, item in pairs]
                return operations.map_of((p for p in found if _GONE not in p), types.empty_value(type.item))
            case {"event": name, "fields": fields}, EventType() if name == type.name:
                return self._event(fields, type)
            case {"of": group, "id": id}, _:
                for option in types.options(type):
                    if option.name == group:
                        return (
                            _row(option, id)
                            if isinstance(option, Table)
                            else self._records[option].get(id, _GONE)
                        )
        raise Mistake(f"is {_shown(data)}, and now has to be {type.phrase}.")

    def _event(self, fields: dict[str, Any], type: EventType) -> Event:
        """A field that the event has gained since is empty."""
        found = []
        for name, field in type.fields.items():
            found.append(self.decode(fields[name], field) if name in fields else types.empty_value(field))
            if found[-1] is types.REQUIRED:
                raise Mistake(f"holds a `{type}` from before that had a `{name}`.")
        return Event(type, tuple(found), None, None)


def _row(table: Table, id: str) -> types.Row:
    if id not in table.rows:
        advice = f"If it has a new name, give that row `was: {id}`."
        raise Mistake(f"holds `{id}`, which is no longer a row of `{table.name}`. {advice}")
    return table.rows[id]


def _shown(data: Any) -> str:
    match data:
        case {"id": id}:
            return f"`{id}`"
        case {"number": amount}:
            return literals.show_number(Fraction(amount))
        case {"duration": amount}:
            return literals.show_duration(Fraction(amount))
        case {"time": amount}:
            return literals.show_time(Fraction(amount))
        case {"event": name}:
            return f"the event `{name}`"
        case {"pace": _}:
            return "a clock"
        case list() | dict():
            return "a list" if isinstance(data, list) else "a map"
    return values.write(data, types.WHOLE)[:60]
