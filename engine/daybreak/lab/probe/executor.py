"""Carries out a play in a world: turns what the players mean to do into moves that the rules accept."""

from daybreak.lab.probe.day_planner import DayPlanner
from daybreak.lab.probe.goal_search import GoalSearch
from daybreak.lab.probe.plays import Ask, Connect, EndDays, Given, Intent, Linger, Play, Seek
from daybreak.lab.probe.trial import Trial
from daybreak.model.program import CONNECTING
from daybreak.recording.moves import Send

_WORK_A_PLAY = 10_000  # after which no more time passes in it
_MOST_TRIES = 40


class Executor:
    def __init__(self, trial: Trial, cast: list[str], planner: DayPlanner | None) -> None:
        self.trial, self.cast, self.planner = trial, cast, planner
        self._most_work = trial.reached.work + _WORK_A_PLAY
        self._last_day = 0
        self._habits: list[Ask] = []

    def act(self, play: Play) -> None:
        """Raises `RuleError` or `Stuck`."""
        trial, self._habits, self._last_day = self.trial, play.habits, self.trial.day + play.days
        for player in self.cast[: play.players]:
            trial.send(Send(player, "join"))
        for intent in play.intents:
            self._carry_out(intent)
        if self.planner and trial.online:
            self.planner.end_day(trial)

    def _carry_out(self, intent: Intent) -> None:
        trial = self.trial
        if isinstance(intent, Ask | EndDays | Seek) and not trial.online:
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
                    if not (self.planner and trial.online and self._has_time):
                        break
                    self.planner.end_day(trial, intent.by_waiting)
                    for habit in self._habits:
                        self._ask(habit, trial.day, most_tries=3)
            case Seek():
                commands = sorted(trial.rules.commands.keys() - CONNECTING.keys())
                commands.sort(key=trial.reached.commands.__getitem__)
                GoalSearch(trial, self.planner, intent.seed).seek(commands[intent.rarity % len(commands)])

    @property
    def _has_time(self) -> bool:
        return self.trial.reached.work < self._most_work

    def _connect(self, intent: Connect) -> None:
        online = self.trial.online
        if able := [player for player in self.cast if (player in online) != intent.joins]:
            self.trial.send(Send(able[intent.who % len(able)], "join" if intent.joins else "leave"))

    def _ask(self, ask: Ask, shift: int, most_tries: int = _MOST_TRIES) -> bool:
        """Where it is refused, the next arguments and the next player are tried: few pairs fit by chance."""
        trial, online = self.trial, self.trial.online
        options = trial.options(ask.command)
        if not (online and all(options)):
            return False
        guards = [guard.code for guard in trial.rules.commands[ask.command].guards]
        for turn in range(min(max([len(online), *map(len, options)]), most_tries)):
            arguments = tuple(
                pick.value
                if isinstance(pick, Given) and not turn
                else among[((0 if isinstance(pick, Given) else pick) + shift + turn) % len(among)]
                for pick, among in zip(ask.picks, options, strict=True)
            )
            if trial.send(Send(online[(ask.who + turn) % len(online)], ask.command, arguments)):
                return True
            if trial.refusal in guards and turn + 1 >= len(online):  # a guard sees no arguments
                break
        return False
