"""Turns a function that reads what moves into its forecast, which also finds how long its answer holds.

A forecast takes the same steps, but what moves goes through them as a line, and each comparison notes when it
will turn. Until the first of them does, the same branches are taken to the same answer.
runtime/lines.py has the arithmetic. What it cannot solve is refused here, at load.
"""

from collections import defaultdict
from dataclasses import replace
from enum import IntEnum

from daybreak.language.symbols import SymbolTable
from daybreak.model import ir, limits, types
from daybreak.model.ir import Expression, Function
from daybreak.model.problems import Mistake
from daybreak.model.source import Place


class Motion(IntEnum):
    STILL = 0
    STEPWISE = 1  # such as `real.hour`. Where it has to be a plain number, it is one until its next step
    SMOOTH = 2  # such as a meter, which can only be a line


Moving = tuple[Expression, Motion]

_SUMS = {"add", "subtract", "negate", "absolute"}
_COMPARISONS = {"equal", "unequal", "less", "at_most", "greater", "at_least"}
_DIVISIONS = {"ratio", "long_ratio", "divide", "modulo"}
_CHECKS = {"bounded", "long_bounded", "check_fractions", "weigh"}  # the function itself has passed them
_DRAWS = {"chance", "pick", "pick_weighted", "pick_between", "shuffle"}
# These never look at the items of a list, so lines can lie in it.
_CARRIERS = {"list", "concatenate", "short_list", "copy", "nth", "latest", "length", "is_none"}

_ADVICE = "Round it with floor(...), so that it moves in steps, or compare it with a value."


def forecast(symbols: SymbolTable, function: Function, place: Place) -> Function:
    """It is added to the definitions, with the functions that it calls."""
    root = _Root(symbols, function, place)
    result, _ = _Translation(root, function, [], f"{function.name} forecast").finish(is_root=True)
    for callee, _ in root.made.values():
        if callee.name in result.traits.calls:
            symbols.definitions.add(callee)
    return symbols.definitions.add(result)


class _Root:
    def __init__(self, symbols: SymbolTable, function: Function, place: Place) -> None:
        self.symbols, self.function, self.place = symbols, function, place
        self.made: dict[str, tuple[Function, Motion]] = {}

    def callee(self, name: str, motions: list[Motion]) -> tuple[Function, Motion]:
        """A formula is translated once for each way in which its arguments move."""
        function = self.symbols.definitions.function(name)
        self.symbols.body_of(name)
        traits = function.traits
        if not (any(motions) or traits.flowing or traits.random or self.symbols.instrumentation):
            return function, Motion.STILL
        key = f"{self.function.name} forecast of {name} {''.join(str(int(m)) for m in motions)}".strip()
        if key not in self.made:
            self.made[key] = _Translation(self, function, motions, key).finish()
        return self.made[key]

    def mistake(self, message: str, site: ir.Site | None, advice: str = _ADVICE) -> Mistake:
        notes = [advice]
        if site and site.owner != self.function.owner:
            notes.insert(0, f"It is read by {self.function.owner}, which has to know when it changes.")
        return Mistake(message, site.place if site else self.place, *notes)


