"""The way of a command: who sent it, the guards, its arguments, and then the pack's own code."""

from collections.abc import Sequence
from typing import Any

from daybreak.model import values
from daybreak.model.errors import Refused
from daybreak.model.names import id_fault
from daybreak.model.problems import Mistake, unknown
from daybreak.model.values import Event, JsonReader
from daybreak.packs.ruleset import Command
from daybreak.runtime.engine import Engine
from daybreak.runtime.state import BadId


def send(engine: Engine, sender: str, name: str, arguments: Sequence[Any]) -> list[Event]:
    """Arguments come as JSON's types."""
    command = engine.rules.commands.get(name) if isinstance(name, str) else None
    if command is None:
        raise Refused(unknown("command", str(name)[:100], engine.rules.commands).message, "unknown_command")
    if fault := id_fault(sender):
        raise Refused(fault, "bad_arguments")
    if len(arguments) != len(command.arguments):
        wanted = f"`{name}({', '.join(command.arguments)})` takes {len(command.arguments)}"
        raise Refused(f"{wanted}, and is given {len(arguments)}.", "bad_arguments")
    if name == "join":
        return engine.step(lambda: _join(engine, sender, command))
    return engine.step(lambda: _perform(engine, sender, command, arguments))


def disconnect_everyone(engine: Engine) -> None:
    """An action for one step, so that no rule sees a world with only some of them gone."""
    for player in engine.state.players.values():
        if player.players__online:
            engine.functions[engine.rules.commands["leave"].function.name](player)


def _join(engine: Engine, name: str, command: Command) -> None:
    player = engine.state.players.get(name)
    first_time = player is None
    engine.state.budget.spend(command.cost + 20 * len(engine.rules.vocabulary.player.members) * first_time)
    if first_time:
        player = engine.state.create(engine.rules.vocabulary.player, name)
        engine.ownership.welcome(player)
    engine.functions[command.function.name](player, first_time)


def _perform(engine: Engine, sender: str, command: Command, arguments: Sequence[Any]) -> None:
    player = engine.state.players.get(sender)
    if player is None or not player.players__online:
        raise Refused(f"{sender} is not connected.", "not_connected")
    if command.by == "admin" and not player.players__admin:
        raise Refused("Only an admin can do that.", "admin_only")
    row = engine.rules.vocabulary.tables["commands"].rows[command.name]
    engine.state.budget.spend(command.cost)
    for guard in command.guards:
        engine.functions[guard.name](player, row)
    given = _read_arguments(engine, command, arguments)
    engine.ownership.check_may_name(player, given)
    try:
        engine.functions[command.function.name](player, *given)
    except BadId as error:
        raise Refused(str(error), "bad_arguments") from None


def _read_arguments(engine: Engine, command: Command, arguments: Sequence[Any]) -> list[Any]:
    reader, given = JsonReader(engine.rules.vocabulary.day, engine.state.records), []
    for (name, slot), data in zip(command.arguments.items(), arguments, strict=True):
        try:
            given.append(value := reader.read(data, slot.type))
        except Mistake as mistake:
            message = mistake.message if mistake.missing else f"`{name}`: {mistake.message}"
            raise Refused(message, "bad_arguments") from None
        if fault := values.out_of_bounds(slot, value):
            raise Refused(f"`{name}` {fault}", "bad_arguments")
    return given
