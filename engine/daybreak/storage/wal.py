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
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

NO_STAMP = "stamp:" + "0" * 16  # of a file that is new or in format 1
HEADER_BYTES = 32
ALONE = "ro&immutable=1"  # the mode that reads a main file and nothing beside it
_STAMP = re.compile("stamp:[0-9a-f]{16}")
_LOCKLESS = "win32-none" if os.name == "nt" else "unix-none"
_FRAME = struct.Struct(">4xI8s8x")


def beside(path: Path) -> Path:
    return Path(f"{path}-wal")


def new_stamp() -> str:
    return f"stamp:{secrets.token_hex(8)}"


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """SQLite takes no lock, and keeps its index of the write-ahead file in memory."""
    address = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}&vfs={_LOCKLESS}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def stamp_of(path: Path) -> str | None:
    """That of the main file alone. None if it cannot be read, as after a crash in the middle of a fold."""
    try:
        with closing(connect(path, ALONE)) as alone:
            if alone.execute("PRAGMA user_version").fetchone()[0] < 2:
                return NO_STAMP
            stamps = [str(stamp) for (stamp,) in alone.execute("SELECT stamp FROM ledger")]
    except (sqlite3.Error, UnicodeDecodeError):
        return None
    return next(filter(_STAMP.fullmatch, stamps), None)


def read(path: Path) -> tuple[bytes, list[bytes]]:
    """Its header, and the frames of each commit. See https://sqlite.org/fileformat.html#walformat"""
    data = beside(path).read_bytes() if beside(path).exists() else b""
    size, salt, ends = _frame_size(data), data[16:24], [HEADER_BYTES]
    for start in range(HEADER_BYTES, len(data) - size + 1, size):
        is_commit, own_salt = _FRAME.unpack_from(data, start)
        if own_salt != salt:
            break
        ends += [start + size] * bool(is_commit)
    return data[:HEADER_BYTES], [data[start:end] for start, end in pairwise(ends)]


def _frame_size(header: bytes) -> int:
    return _FRAME.size + int.from_bytes(header[8:12])


def pages_after(header: bytes, commit: bytes) -> int:
    """The size of the database, as that commit's last frame gives it."""
    return int(_FRAME.unpack_from(commit, -_frame_size(header))[0])


def continues(path: Path, commits: list[bytes]) -> bool:
    """Whether they were written after this very main file, as far as the stamps tell."""
    stamps = set(_STAMP.findall(b"".join(commits).decode("latin-1"))) or {NO_STAMP}
    return path.stat().st_size > 0 and stamp_of(path) in {None, *stamps}
