"""Reads a type as a pack writes it, such as `map of crop to whole`."""

from daybreak.language.parser import parse
from daybreak.model import limits, syntax, types
from daybreak.model.problems import Mistake, unknown
from daybreak.model.program import Declarations
from daybreak.model.source import Snippet
from daybreak.model.types import Kind, Quantity, Table, Type


def read_type(snippet: Snippet, declared: Declarations) -> Type:
    type = _type(parse(snippet, "type"), snippet, declared.named_types)
    if type is types.NONE:
        raise Mistake("`none` is not a type by itself. Write one like `text or none`.", snippet.place)
    return type


def check_key(type: Type) -> None:
    if not (type in (types.TEXT, types.WHOLE, types.TIME) or isinstance(type, Table | Kind)):
        raise Mistake(f"A map's keys are rows, players, things, text, times or whole numbers, not {type}.")


def _type(node: syntax.Node, snippet: Snippet, named: dict[str, Type]) -> Type:
    try:
        match node:
            case syntax.ListType():
                return types.ListOf(_type(node.item, snippet, named))
            case syntax.MapType():
                check_key(key := _type(node.key, snippet, named))
                return types.MapOf(key, _type(node.item, snippet, named))
            case syntax.EitherType():
                return _either([_type(option, snippet, named) for option in node.options])
        assert isinstance(node, syntax.NamedType)
        return _named_type(node, named)
    except Mistake as mistake:
        mistake.place = mistake.place or snippet.locate(node.start, node.end)
        raise


def _named_type(node: syntax.NamedType, named: dict[str, Type]) -> Type:
    if node.name == "decimal":
        if node.places not in range(1, limits.DECIMAL_PLACES + 1):
            raise Mistake(f"Say how many places it keeps, from 1 to {limits.DECIMAL_PLACES}: `decimal(2)`.")
        return Quantity("number", "scaled", 10 ** int(node.places or 0))
    if node.name not in named:
        mistake = unknown("type", node.name, [*named, "decimal"])
        mistake.notes = (f"The basic types are {', '.join(list(types.BASIC)[:-1])} and decimal(2).",)
        raise mistake
    if node.places is not None:
        raise Mistake("Only `decimal` takes a number of places.")
    return named[node.name]


def _either(written: list[Type]) -> Type:
    real = [option for option in dict.fromkeys(written) if option is not types.NONE]
    groups = tuple(option for option in real if isinstance(option, Table | Kind))
    if not real or (len(real) > 1 and len(groups) < len(real)):
        raise Mistake("`or` joins tables, players and things, or adds `none` to any other type.")
    type = types.Either(groups) if len(real) > 1 else real[0]
    return types.Maybe(types.present(type)) if types.NONE in written else type
