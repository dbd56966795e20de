"""Small fixtures that the whole suite shares. Text given to them is dedented first."""

import gc
import json
import os
import shutil
import signal
import subprocess
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from math import inf
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import daybreak
from daybreak.cli import app

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts and then stops.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests start hundreds of processes, which should not each compile Daybreak and pytest's plugins anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a browser or a host."""
    return (yield) + 1


def pytest_collection_finish():
    """The collector would spend much of the run on the tests themselves, and on loaded packs."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)


@pytest.fixture(autouse=True)
def endless_patience(monkeypatch):
    """Or what a command prints would depend on the machine's speed."""
    monkeypatch.setattr("daybreak.lab.runner.PATIENCE", inf)


@dataclass(frozen=True)
class Outcome:
    """What a command line did. `text` is both streams, as a terminal shows them."""

    status: int
    out: str
    err: str
    text: str

    @property
    def json(self):
        return json.loads(self.out)


def _write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def _write_pack(folder, text, extends):
    beneath = f"extends: [{', '.join(extends)}]\n" if extends else ""
    _write(folder / "pack.yaml", f"format: 1\nname: {folder.name}\n{beneath}")
    if text:
        _write(folder / "rules.yaml", text)
    return folder


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder, which is the current one during the test."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    """`write("a/b.yaml", text)` makes a file in the current folder, and gives its path."""
    return _write


@pytest.fixture
def make_pack(folder):
    """`make_pack("gentle", text, extends=["coop"])` makes gentle/pack.yaml and gentle/rules.yaml."""
    return lambda name, text="", extends=(): _write_pack(Path(name), text, extends)


@pytest.fixture(scope="session")
def make_rules(tmp_path_factory):
    """`make_rules(base, variant, ...)` loads one pack for each text, each extending the one before."""

    @cache
    def make(*texts):
        home, beneath = tmp_path_factory.mktemp("packs"), []
        for number, text in enumerate(texts, 1):
            beneath = [_write_pack(home / f"pack{number}", text, beneath).name]
        return daybreak.load(home / beneath[0])

    return make


@pytest.fixture(scope="session")
def make_world(make_rules):
    """`make_world(text, ..., players=["ana"])` is a new world on those packs, with the players joined."""

    def make(*texts, players=(), seed=0):
        world = daybreak.World(make_rules(*texts), seed=seed)
        for player in players:
            world.send(player, "join")
        return world

    return make


@pytest.fixture(scope="session")
def coop():
    """The rules of the `coop` pack, loaded once."""
    return daybreak.load("coop")


@pytest.fixture
def cli(folder):
    """`cli("check", "gentle")` runs the command line in this process. A traceback fails the test."""

    def run(*arguments):
        plain = {"FORCE_COLOR": None, "TTY_COMPATIBLE": None, "COLUMNS": "110"}
        result = CliRunner().invoke(
            app, list(map(str, arguments)), env=plain, catch_exceptions=False, prog_name="daybreak"
        )
        return Outcome(result.exit_code, result.stdout, result.stderr, result.output)

    return run


@pytest.fixture
def ferry(make_pack, write):
    """A designer's folder, with no Python in it: the pack ferry/ and one scenario with no snapshot."""
    write(
        "ferry/scenarios/crossing.scenario.yaml",
        """
        name: A crossing costs the fare
        players: [ana]
        steps:
          - ana.join()
          - ana.cross()
          - wait 2s
          - expect ana.coins < 10
        """,
    )
    return make_pack(
        "ferry",
        """
        params:
          fare: 3
        state:
          player:
            coins: {type: whole, start: 10}
        clocks:
          bells: {every: 2s, fires: rang}
        events:
          rang: {message: The bell rang.}
          crossed: {fields: {player: player, fare_paid: whole}, message: "{player} paid {fare_paid}."}
        commands:
          cross:
            requires:
              can_pay: {that: player.coins >= fare, else: "You have only {player.coins}."}
            do: [player.coins -= fare, "emit crossed(player, fare)"]
        """,
    )


@pytest.fixture(scope="session")
def node():
    """`node("script.js", input=text)` gives what Node prints. `node.modules` is where npm's packages are."""
    path, modules = shutil.which("node"), Path(__file__).parents[1] / "node_modules"
    if not (path and modules.is_dir()):
        lacking = pytest.fail if os.environ.get("DAYBREAK_NEED_NODE") else pytest.skip
        lacking("The JavaScript is not tested: that needs Node.js, and `npm ci`.")

    def run(*arguments, input=None, status=0):
        result = subprocess.run([path, *arguments], input=input, capture_output=True, encoding="utf-8")
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout

    run.path, run.modules = path, modules
    return run


@pytest.fixture(scope="module")
def browser():
    """Real Chromium, driven by playwright."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not (path and find_spec("playwright")):
        lacking = pytest.fail if os.environ.get("DAYBREAK_NEED_BROWSER") else pytest.skip
        lacking("This is not tested in a browser: that needs Chromium on PATH, and playwright.")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    unused = (
        # Each window would start processes for these, which cost more than most tests.
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
        # This list replaces playwright's own, which keeps keys from being dropped and Chromium offline.
        "PaintHolding,AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*quiet, f"--disable-features={unused}"])
