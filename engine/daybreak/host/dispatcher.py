"""The way of a command or chat line: whether it is new, whether its sender may give it, and its answer."""

from collections.abc import Callable
from typing import Any

from daybreak.host import chat
from daybreak.host.live import LiveWorld
from daybreak.host.messages import GAME, CommandRequest, Fault
from daybreak.host.receipts import Receipts
from daybreak.host.sessions import Session, rate_limit_of
from daybreak.model.errors import Refused, RuleError, Undone
from daybreak.model.program import CONNECTING
from daybreak.model.sight import Sights


class Dispatcher:
    def __init__(self, live: LiveWorld, day_of: Callable[[str], int | None]) -> None:
        self._live, self._day_of = live, day_of
        self._receipts: dict[str | None, Receipts] = {}

    def receipts(self, session: Session) -> Receipts:
        assert session.name is not None
        if (name := session.name) not in self._receipts:
            self._receipts[name] = Receipts(name, rate_limit_of(name).at_once, self._live.simulation.memo)
        return self._receipts[name]

    def answer(self, session: Session, request: CommandRequest) -> dict[str, Any]:
        """Raises `Fault` or `Undone` if there is no verdict, which leaves the id unused."""
        assert session.name is not None
        receipts = self.receipts(session)
        if earlier := receipts.earlier(request):
            return earlier.answer(is_resend=True)
        receipt = receipts.draft(request)
        try:
            self._send(session.name, *self._allowed(session.name, request), receipts.as_memo(receipt))
        except Refused as refusal:
            receipt = receipts.draft(request, refusal)
            self._live.remember(receipts.as_memo(receipt))
        receipts.keep(receipt)
        return receipt.answer()

    def _send(
        self, sender: str, player: str, name: str, arguments: list[Any], receipt: dict[str, Any]
    ) -> None:
        try:
            self._live.send(player, name, arguments, receipt)
        except Refused as refusal:
            rules = self._live.simulation.rules
            is_secretive = f"commands.{rules.current('commands', name)}" in Sights.of(rules).hidden_owners
            if refusal.code == "bad_arguments" and sender != GAME and is_secretive:  # it may quote a bound
                raise Refused("These arguments are not allowed.", refusal.code) from None
            raise

    def _allowed(self, sender: str, request: CommandRequest) -> tuple[str, str, list[Any]]:
        """The player, the command and its arguments. Whether they are an admin is the engine's to check."""
        commands, player = self._live.simulation.rules.commands, request.player or sender
        if player == GAME:
            raise Fault("bad_message", "The game has to say for which `player` this is.", request.id)
        if sender not in (GAME, player):
            raise Refused("You can act only as yourself.", "not_yourself")
        name, arguments = request.words, request.arguments
        if arguments is None:
            command, arguments = chat.read_line(
                request.words, commands.values(), self._live.simulation.players
            )
            name = command.name
        if name in CONNECTING:
            raise Refused("Players join by signing in, and leave by disconnecting.", "host_only")
        if sender != GAME and name in commands and commands[name].by == "game":
            raise Refused("Only the game can do that.", "game_only")
        if request.day is not None and self._day_of(sender) not in (None, request.day):
            raise Refused("This came too late: the day that it was meant for has ended.", "stale")
        return player, name, arguments


def fault_for(error: Undone, id: int | None = None) -> Fault:
    """The error's own words quote the state and name files, so they are left to a notice."""
    if isinstance(error, RuleError):
        return Fault("failed", "A rule failed, and nothing was changed.", id)
    return Fault("not_saved", "The world cannot be saved. Send this again later, as it is.", id)
