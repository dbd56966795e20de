"""`daybreak serve`"""

import re
from collections.abc import Mapping
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Annotated, Any

import typer

from daybreak.cli import options
from daybreak.cli.host_console import LOOPBACK
from daybreak.cli.output import Exit, needing
from daybreak.host.policy import Policy
from daybreak.model.calendar import read_zone
from daybreak.model.literals import read_duration
from daybreak.model.problems import Mistake, bad_option

_DURATION = re.compile(r"0|(\d{1,9}(\.\d{1,9})? ?(ms|[smhd]) ?){1,5}")
_SIZE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?([KMG]?)B", re.IGNORECASE)
_BYTES = {"": 1, "K": 10**3, "M": 10**6, "G": 10**9}
_CLOSE_AFTER = "5m"


def _option(metavar: str, help: str, *names: str, **bounds: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, **bounds)


def serve(
    save: Annotated[
        Path | None, typer.Argument(help="The world's file. It is made if it is missing.")
    ] = None,
    worlds: Annotated[Path | None, _option("FOLDER", "Host many worlds, in place of one file.")] = None,
    port: Annotated[int, _option("N", "0 takes any free one.", min=0, max=65535)] = 8765,
    address: Annotated[str, _option("ADDRESS", "0.0.0.0 lets other machines in.", "--listen")] = LOOPBACK[0],
    invited: Annotated[
        list[str] | None, _option("NAME", "Print a new token for this player. Can be repeated.", "--invite")
    ] = None,
    new_game_token: Annotated[
        bool, typer.Option("--new-game-token", help="Print a new token for the game's own server.")
    ] = False,
    origins: Annotated[
        list[str] | None, _option("URL", "Let this site's pages connect. Can be repeated.", "--origin")
    ] = None,
    heartbeat: Annotated[float, _option("SECONDS", "How often clients are pinged.", min=0.1, max=600)] = 5,
    grace: Annotated[str, _option("DURATION", "How long a dropped player stays online, as in 30s.")] = "0s",
    keep_log: Annotated[
        list[str] | None, _option("AGE_OR_SIZE", "Trim the log to this, as in 30d or 50MB. One of each.")
    ] = None,
    max_players: Annotated[int | None, _option("N", "The most players of a world.", min=0)] = None,
    max_things: Annotated[int | None, _option("N", "The most things in a world.", min=0)] = None,
    seed: Annotated[int | None, _option("N", "The seed of a new world.")] = None,
    time_zone: Annotated[
        str | None, _option("NAME", "Where `real` tells the time, as in Europe/Paris. Default: UTC.")
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    library: Annotated[
        Path | None, _option("FOLDER", "With --worlds: packs that a world may name.", "--packs-from")
    ] = None,
    close_after: Annotated[
        str | None, _option("DURATION", f"With --worlds: close an empty world. Default: {_CLOSE_AFTER}.")
    ] = None,
    operator_token_file: Annotated[
        Path | None, _option("FILE", "Holds the operator's token, for the worlds and the metrics.")
    ] = None,
    new_operator_token: Annotated[
        bool, typer.Option("--new-operator-token", help="With --worlds: print a new operator's token.")
    ] = False,
    metrics_port: Annotated[
        int | None, _option("N", "Serve the metrics here too, on 127.0.0.1, with no token.", min=0, max=65535)
    ] = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Host a live shared world, or a folder of them. With no --pack, on the packs that a save last had."""
    with needing("host"):
        import websockets  # noqa: F401  # uvicorn would only miss it at the first connection

        from daybreak.cli import hosting

    wishes = hosting.Wishes(
        tweaks=options.tweaks_from(packs, settings, files),
        seed=seed,
        zone=_zone(time_zone),
        policy=Policy(_duration("--grace", grace), max_players, max_things, *_log_limits(keep_log or [])),
        address=address,
        port=port,
        metrics_port=metrics_port,
        origins=origins or [],
        heartbeat=heartbeat,
        operator_token_file=operator_token_file,
        as_json=as_json,
    )
    if worlds and not save:
        advice = "With `--worlds`, ask for tokens at /worlds/NAME/invite."
        _refuse_any({"--invite": invited, "--new-game-token": new_game_token}, "one save", advice)
        patience = _duration("--close-after", _CLOSE_AFTER if close_after is None else close_after)
        return hosting.host_many(worlds, wishes, library, patience, new_operator_token)
    if save and not worlds:
        given = {
            "--packs-from": library,
            "--close-after": close_after,
            "--new-operator-token": new_operator_token,
        }
        _refuse_any(given, "`--worlds`")
        return hosting.host_one(save, wishes, invited or [], new_game_token)
    message = "Name either a world's file, as in `daybreak serve farm.db`, or a folder with `--worlds`."
    raise bad_option("serve", save or "SAVE", message)


def _refuse_any(given: Mapping[str, object], purpose: str, *notes: str) -> None:
    for option in filter(given.get, given):
        raise bad_option("serve", option, f"`{option}` is only for {purpose}.", *notes)


def _zone(name: str | None) -> tzinfo:
    try:
        return UTC if name is None else read_zone(name)
    except Mistake as mistake:
        raise bad_option("--time-zone", name, mistake.message, *mistake.notes) from None


def _duration(option: str, text: str) -> int:
    if not _DURATION.fullmatch(text):
        raise bad_option(option, text, "This takes a length of time with its unit, as in 30s, 5m or 1h30m.")
    return int(read_duration(text))


def _log_limits(texts: list[str]) -> tuple[int | None, int | None]:
    """Its age and its size."""
    found: dict[str, int] = {}
    for text in texts:
        if size := _SIZE.fullmatch(text):
            kind, limit = "size", int(float(size[1]) * _BYTES[size[2].upper()])
        elif _DURATION.fullmatch(text):
            kind, limit = "age", int(read_duration(text))
        else:
            raise bad_option("--keep-log", text, "This takes an age, as in 30d, or a size, as in 50MB.")
        if kind in found:
            raise bad_option("--keep-log", text, f"The log's {kind} is given twice. Keep one.")
        found[kind] = limit
    return found.get("age"), found.get("size")
