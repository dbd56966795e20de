"""Two pages of examples/web on one real host, and the page of docs/client.md."""

import json
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

import daybreak

from .honey_hill import EXAMPLE, SERVE, copy_into, serving

DOCS = (Path(__file__).parents[2] / "docs" / "client.md").read_text(encoding="utf-8")
# Only sleep ends a day this long.
STILL = ["minute_length=1h", "starting_money=1000", "visit_chance=0%"]


class Proxy:
    """Passes TCP on to a port on loopback, as far as it is let."""

    def __init__(self, port):
        self.is_open = self.passes_answers = True
        self._port, self._ends, self._listener = port, [], socket.create_server(("127.0.0.1", 0))
        self.url = f"ws://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                self._ends += [near, far := socket.socket()]
                if not self.is_open or far.connect_ex(("127.0.0.1", self._port)):
                    near.close()
                    continue
                for ends in [(near, far, False), (far, near, True)]:
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, sink, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.passes_answers or not is_answer:
                    sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        self.is_open = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_open = self.passes_answers = True

    def close(self):
        self.cut()
        for end in [self._listener, *self._ends]:
            end.close()


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def host(folder, cleanup):
    """`host(*arguments)` runs `daybreak serve`, and gives the process and its first line."""

    def start(*arguments):
        command = [sys.executable, "-m", "daybreak", "serve", *map(str, arguments), "--json"]
        process = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        cleanup.callback(process.kill)
        return process, json.loads(process.stdout.readline())

    return start


@pytest.fixture
def open_page(browser):
    """On the real clock, which a host keeps too."""
    context, faults = browser.new_context(reduced_motion="reduce", viewport={"width": 420, "height": 640}), []
    context.set_default_timeout(60_000)  # only a failing test waits this long

    def open_page(address):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert not faults


def shows(page, selector, text):
    page.locator(selector, has_text=text).wait_for()


def press(page, command):
    page.locator(f"#{command}[aria-disabled=false]").dispatch_event("click")


def test_two_pages_go_through_a_dropped_connection_and_a_restart(folder, cleanup, host, open_page):
    pack = (
        copy_into(folder, "that: world.phase != day", "that: player.online") / "honey-hill"
    )  # sleep at any hour
    address = cleanup.enter_context(serving(folder))
    options = ["hill.db", "--pack", pack, "--grace", "10m", "--origin", address]
    options += [f"--set={setting}" for setting in STILL]
    process, opening = host(*options, "--port", 0, "--invite", "ana", "--invite", "bo")
    port = urlsplit(opening["url"]).port
    cleanup.callback((proxy := Proxy(port)).close)
    ana, bo = (
        open_page(f"{address}#{urlencode({'host': url, 'player': name, 'token': opening['tokens'][name]})}")
        for name, url in [("ana", opening["url"]), ("bo", proxy.url)]
    )
    shows(ana, "#news", "bo joined.")
    shows(bo, "#news", "bo joined.")
    bo.evaluate("""() => {
        const hear = (changes) => heard.push(...changes.map((one) => one.addedNodes[0].data));
        window.heard = [];
        new MutationObserver(hear).observe(news, { childList: true });
    }""")

    # bo's first flower bed gets through, but not its answer. The second is pressed with no connection.
    proxy.passes_answers = False
    press(bo, "sow")
    shows(ana, "#sow small", "40g")
    press(ana, "sleep")
    shows(ana, "#news", "ana went to bed.")
    proxy.cut()
    shows(bo, "#notice", "Reconnecting")
    press(bo, "sow")
    proxy.mend()
    shows(bo, "#sow small", "60g")
    assert bo.evaluate("heard") == ["ana went to bed. It takes 1 more to end the day.", "bo spent 40g."]
    assert ana.text_content("#day") == "Day 1"

    # bo ends the day and is not told so. He presses again, while the host is dead.
    proxy.passes_answers = False
    press(bo, "sleep")
    shows(ana, "#day", "Day 2")
    process.kill()
    process.wait()
    for page in (ana, bo):
        shows(page, "#notice", "Reconnecting")
    press(bo, "sleep")
    press(ana, "build")
    proxy.mend()
    process, _ = host(*options, "--port", port)
    bo.wait_for_function("heard.some((line) => line.startsWith('This came too late'))")
    for page in (ana, bo):
        shows(page, "#build small", "100g")
        assert (page.text_content("#day"), page.locator("#notice").is_hidden()) == ("Day 2", True)

    process.terminate()
    process.wait()
    rules = daybreak.load(pack, params=dict(setting.split("=") for setting in STILL))
    with daybreak.World.open("hill.db", rules) as world:
        assert [world.get(one) for one in ("world.mornings", "world.beds", "count(hives)")] == [1, 2, 2]
        assert len(world.log("wants_to_sleep")) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="It stops the server with a signal")
def test_one_command_starts_the_page_and_its_host(folder, open_page):
    assert f"\npython {SERVE[1]} --together ana bo\n" in (EXAMPLE / "README.md").read_text()
    copy_into(folder)
    command = [*SERVE, "--port", "0", "--together", "ana", "zoé"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (found[1] for line in server.stdout if (found := re.search(r"plays at (\S+)", line)))
            ana = open_page(first := next(links))
            shows(ana, "#money", "20g")
            zoe = open_page(next(links))
            shows(ana, "#news", "zoé joined.")
            press(zoe, "sow")
            shows(ana, "#sow small", "You need")
            days = ana.evaluate("""async () => {
                const days = [];
                while (days.length < 90) {
                  await new Promise(requestAnimationFrame);
                  days.push(+document.querySelector("main").style.getPropertyValue("--day"));
                }
                return days;
            }""")
            assert days == sorted(days) and len(set(days)) > 30

            open_page(first)
            shows(ana, "#notice", "You have connected from somewhere else.")
            shows(open_page(f"{first}0"), "#notice", "This token is not the one for that name.")
            second = subprocess.run(command, capture_output=True, text=True, timeout=120)
            assert (second.returncode, second.stderr) == (2, "") and "hill.db" in second.stdout
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def test_the_script_in_the_docs_runs(cli, write, host, node):
    [script] = re.findall(r'^```js title="play.mjs"\n(.*?)^```', DOCS, re.MULTILINE | re.DOTALL)
    assert cli(*re.search(r"^\$ daybreak (build .*)", DOCS, re.MULTILINE)[1].split()).status == 0
    _, opening = host(*re.search(r"^daybreak serve (.*)", DOCS, re.MULTILINE)[1].split(), "--port", 0)
    write("play.mjs", script.replace("ws://127.0.0.1:8765/", opening["url"]))
    flags = ["--experimental-websocket"] * node("--version").startswith(("v20", "v21"))
    printed = node(*flags, "play.mjs", opening["tokens"]["ana"])
    assert f"```text\n{printed}```" in DOCS
