"""Pages in real Chromium, on a clock that moves only when a test moves it."""

from datetime import UTC, datetime, timedelta

import pytest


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
