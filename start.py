"""Sets Daybreak up in .venv, and plays the tour or, given `test`, runs the tests. It needs only Python."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PYTHON = HERE / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
PYTEST = ["pytest", "--numprocesses=auto", "--dist=worksteal", "-m", "not slow"]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Daybreak needs Python 3.11 or later.")
    if arguments[:1] not in ([], ["test"]):
        sys.exit("Usage: python3 start.py [test [PYTEST_OPTION...]]")
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(HERE / ".venv", with_pip=True)
    print("Installing into .venv ...", file=sys.stderr)
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        ".[dev]" if arguments else ".",
    ]
    task = [*PYTEST, *arguments[1:]] if arguments else ["daybreak", "run"]
    # Without npm, the tests of the JavaScript say that they are skipped.
    if (
        arguments
        and (npm := shutil.which("npm"))
        and (status := subprocess.call([npm, "ci", "--silent"], cwd=HERE))
    ):
        return status
    return run("pip", *install) or run(*task)


def run(*module: str) -> int:
    return subprocess.call([PYTHON, "-m", *module], cwd=HERE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
