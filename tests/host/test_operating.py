"""What an operator watches and sets: health, metrics and the policy's flags."""

import os
import shutil
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import daybreak

TOKEN = "5f0c" * 8
WITH_TOKEN = {"env": os.environ | {"DAYBREAK_OPERATOR_TOKEN": TOKEN}}


def until_health_is(host, status):
    deadline = time.monotonic() + 60
    while (answer := host.http("GET", "/health", token=""))[0] != status:
        assert time.monotonic() < deadline, answer
        time.sleep(0.05)
    return answer[1]


def test_the_health_of_one_save(serve):
    host = serve()
    assert host.http("GET", "/health") == (200, {"ok": True})
    Path("farm.db").rename("away.db")
    assert "farm.db" not in until_health_is(host, 503)["message"]
    Path("away.db").rename("farm.db")
    until_health_is(host, 200)


def test_the_health_of_a_folder_with_no_world_open(serve_worlds):
    host = serve_worlds()
    assert host.http("GET", "/health", token="")[0] == 200
    shutil.rmtree("farms")
    assert "cannot be written" in until_health_is(host, 503)["message"]
    assert host.http("GET", "/worlds")[0] == host.http("PUT", "/worlds/elm")[0] == 503
    Path("farms").mkdir()
    until_health_is(host, 200)


def test_the_health_of_a_full_disk(serve):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("It limits a running process.")
    host, unlimited = serve(), resource.RLIM_INFINITY
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1_000, unlimited))
    until_health_is(host, 503)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    until_health_is(host, 200)


def test_metrics_count_and_hold_no_name_or_token(serve_worlds):
    host = serve_worlds("--set", "minute_length=1h")
    host.make("elmwood")
    host.make("oakwood")
    ana, game = host.join("elmwood", "anabel"), host.join("oakwood", "")
    ana.do("move", "town")
    ana.do("move", "forest")
    assert (ana.command("sleep")["type"], game.ask("junk")["type"]) == ("refused", "error")
    assert host.refusal("nowhere", "anabel", "guess") == "bad_token"
    metrics = {name.removeprefix("daybreak_"): value for name, value in host.metrics().items()}
    expected = {
        "worlds_open": 2,
        "players": 1,
        "sign_ins_total": 2,
        "commands_total done": 2,
        "commands_total refused": 1,
        "commands_total error": 1,
        "acknowledge_seconds_count": 3,
        "turned_away_total bad_token": 1,
        "halts_total": 0,
        "save_errors_total": 0,
    }
    assert {name: metrics[name] for name in expected} == expected
    assert metrics["acknowledge_seconds_sum"] > 0
    text = host.http("GET", "/metrics")[1].decode()
    assert not any(word in text for word in ["elmwood", "anabel", "nowhere", *host.tokens.values()])
    assert host.stop() == 0
    log = "".join(iter(host._lines.get, None))
    assert "anabel signed in" in log
    assert not any(token in log for token in host.tokens.values())


def test_metrics_are_not_public_unless_they_have_a_port(serve):
    host = serve("--metrics-port", "0")
    host.join("ana")
    assert {host.http("GET", "/metrics", token=token)[0] for token in ("", TOKEN, *host.tokens.values())} == {
        401
    }
    with closing(HTTPConnection(urlsplit(host.opening["metrics"]).netloc)) as link:
        link.request("GET", "/metrics")
        assert b"daybreak_players 1.0" in link.getresponse().read()
    host.kill()
    assert serve(**WITH_TOKEN).http("GET", "/metrics", token=TOKEN)[0] == 200


def test_a_drop_gets_the_grace_and_a_close_does_not(serve):
    host = serve("--grace", "1h", "--set", "minute_length=1h")
    ana, bo = host.join("ana"), host.join("bo")
    ana.do("sleep")
    bo.socket.socket.shutdown(socket.SHUT_RDWR)
    assert "stays online for 1h" in host.notice("disconnected")
    bo = host.join("bo")
    assert bo.world["day"] == 1
    bo.socket.close()
    ana.until(lambda: ana.world["day"] == 2)


def test_quotas_and_the_logs_size(serve):
    host = serve("--max-players", "1", "--max-things", "1")
    ana, game = host.join("ana"), host.game()
    assert host.connect().hello("bo", host.tokens["bo"])["code"] == "join_refused"
    game.do("give", "parsnip", 2, player="ana")
    assert "quota" in [ana.command("ship", "parsnip", 1).get("code") for _ in range(2)]
    for _ in range(100):
        game.do("earn", 1, player="ana")
    host.kill()
    host = serve("--keep-log", "2KB", "--keep-log", "30d")
    host.game()
    assert host.stop() == 0
    with daybreak.World.open("farm.db", daybreak.load("coop")) as world:
        assert 0 < len(world.log("commanded")) < 50


def test_a_twin_of_an_invited_name_is_a_mistake_in_the_options(cli, folder):
    outcome = cli("serve", "farm.db", "--port", 0, "--invite", "ana", "--invite", "Ana")
    assert (outcome.status, "differs from the player `ana`" in outcome.err) == (2, True)
