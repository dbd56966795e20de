"""Params that are given from outside the packs: by a scenario, `--params`, `--set` or a program."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any
from unicodedata import normalize

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems, unknown
from daybreak.model.source import Place, Source
from daybreak.packs.inheriting import replacing
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_json, read_source, read_yaml
from daybreak.packs.renames import former_names

Override = tuple[Scalar, Node]


def folded(name: str) -> str:
    """`TwoWords`, `two words` and `two_words` are one name."""
    return normalize("NFC", name).casefold().replace("_", "").replace(" ", "")


def from_settings(settings: Iterable[str], problems: Problems) -> list[Override]:
    overrides: list[Override] = []
    for setting in settings:
        source = Source("--set", setting)
        name, equals, text = setting.partition("=")
        with problems.attempt(source.place_at(0, len(setting))):
            if not equals:
                raise Mistake("`--set` takes a name and a value, as in `--set name=value`.")
            value: Node = Scalar(text.strip(), source.place_at(len(name) + 1, len(text)))
            if text.lstrip().startswith(("[", "{")):
                value = read_yaml(Source("--set", text), problems)
            overrides.append((Scalar(name.strip(), source.place_at(0, len(name))), value))
    return overrides


def from_file(path: Path, problems: Problems) -> list[Override]:
    asked_at = Source("--params", str(path)).place_at(0, len(str(path)))
    with problems.attempt(asked_at):
        read = read_json if path.suffix.lower() == ".json" else read_yaml
        if not (source := read_source(path, asked_at)).text.strip():
            raise Mistake(f"`{source.name}` is empty.")
        tree = read(source, problems)
        if not isinstance(tree, Entries):
            raise Mistake("A params file holds entries, each as `name: value`.", tree.place)
        return list(tree.pairs())
    return []


def from_program(params: Mapping[str, Any]) -> list[Override]:
    overrides: list[Override] = []
    for name, data in params.items():
        source = Source("params", f"{name}: {json.dumps(data, ensure_ascii=False, default=str)}")
        key = Scalar(str(name), source.place_at(0, len(str(name))))
        overrides.append((key, _node(data, source.place_at(len(key.text) + 2, len(source.text)))))
    return overrides


def _node(data: Any, place: Place) -> Node:
    if isinstance(data, list | tuple):
        return Items(tuple(_node(item, place) for item in data), place)
    if isinstance(data, Mapping):
        keys = {str(key): Scalar(str(key), place) for key in data}
        return Entries(place, {str(key): _node(item, place) for key, item in data.items()}, keys)
    if isinstance(data, int | float) and not isinstance(data, bool):
        return Scalar(format(Decimal(str(data)), "f"), place, from_program=True)
    return Scalar(str(data), place)


def overridden(tree: Entries, overrides: Iterable[Override], problems: Problems) -> Entries:
    names = _names_and_aliases(tree, problems)
    given: dict[str, Scalar] = {}
    for key, value in overrides:
        with problems.attempt(key.place):
            params = tree.mapping("params")
            problems.spend(limits.ENTRY_WORK * len(params.values), key.place)
            name = key.text if key.text in params else names.get(folded(key.text))
            if name is None:
                aliases = [
                    alias.text
                    for _, param in tree.definitions("params")
                    for alias in param.scalars("aliases")
                ]
                raise unknown("param", key.text, [*params.values, *aliases])
            if name in given and given[name].place.source is key.place.source:
                raise Mistake(f"`{key.text}` and `{given[name].text}` are the same param. Keep one.")
            given[name], param = key, params.mapping(name)
            param = param.with_entry(
                replace(key, text="value"), replacing(param.values.get("value"), value, problems)
            )
            tree = tree.with_entry(tree.keys["params"], params.with_entry(params.keys[name], param))
    return tree


def _names_and_aliases(tree: Entries, problems: Problems) -> dict[str, str]:
    names = {folded(name): name for name in tree.mapping("params").values}
    for name, param in tree.definitions("params"):
        for alias in param.scalars("aliases"):
            if (taken := names.setdefault(folded(alias.text), name.text)) != name.text:
                problems.error(f"`{alias.text}` already stands for the param `{taken}`.", alias.place)
    return {folded(old.text): name for old, name in former_names(tree, ("params",))} | names
