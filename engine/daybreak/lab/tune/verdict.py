"""What a search has come to, in words, for the terminal and the studio."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from daybreak.lab.sweep.axes import Column
from daybreak.lab.sweep.samples import show_roughly
from daybreak.lab.sweep.statistics import CONFIDENCE, Amount
from daybreak.lab.tune.planning import Plan
from daybreak.lab.tune.trials import Outcome, Trial
from daybreak.model.problems import plural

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


def headline(tuning: Tuning, answer: Trial) -> str:
    trials = plural(len(tuning.history.trials), "trial")
    if not tuning.check:
        return f"The best of {trials}, not checked on fresh seeds:"
    if tuning.succeeded:
        return f"Found in {trials}:"
    if not answer.has_a_figure:
        return f"No value in range gave a figure in {trials}, such as:"
    aims = "the aim" if len(tuning.plan.aims) == 1 else "all the aims"
    return f"No value in range came near {aims}. The nearest of {trials}:"


def outcomes(tuning: Tuning, answer: Trial) -> Iterator[tuple[str, list[list[str]]]]:
    """For each aim a heading, and a row for the search's own seeds and for the fresh ones."""
    plan = tuning.plan
    played = [(answer, plural(len(plan.seeds), "seed")), (tuning.check, f"{len(plan.fresh)} fresh seeds")]
    for number, aim in enumerate(plan.aims):
        rows = [[seeds, *_cells(aim.column, trial.outcomes[number])] for trial, seeds in played if trial]
        yield f"{aim.column.title}, with an aim of {aim.column.show(aim.amount)}:", rows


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


def notes(tuning: Tuning, answer: Trial, check: Trial) -> Iterator[str]:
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
