"""Carries out a play in a world: turns what the players mean to do into moves that the rules accept."""

from daybreak.lab.probe.day_ending import DayEnder
from daybreak.lab.probe.plays import Ask, Connect, EndDays, Given, Intent, Linger, Play, Pursue
from daybreak.lab.probe.pursuit import Pursuit
from daybreak.lab.probe.trials import Send, Trial
from daybreak.model.program import CONNECTING

_WORK_A_PLAY = 10_000  # after which no more time passes in it
_MOST_TRIES = 40


class Actor:
    def __init__(self, trial: Trial, cast: list[str], ender: DayEnder | None) -> None:
        self.trial, self.cast, self.ender = trial, cast, ender
        self._most_work = trial.reached.work + _WORK_A_PLAY
        self._last_day = 0
        self._guards = trial.rules.tree.mapping("guards")
        self._habits: list[Ask] = []

    def act(self, play: Play) -> None:
        """Raises `RuleError` or `Stuck`."""
        trial, self._habits, self._last_day = self.trial, play.habits, self.trial.day + play.days
        for player in self.cast[: play.players]:
            trial.send(Send(player, "join"))
        for intent in play.intents:
            self._carry_out(intent)
        if self.ender and trial.connected:
            self.ender.end_day(trial)

    def _carry_out(self, intent: Intent) -> None:
        trial = self.trial
        if isinstance(intent, Ask | EndDays | Pursue) and not trial.connected:
            self._connect(Connect(len(trial.trail), joins=True))
        match intent:
            case Connect():
                self._connect(intent)
            case Ask():
                for turn in range(intent.times):
                    if not self._ask(intent, turn * intent.stride):
                        break
            case Linger() if self._has_time:
                trial.wait(intent.milliseconds, intent.most_steps)
            case EndDays():
                for _ in range(max(min(intent.days, self._last_day - trial.day), 1)):
                    if not (self.ender and trial.connected and self._has_time):
                        break
                    self.ender.end_day(trial, intent.by_waiting)
                    for habit in self._habits:
                        self._ask(habit, trial.day, most_tries=3)
            case Pursue():
                commands = sorted(trial.rules.commands.keys() - CONNECTING.keys())
                commands.sort(key=trial.reached.commands.__getitem__)
                Pursuit(trial, self.ender, intent.seed).pursue(commands[intent.rarity % len(commands)])

    @property
    def _has_time(self) -> bool:
        return self.trial.reached.work < self._most_work

    def _connect(self, intent: Connect) -> None:
        connected = self.trial.connected
        if able := [player for player in self.cast if (player in connected) != intent.joins]:
            self.trial.send(Send(able[intent.who % len(able)], "join" if intent.joins else "leave"))

    def _ask(self, ask: Ask, shift: int, most_tries: int = _MOST_TRIES) -> bool:
        """Where it is refused, the next arguments and the next player are tried: few pairs fit by chance."""
        trial, connected = self.trial, self.trial.connected
        options = trial.options(ask.command)
        if not (connected and all(options)):
            return False
        for turn in range(min(max([len(connected), *map(len, options)]), most_tries)):
            arguments = tuple(
                pick.value
                if isinstance(pick, Given) and not turn
                else among[((0 if isinstance(pick, Given) else pick) + shift + turn) % len(among)]
                for pick, among in zip(ask.picks, options, strict=True)
            )
            if trial.send(Send(connected[(ask.who + turn) % len(connected)], ask.command, arguments)):
                return True
            if trial.refusal.code in self._guards and turn + 1 >= len(connected):  # a guard sees no arguments
                break
        return False
