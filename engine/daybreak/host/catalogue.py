"""The rules as a client may know them: what `describe` gives, and the tables."""

from typing import Any
from weakref import WeakKeyDictionary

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
    described = rules.describe()
    described["tables"] = {
        table.name: {
            name: [to_json(cell, column.type) for cell in column.cells.values()]
            for name, column in rules.columns.get(table, {}).items()
        }
        for table in rules.tables.values()
    }
    if not is_for_game:
        _censor(described, rules)
    return described


def _censor(described: dict[str, Any], rules: Rules) -> None:
    visibility = Visibility(rules)
    bounded = {f"params.{name}": [param] for name, param in described["params"].items()}
    bounded |= {f"commands.{name}": command["args"] for name, command in described["commands"].items()}
    for member in rules.members:
        fields = described["fields"][member.holder.name]
        bounded[".".join(member.keys)] = [fields[member.name]]
        if visibility.seen_by(member) == "game":
            del fields[member.name]
    for owner in visibility.hidden_owners & bounded.keys():
        for slot in bounded[owner]:
            slot["min"] = slot["max"] = None
    for section, _, name in (path.partition(".") for path in rules.secrets):
        del described[section][name]
        if section == "tables":
            del described["types"][rules.tables[name].each]
