"""A loaded stack of packs: its typed program, the source that it came from, and the way to run it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from daybreak.backends.python.linker import Unit
from daybreak.language.symbols import SymbolTable
from daybreak.model.problems import Problem
from daybreak.model.program import Runnable
from daybreak.model.references import Reference
from daybreak.model.source import Place
from daybreak.packs import description, diagnosis
from daybreak.packs.building import Build
from daybreak.packs.nodes import Entries
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import Pack


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Rules(Runnable):
    """What `daybreak.load` gives. One can serve any number of worlds."""

    packs: list[Pack]
    tree: Entries  # only for what shows or edits the source
    warnings: list[Problem]
    is_sound: bool  # one with mistakes is not for playing
    build: Build

    @property
    def pack_names(self) -> list[str]:
        return [pack.name for pack in self.packs[1:]]

    @property
    def spellings(self) -> Spellings:
        return self.build.layers.spellings

    @property
    def symbols(self) -> SymbolTable:
        return self.build.symbols

    def __repr__(self) -> str:
        return f"<Rules of {', '.join(self.pack_names)}>"

    def describe(self) -> dict[str, Any]:
        """The commands, events, fields and params, each with its type and `about`, as plain JSON data."""
        return description.describe(self, self.tree)

    def about(self, *path: str) -> str:
        return description.about_of(self.tree, *path)

    def __deepcopy__(self, _memo: object) -> Rules:
        """They never change, and their worlds know them by identity."""
        return self

    @cached_property
    def mentions(self) -> Mapping[str, set[tuple[str, str]]]:
        definitions, found = self.symbols.definitions, defaultdict(set)
        for outcome in [definitions.outside, *definitions.outcomes.values()]:
            for path, verb, owner in outcome.mentions:
                found[path].add((verb, owner))
        return dict(found)

    @cached_property
    def secrets(self) -> set[str]:
        keys = {"params": "seen_by", "tables": "seen_by", "events": "seen_by", "commands": "by"}
        return {
            f"{section}.{name.text}"
            for section, key in keys.items()
            for name, entry in self.tree.definitions(section)
            if entry.text(key) == "game"
        }

    @cached_property
    def references(self) -> list[Reference]:
        return self.symbols.definitions.references()

    def place_of(self, key: str) -> Place:
        """Where a param, a field, an event or the like is named, such as `state.player.money`."""
        return self.symbols.definitions.recipes[key].place

    def link(self, names: Mapping[str, Any]) -> dict[str, Any]:
        return self._unit.link({**names, "instrumentation": self.instrumentation})

    def diagnose(self, error: BaseException) -> tuple[str, Problem]:
        return diagnosis.diagnose(error, self.symbols)

    @cached_property
    def _unit(self) -> Unit:
        return Unit(self.functions.values(), self.functions.__getitem__)
