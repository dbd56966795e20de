"""The dialog in which packs are chosen and stacked."""

from functools import partial
from pathlib import Path

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.lab.show.catalogue import installed_packs
from daybreak.model.problems import PackError
from daybreak.studio.pages.parts import box, button, having, problem_list, text
from daybreak.studio.workbench import Workbench


class Stacking:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.chosen = bench, list[Path]()
        self._places: dict[Path, TextElement] = {}
        with ui.dialog() as self.dialog, box("card popup"):
            text("Packs", tag="h2")
            text("They stack in the order in which you tick them, each with all that it extends.", "about")
            self.list, self.trouble = box("packs"), box("trouble")
            with box("line ending-line"):
                button("Cancel", self.dialog.close)
                button("Use these packs", self._use, "primary")

    def open(self) -> None:
        setup, folder = self.bench.setup, self.bench.folder
        self.chosen = [pack.folder for pack in setup.tops] if setup else []
        offered = {home: (home.name, f"In this folder: {folder.shown(home)}") for home in folder.packs()}
        offered |= {Path(info.folder).resolve(): (info.name, info.about) for info in installed_packs()}
        offered |= {
            pack.folder: (pack.name, pack.about)
            for pack in (setup.packs if setup else [])
            if pack.about or pack.folder not in offered
        }
        self.trouble.clear()
        with self.list.clear():
            self._places = {home: self._line(home, *words) for home, words in offered.items()}
        self._number()
        self.dialog.open()

    def _line(self, home: Path, name: str, about: str) -> TextElement:
        with box("pack"):
            with box("spread"):
                tick = having(ui.checkbox(name, value=home in self.chosen), dense=True)
                tick.on_value_change(partial(self._toggle, home))
                place = text("", "badge")
            text(" ".join(about.split()), "about")
        return place

    def _toggle(self, home: Path) -> None:
        self.chosen = [other for other in self.chosen if other != home] + [home] * (home not in self.chosen)
        self._number()

    def _number(self) -> None:
        for home, place in self._places.items():
            place.visible = home in self.chosen and len(self.chosen) > 1
            place.text = f"layer {self.chosen.index(home) + 1}" if place.visible else ""

    async def _use(self) -> None:
        try:
            if self.chosen:
                await self.bench.stack([str(home) for home in self.chosen])
                self.dialog.close()
            else:
                with self.trouble.clear():
                    text("Tick at least one pack.", "remark fault")
        except PackError as error:
            with self.trouble.clear():
                problem_list(error.problems)
