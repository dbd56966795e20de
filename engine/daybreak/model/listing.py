"""The typed program as text, for reading and for snapshots. It is no format: nothing reads it back."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from daybreak.model import ir, types, values
from daybreak.model.ir import Function
from daybreak.model.program import Program
from daybreak.model.source import Place
from daybreak.model.types import Clock, Meter, Quantity, Slot, Stored, Type, as_held


def of_program(program: Program) -> str:
    functions = [of_function(program.functions[name]) for name in sorted(program.functions)]
    return "\n\n".join(["\n".join(_declarations(program)), *functions])


def of_function(function: Function) -> str:
    traits = function.traits
    parameters = ", ".join(f"{name}: {as_held(type)}" for name, type in function.parameters.items())
    facts = [f"costs {traits.cost}"] + [f"reads {' '.join(sorted(traits.reads))}"] * bool(traits.reads)
    facts += [f"flows with {' '.join(sorted(traits.flowing))}"] * bool(traits.flowing)
    facts += ["draws chance"] * traits.random
    head = f"function {function.name}({parameters}) -> {as_held(function.type)}"
    return "\n".join([head, f"  # {', '.join(facts)}", *_block(function.body, "  ")])


def _declarations(program: Program) -> Iterator[str]:
    yield f"day from {program.day.starts} to {program.day.ends}"
    for name, param in program.params.items():
        yield f"param {name}: {_slot(param.slot)}"
    for name, curve in program.curves.items():
        yield f"curve {name}: {', '.join(f'{x} -> {y}' for x, y in curve.points)}"
    for table, columns in program.columns.items():
        yield f"table {table.name}: {', '.join(table.rows)}"
        for name, column in columns.items():
            cells = ", ".join(_constant(cell, column.type) for cell in column.cells.values())
            yield f"  {name}: {as_held(column.type)} = {cells}"
    for member in program.members:
        if isinstance(member, Clock):
            leader, event = member.leader.name if member.leader else "real time", member.fires or "nothing"
            yield f"clock {member.label} follows {leader} and fires {event}"
        elif isinstance(member, Meter):
            leader = member.leader.name if member.leader else "real time"
            yield f"meter {member.label} follows {leader}: {_slot(program.slots[member])}"
        else:
            held = _slot(program.slots[member]) if isinstance(member, Stored) else f"state.{member.label}()"
            yield f"field {member.label}: {held}"
    for event, rules in program.handlers.items():
        fields = ", ".join(f"{name}: {as_held(type)}" for name, type in event.fields.items())
        yield f"event {event.name}({fields}){' quiet' * (event in program.quiet)}"
        yield from (f"  runs {rule.function.name}" for rule in rules)
    for command in program.commands.values():
        arguments = ", ".join(f"{name}: {_slot(slot)}" for name, slot in command.arguments.items())
        yield f"command {command.name}({arguments}) by {command.by}"
        yield from (f"  requires {needed.code}" for needed in [*command.guards, *command.requirements])
    yield from (f"whenever {watcher.test.name}" for watcher in program.watchers)
    yield from (f"timer {timer.name} at {timer.field.label} fires {timer.fires}" for timer in program.timers)
    for row in program.ownership:
        covered = [*(shared.field.label for shared in row.fields), *(kind.name for kind in row.kinds)]
        yield f"ownership {row.sharing.name}: {', '.join(covered)}"


def _slot(slot: Slot) -> str:
    parts = {" = ": slot.start, " from ": slot.least, " to ": slot.most}
    shown = {word: part for word, part in parts.items() if part is not None and part is not types.REQUIRED}
    return as_held(slot.type) + "".join(word + _constant(part, slot.type) for word, part in shown.items())


def _block(block: ir.Block, indent: str) -> Iterator[str]:
    for statement in block:
        place = statement.site and statement.site.place
        yield f"{indent}{_statement(statement)}{f'  # {_brief(place)}' if place else ''}"
        if isinstance(statement, ir.Loop):
            yield from _block(statement.body, f"{indent}  ")
        elif isinstance(statement, ir.If):
            yield from _block(statement.then, f"{indent}  ")
            yield from [f"{indent}else", *_block(statement.otherwise, f"{indent}  ")] * bool(
                statement.otherwise
            )


def _brief(place: Place) -> str:
    return f"{PurePath(place.source.name).name}:{place.line}"


def _statement(statement: ir.Statement) -> str:
    match statement:
        case ir.Assign(variable, value):
            return f"{variable}: {as_held(value.type)} = {_expression(value)}"
        case ir.Call(variable, function, arguments):
            return f"{variable} = call {function}({', '.join(map(_expression, arguments))})"
        case ir.Write(record, attribute, value):
            return f"write {_expression(record)}.{attribute} = {_expression(value)}"
        case ir.If(condition):
            return f"if {_expression(condition)}"
        case ir.Loop(variable, items, work):
            return f"for {variable} in {_expression(items)}, at {work} each"
        case ir.Charge(work, items):
            return f"charge {work}{f' for each of {_expression(items)}' if items else ''}"
        case ir.Break():
            return "break"
        case ir.Return(value):
            return f"return {_expression(value)}"
        case ir.Operation():
            return _expression(statement)


def _expression(node: ir.Expression) -> str:
    match node:
        case ir.Constant(value, type):
            return _constant(value, type)
        case ir.Variable(name):
            return name
        case ir.Read(record, attribute):
            return f"{_expression(record)}.{attribute}"
        case ir.Operation(operator, operands):
            return f"{operator}({', '.join(map(_expression, operands))})"
        case ir.Choice(condition, then, otherwise):
            return f"({_expression(then)} if {_expression(condition)} else {_expression(otherwise)})"


def _constant(value: Any, type: Type) -> str:
    if isinstance(types.present(type), Quantity) and value is not None:
        return str(value)  # as it is held
    if type is not types.INTERNAL:
        return values.write(value, type)
    return f"<{as_held(value) if isinstance(value, Type) else getattr(value, 'label', value)}>"
