"""The `checks` section: conditions on params and cells, which warn when they do not hold."""

from typing import Any

from daybreak.language import operators
from daybreak.language.compiler import Compiler
from daybreak.language.program import Code, Module
from daybreak.model import limits, types
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Place
from daybreak.model.types import ListOf, Row
from daybreak.packs.nodes import Entries, Node, Scalar
from daybreak.packs.sections import actions
from daybreak.packs.sections.draft import Draft


def build(d: Draft) -> None:
    """They have a module of their own, so that no world links them, and coverage does not count them."""
    if d.problems.failed:
        return
    module = Module(d.problems, parent=d.rules.module)
    module.mentions = d.rules.module.mentions
    for name, entry in d.definitions("checks"):
        is_on_top = name.place.source.pack == d.rules.packs[-1].name
        if is_on_top or any(node.is_change for node in [entry, *entry.values.values()]):
            _check(d, module, name, entry)
        else:
            _check_leniently(d, module, name, entry)


def _check(d: Draft, module: Module, name: Scalar, entry: Entries, *cures: str) -> None:
    label = f"checks.{name.text}"
    with d.problems.attempt(name.place, label):
        failures = _failures(d, Compiler(d.vocabulary, module, label), entry)
        for subject, message in failures[: limits.MISTAKES + 1]:
            place = _culprit(d, label, subject, entry.values["that"])
            d.problems.warn(message, place, f"This is {label}, at {name.place}.", *cures)


def _check_leniently(d: Draft, module: Module, name: Scalar, entry: Entries) -> None:
    """A later pack may take away what a check reads, and has to load all the same."""
    found, removal = Problems(), f"add `remove: [checks.{name.text}]` to your pack."
    with d.reporting_to(found):
        _check(d, module, name, entry, f"If that is meant, {removal}")
    d.problems.spend(found.work, name.place)
    for warning in found.warnings:
        d.problems.add(warning)
    if found.failed and not found.lacked & d.problems.removed.keys():
        error = found.errors[0]
        d.problems.warn(
            f"checks.{name.text} is skipped. {error.message}", error.place, f"Mend it, or {removal}"
        )


def _failures(d: Draft, compiler: Compiler, entry: Entries) -> Any:
    """Each subject for which it does not hold, with the message."""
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
    return d.evaluate(compiler, compiler.finish(Code(failures, ListOf(types.TEXT))))


def _culprit(d: Draft, label: str, subject: Any, that: Node) -> Place:
    """A param that the check reads or a cell of its row, if one was changed. Otherwise the row."""
    d.problems.spend(10 * limits.ENTRY_WORK * len(d.vocabulary.params), that.place)
    mentions = d.rules.module.mentions
    read = [name for name in d.vocabulary.params if ("reads", label) in mentions.get(f"params.{name}", ())]
    nodes = [d.tree.find(("params", name, "value")) for name in read]
    row = d.tree.find(tuple(subject.path.split("."))) if isinstance(subject, Row) else None
    nodes += row.values.values() if isinstance(row, Entries) else ()
    return next((node for node in nodes if node and node.is_change), row or that).place
