"""Works towards a command that is seldom accepted, as a player would: by reading why it is refused."""

import re
from dataclasses import dataclass
from random import Random
from typing import Any

from daybreak.lab.probe.day_ending import DayEnder
from daybreak.lab.probe.trials import NEW_DAY, WAITING, Send, Trial
from daybreak.model import types
from daybreak.model.program import CONNECTING
from daybreak.model.types import Kind
from daybreak.packs.nodes import Entries, as_text, listed
from daybreak.packs.ruleset import Rules

_MOST_TRIES = 500  # of any command in one pursuit
_TURNS = [60, 6, 2]  # for the goal, for a command that may help it, and for one that may help that
_WAITS = [1, 3, 10, 30]  # steps
_A_MONTH = 2_592_000_000


@dataclass(frozen=True)
class _Try:
    rank: int  # how many guards and requirements it got past
    move: Send | None = None  # None if there is nothing yet that it could name
    code: str = ""
    hints: frozenset[str] = frozenset()  # the words of the refusal and of the move itself


_ACCEPTED = _Try(1_000_000)


class Pursuit:
    def __init__(self, trial: Trial, ender: DayEnder | None, seed: int) -> None:
        self.trial, self.ender, self._random = trial, ender, Random(seed)
        self._tries_left = _MOST_TRIES
        self._hurdles: dict[str, dict[str, Entries]] = {}
        self._helps: dict[tuple[str, str], list[str]] = {}

    def pursue(self, command: str, hints: frozenset[str] = frozenset(), depth: int = 0) -> None:
        """Makes moves that bear on the refusal, and takes back any that leave the command further off."""
        trial, best = self.trial, self._closest(command, None, hints)
        for _ in range(_TURNS[depth] if depth < len(_TURNS) else 0):
            if best is _ACCEPTED or self._tries_left <= 0 or not (helps := self._what_helps(command, best)):
                return
            before, help = trial.bookmark(), self._random.choice(helps)
            if help == WAITING:
                trial.wait(_A_MONTH, self._random.choice(_WAITS))
            elif help != NEW_DAY:
                self.pursue(help, best.hints, depth + 1)
            elif self.ender and trial.connected:
                self.ender.end_day(trial)
            if (latest := self._closest(command, best.move, hints)).rank < best.rank:
                trial.go_back(before)
            else:
                best = latest

    def _closest(self, command: str, known: Send | None, hints: frozenset[str]) -> _Try:
        """Of the best move so far and a few new ones, that which gets furthest."""
        trial, best = self.trial, _Try(-2)
        options, connected = trial.options(command), trial.connected
        if not (connected and all(options)):
            return best
        hurdles = list(self._hurdles_of(command))
        for turn in range(4 if options else 2):
            sender, *arguments = (self._choose(among, hints) for among in [connected, *options])
            move = known if known and not turn else Send(sender, command, tuple(arguments))
            self._tries_left -= 1
            if trial.send(move):
                return _ACCEPTED
            code = trial.refusal.code
            if (rank := hurdles.index(code) if code in hurdles else -1) > best.rank:
                words = re.findall(r"\w+", f"{trial.refusal} {move.player} {move.arguments}")
                best = _Try(rank, move, code, frozenset(words))
        return best

    def _choose(self, among: list[Any], hints: frozenset[str]) -> Any:
        hinted = [option for option in among if isinstance(option, str) and option in hints]
        return self._random.choice(hinted if hinted and self._random.random() < 0.9 else among)

    def _hurdles_of(self, command: str) -> dict[str, Entries]:
        """The guards and requirements in order, by the codes of their refusals."""
        if command not in self._hurdles:
            tree = self.trial.rules.tree
            self._hurdles[command] = found = {name.text: guard for name, guard in tree.definitions("guards")}
            written = listed(tree.mapping("commands").mapping(command).values.get("requires"))
            for number, item in enumerate(written, 1):
                assert isinstance(item, Entries)
                named = {name: value for name, value in item.values.items() if isinstance(value, Entries)}
                found |= named or {f"requirement_{number}": item}
        return self._hurdles[command]

    def _what_helps(self, command: str, best: _Try) -> list[str]:
        """What has been seen to change the state that the refusal hangs on."""
        if (command, best.code) not in self._helps:
            rules, writes = self.trial.rules, self.trial.reached.writes
            kinds, hurdle = _kinds_named(rules, command), self._hurdles_of(command).get(best.code)
            lets = rules.tree.mapping("commands").mapping(command).mapping("let")
            wanted = _read_by(rules, hurdle.text("that"), lets) if hurdle else {kind.exists for kind in kinds}
            others = [name for name in rules.commands if name not in (command, *CONNECTING)]
            helps = [name for name in [*others, WAITING, NEW_DAY] if writes[name] & wanted]
            if hurdle:  # a thing may need tending before time does anything for it
                helps += [name for name in others if _kinds_named(rules, name) & kinds]
            self._helps[command, best.code] = helps or [WAITING, NEW_DAY, *others]
        return self._helps[command, best.code]


def _kinds_named(rules: Rules, command: str) -> set[Kind]:
    slots = rules.commands[command].arguments.values()
    groups = (group for slot in slots for group in types.options(slot.type))
    return {group for group in groups if isinstance(group, Kind) and group.holds_things}


def _read_by(rules: Rules, condition: str, lets: Entries) -> set[str]:
    """The attributes that a condition may read, going by its words. One too many does no harm."""
    vocabulary, found = rules, set()
    for word in re.findall(r"\w+", condition):
        for member in (kind.members[word] for kind in vocabulary.holders if word in kind.members):
            found |= rules.reads_of(member)
        if word in vocabulary.formulas:
            found |= vocabulary.formulas[word].traits.reads
        elif word in vocabulary.kinds:
            found.add(vocabulary.kinds[word].exists)
        elif word in vocabulary.sharing:
            found.add(vocabulary.sharing[word].flag)
        elif word in lets:
            found |= _read_by(rules, as_text(lets.values[word]), lets.without(word))
    return found
