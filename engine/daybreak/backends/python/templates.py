"""Python syntax trees from small templates such as `{} + {}`.

What fills a hole is a tree or a constant, and is never parsed. So a pack's text cannot become code.
"""

import ast
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

Filler = Callable[[Sequence[Any], int], Any]

_HOLES = [f"_{number}" for number in range(10)]


def fill(template: str, parts: Sequence[Any], line: int) -> Any:
    """One statement. A template that ends in a colon opens a block."""
    return _filler(template)(parts, line)


def located(node: Any, line: int) -> Any:
    node.lineno, node.col_offset = line, 0
    return node


def tree(part: Any, line: int) -> Any:
    return part if isinstance(part, ast.AST) else located(ast.Constant(part), line)


@cache
def _filler(template: str) -> Filler:
    text = template.format(*_HOLES)
    return _prepare(ast.parse(text + " pass" if text.endswith(":") else text).body[0])


def _prepare(node: Any) -> Filler:
    if isinstance(node, list):
        items = [_prepare(item) for item in node]
        return lambda parts, line: [item(parts, line) for item in items]
    if isinstance(node, ast.Name) and node.id in _HOLES:
        hole, context = _HOLES.index(node.id), node.ctx
        if isinstance(context, ast.Load):
            return lambda parts, line: tree(parts[hole], line)
        return lambda parts, line: located(ast.Name(tree(parts[hole], line).id, context), line)
    if node in _HOLES:  # the name of an attribute
        hole = _HOLES.index(node)
        return lambda parts, line: parts[hole]
    if not isinstance(node, ast.expr | ast.stmt):
        return lambda parts, line: node
    kind, fields = type(node), [_prepare(getattr(node, name)) for name in node._fields]
    return lambda parts, line: kind(*[field(parts, line) for field in fields], lineno=line, col_offset=0)
