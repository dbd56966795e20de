"""Where the meters of two worlds draw apart, which need not be at any step."""

from bisect import bisect_left

from daybreak.lab.diff.readings import Difference, about, levels
from daybreak.model.literals import Exact
from daybreak.model.types import NUMBER, Meter
from daybreak.simulation import Simulation

_UNITS = {"a minute": 60_000, "an hour": 3_600_000, "a day": 86_400_000}


def unequal_meters(both: list[Simulation], moment: int) -> list[str]:
    """Of those that both have, at a moment that needs no step."""
    a, b = (_levels_at(one, moment) for one in both)
    return [name for name in a if name in b and a[name][1] != b[name][1]]


def drawing_apart(both: list[Simulation], until: int) -> list[Difference]:
    """Nothing is due before `until`. If they part by then, both are left where they last agree."""
    moments = range(both[0].now + 1, until + 1)
    # Two that part at once may meet again at a bound.
    if not (moments and (last := next((m for m in (moments[0], until) if unequal_meters(both, m)), None))):
        return []
    first = moments[bisect_left(range(moments[0], last), True, key=lambda m: bool(unequal_meters(both, m)))]
    sides = [[_levels_at(one, first + shift) for shift in (-1, 0, 1)] for one in both]
    names = unequal_meters(both, first)
    for simulation in both:
        simulation.drift(first - 1 - simulation.now)
    return [Difference(name, *(_course(*(at[name] for at in side)) for side in sides)) for name in names]


def _levels_at(simulation: Simulation, moment: int) -> dict[str, tuple[Meter, Exact]]:
    with simulation.glimpse(moment):
        return levels(simulation)


def _course(*three_milliseconds: tuple[Meter, Exact]) -> str:
    """The rate is taken from the last two, since a bound may cut the first short."""
    (meter, before), (_, level), (_, after) = three_milliseconds
    if meter.leader and level != before:
        return f"going from {about(before, NUMBER)} to {about(level, NUMBER)}"
    if meter.leader or not (rate := after - level):
        return f"resting at {about(level, NUMBER)}"
    size = max(rate, -rate)
    unit = next((unit for unit, length in _UNITS.items() if size * length >= 1), "a day")
    speed = f"{about(size * _UNITS[unit], NUMBER)} {unit}"
    return f"{'rising' if rate > 0 else 'falling'} from {about(before, NUMBER)} by {speed}"
