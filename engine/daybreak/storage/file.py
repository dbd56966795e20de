"""A save's two files while it is open: held against other openers, and watched in case they go."""

import ctypes
import os
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

from daybreak.storage import locks, wal
from daybreak.storage.errors import IN_USE, NO_SAVE, error, shown

_OVERWRITTEN = "was overwritten while it was open. Open it again to play what it holds now."
_SETTINGS = [
    "trusted_schema = OFF",
    "fullfsync = ON",  # on macOS a plain fsync stops at the drive's cache
    "wal_autocheckpoint = 0",
]


class Manners(NamedTuple):
    """How much of the machine a save takes. The defaults suit one that has a process to itself."""

    page_bytes: int = 4096  # of a new save
    cache_bytes: int = 2_000_000
    wal_bytes: int = 4_000_000  # past this the write-ahead file is folded, and written over from its start
    before_waiting: Callable[[], None] = lambda: None  # for the disk


ALONE = Manners()


class SaveFile:
    """Raises the errors of SQLite and of the system as they come."""

    _is_open = False

    def __init__(self, path: Path, name: Path, manners: Manners) -> None:
        self._manners = manners
        self.name, self.path = name, Path(os.path.realpath(path))
        self._wal_path = wal.beside(self.path)
        self.remarks: list[str] = []  # for whoever opened it
        self.stamps: list[str] = []  # those that the main file may hold, the latest last
        self.needs_stamp = True
        self._wal: FileIO | None = None
        self._is_inherited = False
        self._main = FileIO(
            self.path, "r+", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o666)
        )
        try:
            self._take_over()
        except BaseException:
            self._main.close()
            raise
        self._is_open = True
        _open_files.add(self)

    def _take_over(self) -> None:
        if self._main.read(16) not in (b"", b"SQLite format 3\0"):
            raise error(self.name, NO_SAVE)
        if not locks.acquire(self._main):
            raise error(self.name, IN_USE)
        commits = wal.read(self.path)[1]
        self.is_recovered = bool(commits) and wal.continues(self.path, commits)
        self._is_wal_stale = bool(commits) and not self.is_recovered
        self._main_status = os.fstat(self._main.fileno())
        self._last_seen = _version(self._main_status)
        # Closing would fold what a crash left, even into a save that is refused.
        self._connect(wal.ALONE if self._is_wal_stale else "ro" if self.is_recovered else "rw")

    def _connect(self, mode: str) -> None:
        self.connection = wal.connect(self.path, mode)
        for setting in [*_SETTINGS, f"journal_size_limit = {self._manners.wal_bytes}"]:
            self.connection.execute(f"PRAGMA {setting}")

    def start_writing(self) -> None:
        if self._wal:
            return
        if self._is_wal_stale:
            stale = self._wal_path.replace(f"{self._wal_path}.stale")
            self.remarks += [f"What another save of this name left is set aside as {shown(stale.name)}."]
        if self.is_recovered or self._is_wal_stale:
            self.connection.close()
            self._connect("rw")
            self.is_recovered = self._is_wal_stale = False
        self.connection.execute(f"PRAGMA page_size = {self._manners.page_bytes}")
        self.connection.execute(f"PRAGMA cache_size = -{self._manners.cache_bytes // 1000}")
        self.connection.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version")  # a read makes it
        self.stamps = [wal.stamp_of(self.path) or wal.NO_STAMP]
        self._wal_status = self._wal_path.stat()
        self._wal = FileIO(self._wal_path, "r+")

    @property
    def is_wal_long(self) -> bool:
        return self._wal is not None and os.fstat(self._wal.fileno()).st_size > self._manners.wal_bytes

    def flush(self) -> None:
        """All commits so far are then on the disk, as SQLite would have them after a durable one."""
        assert self._wal
        self._manners.before_waiting()
        _flush(self._wal.fileno())

    def fold(self) -> None:
        """Copy the write-ahead file into the main one, unless a backup is reading them."""
        assert self._wal
        with suppress(sqlite3.Error):  # what was committed stands either way
            try:
                if locks.acquire(self._wal):
                    self.needs_stamp = True
                    self._manners.before_waiting()
                    self.connection.execute("PRAGMA wal_checkpoint")
                    del self.stamps[:-1]
            finally:
                self._note_own_write()
                locks.release(self._wal)

    def _note_own_write(self) -> None:
        if os.utime in os.supports_fd:  # or another's write in the same tick of the clock would not show
            with suppress(OSError):
                os.utime(
                    self._main.fileno(), ns=(then := os.fstat(self._main.fileno()).st_mtime_ns - 1, then)
                )
        self._last_seen = _version(os.fstat(self._main.fileno()))

    def copy_to(self, path: Path) -> None:
        self.check_process()
        if self._loss() == _OVERWRITTEN:
            raise error(self.name, _OVERWRITTEN)
        self._copy_to(path)

    def _copy_to(self, path: Path) -> None:
        path.touch()  # SQLite would make it 0644, whatever the umask allows
        with closing(sqlite3.connect(path)) as copy:
            self.connection.backup(copy)

    def check_process(self) -> None:
        if self._is_inherited:
            raise error(self.name, "belongs to the process that opened it, and this is a fork of that.")

    def verify(self) -> None:
        self.check_process()
        if self._is_open and (loss := self._loss()):
            raise error(self.name, loss)

    def _loss(self) -> str | None:
        """What has become of the files, if a commit would miss the save. It rescues what it can."""
        if not (main := _if_same(self.path, self._main_status)):
            if os.fstat(self._main.fileno()).st_nlink:
                return f"was moved while it was open. {self._fold_for_good()}"
            fate = "replaced" if self.path.exists() else "deleted"
            return f"was {fate} while it was open. {self._rescue()}"
        if self._wal and _version(main) != self._last_seen:
            if wal.stamp_of(self.path) not in self.stamps:
                return _OVERWRITTEN
            self._last_seen = _version(main)
        if self._wal and not self._has_own_wal():
            return f"lost its {shown(self._wal_path.name)} while it was open. {self._fold_for_good()}"
        return None

    def _has_own_wal(self) -> bool:
        return bool(self._wal and _if_same(self._wal_path, self._wal_status))

    def _fold_for_good(self) -> str:
        """SQLite writes through its handles, so this reaches the main file wherever that is."""
        self.needs_stamp = True
        try:
            self.connection.execute("PRAGMA wal_checkpoint")
        except sqlite3.Error as cause:
            return f"The latest steps could not be written to it: {cause}."
        finally:
            self._note_own_write()
        return "It holds every step so far. Put it back, or open it again where it is."

    def _rescue(self) -> str:
        """A move to another disk is a deletion too, and leaves the latest steps behind."""
        if not self._wal:
            return "Nothing had been played."
        copy = self.path.with_stem(f"{self.path.stem}-rescued-{self.stamps[-1][-6:]}")
        try:
            if not (copy.exists() and copy.stat().st_size):
                self._copy_to(copy)
        except (sqlite3.Error, OSError):
            return "No copy could be written in its folder."
        return f"Every step so far is kept in {shown(copy.name)}, in the same folder."

    def close(self) -> None:
        """SQLite would fold, and delete the write-ahead file by its name, whoever owns those by now."""
        if not self._is_open:
            return
        self._is_open = False
        _open_files.discard(self)
        try:
            loss = self._loss()
            is_harmless = not loss or (loss != _OVERWRITTEN and self._has_own_wal())
            if self._wal:
                self._wal.close()
            if is_harmless:
                self.connection.close()
            else:
                _never_close(self.connection)
            locks.release(self._main)  # a child that has just been forked may still share the handle
        finally:
            self._main.close()

    __del__ = close

    def _disown(self) -> None:
        self._is_open, self._is_inherited = False, True
        _never_close(self.connection)
        for file in filter(None, (self._main, self._wal)):
            file.close()


def _flush(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some file systems lack it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(handle)


def _version(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


def _if_same(path: Path, known: os.stat_result) -> os.stat_result | None:
    """The present status, if the path still leads to that file."""
    try:
        return status if os.path.samestat(status := path.stat(), known) else None
    except (FileNotFoundError, NotADirectoryError):
        return None


def _never_close(connection: sqlite3.Connection) -> None:
    """Not even as the interpreter exits. Before 3.12, Python cannot close one without a fold."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(connection))


def _disown_all() -> None:
    while _open_files:
        _open_files.pop()._disown()


_open_files: WeakSet[SaveFile] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
