"""Seeded play on twins, with every call of the API. Most commands are accepted, and some are far from it."""

import json
from datetime import datetime, timedelta
from random import Random

from daybreak import RuleError
from daybreak.lab.probe.arguments import Arguments
from daybreak.model import types

from ..backends.cases import ODD_IDS
from .twins import Script

NO_NAMES = ["nobody", "", " ", "two\nlines", "x" * 201, "\ud800", "a\u200b", 7, None]
WILD = [
    *(
        None,
        True,
        False,
        0,
        -1,
        3,
        0.1,
        -2.5,
        1e-7,
        1 / 3,
        2**53 - 1,
        2**53 + 1,
        -(2**53),
        10**24,
        1e22,
        1e300,
    ),
    *(
        float("nan"),
        float("-inf"),
        "",
        "it's",
        'a "b"\\\n',
        "𝄞" * 200,
        "𝄞" * 201,
        "\udc00",
        "\U000e0001",
        "\u00a0\u200b",
    ),
    *("7 pm", "25:30", "48:00", "13 AM", "\u0667:30", "toString", *ODD_IDS),
    *([], [1, "a", None], [[]], {}, {"a": 1}, {"__proto__": 1, "10": 0.5, "9": 2}),
]
SPANS = [0, 1, 16, 333, 7_000, 7_000, 45_001, 400_000]
WALLS = [datetime(2026, 3, 29, 3, 59, 58), datetime(2028, 2, 28, 23, 59, 59), datetime(1969, 12, 31, 23, 59)]


def played(title, rules, seed, moves, spans=SPANS):
    """The script of one play, from a new world."""
    script = Script(f"Seed {seed} of {title}")
    twin = script.new(rules, seed)
    twin.describe()
    RandomPlay(seed, spans).play(twin, moves)
    return script


