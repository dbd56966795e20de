"""`daybreak sweep`"""

import logging
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from daybreak.cli import options
from daybreak.cli.output import Exit, needing, say, say_json
from daybreak.cli.progress import INTERRUPTED, progress_bar
from daybreak.lab.outfiles import check_writable, write_file
from daybreak.lab.sweep import results
from daybreak.lab.sweep.cores import WorkersLost, core_count, play_on_cores
from daybreak.lab.sweep.sweeping import Row, Sweep, plan_sweep
from daybreak.model.problems import plural, printable

_MOST_LINES = 200
_MOST_REASONS = 5
_WIDTH_OF_A_FILE = 1_000


def sweep(
    scenario: Annotated[Path, typer.Argument(help="A *.scenario.yaml file.")],
    measures: Annotated[
        list[str],
        typer.Option(
            "--measure",
            metavar="[NAME=]EXPRESSION",
            help="What to read at the end of each run. Can be repeated.",
        ),
    ],
    varied: Annotated[
        list[str] | None,
        typer.Option(
            "--vary",
            metavar="NAME=A,B,C",
            help="A param and its values, or a range such as '0..2000 by 250'. Can be repeated.",
        ),
    ] = None,
    seeds: Annotated[
        str | None, typer.Option("--seeds", metavar="N", help="How many seeds, or which: 20, 1..20 or 3,5,8.")
    ] = None,
    csv: Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write every run as CSV.")] = None,
    plot: Annotated[Path | None, typer.Option("--plot", metavar="FILE", help="Draw a .png or .svg.")] = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", metavar="N", min=1, max=256, help="Cores to use. Default: all.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play the runs on a Dask cluster.")
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Play a scenario over params and seeds, and measure the outcomes."""
    plan = plan_sweep(scenario, options.tweaks_from(packs, settings, files), varied or (), measures, seeds)
    outputs = _outputs(plan, csv, plot)
    if cluster is None:
        playing = play_on_cores(plan, jobs or core_count())
    else:
        with needing("cluster"):
            from daybreak.lab.sweep.cluster import connect, play_on_cluster
        # It logs a traceback on losing the scheduler, and the sweep says so in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        playing = play_on_cluster(plan, connect(cluster), _warn)
    say(_announcement(plan), error=True)
    rows, status = _gather(plan, playing)
    if any(row.failure for row in rows):
        status = status or Exit.FAILED
    for option, path, make in outputs if rows else ():
        write_file(option, path, make(rows))
    if as_json:
        names = [pack.name for pack in plan.packs[1:]]
        heading = {"ok": not status, "name": plan.name, "packs": names, "runs": plan.runs}
        say_json({**heading, "finished": len(rows), "rows": results.rows_as_json(plan, rows)})
    elif rows:
        _say_table(plan, rows)
        _say_troubles(rows)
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


def _announcement(plan: Sweep) -> str:
    factors = [f"{plural(len(axis.figures), 'value')} of {axis.column.name}" for axis in plan.axes]
    return f"{plural(plan.runs, 'run')}: {' x '.join([*factors, plural(len(plan.seeds), 'seed')])}."


def _gather(plan: Sweep, playing: Generator[Row, None, None]) -> tuple[list[Row], int]:
    rows: list[Row] = []
    try:
        with progress_bar(plan.runs) as show, closing(playing):
            for row in playing:
                rows.append(row)
                show(len(rows), f"{len(rows):,} of {plural(plan.runs, 'run')}")
        return rows, Exit.FINE
    except KeyboardInterrupt:
        why, status = "Stopped.", INTERRUPTED
    except WorkersLost as error:
        why, status = str(error), Exit.FAILED
    _warn(f"{why} {len(rows):,} of {plural(plan.runs, 'run')} finished, and are kept.")
    return rows, status


def _warn(warning: str) -> None:
    say((printable(warning), "yellow"), error=True)


def _say_table(plan: Sweep, rows: list[Row]) -> None:
    groups = results.grouped(plan, rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in [*(axis.column for axis in plan.axes), *plan.measures]:
        side: Literal["left", "right"] = "left" if column.form in ("text", "switch") else "right"
        table.add_column(
            Text(printable(column.title)), justify=side, overflow="fold", min_width=min(len(column.name), 20)
        )
    notes = [_note(group, len(plan.seeds)) for group in groups[:_MOST_LINES]]
    if any(notes):
        table.add_column("notes", style="yellow")
    for group, note in zip(groups, notes, strict=False):
        cells = [figure.text for figure in group.settings]
        cells += [group.summary(index, column) for index, column in enumerate(plan.measures)]
        table.add_row(*(Text(printable(cell)) for cell in cells + [note] * any(notes)))
    width = None if Console().is_terminal else _WIDTH_OF_A_FILE
    Console(highlight=False, width=width).print(table)
    if len(groups) > _MOST_LINES:
        say(f"{len(groups) - _MOST_LINES:,} more lines are left out. `--csv` and `--json` give them all.")
    if len(plan.seeds) > 1:
        say(("Where seeds differ: the mean (the lowest to the highest).", "dim"))


def _note(group: results.Group, seeds: int) -> str:
    counts = {
        "failed": sum(bool(row.failure) for row in group.rows),
        "with setbacks": sum(bool(row.setbacks) for row in group.rows),
        "not played": seeds - len(group.rows),
    }
    return ", ".join(f"{count:,} {what}" if seeds > 1 else what for what, count in counts.items() if count)


def _say_troubles(rows: list[Row]) -> None:
    rows = sorted(rows, key=lambda row: row.run)
    failures = Counter(row.failure for row in rows if row.failure)
    setbacks = Counter(setback for row in rows for setback in dict.fromkeys(row.setbacks))
    for label, colour, reasons in (("Failed", "bold red", failures), ("Stepped over", "yellow", setbacks)):
        for reason, count in reasons.most_common(_MOST_REASONS):
            say((f"{label} in {plural(count, 'run')}: ", colour), printable(reason))
        if len(reasons) > _MOST_REASONS:
            say(f"There are {len(reasons) - _MOST_REASONS:,} more such reasons in `--csv` and `--json`.")
