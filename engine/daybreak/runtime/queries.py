"""Expressions and effects that come from outside the packs, compiled for one world."""

from collections.abc import Callable
from typing import Any, NoReturn

from daybreak.language import diagnosis
from daybreak.language.compiler import Compiler
from daybreak.language.program import Code, Function, Module
from daybreak.model import limits, types
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Snippet
from daybreak.model.types import Quantity
from daybreak.runtime.engine import Engine


def compile_query(engine: Engine, text: str) -> Callable[[], Any]:
    """One plain function that gives JSON's types, with no wrapper to pay for at each call."""

    def build(compiler: Compiler, snippet: Snippet) -> Function:
        guarded = compiler.emit("try: pass\nexcept Exception as error: explain(error)")
        with compiler.into(guarded.body):
            compiler.emit("return {}", _as_json(compiler, compiler.expression(snippet)))
            compiler.waive_light_payments()
        compiler.forbid_chance(snippet)
        if compiler.traits.metered:
            with compiler.into([]) as refill:
                compiler.emit("budget.left = {}", limits.STEP_WORK)
            guarded.body[:0] = refill
        return compiler.finish()

    return _compile(engine, text, "expression", build)


def compile_effect(engine: Engine, text: str) -> Callable[[], None]:
    def build(compiler: Compiler, snippet: Snippet) -> Function:
        compiler.effect(snippet)
        compiler.seed_chance()
        return compiler.finish()

    return _compile(engine, text, "effect", build)


def link(engine: Engine, module: Module) -> dict[str, Any]:
    def explain(error: Exception) -> NoReturn:
        if isinstance(error, diagnosis.FAILURES):
            raise engine.explain(error) from None
        raise error

    return module.link({**engine.functions, "explain": explain})


def _compile(
    engine: Engine, text: str, what: str, build: Callable[[Compiler, Snippet], Function]
) -> Callable[[], Any]:
    if not isinstance(text, str):
        raise TypeError(f"An {what} is given as text, and this is {text!r}.")
    problems, snippet = Problems(), Snippet.standalone(engine.rules.spellings.of_text(text), what)
    module = Module(problems, parent=engine.rules.module)
    compiler = Compiler(engine.rules.vocabulary, module, f"The {what}")
    with problems.attempt(snippet.place):
        try:
            module.functions.append(build(compiler, snippet))
        except Mistake as mistake:
            if mistake.missing in engine.state.players:
                mistake.message = f'Outside a scenario, a player is written `players["{mistake.missing}"]`.'
            raise
    problems.raise_errors()
    function: Callable[[], Any] = link(engine, module)[module.functions[-1].name]
    return function


def _as_json(compiler: Compiler, code: Code) -> Any:
    type = code.type
    if type in (types.TEXT, types.SWITCH):
        return code
    if isinstance(type, Quantity) and type.unit != "time" and type.form != "ratio":
        if type.scale == 1:
            return code
        return compiler.py("{0} / {1} if {0} % {1} else {0} // {1}", compiler.hold(code), type.scale)
    return compiler.py("to_json({}, {})", code, compiler.embed(type))
