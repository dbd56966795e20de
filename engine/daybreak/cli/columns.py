"""Rows of text in columns. Nothing is cut or folded, so that a line can still be searched for."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from daybreak.cli.output import say, say_lines
from daybreak.model.problems import printable

Cell = str | tuple[str, str]  # text, or text with its style

_WIDEST = 44


def say_heading(title: str, note: str = "") -> None:
    say("\n", (printable(title), "bold yellow"), (f"  {printable(note)}" if note else "", "dim"))


def say_rows(rows: Iterable[Sequence[Cell]], indent: int = 2) -> None:
    """A cell that is very wide, or the last of its row, does not widen its column."""
    table = [[_styled(cell) for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for row in table:
        while row and not row[-1][0]:
            row.pop()
        for column, (text, _) in enumerate(row[:-1]):
            if cell_len(text) <= _WIDEST:
                widths[column] = max(widths.get(column, 0), cell_len(text))
    say_lines(_aligned(row, widths, indent) for row in table)


def _aligned(row: list[tuple[str, str]], widths: dict[int, int], indent: int) -> Iterator[tuple[str, str]]:
    used, gap, edge = 0, indent, indent
    for column, (text, style) in enumerate(row):
        if text := text.rstrip() if column == len(row) - 1 else text:
            yield from [(" " * gap, ""), (text, style)]
            used, gap = used + gap + cell_len(text), 2
        edge += widths[column] + 2 if widths.get(column) else 0
        gap = max(edge - used, gap)


def dim(text: object) -> Cell:
    return str(text), "dim"


def _styled(cell: Cell) -> tuple[str, str]:
    text, style = (cell, "") if isinstance(cell, str) else cell
    return printable(text), style
