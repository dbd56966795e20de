"""A sweep of one param on top of the tweak, and values worth trying to start the designer off."""

from fractions import Fraction
from pathlib import Path

from daybreak.lab.sweep.sweeping import Sweeper, plan_sweep
from daybreak.model import literals, types, values
from daybreak.model.types import Quantity, Table
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Cancel
from daybreak.studio.setup import Setup


def sweeper_for(setup: Setup, path: Path, varied: str, measure: str, seeds: str, cancel: Cancel) -> Sweeper:
    """Takes text as the options of `daybreak sweep` do. Raises `PackError`."""
    return Sweeper(plan_sweep(path, setup.tweaked.overlay, [varied], [measure], seeds), cancel)


def values_around(rules: Rules, name: str) -> str:
    """As `--vary` takes them: from nothing to twice the value, or two hours each way, within the bounds."""
    slot = rules.params[name].slot
    type = types.present(slot.type)
    if type is types.SWITCH:
        return "false, true"
    if isinstance(type, Table):
        return ", ".join(type.rows)
    if not isinstance(type, Quantity) or slot.start is None:
        return values.write(slot.start, slot.type)
    if type.unit == "time":
        tried = [slot.start + 60 * hours for hours in range(-2, 3)]
    else:
        tried = [slot.start * Fraction(halves, 2) if slot.start else halves for halves in range(5)]
        tried = [amount if type.form == "ratio" else round(amount) for amount in tried]
    allowed = [amount for amount in dict.fromkeys(tried) if not values.out_of_bounds(slot, amount)]
    if rules.params[name].is_share:
        return ", ".join(f"{literals.show_number(values.amount(held, type) * 100)}%" for held in allowed)
    return ", ".join(values.write(held, type) for held in allowed)
