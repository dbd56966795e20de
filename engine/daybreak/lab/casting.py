"""Which bot plays whom: by a scenario's `bots:`, or by an override such as `bots.ana=careful`."""

from collections.abc import Iterable, Sequence

from daybreak.model import syntax
from daybreak.model.problems import Mistake, Problems, unknown
from daybreak.model.source import Place
from daybreak.packs.modules import Module
from daybreak.packs.nodes import Entries, Node, Scalar
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import shipped_packs
from daybreak.packs.steps import Step


def player_recast(name: str) -> str | None:
    """The `ana` of `bots.ana`. A cell of a table called `bots` has one more part."""
    section, *rest = name.split(".")
    return rest[0] if section == "bots" and len(rest) == 1 else None


def of_the_rules(overrides: Iterable[Override]) -> list[Override]:
    return [override for override in overrides if player_recast(override[0].text) is None]


def cast_bots(
    module: Module, steps: list[Step], file: Entries, overrides: Iterable[Override], problems: Problems
) -> dict[str, str]:
    """The name of each player's bot, in the order of the players."""
    rules, players = module.rules, module.cast or ()
    parts = {key.text: (key, bot) for key, bot in file.mapping("bots").pairs()}
    parts |= {name: (key, bot) for key, bot in overrides if (name := player_recast(key.text)) is not None}
    found = {}
    for player, (key, written) in parts.items():
        with problems.attempt(written.place):
            check_player(player, players, key.place)
            found[player] = name = bot_called(rules, written)
            bot = rules.bots.get(name or "")
            if (
                bot
                and all(one.command != "join" for one in bot.tries)
                and not _may_join(player, players, steps)
            ):
                message = f"Neither a step nor `{name}` makes {player} join, so this bot can do nothing."
                problems.warn(message, key.place, f"Start the steps with `{player}.join()`.")
    return {player: name for player in players if (name := found.get(player))}


def _may_join(player: str, players: Sequence[str], steps: list[Step]) -> bool:
    for step in steps:
        match step.node:
            case syntax.Command(name=syntax.Word(text="join"), player=who) if (
                not isinstance(who, syntax.Name) or who.text == player or who.text not in players
            ):
                return True
    return any(_may_join(player, players, [*step.body, *step.otherwise]) for step in steps)


def check_player(name: str, players: Sequence[str], place: Place) -> None:
    if name not in players:
        mistake = unknown("player", name, players, place)
        mistake.notes = ("A scenario lists its players under `players:`.",)
        raise mistake


def bot_called(rules: Rules, written: Node) -> str | None:
    """None leaves the player to the scenario's steps."""
    if not isinstance(written, Scalar):
        raise Mistake("A player is played by one bot. Give its name.", written.place)
    name, known = rules.current("bots", written.text), rules.tree.mapping("bots").values
    if name in known:
        return name
    if name == "none":
        return None
    mistake = unknown("bot", name, known, written.place)
    shipped = " and ".join(pack for pack in shipped_packs() if pack.endswith("-bots"))
    advice = "" if mistake.suggestion else f" Add the bot's pack with `--pack`. Daybreak ships {shipped}."
    mistake.notes = (f"This is played on {' + '.join(rules.pack_names)}.{advice}",)
    raise mistake
