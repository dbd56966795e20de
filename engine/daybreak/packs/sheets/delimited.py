"""Reads a CSV file into rows of text."""

import csv
import io
import re
from contextlib import suppress

import chardet

from daybreak.model import limits
from daybreak.model.problems import Mistake
from daybreak.model.source import HINT_FOR_EXCEL, Place, Sheet
from daybreak.packs.sheets.columns import Columns
from daybreak.packs.sheets.files import SheetFile

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_DELIMITERS = "\t;,"  # the least likely first, to stand inside a header


def read_delimited(file: SheetFile, columns: Columns, pack: str) -> Sheet:
    text = HINT_FOR_EXCEL.sub("", whole := _decoded(file))
    delimiter = _delimiter(text, columns)
    if max(text.count("\n"), text.count("\r")) > limits.SHEET_ROWS:
        raise Mistake(f"`{file.name}` has more than {limits.SHEET_ROWS:,} rows.")
    if text.count(delimiter) > limits.SHEET_CELLS:
        raise Mistake(f"`{file.name}` has more than {limits.SHEET_CELLS:,} cells, counting empty ones.")
    sheet = Sheet(file.name, whole, pack, delimiter=delimiter)
    lines = io.StringIO(text, newline="")
    try:
        sheet.rows.extend(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        place = Place(sheet, len(sheet.rows) + 1, 1)
        if "limit" in str(error):
            raise Mistake("A cell of this row is too long, or its quote is never closed.", place) from None
        advice = 'Put the whole cell in quotes, and double each quote inside it: "say ""hi""".'
        raise Mistake("A quote in this row is never closed, or more follows it.", place, advice) from None
    if max(map(len, sheet.rows), default=0) > limits.SHEET_COLUMNS:
        raise Mistake(f"`{file.name}` has more than {limits.SHEET_COLUMNS:,} columns.")
    return sheet


def _decoded(file: SheetFile) -> str:
    found = chardet.detect(file.data, max_bytes=limits.SHEET_BYTES, include_encodings=_ENCODINGS)
    with suppress(UnicodeError):
        if encoding := found["encoding"]:
            return file.data.decode(encoding)
    advice = 'In a spreadsheet, save it as "CSV UTF-8". The name of a workbook ends in .xlsx.'
    raise Mistake(f"`{file.name}` is not text in UTF-8, UTF-16 or Windows-1252.", None, advice)


def _delimiter(text: str, columns: Columns) -> str:
    """The sniffer is shown only the header, since a title or a decimal comma would mislead it."""
    lines = [
        line[: limits.EXPRESSION_LENGTH]
        for line in re.split("\r\n?|\n", text, maxsplit=limits.SHEET_TITLE_ROWS)
    ]
    header = columns.header_among(re.split(f"[{_DELIMITERS}]", line) for line in lines)
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff(lines[header or 0].replace('"', "").strip(" "), _DELIMITERS).delimiter
    except csv.Error:  # there is only one column
        return ","
