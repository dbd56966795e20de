"""Lets plain `pytest` collect `*.scenario.yaml`. `--snapshot-update` writes their snapshots."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pytest
from syrupy.extensions import base as syrupy_storage
from syrupy.utils import walk_snapshot_dir

from daybreak.lab.scenario import stem
from daybreak.lab.snapshots import FOLDER, is_snapshot, verify
from daybreak.packs.stack import SCENARIO_ENDINGS


def pytest_configure(config: pytest.Config) -> None:
    """syrupy deletes the files that no Python test used. Its only option would hide its own `.txt` too."""

    def walk_past_ours(*arguments: Any, **options: Any) -> Iterator[str]:
        return (file for file in walk_snapshot_dir(*arguments, **options) if not is_snapshot(Path(file)))

    patch = pytest.MonkeyPatch()
    patch.setattr(syrupy_storage, "walk_snapshot_dir", walk_past_ours)
    config.add_cleanup(patch.undo)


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
    funcargs: Mapping[str, object] = MappingProxyType({})  # some plugins take every item for a function

    def runtest(self) -> None:
        update = self.config.getoption("--snapshot-update", default=False)
        folder = self.config.getoption("--snapshot-dirname", default=FOLDER)
        verdict = verify(self.path, update=update, folder=folder)
        if not verdict.is_fine:
            pytest.fail(verdict.account("--snapshot-update"), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
