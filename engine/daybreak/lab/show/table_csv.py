"""A table as a CSV file that `from:` reads back as the same table."""

import re
from collections.abc import Iterator
from pathlib import Path

from daybreak.lab.inline_yaml import yaml_value
from daybreak.lab.outfiles import check_writable, write_file
from daybreak.lab.show.origins import spelled_out
from daybreak.model import types
from daybreak.model.literals import SWITCH_WORDS
from daybreak.model.problems import bad_option, suggestion
from daybreak.model.types import Table, Type
from daybreak.packs.nodes import Entries, Node, Scalar, as_text, listed
from daybreak.packs.ruleset import Rules
from daybreak.packs.sheets.writing import as_csv, kept_as_text, marked

_NUMBER = re.compile(r"-?[\d,_.]{1,15} ?%?")  # a spreadsheet would round a longer one
_TIME_OR_DURATION = re.compile(r"\d\d?:\d\d( [AP]M)?|([\d.]+ ?(ms|[smhd]) ?)+")


def write_table(rules: Rules, name: str, path: Path) -> Table:
    """Raises `PackError`."""
    tables = rules.tree.mapping("tables").values
    if (name := rules.current("tables", name.removeprefix("tables."))) not in tables:
        raise bad_option("show", name, f"There is no table called `{name}`.{suggestion(name, tables)}")
    check_writable("--csv", path)
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".yaml", ".yml"):
        raise bad_option("--csv", path, "This is written as CSV. Give it a name that ends in .csv.")
    if path.exists() and any(
        path.samefile(file.name) for pack in rules.packs for file in pack.sheets.values()
    ):
        message = f"A pack reads `{path}`, and its title, its notes and its layout would be lost."
        raise bad_option("--csv", path, message, "Choose another name.")
    write_file("--csv", path, as_csv(list(_lines(rules, rules.tables[name]))))
    return rules.tables[name]


def _lines(rules: Rules, table: Table) -> Iterator[list[str]]:
    """Cells are given as they were written, so one that names a param still follows it."""
    entry, columns = rules.tree.mapping("tables").mapping(table.name), rules.columns[table]
    rows = list(entry.definitions("rows"))
    extras = [key for key in ("was", "about") if key not in columns and any(key in row for _, row in rows)]
    defaults = {key.text: column.values.get("default") for key, column in entry.definitions("columns")}
    yield ["id" if "name" in columns else "name", *map(kept_as_text, columns), *extras]
    for name, row in rows:
        cells = [_cell(row.values.get(key, defaults[key]), column.type) for key, column in columns.items()]
        first = name.text if name.text.isdigit() else kept_as_text(name.text)
        yield [first, *cells, *(_extra(row, key) for key in extras)]


def _extra(row: Entries, key: str) -> str:
    text = row.about if key == "about" else ", ".join(map(as_text, listed(row.values.get(key))))
    return text and marked(text)


def _cell(node: Node | None, type: Type) -> str:
    if node is None:
        return ""
    if not isinstance(node, Scalar):
        return yaml_value(node)
    if isinstance(type, types.Maybe) and (node.is_empty or node.text.lower() in ("none", "null", "~")):
        return "none"
    if (type := types.present(type)) is types.TEXT:
        return marked(node.text)
    text = spelled_out(node)
    if isinstance(type, types.ListOf | types.MapOf):
        return f"({text})"  # an expression, and no list of one
    if type is types.SWITCH and text.lower() in SWITCH_WORDS:
        return str(SWITCH_WORDS[text.lower()]).lower()
    if _NUMBER.fullmatch(text):
        return re.sub("[,_ ]", "", text)
    return text if _TIME_OR_DURATION.fullmatch(text) else kept_as_text(text)
