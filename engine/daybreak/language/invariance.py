"""A call whose answer cannot change from one turn of a loop to the next is made at most once.

This belongs to the language and not to a back end, since the calls that are saved are not charged either.
"""

from dataclasses import replace

from daybreak.language.builder import Builder, name_of
from daybreak.model import ir, types

_REACHES_FAR = {"remove", "add_to_clock", "restart_clock", "set_meter", "review_ownership"}


def calling_once(b: Builder, variable: str, body: list[ir.Statement]) -> ir.Block:
    """The body of a loop that is about to be added. `explain` wants to see every call."""
    statements = list(ir.statements(body))
    calls = [statement for statement in statements if isinstance(statement, ir.Call)]
    if not calls or b.is_traced or any(b.symbols.definitions.function(c.function).traits.acts for c in calls):
        return tuple(body)
    assigned, written = {variable}, set()
    for statement in statements:
        match statement:
            case ir.Operation(operator) if operator in _REACHES_FAR:
                return tuple(body)
            case ir.Write():
                written.add(statement.attribute)
            case ir.Assign(value=ir.Operation("create", [ir.Constant(kind), *_])):
                written.add(kind.exists)
        if isinstance(statement, ir.Assign | ir.Call | ir.Loop):
            assigned.add(statement.variable)

    def is_invariant(call: ir.Call) -> bool:
        callee = b.symbols.definitions.function(call.function)
        is_pure = callee.type is not types.NONE and not callee.traits.random
        has_same_inputs = written.isdisjoint(callee.traits.reads) and all(map(stays, call.arguments))
        return callee.traits.loops and is_pure and has_same_inputs

    def stays(node: ir.Expression) -> bool:
        if isinstance(node, ir.Variable):
            return node.name not in assigned
        return isinstance(node, ir.Constant) or (isinstance(node, ir.Operation) and node.operator == "world")

    once: dict[ir.Statement, ir.Statement] = {}
    for call in filter(is_invariant, calls):
        is_due = b.start(True)
        once[call] = ir.If(
            is_due.node, (call, ir.Assign(name_of(is_due), b.operand(False), b.site)), (), b.site
        )
    return _replaced(tuple(body), once) if once else tuple(body)


def _replaced(block: ir.Block, others: dict[ir.Statement, ir.Statement]) -> ir.Block:
    found: list[ir.Statement] = []
    for statement in block:
        if isinstance(statement, ir.If):
            then, otherwise = _replaced(statement.then, others), _replaced(statement.otherwise, others)
            statement = replace(statement, then=then, otherwise=otherwise)
        elif isinstance(statement, ir.Loop):
            statement = replace(statement, body=_replaced(statement.body, others))
        found.append(others.get(statement, statement))
    return tuple(found)
