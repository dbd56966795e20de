"""`daybreak test`"""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_diff, say_json, say_problems
from daybreak.lab import snapshots
from daybreak.lab.coverage import Coverage, account
from daybreak.lab.scenario import find_scenarios
from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import bad_option, printable
from daybreak.packs.reader import shown_path
from daybreak.shipping.node import find_node

_LABELS = {
    "passed": ("passed", "green"),
    "written": ("written", "cyan"),
    "failed": ("failed", "bold red"),
    "changed": ("changed", "bold red"),
    "missing": ("with no snapshot", "bold yellow"),
    "invalid": ("with mistakes", "bold red"),
}
_PLURALS = {"rule": "rules", "branch": "branches", "command": "commands", "refusal": "refusals"}


def test(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Scenarios, folders or shipped packs. Default: this folder."
        ),
    ] = None,
    update: Annotated[bool, typer.Option("--update", help="Accept the outcomes as the snapshots.")] = False,
    coverage: Annotated[bool, typer.Option("--coverage", help="List what no scenario reached.")] = False,
    fail_under: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", min=0, max=100, help="Fail if the coverage is lower than this."),
    ] = None,
    target: Annotated[
        Literal["python", "js"], typer.Option(help="With js, play them on a JavaScript build, under Node.")
    ] = "python",
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Run scenarios against their expectations and snapshots."""
    instrumentation = Instrumentation() if coverage or fail_under is not None else None
    tweaks = replace(options.tweaks_from(packs, settings, files), instrumentation=instrumentation)
    if update and tweaks.change_rules:
        raise bad_option(
            "--update",
            "--update",
            "`--update` cannot go with `--pack`, `--set` or `--params`:"
            " it would store another world's outcome.",
            "Put the change in the scenario's own `packs:` or `params:`.",
        )
    if target == "js" and (update or instrumentation):
        option = "--update" if update else "--coverage" if coverage else "--fail-under"
        raise bad_option(option, option, f"`{option}` cannot go with `--target js`. Run it without that.")
    node = find_node() if target == "js" else None
    scenarios, verdicts, told = find_scenarios(paths or [Path()]), [], set[str]()
    update_with = "`--update`" + " without `--target js`" * bool(node)
    update_with += ", once it is in a pack" * tweaks.change_rules
    for path in scenarios:
        verdicts.append(snapshots.verify(path, tweaks, update, node=node))
        if not as_json:
            _report(verdicts[-1], told, update_with)
    stale = [shown_path(path) for path in snapshots.stale_snapshots(scenarios)]
    counts = Counter(verdict.status for verdict in verdicts)
    reached = Coverage.of(instrumentation, scenarios) if instrumentation else None
    all_pass = all(verdict.is_fine for verdict in verdicts)
    is_fine = all_pass and not (reached and reached.percent < (fail_under or 0))
    if as_json:
        result = {"ok": is_fine, "scenarios": [verdict.to_json() for verdict in verdicts], "stale": stale}
        say_json(result | ({"coverage": reached.to_json()} if reached else {}))
    else:
        for name in stale:
            say((f"{printable(name)} has no scenario. Delete it if that is gone for good.", "yellow"))
        summary = ", ".join(f"{count} {_LABELS[status][0]}" for status, count in counts.items())
        say("\n", (f"{summary}.", "bold green" if all_pass else "bold red"))
        if reached:
            _report_coverage(reached, fail_under or 0)
    return Exit.FINE if is_fine else Exit.BAD_INPUT if counts["invalid"] else Exit.FAILED


def _report(verdict: snapshots.Verdict, told: set[str], update_with: str) -> None:
    """A mistake in a pack comes up in each of its scenarios, and is told once."""
    file = printable(shown_path(verdict.path))
    say((f"{verdict.status:<8}", _LABELS[verdict.status][1]), printable(verdict.name), (f"  {file}", "dim"))
    untold = [problem for problem in verdict.warnings + verdict.problems if str(problem) not in told]
    told.update(map(str, untold))
    say_problems(untold, error=False)
    if verdict.status in ("changed", "missing"):
        say_diff([*verdict.account(update_with).split("\n"), ""], "    ")
    elif verdict.diff:
        say_diff([*verdict.diff, ""], "    ")


def _report_coverage(coverage: Coverage, least: float) -> None:
    say()
    for mark in coverage.missed:
        where = f"{mark.place.source.name}:{mark.place.line}"
        say((printable(where), "bold"), f"  {printable(account(mark))}")
    counts = ", ".join(f"{_PLURALS[kind]} {hit}/{all}" for kind, (hit, all) in coverage.counts().items())
    say(
        (f"Coverage {coverage.percent:g}%", "bold yellow" if coverage.missed else "bold green"),
        f": {counts}.",
    )
    if coverage.percent < least:
        say((f"That is under the {least:g}% that `--fail-under` asks for.", "bold red"))
