"""Paths and commands written out so that they work on Windows too."""

import os
import re
import shlex
import sys
from pathlib import Path


def relative_path(path: Path, start: Path) -> str:
    """With `/` on every system. One on another drive has to stay whole."""
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return path.as_posix()


def shell_word(word: str) -> str:
    """For a command that the user is to copy. Windows' `cmd` knows only double quotes."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)
