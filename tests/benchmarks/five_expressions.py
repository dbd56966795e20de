"""Five expressions from `coop`, as each rival writes them, and what they are worked out on."""

from dataclasses import dataclass

import daybreak


@dataclass(slots=True)
class Player:
    money: int = 4321
    max_energy: int = 270
    bedtime: int = 1510
    online: bool = True
    asleep: bool = True
    place: str = "deep_cavern"


@dataclass(slots=True)
class Crop:
    stage: int


PLAYERS = {name: Player() for name in ("ana", "bo", "cy", "di")}
CROPS = {f"c{n}": Crop(n % 4) for n in range(50)}


def the_fee():
    fee = PLAYERS["ana"].money // 10
    return fee if fee < 1000 else 1000


def waking_energy():
    player = PLAYERS["ana"]
    late = player.bedtime - 1440
    return player.max_energy * (240 if late < 0 else 240 - late if late < 120 else 120) // 240


def all_asleep():
    for player in PLAYERS.values():  # noqa: SIM110  # `all` is slower
        if player.online and not player.asleep:
            return False
    return True


def the_rate():
    for player in PLAYERS.values():
        if player.online and player.place != "deep_cavern":
            return 7000
    return 9000


def a_sum():
    total = 0
    for crop in CROPS.values():
        total += crop.stage
    return total


# For each: Daybreak, by hand, Python text for evalidate and simpleeval, zen-engine, and rule-engine.
CASES = {
    "the fee": (
        'pass_out_fee(players["ana"])',
        the_fee,
        "min(ana.money // 10, 1000)",
        "min([floor(ana.money / 10), 1000])",
        "ana.money // 10 < 1000 ? ana.money // 10 : 1000",
    ),
    "waking energy": (
        'waking_energy(players["ana"])',
        waking_energy,
        "ana.max_energy * (240 - min(max(ana.bedtime - 1440, 0), 120)) // 240",
        "floor(ana.max_energy * (240 - min([max([ana.bedtime - 1440, 0]), 120])) / 240)",
        "ana.max_energy * (ana.bedtime < 1440 ? 240 : ana.bedtime > 1560 ? 120 : 1680 - ana.bedtime) // 240",
    ),
    "all asleep": (
        "enough_asleep",
        all_asleep,
        "all([p.asleep for p in players if p.online])",
        "all(players, not #.online or #.asleep)",
        "$all([p.asleep for p in players if p.online])",
    ),
    "the clock's rate": (
        "minute_now * tick_minutes",
        the_rate,
        "(900 if all([p.place == 'deep_cavern' for p in players if p.online]) else 700) * 10",
        "(all(players, not #.online or #.place == 'deep_cavern') ? 900 : 700) * 10",
        "($all([p.place == 'deep_cavern' for p in players if p.online]) ? 900 : 700) * 10",
    ),
    "a sum over 50": (
        "sum(c.stage for c in crops)",
        a_sum,
        "sum([c.stage for c in crops])",
        "sum(map(crops, #.stage))",
        "$sum([c.stage for c in crops])",
    ),
}


def world_like_the_objects(rules):
    world = daybreak.World(rules)
    for name in PLAYERS:
        world.send(name, "join")
    world.send("ana", "pause")  # or the night would come
    for name in PLAYERS:
        for change in ("money = 4321", "asleep = true", "bedtime = 1:10 AM", "place = deep_cavern"):
            world.apply(f'players["{name}"].{change}')
    for id, crop in CROPS.items():
        world.apply(f'create crops["{id}"] with type = parsnip, stage = {crop.stage}')
    return world
