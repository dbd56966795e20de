"""Values that are given from outside the packs: by a scenario, `--params`, `--set` or a program."""

import json
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Place, Source
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_json, read_source, read_yaml
from daybreak.packs.tunables import Tunable, Tunables

Override = tuple[Scalar, Node]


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
    tunables = Tunables(tree, problems)
    given: dict[Tunable, Scalar] = {}
    for key, value in _cell_by_cell(tunables, overrides):
        with problems.attempt(key.place):
            tunable = tunables.find(key)
            if (other := given.get(tunable)) and other.place.source is key.place.source:
                what = {"params": "param", "tables": "cell", "curves": "point"}[tunable.section]
                raise Mistake(f"`{key.text}` and `{other.text}` are the same {what}. Keep one.")
            given[tunable], tree = key, tunable.set(tree, key, value, problems)
    return tree


def targets(tree: Entries, overrides: Iterable[Override]) -> list[Tunable]:
    """What these set, each once. They are known to have no mistake."""
    tunables = Tunables(tree, Problems())
    return list(dict.fromkeys(tunables.find(key) for key, _ in _cell_by_cell(tunables, overrides)))


def _cell_by_cell(tunables: Tunables, overrides: Iterable[Override]) -> Iterator[Override]:
    """`foods: {meat: {hunger: 20}}` is another way to write `foods.meat.hunger: 20`."""
    for key, value in overrides:
        if isinstance(value, Entries) and value.values and tunables.holds_cells(key.text):
            inner = ((name.spelt(f"{key.text}.{name.text}"), part) for name, part in value.pairs())
            yield from _cell_by_cell(tunables, inner)
        else:
            yield key, value


def applies(tree: Entries, override: Override) -> bool:
    overridden(tree, [override], problems := Problems())
    return not problems.failed
