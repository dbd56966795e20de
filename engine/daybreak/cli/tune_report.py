"""The answer of `tune`, for the terminal and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from daybreak.cli.columns import dim, say_rows
from daybreak.cli.output import say
from daybreak.cli.sweep_report import say_troubles
from daybreak.lab.sweep.axes import Column
from daybreak.lab.sweep.samples import as_data, show_roughly
from daybreak.lab.sweep.statistics import CONFIDENCE, Amount
from daybreak.lab.tune.planning import Plan
from daybreak.lab.tune.trials import Outcome, Trial
from daybreak.model.problems import plural, printable

if TYPE_CHECKING:
    from daybreak.lab.tune.tuning import Tuning


def brief(plan: Plan, trial: Trial) -> str:
    values = ", ".join(f"{name} = {figure.text}" for name, figure in plan.figures_at(trial.point).items())
    means = (_mean(aim.column, outcome) for aim, outcome in zip(plan.aims, trial.outcomes, strict=True))
    return f"{values} gives {' and '.join(means)}"


def about(tuning: Tuning) -> str:
    aims = " and ".join(f"{aim.column.show(aim.amount)} in `{aim.column.name}`" for aim in tuning.plan.aims)
    how = "Tuned for" if tuning.succeeded else "The nearest found to"
    is_doubted = any(_is_doubted(tuning, number) for number in range(len(tuning.plan.aims)))
    doubt = " Fresh seeds did not bear that out." * is_doubted
    return f"{how} a mean of {aims}, on {tuning.plan.sweep.path.name}.{doubt}"


def _is_doubted(tuning: Tuning, aim: int) -> bool:
    """Whether only the search's own seeds come near."""
    if not (tuning.answer and tuning.check) or tuning.history.is_on_a_step(tuning.answer.point, aim):
        return False
    return tuning.is_near(aim) and not tuning.is_confirmed(aim)


def say_answer(tuning: Tuning) -> None:
    plan, answer, check = tuning.plan, tuning.answer, tuning.check
    if not answer:
        return
    trials = plural(len(tuning.history.trials), "trial")
    if not check:
        say((f"The best of {trials}, not checked on fresh seeds:", "yellow"))
    elif tuning.succeeded:
        say((f"Found in {trials}:", "green"))
    elif not any(outcome.summary for outcome in answer.outcomes):
        say((f"No value in range gave a figure in {trials}, such as:", "bold red"))
    else:
        aims = "the aim" if len(plan.aims) == 1 else "all the aims"
        say((f"No value in range came near {aims}. The nearest of {trials}:", "bold red"))
    say_rows([(f"{name} = {figure.text}", "bold")] for name, figure in plan.figures_at(answer.point).items())
    played = [
        (answer, plural(len(plan.seeds), "seed")),
        *[(check, f"{len(plan.fresh)} fresh seeds")] * bool(check),
    ]
    for number, aim in enumerate(plan.aims):
        say(printable(f"{aim.column.title}, with an aim of {aim.column.show(aim.amount)}:"))
        say_rows(
            [dim(seeds), *_cells(aim.column, trial.outcomes[number])] for trial, seeds in played if trial
        )
    for note in _notes(tuning, answer, check) if check else ():
        say((printable(note), "yellow"))
    say_troubles([*answer.troubled, *(check.troubled if check else ())])


def _mean(column: Column, outcome: Outcome) -> str:
    return "no figure" if outcome.mean is None else _roughly(column, outcome, outcome.mean)


def _roughly(column: Column, outcome: Outcome, amount: Amount) -> str:
    return show_roughly(column, amount, 20 * outcome.margin * (column.form == "duration"))


def _cells(column: Column, outcome: Outcome) -> Iterator[str]:
    yield _mean(column, outcome)
    if outcome.mean is not None and outcome.summary and outcome.summary.interval:
        ends = [max(end, 0) if outcome.summary.least >= 0 else end for end in outcome.summary.interval]
        low, high = (_roughly(column, outcome, end) for end in ends)
        yield f"{CONFIDENCE:.0%} interval: {low} to {high}"
    if outcome.lost:
        yield f"{outcome.lost} of {outcome.runs} never got there"


def _notes(tuning: Tuning, answer: Trial, check: Trial) -> Iterator[str]:
    for number, aim in enumerate(tuning.plan.aims):
        name, fresh = f"`{aim.column.name}`", check.outcomes[number]
        if fresh.lost and fresh.mean is not None:
            yield f"The mean of {name} leaves out the runs that never got there."
        if tuning.history.is_on_a_step(answer.point, number) and not tuning.is_confirmed(number):
            yield f"{name} moves in steps, and its aim lies between two of them."
        elif _is_doubted(tuning, number):
            yield f"On fresh seeds, {name} is not near its aim. Tune again with more `--seeds`."
    if not tuning.succeeded:
        yield from _advice(tuning, answer)


def _advice(tuning: Tuning, answer: Trial) -> Iterator[str]:
    history, plan = tuning.history, tuning.plan
    ties = [point for point in history.trials if history.rank(point) <= history.rank(answer.point)]
    if len(ties) == len(history.trials) > 1:
        yield "Every trial came to the same."
    if lost := sum(any(one.mean is None for one in trial.outcomes) for trial in history.trials.values()):
        yield f"In {plural(lost, 'trial')} most runs never got there. The scenario may have to wait longer."
    if len(history.trials) >= tuning.budget and len(plan.scales) > 1:
        yield "The search used all its trials. More `--trials` may do better."
    for number, (axis, scale) in enumerate(zip(plan.sweep.axes, plan.scales, strict=True)):
        if any(
            all(abs(point[number] - end) <= scale.count // 100 for point in ties) for end in (0, scale.last)
        ):
            yield f"`{axis.column.name}` is at an end of its range. A wider one may do better."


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
