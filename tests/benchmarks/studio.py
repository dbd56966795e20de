"""From the last key of a value to the new plot of a week, in Chromium, beside the released studio.

The two take turns, with values that neither has seen, and each is judged by its median. The release is
installed from git history, so this needs the repository and a way to its packages.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measuring import compare

RELEASE = "e67ec51"
AIM = 0.4
CAPS = range(120, 1000, 40)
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
_KEY_TO_KEY = 150  # milliseconds
_TIME_TO_SHOW = """fee => void (window.shown = new Promise(done => {
    let last;
    addEventListener("keydown", event => last = event.timeStamp, {capture: true});
    const find = selector => document.querySelector(selector);
    const look = () => find(".verdict").textContent.includes(fee) && find("path.tweak")
        ? setTimeout(() => done(performance.now() - last)) : requestAnimationFrame(look);
    look();
}))"""


def install_release(folder):
    """Over today's packages, and with the one that only it needs."""
    source, target = folder / "source", folder / "release"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target]
    subprocess.run([*pip, source, "ruamel.yaml"], check=True)
    return target


@contextmanager
def opened(browser, folder, installed=""):
    folder.mkdir()
    (folder / "week.scenario.yaml").write_text(SCENARIO)
    command = [sys.executable, "-m", "daybreak", "studio", "coop", "--no-browser", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": str(installed)}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as studio:
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(re.search(r"http\S+", studio.stdout.readline())[0])
            page.get_by_text("Change anything on the left.").wait_for()
            assert page.get_by_role("tab", name="Build").count() == (not installed)
            yield page
        finally:
            studio.terminate()


def seconds_to_show(page, cap):
    page.get_by_role("textbox", name="Pass out cap").click()
    page.keyboard.press("ControlOrMeta+a")
    page.evaluate(_TIME_TO_SHOW, f"lost {cap}g")
    for turn, key in enumerate(str(cap)):
        page.wait_for_timeout(_KEY_TO_KEY * bool(turn))
        page.keyboard.press(key)
    return page.evaluate("window.shown") / 1000


def main():
    from playwright.sync_api import sync_playwright

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium")
        )
        sides = ((folder / "ours", ""), (folder / "theirs", install_release(folder)))
        pages = [stack.enter_context(opened(browser, *side)) for side in sides]
        rounds = [[seconds_to_show(page, cap) for page in pages] for cap in CAPS]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    compare("The studio, from the last key to the plot, beside the release", ours, theirs, AIM)


if __name__ == "__main__":
    main()
