"""Tests a scenario against its expectations and its snapshot. `daybreak test` and pytest both come here.

Snapshots are read and written through syrupy's single-file storage, and never through its clean-up,
which deletes files that it does not know.
"""

import difflib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from syrupy.data import Snapshot, SnapshotCollection
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from daybreak.lab.playing import play
from daybreak.lab.scenario import Scenario, load_scenario, stem
from daybreak.lab.tweaks import Tweaks
from daybreak.language.problems import PackError, Problem, printable
from daybreak.language.source import Source
from daybreak.packs.reader import shown_path
from daybreak.packs.stack import SCENARIO_ENDINGS

Status = Literal["passed", "written", "failed", "changed", "missing", "invalid"]

_DIFF_LINES = 60


class TimelineSnapshot(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT
    _text_encoding = "utf-8"


@dataclass(frozen=True)
class Verdict:
    path: Path
    name: str
    status: Status
    problems: list[Problem] = field(default_factory=list)
    diff: list[str] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)

    @property
    def is_fine(self) -> bool:
        return self.status in ("passed", "written")

    def account(self, update_with: str) -> str:
        if self.status == "missing":
            return f"Its expectations hold, but it has no snapshot yet. To write one, use {update_with}."
        if self.status == "changed":
            return "\n".join(
                [*self.diff, "", f"The outcome changed. If that is what you meant, use {update_with}."]
            )
        return "\n\n".join(map(str, self.problems))

    def to_json(self) -> dict[str, Any]:
        problems = [problem.to_json() for problem in self.problems]
        return {
            "file": shown_path(self.path),
            "name": self.name,
            "status": self.status,
            "problems": problems,
            "diff": self.diff,
        }


def snapshot_path(scenario: Path) -> Path:
    return (
        scenario.parent
        / TimelineSnapshot.snapshot_dirname
        / f"{stem(scenario)}.{TimelineSnapshot.file_extension}"
    )


def stale_snapshots(scenarios: list[Path]) -> list[Path]:
    """Those beside these scenarios whose own scenario is gone."""
    folders = dict.fromkeys(snapshot_path(scenario).parent for scenario in scenarios)
    return [
        path
        for folder in folders
        for path in sorted(folder.glob(f"*.{TimelineSnapshot.file_extension}"))
        if not any((folder.parent / f"{path.stem}{ending}").exists() for ending in SCENARIO_ENDINGS)
    ]


def verify(path: Path, tweaks: Tweaks | None = None, update: bool = False) -> Verdict:
    try:
        return verify_loaded(load_scenario(path, tweaks), update)
    except PackError as error:
        return Verdict(path, stem(path), "invalid", error.problems)


def verify_loaded(scenario: Scenario, update: bool = False) -> Verdict:
    played, location = play(scenario), snapshot_path(scenario.path)

    def verdict(status: Status, **details: Any) -> Verdict:
        return Verdict(scenario.path, scenario.name, status, warnings=scenario.rules.warnings, **details)

    if played.failures:
        return verdict("failed", problems=[failure.problem for failure in played.failures])
    new = played.snapshot()
    try:
        old = _read(location)
        if old is not None and _lines(old) == _lines(new):
            return verdict("passed")
        if update:
            _write(location, new)
    except OSError as error:
        place = Source(shown_path(location), "").place_at(0)
        return verdict(
            "invalid", problems=[Problem(f"This snapshot cannot be used: {error.strerror}.", place)]
        )
    diff = [] if old is None else short_diff(_lines(old), _lines(new))
    return verdict("written" if update else "missing" if old is None else "changed", diff=diff)


def _read(location: Path) -> str | None:
    try:
        stored = TimelineSnapshot().read_snapshot_data_from_location(
            snapshot_location=str(location), snapshot_name=location.stem, session_id=""
        )
    except UnicodeDecodeError:
        return "(this snapshot is not in UTF-8)"
    return None if stored is None else str(stored)


def _write(location: Path, text: str) -> None:
    location.parent.mkdir(exist_ok=True)
    collection = SnapshotCollection(location=str(location))
    collection.add(Snapshot(name=location.stem, data=text))
    TimelineSnapshot.write_snapshot_collection(snapshot_collection=collection)


def _lines(text: str) -> list[str]:
    """An editor's byte order mark, or its trimming of white space, is no change of outcome."""
    return [line.rstrip() for line in text.lstrip("\ufeff").rstrip().split("\n")]


def short_diff(old: list[str], new: list[str]) -> list[str]:
    """The changed lines with a little around them, each part under the heading that it falls beneath."""
    lines = []
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(2):
        above = new[: next(new_start for kind, _, _, new_start, _ in group if kind != "equal")]
        heading = next((line for line in reversed(above) if line and not line.startswith(" ")), "")
        holder = next((line for line in reversed(above) if not line.startswith("   ")), "")
        lines.append(
            f"@ {heading}{', ' + holder.strip() if heading == 'In the end' != holder else ''}".rstrip()
        )
        for kind, old_start, old_end, new_start, new_end in group:
            if kind == "equal":
                lines += [f"  {line}".rstrip() for line in old[old_start:old_end]]
            else:
                lines += [f"- {line}" for line in old[old_start:old_end]]
                lines += [f"+ {line}" for line in new[new_start:new_end]]
    if len(lines) > _DIFF_LINES:
        lines[_DIFF_LINES:] = [f"@ and {len(lines) - _DIFF_LINES} more lines"]
    return [printable(line) for line in lines]
