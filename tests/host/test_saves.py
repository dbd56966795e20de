"""What a host does about a save that is taken from it, is damaged, or has grown large."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import daybreak
from daybreak.host import limits
from daybreak.storage import file

RELEASED = Path(__file__).parents[1] / "released/e67ec51"
DAY = 86_400_000


def replace(path):
    shutil.copy(path, copy := path.with_name("copy.db"))
    copy.replace(path)


@pytest.mark.parametrize(
    ("take", "word"),
    [
        (lambda path: path.rename(path.with_name("aside.db")), "moved"),
        (Path.unlink, "deleted"),
        (replace, "replaced"),
    ],
)
def test_no_command_is_done_once_the_save_is_taken(rig, coop, take, word):
    farm = rig(coop)
    ana, game = farm.join("ana"), farm.game()
    ana.ask(earlier := ana.order("move", "town"))
    take(farm.path)
    for _ in range(2):
        assert ana.command("move", "forest")["code"] == "not_saved"
        assert ana.ask(earlier)["code"] == "not_saved"
        farm.wait(limits.SAVE_RETRY * 2)
    assert (farm.now, ana.players["ana"]["place"], bool(ana.display["halted"])) == (0, "town", True)
    [notice] = game.notices("halted")
    assert f"was {word} while it was open" in notice


def test_an_idle_host_notices_a_move_and_goes_on_when_the_file_is_back(serve):
    host = serve()
    Path("farm.db").rename("aside.db")
    assert "`farm.db` was moved" in host.notice("halted")
    Path("aside.db").rename("farm.db")
    host.notice("resumed")
    host.join("ana").do("move", "town")
    host.kill()
    with daybreak.World.open("farm.db", daybreak.load("coop")) as world:
        assert world.get('players["ana"].place') == "town"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("host.paid_until", f"value - {1_157 * DAY}"),
        ("host.paid_until", "0"),
        ("host.paid_until", "-value"),
        ("host.paid_until", "value || '000'"),
        ("host.paid_until", "'\"soon\"'"),
        ("host.paid_until", "'NaN'"),
        ("host.tokens", "'{\"ana\": 5}'"),
        ("host.tokens", "'[]'"),
        ("host.tokens", "substr(value, 2)"),
        ("host.receipt.0.%", "'[1, 2]'"),
        ("host.receipt.0.%", "'null'"),
    ],
)
def test_a_damaged_memo_of_format_1_is_refused_and_left_as_it_is(cli, folder, key, value):
    shutil.copy(RELEASED / "saves/farm.db", "farm.db")
    with closing(sqlite3.connect("farm.db")) as save, save:
        assert save.execute(f"UPDATE memos SET value = {value} WHERE key LIKE ?", (key,)).rowcount
    before = Path("farm.db").read_bytes()
    outcome = cli("serve", "farm.db", "--port", 0)
    assert (outcome.status, "is damaged" in outcome.err) == (2, True)
    assert Path("farm.db").read_bytes() == before


def test_a_guest_with_thousands_of_chests_halts_neither_the_host_nor_its_restart(rig):
    rules = daybreak.load("time-freeze")
    farm = rig(rules)
    live = farm.host._live
    with live.batch(durable=False):
        for name in map("p{}".format, range(100)):
            live.send(name, "join", [], {})
            live.leave(name)
    guest = farm.join("guest")
    with live.batch(durable=False):  # past the socket and its rate limit
        for number in range(8_000):
            live.send("guest", "place_container", [f"box{number}", "chest"], {})
    guest.drop()
    assert farm.notices("halted") == []
    farm.join("guest")
    farm.crash(down_for=60_000)
    assert len(farm.join("guest").view["containers"]) == 8_000
    assert farm.notices("halted") == []


def test_nothing_is_acknowledged_before_one_flush_that_follows_it(rig, make_rules, monkeypatch):
    farm = rig(make_rules("state: {world: {n: whole}}\ncommands: {add: {do: world.n += 1}}"))
    ana, flushes, flush = farm.join("ana"), [], file._flush
    monkeypatch.setattr(
        file, "_flush", lambda handle: flushes.append(farm.simulation.state()) or flush(handle)
    )
    for name in ("add", "add", "unknown"):
        ana.send(ana.order(name))
    farm.turn()
    assert [state["world"]["n"] for state in flushes] == [2]
    ana.do("add")
    assert len(flushes) == 2

    def fail(_handle):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(file, "_flush", fail)
    assert ana.command("add")["code"] == "not_saved"


def test_a_turn_that_saves_nothing_loses_no_time(rig, make_rules):
    farm = rig(make_rules("clocks: {hours: {every: 1h}}\ncommands: {rest: }"))
    ana = farm.join("ana")
    for _ in range(3):
        ana.do("rest")
        farm.wait(limits.UNSAVED_TIME - 1)
        farm.wait(1_000)
        ana.do("rest")
        farm.wait(limits.UNSAVED_TIME - 1)
        farm.crash()
        assert farm.now == farm.wall - 1_800_000_000_000
        ana = farm.join("ana")
