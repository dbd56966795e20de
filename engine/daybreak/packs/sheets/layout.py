"""Where things stand in a sheet: its header, its rows, and the column that names them."""

import re
from itertools import pairwise

from daybreak.model.problems import Mistake, Problems, suggestion
from daybreak.model.source import Place, Sheet
from daybreak.packs.sheets.cells import text_of
from daybreak.packs.sheets.columns import Column, Columns
from daybreak.packs.sheets.writing import ERROR_VALUE

_SPLIT_NUMBER = re.compile(r"-?[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]+)?")
_FOR_NOTES = "To keep notes in a column, start its header with `#`."


def _is_note(cell: str) -> bool:
    return cell.lstrip().startswith("#") and not ERROR_VALUE.match(cell)


class Layout:
    """Rows and columns count from 0 here."""

    def __init__(self, sheet: Sheet, columns: Columns, problems: Problems) -> None:
        self.sheet, self._columns, self._problems = sheet, columns, problems
        if (top := columns.header_among(sheet.rows)) is None:
            raise self._no_header()
        self.top, self._headers = top, dict(enumerate(sheet.rows[top]))
        self.body = {at: row for at, row in enumerate(sheet.rows) if at > top and self._holds_data(row)}
        rows = [sheet.rows[top], *self.body.values()]
        filled = {at for row in rows for at, cell in enumerate(row) if cell.strip()}
        self._used = [at for at in sorted(filled) if not _is_note(self._header(at))]
        self.names_at = self._find_names()
        self.columns = self._find_columns()
        if sheet.delimiter == "," and not problems.failed:
            self._check_widths()

    def place(self, row: int, column: int) -> Place:
        return Place(self.sheet, row + 1, column + 1)

    def excuse(self, column: Column) -> None:
        """After a mistake in it, the rows that lack this cell are not reported too."""
        self._problems.unreadable.add(f"tables.{self._columns.table}.{column.name}")

    def _header(self, at: int) -> str:
        return self._headers.get(at, "")

    def _holds_data(self, row: list[str]) -> bool:
        """A `#` makes a note of the row, but not where it starts a value, such as a colour."""
        first = next((at for at, cell in enumerate(row) if cell.strip()), None)
        if first is None:
            return False
        header = self._header(first)
        return not _is_note(row[first]) or _is_note(header) or bool(self._columns.under(header))

    def _check_widths(self) -> None:
        """A spreadsheet makes all rows as long as the header. A longer one may hold a bare `1,250`."""
        for at, row in self.body.items():
            for column, pair in enumerate(pairwise(row)) if len(row) > len(self._headers) else ():
                if _SPLIT_NUMBER.fullmatch(number := ",".join(pair).strip()):
                    message = f"This row has more cells than the header, and `{number}` could be one or two."
                    advice = f'For one, write "{number}" in quotes. For two, drop the last comma.'
                    self._problems.error(message, self.place(at, column), advice)

    def _no_header(self) -> Mistake:
        first = next((at for at, row in enumerate(self.sheet.rows) if "".join(row).strip()), None)
        example = ", ".join(["name", *(column.name for column in self._columns.declared)])
        notes = [f"Above the rows, it needs a header like: {example}"]
        if first is None:
            return Mistake("This sheet is empty.", self.place(0, 0), *notes)
        if self.sheet.delimiter:
            notes.append("Commas, semicolons or tabs part the cells.")
        message = f"This sheet has no header that names the columns of `{self._columns.table}`."
        return Mistake(message, self.place(first, 0), *notes)

    def _find_names(self) -> int:
        """The first column, unless that is one of the table's own and another is headed `name`."""
        headers = {at: self._header(at) for at in self._used or [0]}
        start, (first, *others) = min(headers), map(self._columns.under, headers.values())
        if first is None or first in others:
            return start
        for at, header in headers.items():
            if self._columns.heads_names(header) and not self._columns.under(header):
                return at
        if self._columns.heads_names(headers[start]):
            return start
        message = "The first column names the rows. Put a column headed `name` before this one."
        raise Mistake(message, self.place(self.top, start))

    def _find_columns(self) -> dict[int, Column]:
        found: dict[Column, int] = {}
        for at in self._used:
            if at != self.names_at:
                with self._problems.attempt(self.place(self.top, at)):
                    if (first := found.setdefault(column := self._column(at), at)) != at:
                        cell = self.sheet.cell_at(self.place(self.top, first))
                        raise Mistake(f"The column `{column.name}` appears twice. It is also at {cell}.")
        if column_of_names := self._columns.under(self._header(self.names_at)):
            found.setdefault(column_of_names, self.names_at)
        may_be_misspelt = self._problems.failed
        for column in self._columns.declared:
            if column.is_required and column not in found:
                if not may_be_misspelt:
                    message = f"This sheet needs a column `{column.name}`, or else that needs a `default`."
                    self._problems.error(message, self.place(self.top, self.names_at))
                self.excuse(column)
        return {at: column for column, at in found.items()}

    def _column(self, at: int) -> Column:
        if not (header := text_of(self._header(at))):
            filled = (row for row, cells in self.body.items() if at < len(cells) and cells[at].strip())
            commas = ['A value with a comma in it goes in quotes: "1,250".'] * (self.sheet.delimiter == ",")
            place = self.place(next(filled, self.top), at)
            raise Mistake("This cell has no header above it.", place, _FOR_NOTES, *commas)
        if column := self._columns.under(header):
            return column
        names = [column.name for column in self._columns.declared]
        self._problems.spend_on_search(header, len(names), self.place(self.top, at))
        message = f"There is no column of `{self._columns.table}` called `{header}`."
        raise Mistake(message + suggestion(header, names), None, _FOR_NOTES)
