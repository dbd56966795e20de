"""Looking into running code: where it failed, and what the parts of an expression came to."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from daybreak.backends.python.linker import Stop, Unit, stack_of
from daybreak.language.checker import EXPRESSIONS, Checker
from daybreak.language.symbols import SymbolTable
from daybreak.model import ir, limits, syntax
from daybreak.model.ir import Code, Site
from daybreak.model.operations import FAILURES, Failure
from daybreak.model.problems import AlreadyReported, Mistake, Problem, Problems, Term
from daybreak.model.source import NOWHERE
from daybreak.model.types import ListOf
from daybreak.model.values import Value

_PLAIN = (syntax.Number, syntax.Duration, syntax.Time, syntax.Word, syntax.List)
_MOST_PARTS = 12
_MOST_TRIES = 40
_WIDEST_VALUE = 200


def diagnose(error: BaseException, symbols: SymbolTable) -> tuple[str, Problem]:
    """Whose code raised this, and an account of it. Call it before the step is undone."""
    stops = stack_of(error)
    if not stops and isinstance(error, Failure):  # the runtime's own chores have used up a step's work
        return "The engine", Problem(str(error), NOWHERE)
    if not stops:
        raise error
    terms = terms_of(stops[-1], symbols)
    callers = [(stop.site.owner.replace("The ", "the "), stop.site.place) for stop in stops[-2::-1]]
    way = [f"It was reached from {owner} at {place}." for owner, place in callers]
    cause = str(error) if isinstance(error, Failure) else "This divides by zero."
    return stops[0].site.owner, Problem(cause, stops[-1].site.place, (*map(str, terms), *way), terms=terms)


def terms_of(stop: Stop, symbols: SymbolTable) -> tuple[Term, ...]:
    """Each part of the site that says something and can be worked out."""
    found: dict[str, Term] = {}
    whole, nodes = stop.site.node, list(islice(_telling_parts(stop.site.node), _MOST_TRIES))
    for node in [whole, *nodes]:
        if isinstance(node, syntax.Call) and node.name.text == "all" and len(found) < _MOST_PARTS:
            found |= {term.text: term for term in _first_to_fail(_at(stop, node.arguments[0]), symbols)}
    known: dict[syntax.Node, tuple[str, Value]] = {}
    for node in nodes:
        part = _at(stop, node)
        if len({*found, *(text for text, _ in known.values())}) < _MOST_PARTS and (
            value := _value(part, symbols)
        ):
            known |= {node: (part.site.text, value)} if _says_more(part.site.text, value) else {}
    met = [clause for clause in _clauses(whole) if clause in known and known[clause][1].value is True]
    innocent = {node for clause in met for node in clause.walk()}
    for node, (text, value) in known.items():
        sums_up = isinstance(value.value, bool) and any(
            inner in known for inner in islice(node.walk(), 1, None)
        )
        is_to_blame = (node not in innocent and not sums_up) or (text in found and found[text].is_to_blame)
        shown = str(value)
        found[text] = Term(
            text, shown if len(shown) < _WIDEST_VALUE else f"{shown[:_WIDEST_VALUE]}...", is_to_blame
        )
    return tuple(found.values())


def _at(stop: Stop, node: syntax.Node) -> Stop:
    return stop._replace(site=replace(stop.site, node=node))


def _says_more(text: str, value: Value) -> bool:
    return bool(shown := str(value)) and shown.strip('"') != text.strip("\"'")


def _clauses(node: syntax.Node) -> list[syntax.Node]:
    if isinstance(node, syntax.Logic) and node.operator == "and":
        return [clause for side in node.children() for clause in _clauses(side)]
    return [node]


def _first_to_fail(stop: Stop, symbols: SymbolTable) -> tuple[Term, ...]:
    """The parts of a generator's condition, for the first item of which it is false."""
    if not isinstance(generator := stop.site.node, syntax.Generator):
        return ()
    loop, span, scope = generator.loop, (generator.start, generator.end), stop.site.scope
    fails: syntax.Node = syntax.Not(*span, generator.item)
    fails = syntax.Logic(*span, loop.condition, "and", fails) if loop.condition else fails
    search = syntax.Generator(*span, syntax.Name(*span, loop.variable.text), replace(loop, condition=fails))
    culprits = _value(_at(stop, search), symbols)
    if not (culprits and culprits.value and isinstance(culprits.type, ListOf)):
        return ()
    name, type = f"the first {loop.variable.text}", culprits.type.item
    bound = {**scope.variables, loop.variable.text: Code(ir.Variable(name, type, None), type)}
    inside = Site(stop.site.owner, generator.item, replace(scope, variables=bound))
    return terms_of(Stop(inside, {**stop.variables, name: culprits.value[0]}, stop.namespace), symbols)


def _value(stop: Stop, symbols: SymbolTable) -> Value | None:
    """It is checked afresh, as a function of the variables around it."""
    symbols = replace(symbols.extended(Problems()), instrumentation=None)
    checker, budget = Checker(symbols, "a part"), stop.namespace["budget"]
    checker.resume(stop.site.scope, stop.variables)
    try:
        function = symbols.definitions.add(checker.finish(checker.value(stop.site.node)))
        if function.traits.random:
            return None
        lookup = symbols.definitions.function
        missing = [lookup(name) for name in function.traits.calls if name not in stop.namespace]
        budget.left = limits.STEP_WORK // 100
        run = Unit([*missing, function], lookup).link(stop.namespace)[function.name]
        value = run(*(stop.variables[name] for name in function.parameters))
        budget.weigh(value)  # too large to write out is as good as unknown
        return Value(value, function.type)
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
