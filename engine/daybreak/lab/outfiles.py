"""Files that the tools write: where they may not go, and how one is replaced."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from daybreak.model.problems import bad_option
from daybreak.packs.reader import lies_outside
from daybreak.packs.stack import MANIFEST


def leaves_its_pack(path: Path) -> bool:
    """Whether a link in a pack that the path goes through takes it out of that pack."""
    as_named = Path(os.path.normpath(path.absolute()))
    return any((folder / MANIFEST).is_file() and lies_outside(path, folder) for folder in as_named.parents)


def replace_file(path: Path, data: bytes, keep_mode: bool = False) -> None:
    """Whole or not at all. The draft is not from `tempfile`, whose files ignore the umask."""
    draft = path.with_name(f".{uuid4().hex}.draft")
    try:
        draft.write_bytes(data)
        if keep_mode:
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(option: str, path: Path) -> None:
    """For the start of a long job, so that its work is not lost at the end."""
    try:
        if leaves_its_pack(path):
            message = f"`{path}` is not written: a symbolic link takes it out of its pack."
            raise bad_option(option, path, message, "Choose another name.")
        if path.is_dir():
            raise bad_option(option, path, f"`{path}` is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise bad_option(option, path, f"There is no folder `{path.parent}`.")
        # Only trying tells: on Windows, `os.access` misses a file that a spreadsheet has open.
        if path.is_file():
            path.open("ab").close()
        elif not os.path.lexists(path):
            path.touch(exist_ok=False)
            path.unlink()
    except OSError as error:
        raise bad_option(option, path, f"`{path}` cannot be written: {error.strerror}.") from None


def write_file(option: str, path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise bad_option(option, path, f"`{path}` cannot be written: {error.strerror}.") from None
