"""A world's whole state as plain JSON data. docs/embedding.md describes the format."""

from typing import Any

from daybreak.model.calendar import OFFSET
from daybreak.model.types import Clock, Member
from daybreak.model.values import to_json
from daybreak.runtime import fields
from daybreak.runtime.engine import Engine

FORMAT = 1


def export_state(engine: Engine) -> dict[str, Any]:
    rules, world = engine.rules, engine.world
    records: dict[str, dict[str, Any]] = {kind.name: {} for kind in rules.holders}
    for record, held in fields.walk(engine):
        records[record.type.name][record.id] = {
            m.name: _json(engine, record, m, value) for m, value in held.items()
        }
    return {
        "format": FORMAT,
        "seed": engine.dice.seed,
        "now": world.now,
        "world": records.pop("world")[""],
        "players": records.pop("players"),
        "things": records,
        "shared": {name: getattr(world, row.flag) for name, row in rules.sharing.items()},
        "whenever": {
            watcher.name: to_json(getattr(world, watcher.held), watcher.test.type)
            for watcher in engine.rules.watchers
        },
        "draws": dict(world.draws),
        "created": world.created,
        **({OFFSET: world.offset} if world.offset else {}),
    }


def _json(engine: Engine, record: Any, member: Member, value: Any) -> Any:
    if isinstance(member, Clock):
        return {"count": value, "progress": str(engine.clocks.position(member, record) - value)}
    return to_json(value, engine.rules.type_of(member))
