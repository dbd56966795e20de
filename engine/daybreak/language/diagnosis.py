"""Looking into running code: where it failed, and what the parts of an expression came to."""

import ast
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from types import FrameType
from typing import Any

from daybreak.language.compiler import EXPRESSIONS, Compiler
from daybreak.language.program import Code, Module, Site, caller_variable
from daybreak.language.symbols import Constant, SymbolTable
from daybreak.language.templates import located
from daybreak.model import limits, syntax, values
from daybreak.model.operations import Failure
from daybreak.model.problems import AlreadyReported, Mistake, Problem
from daybreak.model.source import NOWHERE
from daybreak.model.types import ListOf

FAILURES = (Failure, ZeroDivisionError)

_PLAIN = (syntax.Number, syntax.Duration, syntax.Time, syntax.Word, syntax.List)
_MOST_PARTS = 12
_MOST_TRIES = 40
_WIDEST_VALUE = 200


def diagnose(error: BaseException, vocabulary: SymbolTable) -> tuple[str, Problem]:
    """Whose code raised this, and an account of it. Call it before the step is undone."""
    frames = [
        (frame, site)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if "site_at" in frame.f_globals
        for site in _sites_in(frame, line)
    ]
    if not frames and isinstance(error, Failure):  # the runtime's own chores have used up a step's work
        return "The engine", Problem(str(error), NOWHERE)
    if not frames:
        raise error
    (_, outermost), (frame, site) = frames[0], frames[-1]
    notes = [f"{text} is {value}" for text, value in parts(site, vocabulary, frame.f_globals, frame.f_locals)]
    notes += [f"It was reached from {caller.owner} at {caller.place}." for _, caller in frames[-2::-1]]
    cause = str(error) if isinstance(error, Failure) else "This divides by zero."
    return outermost.owner, Problem(cause, site.place, tuple(notes))


def as_mistake(error: BaseException, vocabulary: SymbolTable) -> Mistake:
    """For code that fails while its pack loads."""
    _, problem = diagnose(error, vocabulary)
    return Mistake(problem.message, problem.place, *problem.notes)


def _sites_in(frame: FrameType, line: int) -> list[Site]:
    """Where a frame stands, outermost first: several places, if it is inside a formula that was inlined."""
    if not line:
        return []
    site = frame.f_globals["site_at"](line)
    return [*_sites_in(frame, frame.f_locals.get(caller_variable(site.owner), 0)), site]


def parts(
    site: Site, vocabulary: SymbolTable, namespace: Mapping[str, Any], variables: Mapping[str, Any]
) -> list[tuple[str, str]]:
    """The text and value of each part of the site that says something and can be worked out."""
    found: dict[str, str] = {}
    nodes = list(islice(_telling_parts(site.node), _MOST_TRIES))
    for node in [site.node, *nodes]:
        if isinstance(node, syntax.Call) and node.name.text == "all" and len(found) < _MOST_PARTS:
            found |= _first_to_fail(replace(site, node=node.arguments[0]), vocabulary, namespace, variables)
    for node in nodes:
        part = replace(site, node=node)
        if len(found) < _MOST_PARTS and (value := evaluate(part, vocabulary, namespace, variables)):
            shown = values.write(value.value, value.type)
            if shown and shown.strip('"') != part.text.strip("\"'"):
                found[part.text] = shown if len(shown) < _WIDEST_VALUE else f"{shown[:_WIDEST_VALUE]}..."
    return list(found.items())


def _first_to_fail(
    site: Site, vocabulary: SymbolTable, namespace: Mapping[str, Any], variables: Mapping[str, Any]
) -> list[tuple[str, str]]:
    """The parts of a generator's condition, for the first item of which it is false."""
    if not isinstance(generator := site.node, syntax.Generator):
        return []
    loop, span = generator.loop, (generator.start, generator.end)
    fails: syntax.Node = syntax.Not(*span, generator.item)
    fails = syntax.Logic(*span, loop.condition, "and", fails) if loop.condition else fails
    search = syntax.Generator(*span, syntax.Name(*span, loop.variable.text), replace(loop, condition=fails))
    culprits = evaluate(replace(site, node=search), vocabulary, namespace, variables)
    if not (culprits and culprits.value and isinstance(culprits.type, ListOf)):
        return []
    name = f"the first {loop.variable.text}"
    bound = {
        **site.scope.variables,
        loop.variable.text: Code(located(ast.Name(name, ast.Load()), 0), culprits.type.item),
    }
    inside = Site(site.owner, generator.item, replace(site.scope, variables=bound))
    return parts(inside, vocabulary, namespace, {**variables, name: culprits.value[0]})


def evaluate(
    site: Site, vocabulary: SymbolTable, namespace: Mapping[str, Any], variables: Mapping[str, Any]
) -> Constant | None:
    module = Module()
    compiler = Compiler(vocabulary, module, "a part")
    compiler.scope = site.scope
    try:
        function = compiler.finish(compiler.value(site.node))
        if function.traits.random:
            return None
        module.functions.append(function)
        namespace["budget"].left = limits.STEP_WORK // 100
        value = module.link({**namespace, **variables})[function.name]()
        namespace["budget"].weigh(value)  # too large to write out is as good as unknown
        return Constant(value, function.type)
    except (Mistake, AlreadyReported, NameError, *FAILURES):
        return None  # a loop's own variable, a bare word, or the very part that fails


def _telling_parts(node: syntax.Node) -> Iterator[syntax.Node]:
    for child in node.children():
        is_summed_up = (
            isinstance(child, syntax.Generator) and isinstance(node, syntax.Call) and node.name.text == "all"
        )
        if type(child) in EXPRESSIONS and not isinstance(child, _PLAIN) and not is_summed_up:
            yield child
        if not (isinstance(child, syntax.Field) and isinstance(child.base, syntax.Field | syntax.Call)):
            yield from _telling_parts(child)
