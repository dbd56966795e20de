"""What a pack's `view` section says of a world right now."""

from daybreak.model.literals import show_duration
from daybreak.runtime.engine import Engine


def heading(engine: Engine) -> str:
    function = engine.rules.view.heading
    return engine.functions[function.name]() if function else ""


def stamp(engine: Engine) -> str:
    function = engine.rules.view.stamp
    return engine.functions[function.name]() if function else show_duration(engine.world.now)


def status(engine: Engine) -> dict[str, str]:
    """The lines that have something to say, by name."""
    lines = {name: engine.functions[line.name]() for name, line in engine.rules.view.status.items()}
    return {name: text for name, text in lines.items() if text}
