"""A save's tables: reads that are checked, and commits that are whole."""

import json
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from daybreak.model.errors import SaveError as SaveError
from daybreak.storage import errors, format1, tables, wal
from daybreak.storage.errors import explained
from daybreak.storage.file import ALONE, Manners, SaveFile
from daybreak.storage.tables import FORMAT, Row, sealed

Key = tuple[str, str, str]  # holder, id and field
Cells = dict[Key, str]  # each value is JSON

CELL = "holder = ? AND id = ? AND field = ?"
_UPDATES = {
    "cells": f"UPDATE cells SET value = ?, crc = ? WHERE {CELL}",
    "memos": "UPDATE memos SET value = ?, crc = ? WHERE key = ?",
}
_TALLY = f"UPDATE ledger SET last_commit = ?, {', '.join(f'{name} = {name} + ?' for name in tables.TABLES)}"
_ENGINE_CELLS = ("now", "created", "draws", "seed", "moment", "rules", "undone_events")
# Past this, opening checks only the state, so that it costs the same however long the log has grown.
_WHOLLY_CHECKED_BYTES = 1_000_000
_DAMAGE = {
    "events": "is damaged in its log. The world can still be played.",
    "checkpoints": "is damaged in its checkpoints. The world can still be played.",
}


def engine_key(name: str) -> Key:
    return "#engine", "", name


