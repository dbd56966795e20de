"""What was written against the Python API and the command line."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CLI = json.loads((Path(__file__).parent / "e67ec51/cli.json").read_text("utf-8"))


def test_a_python_program_prints_what_it_did(released):
    ran = subprocess.run([sys.executable, "program.py"], capture_output=True, text=True, timeout=300)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines() == Path("program.txt").read_text("utf-8").splitlines()


def keys_in(value, path=""):
    """Such as `.scenarios[].status: str`. A `null` says nothing of its key's type."""
    if isinstance(value, dict):
        return {key for name in value for key in keys_in(value[name], f"{path}.{name}")} | {path}
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, f"{path}[]")} | {path}
    return {path} if value is None else {path, f"{path}: {type(value).__name__}"}


@pytest.mark.parametrize("line", CLI["calls"])
def test_a_call_keeps_its_status_keys_and_files(released, cli, line):
    then, outcome = CLI["calls"][line], cli(*shlex.split(line))
    assert outcome.status == then["status"], outcome.text
    if "keys" in then:
        assert outcome.json["ok"] is then["ok"]
        assert set(then["keys"]) <= keys_in(outcome.json)
    assert [file for file in then.get("makes", ()) if not Path(file).is_file()] == []


@pytest.mark.parametrize("verb", CLI["flags"])
def test_a_verb_keeps_its_flags(cli, verb):
    assert set(CLI["flags"][verb]) <= set(re.findall(r"^ +(--[a-z-]+)", cli(verb, "--help").out, re.M))
