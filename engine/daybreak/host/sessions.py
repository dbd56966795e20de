"""Connections as the core knows them: who is at each, and what waits to be sent there."""

from collections.abc import Callable
from typing import Any

from daybreak.host import limits
from daybreak.host.messages import GAME, Fault, Hello
from daybreak.host.motion import Motions
from daybreak.host.questions import Questions
from daybreak.host.visits import Visit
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
        self.wants: frozenset[str] = frozenset()
        self.questions = Questions()
        self.motions: Motions = {}
        self.day = ""  # as it was last told
        self.events_written = self.events_taken = 0  # of its visit

        self.answers: list[dict[str, Any]] = []  # held back until the save is on the disk
        self.invitations: dict[str, dict[str, str]] = {}  # the text of each unsent `invited`, and its token
        self._on_output = on_output
        self._output: list[str] = []
        self._backlog = 0

    @property
    def is_too_slow(self) -> bool:
        return self._backlog > limits.BACKLOG_BYTES

    @property
    def has_news(self) -> bool:
        return bool(self.events or self.changes or self.motions or self.questions.stale)

    def write(self, text: str) -> None:
        self._output.append(text)
        self._backlog += len(text)
        self._on_output()

    def take(self) -> list[str]:
        output, self._output, self._backlog = self._output, [], 0
        self.events_taken = self.events_written
        return output

    def update(self, now: int, display: str, more: str = "") -> None:
        """Write what is queued, if anything: an empty update would tell that something hidden happened."""
        if more or self.events or self.changes or display != self.display:
            lists = f'"events":[{",".join(self.events)}],"changes":[{",".join(self.changes)}]'
            rest = more + (f',"display":{display}' if display != self.display else "")
            self.write(f'{{"type":"update","now":{now},{lists}{rest}}}')
            self.events_written += len(self.events)
            self.events, self.changes, self.display = [], [], display


class Room:
    def __init__(self, grace: int) -> None:
        self._grace = grace
        self.anonymous: dict[Session, None] = {}  # those that have not signed in, oldest first
        self.members: dict[str, Session] = {}
        self.closing: list[Session] = []  # they have yet to hear their last answers, and why
        self.visits: dict[str, Visit] = {}  # of the players who are connected, or within their grace
        self._buckets: dict[str, LeakyBucket] = {}

    @property
    def players(self) -> list[str]:
        """Those who are online for the rules."""
        return list(self.visits)

    @property
    def awaited(self) -> dict[str, int]:
        """When the grace ends, for each who is within it."""
        return {name: visit.ends_at for name, visit in self.visits.items() if visit.ends_at is not None}

    def bucket(self, name: str) -> LeakyBucket:
        if name not in self._buckets:
            self._buckets[name] = LeakyBucket(rate_limit_of(name))
        return self._buckets[name]

    def admit(self, session: Session, hello: Hello) -> None:
        name = hello.player
        visit = self.visits.get(name) or Visit(keeps_events=bool(self._grace))
        if name in self.members:
            self.dismiss(self.members[name], Fault("replaced", "You have connected from somewhere else."))
            visit.delivered = visit.count
        del self.anonymous[session]
        session.name, session.token, session.wants, self.members[name] = (
            name,
            hello.token,
            hello.wants,
            session,
        )
        if name != GAME:
            self.visits[name], visit.ends_at = visit, None
            is_resumed = hello.resume and hello.resume[0] == visit.id
            session.events = visit.since(hello.resume[1] if hello.resume and is_resumed else visit.delivered)
            session.events_written = session.events_taken = visit.count - len(session.events)

    def dismiss(self, session: Session, fault: Fault, dropped_at: int | None = None) -> None:
        """A player's visit ends with it, unless they were dropped and there is a grace."""
        if session.ending is None:
            session.ending = fault
            self.closing.append(session)
            if session.name is None:
                del self.anonymous[session]
                return
            del self.members[session.name]
            if (visit := self.visits.get(session.name)) and self._grace and dropped_at is not None:
                visit.ends_at, visit.delivered = dropped_at + self._grace, session.events_taken
            else:
                self.visits.pop(session.name, None)

    def queue_events(self, events: list[Event]) -> None:
        """The game sees every event, and whom it is for."""
        members, visits, game = self.members, self.visits, self.members.get(GAME)
        for event in events if visits or game else ():
            if (seen_by := event.seen_by) == [] and not game:
                continue
            text = as_json({"name": event.name, "data": event.data, "message": event.message})
            for name in visits if seen_by is None else visits.keys() & seen_by:
                visits[name].add(text)
                if name in members:
                    members[name].events.append(text)
            if game:
                game.events.append(f'{text[:-1]},"seen_by":{as_json(seen_by)}}}')
