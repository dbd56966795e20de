"""`daybreak lsp`"""

from typing import Annotated

import typer

from daybreak.cli.output import Exit, needing


def lsp(
    _stdio: Annotated[bool, typer.Option("--stdio", help="It always does. Some editors pass this.")] = False,
) -> Exit:
    """Serve an editor on standard input and output: mistakes, completion, hover, rename and colour."""
    with needing("editor"):
        from daybreak.editor.server import server
    server.start_io()
    return Exit.FINE
