"""Deltas as JSON text. Many clients get the same, so each part is written once."""

from functools import lru_cache
from typing import Any

from daybreak.model.values import as_json, to_json
from daybreak.simulation import Delta, Field

_ROLES = ("all", "owner", "game")  # each sees what the one before it does, and more


class DeltaEncoder:
    def __init__(self) -> None:
        self._last: dict[Field, tuple[Any, str]] = {}  # a shared field has the same value on every player

    def by_role(self, delta: Delta) -> list[str]:
        """For all, for the owner and for the game. A text is empty if there is nothing in it for them."""
        opening = _opening(delta.record.type.name, delta.record.id)
        if delta.values is None:
            return [f"{opening}null}}"] * len(_ROLES)
        entries, texts = [], []
        text = None if delta.is_new else ""  # None while it has to be written
        for role in _ROLES:
            for field in delta.values:
                if field.seen_by == role:
                    entries.append(self._entry(field, delta.values[field]))
                    text = None
            texts.append(text := _change(opening, entries) if text is None else text)
        return texts

    def whole(self, delta: Delta, player: str | None) -> str:
        """One of `Observer.everything`, in its declared order. No player stands for the game."""
        hidden, values = _ROLES[_ROLES.index(delta.role_of(player)) + 1 :], delta.values or {}
        entries = [self._entry(field, values[field]) for field in values if field.seen_by not in hidden]
        return _change(_opening(delta.record.type.name, delta.record.id), entries)

    def _entry(self, field: Field, value: Any) -> str:
        last = self._last.get(field)
        if last is None or last[0] is not value:
            text = f"{as_json(field.member.name)}:{as_json(to_json(value, field.type))}"
            last = self._last[field] = value, text
        return last[1]


@lru_cache(maxsize=10_000)
def _opening(kind: str, id: str) -> str:
    return f'{{"kind":{as_json(kind)},"id":{as_json(id)},"fields":'


def _change(opening: str, entries: list[str]) -> str:
    return f"{opening}{{{','.join(entries)}}}}}"
