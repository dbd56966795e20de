"""The `procedures` section: named effects with arguments, which run in place."""

from daybreak.language import effects
from daybreak.language.typos import STEP_WORDS
from daybreak.model.ir import Function
from daybreak.model.problems import Mistake
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import actions, settings
from daybreak.packs.sections.draft import Context, Draft


def declare(d: Draft) -> None:
    for name, entry in d.definitions("procedures"):
        label = d.declared.procedures[name.text] = f"procedures.{name.text}"
        d.define(label, name, _procedure, name, entry)


def _procedure(d: Context, label: str, name: Scalar, entry: Entries) -> Function:
    """It has no stream of chance of its own, and draws from that of the rule that runs it."""
    if name.text in STEP_WORDS:
        raise Mistake(f"A line that starts with `{name.text}` already has a meaning. Choose another name.")
    checker = d.checker(label)
    checker.traits.acts = True
    for word, argument in d.well_named(entry.definitions("args")):
        slot = settings.read_slot(d, label, argument, "default")
        given = checker.parameter(word.text, slot.type, word.place)
        effects.check_bounds(checker, word.text, slot.type, (slot.least, slot.most), given)
    actions.block(d, checker, entry, name)
    return d.finish(checker)
