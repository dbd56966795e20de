"""The whole way from the names of packs to a rule set."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from daybreak.language.definitions import Definitions
from daybreak.language.symbols import SymbolTable
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import Problem, Problems
from daybreak.model.program import Declarations
from daybreak.packs.layers import Layers
from daybreak.packs.overrides import Override, overridden
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import (
    checks,
    commands,
    constants,
    events,
    ownership,
    reactions,
    state,
    timing,
    view,
)
from daybreak.packs.sections.draft import Draft
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import Pack, Request, stack_of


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
    if overrides or problems.found:
        return build_rules(packs, overrides, problems, instrumentation)
    kept = _kept_for(tuple(pack.folder for pack in packs), instrumentation)
    if not (loaded := kept.get(key := tuple(packs))):
        found = Problems(work=problems.work)
        kept.clear()  # the files were edited, and a host would hold the old rules for ever
        loaded = kept[key] = build_rules(packs, [], found, instrumentation), found
    rules, found = loaded
    problems.take_over(found)
    problems.work = found.work
    return rules


@lru_cache(maxsize=8)
def _kept_for(
    _folders: tuple[Path, ...], _instrumentation: Instrumentation | None
) -> dict[tuple[Pack, ...], tuple[Rules, Problems]]:
    """The last load of these folders, since most scenarios of a test run load the same stack."""
    return {}


def build_rules(
    packs: list[Pack],
    overrides: Iterable[Override],
    problems: Problems,
    instrumentation: Instrumentation | None = None,
) -> Rules:
    """The part that reads no file."""
    spellings = Spellings((file for pack in packs for file in pack.files), problems)
    layers = Layers([replace(pack, files=[*map(spellings.of_tree, pack.files)]) for pack in packs], problems)
    tree = overridden(layers.tree, ((key, spellings.of_tree(value)) for key, value in overrides), problems)
    symbols = SymbolTable(Definitions(problems), layers.was_defined, instrumentation)
    d = Draft(tree, symbols)
    d.spend_on_pairs()
    # Every name is declared before any expression is checked, so that order in the files does not matter.
    for section in (constants, state, events, timing, commands, ownership, reactions):
        section.declare(d)
    constants.fix_day(d)
    parts = _defined(d.declared, d.work_out_everything())
    parts |= {
        "ownership": ownership.build(d),
        "rates": timing.build_rates(d),
        "timers": timing.build_timers(d),
    }
    parts["commands"] = commands.build(d)
    parts["handlers"], parts["watchers"] = reactions.build_rules(d)
    parts |= {"invariants": reactions.build_invariants(d), "view": view.build(d)}
    checks.build(d, top=packs[-1].name)
    return Rules(
        **{field.name: getattr(d.declared, field.name) for field in fields(Declarations)},
        **parts,
        day=symbols.bounds,
        functions=symbols.definitions.functions,
        instrumentation=instrumentation,
        packs=packs,
        tree=tree,
        spellings=spellings,
        warnings=problems.warnings,
        symbols=symbols,
    )


def _defined(declared: Declarations, found: dict[str, Any]) -> dict[str, Any]:
    """The values of the definitions, as the program holds them. Those with a mistake are left out."""

    def among(keys: dict[Any, str]) -> dict[Any, Any]:
        return {what: found[key] for what, key in keys.items() if key in found}

    for event in declared.events.values():
        event.fields |= among({name: event.path_of(name) for name in event.fields})
    return {
        "params": among({name: f"params.{name}" for name in declared.names_in("params")}),
        "curves": among({name: f"curves.{name}" for name in declared.names_in("curves")}),
        "slots": among({field: f"state.{field.label}" for kind in declared.holders for field in kind.stored}),
        "columns": {
            table: among({name: f"tables.{table.name}.{name}" for name in table.columns})
            for table in declared.tables.values()
        },
        "quiet": {event for event in declared.events.values() if found.get(f"{event.emitter} quiet")},
    }


def unread_params(rules: Rules) -> list[Problem]:
    """Those of a pack underneath are left out: a variant may well do without them."""
    underneath = {name for pack in rules.packs for name in pack.beneath}
    return [
        Problem(f"Nothing reads the param `{name.text}`, so it changes nothing.", place, (), "warning")
        for name, entry in rules.tree.definitions("params")
        if not rules.mentions.get(f"params.{name.text}")
        and (place := entry.values["value"].place).source.pack not in underneath
    ]
