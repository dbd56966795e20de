"""The `view` section: what the tools show of any pack."""

from daybreak.language.compiler import Compiler
from daybreak.language.program import Code, Function
from daybreak.model import types
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections.draft import Draft


def build(d: Draft) -> None:
    entry, view = d.tree.mapping("view"), d.rules.view
    view.heading, view.stamp, view.days = (_line(d, entry, key) for key in ("heading", "stamp", "days"))
    for name, line in d.well_named(entry.definitions("status")):
        with d.compiling("view.status", name) as compiler:
            view.status[name.text] = _status(d, compiler, name, line)
    for name in entry.scalars("steps"):
        with d.problems.attempt(name.place, "view.steps"):
            view.steps.append(d.event(name))


def _line(d: Draft, entry: Entries, key: str) -> Function | None:
    if written := entry.scalar(key):
        with d.compiling("view", entry.keys[key]) as compiler:
            result = (
                compiler.expression(written, types.WHOLE) if key == "days" else d.message(compiler, written)
            )
            compiler.forbid_chance(written)
            return d.finish(compiler, result)
    return None


def _status(d: Draft, compiler: Compiler, name: Scalar, line: Entries) -> Function:
    text, written = compiler.start("None"), line.required("text", "what it shows")
    with compiler.when(compiler.condition(line.scalar("if") or Scalar("true", name.place))):
        compiler.emit("{} = {}", text, d.message(compiler, written))
    compiler.forbid_chance(written)
    return d.finish(compiler, Code(text, types.Maybe(types.TEXT)))
