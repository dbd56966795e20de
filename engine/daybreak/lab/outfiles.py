"""Files that a long job writes at its end. They are checked at its start, so that no work is lost."""

import os
from pathlib import Path

from daybreak.language.problems import bad_option


def check_writable(option: str, path: Path) -> None:
    try:
        if path.is_dir():
            raise bad_option(option, path, f"`{path}` is a folder. Give the name of a file.")
        if not path.parent.is_dir():
            raise bad_option(option, path, f"There is no folder `{path.parent}`.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise bad_option(option, path, f"`{path}` cannot be written: it is read-only.")
    except OSError as error:
        raise bad_option(option, path, f"`{path}` cannot be written: {error.strerror}.") from None


def write_file(option: str, path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise bad_option(option, path, f"`{path}` cannot be written: {error.strerror}.") from None
