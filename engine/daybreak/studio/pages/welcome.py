"""The first screen, for someone who has named no pack and has no work here yet."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from daybreak.studio.pages.parts import box, button, text
from daybreak.studio.tweaks.tweak import param_keys
from daybreak.studio.wording import spoken
from daybreak.studio.workbench import Workbench

_FIRST_TRY = json.loads(Path(__file__).with_name("first-try.json").read_text(encoding="utf-8"))


class Welcome:
    def __init__(
        self,
        bench: Workbench,
        on_packs: Callable[[], None],
        on_new: Callable[[], None],
        find: Callable[[str], None],
    ) -> None:
        async def try_it() -> None:
            find(_FIRST_TRY["search"])
            await bench.edit(
                {param_keys(_FIRST_TRY["param"]): _FIRST_TRY["value"]}, spoken(_FIRST_TRY["param"])
            )

        with box("welcome") as self.element:
            text("Change a game's rules, and see what happens", "empty-heading")
            text(
                "This is a workbench for the time, day, sleep and co-op rules of a game. Alter a value"
                " on the left, and the game plays again beside how it was. Every step can be undone, and your"
                " packs change only when you save.",
                "about",
            )
            with box("ways"):
                _way(
                    "Try a first change",
                    "On the example game, whose rules are on the left.",
                    _FIRST_TRY["button"],
                    try_it,
                    "primary",
                )
                _way(
                    "Open a pack",
                    "A pack is a folder of rules: a game, or a variant of one.",
                    "Choose packs",
                    on_packs,
                )
                _way(
                    "Start your own game",
                    "From blocks, such as a day, a calendar and money.",
                    "New game",
                    on_new,
                )


def _way(heading: str, about: str, words: str, action: Callable[[], Any], classes: str = "") -> None:
    with box("card padded"):
        text(heading, tag="h2")
        text(about, "about wide")
        button(words, action, classes)
