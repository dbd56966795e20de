"""From a file to the `rows` of a table."""

from functools import lru_cache
from typing import NoReturn

from daybreak.model import limits
from daybreak.model.problems import Mistake, PackError, Problem, Problems, suggestion
from daybreak.model.source import Place, Sheet
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sheets.cells import Typed, node_of, text_of
from daybreak.packs.sheets.columns import Column, Columns
from daybreak.packs.sheets.files import SheetFile
from daybreak.packs.sheets.numbers import Notation
from daybreak.packs.sheets.writing import ERROR_VALUE
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import Pack
from daybreak.packs.tunables import folded

_FOR_NOTES = "To keep notes in a column, start its header with `#`."
_SUMS = ("Total", "Totals", "Sum", "Average")


class Sheets:
    """The files of a stack of packs."""

    def __init__(self, packs: list[Pack], spellings: Spellings, problems: Problems) -> None:
        self._files = {
            (pack.name, spellings.of_text(name)): file for pack in packs for name, file in pack.sheets.items()
        }
        self._spellings, self._problems = spellings, problems

    def rows_for(self, tree: Entries, name: str, pack: str) -> Entries:
        """A file that gives no rows at all ends the load, or every use of a row would be reported too."""
        table, problems = tree.mapping("tables").mapping(name), self._problems
        written, tab = table.required("from", "where its rows are"), table.scalar("sheet")
        if not (file := self._files.get((written.place.source.pack, written.text))):
            self._give_up(Mistake("There is no earlier `from` for this to stand for."), written)
        if tab and not file.is_workbook and tab.place.source.pack == pack:
            problems.error(f"Only a workbook has sheets, and `{written.text}` is not one.", tab.place)
        try:
            rows, found = _rows_of(file, tab and tab.text, Columns.of(tree, name), pack)
        except Mistake as mistake:
            self._give_up(mistake, tab if tab and mistake.missing else written)
        problems.take_over(found)
        problems.spend(found.work, rows.place)
        rows = self._spellings.of_tree(rows)
        self._spellings.learn(" ".join(rows.values))
        return rows

    def _give_up(self, mistake: Mistake, at: Scalar) -> NoReturn:
        problem = Problem(mistake.message, mistake.place or at.place, mistake.notes)
        raise PackError([*self._problems.found, problem]) from None


@lru_cache(maxsize=32)
def _rows_of(file: SheetFile, tab: str | None, columns: Columns, pack: str) -> tuple[Entries, Problems]:
    """Kept by content, as the trees of YAML files are."""
    if file.is_workbook:
        from daybreak.packs.sheets.workbook import read_workbook

        sheet = read_workbook(file, tab, columns, pack)
    else:
        from daybreak.packs.sheets.delimited import read_delimited

        sheet = read_delimited(file, columns, pack)
    problems = Problems(work=limits.SHEET_BYTE_WORK * len(file.data))
    return _Reader(sheet, columns, problems).rows(), problems


def _is_note(cell: str) -> bool:
    return cell.lstrip().startswith("#") and not ERROR_VALUE.match(cell)


