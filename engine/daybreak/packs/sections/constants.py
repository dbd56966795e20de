"""What is fixed at load: the `day`, `params`, `tables`, `curves`, and `formulas`."""

from collections.abc import Callable
from dataclasses import replace
from math import lcm
from typing import Any

from daybreak.model import limits, literals, operations, types, values
from daybreak.model.ir import Function
from daybreak.model.literals import Day, Exact
from daybreak.model.names import row_fault
from daybreak.model.problems import AlreadyReported, Mistake, unknown
from daybreak.model.program import Column, Curve, Param
from daybreak.model.types import Quantity, Table, Type
from daybreak.packs import traps
from daybreak.packs.nodes import Entries, Items, Node, Scalar, as_text, history, listed
from daybreak.packs.sections import settings
from daybreak.packs.sections.actions import Lets
from daybreak.packs.sections.draft import Context, Draft


def declare(d: Draft) -> None:
    for section in _MAKERS:
        for name, entry in d.definitions(section):
            if d.claim(name, section):
                d.declared.sections[name.text] = section
                _define(d, section, name, entry)
    for name, entry in d.definitions("tables"):
        if d.claim(name, "tables"):
            d.declared.tables[name.text] = _declare_table(d, name.text, entry)


def _define(d: Draft, section: str, name: Scalar, entry: Entries) -> None:
    end = d.declared.current("params", d.tree.mapping("day").text("ends"))
    ends_the_day = [name.text == end] if section == "params" else []
    d.define(f"{section}.{name.text}", name, _MAKERS[section], entry, *ends_the_day)


def _define_column(d: Draft, table: str, entry: Entries, column: Scalar) -> None:
    declaration = entry.mapping("columns").values[column.text]
    d.define(f"tables.{table}.{column.text}", column, _column, declaration, entry.values.get("rows"))


def redefine_tunables(d: Draft) -> None:
    """Where all else was declared by a load of the same packs."""
    recipes = d.symbols.definitions.recipes
    for section in ("params", "curves"):
        for name, entry in d.tree.definitions(section):
            if entry not in recipes[key := f"{section}.{name.text}"].sources:
                del recipes[key]
                _define(d, section, name, entry)
    for name, entry in d.tree.definitions("tables"):
        for column, _ in entry.definitions("columns"):
            if entry.values.get("rows") not in recipes[key := f"tables.{name.text}.{column.text}"].sources:
                del recipes[key]
                _define_column(d, name.text, entry, column)


def fix_day(d: Draft) -> None:
    """Comes before any other time is read, since the day's bounds decide what 1:00 AM means."""
    day, faces = d.tree.mapping("day"), []
    if not day.values:
        return
    with d.problems.attempt(d.tree.keys["day"].place, "day"):
        for key in ("starts", "ends"):
            written = day.required(key, f"when the day {key}")
            name = d.declared.current("params", written.text)
            d.symbols.mention(f"params.{name}", "reads", "day")
            d.refer(written, f"params.{name}" * (name in d.tree.mapping("params")))
            value = d.tree.mapping("params").mapping(name).values.get("value", written)
            faces.append(settings.read_value(d, "day", value, types.TIME))
        bounds = Day.between(*faces)
        if (
            bounds.starts >= literals.MINUTES_A_DAY
            or not 0 < bounds.ends - bounds.starts <= literals.MINUTES_A_DAY
        ):
            raise Mistake("A day starts before 24:00, and lasts at most 24 hours.", value.place)
        d.symbols.bounds = bounds


def _param(d: Context, label: str, entry: Entries, ends_the_day: bool) -> Param:
    if "value" not in entry:
        entry.required("value", "what the param is set to")
    slot = settings.read_slot(d, label, entry, "value")
    # The day's end is later than its start, even at the same hour.
    value = d.symbols.day().ends if ends_the_day and slot.type == types.TIME else slot.start
    return Param(value, slot.type, slot.least, slot.most, is_share(history(entry.values["value"])[-1]))


def is_share(written: Node) -> bool:
    return as_text(written).endswith("%")


def _declare_table(d: Draft, name: str, entry: Entries) -> Table:
    table, columns = Table(name, entry.text("each", name)), entry.mapping("columns")
    d.problems.spend(limits.CELL_WORK * len(columns.values) * len(entry.mapping("rows").values), entry.place)
    for row, cells in d.well_named(entry.definitions("rows"), row_fault):
        table.add_row(row.text)
        d.warn_of_keyword(row)
        for key, cell in cells.pairs():
            with d.problems.attempt(key.place, f"tables.{name}"):
                if key.text not in columns and key.text not in ("about", "was"):
                    if trap := traps.explain_stray_key(key, cell):
                        raise Mistake(trap)
                    raise unknown(f"column of `{name}`", key.text, columns.values)
    for column, _ in d.well_named(entry.definitions("columns")):
        table.columns.append(column.text)
        _define_column(d, name, entry, column)
    return table


