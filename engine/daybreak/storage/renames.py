"""Moves a save's cells to the names that `was` has given them, and notices where a `was` may be missing."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from daybreak.model import types
from daybreak.model.problems import Mistake, nearest
from daybreak.model.program import VALUES, Program
from daybreak.model.types import Member, Paced, Stored
from daybreak.model.values import as_json
from daybreak.storage.codec import Decoder, encode
from daybreak.storage.database import Cells, Key, engine_key
from daybreak.storage.journal import SERIAL, SHARED, WHENEVER

_GUESSES = 3  # with more new fields that fit, the rules are another game's


class Renaming:
    """`cells` are as if the world had always had today's names."""

    def __init__(self, rules: Program, old: Cells) -> None:
        self._rules, self.cells = rules, old
        self.lines: list[str] = []  # for the report
        self.revived: set[tuple[str, str]] = set()  # holders and fields that a late `was` brings back
        if old and rules.renamed:
            self._outline = json.loads(old[engine_key("rules")])
            self._live = {tuple(key) for key in self._outline["fields"].values()}
            self._rename(old)

    def _rename(self, old: Cells) -> None:
        moves = {key: new for key in old if (new := self._key(key)) != key}
        self.cells = cells = {key: self._text(text) for key, text in old.items()}
        # A thing whose id has since been given to another stays where it is.
        taken = {key[:2] for key, new in moves.items() if key[2] == SERIAL and new in old}
        renamed, kept, replaced = (dict[str, str]() for _ in range(3))
        for key, new in moves.items():
            if key[:2] not in taken:
                text = cells.pop(key)
                # With both there, the world has been opened without the `was`, or under older rules since.
                is_played = new in cells and self._is_played(new, cells[new])
                if not is_played or (key[::2] in self._live and self._is_played(new, text)):
                    replaced |= {_label(key): _label(new)} if is_played else {}
                    cells[new], renamed[_label(key)] = text, _label(new)
                    self.revived |= set() if key[::2] in self._live else {new[::2]}
                else:
                    kept[_label(key)] = _label(new)
                    self.revived |= {new[::2]} if key[::2] in self._live else set()
        fields = {
            label: self._key((key[0], "", key[1]))[::2] for label, key in self._outline["fields"].items()
        }
        self._outline["fields"] = {_label((kind, "", name)): [kind, name] for kind, name in fields.values()}
        params = self._outline["params"]
        self._outline["params"] = {self._rules.current("params", name): params[name] for name in params}
        cells[engine_key("rules")] = as_json(self._outline)
        if told := [f"{was} to {now}" for was, now in renamed.items() if was]:
            self.lines.append(f"Renamed, with their values: {', '.join(told)}.")
        self.lines += [
            f"{now} has been played since it was {was}, and keeps its newer value."
            for was, now in kept.items()
            if was
        ]
        self.lines += [
            f"{was} has been played under older rules, and replaces the value that was kept for {now}."
            for was, now in replaced.items()
        ]

    def _key(self, key: Key) -> Key:
        (holder, id, name), current = key, self._rules.current
        if holder == WHENEVER:
            return holder, id, f"rules.{current('rules', name.removeprefix('rules.'))}"
        if holder == SHARED:
            section, dot, field = name.partition(".")
            return (
                holder,
                id,
                f"{section}.{current(f'state.{section}', field)}" if dot else current("state", name),
            )
        holder = current("state", holder)
        return holder, id, current(f"state.{'player' if holder == 'players' else holder}", name)

    def _is_played(self, key: Key, text: str) -> bool:
        """Whether a stored field is off its start value. Of what moves by itself, that cannot be told."""
        kind = self._rules.kinds.get(key[0], self._rules.world)
        if not isinstance(member := kind.members.get(key[2]), Stored):
            return False
        slot = self._rules.slots[member]
        return slot.start is types.REQUIRED or text != as_json(encode(slot.start, slot.type))

    def _text(self, text: str) -> str:
        is_plain = not any(mark in text for mark in ('"of":', '"event":', '"follows":'))
        return text if is_plain else as_json(self._data(json.loads(text)))

    def _data(self, data: Any) -> Any:
        current = self._rules.current
        match data:
            case {"of": str(group), "id": str(id)}:
                return {"of": (group := current(VALUES, group)), "id": current(f"tables.{group}.rows", id)}
            case {"event": str(name), "fields": dict(fields)}:
                scope = f"events.{(name := current('events', name))}.fields"
                return {
                    "event": name,
                    "fields": {current(scope, k): self._data(v) for k, v in fields.items()},
                }
            case {"follows": str(name)}:
                return data | {"follows": current("clocks", name)}
            case {"map": pairs}:
                return {"map": self._data(pairs)}
        return [*map(self._data, data)] if isinstance(data, list) else data


def _label(key: Key) -> str:
    """Empty for the engine's own cells."""
    holder, _, name = key
    if holder == WHENEVER:
        return name
    return "" if "#" in (holder[0], name[0]) else f"{'player' if holder == 'players' else holder}.{name}"


def likely_renames(rules: Program, cells: Cells, lost: list[str], gained: list[str]) -> list[str]:
    """A sentence for each field that was dropped while one that could hold its values was added."""
    members = {member.label: member for member in rules.members}
    texts = defaultdict[str, set[str]](set)
    for key, text in cells.items() if lost and gained else ():
        texts[_label(key)].add(text)
    lines = []
    for label in lost:
        section, _, name = label.partition(".")
        beside = (members[new] for new in gained if new.startswith(f"{section}."))
        alike = [member for member in beside if _could_hold(rules, member, texts[label])]
        was_paced = any(text.startswith('{"pace"') for text in texts[label])
        names = [m.name for m in [m for m in alike if isinstance(m, Paced) == was_paced] or alike]
        likely = [near] if (near := nearest(name, names)) else names
        if 0 < len(likely) <= _GUESSES:
            guesses = " or ".join(f"{section}.{new}" for new in likely)
            lines.append(
                f"{label} is gone, and {guesses} may be its new name. "
                f"If so, add `was: {name}` to that, beside its other keys, and the values come back."
            )
    return lines


def _could_hold(rules: Program, member: Member, texts: set[str]) -> bool:
    decoder, type = Decoder(defaultdict(dict)), rules.type_of(member)
    with suppress(Mistake):
        for data in map(json.loads, texts):
            if not (isinstance(member, Paced) and isinstance(data, dict) and "pace" in data):
                decoder.decode(data, type)
        return True
    return False
