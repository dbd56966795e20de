"""A game for PyInstaller to freeze, with a pack of its own on top of a shipped one. `.ci/run` plays it."""

import sys
from pathlib import Path

import daybreak

assert sys.frozen
bundle = Path(__file__).parent
shipped = set(bundle.rglob("*"))

rules = daybreak.load(bundle / "gentle")
with daybreak.World.open("farm.db", rules) as world:
    world.send("ana", "join")
    world.send("ana", "sleep")
with daybreak.World.open("farm.db", rules) as world:
    assert (world.get("world.day"), world.get("pass_out_cap")) == (2, 20)

assert set(bundle.rglob("*")) == shipped, "An installed program's folder may be signed or read-only."
print("The frozen game played a day.")
