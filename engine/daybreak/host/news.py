"""A record's changes as JSON, written once for each of the three who may see different parts of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from daybreak.host.messages import GAME
from daybreak.model.types import Kind, Type
from daybreak.model.values import as_json, to_json


@dataclass(eq=False)
class Field:
    name: str
    holder: Kind
    type: Type
    seen_by: str
    value_of: Callable[[Any], Any]
    reads: frozenset[str] = frozenset()  # a change to one of these, on any record, may change it
    is_flowing: bool = False
    _last: tuple[Any, str] | None = None

    def entry(self, value: Any) -> str:
        """The last is kept, since a shared field has the same value on every player."""
        if self._last is None or self._last[0] is not value:
            self._last = value, f"{as_json(self.name)}:{as_json(to_json(value, self.type))}"
        return self._last[1]


class News(NamedTuple):
    """Each is empty if there is nothing in it for them."""

    owner: str | None
    for_all: str
    for_owner: str
    for_game: str


class Told:
    """One record as clients have it."""

    def __init__(self, record: Any) -> None:
        self.owner = owner_of(record)
        self.values: dict[str, Any] = {}
        self._opening = f'{{"kind":{as_json(record.type.name)},"id":{as_json(record.id)},"fields":'

    def news(self, changed: list[Field], is_new: bool) -> News:
        entries: list[str] = []
        texts = []
        text: str | None = None if is_new else ""  # None while it has to be written
        for level in ("all", "owner", "game"):
            for field in changed:
                if field.seen_by == level:
                    entries.append(field.entry(self.values[field.name]))
                    text = None
            texts.append(text := self._change(entries) if text is None else text)
        return News(self.owner, *texts)

    def whole(self, fields: list[Field], name: str) -> str:
        hidden = () if name == GAME else ("game",) if name == self.owner else ("owner", "game")
        return self._change([f.entry(self.values[f.name]) for f in fields if f.seen_by not in hidden])

    def removal(self) -> News:
        return News(None, *[f"{self._opening}null}}"] * 3)

    def _change(self, entries: list[str]) -> str:
        return f"{self._opening}{{{','.join(entries)}}}}}"


def owner_of(record: Any) -> str | None:
    kind = record.type
    if kind.holds_things:
        record = getattr(record, kind.members["owner"].attribute)
    return None if record is None or kind.name == "world" else str(record.id)
