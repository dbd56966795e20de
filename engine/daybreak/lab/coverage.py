"""Which rules, branches, commands and refusals a set of scenarios never reached."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from daybreak.model.instrumentation import Instrumentation, Mark, MarkKind
from daybreak.packs.reader import shown_path
from daybreak.packs.stack import PRELUDE, enclosing_pack

_MISSES: dict[MarkKind, str] = {
    "rule": "{owner} never ran",
    "branch": "{owner} never took this `{label}`",
    "command": "{owner} was never accepted",
    "refusal": "{owner} never refused with `{label}`",
}


@dataclass(frozen=True)
class Coverage:
    marks: dict[Mark, bool]

    @classmethod
    def of(cls, instrumentation: Instrumentation, scenarios: Iterable[Path]) -> "Coverage":
        """Counts the packs whose folders hold the scenarios or, if none does, all that they load."""
        loaded = {
            mark: hit
            for mark, hit in instrumentation.marks.items()
            if mark.place.source.pack not in ("", PRELUDE)
        }
        homes = {shown_path(home) for path in scenarios if (home := enclosing_pack(path.parent))}
        if not homes:
            return cls(loaded)
        return cls({m: hit for m, hit in loaded.items() if str(Path(m.place.source.name).parent) in homes})

    @property
    def percent(self) -> float:
        """Rounded down, so that 100 means all."""
        return 1000 * sum(self.marks.values()) // len(self.marks) / 10 if self.marks else 100.0

    @property
    def missed(self) -> list[Mark]:
        missed = (mark for mark, reached in self.marks.items() if not reached)
        return sorted(missed, key=lambda mark: (mark.place.source.name, mark.place.line, mark.place.column))

    def counts(self) -> dict[MarkKind, tuple[int, int]]:
        """For each kind, how many were reached and how many there are."""
        by_kind = {
            kind: [hit for m, hit in self.marks.items() if m.kind == kind] for kind in get_args(MarkKind)
        }
        return {kind: (sum(hits), len(hits)) for kind, hits in by_kind.items()}

    def to_json(self) -> dict[str, Any]:
        return {
            "percent": self.percent,
            "counts": {kind: {"reached": hit, "all": all} for kind, (hit, all) in self.counts().items()},
            "missed": [
                {
                    "kind": mark.kind,
                    "name": mark.owner,
                    "file": mark.place.source.name,
                    "line": mark.place.line,
                    "message": account(mark),
                }
                for mark in self.missed
            ],
        }


def account(missed: Mark) -> str:
    return _MISSES[missed.kind].format(owner=missed.owner, label=missed.label)
