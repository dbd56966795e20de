import shutil
import subprocess
import sys

import pytest

import daybreak


@pytest.fixture
def five_nights(saved, coop, nights):
    with saved(coop) as world:
        world.send("ana", "join")
        nights(world, 5)
        world.send("ana", "earn", 100)
        world.advance(7000)
        return world.state()


def test_rewind_lists_the_checkpoints(five_nights, cli):
    lines = cli("rewind", "farm.db").out.splitlines()
    assert lines[0] == "    1  Tuesday, spring 2, year 1, 6:00 AM  (0s in)"
    assert lines[5].startswith("The save is at Saturday, spring 6, year 1, 6:10 AM.")


def test_rewinding_keeps_what_came_after(five_nights, cli, saved, coop, nights):
    assert cli("rewind", "farm.db", "--to", 2, "--json").json["kept_as"] == 6
    with saved(coop) as world:
        assert (world.get("world.day"), world.get('players["ana"].money')) == (3, 500)
        nights(world, 1)
        assert len(world.log("day_started")) == 3
    assert cli("rewind", "farm.db", "--to", 6).status == 0
    world = saved(coop)
    assert (world.state(), len(world.log("day_started"))) == (five_nights, 5)


def test_last_is_the_last_on_the_way_to_the_present(five_nights, cli):
    assert cli("rewind", "farm.db", "--last", "--json").json["moment"].startswith("Saturday, spring 6")
    cli("rewind", "farm.db", "--to", 2)
    assert cli("rewind", "farm.db", "--last", "--json").json["moment"].startswith("Wednesday, spring 3")


def test_going_to_where_it_already_is_adds_no_checkpoint(five_nights, cli):
    cli("rewind", "farm.db", "--last")
    assert "already at checkpoint 5" in cli("rewind", "farm.db", "--last").out
    assert len(cli("rewind", "farm.db", "--json").json["checkpoints"]) == 6


def test_opening_with_the_wrong_packs_can_be_rewound(five_nights, cli, saved, coop):
    with saved(daybreak.load("lighthouse")) as world:
        world.advance(3_600_000)
    assert "6  Saturday, spring 6, year 1, 6:10 AM  (7s in, before a swap" in cli("rewind", "farm.db").out
    cli("rewind", "farm.db", "--to", 6)
    assert saved(coop).state() == five_nights


def test_the_main_file_alone_is_as_new_as_the_last_checkpoint(folder, coop):
    crash = "import daybreak, os; w = daybreak.World.open('farm.db', daybreak.load()); "
    crash += "w.send('ana', 'join'); w.send('ana', 'sleep'); os._exit(0)"
    subprocess.run([sys.executable, "-c", crash], check=True)
    with daybreak.World.open(shutil.copy("farm.db", "copy.db"), coop) as world:
        assert world.get("world.day") == 2


def test_old_checkpoints_thin_out(saved, coop, nights, cli):
    with saved(coop) as world:
        world.send("ana", "join")
        nights(world, 70)
    kept = [checkpoint["number"] for checkpoint in cli("rewind", "farm.db", "--json").json["checkpoints"]]
    assert kept == [*range(8, 39, 4), *range(40, 55, 2), *range(55, 71)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["farm.db", "--to", 9], "has no checkpoint 9"),
        (["other.db"], "does not exist"),
        (["farm.db", "--to", 1, "--last"], "Give one"),
    ],
)
def test_a_bad_request_changes_nothing(five_nights, cli, folder, saved, coop, arguments, cause):
    result = cli("rewind", *arguments)
    assert (result.status, cause in result.err) == (2, True)
    assert [file.name for file in folder.iterdir()] == ["farm.db"]
    assert saved(coop).state() == five_nights
