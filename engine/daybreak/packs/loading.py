"""The whole way from the names of packs to a rule set."""

from collections.abc import Iterable
from functools import lru_cache

from daybreak.language.probes import Probes
from daybreak.language.problems import Problem, Problems
from daybreak.language.program import Module
from daybreak.packs.layers import layered
from daybreak.packs.overrides import Override, overridden
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import commands, constants, events, ownership, reactions, state, timing, view
from daybreak.packs.sections.draft import Draft
from daybreak.packs.stack import Pack, Request, stack_of


def load_rules(
    requests: Iterable[Request],
    overrides: Iterable[Override],
    problems: Problems,
    probes: Probes | None = None,
) -> Rules:
    """Gives a rule set even if it has mistakes, so that a scenario can be checked in the same run.

    The caller has to call `problems.raise_errors()` before it plays anything.
    """
    packs, overrides = stack_of(requests, problems), list(overrides)
    if overrides or problems.found:
        return build_rules(packs, overrides, problems, probes)
    rules, found = _as_they_are(tuple(packs), probes)
    problems.take_over(found)
    return rules


@lru_cache(maxsize=8)
def _as_they_are(packs: tuple[Pack, ...], probes: Probes | None) -> tuple[Rules, Problems]:
    """Most scenarios of a test run load the same stack. An edited file makes another pack."""
    return build_rules(list(packs), [], problems := Problems(), probes), problems


def build_rules(
    packs: list[Pack], overrides: Iterable[Override], problems: Problems, probes: Probes | None = None
) -> Rules:
    """The part that reads no file."""
    tree = overridden(layered(packs, problems), overrides, problems)
    draft = Draft(Rules(packs, tree, module=Module(probes)), problems)
    # Every name is declared before any expression is compiled, so that order in the files does not matter.
    for declare in (constants, state, events, timing, commands, ownership, reactions):
        declare.declare(draft)
    constants.fix_day(draft)
    draft.work_out_everything()
    for section in (ownership, timing, commands, reactions, view):
        section.build(draft)
    draft.rules.warnings = [problem for problem in problems.found if problem.severity == "warning"]
    return draft.rules


def unread_params(rules: Rules) -> list[Problem]:
    """Those of a pack underneath are left out: a variant may well do without them."""
    underneath = {name for pack in rules.packs for name in pack.beneath}
    return [
        Problem(f"Nothing reads the param `{name.text}`, so it changes nothing.", place, (), "warning")
        for name, entry in rules.tree.definitions("params")
        if not rules.module.mentions.get(f"params.{name.text}")
        and (place := entry.values["value"].place).source.pack not in underneath
    ]
