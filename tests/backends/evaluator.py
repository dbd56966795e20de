"""What the typed program means: a walk over its nodes that takes no shortcut. Back ends are held equal to it.

It also checks each value against its node's type, since a back end may choose its code by that type.
"""

from collections.abc import ValuesView
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from daybreak.model import ir, operations, operators, types, values
from daybreak.runtime.lines import Line


class Evaluator:
    """`lookup` finds a function by name. `names` are the parts of a world, as `Runnable.link` gets them."""

    def __init__(self, lookup, names, reached):
        self._lookup, self._names = lookup, names
        self.meanings = {**PURE, **_on_a_world(names)}
        self._reached = reached  # a set, which gains each operator that is applied

    def call(self, function, *arguments):
        """A failure leaves with its `frames`, outermost first."""
        frame = Frame(dict(zip(function.parameters, arguments, strict=True)))
        for name, type in function.parameters.items():
            assert fits(frame.variables[name], type), f"{function.name} is given a wrong `{name}`."
        try:
            end = self._run(function.body, frame)
            return self._value(end.value, frame)
        except operations.FAILURES as failure:
            failure.frames = [frame, *getattr(failure, "frames", [])]
            raise

    def _run(self, block, frame):
        """Gives the `Break` or `Return` that ended the block, if one did."""
        for statement in block:
            if end := self._perform(statement, frame):
                return end
        return None

    def _perform(self, statement, frame):
        match statement:
            case ir.Assign(variable, value):
                frame.variables[variable] = self._value(value, frame)
            case ir.Call(variable, function, arguments, site):
                given = [self._value(argument, frame) for argument in arguments]
                frame.site = site
                frame.variables[variable] = self.call(self._lookup(function), *given)
            case ir.Write(record, attribute, value):
                self._names["state"].set(self._value(record, frame), attribute, self._value(value, frame))
            case ir.If(condition, then, otherwise):
                return self._run(then if self._holds(condition, frame) else otherwise, frame)
            case ir.Loop(variable, items, work, body, site):
                self._perform(ir.Charge(work, items, site), frame)
                for item in self._value(items, frame):
                    frame.variables[variable] = item
                    if end := self._run(body, frame):
                        return end if isinstance(end, ir.Return) else None
            case ir.Charge(work, items, site):
                times = len(self._value(items, frame)) if items else 1
                frame.site = site
                if work:
                    self._names["budget"].spend(work * times)
            case ir.Operation():
                self._apply(statement, frame)
            case ir.Break() | ir.Return():
                return statement
            case _:
                raise NotImplementedError(statement)
        return None

    def _value(self, node, frame):
        match node:
            case ir.Constant():
                value = node.value
            case ir.Variable(name):
                value = frame.variables[name]
            case ir.Read(record, attribute):
                value = getattr(self._value(record, frame), attribute)
            case ir.Operation():
                value = self._apply(node, frame)
            case ir.Choice(condition, then, otherwise):
                value = self._value(then if self._holds(condition, frame) else otherwise, frame)
            case _:
                raise NotImplementedError(node)
        assert fits(value, node.type), f"{value!r} does not fit {node} at `{node.site and node.site.text}`."
        return value

    def _holds(self, condition, frame):
        assert condition.type is types.SWITCH
        return self._value(condition, frame)

    def _apply(self, operation, frame):
        operands = [self._value(operand, frame) for operand in operation.operands]
        frame.site = operation.site
        self._reached.add(operation.operator)
        return self.meanings[operation.operator](*operands)


@dataclass
class Frame:
    variables: dict
    site: ir.Site | None = None  # of the last thing that it did and that could fail


