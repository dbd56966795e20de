"""One world's trouble is not the others'. Nothing is timed: a slow one is held until it is let go."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import daybreak

PACK = """
state: {world: {count: whole, share: number}}
clocks:
  bell: {every: 1s, fires: rang}
events: {rang: , broke: }
commands:
  count: {do: world.count += 1}
  break_it: {do: emit broke()}
rules:
  divide: {when: broke, do: world.share = 1 / world.share}
"""

# While the file `hold` exists, the first call of that function after the file `arm` appears does not return.
TRAP = """
import importlib, os, time
module, *owners, name = {target!r}.split(":")
owner = importlib.import_module(module)
for each in owners:
    owner = getattr(owner, each)
real = getattr(owner, name)

def held(*arguments, **keys):
    if os.path.exists("arm") and ({when}):
        os.rename("arm", "hold")
        while os.path.exists("hold"):
            {waiting}
    return real(*arguments, **keys)

setattr(owner, name, held)
"""
COMPUTING, SLEEPING = "for _ in range(1_000_000): pass", "time.sleep(0.01)"


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def plays_on(host, client):
    """An open world takes commands, a closed one opens, and the operator is answered."""
    for _ in range(5):
        client.do("count")
    host.close("third")
    host.join("third", "ana").do("count")
    assert host.http("GET", "/health")[0] == 200


@pytest.fixture
def start(serve_worlds, make_pack):
    def start(**process):
        make_pack("counter", PACK)
        host = serve_worlds("--pack", "counter", **process)
        for name in ("troubled", "sound", "third"):
            host.make(name)
            host.invite(name, "ana")
        return host, host.join("sound", "ana")

    return start


def a_command(host):
    ana = host.join("troubled", "ana")
    return lambda: ana.do("count")


def a_sign_in_after_an_absence(host):
    host.close("troubled")
    time.sleep(1)  # for the bell to fall due
    return lambda: host.join("troubled", "ana")


def a_world_on_new_packs(host):
    return lambda: host.make("new", packs=["coop"])


def a_backup(host):
    return lambda: host.http("GET", "/worlds/troubled/backup")


IS_TROUBLED = "'troubled' in str(arguments[0]._save._database.name)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prepare", "target", "when", "waiting"),
    [
        (a_command, "daybreak.simulation:Simulation:send", True, COMPUTING),
        (
            a_command,
            "daybreak.storage.file:SaveFile:verify",
            "'troubled' in str(arguments[0].name)",
            SLEEPING,
        ),
        (a_sign_in_after_an_absence, "daybreak.simulation:Simulation:step_when_due", IS_TROUBLED, COMPUTING),
        (a_world_on_new_packs, "daybreak.packs.loading:build_rules", True, COMPUTING),
        (a_backup, "daybreak.storage.database:Database:check_everything", True, COMPUTING),
    ],
    ids=["step", "disk", "catching up", "load", "backup"],
)
def test_a_world_that_takes_long_holds_up_no_other(start, write, prepare, target, when, waiting):
    trap = write("trap/sitecustomize.py", TRAP.format(target=target, when=when, waiting=waiting))
    host, sound = start(env=os.environ | {"PYTHONPATH": str(trap.parent)})
    slow_work = prepare(host)
    with ThreadPoolExecutor() as pool:
        Path("arm").touch()
        slow = pool.submit(slow_work)
        until(Path("hold").exists)
        try:
            plays_on(host, sound)
            assert not slow.done()
        finally:
            Path("hold").unlink()
        slow.result()


def test_what_arrives_during_a_long_turn_is_answered_in_order(start, write):
    trap = TRAP.format(target="daybreak.simulation:Simulation:send", when=True, waiting=SLEEPING)
    host, sound = start(env=os.environ | {"PYTHONPATH": str(write("trap/sitecustomize.py", trap).parent)})
    ana, token = host.join("troubled", "ana"), host.invite("troubled", "bo")
    Path("arm").touch()
    ana.send(ana.order("count"))
    until(Path("hold").exists)
    for _ in range(20):
        ana.send(ana.order("count"))
    (bo := host.connect("troubled")).send({"type": "hello", "protocol": 1, "player": "bo", "token": token})
    sound.do("count")
    Path("hold").unlink()
    ana.until(lambda: ana.heard[-1].get("id") == 21)
    assert [message["id"] for message in ana.heard if message["type"] == "done"] == list(range(1, 22))
    bo.until(lambda: bo.view and bo.world["count"] == 21)


def test_a_halted_world(start):
    host, sound = start()
    ana = host.join("troubled", "ana")
    assert ana.command("break_it")["code"] == "failed"
    assert "divides by zero" in host.notice("halted", "troubled")
    assert "a rule failed" in host.http("GET", "/worlds/troubled")[1]["halted"]
    plays_on(host, sound)
    metrics = host.metrics()
    assert (metrics["daybreak_halts_total"], metrics["daybreak_worlds_halted"]) == (1, 1)


def test_a_damaged_world(start):
    host, sound = start()
    host.close("troubled")
    save = Path("farms/troubled.db")
    whole = save.read_bytes()
    save.write_bytes(damaged := whole[:4096] + b"\xff" * (len(whole) - 4096))
    (ana := host.connect("troubled")).hello("ana", host.tokens["troubled", "ana"])
    assert (ana.until_closed(), ana.socket.close_code) == ("unavailable", 1013)
    assert "troubled.db" not in ana.heard[-1]["message"]
    assert "is damaged" in host.notice("cannot_open", "troubled")
    assert host.http("PUT", "/worlds/troubled")[0] == 503
    plays_on(host, sound)
    assert save.read_bytes() == damaged
    save.write_bytes(whole)
    until(lambda: host.refusal("troubled", "ana", host.tokens["troubled", "ana"]) is None)


def test_a_world_that_another_process_has_open(start):
    host, sound = start()
    host.close("troubled")
    with daybreak.World.open("farms/troubled.db", daybreak.load("counter")):
        assert host.refusal("troubled", "ana", host.tokens["troubled", "ana"]) == "unavailable"
        assert "is in use" in host.notice("cannot_open", "troubled")
        plays_on(host, sound)
    until(lambda: host.refusal("troubled", "ana", host.tokens["troubled", "ana"]) is None)


def test_a_world_whose_save_is_moved_away(start):
    host, sound = start()
    ana = host.join("troubled", "ana")
    Path("farms/troubled.db").rename("away.db")
    assert ana.command("count")["code"] == "not_saved"
    plays_on(host, sound)
    assert host.metrics()["daybreak_save_errors_total"] >= 1


def test_a_bug_of_the_hosts_own_closes_one_world(start, write):
    trap = TRAP.format(
        target="daybreak.host.core:Host:turn", when="arguments[0]._room.members.get('bo')", waiting="1 / 0"
    )
    host, sound = start(env=os.environ | {"PYTHONPATH": str(write("trap/sitecustomize.py", trap).parent)})
    bo = host.join("troubled", "bo")
    Path("arm").touch()
    assert bo.until_closed() == "stopping"
    assert "ZeroDivisionError" in host.notice("crashed", "troubled")
    plays_on(host, sound)
    host.join("troubled", "bo").do("count")


def test_the_limit_on_open_files(start):
    resource = pytest.importorskip("resource")
    host, sound = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 160)))
    names, players = [f"w{number}" for number in range(40)], []
    for name in names:  # the empty ones make room
        host.make(name)
        host.invite(name, "ana")
    for name in names:
        answer = (ana := host.connect(name)).hello("ana", host.tokens[name, "ana"])
        assert answer["type"] == "welcome" or answer["code"] == "unavailable"
        players += [ana] * (answer["type"] == "welcome")
    assert 40 / 4 < len(players) < len(names)
    assert "limit of 160 open files" in host.notice("full")
    for ana in [sound, *players]:
        ana.do("count")
    assert host.http("GET", "/worlds/w0/backup")[0] == host.http("GET", "/health")[0] == 200
    players[0].socket.close()
    until(lambda: host.refusal(names[-1], "ana", host.tokens[names[-1], "ana"]) is None)
