"""Plays a bot for one player. A try is not asked again while nothing that it depends on changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

from daybreak.lab.agenda import Agenda
from daybreak.lab.journal import Journal
from daybreak.lab.timeline import Entry
from daybreak.model import literals
from daybreak.model.errors import Refused, RuleError, failure
from daybreak.model.ir import Function
from daybreak.model.program import Bot, Outlook, Try
from daybreak.recording.moves import Send
from daybreak.recording.writer import StepWriter
from daybreak.simulation import Simulation, Step

_LOOK_COST, _REFUSAL_COST = 100, 500
_MISSES_BEFORE_A_FORECAST = 2  # which costs several looks, and is wasted if a step soon disturbs it


class Stage:
    """Where the bots of one playing send their commands."""

    def __init__(self, simulation: Simulation, journal: Journal, agenda: Agenda) -> None:
        self.simulation, self.journal, self.agenda = simulation, journal, agenda
        self.trying: tuple[str, Try] | None = None  # the player and the try, while a command is sent
        self.on_try: Callable[[str, Try, list[Refused], Entry | None], None] | None = None  # hears every try
        self._texts: dict[tuple[str, str, str], str] = {}  # of the timeline, where most come again and again

    def send_first(self, player: str, source: Try, options: list[list[Any]]) -> list[Refused] | None:
        """Gives None once one is accepted, or else why each was refused."""
        journal, refusals, entry = self.journal, list[Refused](), None
        moment, line = journal.moment(), len(journal.entries)  # a command's line comes before its events
        for arguments in options:
            self.trying = player, source
            try:
                self.simulation.send(player, source.command, arguments)
            except Refused as refusal:
                refusals.append(refusal)
                journal.charge(_REFUSAL_COST)
                journal.check_work()
            else:
                sent = Send(player, source.command, tuple(arguments))
                journal.insert(line, entry := Entry(moment, "bot", self._text_of(sent, source), sent=sent))
                break
            finally:
                self.trying = None
        if self.on_try:
            self.on_try(player, source, refusals, entry)
        return None if entry else refusals

    def _text_of(self, sent: Send, source: Try) -> str:
        if (key := (sent.player, source.name, repr(sent.arguments))) not in self._texts:
            _, bot, word = source.name.split(".")
            self._texts[key] = f"{self._writer.step(sent)}   ({bot}: {word})"
        return self._texts[key]

    @cached_property
    def _writer(self) -> StepWriter:
        return StepWriter(self.simulation.rules)


@dataclass(slots=True)
class _Prospect:
    """What is known of one try."""

    source: Try
    reads: frozenset[str]
    idle_until: float = 0  # it can send nothing before then, unless a step changes what it reads
    misses: int = 0  # since such a step


class Actor:
    def __init__(self, player: str, bot: Bot, stage: Stage) -> None:
        self.player, self.bot, self._stage = player, bot, stage
        self._simulation, self._journal = stage.simulation, stage.journal
        self.due: float = 0  # its first visit only finds the time of its first look
        self._look = self._interval = 0  # when the next is, skipped or not, and how far apart they are
        self._sent: list[str] = []  # at the look that is under way
        members = self._simulation.rules.player.members
        # The engine itself asks for these two.
        standing = {members["online"].attribute, members["admin"].attribute}
        self._prospects = [_Prospect(one, one.outlook.reads | standing) for one in bot.tries]
        self._reads = bot.outlook.reads.union(*(prospect.reads for prospect in self._prospects))

    def visit(self) -> bool:
        """It sends one command at a time, so that a wait can end between two of one look."""
        self._journal.charge(_LOOK_COST)
        if self._journal.is_out_of_work:
            return True  # for the wait to say so
        self._look = self._simulation.now
        took_a_step = bool(self._interval) and self._send_one()
        if not took_a_step or len(self._sent) == self.bot.at_most:
            self._plan_next_look()
        return took_a_step

    def hear(self, step: Step) -> None:
        if changed := self._reads.intersection([attribute for _, attribute, _ in step.changes]):
            for prospect in self._prospects:
                if not changed.isdisjoint(prospect.reads):
                    prospect.idle_until = prospect.misses = 0
            if self.due > self._look:
                self.due = self._first_look_from(self._simulation.now + self._stage.agenda.has_passed(self))

    def _send_one(self) -> bool:
        now, is_observed = self._look, self._stage.on_try is not None
        for prospect in self._prospects:
            one = prospect.source
            if prospect.idle_until > now and not is_observed:
                continue
            if one.command == "join" and "leave" in self._sent:  # or it would come and go until `at_most`
                continue
            options, has_drawn = self._ask(one.function, one.word)
            refusals = self._stage.send_first(self.player, one, options) if options or is_observed else []
            if refusals is None:
                self._sent.append(one.command)
                return True
            if not has_drawn and all(_is_foreseen(one, refusal) for refusal in refusals):
                prospect.misses += 1
                if not one.outlook.forecast or prospect.misses >= _MISSES_BEFORE_A_FORECAST:
                    prospect.idle_until = self._holds_until(one.outlook)
        return False

    def _plan_next_look(self) -> None:
        self._sent.clear()
        has_drawn = False
        if not (self._interval and self.bot.every.traits.is_constant):
            length, has_drawn = self._ask(self.bot.every)
            if fault := literals.interval_fault(length):
                raise failure(f"bots.{self.bot.name}", self.bot.place, fault)
            self._interval = int(length)
        self.due = self._look = self._look + self._interval
        idle_until = min([prospect.idle_until for prospect in self._prospects])
        if idle_until > self.due and not has_drawn:
            self.due = self._first_look_from(min(idle_until, self._holds_until(self.bot.outlook)))

    def _first_look_from(self, moment: float) -> float:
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
        self._journal.charge(function.traits.cost + simulation.spent)
        return answer

    def _holds_until(self, outlook: Outlook) -> float:
        if not outlook.forecast:
            return inf if outlook.is_known else 0
        try:
            return self._simulation.next_turn(outlook.forecast, "", self.player) or inf
        except RuleError:  # it asks the requirements even of a command that the engine refuses before them
            return 0
        finally:
            self._journal.charge(outlook.forecast.traits.cost + self._simulation.spent)


def _is_foreseen(source: Try, refusal: Refused) -> bool:
    """No outlook covers the engine's checks of arguments, or what may keep a newcomer out."""
    if source.command == "join":
        return refusal.code == "away"
    return refusal.code not in ("bad_arguments", "not_owner")
