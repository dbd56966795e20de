"""Sweeps and searches on top of the tweak: what can be varied, values to start from, and their plans."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from daybreak.lab import casting
from daybreak.lab.sweep.sweeping import Sweep, sweep_of
from daybreak.lab.tune.planning import Plan, plan_tuning
from daybreak.model import literals, types, values
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.program import Param
from daybreak.model.source import NOWHERE
from daybreak.model.types import Quantity, Table
from daybreak.packs.modules import read_tunable
from daybreak.packs.nodes import Scalar
from daybreak.packs.ruleset import Rules
from daybreak.packs.tunables import AXES, Tunables
from daybreak.studio.folder import Declined
from daybreak.studio.scenarios import Subject
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.reading import check_share
from daybreak.studio.wording import FIELDS, first_error, told

Varied = Sequence[tuple[str, str]]  # each name, and its values as they were typed


def variables(rules: Rules, only_amounts: bool = False) -> list[str]:
    """The params, and then the points and the cells that hold an amount."""
    params = [n for n, param in rules.params.items() if not only_amounts or _is_amount(param.type)]
    points = [
        f"{name}.{number}.{axis}"
        for name, curve in rules.curves.items()
        for number in range(1, len(curve.points) + 1)
        for axis in AXES
    ]
    cells = [
        f"{table.name}.{row}.{name}"
        for table, columns in rules.columns.items()
        for row in table.rows
        for name, column in columns.items()
        if _is_amount(column.type)
    ]
    return [*params, *points, *cells]


def values_around(rules: Rules, name: str) -> list[str]:
    """From nothing to twice the value, or two hours each way, within the bounds."""
    if casting.player_recast(name):
        return list(rules.bots)
    param = _present(rules, name)
    slot, type = param.slot, types.present(param.type)
    if type is types.SWITCH:
        return ["false", "true"]
    if isinstance(type, Table):
        return list(type.rows)
    if not isinstance(type, Quantity) or slot.start is None:
        return [values.write(slot.start, slot.type)]
    if type.unit == "time":
        tried = [slot.start + 60 * hours for hours in range(-2, 3)]
    else:
        tried = [slot.start * Fraction(halves, 2) if slot.start else halves for halves in range(5)]
        tried = sorted(amount if type.form == "ratio" else round(amount) for amount in tried)
    allowed = [amount for amount in dict.fromkeys(tried) if not values.out_of_bounds(slot, amount)]
    if param.is_share:
        return [f"{literals.show_number(values.amount(held, type) * 100)}%" for held in allowed]
    return [values.write(held, type) for held in allowed]


def range_around(rules: Rules, name: str) -> str:
    around = values_around(rules, name)
    return f"{around[0]}..{around[-1]}"


def sweep_for(setup: Setup, subject: Subject, varied: Varied, measure: str, seeds: str) -> Sweep:
    """Raises `Declined` for a mistake in a field, and `PackError` for one in a file."""
    rules = setup.tweaked.rules
    forms = " or ".join(f"`{', '.join(values_around(rules, name))}`" for name, _ in varied)
    advice = {"--vary": f"Write them like {forms}."}
    _check(rules, varied, [measure], "Values", advice["--vary"])
    try:
        return sweep_of(subject.load(setup.tweaked), [f"{n}={text}" for n, text in varied], [measure], seeds)
    except PackError as error:
        raise _in_a_field(error, FIELDS, advice) from None


def plan_for(setup: Setup, subject: Subject, varied: Varied, aims: Varied, seeds: str) -> Plan:
    """The same for a search. `aims` has each measure, and what its mean should be."""
    rules, measures = setup.tweaked.rules, [measure for measure, _ in aims]
    advice = {
        "--vary": f"Write it like {' or '.join(f'`{range_around(rules, name)}`' for name, _ in varied)}."
    }
    _check(rules, varied, measures, "Range", advice["--vary"])
    if any(".." not in text for _, text in varied):
        raise Declined(f"Range: This needs a lowest and a highest value. {advice['--vary']}")
    overlay, options = setup.tweaked.overlay.casting(subject.bots), [f"{n}={text}" for n, text in varied]
    try:
        return plan_tuning(subject.listing.path, overlay, options, measures, [aim for _, aim in aims], seeds)
    except PackError as error:
        raise _in_a_field(error, FIELDS | {"--vary": "Range"}, advice) from None


def _check(rules: Rules, varied: Varied, measures: list[str], field: str, advice: str) -> None:
    """The command line takes these by its own rule, where a person at a form would be surprised."""
    if not all(map(str.strip, measures)):
        raise Declined("Measure: Choose what to read in each run, or type an expression.")
    for name, text in varied:
        if casting.player_recast(name) or not _is_amount((param := _present(rules, name)).type):
            continue
        if tight := re.search(r"(?<![\d,])(\d{1,3}),(\d{3}(?![\d,])\S*)", text):
            one, two = tight[0].replace(",", ""), tight[0].replace(",", ", ", 1)
            raise Declined(f"{field}: `{tight[0]}` could be `{one}`, or the two values `{two}`. {advice}")
        if dashed := re.search(r"[\d.:]+[\w%]*-[\d.:]+[\w%]*", text):
            raise Declined(f"{field}: `{dashed[0]}` is a subtraction, and a range has two dots. {advice}")
        try:
            for part in re.split(r",|\.\.|\bby\b", text) if param.is_share else ():
                check_share(part.strip(), advice)
        except Mistake as mistake:
            raise Declined(f"{field}: {mistake.message}") from None


def _in_a_field(error: PackError, fields: dict[str, str], advice: dict[str, str]) -> Exception:
    problem = first_error(error)
    if (option := problem.place.source.name) not in fields:
        return error
    words = told(replace(problem, notes=(advice[option],)) if option in advice else problem)
    return Declined(words if words.startswith(fields[option]) else f"{fields[option]}: {words}")


def _present(rules: Rules, name: str) -> Param:
    with suppress(Mistake):
        return read_tunable(rules, Tunables(rules.tree, Problems()).find(Scalar(name, NOWHERE)))
    raise Declined(f"These packs have no `{name}`.")


def _is_amount(type: types.Type) -> bool:
    return isinstance(types.present(type), Quantity)
