"""A stack of packs as the text of one JavaScript module: the rules, or a client for a host of them."""

from collections.abc import Sequence
from pathlib import Path

from daybreak.backends.javascript import syntax
from daybreak.backends.javascript.bundle import bundle
from daybreak.backends.javascript.declarations import declarations
from daybreak.backends.javascript.outline import client_outline
from daybreak.backends.javascript.program import ProgramWriter
from daybreak.model.ir import Function
from daybreak.model.source import NOWHERE, Place, Source
from daybreak.model.values import as_json
from daybreak.packs.ruleset import Rules
from daybreak.storage.swaps import outline

MARK = "Written by `daybreak build`"
_HEADER = MARK + " from {}. Change the packs and build again, rather than this file."


class Build:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._header = syntax.comment(_HEADER.format(" + ".join(rules.pack_names)))
        # A file goes by its pack, so that a build is the same wherever it is made.
        self._files: dict[Source, str] = {}
        for pack in rules.packs:
            for source in (file.place.source for file in pack.files):
                self._files[source] = f"{pack.name}/{Path(source.name).name}"
        self.places: dict[str, Place] = {str(NOWHERE): NOWHERE}  # by what the module calls them

    def module(self) -> str:
        code = self._bundle("world.js", None)
        return f"{self._header}\n\n{code}\nexport {{ Refused, RuleError, SaveError, World }};\n"

    def client(self) -> str:
        code = bundle("client/client.js", client_outline(self._rules))
        return f"{self._header}\n\n{code}\nexport {{ HostError, Refused, connect }};\n"

    def declarations(self, is_for_client: bool = False) -> str:
        return f"{self._header}\n\n{declarations(self._rules, self._rules.about, is_for_client)}"

    def test_module(self, functions: Sequence[Function]) -> str:
        """With these functions and the invariants, as a program for node.py."""
        return self._bundle("simulation.js", functions)

    def _bundle(self, entry: str, extra: Sequence[Function] | None) -> str:
        texts = {"outline": as_json(outline(self._rules)), "description": as_json(self._rules.describe())}
        return bundle(entry, ProgramWriter(self._rules, self._shown, extra).write(texts))

    def _shown(self, place: Place) -> str:
        file = self._files.get(place.source) or Path(place.source.name).name
        self.places[shown := f"{file}:{place.source.spot_of(place)}"] = place
        return shown
