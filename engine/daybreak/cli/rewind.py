"""`daybreak rewind`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json
from daybreak.model.literals import show_duration
from daybreak.model.problems import printable
from daybreak.simulation import open_checkpoints


def rewind(
    save: Annotated[Path, typer.Argument(help="A save that no host has open.")],
    to: Annotated[int | None, typer.Option(metavar="NUMBER", help="Go back to this checkpoint.")] = None,
    last: Annotated[
        bool, typer.Option("--last", help="Go back to the last one that the rules took.")
    ] = False,
    as_json: options.AsJson = False,
) -> Exit:
    """List a save's checkpoints, or go back to one, keeping what came after."""
    if last and to is not None:
        raise typer.BadParameter("`--to` and `--last` each name a checkpoint. Give one of them.")
    with open_checkpoints(save) as checkpoints:
        target = checkpoints.latest() if last else to
        kept = None if target is None else checkpoints.rewind(target)
        moment, listed = checkpoints.moment(), checkpoints.listed()
        if target is None:
            checkpoints.check()
        for remark in checkpoints.remarks:
            say(remark, error=True)
    if as_json:
        say_json({"ok": True, "moment": moment, "kept_as": kept, "checkpoints": list(map(asdict, listed))})
    elif target is not None and not kept:
        say(f"The save is already at checkpoint {target}, {printable(moment)}.")
    elif kept:
        say((f"The save is back at {printable(moment)}.", "green"))
        say(f"What came after is kept as checkpoint {kept}. `--to {kept}` returns to it.")
    else:
        for checkpoint in listed:
            details = filter(None, (f"{show_duration(checkpoint.now)} in", printable(checkpoint.note)))
            note = f"  ({', '.join(details)})"
            say((f"{checkpoint.number:>5}  ", "bold"), printable(checkpoint.moment), (note, "dim"))
        advice = "To go back, add `--to NUMBER` or `--last`." if listed else "It has no checkpoint yet."
        say(f"The save is at {printable(moment)}. {advice}")
    return Exit.FINE
