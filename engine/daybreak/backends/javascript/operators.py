"""The JavaScript for each operator of the typed program.

Those that go by their operands' types are in generator.py. Any other is the function of its name in model/.
"""

import re

# A hole takes any expression. One marked `!s` takes an operand, which is put in brackets if it needs them.
TEMPLATES = {
    "not": "!{!s}",
    "is_none": "{!s} === null",
    "append": "{!s}.push({})",
    "concatenate": "{!s}.concat({})",
    "get": "{!s}.get({}) ?? {!s}",
    "take": "{!s}.slice(0, {!s} ?? Infinity)",
    "values": "{!s}.list",
    "id": "{!s}.id",
    "position": "{!s}.position",
    "field": "{!s}.values[{}]",
    "time_of": "{!s}.now",
    "world": "world",
    "history": "history.get({}) ?? []",
    "stream": "dice.stream = {}",
    "queue": "pending.push(new Event({}, {}, {}, {}))",
}

# What is called, with whatever it takes before the operands.
CALLS = {
    "copy": "budget.copy(",
    "weigh": "budget.weigh(",
    "count": "clocks.count(",
    "level": "meters.level(",
    "chance": "chance(dice.draw, ",
    "pick": "pick(dice.draw, ",
    "pick_weighted": "pickWeighted(dice.draw, ",
    "pick_between": "pickBetween(dice.draw, ",
    "shuffle": "shuffle(dice.draw, ",
    "create": "state.create(",
    "remove": "state.remove(",
    "add_to_clock": "clocks.add(",
    "restart_clock": "clocks.restart(",
    "set_meter": "meters.set(",
    "review_ownership": "ownership.review(",
}

COMPARISONS = {"less": "<", "at_most": "<=", "greater": ">", "at_least": ">="}

# Any other call is given its place as one more argument, which it does not read.
CANNOT_FAIL = {
    *("add", "subtract", "multiply", "negate", "absolute", "count", "shuffle", "refuse", "without", "map_of"),
    *("by_id", "in_order", "unique", "latest", "nth", "show", "to_json", "date_part"),
}


def camel_case(name: str) -> str:
    return re.sub("_([a-z])", lambda match: match[1].upper(), name)
