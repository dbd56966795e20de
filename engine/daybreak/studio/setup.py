"""A stack of packs with a tweak on top, both known to load. A setup never changes: an edit gives another."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice
from pathlib import Path

from daybreak.lab.new.scaffold import BLOCKS
from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import Keys
from daybreak.model.errors import RuleError
from daybreak.model.problems import PackError, Problem, Problems
from daybreak.model.values import write
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import SHIPPED, Pack, Request, stack_of
from daybreak.simulation import Simulation
from daybreak.studio.tweaks.disabled import disabled_rules, rule_names
from daybreak.studio.tweaks.overlay import Overlay
from daybreak.studio.tweaks.patches import Patch, pack_of, patches_of
from daybreak.studio.tweaks.tweak import OFF, ON, Edit, Tweak, Typed, has_subject, step_keys, without, written


@dataclass(frozen=True, eq=False)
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
class Refusal:
    edit: Edit
    problems: list[Problem]  # none, if it only waits for packs that have such a thing


@dataclass(frozen=True, eq=False)
class Setup:
    base: Side
    tweaked: Side
    tweak: Tweak = field(default_factory=dict)  # the edits that are in force, and say something
    patches: Sequence[Patch] = ()
    refused: Mapping[Keys, Refusal] = field(default_factory=dict)

    @classmethod
    def of(cls, names: Sequence[str | Path]) -> Setup:
        """Raises `PackError`."""
        problems = Problems()
        try:
            packs = stack_of(map(Request.of, names), problems)
            requested = [str(pack.folder) for pack in packs if pack.is_requested]
            base = Side.of(packs, Overlay(requested), problems)
        except PackError:
            _check_one_game(names)
            raise
        return cls(base, base)

    @property
    def packs(self) -> list[Pack]:
        return self.base.rules.packs[1:]

    @property
    def tops(self) -> list[Pack]:
        """The packs that no other in the stack extends."""
        return [pack for pack in self.packs if not any(pack.name in other.beneath for other in self.packs)]

    @property
    def game(self) -> Pack:
        """The lowest pack that is more than a block, of which the rest are variants."""
        blocks = {SHIPPED.resolve() / name for name in BLOCKS}
        return next((pack for pack in self.packs if pack.folder not in blocks), self.packs[0])

    @cached_property
    def texts(self) -> list[tuple[str, str]]:
        return [file for pack in self.packs for file in pack.contents]

    @property
    def fingerprint(self) -> object:
        """Equal for two setups whose rules are the same."""
        return self.texts, {keys: edit.value for keys, edit in self.tweak.items()}

    @property
    def reenabled(self) -> dict[str, Pack]:
        return _reenabled(self.tweak, self.base.rules)

    def shown(self, keys: Keys) -> str | None:
        """What the control of these keys holds, which may be a text that is refused."""
        edit = self.refused[keys].edit if keys in self.refused else self.tweak.get(keys)
        return edit.value if edit else written(self.base.rules, keys)

    def steps(self) -> dict[str, list[catalogue.Step]]:
        """The base's by event, and in their places those that it switches off, if they would load again."""
        edits = {step_keys(name): Edit(ON, OFF) for name in disabled_rules(self.base.rules)}
        rules = self.trying({}, edits).tweaked.rules
        names = rule_names(rules)
        return {
            event: [step for step in steps if step.name in names]
            for event, steps in catalogue.steps(rules).items()
        }

    def trying(self, sound: Tweak, drafts: Tweak) -> Setup:
        """With as many of the drafts as load. Where one is refused, the sound edit under it stays."""
        waiting, refused = dict(drafts), dict[Keys, Refusal]()
        while not isinstance(outcome := self._loaded({**sound, **waiting}), Setup):
            if not waiting:  # they were sound under other packs, or beside an edit that has gone
                return self.trying({}, {**sound, **drafts})
            for keys, problems in self._culprits(sound, waiting, outcome).items():
                refused[keys] = Refusal(waiting.pop(keys), problems)
        return replace(outcome, refused={**outcome.refused, **refused})

    def _loaded(self, tweak: Tweak) -> Setup | list[Problem]:
        rules, problems = self.base.rules, Problems()
        aside = {
            keys: Refusal(edit, []) for keys, edit in tweak.items() if not has_subject(tweak, keys, rules)
        }
        tweak = {
            k: edit for k, edit in without(tweak, aside).items() if edit.value != (written(rules, k) or "")
        }
        if not tweak:
            return Setup(self.base, self.base, refused=aside)
        if tweak == self.tweak:
            return replace(self, tweak=tweak, refused=aside)
        try:
            patches = patches_of(tweak, rules, problems)
            problems.raise_errors()
            homes = {name: pack.folder for name, pack in _reenabled(tweak, rules).items()}
            overlay = Overlay(
                self.base.overlay.packs, unsaved=pack_of(patches, rules), reenabled=homes, base=rules
            )
            return Setup(self.base, Side.of(rules.packs, overlay, problems), tweak, patches, aside)
        except PackError as error:
            return [problem for problem in error.problems if problem.severity == "error"]

    def sketch(self, keys: Keys, text: str) -> tuple[Rules | None, list[Problem]]:
        """What the checker makes of this text of a definition, mistakes and all. It is not for playing."""
        base, problems = self.base.rules, Problems()
        tweak = {**self.tweak, keys: Edit(text, written(base, keys))}
        try:
            pack = pack_of(patches_of(tweak, base, problems, whole=keys), base)
            overlay = Overlay(unsaved=pack, reenabled=self.tweaked.overlay.reenabled, base=base)
            return overlay.build(base.packs, [], problems), problems.found
        except PackError as error:
            return None, error.problems

    def _culprits(self, sound: Tweak, waiting: Tweak, problems: list[Problem]) -> dict[Keys, list[Problem]]:
        """The drafts that the mistakes lie in. For a mistake elsewhere, the oldest with which it comes up."""
        found: dict[Keys, list[Problem]] = {}
        for problem in problems:
            if isinstance(source := problem.place.source, Typed) and source.keys in waiting:
                found.setdefault(source.keys, []).append(problem)

        def comes_up(last: int) -> bool:
            outcome = self._loaded({**sound, **dict(islice(waiting.items(), last + 1))})
            return isinstance(outcome, list) and problems[0].message in [one.message for one in outcome]

        return found or {list(waiting)[bisect_left(range(len(waiting) - 1), True, key=comes_up)]: problems}

    def says_nothing(self, keys: Keys) -> bool:
        """Whether this edit, which is not refused, comes to what the base has."""
        if keys not in self.tweak:
            return True
        if keys[0] not in ("params", "curves"):
            is_a_step = keys[0] == "rules"
            return not (is_a_step or any(patch.cause == keys for patch in self.patches))
        if _meaning(self.base.rules, keys) != (new := _meaning(self.tweaked.rules, keys)):
            return False
        # What the base has may be worked out from another param, which the tweak has moved.
        return _meaning(self.trying(without(self.tweak, [keys]), {}).tweaked.rules, keys) == new


