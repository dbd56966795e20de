"""What goes out at the end of a turn, to whom and in what order."""

from typing import Any

from daybreak.host import limits, notices
from daybreak.host.live import LiveWorld
from daybreak.host.messages import GAME
from daybreak.host.sessions import Room, Session
from daybreak.model.program import CONNECTING, Command
from daybreak.model.values import as_json
from daybreak.runtime.clocks import NEVER, Moment


class Bulletin:
    """Whoever waits for an answer is told at once. Others' news gathers, which saves many sends."""

    def __init__(self, live: LiveWorld, room: Room) -> None:
        self._live, self._room = live, room
        self.due: Moment = NEVER  # by the steady clock: when gathered news has to go out

    def publish(self, now: int, has_time_stepped: bool) -> None:
        live, members = self._live, self._room.members
        newcomers = [session for session in members.values() if session.needs_everything]
        self._hand_out_changes(with_flowing=has_time_stepped or bool(newcomers))
        halted = live.halt and notices.halt_banner(live.halt)
        for_players, for_game = (
            as_json(live.view.display(all) | {"halted": halted}) for all in (False, True)
        )
        self.due = NEVER
        for session in [*members.values(), *self._room.departing]:
            display = for_game if session.name == GAME else for_players
            has_news = session.events or session.changes or session.display != display
            is_urgent = session.answers or session.needs_everything or session.ending
            if is_urgent or (has_news and now >= session.next_update):
                self._send(session, display)
                session.next_update = now + limits.UPDATE_GAP
            elif has_news and session.next_update < self.due:
                self.due = session.next_update
        self._room.departing.clear()

    def _hand_out_changes(self, with_flowing: bool) -> None:
        members = self._room.members
        for news in self._live.view.refresh(with_flowing):
            for name, session in members.items() if news.for_all else ():
                if name != GAME and name != news.owner:
                    session.changes.append(news.for_all)
            if news.for_owner and news.owner in members:
                members[news.owner].changes.append(news.for_owner)
            if GAME in members:
                members[GAME].changes.append(news.for_game)

    def _send(self, session: Session, display: str) -> None:
        now = self._live.engine.world.now
        if session.name is not None and not session.needs_everything:
            session.update(now, display)
        elif session.name is not None and not session.ending:
            session.changes, session.display = self._live.view.everything(session.name), ""
            session.update(now, display, f',"reset":true,"commands":{as_json(self._commands(session.name))}')
            session.needs_everything = False
        for answer in session.answers:
            session.say(as_json(answer))
        session.answers = []
        if session.ending:
            session.say(as_json(session.ending.to_json()))
            session.has_said_all = True

    def _commands(self, name: str) -> dict[str, Any]:
        return {
            command.name: _outline(command)
            for command in self._live.engine.rules.commands.values()
            if command.name not in CONNECTING and (name == GAME or command.by != "game")
        }


def _outline(command: Command) -> dict[str, Any]:
    arguments = [{"name": name, "type": str(slot.type)} for name, slot in command.arguments.items()]
    return {"args": arguments, "by": command.by, "chat": command.chat or None}
