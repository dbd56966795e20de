"""The JavaScript runtime has the files, names and limits of the Python one."""

import ast
import json
import re
from pathlib import Path

import pytest

import daybreak
from daybreak.backends.javascript.operators import camel_case
from daybreak.model import limits, names

PYTHON = Path(daybreak.__file__).parent
JAVASCRIPT = PYTHON / "backends/javascript"

# What only a save, the host or the lab needs. A build has `Field`'s facts on each member,
# and no checker to explain a failure with.
LEFT_OUT = {"log", "disconnect_everyone", "Invariants.take_copy_of", "MotionObserver", "Field", "explain"}


def public_names(path):
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_":
            yield node.name, node.name
            for inner in node.body if isinstance(node, ast.ClassDef) else ():
                if isinstance(inner, ast.FunctionDef) and inner.name[0] != "_":
                    yield inner.name, f"{node.name}.{inner.name}"


@pytest.mark.parametrize("path", sorted((PYTHON / "runtime").glob("[!_]*.py")), ids=lambda path: path.name)
def test_each_name_has_its_twin(path):
    twin = (JAVASCRIPT / "runtime" / path.with_suffix(".js").name).read_text(encoding="utf-8")
    declared = r"^export \w+ (\w+)|^  (?:get )?(\w+)(?:\(| = )|@(?:typedef|property) \{.*\} (\w+)"
    found = {name for groups in re.findall(declared, twin, re.MULTILINE) for name in groups}
    wanted = [name for name, full in public_names(path) if not LEFT_OUT & {name, full}]
    assert wanted and [name for name in wanted if camel_case(name) not in found] == []


def test_the_limits_and_the_rule_for_ids(node):
    script = f"""
        import {{ limits }} from "{(JAVASCRIPT / "model/limits.js").as_uri()}";
        import {{ UNSEEN }} from "{(JAVASCRIPT / "model/names.js").as_uri()}";
        console.log(JSON.stringify([Object.entries(limits).map((pair) => pair.map(String)), UNSEEN]));
    """
    theirs, pattern = json.loads(node("--input-type=module", input=script))
    assert len(theirs) > 10 and theirs == [[name, str(getattr(limits, name))] for name, _ in theirs]
    assert pattern == names.UNSEEN.pattern


def test_every_id_of_the_first_release_is_still_one():
    """It took what Python calls printable, and a joiner between two other characters."""
    characters = [chr(code) for code in range(0x110000) if chr(code).isprintable()]
    assert not any(names.UNSEEN.search(f"a{character}") for character in characters)
    assert not any(map(names.id_fault, ["a\u200cb", "👩\u200d🌾", " a ", "\U0001fae9"]))
    assert all(map(names.id_fault, ["", "  ", "a\n", "\u200da", "a\u200c b", "a\u202e", "\ud800", "a\xa0b"]))
