"""How each clock and meter moves, for the clients that draw them between updates."""

from typing import Any

from daybreak.host.messages import GAME
from daybreak.model.literals import Exact
from daybreak.model.sight import Sights
from daybreak.model.types import NUMBER, Member, Meter, Paced
from daybreak.model.values import Record, to_json
from daybreak.simulation import Delta, Simulation

Motions = dict[Record, dict[Member, tuple[Any, ...]]]  # that one client has yet to be told


def queue(motions: Motions, deltas: list[Delta], name: str) -> None:
    for delta in deltas:
        if delta.values is None:
            motions.pop(delta.record, None)
        elif seen := delta.seen_as(role := delta.role_of(name or None)):
            held = motions.setdefault(delta.record, {})
            held |= {field.member: (*motion, role == "owner") for field, motion in seen.items()}


def to_entries(motions: Motions, simulation: Simulation, name: str) -> list[dict[str, Any]]:
    """As they stand now."""
    rules = simulation.rules

    def entry(record: Record, member: Member, start: Exact, rate: Exact, *rest: Any) -> dict[str, Any]:
        assert isinstance(member, Paced)
        *bounds, is_own = rest
        if isinstance(member, Meter) and name != GAME:
            # A shared meter has the bounds of whoever joined first.
            sight = Sights.of(rules).of_function(
                rules.functions[member.bounds], (is_own and not member.sharing,)
            )
            bounds = bounds if sight.is_whole else [None, None]
        numbers = zip(
            ("value", "rate", "min", "max"), (start + rate * simulation.now, rate, *bounds), strict=True
        )
        where = {"kind": record.type.name, "id": record.id, "field": member.name}
        return (
            where
            | {key: to_json(number, NUMBER) for key, number in numbers}
            | {"stepwise": bool(member.leader)}
        )

    return [
        entry(record, member, *motion) for record, held in motions.items() for member, motion in held.items()
    ]
