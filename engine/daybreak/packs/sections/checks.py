"""The `checks` section: conditions on params and cells, which warn when they do not hold."""

from typing import Any

from daybreak.language import inspection, operators, types
from daybreak.language.compiler import Compiler
from daybreak.language.problems import Mistake, Problems
from daybreak.language.program import Code, Module
from daybreak.language.types import ListOf, Row
from daybreak.packs.nodes import Entries, Node, Scalar
from daybreak.packs.sections import actions
from daybreak.packs.sections.draft import Draft


def build(d: Draft) -> None:
    """They have a module of their own, so that a world never runs them, and no tool counts what they read."""
    if d.problems.failed:
        return
    module = Module(d.problems, parent=d.rules.module)
    for name, entry in d.definitions("checks"):
        label, is_on_top = f"checks.{name.text}", name.place.source.pack == d.rules.packs[-1].name
        # A pack that changes what a check reads has to load all the same, so there the check lapses.
        is_own = is_on_top or any(node.is_change for node in [entry, *entry.values.values()])
        problems = d.problems if is_own else Problems()
        with d.reporting_to(problems), problems.attempt(name.place, label):
            for subject, message in _failures(d, Compiler(d.vocabulary, module, label), entry):
                culprit = next(iter(_edits(d, module, label, subject, name)), entry.values["that"])
                cure = f"If that is meant, add `remove: [{label}]` to your pack."
                problems.warn(message, culprit.place, f"This is {label}, at {name.place}.", cure)
        if not is_own:
            _pass_on(problems, d.problems, label)


def _failures(d: Draft, compiler: Compiler, entry: Entries) -> Any:
    that = entry.required("that", "what has to be true")
    message = entry.required("else", "what the designer is told when it is not")
    failures = compiler.start("[]")
    with actions.repeated(compiler, entry) as subject:
        lets = actions.Lets(d, compiler, entry)
        with compiler.when(operators.negated(compiler, actions.condition(d, compiler, that, lets))):
            lets.bind_rest()
            compiler.emit("{}.append(({}, {}))", failures, subject, d.message(compiler, message))
    if not compiler.traits.is_constant:
        advice = "For what must hold in play, write an invariant."
        raise Mistake(
            "A check is made at load, so it can use nothing that changes in play.", that.place, advice
        )
    try:
        return compiler.evaluate(compiler.finish(Code(failures, ListOf(types.TEXT))))
    except inspection.FAILURES as error:
        raise inspection.as_mistake(error, d.vocabulary) from None


def _edits(d: Draft, module: Module, label: str, subject: Any, check: Scalar) -> list[Node]:
    """The params that a check reads and the cells of its row, where someone else has set them."""
    read = [
        name for name in d.vocabulary.params if ("reads", label) in module.mentions.get(f"params.{name}", ())
    ]
    nodes = [d.tree.find(("params", name, "value")) for name in read]
    if isinstance(subject, Row) and isinstance(row := d.tree.find(tuple(subject.path.split("."))), Entries):
        nodes += row.values.values()
    return [node for node in nodes if node and node.place.source.pack != check.place.source.pack]


def _pass_on(found: Problems, problems: Problems, label: str) -> None:
    for warning in found.warnings:
        problems.add(warning)
    for error in found.errors[:1]:
        if not found.lacked & problems.removed.keys():
            problems.warn(
                f"{label} is skipped. {error.message}", error.place, f"Mend it, or add `remove: [{label}]`."
            )
