"""What a client may send, and the check that a text is one of those. Nothing here knows of a world."""

import json
from dataclasses import dataclass
from typing import Any, NoReturn

from daybreak.host import limits
from daybreak.model.names import id_fault

PROTOCOL = 1
WANTS = ("allowed", "day", "formulas", "motion", "rules", "visit")
GAME = ""  # stands where a player's name would, and can be nobody's


class Fault(Exception):
    """A message was not acted on, or a connection has to end. The code is one of docs/protocol.md."""

    def __init__(self, code: str, message: str, id: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.id = code, message, id

    def anew(self, id: int | None = None) -> "Fault":
        """To raise. One that is raised again and again would gather tracebacks."""
        return Fault(self.code, self.message, id)

    def to_json(self) -> dict[str, Any]:
        return {"type": "error", "id": self.id, "code": self.code, "message": self.message}


BAD_TOKEN = Fault("bad_token", "This token is not the one for that name.")
NOT_SIGNED_IN = Fault("not_signed_in", "A connection has to begin with `hello`, and soon.")


@dataclass(frozen=True)
class Hello:
    token: str
    player: str
    wants: frozenset[str]
    resume: tuple[str, int] | None  # a visit, and how many of its events the client has had


@dataclass(frozen=True)
class CommandRequest:
    """A command with its arguments, or with None for those a chat line."""

    id: int
    words: str
    arguments: list[Any] | None
    player: str | None
    day: int | None = None  # that its sender had seen


@dataclass(frozen=True)
class Ask:
    of: str  # command or formula
    name: str
    arguments: list[Any] | None  # None for a command whatever its arguments
    stop: bool = False


@dataclass(frozen=True)
class Invite:
    player: str


class Ping:
    """A page cannot see WebSocket pings, so this is how it finds a connection dead."""


Message = Hello | CommandRequest | Ask | Invite | Ping

_KEYS = {
    "hello": ("protocol", "token", "player", "wants", "resume"),
    "command": ("id", "name", "args", "player", "day"),
    "chat": ("id", "text", "player", "day"),
    "ask": ("command", "formula", "args", "stop"),
    "invite": ("player",),
    "ping": (),
}
_PHRASES = {str: "text", int: "a whole number", list: "a list", dict: "an object", bool: "true or false"}


def read(text: str | bytes) -> Message:
    """Raises a `Fault`, which has the message's id if that much could be read."""
    data = _parse(text)
    id = data.get("id")
    id = id if type(id) is int and 1 <= id <= limits.LARGEST_ID else None
    try:
        return _message(data, id)
    except Fault as fault:
        fault.id = id
        raise


def _parse(text: str | bytes) -> dict[str, Any]:
    if isinstance(text, bytes):
        _reject("Send JSON as text, and not as binary.")
    if len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
        raise Fault("too_large", f"A message has at most {limits.MESSAGE_BYTES:,} bytes.")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        _reject("This is not JSON.")
    if not isinstance(data, dict):
        _reject("A message is a JSON object.")
    return data


def _message(data: dict[str, Any], id: int | None) -> Message:
    kind = data.get("type")
    if not isinstance(kind, str) or kind not in _KEYS:
        _reject(f"`type` is one of {', '.join(_KEYS)}.")
    if kind == "hello" and _value(data, "protocol", int) != PROTOCOL:  # first: a later one may have more keys
        raise Fault("bad_protocol", f"This host speaks protocol {PROTOCOL}.")
    for key in data:
        if key != "type" and key not in _KEYS[kind]:
            _reject(f"`{kind}` takes {', '.join(_KEYS[kind]) or 'nothing'}, and no `{key:.60}`.")
    player = (_value if kind == "invite" else _optional)(data, "player", str)
    if player is not None and (fault := id_fault(player)):
        _reject(fault)
    if kind == "hello":
        return _hello(data, player or GAME)
    if kind == "invite":
        return Invite(data["player"])
    if kind == "ping":
        return Ping()
    if kind == "ask":
        if ("command" in data) == ("formula" in data):
            _reject("`ask` takes either a `command` or a `formula`.")
        of = "command" if "command" in data else "formula"
        try:
            json.dumps(arguments := _arguments(data), allow_nan=False)  # its answers repeat them
        except ValueError:
            _reject("`args` holds a number that JSON cannot.")
        return Ask(of, _value(data, of, str), arguments, bool(_optional(data, "stop", bool)))
    if id is None:
        _reject(f"`id` has to be a whole number from 1 to {limits.LARGEST_ID:,}.")
    day = _optional(data, "day", int)
    if kind == "chat":
        return CommandRequest(id, _value(data, "text", str), None, player, day)
    arguments = _arguments(data)
    return CommandRequest(id, _value(data, "name", str), arguments, player, day)


def _hello(data: dict[str, Any], player: str) -> Hello:
    wants, resume = _optional(data, "wants", list) or [], _optional(data, "resume", dict)
    if not all(want in WANTS for want in wants):
        _reject(f"`wants` lists some of {', '.join(WANTS)}.")
    if resume is not None and resume.keys() != {"visit", "events"}:
        _reject("`resume` takes `visit` and `events`.")
    had = (_value(resume, "visit", str), _value(resume, "events", int)) if resume else None
    return Hello(_value(data, "token", str), player, frozenset(wants), had)


def _arguments(data: dict[str, Any]) -> list[Any]:
    arguments: list[Any] = _value(data, "args", list) if "args" in data else []
    if is_too_deep(arguments):
        _reject(f"`args` may be nested {limits.MESSAGE_DEPTH} deep.")
    return arguments


def _optional(data: dict[str, Any], key: str, wanted: type) -> Any:
    return None if data.get(key) is None else _value(data, key, wanted)


def _value(data: dict[str, Any], key: str, wanted: type) -> Any:
    if type(data.get(key)) is not wanted:
        _reject(f"`{key}` has to be {_PHRASES[wanted]}.")
    return data[key]


def is_too_deep(data: Any, room: int = limits.MESSAGE_DEPTH) -> bool:
    if not isinstance(data, list | dict):
        return False
    items = data.values() if isinstance(data, dict) else data
    return room == 0 or any(is_too_deep(item, room - 1) for item in items)


def _reject(message: str) -> NoReturn:
    raise Fault("bad_message", message)
