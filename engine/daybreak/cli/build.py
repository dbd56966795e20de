"""`daybreak build`"""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.lab.building import build_paths, write_build
from daybreak.model.problems import printable


def build(
    out: Annotated[Path, typer.Option(metavar="NAME.js", help="The module to write. `.mjs` works too.")],
    names: options.PackNames = None,
    is_for_client: Annotated[
        bool, typer.Option("--client", help="Write a client for a host of these packs, with no rules in it.")
    ] = False,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Write the rules as one JavaScript module, with its types beside it."""
    paths = build_paths(out)
    rules = options.tweaks_from(packs, settings, files).load_packs(names or ())
    write_build(rules, paths, is_for_client)
    if as_json:
        problems = [warning.to_json() for warning in rules.warnings]
        say_json({"ok": True, "packs": rules.pack_names, "files": [*map(str, paths)], "problems": problems})
    else:
        say_problems(rules.warnings)
        written = printable(", ".join(map(str, paths)))
        what = "a client for " * is_for_client + " + ".join(rules.pack_names)
        say((f"Built {printable(what)}", "green"), f": {written}.")
    return Exit.FINE