def _column(d: Context, label: str, declaration: Entries, written_rows: Node | None) -> Column:
    _, table_name, name = label.split(".")
    table = d.declared.tables[table_name]
    rows = written_rows if isinstance(written_rows, Entries) else Entries(declaration.place)
    slot = settings.read_slot(d, label, declaration, "default")
    d.problems.spend(
        len(table.rows) * operations.weight(slot.start), declaration.place
    )  # tools show each copy
    is_optional = "default" in declaration or isinstance(slot.type, types.Maybe)
    cells = dict.fromkeys(table.rows, slot.start if is_optional else None)
    for row in table.rows:
        written = rows.values[row]
        if not isinstance(written, Entries) or (is_optional and name not in written):
            continue
        with d.problems.attempt(rows.keys[row].place, label):
            if name in written:
                cells[row] = settings.read_value(d, label, written.values[name], slot.type)
                if fault := values.out_of_bounds(slot, cells[row]):
                    raise Mistake(f"`{name}` {fault}", written.values[name].place)
            elif set(written.values) <= {*table.columns, "about", "was"}:
                message = f"The row `{row}` needs a `{name}`, or else the column needs a `default`."
                raise Mistake(message, missing=label)
    if d.problems.failed and not is_optional and None in cells.values():
        raise AlreadyReported  # or a formula that is worked out at load would meet the gap
    type = _on_one_scale(slot.type, cells)
    return Column(type, {table.rows[row]: cell for row, cell in cells.items()})


def _on_one_scale(type: Type, cells: dict[str, Any]) -> Type:
    """Rewrite a column's fractions over one denominator, so that rules can work on integers."""
    inner = types.present(type)
    if not isinstance(inner, Quantity) or inner.form != "ratio":
        return type
    amounts = {row: cell for row, cell in cells.items() if cell is not None}
    scale = 1
    for amount in amounts.values():
        if (scale := lcm(scale, amount.denominator)) > limits.STORED_NUMBER:
            return type
    cells.update({row: int(amount * scale) for row, amount in amounts.items()})
    scaled = replace(inner, form="scaled", scale=scale)
    return types.Maybe(scaled) if isinstance(type, types.Maybe) else scaled


def _curve(d: Context, label: str, entry: Entries) -> Curve:
    written = [point for point in listed(entry.values.get("points")) if isinstance(point, Items)]
    if not 1 <= len(written) <= limits.CURVE_POINTS:
        raise Mistake(f"A curve needs `points:`, from 1 to {limits.CURVE_POINTS} of them.", missing="points:")
    points: list[tuple[Exact, Exact]] = []
    units: dict[int, types.Unit] = {}
    for point in written:
        x, y = (_coordinate(d, label, node, axis, units) for axis, node in enumerate(point.items))
        if points and x < points[-1][0]:
            here, before = (values.write(value, Quantity(units[0], "ratio")) for value in (x, points[-1][0]))
            message = f"A curve's points go from low to high, but {here} comes after {before}."
            is_outside = units[0] == "time" and x < d.symbols.day().starts
            advice = [f"{here} lies outside the day, so it counts as before the day starts."] * is_outside
            raise Mistake(message, point.items[0].place, *advice)
        points.append((x, y))
    first = [point.items for point in listed(history(entry.values["points"])[-1]) if isinstance(point, Items)]
    are_shares = any(is_share(point[0]) for point in first), any(is_share(point[-1]) for point in first)
    return Curve(points, units[0], units[1], are_shares)


def _coordinate(d: Context, label: str, node: Node, axis: int, units: dict[int, types.Unit]) -> Exact:
    assert isinstance(node, Scalar)
    fixed = settings.constant(d, label, node)
    if not isinstance(fixed.type, Quantity):
        raise Mistake(
            f"A point holds numbers, durations or times, and this is {fixed.type.phrase}.", node.place
        )
    if units.setdefault(axis, fixed.type.unit) != fixed.type.unit:
        raise Mistake(f"This is {fixed.type.phrase}, unlike the points before it.", node.place)
    return values.amount(fixed.value, fixed.type)


def _formula(d: Context, label: str, entry: Entries, *use: Any) -> Function:
    entry.required("is", "what it comes to")
    checker = d.checker(label)
    for name, argument in d.well_named(entry.definitions("args")):
        checker.parameter(name.text, settings.type_of(d, label, argument, "type"), name.place)
    Lets(d, checker, entry).bind_rest()
    return d.formula(checker, entry, *use)


_MAKERS: dict[str, Callable[..., Any]] = {"params": _param, "curves": _curve, "formulas": _formula}
