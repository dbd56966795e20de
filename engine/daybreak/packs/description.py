"""What a game can ask of a stack of packs, as plain JSON data. docs/embedding.md describes the format."""

from typing import Any

from daybreak.model.program import Runnable
from daybreak.model.types import Kind, Member, Slot, Stored, Type
from daybreak.model.values import to_json
from daybreak.model.visibility import Visibility
from daybreak.packs.nodes import Entries

FORMAT = 1


def describe(program: Runnable, tree: Entries) -> dict[str, Any]:
    visibility = Visibility(program)

    def about(*path: str) -> dict[str, Any]:
        return {"about": about_of(tree, *path)}

    def typed(type: Type, *path: str) -> dict[str, Any]:
        return {"type": str(type), **about(*path)}

    def bounded(slot: Slot, *path: str) -> dict[str, Any]:
        bounds = {"min": to_json(slot.least, slot.type), "max": to_json(slot.most, slot.type)}
        return typed(slot.type, *path) | bounds

    def field(member: Member) -> dict[str, Any]:
        return bounded(program.slot_of(member), *member.keys) | {
            "stored": isinstance(member, Stored),
            "seen_by": visibility.seen_by(member),
        }

    def kind(kind: Kind) -> dict[str, Any]:
        return {name: field(member) for name, member in kind.members.items()}

    return {
        "format": FORMAT,
        "commands": {
            name: about("commands", name)
            | {"by": command.by, "chat": command.chat or None}
            | {
                "args": [
                    {"name": n, **bounded(s, "commands", name, "args", n)}
                    for n, s in command.arguments.items()
                ]
            }
            for name, command in program.commands.items()
        },
        "events": {
            name: about("events", name)
            | {"fields": {n: typed(type, "events", name, "fields", n) for n, type in event.fields.items()}}
            for name, event in program.events.items()
        },
        "fields": {holder.name: kind(holder) for holder in program.holders},
        "params": {
            name: bounded(param.slot, "params", name) | {"value": to_json(param.value, param.type)}
            for name, param in program.params.items()
        },
        "types": {
            **{
                kind.each: {"kind": name, **about("state", kind.section)}
                for name, kind in program.kinds.items()
            },
            **{
                table.each: {"table": name, "rows": list(table.rows), **about("tables", name)}
                for name, table in program.tables.items()
            },
        },
    }


def about_of(tree: Entries, *path: str) -> str:
    entry = tree.find(path)
    return entry.about if isinstance(entry, Entries) else ""
