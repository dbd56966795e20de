"""Every test works on a copy of what the release made."""

import json
import shutil
from pathlib import Path

import pytest

ARTEFACTS = Path(__file__).parent / "e67ec51"
ANYTHING = "*"
GAMES_OWN = {"data", "world", "players", "things", "shared", "whenever", "draws", "records", "status"}


@pytest.fixture
def released(folder):
    """The current folder, holding the artefacts. Only here do scenarios have names that a tool collects."""
    shutil.copytree(ARTEFACTS, folder, dirs_exist_ok=True)
    for scenario in list(folder.rglob("*.scenario")):
        scenario.rename(f"{scenario}.yaml")
    return folder


@pytest.fixture
def recording(released):
    return lambda name: json.loads((released / name).read_text("utf-8"))


@pytest.fixture
def comparable():
    """`comparable(today, then)` gives both as JSON text, in which `1`, `1.0` and `true` all differ."""
    return lambda today, then: [
        json.dumps(value, indent=1, sort_keys=True).splitlines() for value in (_known(today, then), then)
    ]


def _known(today, then):
    """Without the keys that later releases may add. What a game's own rules make has to match whole."""
    if isinstance(today, dict) and isinstance(then, dict):
        return {
            key: value if key in GAMES_OWN else _known(value, then[key])
            for key, value in today.items()
            if key in then
        }
    if isinstance(today, list) and isinstance(then, list):
        return [*map(_known, today, then), *today[len(then) :]]
    return then if then == ANYTHING and today is not None else today
