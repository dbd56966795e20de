"""Writes a build's .d.ts: a program's names with their types, on which those of the .d.txt files lean."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from daybreak.backends.javascript import syntax
from daybreak.backends.javascript.bundle import source
from daybreak.model import types
from daybreak.model.disclosure import Disclosure
from daybreak.model.program import ENGINE_REFUSALS, Runnable
from daybreak.model.types import (
    Clock,
    Derived,
    EventType,
    Kind,
    ListOf,
    MapOf,
    Member,
    Meter,
    Quantity,
    Slot,
    Stored,
    Table,
    Type,
)

# No argument can be labelled with a reserved word, and an old TypeScript may not know a new letter.
_RESERVED = re.compile(
    "break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends"
    "|finally|for|function|import|in|instanceof|new|null|return|super|switch|this|throw|try|typeof|var|void"
    "|while|with|.*[^ -~].*"
)
_SIMPLE: dict[Type, str] = {types.SWITCH: "boolean", types.NONE: "null", types.NOTHING: "never"}
_HOST_REFUSALS = ("not_yourself", "game_only", "host_only", "stale", "quota")

About = Callable[..., str]  # gives the `about` under some keys of the packs


def declarations(program: Runnable, about: About, is_for_client: bool = False) -> str:
    shown = Disclosure(program, is_for_client)
    typed = partial(_type, shown)

    def held(slot: Slot) -> str:
        return typed(slot.type).replace("Amount", "number") if _is_small(slot) else typed(slot.type)

    def fixed(type: Type, values: Iterable[Any]) -> str:
        amounts = [value for value in values if isinstance(value, int | Fraction)]
        return held(Slot(type, None, min(amounts, default=None), max(amounts, default=None)))

    def entry(path: tuple[str, ...], type: str) -> str:
        return f"{commented(path)}{syntax.key(path[-1])}: {type};"

    def commented(path: tuple[str, ...]) -> str:
        return f"{syntax.comment(text)}\n" if (text := about(*path)) else ""

    def block(path: tuple[str, ...], entries: Mapping[str, str]) -> str:
        return _braced(entry((*path, name), type) for name, type in entries.items())

    def arguments(path: tuple[str, ...], slots: Mapping[str, Type]) -> str:
        names = syntax.Names("")
        labels = (names.fresh("value" if _RESERVED.fullmatch(name) else name) for name in slots)
        parts = zip(labels, slots.items(), strict=True)
        written = [f"{commented((*path, n))}{label}: {typed(t, is_input=True)}" for label, (n, t) in parts]
        return f"[{', '.join(written)}]".replace("*/\n", "*/ ")

    def members(*sorts: type[Member]) -> str:
        def of(kind: Kind) -> str:
            chosen = (member for member in shown.members(kind) if isinstance(member, sorts))
            return _braced(entry(member.keys, held(program.slot_of(member))) for member in chosen)

        kinds = program.holders
        return _braced(f"{commented(('state', k.section))}{syntax.key(k.name)}: {of(k)};" for k in kinds)

    commands = {
        name: arguments(("commands", name, "args"), {n: slot.type for n, slot in command.arguments.items()})
        for name, command in shown.commands.items()
    }
    events = {
        name: block(("events", name, "fields"), {n: typed(type) for n, type in event.fields.items()})
        for name, event in shown.events.items()
    }
    columns = {
        table.name: block(
            ("tables", table.name, "columns"),
            {n: fixed(c.type, c.cells.values()) for n, c in columns.items()},
        )
        for table, columns in program.columns.items()
        if table.name in shown.tables
    }
    formulas = {
        name: f"(...values: {arguments(('formulas', name, 'args'), one.parameters)}) => {typed(one.type)}"
        + " | undefined" * (is_for_client and bool(one.parameters))  # until the host has answered
        for name, one in shown.formulas.items()
    }
    exported = {
        "Commands": block(("commands",), commands),
        "Events": block(("events",), events),
        "Rows": block(("tables",), {name: _one_of(rows) for name, rows in shown.rows.items()}),
    }
    inner = {
        "Columns": block(("tables",), dict.fromkeys(shown.tables, "{}") | columns),
        "Fields": members(Stored, Meter),
        "WorkedOut": members(Derived),
        "Clocks": members(Clock),
        "Params": block(("params",), {n: fixed(p.type, [p.value]) for n, p in shown.params.items()}),
        "Formulas": block(("formulas",), formulas),
        "Status": block(("view", "status"), dict.fromkeys(shown.status, "string")),
    }
    if not is_for_client:
        inner["Shared"] = block(("ownership",), dict.fromkeys(program.sharing, "boolean"))
    codes = [one.code for c in shown.commands.values() for one in (*c.guards, *c.requirements)]
    codes += ["unknown_command", *ENGINE_REFUSALS, *_HOST_REFUSALS * is_for_client]
    return "\n\n".join(
        [
            *(f"export interface {name} {body}" for name, body in exported.items()),
            *(f"interface {name} {body}" for name, body in inner.items()),
            f"export type RefusalCode = {_one_of(dict.fromkeys(codes))};",
            source("reading.d.txt").rstrip(),
            source("client/client.d.txt" if is_for_client else "world.d.txt"),
        ]
    )


def _braced(lines: Iterable[str]) -> str:
    inside = "\n".join(lines)
    return f"{{\n{syntax.indented(inside)}\n}}" if inside else "{}"


def _one_of(names: Iterable[str]) -> str:
    return " | ".join(map(syntax.text, names)) or "never"


def _is_small(slot: Slot) -> bool:
    """Bounds can show that an amount is never a `bigint`."""
    is_bounded = isinstance(types.present(slot.type), Quantity) and None not in (slot.least, slot.most)
    return is_bounded and max(-slot.least, slot.most) <= syntax.SAFE_INTEGER


def _type(shown: Disclosure, type: Type, is_input: bool = False) -> str:
    match type:
        case Quantity(unit=unit):
            return "string" if unit == "time" else "Amount"
        case types.Maybe(inner):
            return f"{_type(shown, inner, is_input)} | null"
        case ListOf(item):
            return f"{'ReadonlyArray' if is_input else 'Array'}<{_type(shown, item, is_input)}>"
        case MapOf(key, item):
            keys, items = (
                _type(shown, key) if isinstance(key, Table) else "string",
                _type(shown, item, is_input),
            )
            return f"{{ [key in {keys}]?: {items} }}" + f" | Map<{_type(shown, key)}, {items}>" * is_input
        case Table(name=name) if name in shown.tables:
            return f"Rows[{syntax.text(name)}]"
        case EventType(name=name):
            return (
                "never" if is_input else f"Events[{syntax.text(name)}]" if name in shown.events else "object"
            )
        case types.Either(options):
            return " | ".join(dict.fromkeys(_type(shown, option) for option in options))
    return _SIMPLE.get(type, "string")
