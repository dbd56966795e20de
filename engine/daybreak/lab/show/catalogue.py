"""A rule set's params, tables, curves, ownership and order of rules, resolved, as plain data."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from daybreak.lab.show.origins import Origin, Removal, Setting, about, leaves, removals
from daybreak.model import limits, program, types, values
from daybreak.model.problems import Mistake, PackError, Problem, Problems
from daybreak.model.types import Quantity, Type
from daybreak.packs.nodes import Entries, Items, Node, Scalar, as_text, listed
from daybreak.packs.reader import read_source, read_yaml, shown_path
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, Request, shipped_packs


@dataclass(frozen=True)
class Constant:
    """A value that is settled at load."""

    value: Any  # as JSON's types
    exact: str  # the same for equal values, however they were written
    text: str  # as written, and what that comes to if it is worked out
    setting: Setting | None  # None for a cell that takes its column's default


@dataclass(frozen=True)
class Param(Constant):
    name: str
    type: str
    min: str | None
    max: str | None
    choices: list[str]
    aliases: list[str]
    about: str


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    default: Setting | None
    origin: Origin


@dataclass(frozen=True)
class Row:
    name: str
    cells: dict[str, Constant]
    origin: Origin


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[Column]
    rows: list[Row]
    about: str
    origin: Origin


@dataclass(frozen=True)
class Curve:
    name: str
    points: list[tuple[Constant, Constant]]
    plotted: list[tuple[float, float]]  # times in minutes, and durations in milliseconds
    setting: Setting
    about: str


@dataclass(frozen=True)
class OwnershipRow:
    name: str
    shared: bool | None  # None if that depends on the state of the world
    condition: Setting
    covers: list[str]
    settings: dict[str, Setting]  # the row's other keys
    about: str


@dataclass(frozen=True)
class Step:
    name: str
    about: str
    origin: Origin
    changed_at: list[Origin]


@dataclass(frozen=True)
class PackInfo:
    name: str
    about: str
    extends: list[str]
    folder: str


@dataclass(frozen=True)
class Catalogue:
    params: list[Param]
    tables: list[Table]
    curves: list[Curve]
    ownership: list[OwnershipRow]
    steps: dict[str, list[Step]]
    order: dict[str, list[Step]]
    removed: list[Removal]


def catalogue(rules: Rules) -> Catalogue:
    return Catalogue(
        params(rules),
        tables(rules),
        curves(rules),
        ownership(rules),
        steps(rules),
        order(rules),
        removals(rules),
    )


def params(rules: Rules) -> list[Param]:
    found = []
    for name, entry in rules.tree.definitions("params"):
        param = rules.params[name.text]
        type = types.present(param.type)
        chosen = type.item if isinstance(type, types.ListOf) else type
        found.append(
            Param(
                **vars(_constant(rules, param.value, param.type, entry.values["value"])),
                name=name.text,
                type=str(param.type),
                min=entry.text("min") or None,
                max=entry.text("max") or None,
                choices=list(chosen.rows) if isinstance(chosen, types.Table) else [],
                aliases=[alias.text for alias in entry.scalars("aliases")],
                about=entry.about,
            )
        )
    return found


def tables(rules: Rules) -> list[Table]:
    found, listed_cells = [], 0
    for name, entry in rules.tree.definitions("tables"):
        table, columns, rows = rules.tables[name.text], [], []
        if (listed_cells := listed_cells + len(table.rows) * len(table.columns)) > limits.LISTED_CELLS:
            message = f"With this table there are more than {limits.LISTED_CELLS:,} cells, too many to list."
            raise PackError([Problem(message, name.place)])
        for key, column in entry.definitions("columns"):
            default, type = column.values.get("default"), rules.columns[table][key.text].type
            setting = Setting.of(default) if default else None
            columns.append(Column(key.text, str(type), setting, Origin.of(key.place)))
        for key, written in entry.definitions("rows"):
            row = table.rows[key.text]
            cells = {
                name: _constant(rules, column.cells[row], column.type, written.values.get(name))
                for name, column in rules.columns[table].items()
            }
            rows.append(Row(key.text, cells, Origin.of(key.place)))
        found.append(Table(name.text, columns, rows, entry.about, Origin.of(name.place)))
    return found


def curves(rules: Rules) -> list[Curve]:
    found = []
    for name, entry in rules.tree.definitions("curves"):
        curve, node = rules.curves[name.text], entry.values["points"]
        takes, gives = Quantity(curve.takes, "ratio"), Quantity(curve.gives, "ratio")
        written = [point.items for point in listed(node) if isinstance(point, Items)]
        points = [
            (_constant(rules, x, takes, nodes[0]), _constant(rules, y, gives, nodes[1]))
            for (x, y), nodes in zip(curve.points, written, strict=True)
        ]
        plotted = [(float(x), float(y)) for x, y in curve.points]
        found.append(Curve(name.text, points, plotted, Setting.of(node), entry.about))
    return found


def ownership(rules: Rules) -> list[OwnershipRow]:
    found = []
    for name, entry in rules.tree.definitions("ownership"):
        shared = rules.functions[rules.sharing[name.text].condition].result.constant
        found.append(
            OwnershipRow(
                name.text,
                shared if isinstance(shared, bool) else None,
                Setting.of(entry.values["shared"]),
                [covered.text for covered in entry.scalars("of")],
                {key: Setting.of(entry.values[key]) for key in ("of", "split", "merge") if key in entry},
                entry.about,
            )
        )
    return found


def steps(rules: Rules) -> dict[str, list[Step]]:
    """The rules of the events that the pack's view lists, in the order in which they run."""
    return {event.name: [_step(rules, rule) for rule in rules.handlers[event]] for event in rules.view.steps}


