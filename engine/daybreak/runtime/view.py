"""What a pack's `view` section says of a world right now. Each raises `RuleError` if its line fails."""

from typing import Any

from daybreak.model.ir import Function
from daybreak.model.literals import show_duration
from daybreak.model.values import Moment
from daybreak.runtime.engine import Engine


def line(engine: Engine, function: Function | None) -> Any:
    return engine.run(engine.functions[function.name]) if function else None


def moment(engine: Engine) -> Moment:
    return engine.run(_moment, engine)


def _moment(engine: Engine) -> Moment:
    view, now, functions = engine.rules.view, engine.world.now, engine.functions
    heading = functions[view.heading.name]() if view.heading else ""
    return Moment(heading, functions[view.stamp.name]() if view.stamp else show_duration(now), now)


def status(engine: Engine) -> dict[str, str]:
    """The lines that have something to say, by name."""
    return {
        name: text for name, function in engine.rules.view.status.items() if (text := line(engine, function))
    }
