"""Checks a measure: what to read of a scenario, and when."""

from dataclasses import dataclass, replace

from daybreak.language.parser import names_in, parse
from daybreak.model import syntax, types
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake
from daybreak.model.source import Snippet
from daybreak.model.types import EventType, Type
from daybreak.packs.modules import Module, Variables
from daybreak.packs.nodes import Scalar
from daybreak.packs.sections import settings


@dataclass(frozen=True)
class Measure:
    """It is read at the end, unless it has an event, an interval or a condition."""

    name: str
    written: Snippet
    lets: tuple[str, ...]  # whose values its functions take
    value: Function
    each: str = ""  # the event or the interval, as written
    event: EventType | None = None
    interval: int = 0
    condition: Function | None = None
    forecast: Function | None = None


def check_measure(module: Module, name: str, written: Snippet, lets: Variables) -> Measure:
    """Raises `Mistake`."""
    named = names_in(written, "measure")
    lets = {word: type for word, type in lets.items() if word in named}

    def function(part: str, type: Type | None = None) -> Function:
        checker = module.checker("The measure", lets)
        node = getattr(checker.turn_to(written, "measure"), part)
        code = checker.fit(node, type) if type else checker.value(node)
        checker.forbid_chance(written)
        return module.finish(checker, code)

    node, measure = parse(written, "measure"), Measure(name, written, tuple(lets), function("value"))
    assert isinstance(node, syntax.Measure)
    if node.condition:
        condition = function("condition", types.SWITCH)
        forecast = module.forecast(condition, written) if condition.traits.flowing - {"log"} else None
        return replace(measure, condition=condition, forecast=forecast)
    if not node.each:
        return measure
    each, place = (
        written.text[node.each.start : node.each.end],
        written.locate(node.each.start, node.each.end),
    )
    if isinstance(node.each, syntax.Name) and not module.rules.has_value(each):
        try:
            return replace(measure, each=each, event=module.context.event(Scalar(each, place)))
        except Mistake as mistake:
            mistake.notes = ("`at each` takes an event, or a real duration such as 1h or 1d.",)
            raise
    return replace(
        measure, each=each, interval=settings.read_interval(module.context, name, Scalar(each, place))
    )
