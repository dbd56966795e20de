"""What the designer has changed and not yet saved: for each control, the text that it holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from daybreak.lab.inline_yaml import yaml_value
from daybreak.lab.show.origins import Keys, spelled_out
from daybreak.model.source import Source
from daybreak.packs.nodes import Node, Scalar
from daybreak.packs.ruleset import Rules
from daybreak.packs.tunables import Tunable
from daybreak.studio.tweaks.definitions import definition_text
from daybreak.studio.tweaks.disabled import disabled_rules

UNSAVED = "your tweak"  # the name of its pack, until it has one
ON, OFF = "on", "off"  # the values of a step, and of a table's row
DEFINITION = "definition"  # the first of the keys of one that is edited as text


@dataclass(frozen=True)
class Edit:
    value: str
    was: str | None  # in the base when the edit was made, which tells if an editor has changed it since


Tweak = Mapping[Keys, Edit]  # oldest first


@dataclass(frozen=True, eq=False)
class Typed(Source):
    """The text of one edit. A mistake in it leads back to its control."""

    keys: Keys = ()


def param_keys(name: str) -> Keys:
    return "params", name, "value"


def curve_keys(name: str) -> Keys:
    return "curves", name, "points"


def sharing_keys(name: str) -> Keys:
    return "ownership", name, "shared"


def step_keys(name: str) -> Keys:
    return "rules", name


def row_keys(table: str, row: str) -> Keys:
    """With a column after them, those of a cell."""
    return "tables", table, "rows", row


def definition_keys(path: Keys) -> Keys:
    return DEFINITION, *path


def name_of(keys: Keys) -> str:
    """As the packs call it, with spaces between the parts."""
    if keys[0] == "tables":
        return " ".join([keys[1], *keys[3:]])
    return " ".join(keys[2:]) if keys[0] == DEFINITION else keys[1]


def tunable_of(keys: Keys) -> Tunable | None:
    """For a param or a cell."""
    if keys[::2] == ("params", "value"):
        return Tunable("params", keys[1:2])
    return (
        Tunable("tables", (keys[1], *keys[3:]))
        if keys[:3:2] == ("tables", "rows") and len(keys) == 5
        else None
    )


def written(rules: Rules, keys: Keys) -> str | None:
    """What the control of these keys holds under these rules. None if they have no such thing."""
    if keys[0] == "rules" and keys[1] in disabled_rules(rules):
        return OFF
    if (node := rules.tree.find(keys[keys[0] == DEFINITION :])) is None:
        return None
    if keys[0] == DEFINITION:
        return definition_text(node, keys[1:])
    return ON if keys[0] == "rules" or (keys[0] == "tables" and len(keys) == 4) else as_typed(node)


def has_subject(tweak: Tweak, keys: Keys, base: Rules) -> bool:
    """An edit that was made under other packs may be of something that these do not have."""
    if keys[0] != "tables":
        return (keys[0] == DEFINITION and tweak[keys].was is None) or written(base, keys) is not None
    has_row = base.tree.find(keys[:4]) or (keys[:4] in tweak and tweak[keys[:4]].value == ON)
    return bool(has_row and base.tree.find((*keys[:2], "columns", *keys[4:]) if keys[4:] else keys[:2]))


def as_typed(node: Node) -> str:
    if not isinstance(node, Scalar):
        return yaml_value(node)
    return spelled_out(node) if "inherited" in node.text or "\n" in node.text else node.text


def without(tweak: Tweak, dropped: Iterable[Keys]) -> Tweak:
    gone = set(dropped)
    return {keys: edit for keys, edit in tweak.items() if keys not in gone}


def clashes(tweak: Tweak, base: Rules) -> list[Keys]:
    """The edits whose value in the files has been changed since they were made."""
    return [keys for keys, edit in tweak.items() if written(base, keys) != edit.was]
