"""CSV for a spreadsheet to open, in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence

# What a spreadsheet would take for a formula, a number, a date, a switch or an error.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[\s=+\-@#'\uff1d\uff0b\uff0d\uff20]|\W*\d|(true|false)\s*$|[a-z]{3,9}[-/ ,.]+\d[-\d/ ,]*$",
    re.IGNORECASE,
)
# As in #DIV/0!, #N/A and LibreOffice's Err:502. A spreadsheet saves them in the language of its menus.
ERROR_VALUE = re.compile(r"(#[¡¿]?[A-ZÀ-Ü_/0]{3,}[!?]|#N/?[ABDV]|Err:\d{3})$")


def kept_as_text(text: str) -> str:
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text


def marked(text: str) -> str:
    """As `kept_as_text`, for a cell that has to be read back exactly."""
    is_fragile = not text or text != text.strip() or "\r" in text or ERROR_VALUE.match(text)
    return f"'{text}" if is_fragile else kept_as_text(text)


def is_marked(cell: str) -> bool:
    """The apostrophe of 'Tis is no mark, since none is needed there."""
    return cell.startswith("'") and marked(cell[1:]) == cell


def as_csv(rows: Sequence[Sequence[object]]) -> bytes:
    """The bytes of a file. Each cell that holds a user's text must have been through `kept_as_text`."""
    file = io.StringIO()
    # A spreadsheet may part cells at these too, and what followed one could be a formula.
    may_split = any(re.search("[;\t]", str(cell)) for row in rows for cell in row)
    csv.writer(file, quoting=csv.QUOTE_ALL if may_split else csv.QUOTE_MINIMAL).writerows(rows)
    text = file.getvalue()
    # Excel only takes a file for UTF-8 if it starts with a mark, which some other readers trip over.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")
