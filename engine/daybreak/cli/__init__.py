"""The `daybreak` command: one thin module a verb, imported when it is asked for."""

import atexit
import gc
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from daybreak.cli.output import reporting_mistakes
from daybreak.model.problems import suggestion

VERBS = [
    "run",
    "check",
    "test",
    "build",
    "new",
    "show",
    "diff",
    "explain",
    "sweep",
    "tune",
    "probe",
    "serve",
    "backup",
    "rewind",
    "studio",
    "lsp",
]

_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
}


class _Verbs(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return VERBS

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in VERBS:
            ctx.fail(f"There is no verb called `{cmd_name}`.{suggestion(cmd_name, VERBS)}")
        verb = typer.Typer(**_PLAIN)
        verb.command()(reporting_mistakes(getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)))
        return typer.main.get_command(verb)


app = typer.Typer(
    cls=_Verbs, help="Play, check and test the rules of a shared game world.", no_args_is_help=True, **_PLAIN
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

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
    if isinstance(sys.stdout, TextIOWrapper):  # it is None where the output is closed
        sys.stdout.reconfigure(errors="backslashreplace")
    # Loading makes many objects that last, and the collector would spend a third of the time on them.
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
    app()
