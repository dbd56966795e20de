"""Takes the manual's pictures of the studio anew: `python tests/studio/screenshots.py`."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from conftest import Window
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"


def take(studio):
    def picture(name):
        studio.page.mouse.move(0, 0)
        studio.page.wait_for_timeout(1500)
        studio.page.screenshot(path=IMAGES / f"{name}.png")

    studio.type("Search", "passing")
    studio.type("Pass out cap", "300")
    studio.type("Output at point 2 of Rest", "80%")
    studio.page.get_by_role("figure", name="ana.energy").wait_for()
    studio.input("Search").click()
    studio.page.locator(".controls-list").evaluate("list => list.scrollTop = 0")
    picture("studio")

    studio.tab("Rules")
    studio.press("Open Pass out")
    studio.page.locator(".cm-line", has_text="if:").click()
    studio.page.keyboard.type(" and player.plase != home", delay=30)
    picture("studio-rule")

    studio.press("Reset Pass out")
    studio.tab("Params")
    studio.tab("Play")
    for name in ("cy", "di"):
        studio.enter("New player", name)
        studio.holds("New player", "")
    for player, command, arguments in (
        ("bo", "Give", {"item": "wheat", "count": "5"}),
        ("bo", "Place machine", {"id": "old keg", "machine": "keg"}),
        ("bo", "Load", {"id": "old keg"}),
        ("cy", "Move", {"place": "town"}),
        ("ana", "Sleep", {}),
    ):
        studio.send(player, command, **arguments)
        studio.page.wait_for_timeout(500)
    studio.enter("How long to wait", "2m")
    picture("studio-play")


def main():
    command = [sys.executable, "-m", "daybreak", "studio", "coop", "--no-browser", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.goto(re.search(r"http\S+", server.stdout.readline())[0])
            take(Window(page))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
