"""What a save remembers of the rules that it was last opened with, and the report when they differ."""

import hashlib
import json
from typing import Any

from daybreak.model.problems import nearest, printable
from daybreak.model.types import Derived
from daybreak.model.values import Event, as_json
from daybreak.packs.ruleset import Rules
from daybreak.storage.database import Cells, engine_key
from daybreak.storage.journal import SHARED, WHENEVER, covered_by, is_worked_out
from daybreak.storage.renames import Renaming, likely_renames
from daybreak.storage.restoring import positions


def outline(rules: Rules) -> dict[str, Any]:
    texts = [text for pack in rules.packs for _, text in pack.contents]
    return {
        "digest": hashlib.sha256(as_json(texts).encode()).hexdigest()[:16],
        "packs": rules.pack_names,
        "params": {name: str(param) for name, param in rules.params.items()},
        "fields": {
            member.label: [member.holder.name, member.name]
            for member in rules.members
            if not isinstance(member, Derived)
        },
    }


def is_edited(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Format 1 has no digest, so its rules may have been."""
    return any(old.get(part) != new[part] for part in ("digest", "params"))


def checkpoint_note(old: dict[str, Any], new: dict[str, Any], before: Cells, after: Cells) -> str:
    """Why the state has to be kept before the opening step is saved, or "" if it need not be."""
    if old["packs"] != new["packs"]:
        return "before a swap of packs"
    return "before a change of rules" if is_edited(old, new) and _changes_a_value(before, after) else ""


def _changes_a_value(before: Cells, after: Cells) -> bool:
    """A field that is new changes none, and nor does a clock that goes on from where it was."""
    then, now = before | positions(before), after | positions(after)
    records = (engine_key("rules"), engine_key("moment"))
    differing = (key for key in then if then[key] != now.get(key))
    newly_shared = (key for key in now.keys() - then.keys() if key[0] == SHARED and now[key] == "true")
    return any(not is_worked_out(key) and key not in records for key in differing) or any(newly_shared)


def report(rules: Rules, renaming: Renaming, after: Cells, events: list[Event], ran: list[str]) -> list[str]:
    """What the step that opened a world has changed, a sentence a line. `ran` names `whenever` rules."""
    before = renaming.cells
    (old, then), (new, now) = (
        [json.loads(cells[engine_key(name)]) for name in ("rules", "moment")] for cells in (before, after)
    )
    lines = [*renaming.lines, *_differences(rules, old, new, before), *_flips(rules, before, after)]
    # The rules of a pack that has just been added are expected to be new.
    is_one_gone = any(key[0] == WHENEVER and key not in after for key in before)
    if is_one_gone or set(new["packs"]) <= set(old["packs"]):
        lines += [_ran_at_once(rule, before, after) for rule in ran if (WHENEVER, "", rule) not in before]
    lines += [event.message for event in events if event.message and event.name != "left"]
    return [printable(line) for line in lines + [f"It was {then}, and is now {now}."] * (then != now)]


def _ran_at_once(rule: str, before: Cells, after: Cells) -> str:
    gone = [key[2].removeprefix("rules.") for key in before if key[0] == WHENEVER and key not in after]
    name = rule.removeprefix("rules.")
    return (
        f"The `whenever` rule `{name}` is new, and ran at once. If it is an old rule with a new name, "
        f"give it `was: {nearest(name, gone, 0) or 'its_old_name'}`, so that no other save runs it twice."
    )


def _differences(rules: Rules, old: dict[str, Any], new: dict[str, Any], cells: Cells) -> list[str]:
    saved = {(holder, field) for holder, _, field in cells} if old != new else set()
    gained = {
        label: tuple(key) in saved for label, key in new["fields"].items() if label not in old["fields"]
    }
    lost = [
        label for label, key in old["fields"].items() if label not in new["fields"] and tuple(key) in saved
    ]
    fresh = [label for label, is_back in gained.items() if not is_back]
    lists = {
        "Packs added": [name for name in new["packs"] if name not in old["packs"]],
        "Packs taken away": [name for name in old["packs"] if name not in new["packs"]],
        "Params changed": [
            f"{name} from {old['params'][name]} to {value}"
            for name, value in new["params"].items()
            if old["params"].get(name, value) != value
        ],
        "New fields, at their start values": fresh,
        "Fields that are back, with their old values": [
            label for label, is_back in gained.items() if is_back
        ],
        "Fields that are kept for when their pack comes back": lost,
    }
    lines = [f"{title}: {', '.join(names)}." for title, names in lists.items() if names]
    return lines + likely_renames(rules, cells, lost, fresh)


def _flips(rules: Rules, before: Cells, after: Cells) -> list[str]:
    lines = []
    for row in rules.ownership:
        keys = [(SHARED, "", label) for label in covered_by(row)]
        if flipped := [after[key] for key in keys if before.get(key, after[key]) != after[key]]:
            now, done = ("shared", "merged") if flipped[0] == "true" else ("per player", "split")
            lines.append(
                f"The row `{row.sharing.name}` is now {now}{f', and was {done}' * bool(row.fields)}."
            )
    return lines
