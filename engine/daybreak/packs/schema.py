"""Checks a file's shape against the JSON Schemas, and puts what they find into a designer's words."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import islice
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problem, Problems, nearest, suggestion
from daybreak.packs import traps
from daybreak.packs.nodes import Entries, Items, Node, Scalar, keys_in, size

Path = Sequence[str | int]

_SHAPES = {"object": "named entries, each as `name: value`", "array": "a list", "string": "a single value"}
_REPAIRS = 5


def schema_text(name: str) -> str:
    return resources.files("daybreak.schemas").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")


@cache
def _validator(name: str) -> Draft7Validator:
    return Draft7Validator(json.loads(schema_text(name)))


def checked(tree: Node, schema: str, problems: Problems) -> Entries:
    """The tree with its mistakes reported and then mended or cut out, so that the rest can be checked."""
    if not isinstance(tree, Entries):
        raise Mistake(f"A {schema} file holds {_SHAPES['object']}.", tree.place)
    for _ in range(_REPAIRS):
        problems.spend(limits.SCHEMA_WORK * (5 + size(tree)), tree.place)
        errors = list(islice(_validator(schema).iter_errors(_plain(tree)), 2 * limits.MISTAKES))
        if not errors:
            return _with_replacements_checked(tree, problems) if "replace" in tree else tree
        repairs = [repair for error in errors for repair in _report(error, tree, problems)]
        # From the inside out and from the end, so that no repair moves the target of another.
        for path, repair in sorted(
            repairs, key=lambda r: (len(r[0]), str(r[0][-1:]).zfill(20)), reverse=True
        ):
            tree = _edit(tree, path, repair) or tree
            assert isinstance(tree, Entries)
    problems.unreadable |= keys_in(tree)
    return Entries(tree.place)


def _with_replacements_checked(file: Entries, problems: Problems) -> Entries:
    """Each value under `replace` is checked as if it stood at its path."""
    sound = Entries(file.values["replace"].place)
    for target, value in file.mapping("replace").pairs():
        path, nested = tuple(target.text.split(".")), value
        for key in reversed(path):
            nested = Entries(target.place).with_entry(replace(target, text=key), nested)
        is_checkable = len(path) > 1 and path[0] != "replace"  # the others get their message as they are laid
        if found := checked(nested, "pack", problems).find(path) if is_checkable else value:
            sound.keys[target.text], sound.values[target.text] = target, found
    return file.with_entry(file.keys["replace"], sound)


def _plain(node: Node) -> Any:
    """Typed just enough for the same schema to serve editors."""
    if isinstance(node, Entries):
        return {key: _plain(value) for key, value in node.values.items()}
    if isinstance(node, Items):
        return [_plain(item) for item in node.items]
    if re.fullmatch(r"-?[0-9]{1,20}", node.text):
        return int(node.text)
    return None if node.is_empty else node.text


Repair = Callable[[Any], Node | None]


def _report(error: ValidationError, tree: Node, problems: Problems) -> list[tuple[Path, Repair]]:
    path = list(error.absolute_path)
    node, schema = _at(tree, path), error.schema
    assert isinstance(schema, dict)
    accident = traps.explain_accidental_mapping(node)
    if error.validator == "additionalProperties" and isinstance(node, Entries) and not accident:
        valid = list(schema["properties"])
        strays = [key for key in node.values if key not in valid]
        return [(path, _unknown_key(node, key, valid, path, problems)) for key in strays]
    message, word = (
        accident or _complaint(error, schema, node, path),
        node.text if isinstance(node, Scalar) else "",
    )
    problems.add(Problem(message, node.place, missing=word, options=schema.get("enum", ())))
    problems.unreadable |= keys_in(node) | {f"{part}:" for part in path[-1:]} | set(map(str, path[1:]))
    return [(path, lambda _: None)]


def _unknown_key(node: Entries, key: str, valid: list[str], path: Path, problems: Problems) -> Repair:
    what = "section" if path in ([], ["change"]) and "params" in valid and "steps" not in valid else "key"
    message = f"There is no {what} called `{key}`{' here' * (what == 'key')}.{suggestion(key, valid)}"
    message = traps.explain_stray_key(node.keys[key], node.values[key]) or message
    problems.add(Problem(message, node.keys[key].place, missing=key, options=valid))
    meant = nearest(key, [name for name in valid if name not in node], 0.7)
    problems.unreadable |= {key} | keys_in(node.values[key])

    def repair(now: Entries) -> Entries:
        rest = now.without(key)
        return rest.with_entry(replace(node.keys[key], text=meant), node.values[key]) if meant else rest

    return repair


def _complaint(error: ValidationError, schema: dict[str, Any], node: Node, path: Path) -> str:
    name = next((f"`{part}`" for part in reversed(path) if isinstance(part, str)), "This")
    name = f"Each entry of {name}" if isinstance(path[-1], int) else name
    if error.validator == "enum" and isinstance(node, Scalar):
        return f"{name} cannot be `{node.text}`.{suggestion(node.text, map(str, schema['enum']))}"
    if error.validator in ("minItems", "maxItems"):
        return f"{name} has the wrong length. {schema['description']}"
    allowed = schema.get("type", "string")
    wanted = " or ".join(words for type, words in _SHAPES.items() if type in allowed) or "a whole number"
    if isinstance(node, Scalar):
        return f"{name} {'is empty. It ' * node.is_empty}takes {wanted}."
    return (
        f"{name} takes {wanted}, but here it has {_SHAPES['array' if isinstance(node, Items) else 'object']}."
    )


def _at(node: Any, path: Path) -> Node:
    for part in path:
        node = node.items[part] if isinstance(part, int) else node.values[part]
    assert isinstance(node, Node)
    return node


def _edit(node: Node, path: Path, repair: Repair) -> Node | None:
    if not path:
        return repair(node)
    head = path[0]
    if isinstance(node, Items) and isinstance(head, int) and head < len(node.items):
        item = _edit(node.items[head], path[1:], repair)
        return replace(node, items=(*node.items[:head], *([item] if item else []), *node.items[head + 1 :]))
    if isinstance(node, Entries) and isinstance(head, str) and head in node:
        value = _edit(node.values[head], path[1:], repair)
        return node.with_entry(node.keys[head], value) if value else node.without(head)
    return node
