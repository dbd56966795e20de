"""Reads a sheet of an .xlsx workbook into rows of text."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from daybreak.model import limits
from daybreak.model.problems import Mistake, unknown
from daybreak.model.source import Sheet
from daybreak.packs.sheets.cells import Typed, Unworked
from daybreak.packs.sheets.columns import Columns
from daybreak.packs.sheets.files import SheetFile

_LONGEST_SPAN = 366  # days; a cell that is formatted as a date and holds more is one


class _Tab(NamedTuple):
    rows: list[list[str]]
    is_visible: bool


def read_workbook(file: SheetFile, wanted: str | None, columns: Columns, pack: str) -> Sheet:
    tabs = _tabs(file)
    if wanted is None:
        title = _title_for(columns, tabs, file)
    else:
        title = {title.strip().casefold(): title for title in tabs}.get(wanted.strip().casefold(), wanted)
    if title not in tabs:
        raise unknown(f"sheet in `{file.name}`", title, tabs)
    rows = tabs[title].rows
    return Sheet(file.name, "\n".join(map("\t".join, rows)), pack, title=title, rows=rows)


def _title_for(columns: Columns, tabs: dict[str, _Tab], file: SheetFile) -> str:
    """The one sheet that could be meant."""
    shown = [title for title, tab in tabs.items() if tab.is_visible and any(tab.rows)] or list(tabs)[:1]
    headed = [title for title in shown if columns.header_among(tabs[title].rows) is not None]
    titles = [title for title in shown if columns.is_its_name(title)] or headed or shown
    if len(titles) != 1:
        raise Mistake(f"Say with `sheet:` which sheet of `{file.name}` is meant: {', '.join(titles)}.")
    return titles[0]


@lru_cache(maxsize=4)  # several tables may share a workbook
def _tabs(file: SheetFile) -> dict[str, _Tab]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that only a writer would lose
            return _Workbook(file).tabs()
    except Mistake:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        advice = "It may be damaged, have a password, or be of another format. Save it again as .xlsx."
        raise Mistake(f"`{file.name}` cannot be read as a workbook.", None, advice) from None


class _Workbook:
    def __init__(self, file: SheetFile) -> None:
        self.file, self.cells = file, 0
        self.parts = self._unpacked()
        with ZipFile(archive := io.BytesIO(), "w") as plain:
            for name, data in self.parts.items():
                plain.writestr(name, data)
        self.book = load_workbook(archive, read_only=True, data_only=True, keep_links=False)
        # Some programs write 0 for each formula, and leave the sums to whoever opens the file.
        self.has_stand_ins = bool(re.search(b'fullCalcOnLoad="[1t]', self.parts.get("xl/workbook.xml", b"")))

    def _too_large(self, fault: str) -> Mistake:
        advice = "Keep the table in a workbook of its own, or save its sheet as CSV."
        return Mistake(f"`{self.file.name}` is too large: it {fault}.", None, advice)

    def _unpacked(self) -> dict[str, bytes]:
        """Unpacked here, since openpyxl would inflate a part far past the size that it claims."""
        with ZipFile(io.BytesIO(self.file.data)) as archive:
            members = archive.infolist()
            if sum(member.file_size + 1000 for member in members) > limits.WORKBOOK_BYTES:
                raise self._too_large(f"unpacks to more than {limits.WORKBOOK_BYTES:,} bytes")
            parts = {
                member.filename: archive.open(member).read(member.file_size)
                for member in members
                if member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
            }
        # A tag outside the sheets and their strings, such as a style, takes far longer to read.
        weights = {
            name: 1 if re.search("worksheets/|sharedStrings|calcChain|media/", name) else 10 for name in parts
        }
        if sum(data.count(b"<") * weights[name] for name, data in parts.items()) > limits.WORKBOOK_TAGS:
            raise self._too_large("holds too many cells or styles")
        return parts

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > limits.SHEET_CELLS:
            raise self._too_large(f"has more than {limits.SHEET_CELLS:,} cells, counting empty ones")

    def tabs(self) -> dict[str, _Tab]:
        return {
            tab.title: _Tab(self._rows(tab), tab.sheet_state == "visible") for tab in self.book.worksheets
        }

    def _rows(self, tab: Any) -> list[list[str]]:
        # In the mode that streams, openpyxl tells nothing of merged cells, formulas or the true size.
        xml = fromstring(self.parts[tab._worksheet_path])
        filled = dict(_filled_cells(xml))
        if not filled:
            return []
        height, width = map(max, zip(*filled, strict=True))
        if height > limits.SHEET_ROWS:
            raise self._too_large(f"has a sheet of more than {limits.SHEET_ROWS:,} rows")
        self._count(height * width)
        rows = [
            [self._text(cell, filled.get((row, column))) for column, cell in enumerate(cells, 1)]
            for row, cells in enumerate(tab.iter_rows(max_row=height, max_col=width), 1)
        ]
        for merged in xml.iterfind("{*}mergeCells/{*}mergeCell"):
            self._spread(rows, CellRange(merged.attrib["ref"]))
        return rows

    def _spread(self, rows: list[list[str]], merged: Any) -> None:
        """Each cell of a merged range holds what is shown across it."""
        down = range(merged.min_row - 1, min(merged.max_row, len(rows)))
        across = range(merged.min_col - 1, min(merged.max_col, len(rows[0])))
        self._count(len(down) * len(across))
        for row, column in product(down, across):
            rows[row][column] = rows[down[0]][across[0]]

    def _text(self, cell: Any, formula: str | None) -> str:
        value = cell.value
        is_unworked = cell.data_type != "str" if value is None else self.has_stand_ins and value == 0
        if formula and is_unworked:
            return Unworked(formula)
        if value is None or isinstance(value, str):
            return unescape(value or "")
        if isinstance(value, bool):
            return str(value).upper()
        pattern = re.sub(r'"[^"]*"|\\.', "", cell.number_format).lower()
        if not isinstance(value, date | time | timedelta):
            return Typed(f"{_digits(value * 100)}%" if "%" in pattern else _digits(value))
        days = to_excel(value, self.book.epoch)  # type: ignore[no-untyped-call]
        if isinstance(value, datetime) and days > _LONGEST_SPAN:
            return str(value).removesuffix(" 00:00:00")
        return Typed(_clock(days, shows_seconds="s" in pattern))


def _filled_cells(sheet: Element) -> Iterator[tuple[tuple[int, int], str]]:
    """Each by its row and column, with its formula if it has one. Where it gives no place, it is the next."""
    row = 0
    for cells in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells:
            column = coordinate_to_tuple(at)[1] if (at := cell.get("r")) else column + 1
            if len(cell):
                yield (row, column), f"={cell[0].text or ''}" if cell[0].tag.endswith("}f") else ""


def _digits(number: float) -> str:
    """As a spreadsheet shows it at its widest, where 0.1 + 0.2 is 0.3."""
    return str(number) if isinstance(number, int) else format(Decimal(f"{round(number, 12) + 0:.15g}"), "f")


def _clock(days: float, shows_seconds: bool) -> str:
    minutes, milliseconds = divmod(round(abs(days) * 86_400_000), 60_000)
    seconds = f":{milliseconds / 1000:06.3f}".removesuffix(".000") if milliseconds or shows_seconds else ""
    return f"{'-' * (days < 0)}{minutes // 60}:{minutes % 60:02}{seconds}"
