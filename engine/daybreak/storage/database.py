"""The SQLite file: its tables, its lock, and the check that it is a save. docs/saves.md has the format."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from daybreak.language.problems import printable
from daybreak.runtime.errors import Undone

FORMAT = 1
APPLICATION_ID = 0x4442524B  # "DBRK"

Key = tuple[str, str, str]  # holder, id and field
Cells = dict[Key, str]  # each value is JSON

_ENGINE_CELLS = ("now", "created", "draws", "seed", "moment", "rules", "undone_events")
_TABLES = [
    "cells (holder TEXT, id TEXT, field TEXT, value TEXT, crc INT,"
    " PRIMARY KEY (holder, id, field)) WITHOUT ROWID",
    "events (id INTEGER PRIMARY KEY, now INT, name TEXT, data TEXT, message TEXT, seen_by TEXT)",
    "checkpoints (id INTEGER PRIMARY KEY, now INT, moment TEXT, note TEXT, last_event INT, cells BLOB)",
    "memos (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID",
]
# Past this, opening checks only the state, so that it costs the same however long the log has grown.
_WHOLLY_CHECKED_BYTES = 1_000_000
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is in use. Only one world at a time can have a save open.",
    sqlite3.SQLITE_NOTADB: "is not a Daybreak save.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a copy.",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full.",
    sqlite3.SQLITE_READONLY: "cannot be written: it is read-only.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Does its folder exist, and may you write there?",
}


def engine_key(name: str) -> Key:
    return "#engine", "", name


class SaveError(Undone):
    """A save cannot be opened or written, or does not fit the rules. The file is as it was."""


class Database:
    def __init__(self, path: Path, create: bool) -> None:
        self.path = path
        if not create and not path.exists():
            raise self.error("does not exist.")
        self._is_durable: bool | None = None
        with self._explained():
            self._connection = sqlite3.connect(
                path.absolute(), timeout=0, isolation_level=None, check_same_thread=False
            )
        try:
            self.is_new = self._take_over(create)
        except SaveError:
            self.close()
            raise

    def _take_over(self, create: bool) -> bool:
        """Lock the file and see what it is, before anything is written."""
        for statement in (
            "PRAGMA locking_mode = EXCLUSIVE",
            "PRAGMA trusted_schema = OFF",
            "BEGIN EXCLUSIVE",
        ):
            self.run(statement)
        [(application, version, schema)] = self.run(
            "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
        )
        self.run("ROLLBACK")
        size = self.path.stat().st_size
        if create and not (application or version or schema) and size % 512 == 0:
            self.run("PRAGMA journal_mode = WAL")
            return True
        if application != APPLICATION_ID:
            raise self.error(_CAUSES[sqlite3.SQLITE_NOTADB])
        if version > FORMAT:
            raise self.error(
                f"is in format {version}, from a newer Daybreak. This one reads format {FORMAT}."
            )
        for scope in [""] if size <= _WHOLLY_CHECKED_BYTES else ["(cells)", "(memos)"]:
            if self.run(f"PRAGMA quick_check{scope}") != [("ok",)]:
                raise self.damaged()
        for name in _ENGINE_CELLS:
            self.engine_cell(name)
        return False

    def error(self, message: str) -> SaveError:
        return SaveError(f"`{printable(str(self.path))}` {message}")

    def damaged(self) -> SaveError:
        return self.error(_CAUSES[sqlite3.SQLITE_CORRUPT])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.error(_CAUSES.get(code, f"cannot be used: {error}.")) from None

    def run(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with self._explained():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """Any commit outlives the process. A durable one, and all before it, also outlives a power cut."""
        connection = self._connection
        with self._explained():
            if durable != self._is_durable:
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._is_durable = durable
            with connection:
                connection.execute("BEGIN")
                if self.is_new:
                    self._create_tables()
                yield connection
        self.is_new = False

    def _create_tables(self) -> None:
        self.run(f"PRAGMA application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {FORMAT}")
        for table in _TABLES:
            self.run(f"CREATE TABLE {table}")

    def read_cells(self) -> Cells:
        rows = self.run("SELECT * FROM cells")
        if any(_sealed(row[:3], row[3]) != row for row in rows):
            raise self.damaged()
        return {row[:3]: row[3] for row in rows}

    def engine_cell(self, name: str) -> Any:
        rows = self.run("SELECT * FROM cells WHERE (holder, id, field) = (?, ?, ?)", *engine_key(name))
        if not rows or _sealed(rows[0][:3], rows[0][3]) != rows[0]:
            raise self.damaged()
        return json.loads(rows[0][3])

    def write_cells(self, cells: Cells, removed: Iterable[tuple[str, str]] = ()) -> None:
        if removed:
            self._connection.executemany("DELETE FROM cells WHERE holder = ? AND id = ?", removed)
        self._connection.executemany(
            "REPLACE INTO cells VALUES (?, ?, ?, ?, ?)", map(_sealed, cells, cells.values())
        )

    def fold_in(self) -> None:
        """Copy the write-ahead file into the main one, so that a copy of that alone is no older than now."""
        with suppress(SaveError):  # what was committed stands either way
            self.run("PRAGMA wal_checkpoint")

    def close(self) -> None:
        self._connection.close()


def _sealed(key: tuple[Any, ...], value: str) -> tuple[Any, ...]:
    """SQLite notices a broken page, and the checksum a changed value."""
    return (*key, value, crc32(f"{key[0]}\n{key[1]}\n{key[2]}\n{value}".encode()))
