"""How `daybreak show` prints each part of a rule set."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from daybreak.cli.columns import Cell, dim, say_heading, say_rows
from daybreak.cli.output import say
from daybreak.lab.show.catalogue import Catalogue, Curve, OwnershipRow, PackInfo, Param, Step, Table
from daybreak.lab.show.lookup import Definition, Summary, Use
from daybreak.lab.show.origins import Removal, Setting

_DONE_BY = {
    "writes": "Written by",
    "creates": "Created by",
    "removes": "Removed by",
    "emits": "Emitted by",
    "runs": "Run by",
    "sends": "Sent by",
    "reads": "Read by",
}


def _with_history(label: Cell, text: str, setting: Setting) -> Iterator[list[Cell]]:
    yield [label, (text, "bold green" if setting.replaced else ""), dim(setting.origin)]
    for old in setting.replaced:
        yield ["", dim(f"was {old.text}"), dim(old.origin)]


def _say_params(params: list[Param]) -> None:
    say_heading("Params")
    say_rows(row for p in params if p.setting for row in _with_history((p.name, "cyan"), p.text, p.setting))


def _points(curve: Curve) -> Iterator[list[Cell]]:
    for x, y in curve.points:
        yield [x.text, f"gives {y.text}", dim(x.setting.origin if x.setting else "")]


def _say_curves(curves: list[Curve]) -> None:
    for curve in curves:
        say_heading(f"Curve {curve.name}", curve.about)
        say_rows(_points(curve))
        say_rows([dim(f"was {old.text}"), dim(old.origin)] for old in curve.setting.replaced)


def _sharing(condition: str) -> str:
    return {"true": "shared", "false": "per player"}.get(condition.lower(), f"shared if {condition}")


def _say_ownership(rows: list[OwnershipRow]) -> None:
    say_heading("Ownership")
    lines: list[list[Cell]] = []
    for row in rows:
        condition = row.condition
        now = _sharing(condition.text if row.shared is None else str(row.shared))
        style = "bold green" if condition.replaced else ""
        lines.append([(row.name, "cyan"), (now, style), dim(condition.origin), ", ".join(row.covers)])
        lines += (["", dim(f"was {_sharing(old.text)}"), dim(old.origin)] for old in condition.replaced)
        for key, setting in row.settings.items():
            if setting.replaced:
                lines.append(["", (f"{key}:", "green"), dim(setting.origin), setting.text])
                lines += (["", "", dim(old.origin), dim(f"was {old.text}")] for old in setting.replaced)
    say_rows(lines)


def _say_steps(steps: dict[str, list[Step]]) -> None:
    for event, rules in steps.items():
        say_heading(f"Steps on {event}", "in the order in which they run")
        say_rows(row for step in rules for row in _step_rows(step, step.about))


def _step_rows(step: Step, about: str = "") -> Iterator[list[Cell]]:
    yield [(step.name, "cyan"), dim(step.origin), about]
    for origin in step.changed_at:
        yield [("  changed at", "green"), dim(origin)]


def _say_order(order: dict[str, list[Step]]) -> None:
    say_heading("Rules", "by event, in the order in which they run")
    say_rows(
        ["" if number else event, *row]
        for event, rules in order.items()
        for number, row in enumerate(row for step in rules for row in _step_rows(step))
    )


def _say_tables(tables: list[Table]) -> None:
    for table in tables:
        say_heading(f"Table {table.name}", f"{table.origin}  {table.about}".rstrip())
        _say_grid(table)


def _say_grid(table: Table) -> None:
    """Under it go the columns and cells that another pack has set."""
    lines: list[list[Cell]] = [["", *((c.name, "bold") for c in table.columns)]] if table.columns else []
    edits: list[list[Cell]] = []
    for column in table.columns:
        if column.origin.pack != table.origin.pack:
            edits.append([dim(column.name), dim("a new column"), dim(column.origin)])
        if column.default and column.default.replaced:
            edits += _with_history(dim(f"default of {column.name}"), column.default.text, column.default)
    for row in table.rows:
        cells: list[Cell] = []
        for name, cell in row.cells.items():
            setting = cell.setting
            is_edited = setting and (setting.replaced or setting.origin.pack != row.origin.pack)
            cells.append((cell.text, "bold green" if is_edited else "" if setting else "dim"))
            if setting and is_edited:
                edits += _with_history(dim(f"{row.name}.{name}"), cell.text, setting)
        lines.append([(row.name, "cyan"), *cells, dim(row.origin)])
    if table.columns:
        lines[0].append(" ")  # so that the last column is as wide as its name
    say_rows(lines)
    say_rows(edits, indent=4)


def _say_removed(removed: list[Removal]) -> None:
    say_heading("Removed")
    say_rows([(removal.path, "red"), dim(removal.origin)] for removal in removed)


def _say_installed(packs: list[PackInfo]) -> None:
    say_heading("Installed packs", "choose one with --pack")
    say_rows(
        [(p.name, "cyan"), dim(f"on {', '.join(p.extends)}" if p.extends else ""), p.about] for p in packs
    )


def _say_names(names: list[Summary]) -> None:
    say_heading(names[0].path.partition(".")[0].capitalize())
    say_rows([(name.path.partition(".")[2], "cyan"), dim(name.origin), name.about] for name in names)


PRINTERS: dict[str, Callable[[Any], None]] = {
    "params": _say_params,
    "curves": _say_curves,
    "ownership": _say_ownership,
    "steps": _say_steps,
    "order": _say_order,
    "tables": _say_tables,
    "removed": _say_removed,
    "installed": _say_installed,
    "names": _say_names,
    "meters": _say_names,
    "procedures": _say_names,
    "bots": _say_names,
}


def say_definitions(definitions: list[Definition], whole: Catalogue) -> None:
    for defined in definitions:
        say_heading(defined.path, str(defined.origin))
        say_rows([[defined.about]] if defined.about else [])
        say()
        _say_body(defined, whole)
        section, _, name = defined.path.partition(".")
        if section == "events" and name in whole.order:
            say(("\n  Heard by, in order", "bold"))
            say_rows((row for step in whole.order[name] for row in _step_rows(step, step.about)), indent=4)
        for verb, title in _DONE_BY.items():
            _say_uses(title, [use for use in defined.used_by if use.verb == verb])
        if defined.uses:
            say(("\n  It", "bold"))
            by_verb = groupby(defined.uses, lambda use: use.verb)
            say_rows(([verb, ", ".join(use.name for use in uses)] for verb, uses in by_verb), indent=4)
        if not defined.used_by and section in ("params", "formulas", "curves") and "." not in name:
            say(("\n  Nothing reads it.", "yellow"))
        if not defined.used_by and section == "procedures" and "." not in name:
            say(("\n  No rule or command runs it.", "yellow"))


def _say_body(defined: Definition, whole: Catalogue) -> None:
    if table := next((table for table in whole.tables if f"tables.{table.name}" == defined.path), None):
        _say_grid(table)
        return
    texts = {key: setting.text for key, setting in defined.settings.items()}
    if param := next((param for param in whole.params if f"params.{param.name}" == defined.path), None):
        texts["value"] = param.text
    if curve := next((curve for curve in whole.curves if f"curves.{curve.name}" == defined.path), None):
        texts["points"] = ", ".join(f"[{x.text}, {y.text}]" for x, y in curve.points)
    rows = [row for key, s in defined.settings.items() for row in _with_history((key, "cyan"), texts[key], s)]
    say_rows([label, origin, text] for label, text, origin in rows)  # expressions are long, so they go last
    if defined.ownership_row:
        say_rows([[dim(f"Whether it is shared: daybreak show ownership.{defined.ownership_row}")]])


def _say_uses(title: str, uses: list[Use]) -> None:
    if uses:
        say((f"\n  {title}", "bold"))
        say_rows(
            (
                [use.name, dim(use.origin or ""), dim(use.through and f"through {use.through}")]
                for use in uses
            ),
            indent=4,
        )
