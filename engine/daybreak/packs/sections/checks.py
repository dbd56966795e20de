"""The `checks` section: conditions on params and cells, which warn when they do not hold."""

from typing import Any

from daybreak.language import operators
from daybreak.language.conversions import pair_of
from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Place
from daybreak.model.types import Row
from daybreak.packs.nodes import Entries, Node, Scalar
from daybreak.packs.sections import actions
from daybreak.packs.sections.draft import Context, Draft


def build(d: Draft, top: str) -> None:
    """Their functions are no part of the program."""
    if d.problems.failed:
        return
    for name, entry in d.definitions("checks"):
        if name.place.source.pack == top or any(node.is_change for node in [entry, *entry.values.values()]):
            _check(d, name, entry)
        else:
            _check_leniently(d, name, entry)


def _check(d: Draft, name: Scalar, entry: Entries, *cures: str) -> None:
    label = f"checks.{name.text}"
    for failures, paths in d.build(label, name, _failures, entry):
        for subject, message in failures[: limits.MISTAKES + 1]:
            place = _culprit(d, paths, subject, entry.values["that"])
            d.problems.warn(message, place, f"This is {label}, at {name.place}.", *cures)


def _check_leniently(d: Draft, name: Scalar, entry: Entries) -> None:
    """A later pack may take away what a check reads, and has to load all the same."""
    definitions, problems = d.symbols.definitions, d.problems
    found, removal = Problems(), f"add `remove: [checks.{name.text}]` to your pack."
    definitions.problems = found
    try:
        _check(d, name, entry, f"If that is meant, {removal}")
    finally:
        definitions.problems = problems
    problems.spend(found.work, name.place)
    for warning in found.warnings:
        problems.add(warning)
    if found.failed and not found.lacked & d.problems.removals.names.keys():
        error = found.errors[0]
        d.problems.warn(
            f"checks.{name.text} is skipped. {error.message}", error.place, f"Mend it, or {removal}"
        )


def _failures(d: Context, label: str, entry: Entries) -> tuple[Any, set[str]]:
    """Each subject for which it does not hold with the message, and the paths that it reads."""
    checker = d.checker(label)
    that = entry.required("that", "what has to be true")
    message = entry.required("else", "what the designer is told when it is not")
    failures = checker.new_list()
    with actions.repeated(checker, entry) as subject:
        lets = actions.Lets(d, checker, entry)
        with checker.when(operators.negated(checker, actions.condition(d, checker, that, lets))):
            lets.bind_rest()
            failures = checker.append(failures, pair_of(checker, subject, d.message(checker, message)))
    if not checker.traits.is_constant:
        advice = "For what must hold in play, write an invariant."
        raise Mistake(
            "A check is made at load, so it can use nothing that changes in play.", that.place, advice
        )
    read = {path for path, _, _ in d.symbols.definitions.current.mentions}
    return d.evaluate(checker, checker.finish(failures)), read


def _culprit(d: Draft, paths: set[str], subject: Any, that: Node) -> Place:
    """A param that the check reads or a cell of its row, if one was changed. Otherwise the row."""
    d.problems.spend(10 * limits.ENTRY_WORK * len(d.declared.sections), that.place)
    read = [name for name in d.declared.names_in("params") if f"params.{name}" in paths]
    nodes = [d.tree.find(("params", name, "value")) for name in read]
    row = d.tree.find(tuple(subject.path.split("."))) if isinstance(subject, Row) else None
    nodes += row.values.values() if isinstance(row, Entries) else ()
    return next((node for node in nodes if node and node.is_change), row or that).place
