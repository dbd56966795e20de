"""Where one loop only fills a list for the next to go through, the two become one, and no list is made.

That needs them side by side, with no charge between, which only a query has. A query writes nothing.
"""

import ast
from collections import Counter


def fuse_loops(definition: ast.FunctionDef) -> None:
    uses = Counter(node.id for node in ast.walk(definition) if isinstance(node, ast.Name))
    for node in ast.walk(definition):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for index in reversed(range(1, len(block) if isinstance(block, list) else 0)):
                assert block
                if name := _fused(block[index - 1], block[index], uses):
                    del block[index]
                    block[: index - 1] = [
                        _unless_it_starts(name, statement) for statement in block[: index - 1]
                    ]


def _fused(first: ast.stmt, second: ast.stmt, uses: Counter[str]) -> str | None:
    """Moves the second's body into the first, and gives the name of the list."""
    match first, second:
        case (
            ast.For(
                body=[ast.If(body=[ast.Expr(ast.Call(append, [ast.Name() as item]))], orelse=[]) as filter]
            ),
            ast.For(iter=ast.Name(id=name)) as loop,
        ) if ast.unparse(append) == f"{name}.append" and uses[name] == 3 and _cannot_fail(filter.test):
            filter.body = [ast.copy_location(ast.Assign([loop.target], item), loop), *loop.body]
            return name
    return None


def _cannot_fail(test: ast.expr) -> bool:
    """The second loop may leave early, and the first would then have gone on to meet the failure."""
    return not any(isinstance(node, ast.Call | ast.BinOp) for node in ast.walk(test))


def _unless_it_starts(name: str, statement: ast.stmt) -> ast.stmt:
    match statement:
        case ast.Assign(targets=[ast.Name(id=target)]) if target == name:
            return ast.copy_location(ast.Pass(), statement)
    return statement
