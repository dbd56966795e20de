"""`daybreak serve`"""

import json
import shlex
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, needing, say, say_problems
from daybreak.host.core import Host
from daybreak.host.messages import GAME, PROTOCOL
from daybreak.host.notices import Notice
from daybreak.language.problems import bad_option, printable
from daybreak.packs.stack import DEFAULT_PACK, MANIFEST, enclosing_pack, shipped_packs
from daybreak.runtime.errors import RuleError
from daybreak.runtime.state import id_fault
from daybreak.storage.save import Save

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(
    save: Annotated[Path, typer.Argument(help="The world's file. It is made if it is missing.")],
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8765,
    address: Annotated[
        str, typer.Option("--listen", metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = _LOOPBACK[0],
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
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Host a live shared world. With no --pack, on the packs that the save last had."""
    with needing("host"):
        import websockets  # noqa: F401  # uvicorn would only miss it at the first connection

        from daybreak.host import server
        from daybreak.host.reloading import Reloader

    if _is_a_pack(save):
        advice = f"To host it, name a file too: `daybreak serve world.db --pack {shlex.quote(str(save))}`."
        raise bad_option(
            "serve", save, f"`{save}` is a pack, and this is the place for the world's file.", advice
        )
    for name in invited or ():
        if fault := id_fault(name):
            raise bad_option("--invite", name, fault)
    tweaks = options.tweaks_from(packs, settings, files)
    beneath = [] if packs else _last_packs(save) or [DEFAULT_PACK]
    rules = tweaks.load_packs(beneath)
    say_problems(rules.warnings)
    try:
        listener = server.listen(address, port)
    except OSError as error:
        message = f"The host cannot listen there: {str(error.strerror).partition(' (')[0]}."
        raise bad_option(
            "serve", f"{address}:{port}", message, "Choose another `--port` or `--listen`."
        ) from None
    with listener, closing(Save(save)) as world:
        is_new = not world.last_packs
        try:
            report, _ = world.attach(rules, seed, everyone_leaves=True)
        except RuleError as error:
            _show(Notice("halted", f"The world cannot start.\n{error}"), as_json)
            return Exit.FAILED
        host, port = Host(world, server.SYSTEM_CLOCKS), listener.getsockname()[1]
        tokens, first_token = host.open(invited or [], new_game_token)
        opening = {
            "ok": True,
            "url": _url("ws", {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port),
            "protocol": PROTOCOL,
            "packs": rules.pack_names,
            "new": is_new,
            "report": report,
            "game_token": tokens.pop(GAME, None),
            "first_token": first_token,
            "tokens": tokens,
        }
        server.Server(
            host,
            Reloader(rules, partial(tweaks.load_packs, beneath), files or ()),
            [*(origins or ()), *(_url("http", own, port) for own in _LOOPBACK)],
            heartbeat,
            partial(_say_line, opening) if as_json else partial(_greet, opening, save, address),
            partial(_show, as_json=as_json),
        ).run([listener])
    return Exit.FINE


def _is_a_pack(path: Path) -> bool:
    home = enclosing_pack(Path())
    folders = [path, *([home.parent / path] if home else [])]  # where `--pack` looks
    is_named = str(path) in shipped_packs() or path.name == MANIFEST
    return is_named or any((folder / MANIFEST).is_file() for folder in folders)


def _last_packs(path: Path) -> list[str]:
    if not path.exists():  # a mistake in the options then leaves no file behind
        return []
    with closing(Save(path)) as save:
        return save.last_packs


def _url(scheme: str, address: str, port: int) -> str:
    return f"{scheme}://{f'[{address}]' if ':' in address else address}:{port}/"


def _greet(opening: dict[str, Any], save: Path, address: str) -> None:
    url, client = opening["url"], f"  python examples/client.py {opening['url']}"
    say((printable(f"Hosting {save} on {' + '.join(opening['packs'])}, at {url}"), "bold green"))
    if opening["new"]:
        say((printable(f"This is a new world: there was none in {save}."), "bold"))
    for line in opening["report"]:
        say(line)
    if address not in _LOOPBACK:
        say((f"It listens on {address} with no TLS, so others on the network can read tokens.", "yellow"))
    if token := opening["first_token"]:
        say(f"\nTo be the first player, under a name of your choice:\n{client} {token} NAME")
    for name, token in opening["tokens"].items():
        say(f"\nTo play as {name}:\n{client} {token} {shlex.quote(name)}")
    if token := opening["game_token"]:
        say(f"\nTo speak as the game, and let others in with `invite NAME`:\n{client} {token}")
    if opening["first_token"] or opening["tokens"] or opening["game_token"]:
        say(("\nKeep these tokens. They are not shown again.", "bold"))
    else:
        say(f"\nTo play, with the token that you were given:\n{client} TOKEN NAME")
        say("\nFor a new token, start with `--invite NAME` or `--new-game-token`.")
    hello = {"type": "hello", "protocol": PROTOCOL, "player": "NAME", "token": "TOKEN"}
    say(f"Any WebSocket client can sign in by sending {json.dumps(hello)}\nCtrl+C stops the host.")


def _show(notice: Notice, as_json: bool) -> None:
    with suppress(OSError):  # a full disk or a closed pipe under the console is no reason to stop the world
        if as_json:
            _say_line({"notice": notice.code, "message": notice.message})
        else:
            typer.echo("\n".join(map(printable, notice.message.splitlines())))


def _say_line(data: dict[str, Any]) -> None:
    """One object a line, since more follow for as long as the host runs."""
    typer.echo(json.dumps(data))
