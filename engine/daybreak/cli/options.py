"""The options that verbs share."""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.lab.tweaks import Tweaks

ScenarioFile = Annotated[Path, typer.Argument(help="A *.scenario.yaml file.")]
PackNames = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PACK]...", help="Names or folders, as one stack. Default: the pack you are in."),
]
Packs = Annotated[
    list[str] | None,
    typer.Option("--pack", metavar="NAME_OR_FOLDER", help="Stack this pack on top. Can be repeated."),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a param. Can be repeated.")
]
ParamFiles = Annotated[
    list[Path] | None, typer.Option("--params", metavar="FILE", help="Set params from a YAML or JSON file.")
]
Measures = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        metavar="[NAME=]EXPRESSION",
        help="What to read: 'X' at the end, 'X at each morning', 'X when Y' or 'time until Y'. "
        "Can be repeated. Default: the scenario's own measures.",
    ),
]
Seeds = Annotated[
    str | None, typer.Option("--seeds", metavar="N", help="How many seeds, or which: 20, 1..20 or 3,5,8.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", metavar="N", min=1, max=256, help="Cores to use. Default: all.")
]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play the runs on a Dask cluster.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def tweaks_from(packs: list[str] | None, settings: list[str] | None, files: list[Path] | None) -> Tweaks:
    return Tweaks(packs or (), settings or (), files or ())
