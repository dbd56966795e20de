"""`daybreak explain`"""

from dataclasses import replace
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.lab.explain import explanation
from daybreak.lab.explain.derivation import Reason
from daybreak.lab.explain.tracing import Tracer
from daybreak.lab.scenario import load_scenario
from daybreak.model.problems import printable

_STYLES = {
    "answer": "bold",
    "heading": "yellow",
    "write": "yellow",
    "stretch": "yellow",
    "effect": "cyan",
    "cause": "magenta",
}


def explain(
    scenario: options.ScenarioFile,
    expression: Annotated[
        str, typer.Argument(help="A value, a clock, a meter, a rule, a procedure or bots.NAME.")
    ],
    in_full: Annotated[bool, typer.Option("--all", help="Give every write and stretch in full.")] = False,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Say why a value is what it is, why a rule ran, or why a bot did what it did."""
    loaded = load_scenario(
        scenario, replace(options.tweaks_from(packs, settings, files), instrumentation=Tracer())
    )
    answer = explanation.explain(loaded, expression, in_full or as_json)
    problems = [replace(f.problem, severity="error" if f.is_fatal else "warning") for f in answer.failures]
    is_fine = not any(failure.is_fatal for failure in answer.failures)
    if as_json:
        say_json(
            {
                "ok": is_fine,
                "question": expression,
                "value": answer.value,
                "reasons": [reason.to_json() for reason in answer.reasons],
                "problems": [problem.to_json() for problem in loaded.warnings + problems],
            }
        )
    else:
        say_problems(loaded.warnings + problems)
        for reason in answer.reasons:
            _say_reason(reason, 0)
            say()
        if answer.is_cut_short:
            say(("`--all` gives the rest.", "dim"))
    return Exit.FINE if is_fine else Exit.FAILED


def _say_reason(reason: Reason, depth: int) -> None:
    where = reason.where and f"   {printable(reason.where)}"
    lead = "  " * depth + "← " * (reason.role == "cause")
    say(lead, (reason.text, _STYLES.get(reason.role, "")), (where, "dim"))
    for inner in reason.reasons:
        _say_reason(inner, depth + 1)
