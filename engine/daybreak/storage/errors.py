"""What can go wrong with a save, in words for whoever keeps it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from daybreak.model.errors import SaveError
from daybreak.model.problems import printable

IN_USE = "is in use. Only one world at a time can have a save open."
NO_SAVE = "is not a Daybreak save."
DAMAGED = "is damaged. Restore it from a backup."
_FULL = "cannot be written: the disk is full."
_UNREACHABLE = "cannot be opened. Does its folder exist, and may you write there?"
_SQLITE_CAUSES = {
    0: DAMAGED,  # Python's own complaint, that a text is not UTF-8
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_ERROR: DAMAGED,  # a table or a column is missing
    sqlite3.SQLITE_CONSTRAINT: DAMAGED,
    sqlite3.SQLITE_NOTADB: NO_SAVE,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: "cannot be written: it is read-only.",
    sqlite3.SQLITE_CANTOPEN: _UNREACHABLE,
}
_SYSTEM_CAUSES: dict[int | None, str] = {errno.ENOSPC: _FULL, errno.ENOENT: _UNREACHABLE}


def shown(path: Path | str) -> str:
    return f"`{printable(str(path))}`"


def error(path: Path, message: str) -> SaveError:
    return SaveError(f"{shown(path)} {message}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError as cause:
        raise error(path, f"cannot be used: {cause}") from None
    except (sqlite3.Error, UnicodeDecodeError) as cause:  # SQLite's message may quote a damaged schema
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        raise error(path, _SQLITE_CAUSES.get(code, f"cannot be used: {cause}.")) from None
    except OSError as cause:
        if cause.errno is None:  # not the system's, but such as a timeout that a signal handler raised
            raise
        raise error(path, _SYSTEM_CAUSES.get(cause.errno, f"cannot be opened: {cause.strerror}.")) from None
