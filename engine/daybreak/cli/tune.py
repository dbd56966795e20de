"""`daybreak tune`"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from daybreak.cli import options, tune_report
from daybreak.cli.output import Exit, needing, say, say_json, warn
from daybreak.cli.progress import INTERRUPTED, progress_bar
from daybreak.lab.portable import shell_word
from daybreak.lab.sweep.cores import Cores, Pool, WorkersLost, core_count
from daybreak.lab.tune import variant, verdict
from daybreak.lab.tune.planning import SEEDS, TRIALS, Plan, plan_tuning
from daybreak.model.problems import plural, printable

if TYPE_CHECKING:
    from daybreak.lab.tune.tuning import Tuning


def tune(
    scenario: options.ScenarioFile,
    varied: Annotated[
        list[str],
        typer.Option(
            "--vary", metavar="NAME=LOW..HIGH", help="A param, cell or point, and its range. Can be repeated."
        ),
    ],
    aims: Annotated[
        list[str],
        typer.Option("--aim", metavar="VALUE", help="The mean that a measure should have. One for each."),
    ],
    measures: Annotated[
        list[str] | None,
        typer.Option(
            "--measure", metavar="[NAME=]EXPRESSION", help="What to read in each run. Can be repeated."
        ),
    ] = None,
    seeds: Annotated[
        str | None,
        typer.Option(
            "--seeds", metavar="N", help=f"How many seeds a trial plays, or which. Default: {SEEDS}."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FOLDER", help="Write the answer as a new variant.")
    ] = None,
    trials: Annotated[
        int | None,
        typer.Option(
            "--trials",
            metavar="N",
            min=1,
            max=2000,
            help=f"When to give up. Default: {TRIALS} for each --vary.",
        ),
    ] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Find the values whose mean outcome meets an aim, and write them as a variant."""
    with needing("lab"):
        from daybreak.lab.tune.tuning import Tuning
    plan = plan_tuning(
        scenario, options.tweaks_from(packs, settings, files), varied, measures or (), aims, seeds
    )
    if out:
        variant.check_folder(out, plan)
    budget = trials or TRIALS * len(plan.scales)
    tuning = Tuning(plan, budget)
    status = _run(tuning, _pool(plan, jobs, cluster), budget)
    answer = tuning.answer
    if not (answer and answer.has_a_figure):
        out = None  # no run has shown that these values work at all
    if not as_json:
        tune_report.say_answer(tuning)
    if out and answer:
        variant.write_variant(out, plan, answer.point, verdict.about(tuning))
        if not as_json:
            say(
                f"Wrote {printable(str(out))}. To play on it, add `--pack {printable(shell_word(str(out)))}`."
            )
        for name, is_shared in variant.set_by_the_scenario(plan, answer.point).items():
            if is_shared:
                warn(f"The scenario sets `{name}` itself, and that wins over the variant. Take it out there.")
            else:
                warn(f"The scenario sets `{name}`, and the variant does not. To keep it there, use `--set`.")
    if as_json:
        say_json({"ok": not status, **tune_report.as_json(tuning), "out": out and str(out)})
    raise typer.Exit(status)


def _pool(plan: Plan, jobs: int | None, address: str | None) -> Pool:
    if address is None:
        return Cores(plan.sweep, jobs or core_count())
    with needing("cluster"):
        from daybreak.lab.sweep.cluster import Cluster, connect
    return Cluster(plan.sweep, connect(address), warn)


def _run(tuning: Tuning, pool: Pool, budget: int) -> int:
    plan, trials = tuning.plan, tuning.history.trials
    has_bar, count, best = Console(stderr=True).is_terminal, 0, ""

    def on_run() -> None:
        nonlocal count, best
        if len(trials) > count:
            count, before, best = len(trials), best, verdict.brief(plan, trials[tuning.history.best])
            if best != before and not has_bar:
                say(printable(f"Trial {count}: {best}"), error=True)
        words = "Checking on fresh seeds" if tuning.is_checking else f"Trial {count + 1}. {best}"
        show(min(count, budget - 1), printable(words))

    names = ", ".join(axis.column.name for axis in plan.sweep.axes)
    say(printable(f"Tuning {names}, on {plural(len(plan.seeds), 'seed')} a trial."), error=True)
    try:
        with progress_bar(budget) as show, closing(pool):
            tuning.run(pool, on_run)
        return Exit.FINE if tuning.succeeded else Exit.FAILED
    except KeyboardInterrupt:
        why, status = "Stopped.", INTERRUPTED
    except WorkersLost as error:  # 1 would say that no value comes near
        why, status = str(error), Exit.BAD_INPUT
    warn(f"{why} {plural(len(trials), 'trial')} finished.")
    return status
