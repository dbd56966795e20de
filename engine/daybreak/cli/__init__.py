"""The `daybreak` command: one thin module a verb."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from daybreak.cli import check, run, test
from daybreak.cli.output import reporting_mistakes

app = typer.Typer(
    help="Play, check and test the rules of a shared game world.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for verb in (run.run, check.check, test.test):
    app.command()(reporting_mistakes(verb))


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"daybreak {version('daybreak')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    app()
