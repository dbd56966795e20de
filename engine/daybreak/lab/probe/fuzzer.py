"""`probe`: plays a stack of packs at random until something goes wrong, and then writes it down."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from math import inf
from pathlib import Path
from typing import Any, Literal

from daybreak.lab.probe.day_planner import DayPlanner, Stuck
from daybreak.lab.probe.executor import Executor
from daybreak.lab.probe.param_sampler import ParamSampler
from daybreak.lab.probe.plays import MOST_PLAYERS, PLAIN_PLAY, Play, draw_plays
from daybreak.lab.probe.shrinker import Case, Shrinker
from daybreak.lab.probe.trial import LONG_CHAIN, Statistics, Trial
from daybreak.model.errors import RuleError
from daybreak.model.problems import Problem
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Comment, Send, WaitUntil
from daybreak.recording.spelling import Settings, given_params
from daybreak.recording.writer import free_names, scenario_text

_CAST = ["ana", "bo", "cy", "di"][:MOST_PLAYERS]
_PLAYS_A_SAMPLE = 8  # so that loading takes a small part of the time
_AS_WRITTEN_EVERY = 4  # one sample of params in so many is the packs' own


@dataclass(frozen=True)
class Finding:
    kind: Literal["invariant", "rule", "stuck"]
    title: str
    problem: Problem
    settings: Settings  # the params that it needs changed
    scenario: str


class Probe:
    def __init__(self, rules: Rules, given: list[Override], seed: int = 0, vary_params: bool = True) -> None:
        """`given` is what `rules` was loaded with. Those params stay as they are."""
        self.rules, self.seed, self.vary_params = rules, seed, vary_params
        self.reached, self.plays, self.furthest_day, self.most_players = Statistics(), 0, 0, 0
        self.tried: set[Settings] = set()
        self._shrinker: Shrinker | None = None
        self._sampler, self._cast = ParamSampler(rules, given), free_names(rules, _CAST)
        self._planner = DayPlanner(rules, seed) if rules.view.days else None

    def search(self, seconds: float | None = None, plays: int | None = None) -> Iterator[None]:
        """Gives way after each play. It ends when either budget is spent, or a fault is found and shrunk."""
        deadline = time.monotonic() + (seconds or inf)
        for settings, rules, play in islice(self._schedule(), plays):
            self.plays += 1
            self.tried.add(settings)
            if case := self._attempt(settings, rules, play):
                self._shrinker = Shrinker(self._sampler, self._planner, self._cast, case)
            yield
            if self._shrinker and self._shrinker.shrink():
                return
            self._shrinker = None
            if time.monotonic() >= deadline:
                return

    @property
    def has_found(self) -> bool:
        return self._shrinker is not None

    def _schedule(self) -> Iterator[tuple[Settings, Rules, Play | None]]:
        yield (), self.rules, None
        plays, dealt = draw_plays(self.rules, self.seed), self._sampler.deal(self.seed)
        for turn in count():
            settings = next(dealt) if self.vary_params and turn % _AS_WRITTEN_EVERY else ()
            rules = self._sampler.load(settings)
            assert rules
            if settings:
                yield settings, rules, PLAIN_PLAY
            yield from ((settings, rules, play) for play in islice(plays, _PLAYS_A_SAMPLE))

    def _attempt(self, settings: Settings, rules: Rules, play: Play | None) -> Case | None:
        """With no play, it only learns how a day is ended."""
        seed = play.seed if play else 0
        trial = Trial(rules, seed, self.reached)
        try:
            trial.start()
            if play:
                Executor(trial, self._cast, self._planner).act(play)
            elif self._planner and sum(trial.send(Send(player, "join")) for player in self._cast[:2]):
                self._planner.find_shortcut(trial)
        except RuleError as error:
            return Case(settings, seed, trial.trail, error, is_runaway=trial.chain > LONG_CHAIN)
        except Stuck:
            return Case(settings, seed, trial.trail, None)
        finally:
            self.furthest_day = max(self.furthest_day, trial.day - trial.first_day)
            self.most_players = max(self.most_players, len(trial.simulation.players))
        return None

    def finding(self, path: Path) -> Finding | None:
        """What was found, as far as it has been shrunk, with a scenario to be kept at this path."""
        if not (self._shrinker and (outcome := self._shrinker.replay(self._shrinker.best))):
            return None
        trial, case = outcome
        kind: Literal["invariant", "rule", "stuck"] = "stuck"
        if case.error:
            section, _, name = case.error.rule.partition(".")
            kind, found = "invariant" if section == "invariants" else "rule", case.error.problem
            title = f"The invariant {name} is broken" if kind == "invariant" else f"{case.error.rule} fails"
            problem = Problem(f"{case.error.rule} failed. {found.message}", found.place, found.notes)
        else:
            assert self._planner
            title, problem, day = "The day never ends", _why_stuck(trial), trial.day
            trial.trail.append(
                Comment("The world is now stuck. What follows should end the day, and does not.")
            )
            self._planner.try_remedy(trial)
            trial.trail.append(WaitUntil(day + 1))
        about = f"Found by `daybreak probe` with seed {self.seed}."
        settings = given_params(trial.rules)
        text = scenario_text(trial.rules, title, about, settings, case.seed, trial.trail, path, trial.zone)
        return Finding(kind, title, problem, case.settings, text)

    def reach(self) -> dict[str, Any]:
        rules, reached = self.rules, self.reached
        return {
            "plays": self.plays,
            "steps": reached.steps,
            "sets_of_params": len(self.tried),
            "days": self.furthest_day,
            "players": self.most_players,
            "commands": {name: reached.commands[name] for name in rules.commands},
            "events": {name: name in reached.events for name in rules.events},
        }


def _why_stuck(trial: Trial) -> Problem:
    simulation, days = trial.simulation, trial.rules.view.days
    assert days
    nothing_is_due, *reasons = trial.standstill()
    notes = [f"Connected: {', '.join(trial.online)}."]
    notes += ["Nothing more is due."] * nothing_is_due
    try:
        notes.insert(0, f"It is {simulation.moment()}.")
        status = list(simulation.status().values())
    except RuleError:
        status = []
    notes += status or [f"Clocks are stopped by: {', '.join(reasons)}."] * bool(reasons)
    message = "The world is stuck. Whatever the players do, and however long they wait, this never rises."
    return Problem(message, days.place, tuple(notes))
