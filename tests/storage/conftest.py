import pytest

import daybreak


@pytest.fixture
def saved(folder):
    """`saved(rules)` opens farm.db, after closing the world that it gave before."""
    worlds = []

    def open_world(rules, **options):
        if worlds:
            worlds[-1].close()
        worlds.append(daybreak.World.open("farm.db", rules, **options))
        return worlds[-1]

    yield open_world
    for world in worlds:
        world.close()


@pytest.fixture
def nights():
    def sleep(world, count):
        for _ in range(count):
            world.send("ana", "sleep")

    return sleep
