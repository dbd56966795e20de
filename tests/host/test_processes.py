"""The real thing: `daybreak serve` in a process of its own, and clients on loopback."""

import random
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import daybreak
from daybreak.host import limits
from daybreak.storage.database import Database

ROOT = Path(__file__).parents[2]
HOUR = 3_600_000
STANDING_STILL = ("--set", "minute_length=1h")  # so that a slow machine sees no tick


def run_client(command, lines):
    _python, script, *arguments = shlex.split(command)
    return subprocess.run(
        [sys.executable, ROOT / script, *arguments], input=lines, capture_output=True, text=True, timeout=60
    )


def test_a_newcomer_follows_what_is_printed(serve):
    host, printed = serve(plain=True), ""
    while "Ctrl+C" not in printed:
        printed += host.line()
    assert "on coop, at ws://127.0.0.1:" in printed
    assert "This is a new world: there was none in farm.db." in printed
    as_player, as_game = re.findall(r"python examples/client\.py .*", printed)
    played = run_client(as_player.replace("NAME", "ana"), "help\nmove town\n/sleep\nlook players\n")
    assert (played.returncode, played.stderr) == (0, "")
    for words in ("ana joined.", "/send TO AMOUNT", "Your bed is at home. (at_home)", '"place": "town"'):
        assert words in played.stdout
    token = re.search(r"The token of bo is (\w+)", run_client(as_game, "invite bo\n").stdout)[1]
    url = as_game.split()[2]
    assert "It is " in run_client(f"python examples/client.py {url} {token} bo", "/status\n").stdout
    refused = run_client(f"python examples/client.py {url} {token} ana", "")
    assert (refused.returncode, "bad_token" in refused.stdout) == (1, True)
    host.process.send_signal(signal.SIGINT)
    assert host.process.wait(60) == 0


def test_two_players_go_through_a_day_and_a_night(serve):
    host = serve("--set", "minute_length=0.002s")
    ana, bo = host.join("ana"), host.join("bo")
    ana.until(lambda: ana.saw("passed_out"))  # by the clock alone
    bo.until(lambda: bo.saw("woke") and bo.world["day"] > 1)
    assert host.stop() == 0
    assert ana.until_closed() == "stopping"
    with daybreak.World.open("farm.db", daybreak.load("coop")) as world:
        [joined, *_], [morning, *_] = world.log("joined"), world.log("morning")
    assert morning["now"] - joined["now"] == 1_200 * 2


def test_the_night_comes_when_the_last_one_awake_drops_or_falls_silent(serve):
    host = serve("--heartbeat", "2", *STANDING_STILL)
    ana, bo = host.join("ana"), host.join("bo")
    ana.do("sleep")
    assert ana.display["status"]["sleep"] == "Waiting for bo to go to bed."
    bo.socket.socket.shutdown(socket.SHUT_RDWR)
    ana.until(lambda: ana.world["day"] == 2)

    bo = host.join("bo", ping_interval=None)
    bo.socket.protocol.receive_data = lambda _data: None  # its socket stays open, and answers no ping
    ana.do("sleep")
    ana.until(lambda: ana.world["day"] == 3)
    assert not ana.players["bo"]["online"]


def test_a_client_that_does_not_read_holds_up_no_one(serve, make_pack):
    make_pack(
        "loud",
        """
        events:
          shouted: {fields: {words: text}, message: "{words}{words}{words}{words}"}
        commands:
          shout: {args: {words: text}, do: emit shouted(words)}
        """,
    )
    host = serve("--pack", "loud", "--heartbeat", "600")
    ana, game = host.join("ana"), host.game()
    host.join("bo", max_queue=1)
    for _ in range(1_000):
        game.do("shout", "a" * 15_000, player="ana")
        if not game.players["bo"]["online"]:
            break
    assert not game.players["bo"]["online"]
    ana.do("shout", "still here")


def test_kill_at_random_moments_loses_nothing_and_repeats_nothing(serve):
    dice, paid, unanswered = random.Random(5), 0, []
    for is_last in (False, False, False, True):
        host = serve(*STANDING_STILL)
        ana, game = host.join("ana"), host.game()
        assert ana.players["ana"]["money"] >= 500 + paid
        for order in unanswered:
            assert game.ask(order)["type"] == "done"
            game.last_id = order["id"]
        paid, unanswered = paid + len(unanswered), []
        assert game.players["ana"]["money"] == 500 + paid
        if not is_last:
            game.do("earn", 1, player="ana")
            paid += 1
            (killer := threading.Timer(dice.uniform(0, 0.3), host.kill)).start()
            with suppress(ConnectionClosed):
                while True:
                    unanswered += [game.order("earn", 1, player="ana") for _ in range(10)]
                    for order in unanswered:
                        game.send(order)
                    while unanswered:
                        if game.hear(game.socket.recv(60))["type"] == "done":
                            assert game.heard[-1]["id"] == unanswered.pop(0)["id"]
                            paid += 1
                    killer.join(0.01)  # to stay inside the rate limit
            killer.join()