def order(rules: Rules) -> dict[str, list[Step]]:
    """The same for every event that has rules, and under `whenever` for those that wait for a condition."""
    heard: dict[str, list[Any]] = {event.name: found for event, found in rules.handlers.items()}
    heard["whenever"] = rules.watchers
    return {name: [_step(rules, rule) for rule in found] for name, found in heard.items() if found}


def installed_packs() -> list[PackInfo]:
    """Only their manifests are read, so one broken pack does not hide the others."""
    found = []
    for name, folder in shipped_packs().items():
        place = Request.of(name).name.place
        manifest: Node = Entries(place)
        with suppress(Mistake):
            manifest = read_yaml(read_source(folder / MANIFEST, place, folder), Problems())
        extends = manifest.scalars("extends") if isinstance(manifest, Entries) else []
        found.append(PackInfo(name, about(manifest), [base.text for base in extends], shown_path(folder)))
    return found


def _step(rules: Rules, rule: program.Rule) -> Step:
    section, _, name = rule.name.partition(".")
    entry, origin = rules.tree.mapping(section).mapping(name), Origin.of(rule.place)
    places = (leaf.place for _, leaf in leaves(entry) if not isinstance(leaf, Entries))
    edits = {place.source.pack: Origin.of(place) for place in places if place.source.pack != origin.pack}
    return Step(name if section == "rules" else rule.name, entry.about, origin, list(edits.values()))


def _constant(rules: Rules, value: Any, type: Type, node: Node | None) -> Constant:
    exact = values.write(value, type)
    text = as_text(node) if node else exact
    if isinstance(node, Scalar) and type is not types.TEXT and text != exact and _is_worked_out(rules, text):
        text = f"{text} = {exact}"
    return Constant(values.to_json(value, type), exact, text, Setting.of(node) if node else None)


def _is_worked_out(rules: Rules, text: str) -> bool:
    names = (["inherited"], rules.params, rules.formulas)
    uses_a_name = any(word in known for word in re.findall(r"\w+", text) for known in names)
    return uses_a_name or bool(re.search(r".[-+*/(]", text))
