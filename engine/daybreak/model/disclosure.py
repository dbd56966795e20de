"""Which of a program's names can be given out. A client gets only those that players may see."""

from collections.abc import Mapping
from typing import TypeVar

from daybreak.model.program import CONNECTING, Runnable
from daybreak.model.sight import Sights
from daybreak.model.types import Kind, Member
from daybreak.model.visibility import Visibility

_T = TypeVar("_T")


class Disclosure:
    def __init__(self, program: Runnable, is_for_client: bool) -> None:
        self._program, self._visibility, self._is_whole = program, Visibility(program), not is_for_client
        secrets = program.secrets if is_for_client else set()
        hidden = secrets | {f"commands.{name}" for name in CONNECTING if is_for_client}

        def shown(section: str, named: Mapping[str, _T]) -> dict[str, _T]:
            return {name: one for name, one in named.items() if f"{section}.{name}" not in hidden}

        self.commands, self.events = shown("commands", program.commands), shown("events", program.events)
        self.params, self.tables = shown("params", program.params), shown("tables", program.tables)
        self.rows = {name: [*table.rows] for name, table in self.tables.items()}
        if "commands" in self.rows:  # the engine's own table, which has a row for each
            self.rows["commands"] = [n for n in self.rows["commands"] if f"commands.{n}" not in secrets]
        self.formulas = {
            name: one
            for name, one in program.formulas.items()
            if not one.traits.random
            # At best, each argument is the player or one of their things.
            and (
                self._is_whole or Sights.of(program).of_function(one, (True,) * len(one.parameters)).is_whole
            )
        }
        self.status = [
            name
            for name, line in program.view.status.items()
            if self._is_whole or self._visibility.is_public(line)
        ]

    def members(self, kind: Kind) -> list[Member]:
        return [
            one for one in kind.members.values() if self._is_whole or self._visibility.seen_by(one) != "game"
        ]
