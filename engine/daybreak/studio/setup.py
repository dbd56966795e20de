"""A stack of packs with a tweak on top, both known to load. A setup never changes: an edit gives another."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from daybreak.lab.inline_yaml import yaml_value
from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import Keys
from daybreak.lab.tweaks import Tweaks
from daybreak.model.errors import RuleError
from daybreak.model.problems import PackError, Problems
from daybreak.model.program import Curve, Param
from daybreak.model.values import write
from daybreak.packs.loading import build_rules
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import Pack, Request, stack_of
from daybreak.simulation import Simulation
from daybreak.studio.disabled import disabled_rules, rule_names
from daybreak.studio.overlay import Overlay
from daybreak.studio.tweak import OFF, ON, Edit, Tweak, param_keys, step_keys, written


@dataclass(frozen=True)
class Side:
    """The base or the tweak: its rules, and how to load a scenario under them."""

    rules: Rules
    overlay: Overlay

    @classmethod
    def of(cls, packs: list[Pack], overlay: Overlay, problems: Problems) -> Side:
        rules = overlay.build(packs, [], problems)
        problems.raise_errors()
        return cls(rules, overlay)

    @cached_property
    def shared_at_first(self) -> dict[str, bool]:
        """A row may depend on the state of the world, and its switch shows how a new world has it."""
        simulation = Simulation(self.rules)
        with suppress(RuleError):
            simulation.start()
        return {name: simulation.is_shared(row) for name, row in self.rules.sharing.items()}


@dataclass(frozen=True)
class Setup:
    base: Side
    tweak: Tweak
    tweaked: Side

    @classmethod
    def of(cls, names: Sequence[str | Path]) -> Setup:
        problems = Problems()
        packs = stack_of(map(Request.of, names), problems)
        base = Side.of(packs, Overlay([str(pack.folder) for pack in packs if pack.is_requested]), problems)
        return cls(base, Tweak(), base)

    @property
    def packs(self) -> list[Pack]:
        return self.base.rules.packs[1:]

    @property
    def tops(self) -> list[Pack]:
        """The packs that no other in the stack extends."""
        return [pack for pack in self.packs if not any(pack.name in other.beneath for other in self.packs)]

    def steps(self) -> dict[str, list[catalogue.Step]]:
        """The base's by event, and in their places those that it switches off, if they would load again."""
        edits = {step_keys(name): Edit(ON, OFF) for name in disabled_rules(self.base.rules)}
        rules = self.with_tweak(Tweak()).carrying(Tweak(edits)).tweaked.rules
        names = rule_names(rules)
        return {
            event: [step for step in steps if step.name in names]
            for event, steps in catalogue.steps(rules).items()
        }

    def with_tweak(self, tweak: Tweak) -> Setup:
        """Raises `PackError` if the rules do not load with it."""
        if not tweak:
            return Setup(self.base, tweak, self.base)
        problems, rules = Problems(), self.base.rules
        homes = {name: pack.folder for name, pack in tweak.reenabled(rules).items()}
        overlay = Overlay(
            self.base.overlay.packs, unsaved=tweak.pack(rules, problems), reenabled=homes, base=rules
        )
        return Setup(self.base, tweak, Side.of(rules.packs, overlay, problems))

    def with_edit(self, keys: Keys, value: str | None) -> Setup:
        """With no value, or one that comes to what the base has, the edit is taken back."""
        if value is not None and value != written(self.base.rules, keys):
            edited = self.with_tweak(self.tweak.with_edit(keys, value, self.base.rules))
            if not edited._says_nothing(keys):
                return edited
        return self.with_tweak(self.tweak.without(keys))

    def _says_nothing(self, keys: Keys) -> bool:
        if keys[0] not in ("params", "curves"):
            return False
        old, new = (getattr(side.rules, keys[0])[keys[1]] for side in (self.base, self.tweaked))
        if _meaning(old) != _meaning(new):
            return False
        # What the base has may be worked out from another param, which the tweak has moved.
        rest = self.with_tweak(self.tweak.without(keys)).tweaked.rules
        return _meaning(getattr(rest, keys[0])[keys[1]]) == _meaning(new)

    def with_options(self, options: Tweaks) -> Setup:
        """`--set` and `--params` are the first edits, so that they are marked and can be saved."""
        problems, tweak, base = Problems(), self.tweak, self.base.rules
        rules = build_rules(base.packs, options.overrides(problems), problems)
        problems.raise_errors()
        for name, entry in rules.tree.definitions("params"):
            keys, value = param_keys(name.text), yaml_value(entry.values["value"])
            if value != written(base, keys):
                tweak = tweak.with_edit(keys, value, base)
        return self.with_tweak(tweak)

    def carrying(self, tweak: Tweak) -> Setup:
        """With as much of a tweak that was made on other files as still loads and still says something."""
        base = self.base.rules
        edits = {k: edit for k, edit in tweak.edits.items() if written(base, k) not in (None, edit.value)}
        with suppress(PackError):
            return self.with_tweak(Tweak(edits))
        setup = self
        for keys, edit in edits.items():
            with suppress(PackError):
                setup = setup.with_tweak(Tweak({**setup.tweak.edits, keys: edit}))
        return setup

    def reconciled(self, only: Keys | None = None) -> Setup:
        """The same edits, taken as made on the base as it is now."""
        tweak = self.tweak
        for keys, edit in self.tweak.edits.items():
            if only in (None, keys):
                tweak = tweak.with_edit(keys, edit.value, self.base.rules)
        return replace(self, tweak=tweak)


def _meaning(definition: Param | Curve) -> str:
    """Only the value, as text: two loads have rows of their own, and may hold a number at other scales."""
    return (
        str(definition.points) if isinstance(definition, Curve) else write(definition.value, definition.type)
    )
