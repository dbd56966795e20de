"""What a new pack starts with, drawn from the packs beneath it: example edits, and a scenario's steps.

Each function gives candidates, the best first. The caller keeps the first that proves to work.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from daybreak.lab.runner import Playthrough
from daybreak.lab.show import catalogue
from daybreak.model.program import CONNECTING
from daybreak.model.types import Quantity
from daybreak.packs.ruleset import Rules

CAST = ("ana", "bo")

_AMOUNT = re.compile(r"([0-9]+(?:\.[0-9]+)?)(%|[a-z]*)")
_OWN_RULES = """\
params:
  burn_rate: {value: 2, min: 0, about: Light that a torch loses in a second.}
meters:
  torch:
    for: player in players
    start: 100
    min: 0
    max: 100
    rate: -burn_rate
    per: 1s
commands:
  relight:
    requires:
      is_out: {that: player.torch == 0, else: Your torch is still burning.}
    do: player.torch = 100
events:
  torch_went_out:
    fields: {player: player}
    message: "The torch of {player} went out."
rules:
  notice_the_dark:
    for: player in players
    whenever: player.torch == 0
    do: emit torch_went_out(player)"""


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
    bare = [name for name, command in rules.commands.items() if not (command.arguments or name in CONNECTING)]
    return sorted(bare, key=lambda name: not rules.commands[name].chat)


def param_edits(rules: Rules, played: Playthrough) -> Iterator[Example]:
    """Those from a file whose events the scenario shows come first: they are likely to change its outcome."""
    files = [rules.place_of(event).source.name for event in _events_shown(played)]

    def rank(param: catalogue.Param) -> int:
        file = param.setting.origin.file if param.setting else ""
        return files.index(file) if file in files else len(files)

    for param in sorted(catalogue.params(rules), key=rank):
        for value in _other_values(param):
            remark = f"A param. This one is {param.text} now. {param.about}".rstrip()
            yield Example(remark, ["  params:", f"    {param.name}: {value}"])


def other_edits(rules: Rules, played: Playthrough) -> list[Iterator[Example]]:
    """The candidates of each other sort."""
    return [_cells(rules), _ownership(rules), _expressions(rules), _additions(), _removals(rules, played)]


def game_edits(rules: Rules) -> list[Iterator[Example]]:
    """The same for a game on blocks or on nothing, which has more to add than to change."""
    remark = "Rules of your own: a number to tune, a meter, a command, an event and a rule."
    return [_cells(rules), iter([Example(remark, _OWN_RULES.splitlines())])]


def _cells(rules: Rules) -> Iterator[Example]:
    for table in catalogue.tables(rules):
        for row in table.rows[:1]:
            for column, cell in row.cells.items():
                for value in _other_values(cell):
                    edit = f"        {row.name}: {{{column}: {value}}}"
                    lines = ["  tables:", f"    {table.name}:", "      rows:", edit]
                    yield Example(f"One cell of a table. This one is {cell.text} now.", lines)


def _ownership(rules: Rules) -> Iterator[Example]:
    for row in sorted(catalogue.ownership(rules), key=lambda row: (row.shared is not False, len(row.covers))):
        if row.shared is not None:
            remark = f"What is shared. This row is {'shared' if row.shared else 'per player'} now."
            yield Example(
                remark, ["  ownership:", f"    {row.name}: {{shared: {str(not row.shared).lower()}}}"]
            )


def _expressions(rules: Rules) -> Iterator[Example]:
    remark = "An expression. `inherited` stands for the one that it replaces."
    for clock in (rate.clock for rate in rules.rates):
        if clock.runs_itself and not clock.leader:
            yield Example(remark, ["  clocks:", f"    {clock.name}: {{every: inherited * 2}}"])
    for formula, function in rules.formulas.items():
        if isinstance(function.type, Quantity):
            yield Example(remark, ["  formulas:", f"    {formula}: inherited * 2"])


def _additions() -> Iterator[Example]:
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


def _removals(rules: Rules, played: Playthrough) -> Iterator[Example]:
    """A rule that the scenario shows at work, if there is one."""
    mentions = [
        mention for event in _events_shown(played) for mention in sorted(rules.mentions.get(event, ()))
    ]
    at_work = [owner for verb, owner in mentions if verb == "emits" and owner.startswith("rules.")]
    for path in dict.fromkeys([*at_work, *(f"rules.{name}" for name in rules.tree.mapping("rules").values)]):
        yield Example("Anything that has a name can be removed.", ["remove:", f"  - {path}"])


def _events_shown(played: Playthrough) -> list[str]:
    return [f"events.{entry.event.name}" for entry in played.entries if entry.event]


def _other_values(constant: catalogue.Constant) -> list[str]:
    """An amount keeps the unit that it is written in."""
    if isinstance(constant.value, bool):
        return [str(not constant.value).lower()]
    amount = _AMOUNT.fullmatch(constant.text)
    if not amount or not (number := Decimal(amount[1])):
        return []
    return [f"{(number * factor).normalize():f}{amount[2]}" for factor in (2, Decimal("0.5"))]
