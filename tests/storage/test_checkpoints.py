import pytest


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
    assert lines[0] == "    1  Tuesday, spring 2, year 1, 6:00 AM"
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
