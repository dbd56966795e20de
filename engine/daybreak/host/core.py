"""The host without its sockets. A transport feeds it what arrives, and calls `turn` when `timeout` runs out.

A turn lets time pass, acts on all that has arrived, waits for the disk once, and only then says anything.
"""

import traceback
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf

from daybreak.host import limits, messages, notices
from daybreak.host.broadcaster import Broadcaster
from daybreak.host.dispatcher import Dispatcher, fault_for
from daybreak.host.live import LiveWorld
from daybreak.host.messages import (
    BAD_TOKEN,
    GAME,
    NOT_SIGNED_IN,
    Ask,
    CommandRequest,
    Fault,
    Hello,
    Invite,
    Ping,
)
from daybreak.host.names import check_new
from daybreak.host.notices import Notice
from daybreak.host.policy import Policy
from daybreak.host.sessions import Room, Session
from daybreak.host.timekeeper import Clocks
from daybreak.host.tokens import Tokens
from daybreak.model.errors import Refused, Undone
from daybreak.model.values import Event, as_json
from daybreak.packs.ruleset import Rules
from daybreak.simulation import SavedSimulation

_RELOAD_EVENT = "reload_requested"
_STOPPING = Fault("stopping", "The host is stopping, or closing this world.")
_SUSPENDED = Fault("suspended", "The host was suspended. Connect again.")
_TOO_SLOW = Fault("too_slow", "You are not reading what the host sends.")
_FLOODING = Fault("too_fast", "You went on sending too fast.")
_REVOKED = Fault("bad_token", "Your token has been replaced.")
_LOST = Fault("lost", "Nobody is there to read this.")
_LEFT = Fault("left", _LOST.message)
_NO_POLICY = Policy()


