"""What the designer has changed and not yet saved, and the YAML that says so."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from daybreak.lab.inline_yaml import yaml_text, yaml_value
from daybreak.lab.new.manifest import heading_lines
from daybreak.lab.show.origins import Keys
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.packs.nodes import Entries
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.schema import checked
from daybreak.packs.stack import MANIFEST, Pack
from daybreak.studio.disabled import disabled_rules

UNSAVED = "your tweak"  # the name of its pack, until it has one
ON, OFF = "on", "off"  # the values of a step


def param_keys(name: str) -> Keys:
    return "params", name, "value"


def curve_keys(name: str) -> Keys:
    return "curves", name, "points"


def sharing_keys(name: str) -> Keys:
    return "ownership", name, "shared"


def step_keys(name: str) -> Keys:
    return "rules", name


def written(rules: Rules, keys: Keys) -> str | None:
    """What these rules have there, as one line of YAML."""
    if keys[0] == "rules" and keys[1] in disabled_rules(rules):
        return OFF
    if (node := rules.tree.find(keys)) is None:
        return None
    return ON if keys[0] == "rules" else yaml_value(node)


def typed(text: str, may_nest: bool = False) -> str:
    """What was typed into a control, as one line of YAML that can say nothing else."""
    text, problems = text.strip(), Problems()
    if may_nest and text.startswith(("[", "{")):
        source = Source("value", text)
        with problems.attempt(source.place_at(0)):
            text = yaml_value(read_yaml(source, problems))
        problems.raise_errors()
        return text
    return yaml_text(text)


def parsed(source: Source, problems: Problems) -> Entries:
    with problems.attempt(source.place_at(0)):
        return checked(read_yaml(source, problems), "pack", problems)
    return Entries(source.place_at(0))


@dataclass(frozen=True)
class Edit:
    value: str
    was: str | None  # in the base when the edit was made, which tells if an editor has changed it since


@dataclass(frozen=True)
class Tweak:
    edits: Mapping[Keys, Edit] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.edits)

    def with_edit(self, keys: Keys, value: str, base: Rules) -> Tweak:
        return Tweak({**self.edits, keys: Edit(value, written(base, keys))})

    def without(self, keys: Keys) -> Tweak:
        return Tweak({other: edit for other, edit in self.edits.items() if other != keys})

    def clashes(self, base: Rules) -> list[Keys]:
        """The edits whose value in the files has been changed since they were made."""
        return [keys for keys, edit in self.edits.items() if written(base, keys) != edit.was]

    def changes(self, base: Rules) -> Iterator[tuple[Keys, str]]:
        for keys, edit in self.edits.items():
            if keys[0] != "rules":
                yield keys, edit.value
            elif edit.value == OFF and _is_anchor(base, keys[1]):
                yield (*keys, "if"), "false"

    def removals(self, base: Rules) -> Iterator[str]:
        for name in self._steps(OFF):
            if not _is_anchor(base, name):
                yield f"rules.{name}"
            elif base.tree.find(("rules", name, "else")):
                yield f"rules.{name}.else"

    def reenabled(self, base: Rules) -> dict[str, Pack]:
        """The steps that are switched back on. No pack on top can say that: the one given has to unsay it."""
        return {name: pack for name, pack in disabled_rules(base).items() if name in self._steps(ON)}

    def _steps(self, value: str) -> list[str]:
        return [keys[1] for keys, edit in self.edits.items() if keys[0] == "rules" and edit.value == value]

    def manifest(self, name: str, extends: Sequence[str], base: Rules) -> str:
        """The whole of a variant that says this and nothing more."""
        lines = heading_lines(name, "", extends)
        sections: dict[str, list[str]] = {}
        for (section, subject, key), value in self.changes(base):
            entry = value if is_short(key, value) else f"{{{key}: {value}}}"
            sections.setdefault(section, []).append(f"    {subject}: {entry}")
        lines += ["change:"] * bool(sections)
        for section, entries in sections.items():
            lines += [f"  {section}:", *entries]
        if removals := [f"  - {target}" for target in self.removals(base)]:
            lines += ["remove:", *removals]
        return "\n".join(lines) + "\n"

    def pack(self, base: Rules, problems: Problems) -> Pack:
        """Read from the very text that saving would write."""
        text = self.manifest(UNSAVED, base.pack_names, base)
        file = parsed(Source(f"{UNSAVED}/{MANIFEST}", text, UNSAVED), problems)
        return Pack(UNSAVED, Path(UNSAVED), files=[file], beneath={pack.name for pack in base.packs})


def is_short(key: str, value: str) -> bool:
    """Whether the value can stand for its whole definition, as in `name: 5`."""
    return key == "value" and not value.startswith("{")


def _is_anchor(base: Rules, name: str) -> bool:
    """A rule that another is placed beside has to stay, so it is switched off by its condition."""
    return any(
        name in (rule.text("before"), rule.text("after")) for _, rule in base.tree.definitions("rules")
    )
