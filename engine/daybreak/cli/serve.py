"""`daybreak serve`"""

import asyncio
import gc
from contextlib import closing
from dataclasses import replace
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from daybreak.cli import options
from daybreak.cli.host_console import LOOPBACK, HostConsole
from daybreak.cli.output import Exit, needing, say_problems
from daybreak.host.core import Host
from daybreak.host.live import attach_unattended, check_paid_until
from daybreak.host.messages import GAME, PROTOCOL
from daybreak.host.notices import Notice
from daybreak.host.reloading import Reloader
from daybreak.lab.portable import shell_word
from daybreak.model.calendar import read_zone
from daybreak.model.errors import RuleError
from daybreak.model.names import id_fault
from daybreak.model.problems import Mistake, bad_option
from daybreak.packs.stack import (
    DEFAULT_PACK,
    MANIFEST,
    SHIPPED,
    is_pack_nearby,
    shipped_packs,
)
from daybreak.simulation import SavedSimulation


def serve(
    save: Annotated[Path, typer.Argument(help="The world's file. It is made if it is missing.")],
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8765,
    address: Annotated[
        str, typer.Option("--listen", metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = LOOPBACK[0],
    invited: Annotated[
        list[str] | None,
        typer.Option("--invite", metavar="NAME", help="Print a new token for this player. Can be repeated."),
    ] = None,
    new_game_token: Annotated[
        bool, typer.Option("--new-game-token", help="Print a new token for the game's own server.")
    ] = False,
    origins: Annotated[
        list[str] | None,
        typer.Option("--origin", metavar="URL", help="Let this site's pages connect. Can be repeated."),
    ] = None,
    heartbeat: Annotated[
        float, typer.Option(min=0.1, max=600, metavar="SECONDS", help="How often clients are pinged.")
    ] = 5,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The seed of a new world.")] = None,
    time_zone: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Where `real` tells the time, as in Europe/Paris. Default: UTC."),
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Host a live shared world. With no --pack, on the packs that the save last had."""
    with needing("host"):
        import websockets  # noqa: F401  # uvicorn would only miss it at the first connection

        from daybreak.host import server

    if _is_a_pack(save):
        advice = f"To host it, name a file too: `daybreak serve world.db --pack {shell_word(str(save))}`."
        raise bad_option(
            "serve", save, f"`{save}` is a pack, and this is the place for the world's file.", advice
        )
    for name in invited or ():
        if fault := id_fault(name):
            raise bad_option("--invite", name, fault)
    try:
        clocks = replace(server.SYSTEM_CLOCKS, zone=UTC if time_zone is None else read_zone(time_zone))
    except Mistake as mistake:
        raise bad_option("--time-zone", time_zone, mistake.message, *mistake.notes) from None
    tweaks = options.tweaks_from(packs, settings, files)
    beneath = [] if packs else _last_packs(save) or [DEFAULT_PACK]
    # Old rules are full of cycles. Left to pile up, they would be collected in one long pause.
    reloader = Reloader(partial(tweaks.load_packs, beneath), files or (), tidy_up=gc.collect)
    rules = reloader.first_rules()
    gc.freeze()  # what exists now lasts, so no collection need walk through it
    say_problems(rules.warnings)
    try:
        listener = server.listen(address, port)
    except OSError as error:
        message = f"The host cannot listen there: {str(error.strerror).partition(' (')[0]}."
        raise bad_option(
            "serve", f"{address}:{port}", message, "Choose another `--port` or `--listen`."
        ) from None
    with listener, closing(SavedSimulation(save)) as simulation, closing(HostConsole(as_json)) as console:
        is_new = simulation.is_new
        check_paid_until(simulation, clocks)
        try:
            report = attach_unattended(simulation, rules, clocks, seed).report
        except RuleError as error:
            console.show(Notice("halted", f"The world cannot start.\n{error}"))
            return Exit.FAILED
        host, port = Host(simulation, clocks), listener.getsockname()[1]
        tokens, first_token = host.open(invited or [], new_game_token)
        opening: dict[str, Any] = {
            "ok": True,
            "url": _url("ws", {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port),
            "protocol": PROTOCOL,
            "packs": rules.pack_names,
            "folders": [
                str(pack.folder) for pack in rules.packs[1:] if pack.folder.parent != SHIPPED.resolve()
            ],
            **({"time_zone": str(clocks.zone)} if rules.reads_real_time else {}),
            "new": is_new,
            "report": report,
            "game_token": tokens.get(GAME),
            "first_token": first_token,
            "tokens": {name: token for name, token in tokens.items() if name != GAME},
        }
        status = Exit.FINE

        async def greet() -> bool:
            nonlocal status
            try:
                await asyncio.wrap_future(console.greet(opening, save, address))
                host.confirm(tokens)
            except OSError as error:
                if tokens or first_token:
                    console.complain(
                        f"The new tokens cannot be shown: {error.strerror}. "
                        "Any old ones still work. Start again with an output that can be written."
                    )
                    status = Exit.FAILED
            return status is Exit.FINE

        origins = [*(origins or ()), *(_url("http", own, port) for own in LOOPBACK)]
        server.Server(host, reloader, origins, heartbeat, greet, console.show).run([listener])
    return status


def _is_a_pack(path: Path) -> bool:
    is_named = (str(path) in shipped_packs() and not path.is_file()) or path.name == MANIFEST
    return is_named or is_pack_nearby(path)


def _last_packs(path: Path) -> list[str]:
    if not path.exists():  # a mistake in the options then leaves no file behind
        return []
    with closing(SavedSimulation(path)) as simulation:
        return simulation.last_packs


def _url(scheme: str, address: str, port: int) -> str:
    return f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}/"
