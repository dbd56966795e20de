"""Pages in real Chromium, on a clock that moves only when a test moves it."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec

import pytest

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not (path and find_spec("playwright")):
        lacking = pytest.fail if os.environ.get("DAYBREAK_NEED_BROWSER") else pytest.skip
        lacking("The examples are not tested in a browser: that needs Chromium on PATH, and playwright.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser):
    """`visit(address)` opens a tab. A script error left in `visit.faults`, or a request elsewhere, fails."""
    context, faults = browser.new_context(reduced_motion="reduce"), []
    context.set_default_timeout(60_000)  # only a failing test waits this long
    noon = datetime(2026, 6, 1, 12, tzinfo=UTC)
    context.clock.install(time=noon - timedelta(hours=1))
    context.clock.pause_at(noon)

    def visit(address, before=""):
        page = context.new_page()
        page.add_init_script(f"Math.random = () => 0; {before}")
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url))
        page.goto(address)
        return page

    visit.faults = faults
    yield visit
    context.close()
    assert not faults
