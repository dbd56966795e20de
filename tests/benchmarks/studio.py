"""How soon the studio shows a week of play after a change. Run it on a machine that is otherwise idle.

The first figure is the studio's own work. The second, given where Chromium is on PATH, runs from the Enter
key to the new outcome on the page. Each is the median over values that were not tried before.
"""

import gc
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from daybreak.studio import charts
from daybreak.studio.setup import Setup
from daybreak.studio.side_by_side import SideBySide
from daybreak.studio.tweak import param_keys

GOAL = 0.5
CAPS = range(100, 1000, 100)
SCENARIO = """\
name: A week of late nights
packs: [coop]
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.money = 50000
  - ana.give(parsnip_seeds, 7)
  - for: day in 1..7
    do:
      - ana.plant("plot{day}", parsnip)
      - ana.water("plot{day}")
      - bo.give(melon, 2)
      - bo.ship(melon, 2)
      - wait until world.time >= 11:00 PM
      - ana.sleep()
      - wait until world.mornings == day
"""
_TIME_TO_SHOW = """fee => void (window.shown = new Promise(done => {
    let start;
    addEventListener("keydown", event => start = event.timeStamp, {once: true, capture: true});
    const look = () => document.querySelector(".verdict").textContent.includes(fee)
        ? setTimeout(() => done(performance.now() - start)) : requestAnimationFrame(look);
    look();
}))"""


def in_the_model(scenario):
    gc.set_threshold(100_000, 20, 20)  # as the command does
    setup = Setup.of(["coop"])
    runs = SideBySide(setup, scenario)
    for cap in CAPS:
        start = time.perf_counter()
        setup = setup.with_edit(param_keys("pass_out_cap"), str(cap))
        runs = SideBySide(setup, scenario, earlier=runs)
        for name in runs.worth_plotting(2):
            charts.over_time(runs, name)
        yield time.perf_counter() - start
        assert runs.divergence.b[0] == f"bo passed out and lost {cap}g."


def in_the_browser(folder, chromium):
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "daybreak", "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as studio:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=chromium).new_page()
                page.goto(re.search(r"http\S+", studio.stdout.readline())[0])
                page.get_by_text("Change anything").wait_for()
                field = page.get_by_role("textbox", name="Pass out cap")
                for cap in CAPS:
                    page.evaluate(_TIME_TO_SHOW, f"lost {cap}g")
                    field.fill(str(cap))
                    page.keyboard.press("Enter")
                    yield page.evaluate("window.shown") / 1000
        finally:
            studio.terminate()


def report(what, seconds):
    median = statistics.median(seconds)
    print(f"{what}: {median:.2f} s (from {min(seconds):.2f} to {max(seconds):.2f}); the goal is {GOAL} s.")
    return median <= GOAL


def main():
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "week.scenario.yaml")
        scenario.write_text(SCENARIO)
        is_met = report("A week of play, loaded, played and compared", list(in_the_model(scenario)))
        if chromium := shutil.which("chromium"):
            is_met &= report("From the key to the page", list(in_the_browser(folder, chromium)))
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
