"""`daybreak probe`"""

import re
import time
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, needing, say, say_json, say_problems, warn
from daybreak.cli.progress import INTERRUPTED, progress_bar
from daybreak.lab.outfiles import check_writable, write_file
from daybreak.lab.portable import shell_word
from daybreak.model import literals
from daybreak.model.problems import Problems, bad_option, plural, printable
from daybreak.packs.stack import MANIFEST, SCENARIO_ENDINGS

if TYPE_CHECKING:
    from daybreak.lab.probe.fuzzer import Finding, Probe

DEFAULT_SECONDS = 40


def probe(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...", help="Names or folders, as one stack. Default: the pack you are in."
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out", metavar="FILE", help="Where to write what is found. Default: found.scenario.yaml."
        ),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Decides what is played.")] = 0,
    budget: Annotated[
        str | None,
        typer.Option(
            "--budget", metavar="TIME", help=f"How long to look, as in 10m. Default: {DEFAULT_SECONDS}s."
        ),
    ] = None,
    plays: Annotated[
        int | None,
        typer.Option(
            "--plays", metavar="N", min=1, max=10**9, help="How many worlds to play, however long it takes."
        ),
    ] = None,
    fixed: Annotated[bool, typer.Option("--fixed-params", help="Leave every param as it is.")] = False,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Play at random to find broken invariants, failing rules and stuck worlds."""
    with needing("lab"):
        from daybreak.lab.probe.fuzzer import Probe
    seconds = _seconds(budget) if budget is not None else None if plays else DEFAULT_SECONDS
    tweaks, path = options.tweaks_from(packs, settings, files), _destination(out)
    rules = tweaks.load_packs(names or ())
    prober = Probe(rules, tweaks.overrides(Problems()), seed, vary_params=not fixed)
    if not as_json:
        say_problems(rules.warnings)
        say(f"Probing {printable(' + '.join(rules.pack_names))} with seed {seed}.", error=True)
    is_interrupted = _search(prober, seconds, plays)
    if finding := prober.finding(path):
        write_file("--out", path, finding.scenario.encode())
    if as_json:
        heading = {"ok": not finding, "packs": rules.pack_names, "seed": seed, "reached": prober.reach()}
        say_json({**heading, "finding": finding and _as_json(finding, path)})
    else:
        _say_reach(prober)
        _say_finding(finding, path)
    raise typer.Exit(Exit.FAILED if finding else INTERRUPTED if is_interrupted else Exit.FINE)


def _seconds(budget: str) -> float:
    written = f"{budget}s" if budget[-1:].isdigit() else budget
    if not re.fullmatch(r"(\d{1,9}(\.\d{1,3})? ?(ms|[smhd]))+", written) or not literals.read_duration(
        written
    ):
        raise bad_option(
            "--budget", budget, "`--budget` takes a length of time above zero, as in 30s or 10m."
        )
    return float(literals.read_duration(written) / 1000)


def _destination(out: Path | None) -> Path:
    """A file that was not asked for by name is never written over."""
    names = (Path(f"found{f'-{turn}' * (turn > 1)}{SCENARIO_ENDINGS[0]}") for turn in count(1))
    path = out or next(name for name in names if not lexists(name))
    check_writable("--out", path)
    if (path.parent / MANIFEST).is_file() and not path.name.endswith(SCENARIO_ENDINGS):
        message = f"Beside a pack's own files, a scenario's name has to end in {SCENARIO_ENDINGS[0]}."
        raise bad_option("--out", path, message)
    return path


def _search(prober: "Probe", seconds: float | None, plays: int | None) -> bool:
    """Whether Ctrl-C ended it."""
    start = time.monotonic()
    try:
        with progress_bar(1) as show:
            for _ in prober.search(seconds, plays):
                if prober.has_found:
                    show(1, "Found something. Making it short.")
                    continue
                shares = (
                    (time.monotonic() - start) / seconds if seconds else 0,
                    prober.plays / plays if plays else 0,
                )
                commands = (
                    f"{len(prober.reached.commands)} of {plural(len(prober.rules.commands), 'command')}"
                )
                depth = f"{plural(prober.furthest_day, 'day')} deep"
                show(max(shares), f"{plural(prober.plays, 'play')}, {depth}, {commands}")
    except KeyboardInterrupt:
        warn("Stopped.")
        return True
    return False


def _as_json(finding: "Finding", path: Path) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "title": finding.title,
        "problem": finding.problem.to_json(),
        "params": dict(finding.settings),
        "file": str(path),
        "scenario": finding.scenario,
    }


def _say_reach(prober: "Probe") -> None:
    reach = prober.reach()
    say(
        f"Played {plural(reach['plays'], 'world')} ",
        f"under {plural(reach['sets_of_params'], 'set')} of params: ",
        f"{plural(reach['steps'], 'step')}, up to {plural(reach['players'], 'player')} ",
        f"and {plural(reach['days'], 'day')}.",
    )
    for key, verb in (("commands", "accepted"), ("events", "seen")):
        missed = [name for name, times in reach[key].items() if not times]
        told = f"{key.capitalize()} {verb}: {len(reach[key]) - len(missed)} of {len(reach[key])}."
        say(told, (f" Never: {', '.join(missed)}." if missed and not prober.has_found else "", "yellow"))
    if not prober.rules.view.days:
        say(("These packs have no `view.days`, so a stuck world was not looked for.", "yellow"))


def _say_finding(finding: "Finding | None", path: Path) -> None:
    if not finding:
        say(("Found nothing wrong.", "bold green"))
        return
    say("\n", (f"{printable(finding.title)}.", "bold red"))
    say_problems([finding.problem], error=False)
    say(*((f"    {printable(line)}\n", "cyan") for line in finding.scenario.splitlines()))
    if finding.settings:
        changed = printable(", ".join(f"{name} = {value}" for name, value in finding.settings))
        say(f"It sets {changed}. If no game should be set up so, narrow the `min`, `max` or type.")
    say(f"Wrote this scenario. See it fail with: daybreak run {printable(shell_word(str(path)))}")
