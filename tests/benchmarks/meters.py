"""What meters cost while nothing happens to them, as time passes and as they grow many."""

import tempfile
from functools import cache
from pathlib import Path

from measuring import best_of, compare, per_call

import daybreak

DAY = 86_400_000

CAMP = """
state:
  world: {songs: whole}
  fires: {each: fire, sheltered: switch}
events:
  went_out: {fields: {fire: fire}}
commands:
  sing: {do: world.songs += 1}
  light: {args: {id: text}, do: "create fires[id]"}
"""
METERS = """
meters:
  fuel: {for: fire in fires, start: 60, min: 0, max: 100, rate: if fire.sheltered then -1 else -2, per: 1m}
rules:
  go_out: {for: fire in fires, whenever: fire.fuel == 0, do: emit went_out(fire)}
commands:
  feed: {args: {fire: fire}, do: fire.fuel -= 0.000001}
"""


@cache
def camp(*texts):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"pack": "format: 1\nname: camp", **dict(enumerate(texts))}.items():
            Path(folder, f"{name}.yaml").write_text(text)
        return daybreak.load(folder)


def fires(count, texts=(CAMP, METERS)):
    world = daybreak.World(camp(*texts))
    world.send("ana", "join")
    for n in range(count):
        world.send("ana", "light", f"f{n}")
    return world


def absence():
    world = fires(1000)
    world.send("ana", "leave")
    burning = world.fork()
    assert len(world.advance(DAY)) == 1000 and world.next_due() is None
    times = per_call(lambda: world.advance(3650 * DAY), lambda: world.advance(DAY))
    compare("Ten years with 1,000 resting meters, beside one day", *times, 2)

    def away_for(days):
        fork = burning.fork()
        return lambda: fork.advance(days * DAY)

    times = best_of(15, lambda: away_for(3650), lambda: away_for(1))
    compare("The same, when they first run out and set off a rule each", *times, 2)


def size():
    worlds = fires(10_000), fires(100)
    times = per_call(*(lambda world=world: world.send("ana", "sing") for world in worlds), rounds=60)
    compare("A step that touches no meter, with 10,000 beside 100", *times, 1.2)
    times = per_call(*(lambda world=world: world.send("ana", "feed", "f7") for world in worlds), rounds=60)
    compare("A step that touches one meter, with 10,000 beside 100", *times, 1.2)


def none():
    worlds = fires(100), fires(100, [CAMP])
    times = per_call(*(lambda world=world: world.send("ana", "sing") for world in worlds), rounds=60)
    compare("A step that touches no meter, beside it in a pack with none", *times, 1.2)


def main():
    for benchmark in (absence, size, none):
        benchmark()


if __name__ == "__main__":
    main()
