"""What a new variant starts with, drawn from the packs beneath it: example edits, and a scenario's steps.

Each function gives candidates, the best first. The caller keeps the first that proves to work.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from daybreak.lab.runner import Playthrough
from daybreak.lab.show import catalogue
from daybreak.model.types import Quantity
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import PRELUDE

CAST = ("ana", "bo")

_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?)(%|[a-z]*)")


@dataclass(frozen=True)
class Example:
    remark: str
    lines: list[str]  # as they stand in pack.yaml


def openings(rules: Rules) -> Iterator[list[str]]:
    joins = [f"{name}.join()" for name in CAST] + [f"expect count(players) == {len(CAST)}"]
    for event in rules.view.steps[:1]:
        yield [*joins, f"wait until count(log.{event.name}) > 0", f"expect {CAST[0]}.online"]
    yield [*joins, "wait 1m"]
    yield joins
    yield ["expect count(players) == 0"]


def sample_commands(rules: Rules) -> list[str]:
    bare = [name for name, command in rules.commands.items() if not command.arguments]
    own = [name for name in bare if rules.tree.mapping("commands").keys[name].place.source.pack != PRELUDE]
    return sorted(own, key=lambda name: not rules.commands[name].chat)


def param_edits(rules: Rules, played: Playthrough) -> Iterator[Example]:
    """Those from a file whose events the scenario shows come first: they are likely to change its outcome."""
    events = rules.tree.mapping("events").keys
    heard = [events[entry.event.name].place.source.name for entry in played.entries if entry.event]
    ranked = sorted(
        catalogue.params(rules),
        key=lambda p: (
            heard.index(p.setting.origin.file) if p.setting and p.setting.origin.file in heard else len(heard)
        ),
    )
    for param in ranked:
        for value in _other_values(param.text):
            remark = f"A param. This one is {param.text} now. {param.about}".rstrip()
            yield Example(remark, ["  params:", f"    {param.name}: {value}"])


def cell_edits(rules: Rules) -> Iterator[Example]:
    for table in catalogue.tables(rules):
        for row in table.rows[:1]:
            for column, cell in row.cells.items():
                for value in _other_values(cell.text):
                    lines = [
                        "  tables:",
                        f"    {table.name}:",
                        "      rows:",
                        f"        {row.name}: {{{column}: {value}}}",
                    ]
                    yield Example(f"One cell of a table. This one is {cell.text} now.", lines)


def ownership_edits(rules: Rules) -> Iterator[Example]:
    for row in sorted(catalogue.ownership(rules), key=lambda row: (row.shared is not False, len(row.covers))):
        if row.shared is not None:
            remark = f"What is shared. This row is {'shared' if row.shared else 'per player'} now."
            yield Example(
                remark, ["  ownership:", f"    {row.name}: {{shared: {str(not row.shared).lower()}}}"]
            )


def expression_edits(rules: Rules) -> Iterator[Example]:
    remark = "An expression. `inherited` stands for the one that it replaces."
    for name, entry in rules.tree.definitions("clocks"):
        if "every" in entry:
            yield Example(remark, ["  clocks:", f"    {name.text}: {{every: inherited * 2}}"])
    for formula, function in rules.formulas.items():
        if isinstance(function.type, Quantity):
            yield Example(remark, ["  formulas:", f"    {formula}: inherited * 2"])


def additions(rules: Rules) -> Iterator[Example]:
    for suffix in ("", "_too", "_once_more"):
        lines = [
            "events:",
            f"  hailed{suffix}:",
            "    fields: {player: player}",
            '    message: "Three cheers for {player}!"',
            "rules:",
            f"  hail_newcomers{suffix}:",
            "    when: joined",
            "    if: first_time",
            f"    do: emit hailed{suffix}(player)",
        ]
        yield Example("What is new goes outside `change:`.", lines)


def removal_edits(rules: Rules, played: Playthrough) -> Iterator[Example]:
    """A rule that the scenario shows at work, if there is one."""
    heard = [entry.event.name for entry in played.entries if entry.event]
    mentions = [mention for name in heard for mention in sorted(rules.mentions.get(f"events.{name}", ()))]
    at_work = [owner for verb, owner in mentions if verb == "emits" and owner.startswith("rules.")]
    for path in dict.fromkeys([*at_work, *(f"rules.{name}" for name in rules.tree.mapping("rules").values)]):
        yield Example("Anything that has a name can be removed.", ["remove:", f"  - {path}"])


def _other_values(text: str) -> list[str]:
    if text in ("true", "false"):
        return [str(text == "false").lower()]
    amount = _AMOUNT.fullmatch(text)
    if not amount or not (number := Decimal(amount[1])):
        return []
    return [f"{(number * factor).normalize():f}{amount[2]}" for factor in (2, Decimal("0.5"))]
