"""One pack or scenario as `check` finds it, with what the checker knows of each word, mistakes or not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from os.path import realpath
from pathlib import Path

from daybreak.editor.occurrences import Occurrence, occurrences
from daybreak.lab.scenario import check_scenario
from daybreak.model.problems import PackError, Problem, Problems
from daybreak.model.references import Reference
from daybreak.model.source import Place, Source
from daybreak.packs.loading import load_rules, unread_params
from daybreak.packs.nodes import Entries
from daybreak.packs.reader import unsaved
from daybreak.packs.ruleset import Rules
from daybreak.packs.sheets.files import is_sheet
from daybreak.packs.stack import MANIFEST, SCENARIO_ENDINGS, Request, enclosing_pack, holds_rules


@dataclass(frozen=True, eq=False)
class Analysis:
    problems: list[Problem]
    rules: Rules | None = None  # None if a file cannot be read at all. They are not for playing
    scenario: Entries | None = None
    references: list[Reference] = field(default_factory=list)  # of the scenario

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        return occurrences(self.rules, self.scenario, self.references) if self.rules else []

    def within(self, file: Path) -> list[Occurrence]:
        def is_wanted(source: Source) -> bool:
            return file_of(source.place_at(0)) == file

        return occurrences(self.rules, self.scenario, self.references, is_wanted) if self.rules else []

    def definition(self, path: str) -> Occurrence | None:
        """A part that a variant adds is defined under its `change`."""
        found = [one for one in self.occurrences if one.path == path]
        return next((one for role in ("definition", "edit") for one in found if one.role == role), None)


def unit_of(file: Path) -> Path | None:
    """What is loaded to check this file: a scenario by itself, and any other with its pack."""
    if file.name.endswith(SCENARIO_ENDINGS):
        return file
    if holds_rules(file) and (file.name == MANIFEST or (file.parent / MANIFEST).is_file()):
        return file.parent
    return enclosing_pack(file.parent) if is_sheet(file) else None


def analyse(unit: Path, texts: Mapping[Path, str]) -> Analysis:
    """With these texts in the place of their files. A load takes over what it can from an earlier one."""
    problems = Problems()
    try:
        with _reading(texts):
            if unit.name.endswith(SCENARIO_ENDINGS):
                scenario = check_scenario(unit, problems)
                return Analysis(problems.found, scenario.rules, scenario.file, scenario.module.references)
            rules = load_rules([Request.of(unit)], [], problems)
    except PackError as error:
        return Analysis(error.problems)
    return Analysis(problems.found + ([] if problems.failed else unread_params(rules)), rules)


@contextmanager
def _reading(texts: Mapping[Path, str]) -> Iterator[None]:
    token = unsaved.set(texts)
    try:
        yield
    finally:
        unsaved.reset(token)


def file_of(place: Place) -> Path:
    return Path(realpath(place.source.name))
