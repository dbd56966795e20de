"""`daybreak studio`"""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, needing, say, say_problems


def studio(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PACK]...", help="Names or folders. Default: the pack in this folder, or coop."
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
) -> Exit:
    """Open a workbench in the browser: tweak a rule, watch what it does, and keep it."""
    with needing("studio"):
        from daybreak.studio import server
        from daybreak.studio.folder import Folder
        from daybreak.studio.workbench import Workbench

    def announce(address: str) -> None:
        say("The studio is at ", (address, "bold"), ("  Ctrl-C stops it.", "dim"))
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    bench = Workbench(Folder(Path.cwd().resolve()), names or [], options.tweaks_from(packs, settings, files))
    say_problems(bench.setup.base.rules.warnings if bench.setup else bench.mistakes)
    server.serve(bench, server.listen(port), announce)
    return Exit.FINE
