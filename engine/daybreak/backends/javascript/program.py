"""Writes rules.js: a program's declarations as the data of model/program.js, and its functions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from daybreak.backends.javascript import syntax
from daybreak.backends.javascript.constants import Code, Constants, Data, optional
from daybreak.backends.javascript.generator import Generator
from daybreak.model import limits, types
from daybreak.model.ir import Function
from daybreak.model.layout import Layout
from daybreak.model.program import Command, Forecast, Invariant, OwnershipRow, Rule, Runnable, Watcher
from daybreak.model.source import Place
from daybreak.model.types import REQUIRED, Kind, Slot

# The parts of a world that compiled code may use. `link` is given its `Engine`.
_PARTS = "world, state, budget, pending, history, dice, clocks, meters, lines, ownership"


class ProgramWriter:
    """`shown` gives a place as `file:line:column`. Only a test build has `extra` functions."""

    def __init__(
        self, program: Runnable, shown: Callable[[Place], str], extra: Sequence[Function] | None = None
    ) -> None:
        self._program, self._extra, self._names = program, extra, syntax.Names("$")
        self._constants = Constants(program, self._names, shown)
        self._identifiers: dict[str, str] = {}  # of the functions that are needed

    def write(self, texts: Mapping[str, str]) -> str:
        """`texts` are further fields of the program."""
        constants = self._constants
        for function in self._extra or ():  # which is found by its place among them
            constants.index(function)
        completions = self._completions()
        fields = constants.of(Data(self._fields(), **texts, link=Code("link")))
        link = self._link()
        return "\n\n".join(
            [link, "\n".join([*constants.lines, *completions]), f"const rules = completed({fields});"]
        )

    def _completions(self) -> list[str]:
        """What each kind, table and event holds."""
        program, constants, layout = self._program, self._constants, Layout(self._program)
        held: dict[Any, Data] = {}
        for table, columns in program.columns.items():
            cells = {
                n: Data(type=c.type, cells=constants.column(table, c.cells, n)) for n, c in columns.items()
            }
            held[table] = Data(columns=constants.map(cells))
        for event in program.events.values():
            held[event] = Data(fields=constants.pairs(event.fields))
        for kind in program.holders:
            start = {name: None if v is REQUIRED else v for name, v in layout.start_values[kind].items()}
            blank = constants.of(Data(type=kind, id=Code("id"), serial=Code("serial"), **start))
            held[kind] = Data(
                members=constants.by_name(kind.members.values()),
                referrers=layout.referrers[kind],
                links=[attribute for holder, attribute in layout.links if holder is kind],
                blank=Code(f"(id, serial) => ({blank})"),
            )
        return [f"Object.assign({constants.of(type)}, {constants.of(data)});" for type, data in held.items()]

    def _fields(self) -> dict[str, Any]:
        program, c = self._program, self._constants
        view, invariants = program.view, [] if self._extra is None else program.invariants
        formulas = {name: self._formula(f) for name, f in program.formulas.items() if not f.traits.random}
        lines = optional(heading=self._line(view.heading), stamp=self._line(view.stamp))
        return {
            "world": program.world,
            "kinds": c.by_name(program.kinds.values()),
            "tables": c.by_name(program.tables.values()),
            "events": c.by_name(program.events.values()),
            "day": Data(vars(program.day)),
            "params": c.map({name: Data(type=p.type, value=p.value) for name, p in program.params.items()}),
            "formulas": c.map(formulas),
            "drawing": [name for name in program.formulas if name not in formulas],
            "renamed": c.map(program.renamed),
            "commands": c.by_name(map(self._command, program.commands.values())),
            "handlers": c.map(
                {e: c.array(map(self._handler, rules)) for e, rules in program.handlers.items()}
            ),
            "watchers": c.array(map(self._watcher, program.watchers)),
            "rates": c.array(
                Data(clock=rate.clock, function=c.listened_to(rate.function, rate.clock.holder))
                for rate in program.rates
            ),
            "meters": c.array(
                Data(meter=rate.meter, function=c.listened_to(rate.function, rate.meter.holder))
                for rate in program.meters
            ),
            "forecasts": c.array(map(self._forecast, program.forecasts)),
            "timers": c.array(optional(field=t.field, clock=t.clock, fires=t.fires) for t in program.timers),
            "ownership": c.array(map(self._row, program.ownership)),
            "invariants": c.array(map(self._invariant, invariants)),
            "invariantCount": len(program.invariants),
            "view": Data(lines, status=c.map({name: self._line(line) for name, line in view.status.items()})),
        }

    def _formula(self, function: Function) -> Data:
        constants = self._constants
        slots = {name: constants.slot(Slot(type)) for name, type in function.parameters.items()}
        held = (part for type in function.parameters.values() for part in types.parts(type))
        takes_things = any(isinstance(part, Kind) and part.holds_things for part in held)
        return Data(
            query=constants.index(function, is_query=True),
            parameters=constants.pairs(slots),
            **optional(takesThings=takes_things),
        )

    def _command(self, command: Command) -> Data:
        constants = self._constants
        return Data(
            name=command.name,
            by=command.by,
            **optional(whileAway=command.while_away),
            cost=command.cost,
            arguments=constants.pairs(
                {name: constants.slot(slot) for name, slot in command.arguments.items()}
            ),
            guards=[constants.index(guard.function) for guard in command.guards],
            function=constants.index(command.function),
        )

    def _handler(self, rule: Rule) -> Data:
        emits = [
            event for event in self._program.events.values() if event.emitter in rule.function.traits.calls
        ]
        return Data(self._constants.signature(rule.function), place=rule.place, emits=emits)

    def _watcher(self, watcher: Watcher) -> Data:
        listened_to, one = self._constants.listened_to, watcher.test_of_one
        kind = next(iter(one.parameters.values())) if one else self._program.world
        assert isinstance(kind, Kind)
        tests = optional(test=listened_to(watcher.test), testOfOne=one and listened_to(one, kind))
        data = Data(
            name=watcher.name, place=watcher.place, function=self._constants.signature(watcher.function)
        )
        return Data(data, **tests, kind=kind, held=watcher.held, subjects=watcher.test.type)

    def _invariant(self, invariant: Invariant) -> Data:
        function = self._constants.listened_to(invariant.function)
        data = Data(name=invariant.name, place=invariant.place, function=function)
        return Data(data, type=invariant.function.type, neverFalls=invariant.never_falls)

    def _forecast(self, forecast: Forecast) -> Data:
        constants = self._constants
        of = constants.listened_to(forecast.of, forecast.holder)
        data = Data(name=forecast.of.name, of=of, function=constants.index(forecast.function))
        return Data(data, holder=forecast.holder, due=forecast.due)

    def _row(self, row: OwnershipRow) -> Data:
        def way(way: str | Function) -> str | Data:
            return way if isinstance(way, str) else self._constants.signature(way)

        fields = (Data(field=one.field, split=way(one.split), merge=way(one.merge)) for one in row.fields)
        return Data(sharing=row.sharing, fields=self._constants.array(fields), kinds=row.kinds)

    def _line(self, line: Function | None) -> Data | None:
        constants = self._constants
        if line is None:
            return None
        return Data(constants.listened_to(line), isPublic=constants.visibility.is_public(line))

    def _link(self) -> str:
        """Only the functions that can be reached, in the order of their names."""
        constants = self._constants
        functions = {**self._program.functions, **{one.name: one for one in self._extra or ()}}
        table = syntax.array(
            self._query(one) if is_query else self._identifier(one.name)
            for one, is_query in constants.functions
        )
        written: dict[str, str] = {}
        while waiting := sorted(self._identifiers.keys() - written.keys()):
            for name in waiting:
                written[name] = Generator(functions[name], constants, self._identifier).write()
        parts = [f"const {name} = state.recordsOf({constants.of(k)});" for k, name in constants.kinds.items()]
        body = [
            "\n".join(["const undo = state.undo;", *parts]),
            *map(written.get, sorted(written)),
            f"return {table};",
        ]
        inside = "\n\n".join(syntax.indented(str(part)) for part in body)
        return f"function link({{ {_PARTS} }}) {{\n{inside}\n}}"

    def _query(self, function: Function) -> str:
        """It is called from outside any step, so it brings its own budget and explains its own failures.

        Each formula has its own copy, in which an engine can inline the call.
        """
        parameters = ", ".join(f"_{number}" for number in range(len(function.parameters)))
        value = f"{self._identifier(function.name)}({parameters})"
        if not types.is_plain_json(function.type):
            value = f"toJson({value}, {self._constants.of(function.type)})"
        body = f"try {{ return {value}; }} catch (error) {{ throw diagnose(error); }}"
        return f"({parameters}) => () => {{ budget.left = {limits.STEP_WORK}; {body} }}"

    def _identifier(self, function: str) -> str:
        if function not in self._identifiers:
            self._identifiers[function] = self._names.fresh(function)
        return self._identifiers[function]
