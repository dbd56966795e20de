"""A real host whose output is not read, is closed, or cannot be written."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from daybreak.cli import background_writer
from daybreak.host.messages import GAME

SLIP = """
state: {world: {share: number}}
commands:
  slip: {do: world.share = 1 / world.share}
  rest:
"""
SERVE = [sys.executable, "-m", "daybreak", "serve", "farm.db", "--port", "0", "--json"]


@pytest.fixture
def unread(serve, make_pack):
    make_pack("slip", SLIP)
    return serve("--pack", "slip", is_read=False)


def fill_the_pipe(host):
    """With 502 lines."""
    host.join("ana")
    game = host.game()
    for _ in range(500):  # each prints some 200 bytes
        assert game.command("slip", player="ana")["code"] == "failed"
    game.do("rest", player="ana")


def test_a_host_whose_output_is_not_read_plays_on_and_stops_when_told(unread):
    fill_the_pipe(unread)
    assert unread.stop() == 0
    lines = unread.process.stdout.read().count("\n")
    assert f"dropped {502 - lines} lines" in Path("errors.txt").read_text()
    Path("errors.txt").unlink()


def test_a_reader_that_comes_back_misses_nothing(unread):
    fill_the_pipe(unread)
    unread.start_reading()
    expected = ["signed_in"] * 2 + ["command_failed"] * 500
    assert [json.loads(unread.line())["notice"] for _ in range(502)] == expected


def test_a_closed_output_does_not_end_the_host(unread):
    unread.process.stdout.close()
    fill_the_pipe(unread)
    assert unread.stop() == 0
    assert "dropped 502 lines" in Path("errors.txt").read_text()
    Path("errors.txt").unlink()


@pytest.mark.parametrize("is_blocking", [True, False])
def test_every_line_is_written_or_counted_in_its_place(monkeypatch, is_blocking):
    monkeypatch.setattr(background_writer, "BACKLOG", 5)
    ends, filler = os.pipe(), "é" * 5_000
    os.set_blocking(ends[1], is_blocking)
    with os.fdopen(ends[0], encoding="ascii") as reader, os.fdopen(ends[1], "w", encoding="ascii") as writer:
        out = background_writer.BackgroundWriter(writer, lambda lines: f"dropped {lines}\n")
        for number in range(100):
            out.write(f"{number} {filler}\n")
        expected = dropped = 0
        while expected < 100:
            first, second = reader.readline().split()
            if first == "dropped":
                expected, dropped = expected + int(second), dropped + int(second)
            else:
                assert (int(first), second) == (expected, r"\xe9" * 5_000)
                expected += 1
        assert (expected, dropped > 0, out.drain()) == (100, True, 0)


def start_in_vain(*options, output):
    if output == "a closed pipe":
        reader, end = os.pipe()
        os.close(reader)
    else:
        end = os.open(output, os.O_WRONLY)
    done = subprocess.run([*SERVE, *options], stdout=end, stderr=subprocess.PIPE, text=True, timeout=60)
    os.close(end)
    assert (done.returncode, done.stderr.startswith("error: The new tokens cannot be shown")) == (1, True)


@pytest.mark.parametrize("output", ["a closed pipe", "/dev/full"])
def test_tokens_that_cannot_be_shown_leave_the_old_ones_working(serve, output):
    assert serve().stop() == 0
    start_in_vain("--invite", "ana", "--new-game-token", output=output)
    host = serve()
    assert host.opening["game_token"] is None
    assert host.admits("ana", host.tokens["ana"])
    assert host.admits(GAME, host.tokens[GAME])


def test_first_tokens_that_cannot_be_shown_come_at_the_next_start(serve):
    start_in_vain("--invite", "ana", output="/dev/full")
    host = serve("--json", plain=True)
    assert host.admits(GAME, host.opening["game_token"])
    assert host.admits("ana", host.opening["first_token"])


def test_first_tokens_outlast_a_kill_just_as_they_are_shown(serve):
    serve().kill()
    host = serve()
    assert (host.opening["game_token"], host.opening["first_token"]) == (None, None)
    host.join("ana"), host.game()


def test_a_start_that_fails_replaces_no_token_and_one_that_works_does(serve, cli):
    host = serve()
    old = host.tokens["ana"]
    host.stop()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli("serve", "farm.db", "--invite", "ana", "--port", taken.getsockname()[1]).status == 2
    for options, is_good in [((), True), (("--invite", "ana"), False), ((), False)]:
        host = serve(*options)
        assert host.admits("ana", old) == is_good
        host.kill()
