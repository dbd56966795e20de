"""An open save keeps other openers out, and notices when its files are taken away."""

import gc
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import daybreak

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no fork, and moves no file that is open")


@pytest.fixture
def world(saved, coop):
    world = saved(coop)
    world.send("ana", "join")
    world.send("ana", "earn", 1)
    return world


def test_copying_the_files_from_within_keeps_everyone_out(world, coop, folder):
    shutil.copytree(folder, "elsewhere")
    done = subprocess.run([sys.executable, "-m", "daybreak", "rewind", "farm.db"], capture_output=True)
    assert b"is in use" in done.stderr
    with pytest.raises(daybreak.SaveError, match="is in use"):
        daybreak.World.open("farm.db", coop)
    with (
        closing(sqlite3.connect("farm.db", timeout=0)) as other,
        pytest.raises(sqlite3.Error, match="locked"),
    ):
        other.execute("SELECT * FROM cells")


def test_no_step_is_lost_to_a_copy_and_those_who_come_after_it(python, standing):
    python("""
        import shutil, subprocess
        shutil.copy("farm.db", "copy.db"), shutil.copy("farm.db-wal", "copy.db-wal")
        for verb in ["rewind", "farm.db"], ["backup", "farm.db", "backup.db"]:
            subprocess.run([sys.executable, "-m", "daybreak", *verb], capture_output=True)
            world.send("ana", "earn", 1)
        os._exit(0)
    """)
    assert (standing(), standing("backup.db")) == ((1, 502), (1, 501))


@posix
@pytest.mark.parametrize(
    "ending",
    ["sys.exit()", "os._exit(0)", "world.close(); sys.exit()", "del world; gc.collect(); sys.exit()"],
)
def test_a_forked_child_does_no_harm(python, standing, ending):
    told = python(f"""
        import gc
        def attempt(call):
            try:
                call()
            except daybreak.SaveError as error:
                print(error, flush=True)
        if not os.fork():
            attempt(lambda: world.send("ana", "earn", 100))
            attempt(lambda: world.advance(10))
            {ending}
        os.wait()
        attempt(lambda: daybreak.World.open("farm.db", daybreak.load()))
        world.send("ana", "earn", 1)
        os._exit(0)
    """)
    assert (told.count("is a fork"), told.count("is in use"), standing()) == (2, 1, (1, 501))


@posix
def test_a_child_that_outlives_the_world_does_not_hold_its_save(python):
    python("""
        reading, writing = os.pipe()
        if not os.fork():
            os.close(writing), os.read(reading, 1), os._exit(0)
        world.close()
        daybreak.World.open("farm.db", daybreak.load()).close()
    """)


def test_a_world_that_is_dropped_lets_go_at_once(folder, coop, standing, files):
    gc.disable()
    try:
        daybreak.World.open("farm.db", coop).send("ana", "join")
        assert (list(files()), standing()) == (["farm.db"], (1, 500))
    finally:
        gc.enable()


def test_so_does_one_that_is_open_as_its_program_ends(python, files):
    python("")
    assert list(files()) == ["farm.db"]


@posix
def test_a_link_leads_to_the_same_save(python, coop, standing):
    Path("link.db").symlink_to("farm.db")
    python("world.send('ana', 'earn', 1); os._exit(0)")
    with daybreak.World.open("link.db", coop), pytest.raises(daybreak.SaveError, match="is in use"):
        daybreak.World.open("farm.db", coop)
    assert standing() == (1, 501)


def test_a_touch_or_another_current_folder_is_no_loss(world, monkeypatch, folder):
    os.utime("farm.db", (1, 1))
    monkeypatch.chdir(folder.parent)
    assert world.send("ana", "earn", 1)


def replace_by_another():
    daybreak.World.open("other.db", daybreak.load()).close()
    Path("other.db").replace("farm.db")


@posix
@pytest.mark.parametrize("is_noticed_by_a_step", [True, False])
@pytest.mark.parametrize(
    ("mishap", "cause", "survivor"),
    [
        (lambda: Path("farm.db").rename("moved.db"), "was moved", "moved.db"),
        (lambda: Path("farm.db").unlink(), "was deleted", "farm-rescued-*.db"),
        (replace_by_another, "was replaced", "farm-rescued-*.db"),
        (lambda: Path("farm.db-wal").unlink(), "lost its `farm.db-wal`", "farm.db"),
    ],
)
def test_a_save_that_goes_takes_no_more_steps_and_keeps_those_it_had(
    world, standing, folder, mishap, cause, survivor, is_noticed_by_a_step
):
    before = world.state()
    mishap()
    for call in [lambda: world.send("ana", "earn", 1), lambda: world.advance(16)] * is_noticed_by_a_step:
        with pytest.raises(daybreak.SaveError, match=cause):
            call()
    assert world.state() == before
    world.close()
    assert [standing(path) for path in list(folder.glob(survivor))] == [(1, 501)]


@posix
def test_a_save_that_is_moved_back_plays_on(world, standing):
    Path("farm.db").rename("moved.db")
    with pytest.raises(daybreak.SaveError, match="was moved"):
        world.advance(1)
    Path("moved.db").rename("farm.db")
    world.send("ana", "earn", 1)
    for ending in "", "-wal":  # as a crash would leave them
        shutil.copy(f"farm.db{ending}", f"crashed.db{ending}")
    assert standing("crashed.db") == (1, 502)


@posix
def test_a_world_whose_save_went_leaves_its_successor_alone(world, coop, standing):
    Path("farm.db").rename("moved.db")
    with daybreak.World.open("farm.db", coop) as successor:
        world.close()
        successor.send("ana", "join")
    assert (standing(), standing("moved.db")) == ((1, 500), (1, 501))


@posix
def test_a_backup_that_is_copied_over_an_open_save_stays_whole(world, standing):
    world.backup("day1.db")
    world.send("ana", "sleep")
    world.send("ana", "earn", 1)
    shutil.copy("day1.db", "farm.db")
    with pytest.raises(daybreak.SaveError, match="was overwritten"):
        world.send("ana", "earn", 1)
    world.close()
    assert standing() == (1, 501)


def test_the_write_ahead_file_stays_short_with_no_checkpoint(world):
    for _ in range(1500):
        world.advance(1)
    assert Path("farm.db-wal").stat().st_size < 4_100_000
