"""A table as the designer handles it: cells of text, into which a spreadsheet's can be pasted."""

import csv
import io
from dataclasses import dataclass

from daybreak.lab.show.origins import Keys
from daybreak.model.names import row_fault
from daybreak.model.problems import plural
from daybreak.packs.tunables import folded
from daybreak.studio.folder import Declined
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import OFF, ON, as_typed, row_keys, written
from daybreak.studio.wording import told

Texts = dict[Keys, str | None]


@dataclass(frozen=True)
class Cell:
    text: str
    changed: bool
    fault: str


class Grid:
    """The base's rows, and after them the new ones. The methods that edit give what to pass to the bench."""

    def __init__(self, setup: Setup, table: str) -> None:
        self._setup, self.table, rules = setup, table, setup.base.rules
        self._entry = rules.tree.mapping("tables").mapping(table)
        self.types = {name: str(column.type) for name, column in rules.columns[rules.tables[table]].items()}
        self.columns = list(self.types)
        self._edited = [keys for keys in [*setup.tweak, *setup.refused] if keys[:2] == ("tables", table)]
        self.edited_rows = {keys[3] for keys in self._edited}
        added = (keys[3] for keys in self._edited if len(keys) == 4)
        self.rows = list(dict.fromkeys([*rules.tables[table].rows, *added]))

    def default(self, column: str) -> str:
        node = self._entry.find(("columns", column, "default"))
        return as_typed(node) if node else ""

    def cell(self, row: str, column: str | None = None) -> Cell:
        """With no column, the row itself, which is on or off."""
        setup, keys = self._setup, row_keys(self.table, row) + ((column,) if column else ())
        refusal = setup.refused.get(keys)
        fault = told(refusal.problems[0]).replace("`", "") if refusal and refusal.problems else ""
        if fault and column and (kept := written(setup.tweaked.rules, keys) or self.default(column)):
            fault += f" {kept} stays in force."
        return Cell(setup.shown(keys) or "", bool(refusal) or keys in setup.tweak, fault)

    def with_row(self, name: str) -> Texts:
        if fault := row_fault(name) if name else "Type a name for the row.":
            raise Declined(fault)
        if name in self.rows:
            raise Declined(f"There is already a row called `{name}`.")
        return {row_keys(self.table, name): ON}

    def toggling(self, row: str) -> Texts:
        """Takes a row out, or brings it back. A new one goes with its cells."""
        keys = row_keys(self.table, row)
        if not self._entry.find(("rows", row)):
            return {other: None for other in self._edited if other[:4] == keys}
        return {keys: None if self._setup.shown(keys) == OFF else OFF}

    def pasting(self, text: str, rows: list[str], column: str | None) -> Texts:
        """Down these rows from this column. With no column, each line starts with the name of its row."""
        lines = list(csv.reader(io.StringIO(text.rstrip("\r\n"), newline=""), delimiter="\t"))
        if column is None:
            return self._named([line for line in lines if "".join(line).strip()])
        if len(lines) > len(rows):
            advice = "To add rows, paste with their names, into the first column."
            raise Declined(
                f"That is {plural(len(lines), 'line')}, for {plural(len(rows), 'row')} from here. {advice}"
            )
        return self._filled(dict(zip(rows, lines, strict=False)), self.columns[self.columns.index(column) :])

    def _named(self, lines: list[list[str]]) -> Texts:
        known, columns = {folded(name): name for name in self.columns}, self.columns
        headings = lines[0][1:] if lines else []
        if any(folded(heading) in known for heading in headings):
            if odd := [heading for heading in headings if folded(heading) not in known]:
                raise Declined(f"This table has no column `{odd[0]}`. It has {', '.join(self.columns)}.")
            columns, lines = [known[folded(heading)] for heading in headings], lines[1:]
        rows, filled, texts = {folded(name): name for name in self.rows}, dict[str, list[str]](), Texts()
        for name, *cells in lines:
            if (row := rows.get(folded(name), name.strip())) in filled:
                raise Declined(f"`{row}` comes twice in what was pasted.")
            texts |= {} if row in self.rows else self.with_row(row)
            filled[row] = cells
        return texts | self._filled(filled, columns)

    def _filled(self, lines: dict[str, list[str]], columns: list[str]) -> Texts:
        if extra := [cell for cells in lines.values() for cell in cells[len(columns) :] if cell.strip()]:
            raise Declined(f"That is wider than the table, which has no column for `{extra[0]}`.")
        return {
            (*row_keys(self.table, row), column): cell.strip()
            for row, cells in lines.items()
            for column, cell in zip(columns, cells or [""], strict=False)
        }
