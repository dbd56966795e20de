"""The whole way from the names of packs to a rule set."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from daybreak.language.definitions import Definitions
from daybreak.language.symbols import SymbolTable
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import PackError, Problem, Problems
from daybreak.packs.building import Reshaped, build_program
from daybreak.packs.layers import Layers
from daybreak.packs.overrides import Override, overridden
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections.draft import Draft
from daybreak.packs.stack import Pack, Request, stack_of

_LOADS_KEPT = 8

# The load to take over for each stack of folders, plain or not, with all that it found.
_kept: dict[tuple[tuple[Path, ...], bool, Instrumentation | None], tuple[Rules, Problems]] = {}


def load_rules(
    requests: Iterable[Request],
    overrides: Iterable[Override],
    problems: Problems,
    instrumentation: Instrumentation | None = None,
) -> Rules:
    """Gives a rule set even if it has mistakes, so that a scenario can be checked in the same run.

    The caller has to call `problems.raise_errors()` before it plays anything.
    """
    packs, overrides = stack_of(requests, problems), list(overrides)
    folders, is_plain = tuple(pack.folder for pack in packs), not (overrides or problems.found)
    rules, found = _kept.get(key := (folders, is_plain, instrumentation), (None, problems))
    if rules and rules.is_sound and rules.packs == packs and is_plain:  # as for most scenarios of a test run
        problems.take_over(found)
        problems.work = found.work
        return rules
    others = [rules for (_, _, tool), (rules, _) in [*_kept.items()][::-1] if tool is instrumentation]
    earlier = rules or max(others, key=lambda other: _likeness(other, folders), default=None)
    rules = build_rules(packs, overrides, problems, instrumentation, earlier)
    # One with mistakes is kept only for its new names, as while a new formula is typed.
    if rules.is_sound or not (earlier and _shares_names(rules, earlier)):
        _kept.pop(key, None)
        _kept[key] = rules, problems.copy()
        for old in [*_kept][:-_LOADS_KEPT]:
            _kept.pop(old, None)
    return rules


def _likeness(rules: Rules, folders: tuple[Path, ...]) -> int:
    return sum(1 if pack.folder in folders else -1 for pack in rules.packs)


def build_rules(
    packs: list[Pack],
    overrides: Iterable[Override],
    problems: Problems,
    instrumentation: Instrumentation | None = None,
    earlier: Rules | None = None,
) -> Rules:
    """The part that reads no file. With an `earlier` load it is quicker, and gives just the same."""
    overrides = list(overrides)
    if earlier:
        found = problems.copy()
        with suppress(PackError, Reshaped):
            rules = _build(packs, overrides, found, instrumentation, earlier)
            if _is_as_if_full(rules, earlier, found):
                problems.take_over(found)
                problems.work = found.work
                return rules
    return _build(packs, overrides, problems, instrumentation, None)


def _shares_names(rules: Rules, earlier: Rules) -> bool:
    return rules.symbols.declared is earlier.symbols.declared


def _is_as_if_full(rules: Rules, earlier: Rules, found: Problems) -> bool:
    """Where only overrides differ, definitions are met in another order, and so is what they have to tell."""
    if not _shares_names(rules, earlier):  # so nothing was taken over
        return True
    if rules.is_sound and not earlier.is_sound:  # what is played never comes of a load with mistakes
        return False
    new, old = ([warning.message for warning in side.warnings] for side in (rules, earlier))
    is_in_order = rules.build.layers is not earlier.build.layers
    is_quiet = not found.failed and (len(new) < 2 or new == old)
    return rules.symbols.definitions.budget.left >= 0 and (is_in_order or is_quiet)


def _build(
    packs: list[Pack],
    overrides: list[Override],
    problems: Problems,
    instrumentation: Instrumentation | None,
    earlier: Rules | None,
) -> Rules:
    if earlier and earlier.packs == packs and earlier.build.layers.is_quiet:
        (layers := earlier.build.layers).repeat_for(problems)
    else:
        layers = Layers(packs, problems)
    tree = overridden(
        layers.tree, ((key, layers.spellings.of_tree(value)) for key, value in overrides), problems
    )
    symbols = SymbolTable(Definitions(problems), layers.was_defined, instrumentation)
    build, parts = build_program(Draft(tree, symbols), layers, earlier.build if earlier else None)
    return Rules(
        **parts, packs=packs, tree=tree, warnings=problems.warnings, is_sound=not problems.failed, build=build
    )


def unread_params(rules: Rules) -> list[Problem]:
    """Those of a pack underneath are left out: a variant may well do without them."""
    underneath = {name for pack in rules.packs for name in pack.beneath}
    return [
        Problem(f"Nothing reads the param `{name.text}`, so it changes nothing.", place, (), "warning")
        for name, entry in rules.tree.definitions("params")
        if not rules.mentions.get(f"params.{name.text}")
        and (place := entry.values["value"].place).source.pack not in underneath
    ]