def _reenabled(tweak: Tweak, base: Rules) -> dict[str, Pack]:
    """The steps that are switched back on. No pack on top can say that: the one given has to unsay it."""
    names = [keys[1] for keys, edit in tweak.items() if keys[0] == "rules" and edit.value == ON]
    return {name: pack for name in names if (pack := disabled_rules(base).get(name))}


def _meaning(rules: Rules, keys: Keys) -> str:
    """Only the value, as text: two loads have rows of their own, and may hold a number at other scales."""
    if keys[0] == "curves":
        return str(rules.curves[keys[1]].points)
    return write(rules.params[keys[1]].value, rules.params[keys[1]].type)


def _check_one_game(names: Sequence[str | Path]) -> None:
    """Two games fail together with a mistake for every name that they both define, which helps nobody."""
    games = []
    for name in names if len(names) > 1 else ():
        with suppress(PackError):
            setup = Setup.of([name])
            games += [setup] * bool(setup.base.rules.view.stamp and setup.packs[-1].name not in BLOCKS)
    for one, other in combinations(games, 2):
        if set(one.packs).isdisjoint(other.packs):
            first, second = (game.packs[-1].name for game in (one, other))
            message = (
                f"`{first}` and `{second}` are each a whole game, so only one of them can be in a stack."
            )
            raise PackError([Problem(message, Request.of(second).name.place)])
