"""Plain `pytest` in a designer's folder. It runs in its own process, to find the installed plugin."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SNAPSHOTS = Path("ferry/scenarios/__snapshots__")
UNUSED = [f"-pno:{plugin}" for plugin in ("anyio", "asyncio", "pytest-lsp")]  # each takes long to start


def run_pytest(*arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-rA", "--color=no", *UNUSED, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_it_collects_scenarios_and_reports_each_outcome_with_no_traceback(cli, ferry, write):
    write("ferry/scenarios/changed.scenario.yaml", "steps: [wait 2s]")
    assert cli("test", "--update").status == 0
    write("ferry/scenarios/changed.scenario.yaml", "steps: [wait 4s]")
    write("ferry/scenarios/failed.scenario.yaml", "steps: [expect fare == 4]")
    write("ferry/scenarios/mistaken.scenario.yaml", "steps: [expect far == 3]")
    write("ferry/scenarios/new.scenario.yaml", "steps: [wait 1s]")
    assert not list(Path().rglob("*.py"))

    done = run_pytest()

    assert done.returncode == 1
    assert "4 failed, 1 passed" in done.stdout
    assert "PASSED ferry/scenarios/crossing.scenario.yaml" in done.stdout
    for words in ("+        0s  > wait 4s", "fare is 3", "Did you mean `fare`?", "--snapshot-update"):
        assert words in done.stdout
    assert ".py:" not in done.stdout


def test_snapshot_update_writes_what_daybreak_test_accepts_and_deletes_nothing(cli, ferry, write):
    kept = [write(SNAPSHOTS / name, "Keep me.") for name in ("gone.txt", "notes.md")]

    done = run_pytest("--snapshot-update")

    assert done.returncode == 0, done.stdout
    assert [path.read_text() for path in kept] == ["Keep me.", "Keep me."]
    assert cli("test").status == 0


PYTHON_TEST = """
    from syrupy.extensions.single_file import SingleFileSnapshotExtension

    class Text(SingleFileSnapshotExtension):
        file_extension = "txt"

    def test_fare(snapshot):
        assert snapshot == 3
        assert snapshot(extension_class=Text) == b"three"
"""


@pytest.mark.parametrize("options", [[], ["--numprocesses=2"], ["ferry/scenarios/test_fare.py"]])
def test_syrupy_leaves_scenarios_snapshots_alone_and_still_clears_up_its_own(cli, ferry, write, options):
    write("ferry/scenarios/test_fare.py", PYTHON_TEST)
    gone = write("ferry/scenarios/gone.scenario.yaml", "steps: [wait 1s]")
    assert cli("test", "--update").status == 0
    gone.unlink()
    ours = {path: path.read_bytes() for path in SNAPSHOTS.iterdir()}
    assert run_pytest("--snapshot-update", *options).returncode == 0
    assert run_pytest(*options).returncode == 0

    unused = write(SNAPSHOTS / "test_fare/test_fare.9.txt", "nine")
    done = run_pytest(*options)
    assert (done.returncode, "1 snapshot unused" in done.stdout) == (1, True), done.stdout
    assert run_pytest("--snapshot-update", *options).returncode == 0
    assert not unused.exists()
    assert {path: path.read_bytes() for path in SNAPSHOTS.glob("*.txt")} == ours


def test_snapshots_go_in_the_folder_that_syrupy_is_told_to_use(ferry):
    assert run_pytest("--snapshot-update", "--snapshot-dirname=kept").returncode == 0
    assert Path("ferry/scenarios/kept/crossing.txt").exists()


def test_a_snapshot_behind_a_linked_folder_is_neither_printed_nor_written(ferry, write):
    diary = write("home/__snapshots__/mine.txt", "Dear diary.")
    write("home/mine.scenario.yaml", "steps: [wait 1s]")
    (ferry / "more").symlink_to("../home")
    for options in ([], ["--snapshot-update"]):
        done = run_pytest("ferry", *options)
        assert "a symbolic link takes it outside" in done.stdout and "Dear diary" not in done.stdout
    assert diary.read_text() == "Dear diary."
