import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import daybreak

RELEASED = Path(__file__).parents[1] / "released/e67ec51/saves"
BUSY = """
import daybreak
world = daybreak.World.open("farm.db", daybreak.load())
world.send("ana", "join")
world.send("ana", "give", "melon", 1_000_000)
print(flush=True)
while True:
    world.send("ana", "ship", "melon", 1)
    world.send("ana", "sleep")
"""


@pytest.fixture
def day_1(saved, coop):
    with saved(coop) as world:
        world.send("ana", "join")
        world.backup("day1.db")


def test_a_backup_is_the_world_as_it_stood(saved, coop, nights, files):
    world = saved(coop)
    world.send("ana", "join")
    nights(world, 2)
    world.advance(1234)
    world.backup("copy.db")
    assert sorted(files()) == ["copy.db", "farm.db", "farm.db-wal"]
    with daybreak.World.open("copy.db", coop) as copy:
        assert (copy.state(), copy.log(), copy.report) == (world.state(), world.log(), [])


def test_only_an_open_saved_world_has_one(saved, coop):
    with saved(coop) as closed:
        pass
    for world, cause in (closed, "is closed"), (daybreak.World(coop), "World.open"):
        with pytest.raises(ValueError, match=cause):
            world.backup("copy.db")


def test_each_backup_under_load_is_a_state_that_was(folder, cli, coop):
    seen = []
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            for _ in range(15):
                assert cli("backup", "farm.db", "copy.db").status == 0
                with daybreak.World.open("copy.db", coop) as world:
                    seen.append(mornings := world.get("world.mornings"))
                    assert world.get('players["ana"].money') == 500 + 250 * mornings
                    assert len(world.log("day_started")) == mornings
            assert child.poll() is None
        finally:
            child.kill()
    assert seen == sorted(seen) and seen[0] < seen[-1]


def test_a_crashed_save_is_backed_up_whole_and_only_read(crash_on_day_4, cli, files, standing):
    crash_on_day_4()
    before = files()
    told = cli("backup", "farm.db", "copy.db", "--json").json
    assert told == {"ok": True, "file": "copy.db", "moment": "Thursday, spring 4, year 1, 6:00 AM"}
    assert (files().items() > before.items(), standing("copy.db")) == (True, (4, 507))


def test_a_crashed_save_in_format_1_is_too(folder, cli):
    shutil.copytree(RELEASED, "old")
    assert cli("backup", "old/crashed.db", "copy.db").status == 0
    assert cli("rewind", "copy.db").out == cli("rewind", "old/crashed.db").out


@pytest.mark.parametrize(
    ("save", "target", "cause"),
    [
        ("farm.db", "./farm.db", "is the save itself"),
        ("farm.db", "farm.db-wal", "keeps for itself"),
        ("farm.db", "notes.txt", "replaces nothing else"),
        ("farm.db", "no/such.db", "Does its folder exist"),
        ("farm.db", "sub", "cannot be opened"),
        ("day1.db", "farm.db", "is in use"),
        ("notes.txt", "day1.db", "is not a Daybreak save"),
        ("sub", "day1.db", "is not a Daybreak save"),
        ("none.db", "day1.db", "does not exist"),
    ],
)
def test_a_bad_request_changes_nothing(day_1, saved, coop, cli, write, files, folder, save, target, cause):
    write("notes.txt", "Dear diary")
    Path("sub").mkdir()
    world, before = saved(coop), files()
    result = cli("backup", save, target)
    assert (result.status, cause in result.err, files()) == (2, True, before)
    assert not list(folder.glob(".*"))
    assert world.send("ana", "sleep")


@pytest.mark.parametrize("table", ["cells", "events"])
def test_a_damaged_save_does_not_replace_a_good_backup(day_1, run_sql, cli, files, table):
    run_sql(f"UPDATE {table} SET crc = crc + 1")
    before = files()
    assert ("`farm.db` is damaged" in cli("backup", "farm.db", "day1.db").err, files()) == (True, before)


def test_it_restores_a_save_that_crashed(day_1, crash_on_day_4, cli, files, standing):
    crash_on_day_4()
    assert cli("backup", "day1.db", "farm.db").status == 0
    assert (sorted(files()), standing()) == (["day1.db", "farm.db"], (1, 500))


@pytest.mark.parametrize("kind", ["backup", "closed", "open", "format 1"])
def test_a_stale_write_ahead_file_is_set_aside(day_1, saved, coop, crash_on_day_4, cli, kind):
    if kind == "open":
        saved(coop)
    source = {"backup": "day1.db", "format 1": RELEASED / "farm.db"}.get(kind, "farm.db")
    shutil.copyfile(source, "kept.db")
    saved(coop).close()
    crash_on_day_4()
    shutil.copyfile("kept.db", "farm.db")
    assert cli("rewind", "farm.db").status == 0  # one that only looks leaves it for the next to tell of
    world = saved(coop)
    assert world.report[0] == "What another save of this name left is set aside as `farm.db-wal.stale`."
    with daybreak.World.open("kept.db", coop) as kept:
        assert world.state() == kept.state()


@pytest.mark.parametrize("way", ["world.backup('kept.db')", "shutil.copy('day1.db', 'kept.db')"])
def test_so_is_one_from_the_very_same_day(day_1, python, standing, way):
    shutil.copy("farm.db", "day1.db")
    python(f"import shutil; {way}; world.send('ana', 'earn', 1); os._exit(0)")
    shutil.copy("kept.db", "farm.db")
    assert standing() == (1, 500)


def test_so_is_one_whose_save_was_taken_away(crash_on_day_4, saved, coop, standing):
    crash_on_day_4()
    Path("farm.db").rename("moved.db")
    assert saved(coop).get("count(players)") == 0
    Path("farm.db-wal.stale").rename("moved.db-wal")
    assert standing("moved.db") == (4, 507)


def test_a_stale_one_in_format_1_is_refused(folder, coop, files):
    shutil.copyfile(RELEASED / "farm.db", "farm.db")
    shutil.copyfile(RELEASED / "crashed.db-wal", "farm.db-wal")
    before = files()
    with pytest.raises(daybreak.SaveError, match=r"does not match the `farm\.db-wal` beside it"):
        daybreak.World.open("farm.db", coop)
    assert files() == before


def test_a_crash_at_any_page_of_a_fold_loses_nothing(python, standing):
    python("""
        for number in range(40):
            world.send("ana", "earn", 1)
            world.send("ana", "place_container", f"box{number}", "chest")
        os._exit(0)
    """)
    old, wal = Path("farm.db").read_bytes(), Path("farm.db-wal").read_bytes()
    subprocess.run(
        [sys.executable, "-c", "import sqlite3; sqlite3.connect('farm.db').execute('PRAGMA wal_checkpoint')"],
        check=True,
    )
    new = Path("farm.db").read_bytes()
    assert len(new) > len(old)
    for written in range(0, len(new) + 1, 4096):
        Path("farm.db").write_bytes(new[:written] + old[written:])
        Path("farm.db-wal").write_bytes(wal)
        assert standing() == (1, 540)
