"""What can be told of a save in format 1, which has no stamp, and checksums only for its cells."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from daybreak.storage import wal


def is_well_formed(table: str, row: tuple[Any, ...]) -> bool:
    try:
        return UNSEALED[table](*row)
    except (ValueError, TypeError, zlib.error):
        return False


def _read(text: str) -> Any:
    """Format 1 wrote its JSON in ASCII."""
    return json.loads(str.encode(text, "ascii"))


def _is_event(id: int, now: Any, name: Any, data: Any, message: Any, seen_by: Any) -> bool:
    match now, name, _read(data), _read(message), _read(seen_by):
        case int(), str(), dict(), str() | None, list() | None:
            return bool(now >= 0 and name.isprintable())
    return False


def _is_checkpoint(id: int, now: Any, moment: Any, note: Any, last_event: Any, cells: Any) -> bool:
    match now, moment, note, last_event, json.loads(zlib.decompress(cells)):
        case int(), str(), str(), int(), list():
            return bool(f"{moment} {note}".encode())
    return False


def _is_memo(key: Any, value: Any) -> bool:
    match str.split(key, ".", 3), _read(value):
        case (["flushed"], bool()) | (["host", "paid_until"], int()):
            return True
        case ["host", "tokens"], dict(hashes):
            return all(len(bytes.fromhex(hashed)) == 32 for hashed in hashes.values())
        case ["host", "receipt", slot, name], [int(), int(), str(), None | [str(), str()]]:
            return slot.isdecimal() and name.isprintable()
    return False


UNSEALED: dict[str, Callable[..., bool]] = {
    "events": _is_event,
    "checkpoints": _is_checkpoint,
    "memos": _is_memo,
}


def is_pair(path: Path) -> bool:
    """With no stamp to go by, a stale write-ahead file shows only in what comes of replaying it."""
    header, commits = wal.read(path)
    try:
        if _ask(path, "PRAGMA page_count") != [(wal.pages_after(header, commits[-1]),)]:
            return False
        if _ask(path, "PRAGMA integrity_check") != [("ok",)]:
            return False
    except (sqlite3.Error, UnicodeDecodeError):
        return False
    return not _skips_steps(path, header, commits)


def _skips_steps(path: Path, header: bytes, commits: list[bytes]) -> bool:
    """Whether the write-ahead file takes up the log further on than the main file left off."""
    with TemporaryDirectory() as scratch, suppress(sqlite3.Error):  # a crash in a fold tears the main file
        copy = Path(shutil.copyfile(path, Path(scratch, "save")))
        [(last,)] = _ask(copy, "SELECT max(id) FROM events")
        for count in range(1, len(commits) + 1):
            wal.beside(copy).write_bytes(b"".join([header, *commits[:count]]))
            [(moments, commands)] = _ask(copy, _FIRST_NEW_EVENTS, last)
            if moments:
                return bool(moments > 1 or commands > 1)
    return False


# A commit is one step: one moment and at most one command, though many may leave together.
_FIRST_NEW_EVENTS = """
    SELECT count(DISTINCT now), sum(name = 'commanded' AND data NOT LIKE '%"command":"leave"%')
    FROM events WHERE id > ?
"""


def _ask(path: Path, question: str, *values: object) -> list[tuple[Any, ...]]:
    with closing(wal.connect(path, "ro")) as connection:
        return connection.execute(question, values).fetchall()
