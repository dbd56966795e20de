"""What a client may send, and the check that a text is one of those. Nothing here knows of a world."""

import json
from dataclasses import dataclass
from typing import Any, NoReturn

from daybreak.host import limits
from daybreak.model.names import id_fault

PROTOCOL = 1
GAME = ""  # stands where a player's name would, and can be nobody's


class Fault(Exception):
    """A message was not acted on, or a connection has to end. The code is one of docs/protocol.md."""

    def __init__(self, code: str, message: str, id: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.id = code, message, id

    def to_json(self) -> dict[str, Any]:
        return {"type": "error", "id": self.id, "code": self.code, "message": self.message}


@dataclass(frozen=True)
class Hello:
    token: str
    player: str


@dataclass(frozen=True)
class CommandRequest:
    """A command with its arguments, or with None for those a chat line."""

    id: int
    words: str
    arguments: list[Any] | None
    player: str | None


@dataclass(frozen=True)
class Invite:
    player: str


Message = Hello | CommandRequest | Invite

_KEYS = {
    "hello": ("protocol", "token", "player"),
    "command": ("id", "name", "args", "player"),
    "chat": ("id", "text", "player"),
    "invite": ("player",),
}
_PHRASES = {str: "text", int: "a whole number", list: "a list"}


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
            _reject(f"`{kind}` takes {', '.join(_KEYS[kind])}, and no `{key:.60}`.")
    player = None if data.get("player") is None and kind != "invite" else _value(data, "player", str)
    if player is not None and (fault := id_fault(player)):
        _reject(fault)
    if kind == "hello":
        return Hello(_value(data, "token", str), player or GAME)
    if kind == "invite":
        return Invite(data["player"])
    if id is None:
        _reject(f"`id` has to be a whole number from 1 to {limits.LARGEST_ID:,}.")
    if kind == "chat":
        return CommandRequest(id, _value(data, "text", str), None, player)
    arguments = _value(data, "args", list) if "args" in data else []
    if is_too_deep(arguments):
        _reject(f"`args` may be nested {limits.MESSAGE_DEPTH} deep.")
    return CommandRequest(id, _value(data, "name", str), arguments, player)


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
