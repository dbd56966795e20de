"""Which variables of a function need not be written out. The checker makes many that are read once."""

from collections import Counter
from collections.abc import Iterable

from daybreak.model import ir
from daybreak.model.ir import Function


class Temporaries:
    def __init__(self, function: Function) -> None:
        statements = list(ir.statements(function.body))
        self._writes = Counter(function.parameters.keys())
        self._writes.update(s.variable for s in statements if isinstance(s, ir.Assign | ir.Call | ir.Loop))
        self._reads = Counter(n.name for s in statements for n in ir.nodes(s) if isinstance(n, ir.Variable))

    def is_unread(self, variable: str) -> bool:
        return not self._reads[variable]

    def is_fixed(self, assignment: ir.Assign | ir.Call) -> bool:
        """Whether its value can stand wherever it is read."""
        is_only = self._writes[assignment.variable] == 1
        return is_only and isinstance(assignment, ir.Assign) and _is_fixed(assignment.value)

    def is_for(self, variable: str, following: ir.Statement | None) -> bool:
        """Whether its one use comes before all else that the next statement does."""
        is_single = self._writes[variable] == self._reads[variable] == 1
        return is_single and not isinstance(following, ir.Loop) and _leads(variable, ir.operands(following))


def _leads(variable: str, nodes: Iterable[ir.Expression]) -> bool:
    for node in nodes:
        if isinstance(node, ir.Variable):
            if node.name == variable:
                return True
        elif not _is_fixed(node):
            return _leads(variable, ir.operands(node)[: 1 if isinstance(node, ir.Choice) else None])
    return False


def _is_fixed(node: ir.Expression) -> bool:
    return isinstance(node, ir.Constant) or (isinstance(node, ir.Operation) and node.operator == "world")
