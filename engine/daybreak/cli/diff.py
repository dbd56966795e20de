"""`daybreak diff`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from daybreak.cli import options
from daybreak.cli.columns import say_heading
from daybreak.cli.diff_report import Report
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.cli.sweep_report import SweepReport, gather, report_as_json
from daybreak.lab.diff.changes import rule_changes
from daybreak.lab.diff.comparison import Comparison, Played
from daybreak.lab.diff.divergence import Outcome
from daybreak.lab.diff.measuring import Measuring
from daybreak.lab.scenario import find_scenarios
from daybreak.lab.sweep.cores import core_count
from daybreak.model.problems import PackError, bad_option


def diff(
    a: Annotated[str, typer.Argument(metavar="A", help="A pack's name or folder.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The pack to compare it with.")],
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SCENARIO]...",
            help="Files or folders. Default: the comparison, and those of both packs.",
        ),
    ] = None,
    in_full: Annotated[bool, typer.Option("--all", help="Leave nothing out and cut nothing short.")] = False,
    measures: options.Measures = None,
    seeds: options.Seeds = None,
    jobs: options.Jobs = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Show what differs between two packs: in the rules, and in what happens.

    With --measure or --seeds, it also plays one scenario under both on the same seeds, 20 by default,
    and says whether the measures differ by more than chance.
    """
    comparison = Comparison(a, b, options.tweaks_from(packs, settings, files))
    scenarios = find_scenarios(paths or [])
    measuring = _measuring(comparison, scenarios, measures or [], seeds, jobs)
    named = [comparison.play(path, strict=True) for path in scenarios]
    if mistakes := [problem for played in named for problem in played.problems]:
        raise PackError(mistakes)
    changes, report = rule_changes(comparison.a, comparison.b), Report(comparison, in_full)
    if not as_json:  # before the playing, which takes longer
        say_problems(comparison.warnings)
        report.say_rules(changes)
    found = (
        comparison.play(path, to_the_end=as_json or in_full or number == 0)
        for number, path in enumerate(comparison.scenarios())
    )
    results = list(named or found) if as_json else report.say_play(named or found, are_named=bool(named))
    # A pack's own scenario may well put the other pack in a state that it forbids, which is a difference.
    failed = any(
        setback.is_fatal for played in named if played.outcome for setback in played.outcome.setbacks
    )
    status: int = Exit.BAD_INPUT if any(p.problems for p in results) else Exit.FAILED if failed else Exit.FINE
    measured = None
    if measuring:
        if not as_json:
            say_heading("What the measures come to")
        rows, ending = gather(measuring.plan, measuring.play(jobs or core_count()))
        status = ending or status
        if as_json:
            measured = report_as_json(measuring.plan, rows)
        elif rows:
            SweepReport(measuring.plan, rows).say()
            if len(measuring.plan.seeds) == 1:
                say("One seed cannot tell a difference from chance. Try `--seeds 20`.")
    if as_json:
        say_json(
            {
                "ok": status is Exit.FINE,
                "a": comparison.a.pack_names,
                "b": comparison.b.pack_names,
                "notes": comparison.notes,
                "rules": [asdict(change) for change in changes],
                "scenarios": [_plain(played) for played in results],
                "measured": measured,
                "problems": [warning.to_json() for warning in comparison.warnings],
            }
        )
    raise typer.Exit(status)


def _measuring(
    comparison: Comparison, scenarios: list[Path], measures: list[str], seeds: str | None, jobs: int | None
) -> Measuring | None:
    if not measures and seeds is None:
        if jobs:
            raise bad_option("--jobs", jobs, "`--jobs` goes with `--measure` or `--seeds`.")
        return None
    if len(scenarios) != 1:
        option, value = ("--measure", measures[0]) if measures else ("--seeds", seeds)
        message = f"`{option}` needs one scenario after the two packs, and has {len(scenarios) or 'none'}."
        raise bad_option(option, value, message)
    return Measuring(comparison, scenarios[0], measures, seeds)


def _plain(played: Played) -> dict[str, Any]:
    outcome = asdict(played.outcome or Outcome(None, [], []))
    if divergence := outcome.pop("divergence"):
        del divergence["line"]  # of a timeline, which `diff` does not give
    return {
        "file": played.file,
        "name": played.name,
        "differs": played.differs,
        "parting": divergence,
        **outcome,
        "notes": played.notes,
        "problems": [problem.to_json() for problem in played.problems],
    }
