"""What `--pack`, `--set` and `--params` ask for, wherever rules load."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from daybreak.model.instrumentation import Instrumentation
from daybreak.model.problems import Problems
from daybreak.packs import overrides
from daybreak.packs.loading import load_rules
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import DEFAULT_PACK, Request, enclosing_pack


@dataclass(frozen=True)
class Tweaks:
    packs: Sequence[str] = ()
    settings: Sequence[str] = ()
    files: Sequence[Path] = ()
    instrumentation: Instrumentation | None = None

    @property
    def change_rules(self) -> bool:
        return bool(self.packs or self.settings or self.files)

    def overrides(self, problems: Problems) -> list[Override]:
        """They come after a scenario's own params, and the last one wins."""
        from_files = [entry for path in self.files for entry in overrides.from_file(path, problems)]
        return from_files + overrides.from_settings(self.settings, problems)

    def load(self, beneath: Iterable[Request], given: Iterable[Override], problems: Problems) -> Rules:
        requests = [*beneath, *(Request.of(name, "--pack") for name in self.packs)]
        return load_rules(requests, given, problems, self.instrumentation)

    def load_packs(self, names: Sequence[str] = ()) -> Rules:
        """With no pack named at all, the one that holds the current folder, or else the default."""
        problems = Problems()
        beneath = [Request.of(name) for name in names] if names or self.packs else [home_pack(Path())]
        rules = self.load(beneath, self.overrides(problems), problems)
        problems.raise_errors()
        return rules


def home_pack(folder: Path) -> Request:
    return Request.of(enclosing_pack(folder) or DEFAULT_PACK)
