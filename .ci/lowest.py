"""Prints pip constraints that hold each dependency at the lowest version that pyproject.toml allows."""

import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement

settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
project = settings["project"]
extras = [lines for extra, lines in project["optional-dependencies"].items() if extra not in ("bench", "dev")]

for needed in map(Requirement, chain(settings["build-system"]["requires"], project["dependencies"], *extras)):
    if needed.name != project["name"]:
        bounds = [bound.version for bound in needed.specifier if bound.operator == ">="]
        assert bounds, f"`{needed}` needs a lower bound."
        print(f"{needed.name}=={bounds[0]}")
