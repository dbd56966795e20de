"""What a save costs: to open as it ages, and for each command. Both wait for the disk."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from farm import DAY, PLAYERS, YEAR, coop, stocked
from measuring import best_of, compare

import daybreak

COMMITS = 500


def aged_save(path, years):
    """Each day is played out, so that the log grows as it would."""
    with daybreak.World.open(path, coop()) as world:
        world.send(PLAYERS[0], "join")
        for _ in range(years * YEAR):
            world.advance(DAY)
        stocked(world)
    return path


def opening(path):
    return lambda: lambda: daybreak.World.open(path, coop()).close()


def commands(world):
    def send():
        for _ in range(COMMITS):
            world.send("ana", "earn", 1)

    return lambda: send


def bare_commits(connection):
    for statement in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL"):
        connection.execute(f"PRAGMA {statement}")
    connection.execute("CREATE TABLE t (n)")

    def commit():
        for n in range(COMMITS):
            with connection:
                connection.execute("INSERT INTO t VALUES (?)", (n,))

    return lambda: commit


def main():
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # the usual place for these may be in memory
        old, young = (aged_save(Path(scratch, f"{years}.db"), years) for years in (10, 1))
        times = best_of(9, opening(old), opening(young), clock=time.perf_counter)
        compare("Opening 3,000 crops after ten years, beside after one", *times, 1.5)
        print(f"  The files hold {old.stat().st_size / 1e6:.1f} MB and {young.stat().st_size / 1e6:.1f} MB.")
        with (
            daybreak.World.open(young, coop()) as world,
            closing(sqlite3.connect(Path(scratch, "bare.db"))) as bare,
        ):
            times = best_of(9, commands(world), bare_commits(bare), clock=time.perf_counter)
        compare("A saved command, beside a bare SQLite commit", *(taken / COMMITS for taken in times), 2)


if __name__ == "__main__":
    main()
