"""Tests a scenario against its expectations and its snapshot. `daybreak test` and pytest both come here."""

import difflib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Any, Literal
from unicodedata import normalize

from daybreak.lab.outfiles import leaves_its_pack, replace_file
from daybreak.lab.runner import Playthrough, play
from daybreak.lab.scenario import Scenario, load_scenario, stem
from daybreak.lab.timeline import FORMAT_LINE
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import PackError, Problem, printable
from daybreak.model.source import Source
from daybreak.packs.reader import lies_outside, shown_path
from daybreak.packs.stack import SCENARIO_ENDINGS, enclosing_pack
from daybreak.shipping.node import under_node
from daybreak.simulation import Cancel

Status = Literal["passed", "written", "failed", "changed", "missing", "invalid"]

FOLDER = "__snapshots__"

_DIFF_LINES = 60
_LINES_COMPARED = 2_000  # around the first change, since difflib takes minutes over a long timeline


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


def snapshot_path(scenario: Path, folder: str = FOLDER) -> Path:
    return scenario.parent / folder / f"{stem(scenario)}.txt"


def is_snapshot(path: Path) -> bool:
    """Whether a file among other tests' snapshots is that of a scenario, even of one that is gone."""
    with suppress(OSError):
        return path.suffix == ".txt" and (_has_scenario(path) or (_read(path) or [])[:1] == [FORMAT_LINE])
    return False


def stale_snapshots(scenarios: list[Path]) -> list[Path]:
    """Those beside these scenarios whose own scenario is gone."""
    folders = dict.fromkeys(snapshot_path(scenario).parent for scenario in scenarios)
    return [
        path
        for folder in folders
        for path in sorted(folder.glob("*.txt"))
        if not _has_scenario(path) and not _is_linked_out(path, folder.parent)
    ]


def verify(
    path: Path,
    tweaks: Tweaks | None = None,
    update: bool = False,
    folder: str = FOLDER,
    cancel: Cancel | None = None,
    node: str | None = None,
) -> Verdict:
    """With the path of `node`, it is played on a JavaScript build."""
    try:
        scenario = load_scenario(path, tweaks)
        return _verify_build(scenario, node) if node else verify_loaded(scenario, update, folder, cancel)
    except PackError as error:
        return Verdict(path, stem(path), "invalid", error.problems)


def verify_loaded(
    scenario: Scenario, update: bool = False, folder: str = FOLDER, cancel: Cancel | None = None
) -> Verdict:
    return _judge(play(scenario, cancel=cancel), update, folder)


def _verify_build(scenario: Scenario, node: str) -> Verdict:
    """Where Python comes to the same, its account is given, which has the values of a failure's parts."""
    with under_node(node, scenario.module, scenario.seed) as simulation:
        verdict = _judge(play(scenario, simulation=simulation), False, FOLDER)
    if verdict.is_fine:
        return verdict
    python = verify_loaded(scenario)
    outcomes = [(v.status, v.diff, [(p.message, p.place) for p in v.problems]) for v in (verdict, python)]
    if outcomes[0] == outcomes[1]:
        return python
    message = (
        f"In Python this scenario comes out otherwise, as `{python.status}`. That is a fault of Daybreak."
    )
    place = Source(shown_path(scenario.path), "").place_at(0)
    return replace(verdict, problems=[*verdict.problems, Problem(message, place)])


def _judge(played: Playthrough, update: bool, folder: str) -> Verdict:
    scenario = played.scenario
    location = snapshot_path(scenario.path, folder)

    def verdict(status: Status, **details: Any) -> Verdict:
        return Verdict(scenario.path, scenario.name, status, warnings=scenario.warnings, **details)

    def unusable(reason: str | None, *notes: str) -> Verdict:
        place = Source(shown_path(location), "").place_at(0)
        return verdict(
            "invalid", problems=[Problem(f"This snapshot cannot be used: {reason}.", place, notes)]
        )

    if played.failures:
        return verdict("failed", problems=[failure.problem for failure in played.failures])
    new = played.snapshot()
    try:
        if _is_linked_out(location, scenario.path.parent):
            advice = "Put the file or folder itself in the place of the link."
            return unusable("a symbolic link takes it outside the folder that it belongs to", advice)
        if (old := _read(location)) == _lines(new):
            return verdict("passed")
        if update:
            location.parent.mkdir(exist_ok=True)
            replace_file(location, new.encode())
    except OSError as error:
        return unusable(error.strerror)
    diff = [] if old is None else short_diff(old, _lines(new))
    return verdict("written" if update else "missing" if old is None else "changed", diff=diff)


def _has_scenario(snapshot: Path) -> bool:
    return any((snapshot.parent.parent / f"{snapshot.stem}{ending}").exists() for ending in SCENARIO_ENDINGS)


def _is_linked_out(snapshot: Path, beside: Path) -> bool:
    """It belongs to its pack or, with none, to the folder of its scenario."""
    return leaves_its_pack(snapshot) or lies_outside(snapshot, enclosing_pack(beside) or beside)


def _read(location: Path) -> list[str] | None:
    try:
        return _lines(location.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        return ["(this snapshot is not in UTF-8)"]


def _lines(text: str) -> list[str]:
    """An editor's byte order mark, its encoding of `é` or its trimming of spaces is no change of outcome."""
    return [line.rstrip() for line in normalize("NFC", text).lstrip("\ufeff").rstrip().split("\n")]


def short_diff(old: list[str], new: list[str]) -> list[str]:
    """The changed lines with a little around them, each part under the heading that it falls beneath."""
    alike = list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
    start = max(len(alike) - _LINES_COMPARED // 2, 0)
    end, skipped, lines = start + _LINES_COMPARED, new[:start], []
    is_cut, old, new = max(len(old), len(new)) > end, old[start:end], new[start:end]
    groups = list(difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(2))
    for group in (is_cut and groups[:-1]) or groups:  # the last may only come of the cut
        above = skipped + new[: next(new_start for kind, _, _, new_start, _ in group if kind != "equal")]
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
    if is_cut:
        lines[_DIFF_LINES:] = ["@ and there may be more further on"]
    elif len(lines) > _DIFF_LINES:
        lines[_DIFF_LINES:] = [f"@ and {len(lines) - _DIFF_LINES} more lines"]
    return [printable(line) for line in lines]
