"""examples/web, served from a copy by the command in its README."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "web"
SERVE = [sys.executable, "examples/web/serve.py"]


def copy_into(folder, *edit):
    """With one text of the pack replaced by another, if they are given."""
    copy = shutil.copytree(
        EXAMPLE, folder / "examples" / "web", ignore=shutil.ignore_patterns("rules.*", "client.*", "hill.db*")
    )
    if edit:
        pack = copy / "honey-hill" / "pack.yaml"
        assert edit[0] in pack.read_text()
        pack.write_text(pack.read_text().replace(*edit))
    return copy


@contextmanager
def serving(folder):
    with subprocess.Popen([*SERVE, "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.kill()
