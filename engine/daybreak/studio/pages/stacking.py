"""The dialogs in which packs are chosen and stacked, and in which a game is begun from blocks."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.lab.new.scaffold import BLOCKS
from daybreak.lab.show.catalogue import installed_packs
from daybreak.model.problems import PackError
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.panel import Notice
from daybreak.studio.pages.parts import box, button, captioned, having, problem_list, text
from daybreak.studio.workbench import Workbench


class _Ticks:
    """Packs to tick, in an order."""

    def __init__(self) -> None:
        self.chosen, self._places = list[str](), dict[str, TextElement]()
        self._list, self.trouble = box("packs"), box("trouble")

    def offer(self, packs: Mapping[str, tuple[str, str]], chosen: Iterable[str]) -> None:
        """Each with its name and its `about`."""
        self.chosen = list(chosen)
        with self._list.clear():
            self._places = {key: self._line(key, *words) for key, words in packs.items()}
        self._number()

    def _line(self, key: str, name: str, about: str) -> TextElement:
        with box("pack"):
            with box("spread"):
                tick = having(ui.checkbox(name, value=key in self.chosen), dense=True)
                tick.on_value_change(partial(self._toggle, key))
                place = text("", "badge")
            text(" ".join(about.split()), "about")
        return place

    def _toggle(self, key: str) -> None:
        self.chosen = [other for other in self.chosen if other != key] + [key] * (key not in self.chosen)
        self._number()

    def _number(self) -> None:
        self.trouble.clear()
        for key, place in self._places.items():
            place.visible = key in self.chosen and len(self.chosen) > 1
            place.text = f"layer {self.chosen.index(key) + 1}" if place.visible else ""


class NewGame:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        with ui.dialog() as self.dialog, box("card popup"):
            text("A new game", tag="h2")
            text("Tick the blocks that it needs. Its own rules are then added under Rules.", "about")
            self.ticks = _Ticks()
            with captioned("Name, which is also that of its folder"):
                self.name = Field("Name of the game", "my-game").on_enter(self._start)
            self.remark = Notice(bench)
            self.name.on_typed(self.remark.say)
            with box("line ending-line"):
                button("Cancel", self.dialog.close)
                button("Start the game", self._start, "primary")

    def open(self) -> None:
        abouts = {info.name: info.about.removeprefix("A building block. ") for info in installed_packs()}
        self.ticks.offer({name: (name, abouts[name]) for name in BLOCKS}, BLOCKS[:1])
        self.remark.say()
        self.dialog.open()

    async def _start(self) -> None:
        with self.remark.telling():
            await self.bench.start_a_game(self.name.text.strip(), self.ticks.chosen)
            self.dialog.close()


class Stacking:
    def __init__(self, bench: Workbench, new_game: NewGame) -> None:
        def start_anew() -> None:
            self.dialog.close()
            new_game.open()

        self.bench = bench
        with ui.dialog() as self.dialog, box("card popup"):
            text("Packs", tag="h2")
            text("They stack in the order in which you tick them, each with all that it extends.", "about")
            self.ticks = _Ticks()
            with box("line ending-line"):
                button("New game", start_anew, "apart")
                button("Cancel", self.dialog.close)
                button("Use these packs", self._use, "primary")

    def open(self) -> None:
        setup, folder = self.bench.setup, self.bench.folder
        offered = {home: (home.name, f"In this folder: {folder.shown(home)}") for home in folder.packs()}
        offered |= {Path(info.folder).resolve(): (info.name, info.about) for info in installed_packs()}
        offered |= {
            pack.folder: (pack.name, pack.about)
            for pack in (setup.packs if setup else [])
            if pack.about or pack.folder not in offered
        }
        tops = [str(pack.folder) for pack in setup.tops] if setup else []
        self.ticks.offer({str(home): words for home, words in offered.items()}, tops)
        self.dialog.open()

    async def _use(self) -> None:
        try:
            if self.ticks.chosen:
                await self.bench.stack(self.ticks.chosen)
                self.dialog.close()
            else:
                with self.ticks.trouble.clear():
                    text("Tick at least one pack.", "remark fault")
        except PackError as error:
            with self.ticks.trouble.clear():
                problem_list(error.problems)
