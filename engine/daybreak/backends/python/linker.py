"""Compiles functions once, links them anew for each world, and finds where in a pack one failed."""

import ast
import traceback
from collections.abc import Callable, Iterable, Mapping
from types import CodeType, FunctionType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from daybreak.backends.python.generator import Generator, Spot
from daybreak.backends.python.operators import NAMES
from daybreak.model.ir import Function, Site

Lookup = Callable[[str], Function]

# Nodes that may be inlined, in one function and in all. Loading has not paid for compiling them.
_ROOM, _UNIT_ROOM = 1_000, 50_000


class _Compiled(NamedTuple):
    code: CodeType
    constants: dict[str, Any]
    inlined: list[Function]


# A load after an edit shares most of its functions with the one before.
_compiled: WeakKeyDictionary[Function, _Compiled] = WeakKeyDictionary()


class Unit:
    """Some functions, ready to be linked. `lookup` finds those that they call."""

    def __init__(
        self,
        functions: Iterable[Function],
        lookup: Lookup,
        query: Function | None = None,
        inlines: bool = True,
    ) -> None:
        self._codes: dict[str, CodeType] = {}
        self._constants = dict(NAMES)
        room = _UNIT_ROOM * inlines
        for function in functions:
            compiled = _compiled.get(function)
            if not compiled or [lookup(callee.name) for callee in compiled.inlined] != compiled.inlined:
                generator = Generator(lookup, min(room, _ROOM), function is query)
                compiled = _compiled[function] = _compile(function, generator)
                room -= min(room, _ROOM) - generator.room
            self._codes[function.name] = compiled.code
            self._constants |= compiled.constants

    def link(self, names: Mapping[str, Any]) -> dict[str, Any]:
        """The functions by name, among all else that they can reach."""
        namespace = {**names, **self._constants}
        for name, code in self._codes.items():
            namespace[name] = FunctionType(code, namespace)
        return namespace


def _compile(function: Function, generator: Generator) -> _Compiled:
    module = compile(ast.Module([generator.function(function)], []), "<rules>", "exec")
    code = next(constant for constant in module.co_consts if isinstance(constant, CodeType))
    return _Compiled(code, generator.constants | {_spots_of(code): generator.spots}, generator.inlined)


def _spots_of(code: CodeType) -> str:
    return f"the spots of {code.co_name}"


def source_of(function: Function, lookup: Lookup) -> str:
    """For reading. Some of its names are none that Python's parser would take."""
    return ast.unparse(Generator(lookup, _ROOM).function(function))


class Stop(NamedTuple):
    """Where a function stood, the values of its variables, and what it was linked to."""

    site: Site
    variables: dict[str, Any]
    namespace: dict[str, Any]


def stack_of(error: BaseException) -> list[Stop]:
    """Outermost first, with a stop for each function that was inlined too."""
    stops: list[Stop] = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        spots, held, known = frame.f_globals.get(_spots_of(frame.f_code)), frame.f_locals, len(stops)
        spot: Spot | None = spots[line] if spots and line else None
        while spot:
            variables = {name: held[own] for name, own in spot.frame.names.items() if own in held}
            stops.insert(known, Stop(spot.site, variables, frame.f_globals))
            spot = spot.frame.caller
    return stops
