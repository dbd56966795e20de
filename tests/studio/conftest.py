"""A real studio in the test's folder, and a page on it in real Chromium."""

import os
import re
import subprocess
import sys

import pytest

PATIENCE = 60_000  # milliseconds; only a failing test waits this long


class Window:
    """A page, with the moves that a designer makes."""

    def __init__(self, page):
        self.page = page

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()
        self.page.get_by_role("tab", name=name, exact=True, selected=True).wait_for()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def group(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def field(self, name, within=None):
        return (within or self.page).get_by_role("textbox", name=name, exact=True)

    def input(self, name):
        """With a list or without."""
        return self.page.get_by_label(name, exact=True).and_(self.page.locator("input:visible"))

    def type(self, name, text, pause=0):
        """Key by key, over what is there. `pause` is in milliseconds."""
        self.input(name).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text, delay=pause) if text else self.page.keyboard.press("Backspace")

    def enter(self, name, text):
        self.type(name, text)
        self.page.keyboard.press("Enter")

    def holds(self, name, text):
        from playwright.sync_api import expect

        expect(self.input(name)).to_have_value(text, timeout=PATIENCE)

    def send(self, player, command, **arguments):
        self.type("Player", player)
        self.type("Command", command)
        self.page.keyboard.press("Escape")
        for name, text in arguments.items():
            self.type(name.capitalize(), text)
        self.page.keyboard.press("Enter")

    def shows(self, field, player, text):
        self.page.get_by_label(f"{field} of {player}", exact=True).get_by_text(text, exact=True).wait_for()

    def stack(self, *ticked):
        self.page.get_by_role("button", name="Packs:").click()
        for name in ticked:
            self.page.get_by_role("checkbox", name=name, exact=True).click()
        self.press("Use these packs")

    def paste(self, name, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.input(name).click()
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")

    def flip(self, name):
        self.page.get_by_role("switch", name=name, exact=True).click()

    def choose(self, name, option):
        self.type(name, option[:20])
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.get_by_role("listbox").wait_for(state="detached")

    def sees(self, text, within=None):
        (within or self.page).get_by_text(text).filter(visible=True).first.wait_for()

    def no_longer_sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for(state="detached")


@pytest.fixture
def start_studio(folder, tmp_path_factory):
    """`start_studio("coop")` gives the address. Whatever the studio logs fails the test."""
    if not os.environ.get("DAYBREAK_NEED_BROWSER"):
        pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")
    started, log = [], tmp_path_factory.mktemp("studio") / "log"

    def start(*arguments):
        command = [sys.executable, "-m", "daybreak", "studio", "--no-browser", "--port", "0", *arguments]
        # NiceGUI behaves otherwise where it finds this variable.
        environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        with log.open("a") as errors:
            started.append(
                subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True)
            )
        address = re.search(r"http://[\d.:]+/", started[-1].stdout.readline())
        assert address, log.read_text()
        return address[0]

    def stop():
        started[-1].kill()
        started[-1].wait()

    start.stop = stop
    yield start
    logged = log.read_text() if started else ""
    for process in started:
        process.kill()
        process.communicate()
    assert "Traceback" not in logged, logged


@pytest.fixture
def open_studio(browser, start_studio):
    """`open_studio("coop")` gives a `Window`. A script error or a request elsewhere fails the test."""
    context, faults = browser.new_context(viewport={"width": 1280, "height": 800}), []
    context.set_default_timeout(PATIENCE)

    def open(*arguments):
        address, page = start_studio(*arguments), context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url))
        page.goto(address)
        return Window(page)

    yield open
    found = list(faults)
    context.close()
    assert not found


@pytest.fixture
def bench_on(folder):
    """`bench_on("coop")` is the studio's model in the test's folder, with no server."""
    from daybreak.lab.tweaks import Tweaks
    from daybreak.studio.folder import Folder
    from daybreak.studio.workbench import Workbench

    return lambda *names, **options: Workbench(Folder(folder.resolve()), names, Tweaks(**options))


@pytest.fixture
def setup_of():
    """`setup_of("coop", pass_out_cap="300")`, with any other edits as a mapping from their keys."""
    from daybreak.studio.setup import Setup
    from daybreak.studio.tweaks.tweak import Edit, param_keys, written

    def make(pack, texts=(), **params):
        base, texts = (
            Setup.of([pack]),
            dict(texts) | {param_keys(name): text for name, text in params.items()},
        )
        return base.trying({}, {k: Edit(text, written(base.base.rules, k)) for k, text in texts.items()})

    return make


@pytest.fixture
def see():
    """`see(setup, path)` plays a scenario side by side."""
    from daybreak.studio.scenarios import Listing, Subject
    from daybreak.studio.see.side_by_side import SideBySide

    return lambda setup, path, *asked: SideBySide(setup, Subject(Listing(path.resolve(), "", True)), asked)
