"""What a client wants to be kept told: whether a command is allowed, and what a formula comes to.

A question is asked of the world again only when something that it reads has changed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from daybreak.host import limits
from daybreak.host.messages import GAME, Ask, Fault
from daybreak.model import limits as world_limits
from daybreak.model import types
from daybreak.model.errors import RuleError
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake, unknown
from daybreak.model.program import CONNECTING, Command
from daybreak.model.sight import Sight, Sights
from daybreak.model.types import Kind, Type
from daybreak.model.values import JsonReader, Record, as_json, to_json
from daybreak.simulation import Simulation

_NO_ANSWER: Any = object()


@dataclass(eq=False)
class _Question:
    ask: Ask
    answer: Any = _NO_ANSWER  # as it was last told
    reads: frozenset[str] = frozenset()
    flows: bool = False


class Oracle:
    """Answers for one set of rules. What it tells a player depends on nothing that they may not see."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation, self._rules = simulation, simulation.rules
        self._sights, self._formulas = Sights.of(self._rules), self._rules.formulas
        # Whether an argument names something, and whose that is.
        self._naming = frozenset(
            {kind.exists for kind in self._rules.holders}
            | {row.flag for row in self._rules.sharing.values()}
            | {kind.members["owner"].attribute for kind in self._rules.holders if kind.holds_things}
        )

    def commands_of(self, name: str) -> list[Command]:
        commands = self._rules.commands.values()
        return [one for one in commands if one.name not in CONNECTING and (name == GAME or one.by != "game")]

    def day(self, name: str) -> int | None:
        """The view's count of days, if it has one that they may see."""
        days = self._rules.view.days
        with suppress(RuleError):
            return self.simulation.day() if days and self._may_read(name, days, []) else None
        return None

    def usual(self, name: str, wants: frozenset[str]) -> Iterator[Ask]:
        """Those that take no asking."""
        if "allowed" in wants and name != GAME:
            yield from (Ask("command", command.name, None) for command in self.commands_of(name))
        for formula, function in self._formulas.items() if "formulas" in wants else ():
            if not function.parameters and self._may_read(name, function, []):
                yield Ask("formula", formula, [])

    def check(self, name: str, ask: Ask) -> None:
        if ask.of == "command" and name == GAME:
            raise Fault("bad_message", "Only a player can ask whether a command is allowed.")
        known = self._formulas if ask.of == "formula" else [one.name for one in self.commands_of(name)]
        if ask.name not in known:
            raise Fault("bad_message", unknown(ask.of, ask.name[:100], known).message)

    def answer(self, name: str, ask: Ask) -> tuple[dict[str, Any], Sight]:
        """A reload may have taken away what was asked about."""
        found: dict[str, Any]
        if ask.of == "formula":
            found, sight = self._value(name, self._formulas.get(ask.name), ask.arguments or [])
        else:
            found, sight = self._refusal(name, self._rules.commands.get(ask.name), ask)
        return found, sight._replace(reads=sight.reads | self._naming) if ask.arguments else sight

    def _refusal(self, name: str, command: Command | None, ask: Ask) -> tuple[dict[str, Any], Sight]:
        sight, arguments, refusal = Sight(), ask.arguments, None
        if command:
            wanted = [slot.type for slot in command.arguments.values()]
            arguments = arguments if wanted else arguments or []
            sight = self._sights.of_command(
                command, None if arguments is None else self._owned(name, wanted, arguments)
            )
        with suppress(RuleError):
            refusal = self.simulation.check(name, ask.name, arguments)
        if refusal and (sight.is_whole or refusal.code in sight.refusals):
            return {"refusal": {"code": refusal.code, "message": refusal.message}}, sight
        return {"refusal": None}, sight

    def _value(
        self, name: str, function: Function | None, data: Sequence[Any]
    ) -> tuple[dict[str, Any], Sight]:
        if not function or len(data) != len(function.parameters):
            return {"error": "There is no such formula, with that many arguments."}, Sight()
        sight = Sight(frozenset(function.traits.reads), bool(function.traits.flowing))
        if not self._may_read(name, function, data):
            return {"error": "This draws on chance, or reads what you may not see."}, Sight()
        kinds = {kind: self.simulation.records(kind) for kind in self._rules.holders}
        reader = JsonReader(self._rules.day, kinds, self._rules.current)
        try:
            value = self.simulation.run(function, *map(reader.read, data, function.parameters.values()))
        except Mistake as mistake:
            return {"error": mistake.message}, sight
        except RuleError:
            return {"error": "This cannot be worked out now."}, sight
        return {"value": to_json(value, function.type)}, sight

    def _may_read(self, name: str, function: Function, data: Sequence[Any]) -> bool:
        if function.traits.random:
            return False
        owned = self._owned(name, list(function.parameters.values()), data)
        return name == GAME or self._sights.of_function(function, owned).is_whole

    def _owned(self, name: str, wanted: list[Type], data: Sequence[Any]) -> tuple[bool, ...]:
        """For each argument, whether it is the player or one of their things."""

        def is_owned(type: Type, id: Any) -> bool:
            kind = types.present(type)
            record = isinstance(kind, Kind) and isinstance(id, str) and self.simulation.records(kind).get(id)
            if isinstance(record, Record) and record.type.holds_things:
                record = self.simulation.read(record, record.type.members["owner"])
            return isinstance(record, Record) and record.id == name

        return tuple(map(is_owned, wanted, [*data, *[None] * len(wanted)]))


class Questions:
    """One connection's."""

    def __init__(self) -> None:
        self._usual: list[_Question] = []
        self._asked: dict[str, _Question] = {}
        self.stale: dict[_Question, None] = {}
        self.flow = False  # whether time alone can change an answer

    def __bool__(self) -> bool:
        return bool(self._usual or self._asked)

    @property
    def _all(self) -> list[_Question]:
        return [*self._usual, *self._asked.values()]

    def reset(self, usual: Iterator[Ask]) -> None:
        """The client has forgotten every answer."""
        self._usual = [*map(_Question, usual)]
        self._asked = {key: _Question(question.ask) for key, question in self._asked.items()}
        self.stale = dict.fromkeys(self._all)

    def add(self, ask: Ask) -> None:
        key = as_json([ask.of, ask.name, ask.arguments])
        if earlier := self._asked.pop(key, None):
            self.stale.pop(earlier, None)
        if not ask.stop:
            if len(self._asked) >= limits.QUESTIONS:
                raise Fault(
                    "too_many", f"A connection can have {limits.QUESTIONS} questions open. Stop one first."
                )
            self._asked[key] = question = _Question(ask)
            self.stale[question] = None

    def hear(self, changed: set[str], has_time_passed: bool) -> None:
        for question in self._all:
            if (has_time_passed and question.flows) or not changed.isdisjoint(question.reads):
                self.stale[question] = None

    def news(self, name: str, oracle: Oracle) -> list[dict[str, Any]]:
        """The answers that have changed. It does about a step's work at most, and leaves the rest stale."""
        found, work = [], 0
        for question in list(self.stale):
            del self.stale[question]
            ask = question.ask
            answer, sight = oracle.answer(name, ask)
            question.reads, question.flows = sight.reads, sight.flows
            if answer != question.answer:
                question.answer = answer
                found.append({ask.of: ask.name, "args": ask.arguments, **answer})
            if (work := work + oracle.simulation.spent) > world_limits.STEP_WORK:
                break
        self.flow = any(question.flows for question in self._all)
        return found
