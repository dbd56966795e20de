"""What one of many worlds has of its own. Whatever it leaves out is as on the command line."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from daybreak.host.messages import Fault, is_too_deep
from daybreak.host.policy import Policy
from daybreak.host.timekeeper import Clocks
from daybreak.model.calendar import read_zone
from daybreak.model.problems import Mistake, suggestion


def _is_names(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(name, str) for name in value)


_QUOTA = (lambda value: type(value) is int and value >= 0, "a whole number from 0")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "packs": (_is_names, "a list of one or more names"),
    "params": (lambda value: isinstance(value, dict) and not is_too_deep(value), "an object of values"),
    "time_zone": (lambda value: isinstance(value, str), "text"),
    "seed": (lambda value: type(value) is int, "a whole number"),
    "max_players": _QUOTA,
    "max_things": _QUOTA,
}


@dataclass(frozen=True)
class Settings:
    packs: list[str] | None = None
    params: dict[str, Any] | None = None
    time_zone: str | None = None
    seed: int | None = None
    max_players: int | None = None
    max_things: int | None = None

    def updated(self, data: Mapping[str, Any]) -> "Settings":
        """None goes back to the default. Raises a `Fault`."""
        for key, value in data.items():
            if key not in _KEYS:
                raise Fault("bad_request", f"A world has no setting `{key:.60}`.{suggestion(key, _KEYS)}")
            if value is not None and not _KEYS[key][0](value):
                raise Fault("bad_request", f"`{key}` has to be {_KEYS[key][1]}.")
        try:
            if data.get("time_zone") is not None:
                read_zone(data["time_zone"])
        except Mistake as mistake:
            raise Fault("bad_request", mistake.message) from None
        return replace(self, **data)

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}

    def clocks(self, default: Clocks) -> Clocks:
        return replace(default, zone=read_zone(self.time_zone)) if self.time_zone else default

    def policy(self, default: Policy) -> Policy:
        players = default.players if self.max_players is None else self.max_players
        things = default.things if self.max_things is None else self.max_things
        return replace(default, players=players, things=things)
