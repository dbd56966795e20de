"""The `view` section: what the tools show of any pack."""

from daybreak.model import syntax, types
from daybreak.model.ir import Code, Function
from daybreak.model.program import View
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections.draft import Context, Draft


def build(d: Draft) -> View:
    entry, lines, steps = d.tree.mapping("view"), dict[str, Function](), []
    for key in ("heading", "stamp", "days"):
        if written := entry.scalar(key):
            for function in d.build(f"view.{key}", entry.keys[key], _line, written):
                lines[key] = function
    times = (
        d.build("view.time", entry.keys["stamp"], _time, entry.scalar("stamp")) if "stamp" in lines else []
    )
    status = {
        name.text: function
        for name, line in d.well_named(entry.definitions("status"))
        for function in d.build(f"view.status.{name.text}", name, _status, name, line)
    }
    for name in entry.scalars("steps"):
        with d.problems.attempt(name.place, "view.steps"):
            steps.append(d.event(name))
    return View(
        lines.get("heading"), lines.get("stamp"), next(iter(times), None), lines.get("days"), status, steps
    )


def _line(d: Context, label: str, written: Scalar) -> Function:
    checker = d.checker(label)
    result = checker.expression(written, types.WHOLE) if label == "view.days" else d.message(checker, written)
    checker.forbid_chance(written)
    return d.finish(checker, result)


def _time(d: Context, _label: str, stamp: Scalar) -> Function | None:
    checker = d.checker("view.stamp")
    match checker.turn_to(stamp, "message", inherits=""):
        case syntax.Text(parts=[syntax.Name(text="inherited")]):
            return _time(d, _label, stamp.inherited) if isinstance(stamp.inherited, Scalar) else None
        case syntax.Text(parts=[syntax.Field() | syntax.Call() | syntax.Name() as part]):
            if (time := checker.value(part)).type == types.TIME:
                return d.finish(checker, time, "time")
    return None


def _status(d: Context, label: str, name: Scalar, line: Entries) -> Function:
    checker = d.checker(label)
    text, written = checker.start(None), line.required("text", "what it shows")
    with checker.when(checker.condition(line.scalar("if") or Scalar("true", name.place))):
        checker.assign(text, d.message(checker, written))
    checker.forbid_chance(written)
    return d.finish(checker, Code(text.node, types.Maybe(types.TEXT)))
