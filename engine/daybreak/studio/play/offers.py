"""What a player could send now, and why not the rest. It asks `check`, for the arguments worth trying."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from daybreak.lab.probe.arguments import Arguments
from daybreak.model import literals, types
from daybreak.model.errors import Refused, RuleError
from daybreak.model.problems import PackError
from daybreak.model.program import CONNECTING, Command
from daybreak.model.types import ListOf, MapOf, Quantity, Slot, Type
from daybreak.simulation import Simulation
from daybreak.studio.play.forms import read_argument

_CHECKS = 2_000  # for one command, or for one of its arguments


@dataclass(frozen=True)
class Offer:
    text: str  # a command's name, or an argument as it would be typed
    obstacle: str = ""
    arguments: tuple[str, ...] = ()  # of a command: some that would be accepted, or that come nearest


class Offers:
    def __init__(self, world: Simulation, player: str) -> None:
        self._world, self._player, self._rules = world, player, world.rules
        self._sampler = Arguments(world.rules, world.records)

    def commands(self) -> list[Offer]:
        """Those that are allowed come first."""
        door = "leave" if self._world.is_online(self._player) else "join"
        names = sorted(name for name in self._rules.commands if name not in CONNECTING or name == door)
        return sorted(map(self.command, names), key=lambda offer: bool(offer.obstacle))

    def command(self, name: str) -> Offer:
        command = self._rules.commands[name]
        obstacle, found = self._search(command, self._samples(command))
        return Offer(name, obstacle, tuple(map(_typed, found, (s.type for s in command.arguments.values()))))

    def arguments(self, name: str, index: int, typed: Sequence[str]) -> list[Offer]:
        """For one that has a list, given those before it. Those that would be accepted come first."""
        command = self._rules.commands[name]
        samples, slots = self._samples(command), list(command.arguments.items())
        for turn in range(index):
            with suppress(PackError):
                samples[turn] = [read_argument(self._rules, *slots[turn], typed[turn])]
        type, options = slots[index][1].type, samples[index]
        checks = max(_CHECKS // max(len(options), 1), 20)
        offers = [
            Offer(
                _typed(one, type),
                self._search(command, [*samples[:index], [one], *samples[index + 1 :]], checks)[0],
            )
            for one in options
        ]
        return sorted(offers, key=lambda offer: bool(offer.obstacle))

    def _samples(self, command: Command) -> list[list[Any]]:
        def fresh(word: str) -> Iterator[str]:
            """A text is most often the id of something new."""
            taken = {id for kind in self._rules.holders for id in self._world.records(kind)}
            return (id for n in range(1, len(taken) + 2) if (id := f"{word}{n}") not in taken)

        pairs = zip(command.arguments.items(), self._sampler.options(command.name), strict=True)
        return [[next(fresh(name))] if slot.type is types.TEXT else some for (name, slot), some in pairs]

    def _search(
        self, command: Command, samples: list[list[Any]], most: int = _CHECKS
    ) -> tuple[str, Sequence[Any]]:
        """Why none of these is accepted, told of the one that gets furthest. Empty if one is, or may be."""
        if command.name != "join" and (refusal := self._check(command, None)):
            return refusal.message, ()
        if lacking := [
            slot for slot, some in zip(command.arguments.values(), samples, strict=True) if not some
        ]:
            return f"There is no {types.present(lacking[0].type)} yet.", ()
        codes, furthest = [one.code for one in command.requirements], (-2, "", tuple[Any, ...]())
        for arguments in islice(tries := product(*samples), most):
            if not (refusal := self._check(command, arguments)):
                return "", arguments
            if (passed := codes.index(refusal.code) if refusal.code in codes else -1) > furthest[0]:
                furthest = passed, refusal.message, arguments
        return furthest[1] * (next(tries, None) is None), furthest[2]

    def _check(self, command: Command, arguments: Sequence[Any] | None) -> Refused | None:
        try:
            return self._world.check(self._player, command.name, arguments)
        except RuleError as error:
            return Refused(f"{error.rule} would fail. {error.problem.message}", "")


def is_listed(slot: Slot) -> bool:
    return types.present(slot.type) is types.SWITCH or bool(types.options(slot.type))


def _typed(data: Any, type: Type) -> str:
    type = types.present(type)
    if data is None or isinstance(data, bool):
        return str(data).lower()
    if isinstance(type, ListOf):
        return f"[{', '.join(_typed(item, type.item) for item in data)}]"
    if isinstance(type, MapOf):
        return f"{{{', '.join(f'{_typed(k, type.key)}: {_typed(v, type.item)}' for k, v in data.items())}}}"
    is_duration = isinstance(type, Quantity) and type.unit == "duration" and isinstance(data, int)
    return literals.show_duration(data) if is_duration else str(data)
