"""Python's worlds note each call and what it came to. player.js then has to get the same from real builds."""

import json
import os
import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache, reduce
from pathlib import Path
from unittest.mock import patch

import daybreak
from daybreak import Refused, RuleError, SaveError
from daybreak.model.values import Event
from daybreak.shipping.build import Build

from ..backends.pairs import assert_same

SAFE = 2**53 - 1
ZONE = "Asia/Kolkata"  # off UTC, so that a `Date` has to be read as local, and it skips no hour


class Script:
    def __init__(self, title=""):
        self.title, self.rules, self.worlds, self.stops, self.updates = title, [], [], [], []
        self.calls, self.answers = [], []
        self.endings = Counter()  # by the call and how it ended

    def new(self, rules, seed=0):
        """A `Twin`, or None if the world could not be made."""
        return self.make(rules, None, ["new", seed], lambda: daybreak.World(rules, seed))

    def restore(self, rules, text):
        return self.make(rules, None, ["restore", text], lambda: daybreak.World.restore(text, rules))

    def make(self, rules, parent, call, make):
        def adopt():
            self.worlds.append(world := make())
            return world.report

        is_made = "value" in self.note(rules, parent, call, adopt)
        return Twin(self, rules, self.worlds[-1]) if is_made else None

    def note(self, rules, world, call, action):
        try:
            outcome = {"value": action()}
        except (Refused, RuleError, SaveError) as error:
            outcome = _account(error, rules)
        if rules not in self.rules:
            self.rules.append(rules)
        self.calls.append([self.rules.index(rules), world and self.worlds.index(world), *call])
        self.answers.append(packed({**outcome, "updates": self.updates, "due": world and world.next_due()}))
        self.updates.clear()
        self.endings[call[0], next(iter(outcome))] += 1
        return outcome

    def hold(self, engine):
        """`engine` takes the builds' files and the calls as JSON, and gives player.js's answers."""
        files = [Path(f"build{number}.mjs") for number in range(len(self.rules))]
        for file, rules in zip(files, self.rules, strict=True):
            file.write_text(_module(rules), encoding="utf-8")
        answers = json.loads(engine(files, json.dumps(packed(self.calls))), object_hook=_respelled)
        for number, (call, answer, expected) in enumerate(
            zip(self.calls, answers, self.answers, strict=True)
        ):
            assert_same(answer, expected, f"{self.title}, call {number}: {call!r:.300}")


class Twin:
    """A world of a script. Each call gives its outcome, which has a `value` unless it raised."""

    def __init__(self, script, rules, world):
        self.script, self.rules, self.world = script, rules, world

    def _note(self, call, action):
        return self.script.note(self.rules, self.world, call, action)

    def send(self, *command):
        return self._note(["send", *command], lambda: self.world.send(*_as_in_an_object(command)))

    def check(self, *command):
        def check():
            refusal = self.world.check(*_as_in_an_object(command))
            return refusal and _account(refusal, self.rules)

        return self._note(["check", *command], check)

    def advance(self, milliseconds):
        return self._note(["advance", milliseconds], lambda: self.world.advance(milliseconds))

    def set_local_time(self, wall):
        call = ["setLocalTime", wall.isoformat(timespec="milliseconds")]
        return self._note(call, lambda: self.world.set_local_time(wall))

    def get(self, expression, *path):
        """Of a failure, only its cause and place count: Python's way to it starts in the expression."""

        def get():
            try:
                return self.world.get(expression)
            except RuleError as error:
                return [_account(error, self.rules)[part] for part in ("reason", "file", "line", "column")]

        return self._note(["get", *path], get)

    def watch(self, player):
        script, number = self.script, len(self.script.stops)

        def watch():
            script.stops.append(
                self.world.watch(lambda update: script.updates.append([number, update]), player)
            )
            return number

        return self._note(["watch", player], watch)["value"]

    def unwatch(self, number):
        self._note(["unwatch", number], self.script.stops[number])

    def describe(self):
        self._note(["describe"], self.rules.describe)

    def display(self):
        """Python has it only in the updates of a watch."""
        updates = []
        self.world.fork().watch(updates.append)
        self._note(["display"], lambda: updates[0]["display"])

    def progress(self, clock, *path):
        """Python has it only in `state()`, and as a fraction."""
        held = reduce(dict.get, path, (state := self.world.state()) | state["things"])
        self._note(["get", *path, clock, "progress"], lambda: float(Fraction(held[clock]["progress"])))

    def state(self):
        return self._note(["state"], self.world.state)["value"]

    def dump(self):
        return self._note(["dump"], self.world.dump)["value"]

    def fork(self):
        return self.script.make(self.rules, self.world, ["fork"], self.world.fork)

    def restored(self, rules=None):
        """The two dumps are held to be one text, so each language opens the other's."""
        return self.script.restore(rules or self.rules, self.dump())


def under(node, runner="in_node.js"):
    """An engine for `Script.hold`."""

    def engine(files, calls):
        with patch.dict(os.environ, TZ=ZONE):
            return node(Path(__file__).with_name(runner), *files, input=calls)

    return engine


@lru_cache(maxsize=32)
def _module(rules):
    return Build(rules).module()


# What Python has, as JavaScript is to give it


def packed(value):
    match value:
        case Event():
            return packed(
                {"name": value.name, "data": value.data, "message": value.message, "seenBy": value.seen_by}
            )
        case list() | tuple():
            return [*map(packed, value)]
        case dict():
            return {key: packed(item) for key, item in _in_order_of_an_object(value)}
        case float():
            return int(value) if value.is_integer() and abs(value) <= SAFE else {"#float": _spelled(value)}
        case int() if abs(value) > SAFE:
            return {"#bigint": str(value)}
    return value


def _spelled(number):
    return json.dumps(number)  # which `Number` reads, infinities included


def _respelled(data):
    return {"#float": _spelled(float(data["#float"]))} if "#float" in data else data


def _in_order_of_an_object(mapping):
    """Keys that could be an array's come first, from the lowest."""

    def rank(item):
        return min(int(item[0]), 2**32 - 1) if re.fullmatch("0|[1-9][0-9]*", item[0]) else 2**32 - 1

    return sorted(((str(key), item) for key, item in mapping.items()), key=rank)


def _as_in_an_object(data):
    if isinstance(data, dict):
        return {key: _as_in_an_object(item) for key, item in _in_order_of_an_object(data)}
    return [*map(_as_in_an_object, data)] if isinstance(data, list | tuple) else data


def _account(error, rules):
    match error:
        case Refused():
            return {"refused": error.message, "code": error.code}
        case SaveError(__cause__=RuleError() as cause):
            return {"unopened": str(error).replace(str(cause), _account(cause, rules)["failed"])}
        case SaveError():
            return {"unopened": str(error)}
    problem, place = error.problem, error.problem.place
    lines = [f"{place}: {error.rule} failed. {problem.message}", *problem.notes[len(problem.terms) :]]
    return {
        "failed": _by_pack("\n  ".join(lines), rules),
        "rule": error.rule,
        "file": _by_pack(place.source.name, rules),
        "line": place.line,
        "column": place.column,
        "reason": problem.message,
        "events": error.events,
        "elapsed": error.elapsed,
    }


def _by_pack(text, rules):
    """A build calls a file by its pack, wherever that lay."""
    for pack in rules.packs:
        for path in (file.place.source.name for file in pack.files):
            text = text.replace(path, f"{pack.name}/{Path(path).name}")
    return text
