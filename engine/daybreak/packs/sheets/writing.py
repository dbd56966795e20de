"""CSV for a spreadsheet to open, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

# What a spreadsheet would take for a formula, a number, a date, a switch or an error.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[\s=+\-@#'\uff1d\uff0b\uff0d\uff20]|\W*\d|(true|false)\s*$|[a-z]{3,9}[-/ ,.]+\d[-\d/ ,]*$",
    re.IGNORECASE,
)


def kept_as_text(text: str) -> str:
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """The bytes of a file. Each cell that holds a user's text must have been through `kept_as_text`."""
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    text = file.getvalue()
    # Excel only takes a file for UTF-8 if it starts with a mark, which some other readers trip over.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")
