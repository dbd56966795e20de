"""Plays a bot for one player. While nothing that it could act on changes, its looks are skipped."""

from math import inf
from typing import Any, Protocol

from daybreak.lab.agenda import Agenda
from daybreak.model import literals
from daybreak.model.errors import Refused, RuleError, failure
from daybreak.model.ir import Function
from daybreak.model.program import Bot, Outlook, Try
from daybreak.simulation import Simulation, Step

_LOOK_COST = 100


class Stage(Protocol):
    """What a bot needs of the runner."""

    simulation: Simulation
    agenda: Agenda

    def charge(self, work: int) -> None: ...

    def check_work(self) -> None: ...

    def send_first(self, player: str, source: Try, options: list[list[Any]]) -> list[Refused] | None:
        """Gives None once one is accepted, or else why each was refused."""


class Actor:
    def __init__(self, player: str, bot: Bot, stage: Stage) -> None:
        self.player, self.bot, self._stage, self._simulation = player, bot, stage, stage.simulation
        self.due: float = 0  # its first visit only finds the time of its first look
        self._look: int | None = None  # the next, whether or not it is skipped
        self._interval = 0
        self._sent: list[str] = []  # at the look that is under way
        self._idle_until: float = 0  # no look before then can send anything, unless a step wakes it
        members = self._simulation.rules.player.members
        self._reads = {members["online"].attribute, members["admin"].attribute}.union(
            bot.outlook.reads, *(one.outlook.reads for one in bot.tries)
        )

    def visit(self) -> bool:
        """It sends one command at a time, so that a wait can end between two of one look."""
        now, took_a_step = self._simulation.now, False
        self._stage.charge(_LOOK_COST)
        self._stage.check_work()
        if self._look is not None and now >= self._idle_until:
            self._look, self._idle_until = now, 0
            took_a_step = self._send_one()
        if not took_a_step or len(self._sent) == self.bot.at_most:
            self._plan_next_look()
        return took_a_step

    def hear(self, step: Step) -> None:
        if self._idle_until and any(attribute in self._reads for _, attribute, _ in step.changes):
            self._idle_until = 0
            self.due = self._first_look_from(self._simulation.now + self._stage.agenda.has_passed(self))

    def _send_one(self) -> bool:
        is_foreseeable = True
        for one in self.bot.tries:
            if one.command == "join" and "leave" in self._sent:  # or it would come and go until `at_most`
                is_foreseeable = False
                continue
            options, has_drawn = self._ask(one.function, one.word)
            if (refusals := self._stage.send_first(self.player, one, options)) is None:
                self._sent.append(one.command)
                return True
            if has_drawn or not all(_is_foreseen(one, refusal) for refusal in refusals):
                is_foreseeable = False
        if is_foreseeable:
            self._idle_until = min([self._holds_until(one.outlook) for one in self.bot.tries], default=inf)
        return False

    def _plan_next_look(self) -> None:
        self._sent.clear()
        length, has_drawn = self._ask(self.bot.every)
        if fault := literals.interval_fault(length):
            raise failure(f"bots.{self.bot.name}", self.bot.place, fault)
        self._interval = int(length)
        self.due = self._look = self._simulation.now + self._interval
        if self._idle_until > self.due and not has_drawn:
            self.due = self._first_look_from(min(self._idle_until, self._holds_until(self.bot.outlook)))

    def _first_look_from(self, moment: float) -> float:
        assert self._look is not None
        if moment == inf:
            return inf
        return self._look - min(0, (self._look - int(moment)) // self._interval) * self._interval

    def _ask(self, function: Function, word: str = "") -> tuple[Any, bool]:
        """Its value, and whether it drew chance. A draw depends on the moment, and not on earlier looks."""
        simulation = self._simulation
        if function.traits.random:
            # Without the bot's name, so that two bots that are compared have like luck.
            stream = f"bots {self.player} {word} {simulation.now} {len(self._sent)}"
            answer = simulation.rehearse(function, stream, self.player)
        else:
            answer = simulation.run(function, "", self.player), False
        self._stage.charge(function.traits.cost + simulation.spent)
        return answer

    def _holds_until(self, outlook: Outlook) -> float:
        if not outlook.forecast:
            return inf if outlook.is_known else 0
        try:
            return self._simulation.next_turn(outlook.forecast, "", self.player) or inf
        except RuleError:  # it asks the requirements even of a command that the engine refuses before them
            return 0
        finally:
            self._stage.charge(outlook.forecast.traits.cost + self._simulation.spent)


def _is_foreseen(source: Try, refusal: Refused) -> bool:
    """No outlook covers the engine's checks of arguments, or what may keep a newcomer out."""
    if source.command == "join":
        return refusal.code == "away"
    return refusal.code not in ("bad_arguments", "not_owner")
