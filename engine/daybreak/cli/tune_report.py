"""The answer of `tune`, for the terminal and as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from daybreak.cli.columns import dim, say_rows
from daybreak.cli.output import say
from daybreak.cli.sweep_report import say_troubles
from daybreak.lab.sweep.axes import Column
from daybreak.lab.sweep.samples import as_data
from daybreak.lab.tune import verdict
from daybreak.lab.tune.planning import Plan
from daybreak.lab.tune.trials import Outcome, Trial
from daybreak.model.problems import printable

if TYPE_CHECKING:
    from daybreak.lab.tune.tuning import Tuning


def say_answer(tuning: Tuning) -> None:
    plan, answer, check = tuning.plan, tuning.answer, tuning.check
    if not answer:
        return
    say(
        (
            verdict.headline(tuning, answer),
            "yellow" if not check else "green" if tuning.succeeded else "bold red",
        )
    )
    say_rows([(f"{name} = {figure.text}", "bold")] for name, figure in plan.figures_at(answer.point).items())
    for heading, rows in verdict.outcomes(tuning, answer):
        say(printable(heading))
        say_rows([dim(seeds), *cells] for seeds, *cells in rows)
    for note in verdict.notes(tuning, answer, check) if check else ():
        say((printable(note), "yellow"))
    say_troubles([*answer.troubled, *(check.troubled if check else ())])


def as_json(tuning: Tuning) -> dict[str, Any]:
    plan, answer, sweep = tuning.plan, tuning.answer, tuning.plan.sweep
    return {
        "name": sweep.name,
        "packs": sweep.pack_names,
        "params": answer and _params(plan, answer),
        "aims": [
            {
                "measure": aim.column.name,
                "aim": as_data(aim.column, aim.amount),
                "near": tuning.is_near(number),
                "search": answer and _outcome(aim.column, answer.outcomes[number]),
                "fresh": tuning.check and _outcome(aim.column, tuning.check.outcomes[number]),
            }
            for number, aim in enumerate(plan.aims)
        ],
        "failures": list(dict.fromkeys(row.failure for row in answer.troubled if row.failure))
        if answer
        else [],
        "seeds": sweep.seeds[: len(plan.seeds)],
        "fresh_seeds": sweep.seeds[len(plan.seeds) :],
        "trials": len(tuning.history.trials),
        "history": [
            {
                "params": _params(plan, trial),
                "means": [as_data(a.column, o.mean) for a, o in zip(plan.aims, trial.outcomes, strict=True)],
            }
            for trial in tuning.history.trials.values()
        ],
    }


def _params(plan: Plan, trial: Trial) -> dict[str, Any]:
    return {name: figure.data for name, figure in plan.figures_at(trial.point).items()}


def _outcome(column: Column, outcome: Outcome) -> dict[str, Any]:
    interval = outcome.summary.interval if outcome.summary and outcome.mean is not None else None
    return {
        "mean": as_data(column, outcome.mean),
        "interval": interval and [as_data(column, end) for end in interval],
        "runs": outcome.runs,
        "never": outcome.lost,
    }
