"""`daybreak sweep`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, needing, say, say_json, warn
from daybreak.cli.sweep_report import SweepReport, gather, report_as_json
from daybreak.lab.outfiles import check_writable, write_file
from daybreak.lab.sweep import results
from daybreak.lab.sweep.cores import core_count, play_on_cores
from daybreak.lab.sweep.sweeping import Row, Sweep, plan_sweep
from daybreak.model.problems import printable


def sweep(
    scenario: options.ScenarioFile,
    measures: options.Measures = None,
    varied: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="NAME=A,B,C",
            help="A param, cell or bots.NAME with values, or a range as in '0..9 by 3'. Can be repeated.",
        ),
    ] = None,
    seeds: options.Seeds = None,
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write every run as CSV.")] = None,
    plot: Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw a .png or .svg.")] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Play a scenario over params and seeds, and measure the outcomes."""
    tweaks = options.tweaks_from(packs, settings, files)
    plan = plan_sweep(scenario, tweaks, varied or (), measures or (), seeds)
    outputs = _outputs(plan, csv, plot)
    if cluster is None:
        playing = play_on_cores(plan, jobs or core_count())
    else:
        with needing("cluster"):
            from daybreak.lab.sweep.cluster import connect, play_on_cluster
        playing = play_on_cluster(plan, connect(cluster), warn)
    rows, status = gather(plan, playing)
    for option, path, make in outputs if rows else ():
        write_file(option, path, make(rows))
    if as_json:
        say_json(
            {"ok": not status, "name": plan.name, "packs": plan.pack_names, **report_as_json(plan, rows)}
        )
    elif rows:
        SweepReport(plan, rows).say()
        for _, path, _ in outputs:
            say(f"Wrote {printable(str(path))}.")
    raise typer.Exit(status)


def _outputs(
    plan: Sweep, csv: Path | None, plot: Path | None
) -> list[tuple[str, Path, Callable[[list[Row]], bytes]]]:
    outputs: list[tuple[str, Path, Callable[[list[Row]], bytes]]] = []
    if csv:
        outputs.append(("--csv", csv, partial(results.rows_as_csv, plan)))
    if plot:
        with needing("lab"):
            from daybreak.lab.sweep import plotting
        outputs.append(
            ("--plot", plot, partial(plotting.plot, plan, format=plotting.picture_format(plan, plot)))
        )
    for option, path, _ in outputs:
        check_writable(option, path)
    return outputs