class RandomPlay:
    def __init__(self, seed, spans=SPANS):
        self.random, self.spans = Random(seed), spans
        self.names = ["ana", "bo", *self.random.sample(ODD_IDS, 2)]

    def play(self, twin, moves):
        """Gives the twin that it ends on, which may be a fork or a restored one."""
        self.twin, self.watches, self.left_behind = twin, [], []
        self.arguments = Arguments(twin.rules, lambda kind: self._records(kind))
        ways = {self.command: 50, self.bad_command: 8, self.come_or_go: 5, self.wait: 15, self.read: 15}
        ways |= {self.watch: 3, self.set_local_time: 1, self.fork: 1, self.restore: 2, self.look: 2}
        for name in self.names[:3]:
            twin.send(name, "join")
        self.watch()
        for way in self.random.choices([*ways], ways.values(), k=moves):
            way()
        for one in (*self.left_behind, self.twin):
            one.state(), one.dump()
        return self.twin

    def _records(self, kind):
        return self.twin.world._simulation.records(kind)

    # Commands

    def _any_command(self, name):
        choice = self.random.choice
        values = [choice(options or [None]) for options in self.arguments.options(name)]
        values = [choice(ODD_IDS) if value in ("e", "f", "g") else value for value in values]
        return [
            choice(self.twin.world._simulation.online or self.names),
            name,
            *json.loads(json.dumps(values, default=float)),
        ]

    def _likely_command(self):
        """One name is tried several times, so that those which are hard to get right have their turn."""
        if not self.twin.world._simulation.online:
            return [self.names[0], "join"]
        names = [name for name in self.twin.rules.commands if name not in ("join", "leave")]
        for name in self.random.choices(names or ["join"], k=6):
            for _ in range(4):
                command = self._any_command(name)
                try:
                    if not self.twin.world.check(*command):
                        return command
                except RuleError:
                    return command
        return command

    def command(self):
        self.twin.send(*self._likely_command())

    def bad_command(self):
        random = self.random
        command = self._any_command(random.choice([*self.twin.rules.commands]))
        spot = random.randrange(len(command))
        match random.choice(["as it is", "wild", "wild", "misspelt", "too many", "too few"]):
            case "wild":
                command[spot] = random.choice(WILD if spot > 1 else NO_NAMES)
            case "misspelt":
                command[spot] = "".join(letter for letter in str(command[spot]) if random.random() < 0.8)
            case "too many":
                command.append(1)
            case "too few":
                del command[max(spot, 2) :]
        self.twin.check(*command)
        self.twin.send(*command)

    def come_or_go(self):
        self.twin.send(self.random.choice(self.names), self.random.choice(["join"] * 4 + ["leave"]))

    # Time

    def wait(self):
        due = self.twin.world.next_due()
        near = [max(due - 1, 0), due, due + 1] if due is not None else []
        self.twin.advance(self.random.choice([*self.spans, *near]))

    def set_local_time(self):
        wall = self.random.choice(WALLS) + timedelta(milliseconds=self.random.randrange(2000))
        for _ in range(self.random.randint(1, 2)):  # the second is no step
            self.twin.set_local_time(wall)

    # Reading

    def read(self):
        rules, choice = self.twin.rules, self.random.choice
        groups = [
            (self._field, rules.members),
            (self._field, rules.members),
            (self._formula, [name for name, one in rules.formulas.items() if not one.traits.random]),
            (self._cell, [table for table, columns in rules.columns.items() if columns and table.rows]),
            (lambda name: (name, name), ["now", *rules.params, *rules.kinds, *rules.tables]),
        ]
        make, among = choice([group for group in groups if group[1]])
        if read := make(choice(among)):
            self.twin.get(*read)

    def _field(self, member):
        if (kind := member.holder) is self.twin.rules.world:
            return f"world.{member.name}", "world", member.name
        if found := self._value(kind):
            return f"{found[0]}.{member.name}", kind.name, found[1], member.name
        return None

    def _cell(self, table):
        (text, row), column = self._value(table), self.random.choice([*self.twin.rules.columns[table]])
        return f"{text}.{column}", table.name, row, column

    def _formula(self, name):
        given = [self._value(type) for type in self.twin.rules.formulas[name].parameters.values()]
        if all(given):
            texts = ", ".join(text for text, _ in given)
            return f"{name}({texts})" if given else name, name, *(data for _, data in given)
        return None

    def _value(self, type):
        """As an expression and as data, if there is one."""
        match type:
            case types.Table() | types.Kind():
                ids = type.rows if isinstance(type, types.Table) else self._records(type)
                options = [(f'{type.name}["{id}"]', id) for id in ids if not {*id} & {*'"\\{\n'}]
            case types.Quantity(unit="number"):
                options = [(str(number), number) for number in (0, 1, 3, -7, 2**53 + 1)]
            case types.Quantity(unit="duration"):
                options = [("1.5s", 1500)]
            case types.Quantity(unit="time"):
                options = [(time, time) for time in ("1:30 AM", "18:45")]
            case types.TEXT:
                options = [(f'"{id}"', id) for id in ODD_IDS]
            case _:
                options = [("true", True), ("false", False)] * (type is types.SWITCH)
        return options and self.random.choice(options)

    def look(self):
        self.twin.state()
        self.twin.display()
        for clock in (rate.clock for rate in self.twin.rules.rates):
            for id in [*self._records(clock.holder)][:2]:
                self.twin.progress(clock.name, clock.holder.name, *[id] * bool(id))

    def watch(self):
        if len(self.watches) == 2:
            self.twin.unwatch(self.watches.pop(0))
        else:
            self.watches.append(self.twin.watch(self.random.choice([None, *self.names])))

    # Copies

    def fork(self):
        """Play goes on in one of the two, and must leave the other alone."""
        self._go_on(*self.random.sample([self.twin, self.twin.fork()], 2))

    def restore(self):
        self._go_on(self.twin.restored() or self.twin, self.twin)

    def _go_on(self, twin, other):
        self.twin = twin
        self.left_behind = [other]
        self.watch()
