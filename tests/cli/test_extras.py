"""Each verb is tried in a process of its own, in which no library of any extra can be imported."""

import subprocess
import sys

import pytest

WITHOUT_EXTRAS = """
import sys
sys.modules["prometheus_client"] = sys.modules["optuna"] = sys.modules["numpy"] = None
sys.modules["watchfiles"] = sys.modules["lsprotocol"] = None
for name in "hypothesis matplotlib dask distributed starlette uvicorn websockets nicegui pygls".split():
    sys.modules[name] = None
from daybreak.cli import main
main()
"""
SWEEP = "sweep ferry/scenarios/crossing.scenario.yaml --vary fare=1,2 --measure ana.coins"


def daybreak(line):
    return subprocess.run(
        [sys.executable, "-c", WITHOUT_EXTRAS, *line.split()], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("probe ferry", "lab"),
        (f"{SWEEP} --plot a.png", "lab"),
        (f"{SWEEP} --cluster tcp://127.0.0.1:1", "cluster"),
        ("tune ferry/scenarios/crossing.scenario.yaml --vary fare=1..5 --measure ana.coins --aim 6", "lab"),
        ("serve farm.db", "host"),
        ("lsp", "editor"),
        ("studio --no-browser", "studio"),
    ],
)
def test_a_verb_whose_extra_is_missing_says_how_to_install_it(ferry, line, extra):
    done = daybreak(line)
    assert (done.returncode, f'pip install -e ".[{extra}]"' in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("line", ["--help", SWEEP])
def test_help_and_a_plain_sweep_need_no_extra(ferry, line):
    assert daybreak(line).returncode == 0
