"""How a save remembers its packs, so that it finds them when it has moved, with them or alone."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, SHIPPED


def remember(rules: Rules, home: Path) -> dict[str, Any]:
    """`home` is the save's real folder. A shipped pack goes by its name."""
    named = [pack.named_path for pack in rules.packs if pack.named_path]
    own = [path for path in named if path.parent.resolve() != SHIPPED.resolve()]
    return {
        "load": [str(path) if path in own else path.name for path in named],
        "relative": {str(path): _ways(home, path) for path in own},
    }


def copied(remembered: dict[str, Any], old_home: Path, home: Path) -> dict[str, Any]:
    """For a backup. It may be put back in the save's place, or travel with the packs from where it lies."""
    relative = {}
    for entry, ways in remembered.get("relative", {}).items():
        place = next(filter(is_there, places(remembered, entry, old_home)), entry)
        relative[entry] = list(dict.fromkeys([*ways, *_ways(home, Path(place))]))
    return remembered | {"relative": relative} if relative else remembered


def _ways(home: Path, pack: Path) -> list[str]:
    """Links are followed as far as the paths run together, and no further. None leads to another drive."""
    for fork in [pack, *pack.parents]:
        with suppress(ValueError):
            climb = [os.pardir] * len(home.relative_to(fork.resolve()).parts)
            return [Path(*climb, pack.relative_to(fork)).as_posix()]
    return []


def carried_back(present: dict[str, Any], past: dict[str, Any]) -> dict[str, Any]:
    """For a rewind. A checkpoint from format 1 knows only where its packs were, and they may have moved."""
    if "relative" in past or past["packs"] != present["packs"]:
        return past
    return past | {key: present[key] for key in ("load", "relative") if key in present}


def places(remembered: dict[str, Any], entry: str, home: Path) -> list[str]:
    """Where to look for a pack of `load`, the best first."""
    ways = remembered.get("relative", {}).get(entry, [])
    return list(dict.fromkeys([*(_followed(home, Path(way)) for way in ways), entry]))


def _followed(home: Path, way: Path) -> str:
    while way.parts[:1] == (os.pardir,):
        home, way = home.parent, Path(*way.parts[1:])
    return str(home / way)


def is_there(place: str) -> bool:
    is_name = not set(place) & set("/\\")
    return is_name or os.path.isfile(Path(place, MANIFEST))  # noqa: PTH113  # this one never raises
