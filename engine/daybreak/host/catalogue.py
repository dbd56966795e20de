"""The rules as a client may know them: what `describe` gives, and the tables."""

from typing import Any
from weakref import WeakKeyDictionary

from daybreak.model.disclosure import Disclosure
from daybreak.model.values import as_json, to_json
from daybreak.model.visibility import Visibility
from daybreak.packs.ruleset import Rules

_texts: WeakKeyDictionary[Rules, dict[bool, str]] = WeakKeyDictionary()


def catalogue(rules: Rules, is_for_game: bool) -> str:
    """As JSON, which is written once for all the worlds of these rules."""
    texts = _texts.setdefault(rules, {})
    if is_for_game not in texts:
        texts[is_for_game] = as_json(_catalogue(rules, is_for_game))
    return texts[is_for_game]


def _catalogue(rules: Rules, is_for_game: bool) -> dict[str, Any]:
    described, shown = rules.describe(), Disclosure(rules, is_for_client=not is_for_game)
    if not is_for_game:
        _drop_hidden_bounds(described, rules)
    for section, names in ("commands", shown.commands), ("events", shown.events), ("params", shown.params):
        described[section] = {name: described[section][name] for name in names}
    for kind in rules.holders:
        fields = described["fields"][kind.name]
        described["fields"][kind.name] = {member.name: fields[member.name] for member in shown.members(kind)}
    described["tables"] = {}
    for name, table in rules.tables.items():
        if name not in shown.tables:
            del described["types"][table.each]
            continue
        rows = described["types"][table.each]["rows"] = shown.rows[name]
        described["tables"][name] = {
            title: [to_json(column.cells[table.rows[row]], column.type) for row in rows]
            for title, column in rules.columns.get(table, {}).items()
        }
    return described


def _drop_hidden_bounds(described: dict[str, Any], rules: Rules) -> None:
    bounded = {f"params.{name}": [param] for name, param in described["params"].items()}
    bounded |= {f"commands.{name}": command["args"] for name, command in described["commands"].items()}
    bounded |= {".".join(one.keys): [described["fields"][one.holder.name][one.name]] for one in rules.members}
    for owner in Visibility(rules).hidden_owners & bounded.keys():
        for slot in bounded[owner]:
            slot["min"] = slot["max"] = None
