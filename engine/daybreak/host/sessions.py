"""Connections as the core knows them: who is at each, and what waits to be sent there."""

from collections.abc import Callable, Iterable
from typing import Any

from daybreak.host import limits
from daybreak.host.messages import GAME, Fault
from daybreak.model.values import as_json


def allowance_of(name: str) -> limits.Allowance:
    return limits.GAME if name == GAME else limits.PLAYER


class Bucket:
    """A leaky bucket of messages. It belongs to a name, and so outlasts a connection."""

    def __init__(self, allowance: limits.Allowance) -> None:
        self.allowance = allowance
        self._level, self._read_at = 0.0, 0

    def pour(self, now: int, messages: int = 1) -> bool:
        """False if they would overflow it, which is at twice the allowance. They are then not counted."""
        each_second, at_once = self.allowance
        self._level, self._read_at = max(self._level - (now - self._read_at) * each_second / 1000, 0), now
        if fits := self._level + messages <= 2 * at_once:
            self._level += messages
        return fits

    @property
    def is_over_allowance(self) -> bool:
        return self._level > self.allowance.at_once


class Session:
    """The transport hands what `take` gives to its socket, and closes that once it `has_said_all`."""

    def __init__(self, opened_at: int, on_output: Callable[[], None]) -> None:
        self.name: str | None = None  # until it has signed in
        self.token = ""
        self.opened_at = opened_at
        self.ending: Fault | None = None
        self.has_said_all = False
        self.unread = 0  # the size of what it has sent and the host has yet to look at

        # For its next update. Events and changes are JSON already, since many sessions get the same.
        self.events: list[str] = []
        self.changes: list[str] = []
        self.needs_everything = True
        self.next_update = opened_at  # the earliest, unless it has an answer coming
        self.display = ""  # as it was last told

        self.answers: list[dict[str, Any]] = []  # held back until the save is on the disk
        self.invitations: dict[str, dict[str, str]] = {}  # the text of each unsent `invited`, and its token
        self._on_output = on_output
        self._output: list[str] = []
        self._backlog = 0

    @property
    def is_too_slow(self) -> bool:
        return self._backlog > limits.BACKLOG_BYTES

    def say(self, text: str) -> None:
        self._output.append(text)
        self._backlog += len(text)
        self._on_output()

    def take(self) -> list[str]:
        output, self._output, self._backlog = self._output, [], 0
        return output

    def update(self, now: int, display: str, reset: str = "") -> None:
        """Say what has gathered, if anything: an empty update would tell that something hidden happened."""
        if reset or self.events or self.changes or display != self.display:
            news = f'"events":[{",".join(self.events)}],"changes":[{",".join(self.changes)}]'
            rest = reset + (f',"display":{display}' if display != self.display else "")
            self.say(f'{{"type":"update","now":{now},{news}{rest}}}')
            self.events, self.changes, self.display = [], [], display


class Room:
    def __init__(self) -> None:
        self.strangers: dict[Session, None] = {}  # oldest first
        self.members: dict[str, Session] = {}
        self.departing: list[Session] = []  # they have yet to hear their last answers, and why
        self._buckets: dict[str, Bucket] = {}

    @property
    def players(self) -> list[str]:
        return [name for name in self.members if name != GAME]

    def bucket(self, name: str) -> Bucket:
        if name not in self._buckets:
            self._buckets[name] = Bucket(allowance_of(name))
        return self._buckets[name]

    def admit(self, session: Session, name: str, token: str) -> None:
        if name in self.members:
            self.dismiss(self.members[name], Fault("replaced", "You have connected from somewhere else."))
        del self.strangers[session]
        session.name, session.token, self.members[name] = name, token, session

    def dismiss(self, session: Session, fault: Fault) -> None:
        if session.ending is None:
            session.ending = fault
            self.departing.append(session)
            if session.name is None:
                del self.strangers[session]
            else:
                del self.members[session.name]

    def tell(self, name: str, data: Any, message: str | None, seen_by: Iterable[str] | None) -> None:
        """The game sees every event, and whom it is for."""
        text, members = as_json({"name": name, "data": data, "message": message}), self.members
        game = members.get(GAME)
        for session in members.values() if seen_by is None else map(members.get, set(seen_by)):
            if session and session is not game:
                session.events.append(text)
        if game:
            game.events.append(f'{text[:-1]},"seen_by":{as_json(seen_by)}}}')
