import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import daybreak

ONE_MELON_A_NIGHT = """
import daybreak
world = daybreak.World.open("farm.db", daybreak.load("coop"), seed=4)
if not world.get("count(players)"):
    world.send("ana", "join")
    world.send("ana", "give", "melon", 1_000_000)
while True:
    if not world.get("count(shipments)"):
        world.send("ana", "ship", "melon", 1)
    world.send("ana", "sleep")
    print(world.get("world.mornings"), flush=True)
"""

FILLING_UP = """
import resource, signal, daybreak
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
rules = daybreak.load("coop")
world = daybreak.World.open("farm.db", rules)
world.send("ana", "join")
unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (1, unlimited[1]))
before = world.state()
for call in (lambda: world.send("ana", "sleep"), lambda: world.advance(60_000), lambda: world.advance(16)):
    try:
        call()
    except daybreak.SaveError as error:
        print(world.state() == before, error.elapsed)
resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
world.send("ana", "sleep")
after = world.state()
world.close()
print(daybreak.World.open("farm.db", rules).state() == after, after["world"]["day"])
"""


def test_a_killed_world_has_every_acknowledged_night_and_no_half_of_one(saved, coop, nights):
    dice, unbroken = random.Random(1), daybreak.World(coop, seed=4)
    unbroken.send("ana", "join")
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", ONE_MELON_A_NIGHT], stdout=subprocess.PIPE) as child:
            told = child.stdout.readline()
            time.sleep(dice.uniform(0, 0.1))
            child.kill()
            acknowledged = int((told + child.stdout.read()).split()[-1])
        with saved(coop) as world:
            mornings = world.get("world.mornings")
            assert mornings - acknowledged in (0, 1)
            assert world.get('players["ana"].money') == 500 + 250 * mornings
            assert len(world.log("day_started")) == mornings
            nights(unbroken, mornings - unbroken.get("world.mornings"))
            for name in ("world.day_number", "world.weather", "world.machine_minutes"):
                assert world.get(name) == unbroken.get(name)


def test_a_step_that_cannot_be_written_fails_whole_in_memory_too(folder):
    done = subprocess.run([sys.executable, "-c", FILLING_UP], capture_output=True, text=True)
    assert (done.stderr, done.stdout.splitlines()) == ("", ["True 0", "True 0", "True 0", "True 2"])


def test_a_second_process_is_refused(saved, coop):
    saved(coop).send("ana", "join")
    done = subprocess.run(
        [sys.executable, "-m", "daybreak", "rewind", "farm.db"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (
        2,
        "error: `farm.db` is in use. Only one world at a time can have a save open.\n",
    )


def run_sql(statement):
    with closing(sqlite3.connect("farm.db")) as connection, connection:
        connection.execute(statement)


def foreign_database(path):
    path.unlink()
    run_sql("CREATE TABLE cells (x)")


def overwrite(path, start, new):
    data = path.read_bytes()
    path.write_bytes(data[:start] + new + data[start + len(new) :])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Dear diary\n" * 100), "is not a Daybreak save"),
        (lambda path: path.write_text("x"), "is not a Daybreak save"),
        (foreign_database, "is not a Daybreak save"),
        (lambda path: run_sql("PRAGMA user_version = 3"), "format 3, from a newer Daybreak"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: overwrite(path, 8192, b"\xff" * 4096), "is damaged"),
        (lambda path: run_sql("UPDATE cells SET value = '9' WHERE field = 'money'"), "is damaged"),
        (lambda path: run_sql("DELETE FROM cells WHERE field = 'now'"), "is damaged"),
    ],
)
def test_a_file_that_is_no_sound_save_is_refused_and_left_as_it_is(saved, coop, spoil, cause):
    with saved(coop) as world:
        world.send("ana", "join")
    spoil(path := Path("farm.db"))
    before = path.read_bytes()
    with pytest.raises(daybreak.SaveError, match=cause):
        saved(coop)
    assert path.read_bytes() == before
    assert [file.name for file in Path().iterdir()] == ["farm.db"]


@pytest.mark.parametrize("path", ["no/such/folder.db", "."])
def test_a_path_that_cannot_hold_a_save_is_explained(folder, coop, path):
    with pytest.raises(daybreak.SaveError, match="cannot be opened"):
        daybreak.World.open(path, coop)


def test_a_save_in_format_1_opens_whole(folder, make_rules):
    """format-1.sql stands for what users have stored. It is never written again."""
    here = Path(__file__).parent
    with closing(sqlite3.connect("farm.db")) as connection:
        connection.executescript((here / "format-1.sql").read_text(encoding="utf-8"))
    with daybreak.World.open("farm.db", make_rules((here / "format-1.rules.txt").read_text())) as world:
        assert world.get('[world.share * 3, players["ana"].coins, boats["a"].size, world.bell]') == [
            1,
            7,
            3,
            2,
        ]
        assert world.get("world.flags") == {"ana": ["blue"]}
        assert [event.name for event in world.advance(500)] == ["rang"]
        assert len(world.log("rang")) == 3


def test_a_save_whose_folder_is_deleted(coop, folder):
    (home := folder / "saves").mkdir()
    world = daybreak.World.open(home / "farm.db", coop)
    shutil.rmtree(home)
    with pytest.raises(daybreak.SaveError, match="No copy could be written"):
        world.send("ana", "join")
    world.close()
