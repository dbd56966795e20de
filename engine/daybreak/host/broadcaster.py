"""What goes out at the end of a turn, to whom and in what order."""

from math import inf
from typing import Any

from daybreak.host import limits, notices
from daybreak.host.encoder import DeltaEncoder
from daybreak.host.messages import GAME
from daybreak.host.sessions import Room, Session
from daybreak.model.errors import Undone
from daybreak.model.program import CONNECTING, Command
from daybreak.model.values import as_json
from daybreak.simulation import Delta, Simulation


class Broadcaster:
    """Whoever waits for an answer is updated at once. Others' updates are merged, which saves many sends."""

    def __init__(self, simulation: Simulation, room: Room) -> None:
        self._simulation, self._room = simulation, room
        self.due = inf  # by the steady clock: when an update that was held back has to go out
        self.reset()
        simulation.subscribe(on_step=lambda step: self._observer.hear(step))

    def reset(self) -> None:
        """After a change of rules, everyone gets the whole state again."""
        self._observer, self._encoder = self._simulation.observer(), DeltaEncoder()
        self._flowed_at = -limits.FLOWING_GAP
        for session in self._room.members.values():
            session.needs_everything = True

    def publish(self, now: int, has_time_stepped: bool, halt: Undone | None) -> None:
        members = self._room.members.values()
        self._fan_out(self._refresh(has_time_stepped or any(s.needs_everything for s in members)))
        halted = halt and notices.halt_banner(halt)
        for_players, for_game = (
            as_json(self._observer.display(is_for_game) | {"halted": halted}) for is_for_game in (False, True)
        )
        self.due = inf
        for session in [*members, *self._room.closing]:
            display = for_game if session.name == GAME else for_players
            is_behind = session.events or session.changes or session.display != display
            is_urgent = session.answers or session.needs_everything or session.ending
            if is_urgent or (is_behind and now >= session.next_update):
                self._send(session, display)
                session.next_update = now + limits.UPDATE_GAP
            elif is_behind and session.next_update < self.due:
                self.due = session.next_update
        self._room.closing.clear()

    def _refresh(self, with_flowing: bool) -> list[Delta]:
        """What moves with time alone is read when asked for, or after a while."""
        now = self._simulation.now
        if with_flowing := with_flowing or now - self._flowed_at >= limits.FLOWING_GAP:
            self._flowed_at = now
        return self._observer.refresh(with_flowing)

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
            session.update(now, display)
        elif name is not None and not session.ending:
            session.changes = [self._encoder.whole(d, name or None) for d in self._observer.everything()]
            session.display, session.needs_everything = "", False
            session.update(now, display, f',"reset":true,"commands":{as_json(self._commands(name))}')
        for answer in session.answers:
            session.write(as_json(answer))
        session.answers = []
        if session.ending:
            session.write(as_json(session.ending.to_json()))
            session.is_finished = True

    def _commands(self, name: str) -> dict[str, Any]:
        return {
            command.name: _outline(command)
            for command in self._simulation.rules.commands.values()
            if command.name not in CONNECTING and (name == GAME or command.by != "game")
        }


def _outline(command: Command) -> dict[str, Any]:
    arguments = [{"name": name, "type": str(slot.type)} for name, slot in command.arguments.items()]
    return {"args": arguments, "by": command.by, "chat": command.chat or None}
