"""The tables in the docs that repeat a pack say what the pack says."""

import runpy
from pathlib import Path

import pytest

tables = runpy.run_path(str(Path(__file__).with_name("tables.py")))
filled = tables["filled"]


@pytest.mark.parametrize(
    "page", tables["PAGES"], ids=lambda page: page.relative_to(tables["ROOT"]).as_posix()
)
def test_generated_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert text == filled(text), f"Run: python tests/docs/tables.py {page}"


def test_a_variant_lists_only_what_it_defines_or_changes(tmp_path, monkeypatch):
    (tmp_path / "gentle").mkdir()
    (tmp_path / "gentle/pack.yaml").write_text(
        "format: 1\n"
        "extends: [coop]\n"
        "params: {naps: {value: 2, min: 0, max: 5, about: Short | long.}}\n"
        "change: {params: {pass_out_cap: {value: 500, about: Lower.}}}\n"
    )
    monkeypatch.chdir(tmp_path)
    assert filled("Before\n<!-- params of gentle -->\n| stale |\n<!-- end -->\nAfter\n").splitlines() == [
        "Before",
        "<!-- params of gentle -->",
        "| Param | Value | Range | Meaning |",
        "| --- | --- | --- | --- |",
        "| `pass_out_cap` | `500` | 0 or more | Lower. |",
        r"| `naps` | `2` | 0 to 5 | Short \| long. |",
        "<!-- end -->",
        "After",
    ]


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("commands", "| `move(place)` |"),
        ("ownership", "| `money` | if `not world.separate_wallets` | `player.money` | `evenly` | `sum` |"),
        ("steps", "| `night` | `grow_crops` |"),
    ],
)
def test_each_kind_of_table_is_filled(table, row):
    assert row in filled(f"<!-- {table} of coop -->\n<!-- end -->\n")


@pytest.mark.parametrize(
    "text", ["<!-- params of coop -->\nprose\n", "<!-- parms of coop -->\n<!-- end -->\n"]
)
def test_a_faulty_marker_is_refused(text):
    with pytest.raises(ValueError, match="needs its <!-- end -->"):
        filled(text)