class Host:
    """Takes over a simulation that has its rules attached."""

    def __init__(self, simulation: SavedSimulation, clocks: Clocks, policy: Policy = _NO_POLICY) -> None:
        self.notices: list[Notice] = []  # for the transport to show and clear
        self.wants_reload = False  # likewise for it to act on
        self._simulation, self._steady = simulation, clocks.steady
        self._room, self._grace = Room(policy.grace), policy.grace
        self._live = LiveWorld(simulation, clocks, policy, self._on_events, self.announce)
        self._broadcaster = Broadcaster(simulation, self._room)
        self._dispatcher = Dispatcher(self._live, lambda name: self._broadcaster.oracle.day(name))
        self._tokens = Tokens(self._live)
        self._inbox: deque[tuple[Session, str | bytes | Fault]] = deque()  # a fault ends its connection
        self._invited: list[str] = []  # in this turn
        self._unshown: set[str] = set()  # the names whose first token has yet to be shown
        self._has_turned = self._is_stopped = False

    def open(self, invited: list[str], renew_game: bool = False) -> tuple[dict[str, str], str | None]:
        """New tokens by name, and one for a first player if none has any.

        The tokens that they replace work until `confirm`. Raises `Undone`, or `Fault` if a name is taken.
        """
        tokens = self._tokens
        for count, name in enumerate(invited):
            check_new(name, [*tokens.names, *invited[:count]])
        names = [GAME] * (renew_game or GAME not in tokens.holders) + invited
        with self._live.batch(durable=True):
            offered = {name: tokens.offer(name) for name in names}
            # A first token cancels none. If it waited, a crash just after it is shown would replace it.
            for name in offered.keys() - tokens.holders:
                tokens.confirm(name, offered[name])
                self._unshown.add(name)
        return offered, tokens.offer_unclaimed() if tokens.holders == [GAME] else None

    def invite(self, name: str) -> str:
        """A new token to `confirm`, for a player or the game. Raises `Undone` or a `Fault`."""
        check_new(name, self._tokens.names)
        with self._live.batch(durable=True):
            return self._tokens.offer(name)

    def confirm(self, tokens: Mapping[str, str]) -> None:
        """These have been shown. It takes a turn to save that."""
        for name, token in tokens.items():
            self._tokens.confirm(name, token)
            self._unshown.discard(name)
            if (holder := self._room.members.get(name)) and not self._tokens.admits(name, holder.token):
                self._inbox.appendleft((holder, _REVOKED))

    def note_sent(self, session: Session, text: str) -> bool:
        """The transport has put this on a live connection. Gives whether that calls for a turn."""
        if tokens := session.invitations.pop(text, None):
            self.confirm(tokens)
        return bool(tokens)

    def connect(self, on_output: Callable[[], None] = lambda: None) -> Session:
        session, anonymous = Session(self._steady(), on_output), self._room.anonymous
        if len(anonymous) >= limits.ANONYMOUS_CONNECTIONS:  # the oldest goes, so that idlers keep nobody out
            self._room.dismiss(next(iter(anonymous)), NOT_SIGNED_IN)
        anonymous[session] = None
        return session

    def receive(self, session: Session, text: str | bytes) -> None:
        if not session.ending and session.unread <= limits.BACKLOG_BYTES:
            session.unread += len(text) + limits.MESSAGE_OVERHEAD
            self._inbox.append((session, text if session.unread <= limits.BACKLOG_BYTES else _FLOODING))

    def disconnect(self, session: Session, on_purpose: bool = False) -> None:
        if not session.ending:
            self._inbox.append((session, _LEFT if on_purpose else _LOST))

    @property
    def is_empty(self) -> bool:
        room = self._room
        return not (room.members or room.visits or room.anonymous or room.closing or self._inbox)

    @property
    def timeout(self) -> float:
        """The milliseconds until the next turn, if nothing arrives before."""
        room = self._room
        if self._inbox or room.closing:
            return 0
        longest = inf if self.is_empty else limits.LONGEST_SLEEP
        due = min([self._broadcaster.due, *room.awaited.values()])
        return max(min(self._live.timeout, longest, due - self._steady()), 0)

    @property
    def halt(self) -> Undone | None:
        return self._live.halt

    @property
    def has_lost_its_save(self) -> bool:
        """A turn would then halt the world. An idle host takes none, so the transport has to ask."""
        return self._live.has_lost_its_save

    def turn(self) -> None:
        live, room, now = self._live, self._room, self._steady()
        has_time_stepped = False
        try:
            with live.batch(durable=bool(self._inbox) or live.timeout <= 0 or self._is_stopped):
                self._note_absence(live.read_clock())
                has_time_stepped = live.is_due
                live.catch_up(room.players)
                while self._inbox and not live.is_making_up_absence:
                    self._handle(*self._inbox.popleft(), now)
                self._evict(now)
        except Undone as error:
            for session in [*room.members.values(), *room.closing]:
                session.answers = [
                    a if a["type"] in ("error", "notice") else fault_for(error, a.get("id")).to_json()
                    for a in session.answers
                ]
        else:
            for name in filter(room.members.__contains__, self._invited):
                self._end(room.members[name], _REVOKED)
        self._invited.clear()
        self._broadcaster.publish(now, has_time_stepped, live.halt)
        live.trim_log()

    def reload(self, rules: Rules) -> bool:
        """If the rules do not fit the save, the old ones stay."""
        self.turn()
        known = set(map(str, self._simulation.rules.warnings))
        try:
            opening = self._live.swap_rules(rules, self._room.players)
        except Undone as error:
            self.announce(notices.reload_failed(error))
            return False
        self._broadcaster.reset()
        self._room.queue_events(opening.events)
        warnings = [warning for warning in map(str, rules.warnings) if warning not in known]
        self.announce(notices.reloaded(opening.report + warnings))
        return True

    def stop(self) -> None:
        """Everyone leaves in one step, so that the order in which sockets close cannot end a day."""
        self._is_stopped = True
        while self._unshown:
            self._tokens.take_back(self._unshown.pop())
        self.turn()

    def announce(self, notice: Notice) -> None:
        self.notices.append(notice)
        self.tell_members(notice)

    def tell_members(self, notice: Notice) -> None:
        if any(path.startswith(("params.", "tables.")) for path in self._simulation.rules.secrets):
            notice = notices.unquoted(notice)
        for name, session in self._room.members.items():
            message = notice.message if name == GAME else notice.for_admins
            if message and (name == GAME or self._simulation.is_admin(name)):
                session.answers.append({"type": "notice", "code": notice.code, "message": message})

    def _on_events(self, events: list[Event]) -> None:
        self.wants_reload |= any(event.name == _RELOAD_EVENT for event in events)
        self._room.queue_events(events)

    def _note_absence(self, length: int | None) -> None:
        """A long sleep with nobody connected looks the same, and is not worth a word."""
        room, is_first, self._has_turned = self._room, not self._has_turned, True
        if length is not None:
            if length >= 1000 and (is_first or room.players):
                self.announce(notices.absence(length))
            for name in filter(room.members.__contains__, room.players):
                self._dismiss(room.members[name], _SUSPENDED)
            room.visits.clear()

    def _evict(self, now: int) -> None:
        room = self._room
        if self._is_stopped:
            for session in [*room.members.values(), *room.anonymous]:
                room.dismiss(session, _STOPPING)
            room.visits.clear()
            with suppress(Undone):
                self._live.sync_online(())
        for session in [s for s in room.members.values() if s.is_too_slow]:
            self._end(session, _TOO_SLOW)
            session.take()
        for name, ends_at in room.awaited.items():
            if ends_at <= now:
                del room.visits[name]
                self.notices.append(notices.grace_over(name))
                self._live.leave(name)
        if not self._inbox:  # or else their `hello` may be in it
            for session in [s for s in room.anonymous if now - s.opened_at >= limits.SIGN_IN_TIME]:
                room.dismiss(session, NOT_SIGNED_IN)

    def _end(self, session: Session, fault: Fault) -> None:
        if not session.ending:
            self._dismiss(session, fault)
            if session.name and session.name not in self._room.visits:
                self._live.leave(session.name)

    def _dismiss(self, session: Session, fault: Fault) -> None:
        self._room.dismiss(session, fault, self._steady() if fault in (_LOST, _TOO_SLOW) else None)
        if session.name is not None:
            grace = self._grace if session.name in self._room.visits else 0
            self.notices.append(notices.disconnected(session.name, fault.code, grace))

    def _handle(self, session: Session, text: str | bytes | Fault, now: int) -> None:
        session.unread = 0
        if session.ending:
            return
        if isinstance(text, Fault):
            self._end(session, text)
        elif session.name is not None and not self._room.bucket(session.name).add(now):
            self._end(session, _FLOODING)
        else:
            try:
                self._act(session, messages.read(text), now)
            except Fault as fault:
                if session.name is None:
                    self._end(session, fault)
                else:
                    session.answers.append(fault.to_json())

    def _act(self, session: Session, message: messages.Message, now: int) -> None:
        id = message.id if isinstance(message, CommandRequest) else None
        if session.name is None:
            if not isinstance(message, Hello):
                raise NOT_SIGNED_IN.anew(id)
        elif (bucket := self._room.bucket(session.name)).is_over_limit:
            raise Fault("too_fast", f"Send at most {bucket.limit.each_second:,} messages a second.", id)
        try:
            if isinstance(message, Hello):
                self._sign_in(session, message, now)
            elif isinstance(message, Ask):
                self._broadcaster.oracle.check(session.name or GAME, message)
                session.questions.add(message)
                session.answers.append({"type": "asked"})
            elif isinstance(message, Ping):
                session.answers.append({"type": "pong"})
            elif isinstance(message, Invite):
                self._invite(session, message.player)
            else:
                session.answers.append(self._dispatcher.answer(session, message))
        except Fault:
            raise
        except Undone as error:
            raise fault_for(error, id) from None
        except Exception:  # a bug of ours. Its step was undone, so the others can play on
            self.announce(notices.command_failed(traceback.format_exc()))
            raise Fault("failed", "The host could not do this.", id) from None

    def _sign_in(self, session: Session, hello: Hello, now: int) -> None:
        name = hello.player
        if session.name is not None:
            raise Fault("bad_message", "You have signed in already.")
        if not self._tokens.admits(name, hello.token):
            raise BAD_TOKEN.anew()
        if not self._room.bucket(name).add(now, limits.SIGN_IN_COST):
            raise Fault("too_fast", "You have been sending or signing in too fast. Wait, and connect again.")
        check_new(name, self._tokens.names)  # the first player chooses one
        is_back = name in self._room.visits
        self._room.admit(session, hello)  # first, so that it hears what its joining brings about
        try:
            if name != GAME and not self._simulation.is_online(name):
                self._live.send(name, "join", [], {})
        except Refused as refusal:
            self._room.dismiss(session, Fault("join_refused", refusal.message))
        except Undone as error:
            self._room.dismiss(session, fault_for(error))
        else:
            self._tokens.confirm(name, hello.token)
            welcome = {"type": "welcome", "protocol": messages.PROTOCOL, "player": name or None}
            welcome["last_id"] = self._dispatcher.receipts(session).last_id
            if "visit" in hello.wants and (visit := self._room.visits.get(name)):
                welcome |= {"visit": visit.id, "events": session.events_written}
            session.write(as_json(welcome))
            self.notices.append(notices.signed_in(name, is_back))

    def _invite(self, session: Session, name: str) -> None:
        if session.name != GAME:
            raise Fault("game_only", "Only the game can invite a player.")
        check_new(name, self._tokens.names)
        token = self._tokens.offer(name)
        session.answers.append(answer := {"type": "invited", "player": name, "token": token})
        session.invitations[as_json(answer)] = {name: token}
        self._invited.append(name)
