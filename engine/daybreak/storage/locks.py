"""Locks that belong to one open file, and that SQLite's own locks respect.

SQLite's POSIX locks belong to the process, which loses them when it closes any handle on the file.
"""

import struct
import sys
from contextlib import suppress
from io import FileIO

if sys.platform == "win32":
    import msvcrt

    _TAKEN = OSError  # Wine gives no reason

    def _set(file: FileIO, is_held: bool) -> None:
        # These are SQLite's lock bytes. Windows lets nobody read what is locked, and they hold no data.
        file.seek(1 << 30)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if is_held else msvcrt.LK_UNLCK, 512)

elif sys.platform == "linux":
    import fcntl

    _TAKEN = BlockingIOError

    def _set(file: FileIO, is_held: bool) -> None:
        kind = fcntl.F_WRLCK if file.writable() else fcntl.F_RDLCK
        whole_file = struct.pack("h62x", kind if is_held else fcntl.F_UNLCK)
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, whole_file)

else:
    import fcntl

    _TAKEN = BlockingIOError

    def _set(file: FileIO, is_held: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_NB | (fcntl.LOCK_EX if is_held else fcntl.LOCK_UN))


def acquire(file: FileIO) -> bool:
    """Whether it was free."""
    try:
        _set(file, True)
    except _TAKEN:
        return False
    return True


def release(file: FileIO) -> None:
    with suppress(_TAKEN):  # Windows, when it was not held
        _set(file, False)