class _Translation:
    def __init__(self, root: _Root, function: Function, motions: list[Motion], name: str) -> None:
        self._root, self._function, self._name = root, function, name
        # Of each variable, the most that it ever moves. The result is the one with no name.
        self._motions = defaultdict(lambda: Motion.STILL, zip(function.parameters, motions, strict=False))
        self._calls: set[str] = set()
        self._is_root = False

    def finish(self, is_root: bool = False) -> tuple[Function, Motion]:
        function, known, self._is_root = self._function, None, is_root
        while known != self._motions:  # a later turn of a loop may find a variable moving
            known, self._calls = dict(self._motions), set()
            self._root.symbols.definitions.problems.spend(
                limits.CODE_WORK * function.traits.size, self._root.place
            )
            body = self._block(function.body)
        traits = replace(function.traits, calls=self._calls)
        return replace(function, name=self._name, body=body, traits=traits), self._motions[""]

    def _into(self, variable: str, moving: Moving) -> Expression:
        self._motions[variable] = max(self._motions[variable], moving[1])
        return moving[0]

    def _block(self, block: ir.Block) -> ir.Block:
        return tuple(made for statement in block if (made := self._statement(statement)))

    def _statement(self, statement: ir.Statement) -> ir.Statement | None:
        match statement:
            case ir.Assign(value=ir.Operation(operator)) if operator in _DRAWS:
                # Nothing can be foreseen past a draw, and a forecast ends where it fails.
                reason = ir.Constant("This depends on chance.", types.TEXT, statement.site)
                return ir.Operation("fail", (reason,), types.NONE, statement.site)
            case ir.Assign(variable, value):
                return replace(statement, value=self._into(variable, self._value(value)))
            case ir.Call():
                arguments = [*map(self._value, statement.arguments)]
                callee, motion = self._root.callee(statement.function, [motion for _, motion in arguments])
                self._calls |= {callee.name, *callee.traits.calls}
                self._motions[statement.variable] = max(self._motions[statement.variable], motion)
                return replace(
                    statement, function=callee.name, arguments=tuple(node for node, _ in arguments)
                )
            case ir.If(condition, then, otherwise):
                return ir.If(
                    self._value(condition)[0], self._block(then), self._block(otherwise), statement.site
                )
            case ir.Loop(variable, items):
                self._into(variable, self._value(items))
                return replace(statement, body=self._block(statement.body))
            case ir.Return(value):
                moving = (self._answer(value), Motion.STILL) if self._is_root else self._value(value)
                return replace(statement, value=self._into("", moving))
            case ir.Operation("append", [ir.Variable(name) as items, item]):
                return replace(statement, operands=(items, self._into(name, self._item(item))))
            case ir.Operation(operator):
                if operator in ("notify", "stream") or operator in _CHECKS:
                    return None
                made, _ = self._operation(statement)
                assert isinstance(made, ir.Operation)
                return made
        return statement

    def _answer(self, node: Expression) -> Expression:
        if isinstance(node, ir.Operation) and node.operator == "tuple":
            return replace(node, operands=tuple(map(self._answer, node.operands)))
        if (moving := self._value(node))[1] is Motion.SMOOTH:
            message = "This would change at every millisecond, as it takes the value of something that moves."
            raise self._root.mistake(message, None)
        return self._held(moving, node)

    def _value(self, node: Expression) -> Moving:
        match node:
            case ir.Variable(name):
                return node, self._motions[name]
            case ir.Read(attribute="now"):
                return _moving(node, "time"), Motion.SMOOTH
            case ir.Read(record):
                return replace(node, record=self._value(record)[0]), Motion.STILL
            case ir.Choice():
                (condition, _), (then, one), (otherwise, other) = map(
                    self._value, (node.condition, node.then, node.otherwise)
                )
                return ir.Choice(condition, then, otherwise, node.type, node.site), max(one, other)
            case ir.Operation():
                return self._operation(node)
        return node, Motion.STILL

    def _item(self, node: Expression) -> Moving:
        """Only what is smooth goes into a list as a line, so that other lists can be used in every way."""
        moving = self._value(node)
        return moving if moving[1] is Motion.SMOOTH else (self._held(moving, node), Motion.STILL)

    def _operation(self, node: ir.Operation) -> Moving:
        operator = node.operator
        parts = [*map(self._item if operator in _CARRIERS else self._value, node.operands)]
        nodes, motion = [part for part, _ in parts], max((m for _, m in parts), default=Motion.STILL)
        match operator, node.operands:
            case "level", _:
                return _moving(node, operator, *nodes), Motion.SMOOTH
            case "count", [ir.Constant(clock), _] if clock.runs_itself and not clock.fires:
                return _moving(node, operator, *nodes), Motion.STEPWISE  # the gains of the others are steps
        if not motion or operator in _CARRIERS:
            is_carried = operator not in ("length", "is_none")
            return replace(node, operands=tuple(nodes)), motion if is_carried else Motion.STILL
        if operator in _CHECKS:
            return parts[0]
        if operator in _SUMS:
            return _moving(node, operator, *nodes), motion
        if operator in _COMPARISONS and not isinstance(types.present(node.operands[0].type), types.ListOf):
            return _moving(node, operator, *nodes), Motion.STILL
        if operator == "multiply" or operator in _DIVISIONS:
            return self._scaled(node, *parts)
        return replace(node, operands=tuple(self._held(part, node) for part in parts)), Motion.STILL

    def _scaled(self, node: ir.Operation, line: Moving, factor: Moving) -> Moving:
        operator = node.operator.removeprefix("long_")
        if operator == "multiply" and factor[1] > line[1]:
            line, factor = factor, line
        if factor[1] is Motion.SMOOTH:
            what = (
                "multiplies two values that both move" if operator == "multiply" else "divides by what moves"
            )
            message = f"This {what}. That is no straight line, so nothing can say when it will turn."
            raise self._root.mistake(message, node.site)
        motion = min(line[1], Motion.STEPWISE) if operator == "divide" else line[1]
        return _moving(node, operator, line[0], self._held(factor, node)), motion

    def _held(self, moving: Moving, user: Expression) -> Expression:
        """As a plain number."""
        node, motion = moving
        if motion is Motion.SMOOTH:
            message = "What moves all the time can only be added, scaled, rounded or compared here."
            raise self._root.mistake(message, node.site or user.site)
        return _moving(node, "hold", node) if motion else node


def _moving(original: Expression, method: str, *operands: Expression) -> ir.Operation:
    name = ir.Constant(method, types.TEXT, original.site)
    return ir.Operation("moving", (name, *operands), original.type, original.site)