def fits(value, type):
    match type:
        case types.Maybe(inner):
            return value is None or fits(value, inner)
        case types.Quantity() if isinstance(value, Line):
            return fits(value.value, type)
        case types.Quantity(form=form):
            return value.__class__ is int or (form == "ratio" and isinstance(value, Fraction))
        case types.ListOf(item):
            return isinstance(value, list | range | ValuesView) and all(fits(one, item) for one in value)
        case types.MapOf(key, item):
            return isinstance(value, dict) and all(fits(k, key) and fits(v, item) for k, v in value.items())
        case types.Table() | types.Kind() | types.Either():
            return isinstance(value, types.Row | values.Record) and value.type in types.options(type)
        case types.EventType():
            return isinstance(value, values.Event) and value._type is type
        case types.SWITCH:
            return isinstance(value, bool)
        case types.TEXT:
            return isinstance(value, str)
        case types.NONE:
            return value is None
    return type is types.INTERNAL


def _exact(calculate):
    def meaning(*numbers):
        result = Fraction(calculate(*map(Fraction, numbers)))
        return result.numerator if result.denominator == 1 else result

    return meaning


def _item(container, key):
    assert isinstance(container, dict) or key >= 0  # Python would count from the end
    return container[key]


def _join(*pieces):
    assert all(type(piece) in (str, int) for piece in pieces)
    return "".join(map(str, pieces))


PURE = {
    "add": _exact(lambda a, b: a + b),
    "subtract": _exact(lambda a, b: a - b),
    "multiply": _exact(lambda a, b: a * b),
    "divide": _exact(lambda a, b: floor(a / b)),
    "modulo": _exact(lambda a, b: a - b * floor(a / b)),
    "negate": _exact(lambda a: -a),
    "absolute": _exact(lambda a: max(a, -a)),
    "equal": lambda a, b: a == b,
    "unequal": lambda a, b: a != b,
    "less": lambda a, b: a < b,
    "at_most": lambda a, b: a <= b,
    "greater": lambda a, b: a > b,
    "at_least": lambda a, b: a >= b,
    "not": lambda a: not a,
    "is_none": lambda a: a is None,
    "list": lambda *items: list(items),
    "tuple": lambda *items: items,
    "append": lambda a, b: a.append(b),
    "concatenate": lambda a, b: [*a, *b],
    "length": len,
    "contains": lambda a, b: any(a == item for item in b),
    "item": _item,
    "get": lambda a, b, c: a.get(b, c),
    "take": lambda a, b: [item for index, item in enumerate(a) if b is None or index < b],
    "keys": list,
    "values": lambda a: a.values(),
    "join": _join,
    "id": lambda a: a.id,
    "position": lambda a: a.type.in_order.index(a) + 1,
    "field": lambda a, b: a._values[b],
    "time_of": lambda a: a._now,
    **{name: getattr(operations, name, None) or getattr(values, name) for name in operators.CALLED},
}


def _on_a_world(names):
    state, budget, dice, clocks = (names[part] for part in ("state", "budget", "dice", "clocks"))

    def copy(items):
        budget.spend(len(items) // 2)
        return list(items)

    return {
        "copy": copy,
        "weigh": budget.weigh,
        "world": lambda: state.world,
        "records": lambda a: state.records[a],
        "count": lambda a, b: floor(clocks.position(a, b)),
        "level": names["meters"].level,
        "moving": lambda a, *others: getattr(names["lines"], a)(*others),
        "history": lambda a: names["history"][a],
        "stream": lambda a: setattr(dice, "stream", a),
        "chance": lambda a: operations.chance(dice.draw, a),
        "pick": lambda a: operations.pick(dice.draw, a),
        "pick_weighted": lambda a: operations.pick_weighted(dice.draw, a),
        "pick_between": lambda a, b: operations.pick_between(dice.draw, a, b),
        "shuffle": lambda a: operations.shuffle(dice.draw, a),
        "create": state.create,
        "remove": state.remove,
        "add_to_clock": clocks.add,
        "restart_clock": clocks.restart,
        "set_meter": names["meters"].set,
        "review_ownership": names["review_ownership"],
        "queue": lambda a, b, c, d: names["pending"].append(values.Event(a, b, c, d)),
        "checkpoint": lambda: setattr(state, "wants_checkpoint", True),
        "refuse": names["refuse"],
        "notify": lambda a, *others: getattr(names["instrumentation"], a)(*others),
    }
