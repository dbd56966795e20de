"""`daybreak new`"""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.columns import dim, say_rows
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.lab import snapshots
from daybreak.lab.new import scaffold
from daybreak.lab.portable import shell_word
from daybreak.model.problems import printable
from daybreak.packs.stack import DEFAULT_PACK, MANIFEST


def new(
    folder: Annotated[Path, typer.Argument(help="The folder to make. The pack takes its name.")],
    bases: Annotated[
        list[str] | None,
        typer.Option(
            "--from",
            metavar="PACK",
            help=f"A pack to extend, a block ({', '.join(scaffold.BLOCKS)}), or `{scaffold.NOTHING}`. "
            f"Can be repeated. Default: {DEFAULT_PACK}.",
        ),
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Start a variant or a game of your own, with a scenario and editor completion."""
    tweaks = options.tweaks_from(packs, settings, files)
    made = scaffold.make_variant(folder, bases or ([] if packs else [DEFAULT_PACK]), tweaks)
    command = f"daybreak test {shell_word(made.folder)}"
    if as_json:
        problems = [warning.to_json() for warning in made.warnings]
        facts = {key: value for key, value in vars(made).items() if key != "warnings"}
        say_json({"ok": True, **facts, "next": command, "problems": problems})
        return Exit.FINE
    say_problems(made.warnings)
    what, beneath = "game" if made.is_game else "variant", " + ".join(made.extends)
    standing = f"{'on' if made.is_game else 'of'} {beneath}" if beneath else "with no rules yet"
    say((printable(f"Made {made.folder}, a {what} {standing}."), "green"))
    say_rows(
        [
            [MANIFEST, dim(f"the {what}, with examples to try")],
            [scaffold.SCENARIO.as_posix(), dim("a scenario that passes")],
            [snapshots.snapshot_path(scaffold.SCENARIO).as_posix(), dim("its outcome")],
            [".schemas/ and .vscode/", dim("completion in your editor")],
        ]
    )
    say(printable(f"Next: edit {Path(made.folder, MANIFEST)}, then run "), (printable(command), "bold"))
    return Exit.FINE
