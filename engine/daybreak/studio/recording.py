"""Saves what was played in the sandbox as a scenario, with its snapshot."""

import re
from pathlib import Path

from daybreak.lab import snapshots
from daybreak.model.calendar import Zone
from daybreak.packs.stack import SCENARIO_ENDINGS
from daybreak.recording.moves import Move
from daybreak.recording.writer import scenario_text
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.sandbox import SEED
from daybreak.studio.setup import Setup
from daybreak.studio.variant import writable_packs

_LONGEST_STEM = 60


def record(folder: Folder, setup: Setup, trail: list[Move], name: str, zone: Zone | None = None) -> Path:
    """It goes into the topmost pack that can be written, or else into the folder itself."""
    name = " ".join(name.split())
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_STEM].rstrip("-")
    if not stem:
        raise Declined("Give it a name: a sentence that says what it shows.")
    if any(keys[0] != "params" for keys in setup.tweak.edits):
        raise Declined("A scenario can set params, but your tweak changes more. Save it under Keep first.")
    home = next((pack.folder for pack in writable_packs(folder, setup)), folder.path)
    path = home / "scenarios" / f"{stem}{SCENARIO_ENDINGS[0]}"
    folder.check(snapshots.snapshot_path(path))
    settings = tuple((keys[1], edit.value) for keys, edit in setup.tweak.edits.items())
    folder.create(
        path,
        scenario_text(setup.base.rules, name, "Played in the studio.", settings, SEED, trail, path, zone),
    )
    verdict = snapshots.verify(path, update=True)
    if not verdict.is_fine:
        path.unlink()
        raise Declined(f"This does not play again as a scenario. {verdict.problems[0].message}")
    return path
