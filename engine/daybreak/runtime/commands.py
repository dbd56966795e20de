"""The way of a command: who sent it, the guards, its arguments, and then the pack's own code."""

from collections.abc import Sequence
from typing import Any

from daybreak.model import values
from daybreak.model.errors import Refused
from daybreak.model.names import id_fault
from daybreak.model.operations import BadId
from daybreak.model.problems import Mistake, unknown
from daybreak.model.program import Command
from daybreak.model.values import Event, JsonReader
from daybreak.runtime.engine import Engine


def send(engine: Engine, sender: str, name: str, arguments: Sequence[Any]) -> list[Event]:
    """Arguments come as JSON's types."""
    command = _command(engine, sender, name, arguments)
    return engine.step(lambda: _perform(engine, sender, command, arguments, only_checks=False))


def check(engine: Engine, sender: str, name: str, arguments: Sequence[Any] | None) -> Refused | None:
    try:
        command = _command(engine, sender, name, arguments)
        if arguments is None:
            engine.rehearse(lambda: _guard(engine, sender, command))
        else:
            engine.rehearse(lambda: _perform(engine, sender, command, arguments, only_checks=True))
    except Refused as refusal:
        return refusal.with_traceback(None)
    return None


def disconnect_everyone(engine: Engine) -> None:
    """An action for one step, so that no rule sees a world with only some of them gone."""
    for player in engine.state.players.values():
        if player.players__online:
            engine.functions[engine.rules.commands["leave"].function.name](False, player)


def _command(engine: Engine, sender: str, name: str, arguments: Sequence[Any] | None) -> Command:
    rules = engine.rules
    command = isinstance(name, str) and (
        rules.commands.get(name) or rules.commands.get(rules.current("commands", name))
    )
    if not command:
        mistake = unknown("command", str(name)[:100], rules.commands)
        raise Refused(mistake.message, "unknown_command", mistake.suggestion)
    if fault := id_fault(sender):
        raise Refused(fault, "bad_arguments")
    if arguments is not None and len(arguments) != len(command.arguments):
        wanted = f"`{name}({', '.join(command.arguments)})` takes {len(command.arguments)}"
        raise Refused(f"{wanted}, and is given {len(arguments)}.", "bad_arguments")
    return command


def _perform(
    engine: Engine, sender: str, command: Command, arguments: Sequence[Any], only_checks: bool
) -> None:
    player, given = (
        _join(engine, sender, command)
        if command.name == "join"
        else _admit(engine, sender, command, arguments)
    )
    try:
        engine.functions[command.function.name](only_checks, player, *given)
    except BadId as error:
        if command.name == "join":  # which has no arguments to blame
            raise
        raise Refused(str(error), "bad_arguments") from None


def _join(engine: Engine, name: str, command: Command) -> tuple[Any, list[Any]]:
    player = engine.state.players.get(name)
    first_time = player is None
    engine.state.budget.spend(command.cost + 20 * len(engine.rules.player.members) * first_time)
    if first_time:
        player = engine.state.create(engine.rules.player, name)
        engine.ownership.welcome(player)
    return player, [first_time]


def _admit(engine: Engine, sender: str, command: Command, arguments: Sequence[Any]) -> tuple[Any, list[Any]]:
    player, given = _guard(engine, sender, command), _read_arguments(engine, command, arguments)
    engine.ownership.check_may_name(player, given)
    return player, given


def _guard(engine: Engine, sender: str, command: Command) -> Any:
    """Gives the player."""
    player = engine.state.players.get(sender)
    if player is None or not (player.players__online or command.while_away):
        raise Refused(
            f"{sender} {'has never joined' if command.while_away else 'is not connected'}.", "not_connected"
        )
    if command.by == "admin" and not player.players__admin:
        raise Refused("Only an admin can do that.", "admin_only")
    row = engine.rules.tables["commands"].rows[command.name]
    engine.state.budget.spend(command.cost)
    for guard in command.guards:
        engine.functions[guard.function.name](player, row)
    return player


def _read_arguments(engine: Engine, command: Command, arguments: Sequence[Any]) -> list[Any]:
    reader, given = JsonReader(engine.rules.day, engine.state.records, engine.rules.current), []
    for (name, slot), data in zip(command.arguments.items(), arguments, strict=True):
        try:
            given.append(value := reader.read(data, slot.type))
        except Mistake as mistake:
            message = mistake.message if mistake.missing else f"`{name}`: {mistake.message}"
            raise Refused(message, "bad_arguments", mistake.suggestion) from None
        if fault := values.out_of_bounds(slot, value):
            raise Refused(f"`{name}` {fault}", "bad_arguments")
    return given
