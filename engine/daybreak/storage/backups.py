"""One whole, checked copy of a save, whoever has it open."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from io import FileIO
from pathlib import Path
from tempfile import TemporaryDirectory

from daybreak.model.values import as_json
from daybreak.storage import errors, locks, tables, wal, whereabouts
from daybreak.storage.database import Database, engine_key
from daybreak.storage.errors import error, explained

_PATIENCE = 30  # seconds


def back_up_file(save: Path, target: Path) -> str:
    """It only reads the save. Gives the moment at which the backup stands."""
    with explained(save):
        if not save.exists():
            raise error(save, "does not exist.")
        if not _is_a_save(save) and not wal.beside(save.resolve()).exists():
            raise error(save, errors.NO_SAVE)
    return _write(save, target, partial(_copy_files, save), save.resolve())


def of_open(database: Database, target: Path) -> str:
    return _write(database.name, target, database.file.copy_to, database.file.path)


def _write(save: Path, target: Path, copy_to: Callable[[Path], None], source: Path) -> str:
    """The target appears in one move, once the copy is checked and on the disk."""
    with explained(target):
        path = Path(os.path.realpath(target))
        if path.name.endswith(("-wal", "-shm", "-journal")):
            raise error(target, "is a name that SQLite keeps for itself. Choose another.")
        if path == source:
            raise error(target, "is the save itself. Name another file for the backup.")
        with TemporaryDirectory(prefix=".daybreak-", dir=path.parent) as scratch:
            copy_to(copy := Path(scratch, source.name))
            with closing(Database(copy, create=False, name=save)) as database:
                database.check_everything()
                moment = str(database.engine_cell("moment"))
                database.name = target
                rules = whereabouts.copied(database.engine_cell("rules"), source.parent, path.parent)
                # This also gives it a new stamp, which no write-ahead file elsewhere names.
                database.commit(partial(database.write_cells, {engine_key("rules"): as_json(rules)}))
            if wal.beside(copy).exists():
                raise error(target, "could not be written whole. Is the disk full?")
            _check_replaceable(path, target)
            copy.replace(path)
        wal.beside(path).unlink(missing_ok=True)
        _sync_folder(path.parent)
    return moment


def _check_replaceable(path: Path, name: Path) -> None:
    if not path.exists():
        return
    with FileIO(path, "r+") as file:
        if not locks.acquire(file):
            raise error(name, errors.IN_USE)
        locks.release(file)
    if path.stat().st_size and not _is_a_save(path):
        raise error(name, "is not a Daybreak save, and a backup replaces nothing else.")


def _is_a_save(path: Path) -> bool:
    return path.is_file() and int.from_bytes(_head(path, 72)[68:]) == tables.APPLICATION_ID


def _copy_files(save: Path, copy: Path) -> None:
    """The main file and then its write-ahead file make a pair, unless that was begun anew in between."""
    path, deadline = save.resolve(), time.monotonic() + _PATIENCE
    with ExitStack() as held:
        is_held = False
        while time.monotonic() < deadline:
            wal.beside(copy).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                # While this is held the world plays on, and puts off its folds.
                if not (is_held or (is_held := locks.acquire(held.enter_context(FileIO(wal.beside(path)))))):
                    held.close()
                    time.sleep(0.001)
                    continue
            before = _generation(path)
            shutil.copyfile(path, copy)
            with suppress(FileNotFoundError):
                shutil.copyfile(wal.beside(path), wal.beside(copy))
            if _generation(path) == before:
                return
    raise error(save, "kept changing while it was read. Try again.")


def _generation(path: Path) -> tuple[int, int, bytes]:
    status, header = path.stat(), b""
    with suppress(FileNotFoundError):
        header = _head(wal.beside(path), wal.HEADER_BYTES)
    return status.st_mtime_ns, status.st_size, header


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open one, and has no need to
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
