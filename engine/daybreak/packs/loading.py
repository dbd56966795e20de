"""The whole way from the names of packs to a rule set."""

from collections.abc import Iterable

from daybreak.language.problems import Problems
from daybreak.packs.layers import layered
from daybreak.packs.overrides import Override, overridden
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import commands, constants, events, ownership, reactions, state, timing, view
from daybreak.packs.sections.draft import Draft
from daybreak.packs.stack import Request, stack_of


def load_rules(requests: Iterable[Request], overrides: Iterable[Override], problems: Problems) -> Rules:
    """Gives a rule set even if it has mistakes, so that a scenario can be checked in the same run.

    The caller has to call `problems.raise_errors()` before it plays anything.
    """
    packs = stack_of(requests, problems)
    draft = Draft(Rules(packs, overridden(layered(packs, problems), overrides, problems)), problems)
    # Every name is declared before any expression is compiled, so that order in the files does not matter.
    for declare in (constants, state, events, timing, commands, ownership, reactions):
        declare.declare(draft)
    constants.fix_day(draft)
    draft.work_out_everything()
    for section in (ownership, timing, commands, reactions, view):
        section.build(draft)
    draft.rules.warnings = [problem for problem in problems.found if problem.severity == "warning"]
    return draft.rules
