"""Loads scenarios as `--pack` does, with the unsaved tweak as one more pack on top."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import Problems
from daybreak.packs.loading import build_rules
from daybreak.packs.nodes import as_text
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import Pack, Request, stack_of
from daybreak.studio.tweaks.disabled import with_reenabled

_KEPT = 16


@dataclass(frozen=True)
class Overlay(Tweaks):
    """The lab takes it wherever it takes the options of the command line."""

    unsaved: Pack | None = None
    reenabled: Mapping[str, Path] = field(default_factory=dict)  # by step, the pack that switches it off
    base: Rules | None = None  # from which a load takes over all that the tweak does not reach
    _built: dict[Any, Rules] = field(default_factory=dict)

    def load(self, beneath: Iterable[Request], params: Iterable[Override], problems: Problems) -> Rules:
        packs = stack_of([*beneath, *map(Request.of, self.packs)], problems)
        return self.build(packs, list(params), problems)

    def casting(self, bots: Sequence[tuple[str, str]]) -> "Overlay":
        """With these players played by these bots."""
        return replace(self, settings=[f"bots.{player}={bot}" for player, bot in bots])

    def build(self, packs: list[Pack], params: list[Override], problems: Problems) -> Rules:
        """Most scenarios share their rules, so those are kept for as long as the files say the same."""
        packs = [with_reenabled(pack, self.reenabled) for pack in packs]
        if self.unsaved:
            packs = [*packs, replace(self.unsaved, beneath={pack.name for pack in packs})]
        if self.instrumentation:
            return build_rules(packs, params, problems, self.instrumentation)
        key = (
            *(file for pack in packs for file in pack.contents),
            *((k.text, as_text(v)) for k, v in params),
        )
        rules = self._built.get(key) or build_rules(packs, params, problems, earlier=self.base)
        if not problems.failed and len(self._built) < _KEPT:
            self._built[key] = rules
        return rules
