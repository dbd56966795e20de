import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import daybreak
from daybreak.storage.save import Save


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


WALLETS = """
    params: {purse: 0}
    state: {player: {coins: {type: whole, start: purse}}}
    clocks: {bell: {every: 1s}}
"""
ROW = "    ownership: {coins: {shared: %s, of: [player.coins], split: evenly, merge: sum}}\n"


def notes(cli):
    return [checkpoint["note"] for checkpoint in cli("rewind", "farm.db", "--json").json["checkpoints"]]


def play(world):
    for name, coins in ("ana", 9500), ("bo", 500):
        world.send(name, "join")
        world.apply(f'players["{name}"].coins = {coins}')
    world.advance(1500)


@pytest.mark.parametrize("before", [WALLETS, WALLETS + ROW % "false"])
def test_an_edit_that_changes_a_value_can_be_rewound(saved, make_rules, cli, before):
    play(saved(make_rules(before)))
    with saved(make_rules(WALLETS + ROW % "true")) as world:
        assert world.get("p.coins for p in players") == [10_000, 10_000]
    assert notes(cli) == ["before a change of rules"]
    cli("rewind", "farm.db", "--to", 1)
    assert saved(make_rules(before)).get("p.coins for p in players") == [9500, 500]


@pytest.mark.parametrize(
    ("old", "new"), [("purse: 0", "purse: 5"), ("1s", "2s"), ("{coins:", "{gems: whole, coins:")]
)
def test_an_edit_that_changes_none_takes_no_checkpoint(saved, make_rules, cli, old, new):
    play(saved(make_rules(WALLETS)))
    saved(make_rules(WALLETS.replace(old, new))).close()
    assert notes(cli) == []


def test_nor_does_the_restart_of_a_host(saved, make_rules, cli):
    with saved(make_rules(WALLETS)) as world:
        play(world)
    with closing(Save(Path("farm.db"))) as save:
        events = save.attach(make_rules(WALLETS), everyone_leaves=True).events
    assert ([event.name for event in events].count("left"), notes(cli)) == (2, [])


def test_a_checkpoint_keeps_awkward_names_and_texts(saved, make_rules, cli):
    rules = make_rules("""
        state: {player: {motto: text}}
        commands: {say: {args: {words: text}, do: [player.motto = words, checkpoint]}}
    """)
    with saved(rules) as world:
        world.send(name := 'é\\"],["', "join")
        world.send(name, "say", '\t\n\\"밤')
        before = world.state()
        world.send("bo", "join")
    cli("rewind", "farm.db", "--last")
    assert saved(rules).state() == before