KILLED_AT_DAWN = """
import os, signal
from daybreak.storage import checkpoints
checkpoints.take = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
"""


def test_kill_in_the_middle_of_the_night_leaves_the_whole_evening(serve, write, monkeypatch):
    """The checkpoint comes last: the bin is sold and the morning is written, but not yet committed."""
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(write("trap/sitecustomize.py", KILLED_AT_DAWN).parent))
        host = serve(*STANDING_STILL)
    ana = host.join("ana")
    host.game().do("give", "parsnip", 2, player="ana")
    ana.do("ship", "parsnip", 2)
    ana.send(bedtime := ana.order("sleep"))
    assert host.process.wait(60) == -signal.SIGKILL

    host = serve(*STANDING_STILL)
    ana = host.join("ana")
    assert (ana.world["day"], ana.players["ana"]["money"], len(ana.view["shipments"])) == (1, 500, 1)
    assert not ana.ask(bedtime)["resent"]
    morning, money = dict(ana.world), ana.players["ana"]["money"]
    assert (morning["day"], money > 500, ana.view["shipments"]) == (2, True, {})
    host.kill()

    ana = serve(*STANDING_STILL).join("ana")
    assert ana.ask(bedtime)["resent"]
    assert (ana.world, ana.players["ana"]["money"]) == (morning, money)


def test_a_restart_ends_a_vote_and_a_main_event_but_no_day(serve):
    with daybreak.World.open("farm.db", daybreak.load("coop")) as world:
        for effect in ("world.festival = egg_festival", "world.time = 10:00 AM"):
            world.apply(effect)
    host = serve(*STANDING_STILL)
    bo, ana = host.join("bo"), host.join("ana")
    ana.do("sleep")
    bo.do("move", "town")
    bo.do("start_main_event")
    game = host.game()
    assert game.world["main_event"]
    assert game.players["ana"]["asleep"]
    host.kill()

    game = serve(*STANDING_STILL).game()
    assert (game.world["day"], game.world["time"], game.world["main_event"]) == (1, "10:00 AM", False)
    assert not any(player["online"] or player["asleep"] for player in game.players.values())


def test_a_vote_from_before_a_crash_does_not_count_under_new_rules(serve):
    host = serve(*STANDING_STILL)
    _bo, ana = host.join("bo"), host.join("ana")
    ana.do("sleep")
    host.kill()
    assert serve("--pack", "majority-sleep", *STANDING_STILL).game().world["day"] == 1


def test_eight_hours_of_downtime_count_once_on_the_packs_that_it_last_had(serve, make_pack):
    make_pack("glass", "clocks: {hours: {every: 1h}}", extends=["coop"])
    host = serve("--pack", "glass", *STANDING_STILL)
    host.join("ana")
    host.kill()
    with closing(Database(Path("farm.db"), create=False)) as save:
        [(key, paid_until)] = save.rows("memos", "key = 'host.paid_until'")
        save.commit(lambda: save.write("memos", [(key, str(int(paid_until) - 8 * HOUR))]))
    host = serve(*STANDING_STILL)
    assert host.opening["packs"] == ["coop", "glass"]
    assert [Path(folder).name for folder in host.opening["folders"]] == ["glass"]
    assert "8h" in host.notice("absence")
    host.kill()
    world = serve(*STANDING_STILL).join("ana").world
    assert (world["hours"], world["day"], world["time"]) == (8, 1, "6:00 AM")


STALL = """
params:
  fare: 3
  parts: 1
state:
  world:
    price: {is: fare}
    share: number
clocks:
  bell: {every: 0.05s, fires: rang}
events:
  rang:
  reload_requested:
commands:
  reload: {do: emit reload_requested()}
rules:
  divide: {when: rang, do: world.share = 1 / (parts + world.bell * 0)}
"""


