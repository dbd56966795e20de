"""A table in a grid."""

from collections.abc import Callable

from nicegui import ui
from nicegui.events import GenericEventArguments

from daybreak.lab.show.origins import Keys
from daybreak.studio.grid import Grid, Texts
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.panel import Notice
from daybreak.studio.pages.parts import box, button, having, prose, text
from daybreak.studio.search import words_of
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import OFF, name_of, row_keys
from daybreak.studio.wording import spoken
from daybreak.studio.workbench import Workbench

_MOST_ROWS = 200


class _Cells(ui.element, component="components/grid.js"):
    """It emits `typed`, `pasted` and `toggled`."""


class TableView:
    def __init__(self, bench: Workbench, keys: Keys, on_back: Callable[[], None]) -> None:
        self.bench, self.name, self.title = bench, keys[1], spoken(keys[1])
        self._heard, self._rows = 0, list[str]()
        with box("spread"):
            text(self.title, tag="h2")
            button("Back to the list", on_back, "link")
        prose(bench.setup.base.rules.about(*keys) if bench.setup else "", "about")
        with box("line"):
            self.filter = Field("Find a row", placeholder="Find a row").on_typed(self._draw).classes("wide")
            self.new = Field("Name of the new row", placeholder="New row").on_enter(self._add).classes("wide")
            button("Add", self._add, label="Add the row")
        self.remark = Notice(bench)
        self.new.on_typed(self.remark.say)
        self.cells = having(_Cells(), label=self.title, columns=[], rows=[], heard=0)
        self.cells.on("typed", self._type).on("pasted", self._paste).on("toggled", self._toggle)
        self.note = text("", "caption")
        self.filter.focus()

    def fits(self, setup: Setup) -> bool:
        return self.name in setup.base.rules.tree.mapping("tables")

    def refresh(self, setup: Setup) -> None:
        self._grid = Grid(setup, self.name)
        self.remark.expire()
        self._draw()

    def _draw(self) -> None:
        grid, wanted = self._grid, words_of(self.filter.text)
        found = [row for row in grid.rows if all(word in row.casefold() for word in wanted)]
        edited = grid.edited_rows
        self._rows = [row for turn, row in enumerate(found) if turn < _MOST_ROWS or row in edited]
        having(
            self.cells,
            columns=[
                {"name": name, "type": type, "default": grid.default(name)}
                for name, type in grid.types.items()
            ],
            rows=[
                {
                    "name": row,
                    "removed": (own := grid.cell(row)).text == OFF,
                    **vars(own),
                    "cells": [vars(grid.cell(row, column)) for column in grid.columns],
                }
                for row in self._rows
            ],
            heard=self._heard,
        )
        hint = "Paste from a spreadsheet into any cell. To add rows, paste them with their names on a name."
        self.note.text = (
            f"These are {len(self._rows):,} of {len(found):,} rows. " * (len(self._rows) < len(found)) + hint
        )

    async def _type(self, event: GenericEventArguments) -> None:
        row, column, typed, count, gesture = event.args
        keys = (*row_keys(self.name, row), column)
        await self.bench.edit({keys: typed}, spoken(name_of(keys)), gesture)
        self._heard = max(self._heard, count)
        self._draw()

    async def _paste(self, event: GenericEventArguments) -> None:
        row, column, pasted = event.args
        await self._edit(
            "Paste", lambda: self._grid.pasting(pasted, self._rows[self._rows.index(row) :], column)
        )

    async def _toggle(self, event: GenericEventArguments) -> None:
        await self._edit(f"The row {event.args}", lambda: self._grid.toggling(event.args))

    async def _add(self) -> None:
        name = "_".join(self.new.text.split())
        await self._edit(f"Add {name}", lambda: self._grid.with_row(name))
        if not self.remark.words:
            self.new.show("")
            self.filter.show("")
            self._draw()
            self.cells.run_method("enter", name)

    async def _edit(self, label: str, texts: Callable[[], Texts]) -> None:
        with self.remark.telling():
            await self.bench.edit(texts(), label)
