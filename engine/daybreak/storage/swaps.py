"""What a save remembers of the rules that it was last opened with, and the report when they differ."""

from typing import Any

from daybreak.language.types import Derived
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import SHIPPED
from daybreak.storage.database import Cells
from daybreak.storage.journal import SHARED, covered_by


def outline(rules: Rules) -> dict[str, Any]:
    vocabulary = rules.vocabulary
    requested = [pack.folder for pack in rules.packs if pack.is_requested]
    return {
        "load": [folder.name if folder.parent == SHIPPED.resolve() else str(folder) for folder in requested],
        "packs": rules.pack_names,
        "params": {name: str(param.get()) for name, param in vocabulary.params.items()},
        "fields": {
            member.label: [kind.name, name]
            for kind in vocabulary.holders
            for name, member in kind.members.items()
            if not isinstance(member, Derived)
        },
    }


def report(old: dict[str, Any], new: dict[str, Any], cells: Cells) -> list[str]:
    saved = {(holder, field) for holder, _, field in cells} if old != new else set()
    gained = {
        label: tuple(key) in saved for label, key in new["fields"].items() if label not in old["fields"]
    }
    lost = [
        label for label, key in old["fields"].items() if label not in new["fields"] and tuple(key) in saved
    ]
    lists = {
        "Packs added": [name for name in new["packs"] if name not in old["packs"]],
        "Packs taken away": [name for name in old["packs"] if name not in new["packs"]],
        "Params changed": [
            f"{name} from {old['params'][name]} to {value}"
            for name, value in new["params"].items()
            if old["params"].get(name, value) != value
        ],
        "New fields, at their start values": [label for label, is_back in gained.items() if not is_back],
        "Fields that are back, with their old values": [
            label for label, is_back in gained.items() if is_back
        ],
        "Fields that are kept for when their pack comes back": lost,
    }
    return [f"{title}: {', '.join(names)}." for title, names in lists.items() if names]


def flips(rules: Rules, before: Cells, after: Cells) -> list[str]:
    lines = []
    for row in rules.ownership:
        keys = [(SHARED, "", label) for label in covered_by(row)]
        if flipped := [after[key] for key in keys if before.get(key, after[key]) != after[key]]:
            now, done = ("shared", "merged") if flipped[0] == "true" else ("per player", "split")
            lines.append(
                f"The row `{row.sharing.name}` is now {now}{f', and was {done}' * bool(row.fields)}."
            )
    return lines
