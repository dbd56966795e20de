"""Values worth sweeping a param over, to start the designer off."""

from fractions import Fraction

from daybreak.lab.sweep import axes
from daybreak.model import literals, types, values
from daybreak.model.types import Quantity, Table
from daybreak.packs.modules import read_param
from daybreak.packs.ruleset import Rules


def values_around(rules: Rules, name: str) -> str:
    """As `--vary` takes them: from nothing to twice the value, or two hours each way, within the bounds."""
    slot = read_param(rules, name)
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
    if axes.is_share(rules.tree.mapping("params").mapping(name)):
        return ", ".join(f"{literals.show_number(values.amount(held, type) * 100)}%" for held in allowed)
    return ", ".join(values.write(held, type) for held in allowed)
