"""Plain `pytest` in a designer's folder. It runs in its own process, to find the installed plugin."""

import os
import subprocess
import sys
from pathlib import Path

SNAPSHOTS = Path("ferry/scenarios/__snapshots__")


def run_pytest(*arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-rA", "--color=no", *arguments]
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