class Database:
    """Messages call it `name`, if it is a copy that stands in for another."""

    def __init__(self, path: Path, create: bool, name: Path | None = None, manners: Manners = ALONE) -> None:
        self.name = name or path
        with explained(self.name):
            if not create and not path.exists():
                raise self.error("does not exist.")
            self.file = SaveFile(path, self.name, manners)
        self._is_durable: bool | None = None
        self.next_commit = 1
        self._gained: dict[str, int] = {}  # rows, in this commit
        try:
            with explained(self.name):
                self._look_over(create)
        except BaseException:
            self.close()
            raise

    def _look_over(self, create: bool) -> None:
        """See what it is, before anything is written."""
        path = self.file.path
        if self.file.is_recovered and wal.stamp_of(path) == wal.NO_STAMP and not format1.is_pair(path):
            other = errors.shown(wal.beside(path).name)
            raise self.error(
                f"does not match the {other} beside it. If it was restored from a copy, delete that."
            )
        [(application,)], [(schema,)] = self.run("PRAGMA application_id"), self.run("PRAGMA schema_version")
        size, format = path.stat().st_size, self.format
        if create and not (application or format or schema) and size % 512 == 0:
            return
        if application != tables.APPLICATION_ID or format < 1:
            raise self.error(errors.NO_SAVE)
        if format > FORMAT:
            raise self.error(f"is in format {format}, from a newer Daybreak. This one reads format {FORMAT}.")
        for scope in [""] if size <= _WHOLLY_CHECKED_BYTES else ["(cells)", "(memos)"]:
            if self.run(f"PRAGMA quick_check{scope}") != [("ok",)]:
                raise self.damaged()
        if format > 1:
            match self.run("SELECT last_commit FROM ledger"):
                case [(int(last),)] if 0 <= last < 2**62:
                    self.next_commit = last + 1
                case _:
                    raise self.damaged()
        self.check("memos")
        for name in _ENGINE_CELLS:
            self.engine_cell(name)

    @property
    def format(self) -> int:
        return int(self.run("PRAGMA user_version")[0][0])

    @property
    def is_new(self) -> bool:
        return not self.format

    def error(self, message: str) -> SaveError:
        return errors.error(self.name, message)

    def damaged(self, table: str = "") -> SaveError:
        return self.error(_DAMAGE.get(table, errors.DAMAGED))

    def verify(self) -> None:
        with explained(self.name):
            self.file.verify()

    def run(self, statement: str, *values: object) -> list[Row]:
        with explained(self.name):
            self.file.check_process()
            return self.file.connection.execute(statement, values).fetchall()

    def rows(self, table: str, condition: str = "1", *values: object) -> list[Row]:
        """Each is checked, and comes without its checksum."""
        format, rows = self.format, self.run(f"SELECT * FROM {table} WHERE {condition}", *values)
        if not all(tables.is_sound(table, row, format) for row in rows):
            raise self.damaged(table)
        return [row[:-1] for row in rows] if format > 1 or table == "cells" else rows

    def check(self, table: str) -> None:
        """Every row, one at a time, and that none is missing."""
        format, connection = self.format, self.file.connection
        # A cursor that is left half read would keep the file open after `close`.
        with explained(self.name), closing(connection.execute(f"SELECT * FROM {table}")) as rows:
            if not all(tables.is_sound(table, row, format) for row in rows):
                raise self.damaged(table)
        self._check_none_missing(table)

    def _check_none_missing(self, table: str) -> None:
        count = self.run(f"SELECT count(*) FROM {table}")
        if self.format > 1 and count != self.run(f"SELECT {table} FROM ledger"):
            raise self.damaged(table)
        # The log may have been trimmed, but has no gap. Format 1 was never trimmed.
        first = "min(id)" if self.format > 1 else "1"
        if table == "events" and count != self.run(f"SELECT coalesce(max(id) - {first} + 1, 0) FROM events"):
            raise self.damaged(table)

    def check_everything(self) -> None:
        if self.run("PRAGMA integrity_check") != [("ok",)]:
            raise self.damaged()
        for table in tables.TABLES:
            self.check(table)

    @property
    def last_event(self) -> int:
        return int(self.run("SELECT coalesce(max(id), 0) FROM events")[0][0])

    def read_cells(self) -> Cells:
        self._check_none_missing("cells")
        return {row[:3]: row[3] for row in self.rows("cells")}

    def engine_cell(self, name: str) -> Any:
        if not (rows := self.rows("cells", CELL, *engine_key(name))):
            raise self.damaged()
        return json.loads(rows[0][3])

    def commit(self, write: Callable[[], object], durable: bool = True, fold: bool = False) -> None:
        """Any commit outlives the process. A durable one, and all before it, also outlives a power cut.

        If an exception interrupts this, `has_committed` tells how far it got.
        """
        file, number = self.file, self.next_commit
        self.next_commit, self._gained = number + 1, dict.fromkeys(tables.TABLES, 0)
        with explained(self.name):
            file.verify()
            file.start_writing()
            connection = file.connection
            connection.rollback()  # in case the last one was interrupted even as it rolled back
            if durable != self._is_durable:
                self._is_durable = None
                connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._is_durable = durable
            try:
                connection.execute("BEGIN")
                if file.needs_stamp:
                    self._stamp()
                write()
                connection.execute(_TALLY, (number, *self._gained.values()))
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise
        file.needs_stamp = False
        if fold or file.is_wal_long:
            file.fold()

    def flush(self) -> None:
        """Make the commits so far durable."""
        with explained(self.name):
            self.file.flush()

    def _stamp(self) -> None:
        """The first commit also makes or migrates the tables, so a save that is refused stays as it was."""
        if self.format < FORMAT:
            (tables.create if self.is_new else tables.migrate)(self.file.connection)
        self.run("UPDATE ledger SET previous = stamp, stamp = ?", wal.new_stamp())
        self.file.stamps += self.run("SELECT previous, stamp FROM ledger")[0]

    def has_committed(self, number: int) -> bool:
        """Whether the last commit was the one that `next_commit` gave this number for."""
        with suppress(SaveError):
            if self.format == FORMAT and not self.file.connection.in_transaction:
                return self.run("SELECT last_commit FROM ledger") == [(number,)]
        return False

    def add(self, table: str, rows: list[Row]) -> None:
        """Any whose key is taken is passed over."""
        statement = f"INSERT OR IGNORE INTO {table} VALUES ({'?, ' * len(rows[0])}?)"
        self._gained[table] += self.file.connection.executemany(statement, map(sealed, rows)).rowcount

    def write(self, table: str, rows: list[Row]) -> None:
        """Cells or memos, which mostly are there already."""
        values = [(*row[-2:], *row[:-2]) for row in map(sealed, rows)]
        if self.file.connection.executemany(_UPDATES[table], values).rowcount < len(rows):
            self.add(table, rows)

    def delete(self, table: str, condition: str = "1", *values: object) -> None:
        statement = f"DELETE FROM {table} WHERE {condition}"
        self._gained[table] -= self.file.connection.execute(statement, values).rowcount

    def write_cells(self, cells: Cells, removed: Iterable[tuple[str, str]] = ()) -> None:
        for record in removed:
            self.delete("cells", "holder = ? AND id = ?", *record)
        if cells:
            self.write("cells", [(*key, text) for key, text in cells.items()])

    def close(self) -> None:
        with explained(self.name):
            self.file.close()
