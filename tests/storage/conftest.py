import sqlite3
import subprocess
import sys
from contextlib import closing
from textwrap import dedent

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


@pytest.fixture
def python(folder):
    """`python(program)` runs it in a process of its own, where `world` is farm.db, with ana in it."""

    def run(program):
        opening = "import os, sys, daybreak\nworld = daybreak.World.open('farm.db', daybreak.load())\n"
        text = f"{opening}world.get('present') or world.send('ana', 'join')\n{dedent(program)}"
        done = subprocess.run([sys.executable, "-c", text], capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture
def crash_on_day_4(python):
    return lambda: python("""
        for night in range(3):
            world.send("ana", "sleep")
        world.send("ana", "earn", 7)
        os._exit(0)
    """)


@pytest.fixture
def standing(coop):
    """`standing(path)` is the day in that save, and ana's money."""

    def read(path="farm.db"):
        with daybreak.World.open(path, coop) as world:
            return world.get("world.day"), world.get('players["ana"].money')

    return read


@pytest.fixture
def run_sql():
    def run(script):
        with closing(sqlite3.connect("farm.db")) as connection:
            connection.executescript(script)

    return run


@pytest.fixture
def files(folder):
    return lambda: {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
