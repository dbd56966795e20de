"""`daybreak backup`"""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json
from daybreak.model.problems import printable
from daybreak.simulation import back_up_file


def backup(
    save: Annotated[Path, typer.Argument(help="A save. A host may have it open.")],
    file: Annotated[Path, typer.Argument(help="The copy. It replaces a save that is there.")],
    as_json: options.AsJson = False,
) -> Exit:
    """Write one whole, checked copy of a save, whether or not it is open."""
    moment = back_up_file(save, file)
    if as_json:
        say_json({"ok": True, "file": str(file), "moment": moment})
    else:
        say((printable(f"{file} holds the world at {moment}."), "green"))
    return Exit.FINE
