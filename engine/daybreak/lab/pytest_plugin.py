"""Lets plain `pytest` collect `*.scenario.yaml`. `--snapshot-update` writes their snapshots."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from daybreak.lab.scenario import stem
from daybreak.lab.snapshots import verify
from daybreak.packs.stack import SCENARIO_ENDINGS


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return (
        ScenarioFile.from_parent(parent, path=file_path)
        if file_path.name.endswith(SCENARIO_ENDINGS)
        else None
    )


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScenarioItem.from_parent(self, name=stem(self.path))


class ScenarioItem(pytest.Item):
    def runtest(self) -> None:
        verdict = verify(self.path, update=self.config.getoption("--snapshot-update", default=False))
        if not verdict.is_fine:
            pytest.fail(verdict.account("--snapshot-update"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