class _Reader:
    """Rows and columns count from 0 here."""

    def __init__(self, sheet: Sheet, columns: Columns, problems: Problems) -> None:
        self.sheet, self.columns, self.problems = sheet, columns, problems
        top = columns.header_among(sheet.rows)
        if top is None:
            raise self._no_header()
        self.top = top
        self.headers = dict(enumerate(sheet.rows[top]))
        self.body = {
            at: row
            for at, row in enumerate(sheet.rows)
            if at > top
            and (first := next(filter(str.strip, row), ""))
            and not self._is_a_note_row(row, first)
        }
        used = {
            at
            for row in [sheet.rows[top], *self.body.values()]
            for at, cell in enumerate(row)
            if cell.strip()
        }
        self.used = [at for at in sorted(used) if not _is_note(self.headers.get(at, ""))]
        self.names_at = self._find_names()

    def _is_a_note_row(self, row: list[str], first: str) -> bool:
        """A `#` at the start of a cell of data, such as a colour, makes no note."""
        header = self.headers.get(row.index(first), "")
        return _is_note(first) and not (_is_note(header) or self.columns.under(header))

    def _place(self, row: int, column: int) -> Place:
        return Place(self.sheet, row + 1, column + 1)

    def _no_header(self) -> Mistake:
        first = next((at for at, row in enumerate(self.sheet.rows) if "".join(row).strip()), None)
        wanted = ", ".join(["name", *(column.name for column in self.columns.declared)])
        found = (
            "is empty" if first is None else f"has no header that names the columns of `{self.columns.table}`"
        )
        advice = f"Above the rows, it needs one like: {wanted}"
        parted = ["Commas, semicolons or tabs part the cells."] * bool(
            self.sheet.delimiter and first is not None
        )
        return Mistake(f"This sheet {found}.", self._place(first or 0, 0), advice, *parted)

    def _find_names(self) -> int:
        """The first column, unless that is one of the table's own and another is headed `name`."""
        headers = [self.headers.get(at, "") for at in self.used] or [""]
        first, *others = map(self.columns.under, headers)
        if self.used and (first is None or first in others):
            return self.used[0]
        for at, header in zip(self.used, headers, strict=False):
            if self.columns.heads_names(header) and not self.columns.under(header):
                return at
        if self.columns.heads_names(headers[0]):
            return self.used[0]
        place = self._place(self.top, min(self.used, default=0))
        raise Mistake("The first column names the rows. Put a column headed `name` before this one.", place)

    def _find_columns(self) -> dict[int, Column]:
        found: dict[Column, int] = {}
        for at in self.used:
            if at != self.names_at:
                with self.problems.attempt(self._place(self.top, at)):
                    if (first := found.setdefault(column := self._column(at), at)) != at:
                        cell = self.sheet.cell_at(self._place(self.top, first))
                        raise Mistake(f"The column `{column.name}` appears twice. It is also at {cell}.")
        if column_of_names := self.columns.under(self.headers.get(self.names_at, "")):
            found.setdefault(column_of_names, self.names_at)
        for column in self.columns.declared:
            if column.is_required and column not in found:
                if not self.problems.failed:  # or it is likely there, and misspelt
                    message = f"This sheet needs a column `{column.name}`, or else that needs a `default`."
                    self.problems.error(message, self._place(self.top, self.names_at))
                self._excuse(column)
        return {at: column for column, at in found.items()}

    def _column(self, at: int) -> Column:
        if not (header := text_of(self.headers.get(at, ""))):
            row = next(
                (row for row, cells in self.body.items() if "".join(cells[at : at + 1]).strip()), self.top
            )
            commas = ['A value with a comma in it goes in quotes: "1,250".'] * (self.sheet.delimiter == ",")
            raise Mistake("This cell has no header above it.", self._place(row, at), _FOR_NOTES, *commas)
        if column := self.columns.under(header):
            return column
        names = [column.name for column in self.columns.declared]
        self.problems.spend_on_search(header, len(names), self._place(self.top, at))
        message = f"There is no column of `{self.columns.table}` called `{header}`."
        raise Mistake(message + suggestion(header, names), None, _FOR_NOTES)

    def _excuse(self, column: Column) -> None:
        """The rows that lack this cell are not reported too."""
        self.problems.unreadable.add(f"tables.{self.columns.table}.{column.name}")

    def rows(self) -> Entries:
        columns, rows = self._find_columns(), Entries(self._place(self.top, self.names_at))
        if (count := len(self.body) * (len(columns) + 1)) > limits.TABLE_CELLS:
            raise Mistake(f"This table has more than {limits.TABLE_CELLS:,} cells.", rows.place)
        self.problems.spend(limits.VALUE_WORK * count, rows.place)
        numeric = [at for at, column in columns.items() if column.type not in ("text", "list", "map")]
        cells = (cell for row in self.body.values() for at in numeric for cell in row[at : at + 1])
        notation = Notation(
            self.sheet.delimiter, (c for c in cells if not isinstance(c, Typed) and "(" not in c)
        )
        for at, row in self.body.items():
            row = row + [""] * (self.used[-1] + 1 - len(row))
            if any(row[column].strip() for column in (self.names_at, *columns)):
                with self.problems.attempt(place := self._place(at, self.names_at)):
                    name = self._name(row[self.names_at], place, rows)
                    rows.keys[name.text], rows.values[name.text] = (
                        name,
                        self._row(row, place, columns, notation),
                    )
        self._check_ends(rows, columns)
        return rows

    def _name(self, cell: str, place: Place, rows: Entries) -> Scalar:
        if not (name := text_of(cell)):
            raise Mistake("This row has cells, but no name.", None, "To keep it as a note, put a `#` here.")
        if name in rows:
            first = self.sheet.cell_at(rows.keys[name].place)
            raise Mistake(f"The row `{name}` appears twice. It is also at {first}.")
        return Scalar(name, place, is_verbatim=False)

    def _row(self, cells: list[str], start: Place, columns: dict[int, Column], notation: Notation) -> Entries:
        row = Entries(start)
        for at, column in columns.items():
            place = Place(self.sheet, start.line, at + 1)
            try:
                if cells[at].strip():
                    row.values[column.name] = node_of(cells[at], column.type, place, notation, self.problems)
                elif column.is_required:  # a variant may yet fill it
                    row.values[column.name] = Scalar("", place, is_verbatim=False)
                else:
                    continue
                row.keys[column.name] = Scalar(column.name, place, is_verbatim=False)
            except Mistake as mistake:
                self.problems.error(mistake.message, place, *mistake.notes)
                self._excuse(column)
        return row

    def _check_ends(self, rows: Entries, columns: dict[int, Column]) -> None:
        """For a row that is taken for a title, and a sum that is taken for a row."""
        above = dict(enumerate(self.sheet.rows[self.top - 1])) if self.top else {}
        name = above.get(self.names_at, "")
        if name.isidentifier() and name.islower() and columns and all(map(above.get, columns)):
            message = f"`{name}` stands above the header, so it is not read as a row."
            self.problems.warn(message, self._place(self.top - 1, self.names_at))
        last = next(reversed(rows.keys.values()), None)
        if last and last.text.title() in _SUMS and last.text != folded(last.text):
            advice = "If it only sums up the others, put a `#` before its name."
            self.problems.warn(f"`{last.text}` is read as a row like any other.", last.place, advice)
