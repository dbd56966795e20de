"""The steps that a pack of the stack has switched off, and that pack as it would be with them back on."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from daybreak.lab.show.origins import Keys
from daybreak.packs.nodes import Entries, Items
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import Pack


def rule_names(rules: Rules) -> set[str]:
    """Those under `rules`, and none that another section has made."""
    found = [*chain(*rules.handlers.values()), *rules.watchers]
    return {rule.name.removeprefix("rules.") for rule in found if rule.name.startswith("rules.")}


def disabled_rules(rules: Rules) -> dict[str, Pack]:
    """Each rule that is removed, or whose condition is changed to `false`, and the last pack to do so."""
    found, live = {}, rule_names(rules)
    for pack in rules.packs:
        for file in pack.files:
            for target in file.scalars("remove"):
                section, _, name = target.text.partition(".")
                if section == "rules" and "." not in name and name not in live:
                    found[name] = pack
            changed = file.mapping("change").mapping("rules")
            for name in changed.values:
                if (
                    changed.mapping(name).text("if")
                    == rules.tree.mapping("rules").mapping(name).text("if")
                    == "false"
                ):
                    found[name] = pack
    return found


def removal_targets(name: str) -> tuple[str, ...]:
    """What switching a step off may have put under `remove`."""
    return f"rules.{name}", f"rules.{name}.else"


def condition_keys(name: str) -> Keys:
    return "change", "rules", name, "if"


def with_reenabled(pack: Pack, homes: Mapping[str, Path]) -> Pack:
    """`homes` has the folder of the pack that switches each step off."""
    files = pack.files
    for name in (name for name, home in homes.items() if home == pack.folder):
        files = [_without(_sparing(file, name), condition_keys(name)) for file in files]
    return pack if files is pack.files else replace(pack, files=files)


def _sparing(file: Entries, name: str) -> Entries:
    kept = tuple(target for target in file.scalars("remove") if target.text not in removal_targets(name))
    if not kept:
        return file.without("remove")
    return file.with_entry(file.keys["remove"], Items(items=kept, place=file.values["remove"].place))


def _without(entries: Entries, keys: Keys) -> Entries:
    """The mappings that this leaves empty go too."""
    if keys[0] not in entries:
        return entries
    if keys[1:] and (rest := _without(entries.mapping(keys[0]), keys[1:])).values:
        return entries.with_entry(entries.keys[keys[0]], rest)
    return entries.without(keys[0])
