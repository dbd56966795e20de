"""A farm of 4 players, 3,000 watered crops and 500 machines, and how its costs grow with size and age."""

import tracemalloc
from functools import cache

import farm_by_hand
from measuring import best_of, compare, per_call, report

import daybreak

PLAYERS = ("ana", "bo", "cy", "di")
CROPS, MACHINES = 3000, 500
DAY, REAL_DAY, YEAR = 840_000, 86_400_000, 112
RECIPES = {"copper_bar": 30, "iron_bar": 120, "gold_bar": 300, "iridium_bar": 480}

coop = cache(lambda: daybreak.load("coop"))


def jobs(size):
    return [(f"m{n}", list(RECIPES)[n % len(RECIPES)]) for n in range(MACHINES * size)]


def stocked(world, size=1):
    for name in PLAYERS:
        if name not in world.get("connected"):
            world.send(name, "join")
    world.send("ana", "give", "parsnip_seeds", CROPS * size)
    for n in range(CROPS * size):
        world.send("ana", "plant", f"c{n}", "parsnip")
        world.send("ana", "water", f"c{n}")
    for id, recipe in jobs(size):
        world.send("ana", "give", recipe.replace("bar", "ore"), 5)
        world.send("ana", "place_machine", id, "furnace")
        world.send("ana", "load", id, recipe)
    return world


def farm(size=1):
    return stocked(daybreak.World(coop()), size)


def by_hand():
    crops = {f"c{n}": farm_by_hand.Crop() for n in range(CROPS)}
    rival = farm_by_hand.Farm([farm_by_hand.Player(name) for name in PLAYERS], crops)
    for id, recipe in jobs(1):
        rival.load(id, "furnace", RECIPES[recipe])
    return rival


def a_day_on(make):
    def set_up():
        world = make()
        return lambda: world.advance(DAY)

    return set_up


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def day():
    ours, rival = farm(), by_hand()
    told = [[(event.name, event.message) for event in world.advance(DAY)] for world in (ours, rival)]
    assert told[0] == told[1]
    assert ours.get("sum(c.stage for c in crops)") == sum(crop.stage for crop in rival.crops.values())
    compare(
        "A day on the farm, beside hand-written Python", *best_of(9, a_day_on(farm), a_day_on(by_hand)), 2
    )


def size():
    compare("A day on ten times the farm", *best_of(4, a_day_on(lambda: farm(10)), a_day_on(farm)), 12)
    large, usual = (peak_memory(lambda size=size: farm(size).advance(DAY)) for size in (10, 1))
    report("Its memory", large / usual, 11, f"{large / 1e6:.1f} MB beside {usual / 1e6:.1f} MB")
    commands = [lambda world=world: world.send("ana", "water", "c7") for world in (farm(10), farm())]
    compare("One command on ten times the farm", *per_call(*commands), 1.2)


class Idle:
    def advance(self, milliseconds):
        pass


def frame():
    world, idle = farm(), Idle()
    world.send("ana", "pause")
    times = per_call(lambda: world.advance(16), lambda: idle.advance(16), lambda: None)
    compare(
        "advance(16) with nothing due, beside an empty method", times[0] - times[2], times[1] - times[2], 10
    )


def absence():
    def away_for(days):
        world = farm()
        for name in PLAYERS:
            world.send(name, "leave")
        return lambda: world.advance(days * REAL_DAY)

    compare(
        "Ten years with nobody connected, beside one day",
        *best_of(5, lambda: away_for(3650), lambda: away_for(1)),
        2,
    )


def aged(years):
    world = daybreak.World(coop())
    for name in PLAYERS:
        world.send(name, "join")
    for _ in range(years * YEAR):
        for name in PLAYERS:
            world.send(name, "sleep")
    return world


def age():
    old, young = aged(99), aged(0)
    compare(
        "A day in the hundredth year, beside the first",
        *best_of(30, a_day_on(lambda: old), a_day_on(lambda: young)),
        1.2,
    )
    old, young = (peak_memory(lambda years=years: stocked(aged(years)).advance(DAY)) for years in (99, 0))
    report(
        "Its memory, with the farm planted",
        old / young,
        1.2,
        f"{old / 1e6:.2f} MB beside {young / 1e6:.2f} MB",
    )


def bedtime():
    def crowd(count):
        world, names = daybreak.World(coop()), [f"p{n}" for n in range(count)]
        for name in names:
            world.send(name, "join")
        return lambda: [world.send(name, "sleep") for name in names]

    compare("400 players each go to bed, beside 100", *best_of(5, lambda: crowd(400), lambda: crowd(100)), 20)


def fork():
    world = farm()
    text = world.dump()
    assert world.fork().dump() == daybreak.World.restore(text, coop()).dump() == text
    times = best_of(9, lambda: world.fork, lambda: lambda: daybreak.World.restore(text, coop()))
    compare("A fork of the farm, beside restoring its dump", *times, 0.5)


def main():
    for benchmark in (day, bedtime, fork, size, frame, absence, age):
        benchmark()


if __name__ == "__main__":
    main()
