"""Connections as the core knows them: who is at each, and what waits to be sent there."""

from collections.abc import Callable
from typing import Any

from daybreak.host import limits
from daybreak.host.messages import GAME, Fault
from daybreak.model.values import Event, as_json


def rate_limit_of(name: str) -> limits.RateLimit:
    return limits.GAME if name == GAME else limits.PLAYER


class LeakyBucket:
    """Counts messages. It belongs to a name, and so outlasts a connection."""

    def __init__(self, limit: limits.RateLimit) -> None:
        self.limit = limit
        self._level, self._read_at = 0.0, 0

    def add(self, now: int, messages: int = 1) -> bool:
        """False if they would overflow it, which is at twice the limit. They are then not counted."""
        each_second, at_once = self.limit
        self._level, self._read_at = max(self._level - (now - self._read_at) * each_second / 1000, 0), now
        if fits := self._level + messages <= 2 * at_once:
            self._level += messages
        return fits

    @property
    def is_over_limit(self) -> bool:
        return self._level > self.limit.at_once


class Session:
    """The transport hands what `take` gives to its socket, and closes that once it `is_finished`."""

    def __init__(self, opened_at: int, on_output: Callable[[], None]) -> None:
        self.name: str | None = None  # until it has signed in
        self.token = ""
        self.opened_at = opened_at
        self.ending: Fault | None = None
        self.is_finished = False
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

    def write(self, text: str) -> None:
        self._output.append(text)
        self._backlog += len(text)
        self._on_output()

    def take(self) -> list[str]:
        output, self._output, self._backlog = self._output, [], 0
        return output

    def update(self, now: int, display: str, reset: str = "") -> None:
        """Write what is queued, if anything: an empty update would tell that something hidden happened."""
        if reset or self.events or self.changes or display != self.display:
            lists = f'"events":[{",".join(self.events)}],"changes":[{",".join(self.changes)}]'
            rest = reset + (f',"display":{display}' if display != self.display else "")
            self.write(f'{{"type":"update","now":{now},{lists}{rest}}}')
            self.events, self.changes, self.display = [], [], display


class Room:
    def __init__(self) -> None:
        self.anonymous: dict[Session, None] = {}  # those that have not signed in, oldest first
        self.members: dict[str, Session] = {}
        self.closing: list[Session] = []  # they have yet to hear their last answers, and why
        self._buckets: dict[str, LeakyBucket] = {}

    @property
    def players(self) -> list[str]:
        return [name for name in self.members if name != GAME]

    def bucket(self, name: str) -> LeakyBucket:
        if name not in self._buckets:
            self._buckets[name] = LeakyBucket(rate_limit_of(name))
        return self._buckets[name]

    def admit(self, session: Session, name: str, token: str) -> None:
        if name in self.members:
            self.dismiss(self.members[name], Fault("replaced", "You have connected from somewhere else."))
        del self.anonymous[session]
        session.name, session.token, self.members[name] = name, token, session

    def dismiss(self, session: Session, fault: Fault) -> None:
        if session.ending is None:
            session.ending = fault
            self.closing.append(session)
            if session.name is None:
                del self.anonymous[session]
            else:
                del self.members[session.name]

    def queue_events(self, events: list[Event]) -> None:
        """The game sees every event, and whom it is for."""
        members, game = self.members, self.members.get(GAME)
        for event in events if members else ():
            if (seen_by := event.seen_by) == [] and not game:
                continue
            text = as_json({"name": event.name, "data": event.data, "message": event.message})
            for session in members.values() if seen_by is None else map(members.get, set(seen_by)):
                if session and session is not game:
                    session.events.append(text)
            if game:
                game.events.append(f'{text[:-1]},"seen_by":{as_json(seen_by)}}}')
