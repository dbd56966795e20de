"""What the game's backend can do with many worlds, over HTTP. docs/worlds.md describes it."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from starlette.background import BackgroundTask
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from daybreak.host import limits, notices, workers
from daybreak.host.folder import Label
from daybreak.host.messages import GAME, Fault
from daybreak.host.operator_token import Operator
from daybreak.host.running import RunningWorld
from daybreak.host.settings import Settings
from daybreak.host.worlds import Worlds
from daybreak.model.errors import SaveError, Undone
from daybreak.model.names import id_fault
from daybreak.simulation import back_up_file

Handler = Callable[[Request], Awaitable[Response]]

_PAGE, _LARGEST_PAGE = 100, 1_000
_LONGEST_SHUT = 366 * 86_400  # seconds
_CHUNK_BYTES = 1 << 18


class Api:
    def __init__(self, worlds: Worlds, operator: Operator) -> None:
        self._worlds, self._operator = worlds, operator
        handlers: dict[str, dict[str, Handler]] = {
            "": {"GET": self._list},
            "/{name}": {"GET": self._describe, "PUT": self._make, "PATCH": self._change},
            "/{name}/invite": {"POST": self._invite},
            "/{name}/backup": {"GET": self._back_up},
            "/{name}/close": {"POST": self._close},
        }
        self.routes = [
            Route(f"/worlds{path}", partial(self._answer, by_method), methods=list(by_method))
            for path, by_method in handlers.items()
        ]

    async def _answer(self, handlers: dict[str, Handler], request: Request) -> Response:
        self._operator.check(request.headers.get("authorization", ""))
        if "name" in request.path_params:
            self._worlds.folder.save_of(request.path_params["name"])
        response = await handlers.get(request.method, handlers.get("GET", self._list))(request)
        response.headers["Cache-Control"] = "no-store"
        return response

    async def _list(self, request: Request) -> Response:
        query = request.query_params
        _check_keys(dict(query), "after", "limit")
        limit = query.get("limit", str(_PAGE))
        if not (limit.isascii() and limit.isdigit() and len(limit) < 9 and 1 <= int(limit) <= _LARGEST_PAGE):
            _reject(f"`limit` is from 1 to {_LARGEST_PAGE:,}.")
        try:
            names = await workers.run(
                partial(self._worlds.folder.names, query.get("after", ""), int(limit) + 1)
            )
        except OSError as error:
            raise Fault("unavailable", f"The folder cannot be read: {error.strerror}.") from None
        page, rest = names[: int(limit)], names[int(limit) :]
        listed = [self._status(name) for name in page]
        return JSONResponse({"ok": True, "worlds": listed, "next": page[-1] if rest else None})

    def _status(self, name: str) -> dict[str, Any]:
        world = self._worlds.if_open(name)
        halted = notices.halt_banner(world.halt) if world and world.halt else None
        return {"name": name, "open": bool(world), "players": world.players if world else 0, "halted": halted}

    def _described(self, name: str, settings: Settings, status: int = 200) -> Response:
        return JSONResponse({"ok": True, **self._status(name), "settings": settings.to_json()}, status)

    async def _label(self, name: str) -> Label:
        if not (label := await self._worlds.label_of(name)):
            raise _missing(name)
        return label

    async def _describe(self, request: Request) -> Response:
        async with self._worlds.holding(name := request.path_params["name"]):
            return self._described(name, (await self._label(name)).settings)

    async def _make(self, request: Request) -> Response:
        """It gives no token, so a request whose answer was lost can be repeated."""
        settings = Settings().updated(await _body(request))
        async with self._worlds.holding(name := request.path_params["name"]):
            if not (label := await self._worlds.label_of(name)):
                await self._worlds.open(name, Label(settings, {}, []))
            elif label.settings != settings:
                raise Fault("exists", f"`{name}` exists, with other settings.")
            return self._described(name, settings, 200 if label else 201)

    async def _change(self, request: Request) -> Response:
        changes = await _body(request)
        async with self._worlds.holding(name := request.path_params["name"]):
            old = (await self._label(name)).settings
            if (settings := old.updated(changes)).seed != old.seed:
                _reject("A world's `seed` cannot change.")
            if settings != old:
                await self._worlds.check(name, settings)
                await self._worlds.close(name)
                await self._worlds.open(name, replace(await self._label(name), settings=settings))
            return self._described(name, settings)

    async def _invite(self, request: Request) -> Response:
        _check_keys(body := await _body(request), "player", "game")
        player = body.get("player")
        if not (len(body) == 1 and (body.get("game") is True or isinstance(player, str))):
            _reject('Send {"player": NAME} or {"game": true}.')
        if player is not None and (fault := id_fault(player)):
            _reject(fault)
        async with self._worlds.holding(name := request.path_params["name"]):
            world = await self._worlds.open(name, await self._label(name))
            try:
                token = await world.ask(partial(world.host.invite, player or GAME))
            except Undone as error:
                raise Fault("unavailable", str(error)) from None
        confirming = BackgroundTask(_confirm, world, {player or GAME: token})
        return JSONResponse({"ok": True, "player": player, "token": token}, background=confirming)

    async def _back_up(self, request: Request) -> Response:
        """It reads the files as another process would, so the world plays on, or stays closed."""
        folder, name = self._worlds.folder, request.path_params["name"]

        def write_copy() -> tuple[TemporaryDirectory[str], int]:
            if not folder.version_of(name):
                raise _missing(name)
            scratch = TemporaryDirectory(prefix="daybreak-")
            try:
                back_up_file(folder.save_of(name), copy := Path(scratch.name, "copy"))
                return scratch, copy.stat().st_size
            except BaseException:
                scratch.cleanup()
                raise

        try:
            async with self._worlds.backups:
                scratch, size = await workers.run(write_copy)
        except (SaveError, OSError) as error:
            raise Fault("unavailable", str(error)) from None
        headers = {"Content-Length": str(size), "Content-Disposition": f'attachment; filename="{name}.db"'}
        return StreamingResponse(_chunks(scratch), headers=headers, media_type="application/vnd.sqlite3")

    async def _close(self, request: Request) -> Response:
        _check_keys(body := await _body(request), "seconds")
        if type(seconds := body.get("seconds", 0)) not in (int, float) or not 0 <= seconds <= _LONGEST_SHUT:
            _reject(f"`seconds` is a number from 0 to {_LONGEST_SHUT:,}.")
        worlds = self._worlds
        async with worlds.holding(name := request.path_params["name"]):
            with worlds.explained(name):
                is_there = await workers.run(partial(worlds.folder.version_of, name))
            if not (is_there or worlds.if_open(name)):
                raise _missing(name)
            await worlds.close(name)
            worlds.shut(name, seconds)
            return JSONResponse({"ok": True, **self._status(name)})


async def _confirm(world: RunningWorld, tokens: dict[str, str]) -> None:
    """Once the answer is sent, the name's earlier token stops working."""
    world.tell(partial(world.host.confirm, tokens))


async def _chunks(scratch: TemporaryDirectory[str]) -> AsyncIterator[bytes]:
    with scratch, Path(scratch.name, "copy").open("rb") as file:
        while chunk := await workers.run(partial(file.read, _CHUNK_BYTES)):
            yield chunk


async def _body(request: Request) -> dict[str, Any]:
    text = b""
    try:
        async for chunk in request.stream():
            if len(text := text + chunk) > limits.FRAME_BYTES:
                raise Fault("too_large", f"A request has at most {limits.FRAME_BYTES:,} bytes.")
        data = json.loads(text or b"{}")
        json.dumps(data, allow_nan=False, ensure_ascii=False).encode()  # Python reads more than JSON holds
    except (ValueError, RecursionError, ClientDisconnect):
        _reject("This is not JSON.")
    if not isinstance(data, dict):
        _reject("Send a JSON object.")
    return data


def _check_keys(data: dict[str, Any], *known: str) -> None:
    for key in data:
        if key not in known:
            _reject(f"This takes {' and '.join(known)}, and no `{key:.60}`.")


def _missing(name: str) -> Fault:
    return Fault("no_world", f"There is no world called `{name}`.")


def _reject(message: str) -> NoReturn:
    raise Fault("bad_request", message)
