"""A world's whole state as plain JSON data. docs/embedding.md describes the format."""

from typing import Any

from daybreak.model.types import Clock, Stored
from daybreak.model.values import to_json
from daybreak.runtime.engine import Engine
from daybreak.runtime.state import held_attribute

FORMAT = 1


def export_state(engine: Engine) -> dict[str, Any]:
    vocabulary, world = engine.rules.vocabulary, engine.world
    records = {
        kind.name: {id: _fields(engine, record) for id, record in engine.state.records[kind].items()}
        for kind in vocabulary.kinds.values()
    }
    return {
        "format": FORMAT,
        "seed": engine.dice.seed,
        "now": world.now,
        "world": _fields(engine, world),
        "players": records.pop("players"),
        "things": records,
        "shared": {name: getattr(world, row.flag) for name, row in vocabulary.sharing.items()},
        "whenever": {
            watcher.name: to_json(getattr(world, held_attribute(watcher)), watcher.test.type)
            for watcher in engine.rules.watchers
        },
        "draws": dict(world.draws),
        "created": world.created,
    }


def _fields(engine: Engine, record: Any) -> dict[str, Any]:
    fields = {}
    for name, member in record.type.members.items():
        if isinstance(member, Stored):
            fields[name] = to_json(getattr(record, member.attribute), member.slot.get().type)
        elif isinstance(member, Clock):
            count, progress = divmod(engine.clocks.position(member, record), 1)
            fields[name] = {"count": count, "progress": str(progress)}
    return fields
