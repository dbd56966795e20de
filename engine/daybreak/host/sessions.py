"""Connections as the core knows them: who is at each, and what waits to be sent there."""

from collections.abc import Callable, Iterable
from typing import Any

from daybreak.host import limits
from daybreak.host.messages import GAME, Fault
from daybreak.storage.codec import as_json


class Session:
    """The transport hands what `take` gives to its socket, and closes that once it `has_said_all`."""

    def __init__(self, opened_at: int, on_output: Callable[[], None]) -> None:
        self.name: str | None = None  # until it has signed in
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
        self._on_output = on_output
        self._output: list[str] = []
        self._backlog = 0
        self._spent, self._spent_at = 0.0, opened_at

    @property
    def allowance(self) -> limits.Allowance:
        return limits.GAME if self.name == GAME else limits.PLAYER

    def spend(self, now: int) -> float:
        """Count a message, and give the share of the allowance that is used up. It drains as time passes."""
        each_second, at_once = self.allowance
        self._spent = max(self._spent - (now - self._spent_at) * each_second / 1000, 0) + 1
        self._spent_at = now
        return self._spent / at_once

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

    @property
    def players(self) -> list[str]:
        return [name for name in self.members if name != GAME]

    def admit(self, session: Session, name: str) -> None:
        if name in self.members:
            self.dismiss(self.members[name], Fault("replaced", "You have connected from somewhere else."))
        del self.strangers[session]
        session.name, self.members[name] = name, session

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
