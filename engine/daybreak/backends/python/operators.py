"""The Python for each operator of the typed program, and the names that it may use.

The names that are not here are the runtime's: see `Engine._runtime_names`.
"""

from typing import Any

from daybreak.model import operations, operators, values

# Each operand stands once and in its order. Those that take more than a template are in generator.py.
TEMPLATES = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} // {}",
    "modulo": "{} % {}",
    "negate": "-{}",
    "absolute": "abs({})",
    "equal": "{} == {}",
    "unequal": "{} != {}",
    "less": "{} < {}",
    "at_most": "{} <= {}",
    "greater": "{} > {}",
    "at_least": "{} >= {}",
    "not": "not {}",
    "is_none": "{} is None",
    "append": "{}.append({})",
    "concatenate": "{} + {}",
    "length": "len({})",
    "contains": "{} in {}",
    "item": "{}[{}]",
    "get": "{}.get({}, {})",
    "take": "{}[:{}]",
    "keys": "list({})",
    "values": "{}.values()",
    "copy": "budget.copy({})",
    "weigh": "budget.weigh({})",
    "id": "{}.id",
    "position": "{}.position",
    "field": "{}._values[{}]",
    "time_of": "{}._now",
    "world": "world",
    "level": "meters.level({}, {})",
    "history": "history[{}]",
    "stream": "dice.stream = {}",
    "chance": "chance(dice.draw, {})",
    "pick": "pick(dice.draw, {})",
    "pick_weighted": "pick_weighted(dice.draw, {})",
    "pick_between": "pick_between(dice.draw, {}, {})",
    "shuffle": "shuffle(dice.draw, {})",
    "create": "state.create({}, {}, {})",
    "remove": "state.remove({})",
    "add_to_clock": "clocks.add({}, {}, {})",
    "restart_clock": "clocks.restart({}, {})",
    "set_meter": "meters.set({}, {}, {})",
    "review_ownership": "review_ownership()",
    "queue": "pending.append(Event({}, {}, {}, {}))",
    "checkpoint": "state.wants_checkpoint = True",
    "refuse": "refuse({}, {})",
}

_FUNCTIONS: list[Any] = [
    *(getattr(operations, name, None) or getattr(values, name) for name in operators.CALLED),
    *(
        operations.chance,
        operations.pick,
        operations.pick_weighted,
        operations.pick_between,
        operations.shuffle,
    ),
    *(operations.reading, operations.exhausted, values.Event),
    *(Exception, abs, len, list),
]
NAMES: dict[str, Any] = {"__builtins__": {}, **{function.__name__: function for function in _FUNCTIONS}}
