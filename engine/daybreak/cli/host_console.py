"""What `daybreak serve` prints. The world never waits for it."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from daybreak.cli.background_writer import BackgroundWriter
from daybreak.host import notices
from daybreak.host.messages import PROTOCOL
from daybreak.host.notices import Notice
from daybreak.lab.portable import shell_word
from daybreak.model.problems import printable

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class HostConsole:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._output = BackgroundWriter(sys.stdout, partial(_dropped_text, as_json))
        self._errors = BackgroundWriter(sys.stderr, partial(_dropped_text, False))
        self._log = logging.StreamHandler(self._errors)  # uvicorn and asyncio log from the event loop
        logging.root.addHandler(self._log)

    def greet(self, opening: dict[str, Any], lines: Iterable[Text]) -> Future[None]:
        if self._as_json:
            return self._output.write(f"{json.dumps(opening)}\n")
        return self._output.write(_styled(Text("\n").join(lines)))

    def show(self, notice: Notice) -> None:
        self._output.write(_text_of(notice, self._as_json))

    def complain(self, message: str) -> None:
        self._errors.write(f"error: {message}\n")

    def close(self) -> None:
        if lines := self._output.drain():
            self._errors.write(_dropped_text(False, lines))
        self._errors.drain()
        logging.root.removeHandler(self._log)


def _text_of(notice: Notice, as_json: bool) -> str:
    if as_json:  # one object a line, since more follow for as long as the host runs
        world = {"world": notice.world} if notice.world else {}
        return f"{json.dumps({'notice': notice.code, 'message': notice.message, **world})}\n"
    margin = f"[{notice.world}] " if notice.world else ""
    return "".join(f"{margin}{printable(line)}\n" for line in notice.message.splitlines())


def _dropped_text(as_json: bool, lines: int) -> str:
    return _text_of(notices.dropped(lines), as_json)


def _styled(text: Text) -> str:
    console = Console(soft_wrap=True, highlight=False)
    with console.capture() as capture:
        console.print(Text(text.plain) if console.legacy_windows else text)  # that one takes no escape codes
    return capture.get()


def greeting_of_one(opening: dict[str, Any], save: Path, address: str) -> Iterator[Text]:
    url, client = opening["url"], f"  python examples/client.py {opening['url']}"
    yield Text(printable(f"Hosting {save} on {' + '.join(opening['packs'])}, at {url}"), "bold green")
    for folder in opening["folders"]:
        yield Text(printable(f"It reads rules from {folder}"))
    if zone := opening.get("time_zone"):
        yield Text(f"Its real calendar is that of {zone}. `--time-zone` chooses another.")
    if opening["new"]:
        yield Text(printable(f"This is a new world: there was none in {save}."), "bold")
    yield from map(Text, opening["report"])
    yield from _listening(opening, address)
    if token := opening["first_token"]:
        yield Text(f"\nTo be the first player, under a name of your choice:\n{client} {token} NAME")
    for name, token in opening["tokens"].items():
        yield Text(f"\nTo play as {name}:\n{client} {token} {shell_word(name)}")
    if token := opening["game_token"]:
        yield Text(f"\nTo speak as the game, and let others in with `invite NAME`:\n{client} {token}")
    if opening["first_token"] or opening["tokens"] or opening["game_token"]:
        yield Text("\nKeep these tokens. They are not shown again.", "bold")
    else:
        yield Text(f"\nTo play, with the token that you were given:\n{client} TOKEN NAME")
        yield Text("\nFor a new token, start with `--invite NAME` or `--new-game-token`.")
    hello = {"type": "hello", "protocol": PROTOCOL, "player": "NAME", "token": "TOKEN"}
    yield Text(f"Any WebSocket client can sign in by sending {json.dumps(hello)}\nCtrl+C stops the host.")


def greeting_of_many(opening: dict[str, Any], folder: Path, address: str) -> Iterator[Text]:
    yield Text(printable(f"Hosting the worlds in {folder}, each at {opening['url']}NAME"), "bold green")
    yield Text(printable(f"A new one is on {' + '.join(opening['packs'])}, unless it names its own packs."))
    yield from _listening(opening, address)
    token, world = opening["operator_token"], f"{opening['api']}/NAME"
    if token:
        yield Text(f"\nThe operator's token is {token}")
        yield Text("Keep it. It is not shown again.", "bold")
    curl = f'  curl -H "Authorization: Bearer {token or "TOKEN"}"'
    yield Text(f"\nTo make a world, and get a token for a player:\n{curl} -X PUT {world}")
    yield Text(f"""{curl} -d '{{"player": "ana"}}' {world}/invite\n\nCtrl+C stops the host.""")


def _listening(opening: dict[str, Any], address: str) -> Iterator[Text]:
    if url := opening.get("metrics"):
        yield Text(f"Its metrics are at {url}")
    if address not in LOOPBACK:
        yield Text(
            f"It listens on {address} with no TLS, so others on the network can read tokens.", "yellow"
        )
