"""Build: the rules on the screen as one JavaScript module, as `daybreak build` writes it."""

import asyncio
from pathlib import Path

from daybreak.lab.building import build_paths, write_build
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import Result, box, button, captioned, diff_lines, prose, text
from daybreak.studio.setup import Setup


class Building(Panel):
    title = "Build"

    def build(self) -> None:
        self._built: object = None  # the fingerprint of the rules
        with box("card padded"):
            text("Hand the rules to the game", tag="h2")
            self.about = text("", "about")
            with box("toolbar"):
                with captioned("File, in this folder", "wide"):
                    self.name = Field("Name of the module", "rules.js").on_enter(self._build)
                button("Build", self._build, "primary")
            self.remark = self.notice()
        self.name.on_typed(self.remark.say)
        self.result = Result("")

    def refresh(self, setup: Setup) -> None:
        unsaved = " That includes your tweak, which is not saved yet." * bool(setup.tweak)
        self.about.text = (
            f"This writes {' + '.join(setup.base.rules.pack_names)} as one JavaScript module, with its types."
            f" A game that imports it runs just the rules that you see here.{unsaved}"
        )
        is_stale = self._built is not None and (self._built != setup.fingerprint or bool(self.bench.mistakes))
        self.result.mark("the rules have changed since this build." * is_stale)

    async def _build(self) -> None:
        with self.remark.telling():
            folder, setup, name = self.bench.folder, self.bench.ready, self.name.text.strip()
            if not name.isprintable():
                raise Declined("That is no name for a file.")
            folder.check(folder.path / name)
            paths = build_paths(Path(name))
            for path in paths:
                folder.check(folder.path / path)
            await asyncio.to_thread(write_build, setup.tweaked.rules, paths)
            with self.result.element.clear(), box("card padded"):
                prose(f"Built {' and '.join(f'`{path}`' for path in paths)}.", "remark fine")
                text("A programmer starts from these lines:", "about")
                diff_lines(
                    [
                        f' import {{ World }} from "./{paths[0].as_posix()}";',
                        " const world = new World({ seed: 7 });",
                    ]
                )
            self._built = setup.fingerprint
            self.refresh(self.bench.ready)
