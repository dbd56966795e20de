import os
import resource
import subprocess
import sys

import pytest

GIGABYTE = 2**30
SECONDS = int(os.environ.get("DAYBREAK_LIMIT_SECONDS", "60"))  # by default only a guard against a hang


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.fixture
def capped(folder):
    """Runs the command line with a cap on memory and processor time. It has to say these words."""

    def run(status, words, *arguments):
        command = [sys.executable, "-m", "daybreak", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        said = done.stderr if status else done.stdout
        outcome = (done.returncode, words in said, "Traceback" in done.stderr)
        assert outcome == (status, True, False), done.stderr[-600:]

    return run


@pytest.fixture
def played(make_pack, write, capped):
    """The same for a scenario of these steps, on a pack of this text."""

    def run(pack, steps, status, words):
        make_pack("greedy", pack)
        lines = "".join(f"  - {step}\n" for step in steps or ["wait 1ms"])
        capped(status, words, "run", write("greedy/play.scenario.yaml", f"players: [ana]\nsteps:\n{lines}"))

    return run
