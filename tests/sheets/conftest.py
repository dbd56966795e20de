from pathlib import Path

import pytest

import daybreak
from daybreak.model import values


def _cells(rules, name="foods"):
    table = rules.tables[name]
    columns = rules.columns[table].values()
    return {row.id: [values.write(c.cells[row], c.type) for c in columns] for row in table.rows.values()}


@pytest.fixture(scope="session")
def cells():
    """`cells(rules)` has each row of `foods`, with its values as a designer would type them."""
    return _cells


@pytest.fixture
def larder(make_pack):
    """`larder(data, "hunger: whole")` is a pack whose table `foods` comes from a file with that in it."""

    def make(data, columns="hunger: whole", name="foods.csv", more=""):
        table = f"each: food, columns: {{{columns}}}, from: '{name}', {more}"
        pack = make_pack("larder", f"params: {{base: 4}}\ntables:\n  foods: {{{table}}}")
        if data is not None:
            (pack / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return pack

    return make


@pytest.fixture
def read(larder):
    def read(*arguments, **options):
        rules = daybreak.load(larder(*arguments, **options))
        assert not rules.warnings
        return _cells(rules)

    return read


@pytest.fixture
def mistakes(larder):
    """Each as its place in the pack's folder, its message and its notes."""

    def mistakes(*arguments, **options):
        with pytest.raises(daybreak.PackError) as caught:
            daybreak.load(larder(*arguments, **options))
        return [" ".join([Path(str(p.place)).name, p.message, *p.notes]) for p in caught.value.problems]

    return mistakes
