"""What a scenario's steps and a pack's bots share: sending a command, and letting time pass."""

from typing import Any

from daybreak.language import library, names, numbers
from daybreak.language.builder import Builder
from daybreak.language.conversions import convert
from daybreak.model import syntax, types
from daybreak.model.ir import Code
from daybreak.model.problems import Mistake, unknown
from daybreak.model.types import Kind, Type


def command_called(b: Builder, word: syntax.Word) -> str:
    name, known = b.declared.current("commands", word.text), b.declared.tables["commands"].rows
    if name not in known:
        raise unknown("command", name, known, b.place(word))
    b.refer(word, f"commands.{name}")
    return name


def with_types(
    b: Builder, command: str, call: syntax.Node, arguments: tuple[syntax.Node, ...]
) -> list[tuple[syntax.Node, Type]]:
    wanted = b.symbols.arguments_of(command)
    with b.at(call):
        library.check_count(command, list(wanted), arguments)
    return [(node, slot.type) for node, slot in zip(arguments, wanted.values(), strict=True)]


def argument(b: Builder, node: syntax.Node, type: Type) -> Any:
    """As a program would send it. A player or a thing goes by name, so one that does not exist is refused."""
    kinds = [option for option in types.options(type) if isinstance(option, Kind)]
    if b.declared.player in kinds and (name := player_named(b, node)):
        return name
    code = b.value(node, type)
    if kinds and code.type is types.TEXT:
        return code
    with b.at(node):
        if kinds and isinstance(code.type, types.Quantity):
            raise Mistake(f'{kinds[0].phrase.capitalize()} goes by its id, in quotes: "{b.quote(node)}".')
        code = convert(b, code, type)
    return b.op(types.INTERNAL, "to_json", code, type, True)


def player_named(b: Builder, node: syntax.Node) -> Code | None:
    name = names.cast_name(b, node.text) if isinstance(node, syntax.Name) else None
    if name and isinstance(node, syntax.Name) and node.text not in b.scope.variables:
        b.refer(node, f"players.{node.text}", b.declared.player)
    return name


def length(b: Builder, node: syntax.Node, advice_on_times: str) -> Code:
    """A real duration, or one that is drawn from a range of them."""
    if isinstance(node, syntax.Range):
        low, high = length(b, node.low, advice_on_times), length(b, node.high, advice_on_times)
        with b.at(node):
            ends = numbers.rounded(b, low, "ceil"), numbers.rounded(b, high, "floor")
            return library.drawn(b, types.MILLISECONDS, "pick_between", *ends)
    code = b.value(node, types.DURATION)
    with b.at(node):
        if code.type == types.TIME:
            raise Mistake(advice_on_times)
        return convert(b, code, types.DURATION)
