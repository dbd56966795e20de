"""Calls between Python and a test build under Node, a line of JSON each. A call may come within a call."""

import json
from collections.abc import Callable
from fractions import Fraction
from subprocess import Popen
from typing import Any

from daybreak.backends.javascript.syntax import SAFE_INTEGER
from daybreak.model import limits
from daybreak.model.errors import Refused, failure
from daybreak.model.literals import simplest
from daybreak.model.program import Program
from daybreak.model.source import Place
from daybreak.model.types import Row
from daybreak.model.values import Event, Record


class _Stranger(Record):
    """Stands for a record that lives in Node."""

    __slots__ = ("type",)


class Channel:
    """Each line tells how the world stands, which saves most questions. Python may move `now` and `left`."""

    def __init__(self, process: Popen[bytes], rules: Program, places: dict[str, Place]) -> None:
        assert process.stdin and process.stdout
        self._to_node, self._from_node = process.stdin, process.stdout
        self._rules, self._places = rules, places
        self.answerers: dict[str, Callable[..., Any]] = {}  # of Node's calls
        self.now, self.offset, self.work, self.left = 0, 0, 0, limits.STEP_WORK
        self.due: int | None = None
        self._numbered: dict[int, Record | Event] = {}
        self._numbers: dict[int, int] = {}  # by `id`, since two events may be equal
        self._decoder = json.JSONDecoder(object_hook=self._unpacked)

    def call(self, name: str, *arguments: Any) -> Any:
        """Raises `EOFError` or `BrokenPipeError` if Node has ended."""
        self._transmit(name, *arguments)
        raised = Exception()  # by an answerer
        while True:
            if not (line := self._from_node.readline()).startswith(b"["):
                raise EOFError
            standing, verb, *values = self._decoder.decode(line.decode())
            self.now, self.offset, self.due, self.work, self.left = standing
            if verb == "return":
                return values[0]
            if verb == "raise":
                raise values[0] or raised
            try:
                self._transmit("return", self.answerers[verb](*values))
            except Exception as error:
                raised = error
                self._transmit("raise")

    def _transmit(self, *message: Any) -> None:
        self._to_node.write(json.dumps(self._packed([self.now, self.left, *message])).encode() + b"\n")
        self._to_node.flush()

    def _packed(self, value: Any) -> Any:
        match value:
            case int() | Fraction():
                return (
                    value
                    if type(value) is not Fraction and -SAFE_INTEGER <= value <= SAFE_INTEGER
                    else {"exact": str(value)}
                )
            case list() | tuple():
                return [*map(self._packed, value)]
            case dict():
                return {"map": self._packed([*value.items()])}
            case Row():
                return {"row": [value.type.name, value.id]}
            case Record() | Event():
                return {"known": self._numbers[id(value)]}
        return value

    def _unpacked(self, data: dict[str, Any]) -> Any:
        match next(iter(data.items())):
            case "known", number:
                return self._numbered[number]
            case "row", [table, name]:
                return self._rules.tables[table].rows[name]
            case "exact", text:
                return simplest(Fraction(text))
            case "map", pairs:
                return dict(pairs)
            case "event", [number, name, fields, message, audience]:
                return self._number(Event(self._rules.events[name], tuple(fields), message, audience), number)
            case "record", [number, kind, name]:
                record = _Stranger()
                record.type, record.id = self._rules.kinds.get(kind, self._rules.world), name
                return self._number(record, number)
            case "refused", [message, code]:
                return Refused(message, code)
        rule, place, *account = data["failed"]
        return failure(rule, self._places[place], *account)

    def _number(self, value: Record | Event, number: int) -> Record | Event:
        self._numbered[number], self._numbers[id(value)] = value, number
        return value
