"""From the merged tree to the typed program, a section at a time."""

from collections.abc import Hashable
from dataclasses import dataclass, fields, replace
from typing import Any

from daybreak.language.symbols import SymbolTable
from daybreak.model.program import Declarations
from daybreak.packs.layers import Layers
from daybreak.packs.sections import (
    bots,
    checks,
    commands,
    constants,
    events,
    meters,
    ownership,
    procedures,
    reactions,
    renames,
    state,
    timing,
    view,
)
from daybreak.packs.sections.draft import Draft


class Reshaped(Exception):
    """An event's field has another type than in the load whose declarations were taken over."""


@dataclass(frozen=True)
class Build:
    """What a later load can take over."""

    layers: Layers
    symbols: SymbolTable
    keys: list[Hashable]  # of the definitions that were declared, in their order
    work: int | None  # of declaring them, or None if that had something to tell


def _declare(d: Draft, layers: Layers, earlier: Build | None) -> Build:
    """Every name is declared before any expression is checked, so that order in the files does not matter."""
    symbols, problems = d.symbols, d.problems
    if earlier and earlier.layers is layers and earlier.work is not None:  # only overrides can differ
        symbols.declared = earlier.symbols.declared
        symbols.definitions.recipes.update(earlier.symbols.definitions.recipes)
        symbols.definitions.outside.references.update(earlier.symbols.definitions.outside.references)
        problems.spend(earlier.work, d.tree.place)
        constants.redefine_tunables(d)
        return replace(earlier, symbols=symbols)
    work, reports = problems.work, problems.reports
    d.spend_on_pairs()
    renames.declare(d)
    for section in (constants, state, events, timing, meters, commands, ownership, procedures, reactions):
        section.declare(d)
    if earlier and earlier.symbols.declared.outline == symbols.declared.outline:
        symbols.declared = earlier.symbols.declared
    is_quiet = problems.reports == reports
    return Build(
        layers, symbols, list(symbols.definitions.recipes), problems.work - work if is_quiet else None
    )


def build_program(d: Draft, layers: Layers, earlier: Build | None) -> tuple[Build, dict[str, Any]]:
    """With the parts of a `Program`. What still holds of an `earlier` build is taken over."""
    symbols, build = d.symbols, _declare(d, layers, earlier)
    is_shared = earlier is not None and symbols.declared is earlier.symbols.declared
    symbols.definitions.earlier = earlier.symbols.definitions.outcomes if earlier and is_shared else {}
    constants.fix_day(d)
    if earlier and earlier.layers is layers:
        symbols.take_over_untouched()
    parts = _defined(d.declared, d.work_out(build.keys), is_shared)
    parts["ownership"] = ownership.build(d)
    parts["rates"], parts["timers"] = timing.build_rates(d), timing.build_timers(d)
    parts["meters"] = meters.build(d)
    parts["commands"] = commands.build(d)
    parts["handlers"], parts["watchers"] = reactions.build_rules(d)
    parts["invariants"], parts["view"] = reactions.build_invariants(d), view.build(d)
    parts["bots"] = bots.build(d)
    checks.build(d, layers.top)
    symbols.definitions.earlier = {}  # or each load would keep all before it alive
    return build, {
        **{field.name: getattr(d.declared, field.name) for field in fields(Declarations)},
        **parts,
        "day": symbols.bounds,
        "functions": symbols.definitions.functions,
        "instrumentation": symbols.instrumentation,
    }


def _defined(declared: Declarations, found: dict[str, Any], is_shared: bool) -> dict[str, Any]:
    """The values of the definitions, as the program holds them. Those with a mistake are left out."""

    def among(keys: dict[Any, str]) -> dict[Any, Any]:
        return {what: found[key] for what, key in keys.items() if key in found}

    for event in declared.events.values():
        types = among({name: event.path_of(name) for name in event.fields})
        if is_shared and types != event.fields:
            raise Reshaped
        event.fields |= types
    return {
        "params": among({name: f"params.{name}" for name in declared.names_in("params")}),
        "curves": among({name: f"curves.{name}" for name in declared.names_in("curves")}),
        "slots": among(
            {field: f"state.{field.label}" for kind in declared.holders for field in kind.settable}
        ),
        "columns": {
            table: among({name: f"tables.{table.name}.{name}" for name in table.columns})
            for table in declared.tables.values()
        },
        "quiet": {event for event in declared.events.values() if found.get(f"{event.emitter} quiet")},
    }