def test_reloads_good_and_broken(serve, make_pack, write):
    make_pack("stall", STALL)
    write("params.yaml", "parts: 1")
    host = serve("--pack", "stall", "--params", "params.yaml")
    ana, bo = host.join("ana"), host.join("bo")

    write("stall/rules.yaml", STALL.replace("fare: 3", "fare: 4"))
    assert "fare from 3 to 4" in host.notice("reloaded")
    bo.until(lambda: bo.world["price"] == 4)

    write("stall/rules.yaml", STALL.replace("is: fare", "is: fair"))
    assert "stall/rules.yaml:6:" in host.notice("reload_failed")
    ana.until(lambda: any("Did you mean `fare`?" in text for text in ana.notices("reload_failed")))
    rung = ana.world["bell"]
    bo.until(lambda: bo.world["bell"] > rung)
    assert (bo.world["price"], bo.notices("reload_failed")) == (4, [])

    write("params.yaml", "parts: 0")
    write("stall/rules.yaml", STALL)
    assert "This divides by zero." in host.notice("halted")
    bo.until(lambda: bo.display["halted"])
    write("params.yaml", "parts: 2")
    bo.until(lambda: bo.world["share"] == 0.5 and not bo.display["halted"])

    ana.do("reload")
    reloads = len(ana.notices("reloaded"))
    ana.until(lambda: len(ana.notices("reloaded")) > reloads)


def test_a_rule_that_fails_as_everyone_leaves_is_told_of_and_mended_by_an_edit(serve, make_pack, write):
    make_pack("stall", STALL + "  clog: {when: left, do: world.share = 1 / (world.bell * 0)}")
    host = serve("--pack", "stall")
    host.join("ana")
    assert host.stop() == 0
    assert "rules.clog failed" in host.notice("halted")

    host = serve()
    assert "rules.clog failed" in host.notice("halted")
    game = host.game()
    write("stall/rules.yaml", STALL)
    game.until(lambda: not game.display["halted"] and not game.players["ana"]["online"])


def test_each_refusal_of_access(serve, cli):
    host = serve("--pack", "time-freeze", "--origin", "https://game.example")
    for origin in ("https://other.example", "https://game.example.other.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            host.connect(origin=origin)
    ana, bo = host.join("ana", origin="https://game.example"), host.join("bo")

    for message, code in [
        ({"type": "hello", "protocol": 1, "player": "ana", "token": host.tokens["bo"]}, "bad_token"),
        ({"type": "hello", "protocol": 1, "player": "cy", "token": "guess"}, "bad_token"),
        ({"type": "hello", "protocol": 1, "token": host.tokens["ana"]}, "bad_token"),
        ({"type": "hello", "protocol": 2}, "bad_protocol"),
        ({"type": "command", "id": 1, "name": "pause"}, "not_signed_in"),
    ]:
        (stranger := host.connect()).send(message)
        assert (stranger.until_closed(), len(stranger.heard)) == (code, 1)

    assert bo.command("earn", 5)["code"] == "game_only"
    assert bo.ask({"type": "invite", "player": "ana"})["code"] == "game_only"
    assert bo.command("sleep", player="ana")["code"] == "not_yourself"
    assert bo.chat("/timefreeze reload")["code"] == "admin_only"
    assert bo.ask({"type": "apply", "effect": "player.money = 9"})["code"] == "bad_message"
    assert bo.ask(b"\x00")["code"] == "bad_message"
    assert bo.chat("x" * limits.MESSAGE_BYTES)["code"] == "too_large"
    assert "money" not in bo.players["ana"]

    again = host.join("bo")
    assert bo.until_closed() == "replaced"
    again.send("x" * (limits.FRAME_BYTES + 1))
    again.until_closed()
    assert again.socket.close_code == 1009
    flooder = host.join("bo")
    with suppress(ConnectionClosed):
        for _ in range(2_000):
            flooder.send("junk")
    assert flooder.until_closed() == "too_fast"
    ana.do("status")

    second = cli("serve", "farm.db", "--port", 0)
    assert (second.status, "is in use" in second.err) == (2, True)
    taken = cli("serve", "other.db", "--port", host.url.split(":")[2].strip("/"))
    assert (taken.status, "cannot listen there" in taken.err) == (2, True)


@pytest.mark.parametrize("options", [("--pack", "nope"), ("--invite", " "), ("--set", "nope=1")])
def test_a_mistake_in_the_options_leaves_no_file(cli, folder, options):
    assert cli("serve", "farm.db", *options).status == 2
    assert list(folder.iterdir()) == []


def test_only_the_start_that_makes_the_world_calls_it_new(serve):
    first = serve()
    assert (first.opening["new"], first.stop()) == (True, 0)
    second = serve("--pack", "coop")
    assert (second.opening["new"], second.stop()) == (False, 0)
    third, printed = serve(plain=True), ""
    while "Ctrl+C" not in printed:
        printed += third.line()
    assert "new world" not in printed


@pytest.mark.parametrize("name", ["coop", "ferry", "ferry/pack.yaml"])
def test_a_pack_in_the_place_of_the_save_is_refused(cli, folder, ferry, name):
    before = set(folder.rglob("*"))
    outcome = cli("serve", name, "--port", 0)
    assert (outcome.status, f"--pack {name}" in outcome.err) == (2, True)
    assert set(folder.rglob("*")) == before
