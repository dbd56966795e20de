"""`daybreak run`"""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json, say_problems, say_timeline
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario, tour_of
from daybreak.model.problems import plural


def run(
    scenario: Annotated[
        Path | None, typer.Argument(help="A *.scenario.yaml file. Without one, a tour.")
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Play a scenario and print its timeline."""
    tweaks = options.tweaks_from(packs, settings, files)
    loaded = load_scenario(scenario or tour_of(tweaks), tweaks)
    played = play(loaded)
    problems = [failure.problem for failure in played.failures]
    if as_json:
        say_json(
            {
                "ok": not problems,
                "name": loaded.name,
                "packs": loaded.rules.pack_names,
                "timeline": [entry.to_json() for entry in played.entries],
                "state": played.simulation.state() if played.has_ending else None,
                "measures": {gauge.measure.name: gauge.to_json() for gauge in played.gauges},
                "problems": [problem.to_json() for problem in loaded.warnings + problems],
            }
        )
    else:
        say_problems(loaded.warnings)
        say_timeline(played.lines(with_ending=not problems))
        say()
        say_problems(problems)
        if not problems:
            summary = f"Played on {' + '.join(loaded.rules.pack_names)}."
            say(
                (
                    f"{summary} {plural(played.checks, 'expectation')} held." if played.checks else summary,
                    "green",
                )
            )
    return Exit.FAILED if problems else Exit.FINE
