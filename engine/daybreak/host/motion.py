"""How each clock and meter moves, for the clients that draw them between updates."""

from collections.abc import Iterator
from typing import Any

from daybreak.host.messages import GAME
from daybreak.model.program import Runnable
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


def to_entries(motions: Motions, simulation: Simulation, name: str) -> Iterator[dict[str, Any]]:
    """As they stand now."""
    for record, held in motions.items():
        for member, (start, rate, least, most, is_own) in held.items():
            assert isinstance(member, Paced)
            if name == GAME or _has_seen_bounds(simulation.rules, member, is_own):
                numbers = {"value": start + rate * simulation.now, "rate": rate, "min": least, "max": most}
                yield {
                    "kind": record.type.name,
                    "id": record.id,
                    "field": member.name,
                    **{key: to_json(number, NUMBER) for key, number in numbers.items()},
                    "stepwise": bool(member.leader),
                }


def _has_seen_bounds(rules: Runnable, paced: Paced, is_own: bool) -> bool:
    """Without them, a line would be drawn past where it rests."""
    if not isinstance(paced, Meter):
        return True
    is_own = is_own and not paced.sharing  # a shared meter has the bounds of whoever joined first
    return Sights.of(rules).of_function(rules.functions[paced.bounds], (is_own,)).is_whole
