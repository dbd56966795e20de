import json
from importlib import resources
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

SCHEMAS = {
    name: json.loads((resources.files("daybreak.schemas") / f"{name}.schema.json").read_text("utf-8"))
    for name in ("pack", "scenario")
}
SHIPPED = Path(str(resources.files("daybreak.rules")))


def declared_keys(node, path=""):
    if isinstance(node, list):
        node = dict(enumerate(node))
    if isinstance(node, dict):
        for name, key in node.get("properties", {}).items():
            yield f"{path}/{name}", key
        for name, child in node.items():
            yield from declared_keys(child, f"{path}/{name}")


def description(schema, key):
    """In draft 7 an editor ignores whatever stands beside a `$ref`."""
    if "$ref" in key:
        key = schema["definitions"][key["$ref"].removeprefix("#/definitions/")]
    return key.get("description")


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_is_valid_draft_7(name):
    assert SCHEMAS[name]["$schema"] == Draft7Validator.META_SCHEMA["$id"]
    Draft7Validator.check_schema(SCHEMAS[name])


@pytest.mark.parametrize("name", SCHEMAS)
def test_each_key_has_a_description(name):
    keys = dict(declared_keys(SCHEMAS[name]))
    assert len(keys) > 5
    assert [path for path, key in keys.items() if not description(SCHEMAS[name], key)] == []


def test_every_section_can_be_changed():
    keys = SCHEMAS["pack"]["properties"]
    assert set(keys) - set(keys["change"]["properties"]) == {
        "format",
        "name",
        "about",
        "extends",
        "excludes",
        "change",
        "remove",
        "replace",
    }


def test_an_editor_finds_nothing_wrong_in_the_shipped_files():
    validators = {name: Draft7Validator(schema) for name, schema in SCHEMAS.items()}
    files = sorted(SHIPPED.rglob("*.yaml"))
    complaints = [
        f"{path}: {error.message}"
        for path in files
        for error in validators["scenario" if ".scenario" in path.suffixes else "pack"].iter_errors(
            yaml.load(path.read_bytes(), yaml.CSafeLoader)
        )
    ]
    assert files
    assert complaints == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pack", "parms: {}"),
        ("pack", "params: {toll: {valeu: 1}}"),
        ("pack", "change: {rules: {tip: {wen: arrived}}}"),
        ("scenario", "step: []"),
        ("scenario", "steps: [{fro: i in 1..2}]"),
    ],
)
def test_an_editor_marks_a_misspelt_key(name, text):
    assert not Draft7Validator(SCHEMAS[name]).is_valid(yaml.safe_load(text))
