import pytest

import daybreak

pytestmark = pytest.mark.parametrize("name", ["farm", "works", "crashed"])


@pytest.fixture
def then(recording, name):
    return recording(f"saves/{name}.json")


def opened(name, then):
    return daybreak.World.open(f"saves/{name}.db", daybreak.load(*then["packs"]))


def play(world, calls):
    return [
        {"name": event.name, "data": event.data, "message": event.message, "seen_by": event.seen_by}
        for method, *arguments in calls
        for event in getattr(world, method)(*arguments)
    ]


def test_it_opens_whole_and_plays_on_as_it_did(name, then, comparable):
    with opened(name, then) as world:
        today = {"report": world.report, "state": world.state(), "log": world.log()}
        today["events"] = play(world, then["calls"])
    with opened(name, then) as world:
        today |= {"later_report": world.report, "later_state": world.state()}
    found, expected = comparable(today, then["opened"])
    assert found == expected


@pytest.mark.parametrize("opened_first", [False, True])
def test_every_checkpoint_can_be_returned_to(name, then, comparable, cli, opened_first):
    """Both from the release's own format, and from whatever opening it has made of that."""
    if opened_first:
        opened(name, then).close()
    for rewind in then["rewinds"]:
        today = {"printed": cli("rewind", f"saves/{name}.db", *rewind["options"], "--json").json}
        if rewind["options"]:
            with opened(name, then) as world:
                today |= {"report": world.report, "state": world.state(), "logged": len(world.log())}
        found, expected = comparable(today, rewind["result"])
        assert found == expected, rewind["options"]
