"""From a file to the `rows` of a table."""

from functools import lru_cache
from typing import NoReturn

from daybreak.model import limits
from daybreak.model.problems import Mistake, PackError, Problem, Problems
from daybreak.model.source import Place
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sheets.cells import Typed, node_of, text_of
from daybreak.packs.sheets.columns import Columns
from daybreak.packs.sheets.files import SheetFile
from daybreak.packs.sheets.layout import Layout
from daybreak.packs.sheets.numbers import Notation
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import Pack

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
    return _rows(Layout(sheet, columns, problems), problems), problems


def _rows(layout: Layout, problems: Problems) -> Entries:
    rows, read = Entries(layout.place(layout.top, layout.names_at)), {layout.names_at, *layout.columns}
    if (count := len(layout.body) * len(read)) > limits.TABLE_CELLS:
        raise Mistake(f"This table has more than {limits.TABLE_CELLS:,} cells.", rows.place)
    problems.spend(limits.VALUE_WORK * count, rows.place)
    notation = _notation(layout)
    for at, written in layout.body.items():
        cells = {
            column: written[column] for column in read if column < len(written) and written[column].strip()
        }
        if cells:
            with problems.attempt(place := layout.place(at, layout.names_at)):
                name = _name(cells.get(layout.names_at, ""), place, rows)
                rows.keys[name.text] = name
                rows.values[name.text] = _row(layout, at, cells, notation, problems)
    _check_ends(layout, rows, problems)
    spellings: dict[str, Scalar] = {}
    for name in rows.keys.values():
        if (first := spellings.setdefault(name.text.casefold(), name)) is not name:
            cell = first.place.in_sheet["cell"]
            problems.warn(f"`{name.text}` and `{first.text}` at {cell} are read as two rows.", name.place)
    return rows


def _notation(layout: Layout) -> Notation:
    numeric = [at for at, column in layout.columns.items() if column.type not in ("text", "list", "map")]
    cells = (row[at] for row in layout.body.values() for at in numeric if at < len(row))
    return Notation(layout.sheet.delimiter, (cell for cell in cells if not isinstance(cell, Typed)))


def _name(cell: str, place: Place, rows: Entries) -> Scalar:
    if not (name := text_of(cell)):
        raise Mistake("This row has cells, but no name.", None, "To keep it as a note, put a `#` here.")
    if name in rows:
        raise Mistake(
            f"The row `{name}` appears twice. It is also at {rows.keys[name].place.in_sheet['cell']}."
        )
    return Scalar(name, place, is_verbatim=False)


def _row(layout: Layout, line: int, cells: dict[int, str], notation: Notation, problems: Problems) -> Entries:
    row = Entries(layout.place(line, layout.names_at))
    for at, column in layout.columns.items():
        place = layout.place(line, at)
        try:
            if at in cells:
                row.values[column.name] = node_of(cells[at], column.type, place, notation, problems)
            elif column.is_required:  # a variant may yet fill it
                row.values[column.name] = Scalar("", place, is_verbatim=False)
            else:
                continue
            row.keys[column.name] = Scalar(column.name, place, is_verbatim=False)
        except Mistake as mistake:
            problems.error(mistake.message, place, *mistake.notes)
            layout.excuse(column)
    return row


def _check_ends(layout: Layout, rows: Entries, problems: Problems) -> None:
    """For a row that is taken for a title, and a sum that is taken for a row."""
    above = dict(enumerate(layout.sheet.rows[layout.top - 1])) if layout.top else {}
    name = above.get(layout.names_at, "")
    if name.isidentifier() and name.islower() and layout.columns and all(map(above.get, layout.columns)):
        message = f"`{name}` stands above the header, so it is not read as a row."
        problems.warn(message, layout.place(layout.top - 1, layout.names_at))
    last = next(reversed(rows.keys.values()), None)
    if last and last.text.title() in _SUMS and not last.text.islower():
        advice = "If it only sums up the others, put a `#` before its name."
        problems.warn(f"`{last.text}` is read as a row like any other.", last.place, advice)
