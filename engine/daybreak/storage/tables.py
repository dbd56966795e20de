"""The format of a save, and the way to it from format 1. docs/saves.md describes it."""

import sqlite3
import zlib
from contextlib import closing
from typing import Any

from daybreak.storage import format1
from daybreak.storage.wal import NO_STAMP

FORMAT = 2
APPLICATION_ID = 0x4442524B  # "DBRK"

Row = tuple[Any, ...]

TABLES = {
    "cells": "(holder TEXT, id TEXT, field TEXT, value TEXT, crc INT,"
    " PRIMARY KEY (holder, id, field)) WITHOUT ROWID",
    "events": "(id INTEGER PRIMARY KEY, now INT, name TEXT, data TEXT, message TEXT, seen_by TEXT, crc INT)",
    "checkpoints": "(id INTEGER PRIMARY KEY, now INT, moment TEXT, note TEXT, last_event INT, cells BLOB,"
    " crc INT)",
    "memos": "(key TEXT PRIMARY KEY, value TEXT, crc INT) WITHOUT ROWID",
}


_LINES = ["\n".join(["%s"] * count) for count in range(8)]  # twice as fast as joining each row


def sealed(row: Row) -> Row:
    """With its checksum. SQLite notices a broken page, and this a changed value."""
    text = _LINES[len(row)] % ((*row[:-1], row[-1].hex()) if type(row[-1]) is bytes else row)
    return (*row, zlib.crc32(text.encode()))


def is_sound(table: str, row: Row, format: int) -> bool:
    if format > 1 or table == "cells":
        return 1 < len(row) < len(_LINES) and sealed(row[:-1]) == row
    return format1.is_well_formed(table, row)


def create(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for name, columns in TABLES.items():
        connection.execute(f"CREATE TABLE {name} {columns}")
    _add_ledger(connection)


def migrate(connection: sqlite3.Connection) -> None:
    """From format 1. A row that is damaged gets no checksum, and so stays damaged."""
    for table in format1.UNSEALED:
        connection.text_factory = lambda text: text.decode(errors="surrogateescape")
        try:
            with closing(connection.execute(f"SELECT * FROM {table}")) as rows:
                seals = [(sealed(row)[-1], row[0]) for row in rows if is_sound(table, row, 1)]
        finally:
            connection.text_factory = str
        connection.execute(f"ALTER TABLE {table} ADD COLUMN crc INT")
        connection.executemany(f"UPDATE {table} SET crc = ? WHERE {rows.description[0][0]} = ?", seals)
    _add_ledger(connection)


def _add_ledger(connection: sqlite3.Connection) -> None:
    columns = ", ".join(f"{name} INT" for name in TABLES)
    counts = ", ".join(f"(SELECT count(*) FROM {name})" for name in TABLES)
    connection.execute(f"CREATE TABLE ledger (stamp TEXT, previous TEXT, last_commit INT, {columns})")
    connection.execute(f"INSERT INTO ledger VALUES (?, NULL, 0, {counts})", (NO_STAMP,))
    connection.execute(f"PRAGMA user_version = {FORMAT}")
