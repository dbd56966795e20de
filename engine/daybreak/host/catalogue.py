"""The rules as a client may know them: what `describe` gives, and the tables."""

from typing import Any
from weakref import WeakKeyDictionary

from daybreak.model.values import as_json, to_json
from daybreak.packs.ruleset import Rules

_texts: WeakKeyDictionary[Rules, dict[bool, str]] = WeakKeyDictionary()


def catalogue(rules: Rules, is_for_game: bool) -> str:
    """As JSON, which is written once for all the worlds of these rules."""
    texts = _texts.setdefault(rules, {})
    if is_for_game not in texts:
        texts[is_for_game] = as_json(_catalogue(rules, is_for_game))
    return texts[is_for_game]


def _catalogue(rules: Rules, is_for_game: bool) -> dict[str, Any]:
    described, hidden = rules.describe(), set() if is_for_game else rules.secrets
    for section in ("params", "commands", "events"):
        described[section] = {
            n: one for n, one in described[section].items() if f"{section}.{n}" not in hidden
        }
    for kind, fields in described["fields"].items():
        described["fields"][kind] = {
            n: one for n, one in fields.items() if is_for_game or one["seen_by"] != "game"
        }
    described["tables"] = {
        table.name: {
            name: [to_json(cell, one.type) for cell in one.cells.values()] for name, one in columns.items()
        }
        for table, columns in rules.columns.items()
        if f"tables.{table.name}" not in hidden
    }
    return described
