"""What goes out at the end of a turn, to whom and in what order."""

from math import inf
from typing import Any

from daybreak.host import limits, motion, notices
from daybreak.host.catalogue import catalogue
from daybreak.host.encoder import DeltaEncoder
from daybreak.host.messages import GAME
from daybreak.host.questions import Oracle
from daybreak.host.sessions import Room, Session
from daybreak.model.errors import Undone
from daybreak.model.program import Command
from daybreak.model.values import as_json
from daybreak.simulation import Delta, Observer, Simulation, Step


class Broadcaster:
    """Whoever waits for an answer is updated at once. Others' updates are merged, which saves many sends."""

    def __init__(self, simulation: Simulation, room: Room) -> None:
        self._simulation, self._room = simulation, room
        self.due = inf  # by the steady clock: when an update that was held back has to go out
        self._displayed: list[tuple[dict[str, Any], str]] = [({}, "")] * 2  # to players, and to the game
        self.reset()
        simulation.subscribe(on_step=self._hear)

    def reset(self) -> None:
        """After a change of rules, everyone gets the whole state again."""
        self._observer, self._encoder = self._simulation.observer(), DeltaEncoder()
        self._motion: Observer | None = None  # until somebody wants it
        self.oracle, self._changed = Oracle(self._simulation), set[str]()
        self._flowed_at = -limits.FLOWING_GAP
        for session in self._room.members.values():
            session.needs_everything = True

    def _hear(self, step: Step) -> None:
        self._observer.hear(step)
        self._changed.update(attribute for _, attribute, _ in step.changes)
        if self._motion:
            self._motion.hear(step)

    def publish(self, now: int, has_time_stepped: bool, halt: Undone | None) -> None:
        members = self._room.members.values()
        with_flowing = self._is_time_to_flow(has_time_stepped or any(s.needs_everything for s in members))
        self._fan_out(self._observer.refresh(with_flowing))
        self._note_wanted(with_flowing)
        halted = notices.halt_banner(halt) if halt else None
        for_players = self._display(False, halted)
        self.due = inf
        for session in [*members, *self._room.closing]:
            display = self._display(True, halted) if session.name == GAME else for_players
            is_behind = session.has_news or session.display != display or bool(self._new_day(session))
            is_urgent = session.answers or session.needs_everything or session.ending
            if is_urgent or (is_behind and now >= session.next_update):
                self._send(session, display)
                session.next_update = now + limits.UPDATE_GAP
                is_behind = session.has_news
            if is_behind:
                self.due = min(self.due, session.next_update)
            elif session.questions.flow and not halt:
                self.due = min(self.due, now + limits.FLOWING_GAP)
        self._room.closing.clear()

    def _display(self, is_for_game: bool, halted: str | None) -> str:
        """As JSON. Most turns leave it as it was."""
        display = self._observer.display(is_for_game) | {"halted": halted}
        if display != self._displayed[is_for_game][0]:
            self._displayed[is_for_game] = display, as_json(display)
        return self._displayed[is_for_game][1]

    def _is_time_to_flow(self, is_asked: bool) -> bool:
        """What moves with time alone is read when asked for, or after a while."""
        now = self._simulation.now
        if is_time := is_asked or now - self._flowed_at >= limits.FLOWING_GAP:
            self._flowed_at = now
        return is_time

    def _note_wanted(self, with_flowing: bool) -> None:
        wanting = [session for session in self._room.members.values() if session.wants or session.questions]
        if not self._motion and any("motion" in session.wants for session in wanting):
            self._motion = self._simulation.observer(of_motion=True)
        moves = self._motion.refresh(with_flowing=False) if self._motion else []
        for session in wanting:
            session.questions.hear(self._changed, with_flowing)
            if moves and "motion" in session.wants:
                motion.queue(session.motions, moves, session.name or GAME)
        self._changed.clear()

    def _fan_out(self, deltas: list[Delta]) -> None:
        members = self._room.members
        game = members.get(GAME)
        queues = [session.changes for session in members.values() if session is not game]
        for delta in deltas:
            for_all, for_owner, for_game = self._encoder.by_role(delta)
            own = members[delta.owner].changes if delta.owner in members else None
            for queue in queues if for_all else ():
                if queue is not own:
                    queue.append(for_all)
            if for_owner and own is not None:
                own.append(for_owner)
            if game:
                game.changes.append(for_game)

    def _send(self, session: Session, display: str) -> None:
        name, now = session.name, self._simulation.now
        if name is not None and not session.needs_everything:
            session.update(now, display, self._wanted(session, name))
        elif name is not None and not session.ending:
            everything = self._everything(session, name)
            session.update(now, display, everything + self._wanted(session, name))
        for answer in session.answers:
            session.write(as_json(answer))
        session.answers = []
        if session.ending:
            session.write(as_json(session.ending.to_json()))
            session.is_finished = True

    def _everything(self, session: Session, name: str) -> str:
        """Queues the whole view, and gives the further keys of its update."""
        session.changes = [self._encoder.whole(d, name or None) for d in self._observer.everything()]
        session.display, session.day, session.motions, session.needs_everything = "", "", {}, False
        session.questions.reset(self.oracle.usual(name, session.wants))
        if self._motion and "motion" in session.wants:
            motion.queue(session.motions, self._motion.everything(), name)
        commands = {command.name: _outline(command) for command in self.oracle.commands_of(name)}
        rules = (
            f',"rules":{catalogue(self._simulation.rules, name == GAME)}' if "rules" in session.wants else ""
        )
        return f',"reset":true,"commands":{as_json(commands)}{rules}'

    def _new_day(self, session: Session) -> str:
        """As JSON, or "" if there is no news of it."""
        day = as_json(self.oracle.day(session.name or GAME)) if "day" in session.wants else ""
        return "" if day == session.day else day

    def _wanted(self, session: Session, name: str) -> str:
        """The keys for what it has asked for, where there is news of that."""
        text = ""
        if day := self._new_day(session):
            text, session.day = f',"day":{day}', day
        if session.motions:
            text += f',"motion":{as_json([*motion.to_entries(session.motions, self._simulation, name)])}'
            session.motions = {}
        if session.questions.stale and (answers := session.questions.news(name, self.oracle)):
            text += f',"answers":{as_json(answers)}'
        return text


def _outline(command: Command) -> dict[str, Any]:
    arguments = [{"name": name, "type": str(slot.type)} for name, slot in command.arguments.items()]
    return {"args": arguments, "by": command.by, "chat": command.chat or None}
