"""Saves what was played in the sandbox as a scenario, with its snapshot."""

import re
from pathlib import Path

from daybreak.lab import snapshots
from daybreak.lab.inline_yaml import yaml_value
from daybreak.packs.stack import SCENARIO_ENDINGS
from daybreak.recording.writer import scenario_text
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.play.sandbox import SEED, Sandbox
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import tunable_of
from daybreak.studio.tweaks.variant import writable_packs

_LONGEST_STEM = 60


def record(folder: Folder, setup: Setup, sandbox: Sandbox, name: str) -> Path:
    """It goes into the topmost pack that can be written, or else into the folder itself."""
    name = " ".join(name.split())
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:_LONGEST_STEM].rstrip("-")
    if not stem:
        raise Declined("Give it a name: a sentence that says what it shows.")
    tunables = [(tunable_of(patch.path), patch) for patch in setup.patches]
    settings = tuple((one.name, yaml_value(p.node)) for one, p in tunables if one and p.verb != "remove")
    if setup.reenabled or len(settings) < len(tunables):
        raise Declined(
            "A scenario can set params and cells, but your tweak does more. Save it under Keep first."
        )
    home = next((pack.folder for pack in writable_packs(folder, setup)), folder.path)
    path = home / "scenarios" / f"{stem}{SCENARIO_ENDINGS[0]}"
    folder.check(snapshots.snapshot_path(path))
    about = "Played in the studio."
    folder.create(
        path, scenario_text(setup.base.rules, name, about, settings, SEED, sandbox.trail, path, sandbox.zone)
    )
    verdict = snapshots.verify(path, update=True)
    if not verdict.is_fine:
        path.unlink()
        raise Declined(f"This does not play again as a scenario. {verdict.problems[0].message}")
    return path
