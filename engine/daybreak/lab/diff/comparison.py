"""Two packs side by side: which scenarios are played under both, and with which params."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from daybreak.lab import casting
from daybreak.lab.diff.divergence import Outcome, compare_runs
from daybreak.lab.scenario import Scenario, compile_scenario, read_scenario, scenarios_in, stem
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import PackError, Problem, Problems
from daybreak.packs import overrides
from daybreak.packs.loading import load_rules
from daybreak.packs.nodes import Entries, Node, Scalar, as_text
from daybreak.packs.overrides import Override
from daybreak.packs.reader import shown_path
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import DEFAULT_PACK, SHIPPED, Request, stack_of
from daybreak.packs.steps import Step

COMPARISON = SHIPPED / DEFAULT_PACK / "scenarios" / "comparison.scenario.yaml"


@dataclass(frozen=True)
class Played:
    file: str
    name: str
    outcome: Outcome | None  # None if it has mistakes
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def differs(self) -> bool:
        return self.outcome is not None and self.outcome.divergence is not None


class _Side:
    """One of the two packs, with the `--pack`s stacked on it."""

    def __init__(self, name: str, packs: Sequence[str], problems: Problems) -> None:
        self._requests = [Request.of(name), *(Request.of(pack, "--pack") for pack in packs)]
        self.pack = stack_of(self._requests[:1], problems)[-1]
        self._plain = load_rules(self._requests, [], problems)

    def has(self, param: Override) -> bool:
        return not casting.of_the_rules([param]) or overrides.applies(self._plain.tree, param)

    def has_bot(self, name: Node) -> bool:
        return self._plain.current("bots", as_text(name)) in self._plain.bots

    def rules(self, params: list[Override], problems: Problems) -> Rules:
        params = casting.of_the_rules(params)
        return load_rules(self._requests, params, problems) if params else self._plain


class Comparison:
    """Raises `PackError` if either side has mistakes. A param is set on each side that has it."""

    def __init__(self, a: str, b: str, tweaks: Tweaks | None = None) -> None:
        tweaks, problems = tweaks or Tweaks(), Problems()
        self._sides = [_Side(name, tweaks.packs, problems) for name in (a, b)]
        self._given = tweaks.overrides(problems)
        self.a, self.b = (side.rules(self._params(side, []), problems) for side in self._sides)
        problems.raise_errors()
        self.warnings = problems.found
        names = [side.pack.name for side in self._sides]
        self.names = names if names[0] != names[1] or a == b else [a, b]
        self.notes = self._lacking(self._given)

    def scenarios(self) -> list[Path]:
        """The comparison, if it is written for a pack in either stack, and then those of both packs."""
        suits = any(
            COMPARISON.resolve().is_relative_to(p.folder) for p in (*self.a.packs[1:], *self.b.packs[1:])
        )
        own = [path for side in self._sides for path in scenarios_in(side.pack.folder)]
        return list(dict.fromkeys(path.resolve() for path in [*[COMPARISON] * suits, *own]))

    def play(self, path: Path, strict: bool = False, to_the_end: bool = True) -> Played:
        try:
            a, b = self.load(path, strict)
        except PackError as error:
            return Played(shown_path(path), stem(path), None, problems=error.problems)
        notes = self._lacking(list(a.file.mapping("params").pairs()))
        for name, own, other in zip(self.names, (a, b), (b, a), strict=True):
            lacked = dict.fromkeys(bot for player, bot in other.bots.items() if player not in own.bots)
            notes += [f"{name} has no bot `{bot}`, and plays without it." for bot in lacked]
        return Played(shown_path(path), a.name, compare_runs(a, b, to_the_end), notes)

    def load(self, path: Path, strict: bool) -> list[Scenario]:
        """The scenario under each side. Raises `PackError`.

        If `strict`, a step or a param that neither side knows is a mistake, and is not stepped over.
        """
        problems, sides = Problems(), []
        file = read_scenario(path, problems)
        own = [p for p in file.mapping("params").pairs() if strict or any(s.has(p) for s in self._sides)]
        for side, usual in zip(self._sides, (self.a, self.b), strict=True):
            uncast = [] if strict else self._uncast(side, file)
            params = self._params(side, [*uncast, *own])
            rules = side.rules(params, problems) if own else usual
            sides.append(compile_scenario(path, file, rules, problems, lenient=True, overrides=params))
            problems.raise_errors()
        if strict and (unplayable := _unplayable(*sides)):
            raise PackError(unplayable)
        return sides

    def _params(self, side: _Side, own: list[Override]) -> list[Override]:
        """A param that neither side has is kept, to be reported as any unknown one is."""
        return [p for p in own + self._given if side.has(p) or not any(s.has(p) for s in self._sides)]

    def _uncast(self, side: _Side, file: Entries) -> list[Override]:
        """A pack's own scenario may well cast a bot that only that pack has."""
        return [
            (key.spelt(f"bots.{key.text}"), Scalar("none", bot.place))
            for key, bot in file.mapping("bots").pairs()
            if not side.has_bot(bot) and any(other.has_bot(bot) for other in self._sides)
        ]

    def _lacking(self, params: list[Override]) -> list[str]:
        return [
            f"{name} has no param `{param[0].text}`, and plays without it."
            for param in params
            for name, side in zip(self.names, self._sides, strict=True)
            if not side.has(param)
        ]


def _unplayable(a: Scenario, b: Scenario) -> list[Problem]:
    def broken(x: list[Step], y: list[Step]) -> Iterator[Problem]:
        for one, other in zip(x, y, strict=False):
            if one.problem and other.problem:
                yield other.problem
            yield from broken([*one.body, *one.otherwise], [*other.body, *other.otherwise])

    return list(broken(a.steps, b.steps))
