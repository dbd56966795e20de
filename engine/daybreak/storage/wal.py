"""Whether a write-ahead file belongs to the main file beside it. SQLite would replay it onto any.

A save's ledger holds a random stamp and the one before it. The stamp changes with the first commit after
each fold. So a write-ahead file always names the stamp of the main file that it continues.
"""

import os
import re
import secrets
import sqlite3
import struct
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

NO_STAMP = "stamp:" + "0" * 16  # of a file that is new or in format 1
HEADER_BYTES = 32
_STAMP = re.compile("stamp:[0-9a-f]{16}")
_FRAME = struct.Struct(">4xI8s8x")


def beside(path: Path) -> Path:
    return Path(f"{path}-wal")


def new_stamp() -> str:
    return f"stamp:{secrets.token_hex(8)}"


def connect(path: Path, options: str) -> sqlite3.Connection:
    address = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def stamp_of(path: Path) -> str | None:
    """That of the main file alone. None if it cannot be read, as after a crash in the middle of a fold."""
    try:
        with closing(connect(path, "mode=ro&immutable=1")) as alone:
            if alone.execute("PRAGMA user_version").fetchone()[0] < 2:
                return NO_STAMP
            stamps = [str(stamp) for (stamp,) in alone.execute("SELECT stamp FROM ledger")]
    except (sqlite3.Error, UnicodeDecodeError):
        return None
    return next(filter(_STAMP.fullmatch, stamps), None)


def committed_pages(path: Path) -> list[bytes]:
    """What the write-ahead file would replay. See https://sqlite.org/fileformat.html#walformat"""
    data = beside(path).read_bytes() if beside(path).exists() else b""
    size, salt, pages, count = int.from_bytes(data[8:12]), data[16:24], [], 0
    for start in range(HEADER_BYTES + _FRAME.size, len(data) - size + 1, _FRAME.size + size):
        is_commit, own_salt = _FRAME.unpack_from(data, start - _FRAME.size)
        if own_salt != salt:
            break
        pages.append(data[start : start + size])
        count = len(pages) if is_commit else count
    return pages[:count]


def is_stale(path: Path) -> bool:
    if not (pages := committed_pages(path)):
        return False
    if not path.stat().st_size:
        return True
    stamps = {stamp for page in pages for stamp in _STAMP.findall(page.decode("latin-1"))}
    return stamp_of(path) not in {None, *(stamps or [NO_STAMP])}
