"""The `rules`, `tallies` and `invariants` sections: what follows from an event or a condition."""

from contextlib import suppress
from typing import Any

from daybreak.language import effects, numbers, operators
from daybreak.language.compiler import Compiler
from daybreak.language.conversions import constant, convert
from daybreak.language.program import Code, Function
from daybreak.language.symbols import check_key
from daybreak.model import syntax, types
from daybreak.model.problems import AlreadyReported, Mistake
from daybreak.model.types import EventType, ListOf, Slot, Stored
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.ruleset import Invariant, Rule, Watcher
from daybreak.packs.sections import actions
from daybreak.packs.sections.draft import Draft
from daybreak.packs.sections.ordering import in_running_order


def declare(d: Draft) -> None:
    for name, entry in d.definitions("tallies"):
        with d.compiling("tallies", name):
            slot = d.lazy(f"tallies.{name.text}", name, _tally_slot, entry)
            holder, _ = d.holder(entry)
            d.add_member(Stored(holder, name.text, entry.text("seen_by", "all"), slot, is_tally=True), name)


def build(d: Draft) -> None:
    d.rules.handlers = {event: [] for event in d.vocabulary.events.values()}
    for name, entry in d.definitions("tallies"):
        with d.compiling("tallies", name):
            _tally(d, name, entry)
    for name, entry, events in in_running_order(d):
        if "whenever" in entry:
            with d.compiling("rules", name) as compiler:
                d.rules.watchers.append(_watcher(d, compiler, name, entry))
        for event in events:
            with d.compiling("rules", name) as compiler:
                heard = _hear(d, compiler, event)
                actions.block(d, compiler, entry, name)
                _add_handler(d, compiler, name, heard)
    for name, entry in d.definitions("invariants"):
        with d.compiling("invariants", name) as compiler:
            d.rules.invariants.append(_invariant(d, compiler, name, entry))


def _hear(d: Draft, compiler: Compiler, name: Scalar) -> EventType:
    """Make the event and each of its fields a name in the rule."""
    event = d.event(name)
    compiler.mention(f"events.{event.name}", "hears")
    whole = compiler.parameter("event", event)
    compiler.trace("begin", compiler.owner, whole)
    for position, (field, type) in enumerate(event.fields.items()):
        value = None
        with suppress(AlreadyReported):
            value = Code(
                compiler.py("{}._values[{}]", whole, position), type.get(), defined_by=event.path_of(field)
            )
        compiler.bind(field, value)
    return event


def _add_handler(d: Draft, compiler: Compiler, name: Scalar, event: EventType, part: str = "on") -> None:
    compiler.seed_chance()
    function = d.finish(compiler, part=f"{part} {event.name}")
    d.rules.handlers[event].append(Rule(compiler.owner, name.place, function))


def _watcher(d: Draft, tester: Compiler, name: Scalar, entry: Entries) -> Watcher:
    written, holding = entry.required("whenever", "what it waits for"), tester.start("[]")
    with actions.repeated(tester, entry) as item:
        subject = item or tester.code(d.vocabulary.world, "world")
        check_key(subject.type)
        variable = next(iter(tester.scope.variables), "the world")
        shown_present = _note_if_it_holds(d, tester, entry, subject, holding)
    if isinstance(subject.type, types.Quantity):
        with tester.at(tester.turn_to(written, "value")):
            tester.emit("check_spread({})", holding)
    with d.problems.attempt(written.place):
        tester.forbid_drift(written)
    actor = d.compiler(tester.owner)
    actor.trace("begin", actor.owner, actor.parameter(variable, subject.type))
    actor.assume(shown_present)
    actions.branches(d, actor, entry, name)
    actor.seed_chance()
    test = tester.finish(Code(holding, ListOf(subject.type)), "test")
    d.rules.module.functions.append(test)
    return Watcher(actor.owner, name.place, d.finish(actor), test, _test_of_one(d, tester.owner, entry))


def _note_if_it_holds(
    d: Draft, tester: Compiler, entry: Entries, subject: Code, holding: Any
) -> frozenset[str]:
    written = entry.required("whenever", "what it waits for")
    with tester.when(actions.condition(d, tester, written, actions.Lets(d, tester, entry))):
        tester.emit("{}.append({})", holding, subject)
        tester.trace("holds", tester.owner, subject)
        return tester.scope.present


def _test_of_one(d: Draft, owner: str, entry: Entries) -> Function | None:
    tester, written = d.compiler(owner), entry.scalar("for")
    loop = written and tester.turn_to(written, "loop")
    if not loop or loop.order or not isinstance(loop.source, syntax.Name):
        return None
    kind = d.vocabulary.kinds.get(loop.source.text)
    if not (kind and kind.holds_things):
        return None
    subject, holding = tester.parameter(loop.variable.text, kind), tester.start("[]")
    with tester.when(
        tester.fit(loop.condition, types.SWITCH) if loop.condition else constant(tester, True, types.SWITCH)
    ):
        _note_if_it_holds(d, tester, entry, subject, holding)
    return d.finish(tester, Code(holding, ListOf(kind)), "test of one")


def _tally_slot(d: Draft, _label: str, entry: Entries) -> Slot:
    written = entry.scalar("type")
    type = d.vocabulary.read_type(written) if written else types.WHOLE
    if written and (not isinstance(type, types.Quantity) or type.unit == "time"):
        raise Mistake(f"A tally adds up numbers or durations, not {type}.", written.place)
    return Slot(type, 0)


def _tally(d: Draft, name: Scalar, entry: Entries) -> None:
    """A tally is a field with a small rule for each event that it counts or restarts on."""
    field = d.holder(entry)[0].members[name.text]
    if not isinstance(field, Stored) or not field.is_tally:
        raise AlreadyReported
    for written in entry.scalars("restart_when"):
        compiler = d.compiler(f"tallies.{name.text}")
        event = _hear(d, compiler, written)
        _restart_tally(compiler, field, written)
        _add_handler(d, compiler, name, event, "restarts on")
    for written in entry.scalars("when") or [entry.required("when", "which event it counts")]:
        compiler = d.compiler(f"tallies.{name.text}")
        event = _hear(d, compiler, written)
        _add_to_tally(compiler, field, name, entry)
        _add_handler(d, compiler, name, event)


def _restart_tally(compiler: Compiler, field: Stored, event: Scalar) -> None:
    holder = field.holder
    about = [code for code in compiler.scope.variables.values() if code and code.type is holder]
    if not about and holder.name != "world":
        raise Mistake(
            f"`{event.text}` names no {holder}, so it cannot say whose tally restarts.", event.place
        )
    with compiler.deed(compiler.turn_to(event, "value")):
        record = about[0] if about else compiler.code(holder, "world")
        effects.write(compiler, record, field, constant(compiler, 0, field.slot.get().type))


def _add_to_tally(compiler: Compiler, field: Stored, name: Scalar, entry: Entries) -> None:
    type = field.slot.get().type
    with actions.repeated(compiler, entry) as item:
        record = compiler.hold(item or compiler.code(field.holder, "world"))
        with compiler.when(compiler.condition(entry.scalar("if") or Scalar("true", name.place))):
            compiler.mark("rule", name.place)
            node = compiler.turn_to(entry.scalar("add") or Scalar("1", name.place), "value", inherits="1")
            with compiler.deed(node):
                before = compiler.code(type, "{}.{}", record, field.attribute)
                total = convert(compiler, operators.combine(compiler, before, "+", node), type)
                effects.write(compiler, record, field, effects.storable(compiler, total))


def _invariant(d: Draft, compiler: Compiler, name: Scalar, entry: Entries) -> Invariant:
    if rising := entry.scalar("never_falls"):
        if "that" in entry or "for" in entry:
            raise Mistake("`never_falls` stands alone, with no `that` or `for`.", rising.place)
        value = compiler.expression(rising)
        numbers.quantity(value)
        compiler.forbid_chance(rising)
        return Invariant(compiler.owner, rising.place, d.finish(compiler, value), never_falls=True)
    that = entry.required("that", "what must always hold")
    with actions.repeated(compiler, entry):
        compiler.insist(
            compiler.turn_to(that, "value", "true"), entry.text("about", "This must always hold.")
        )
    compiler.forbid_chance(that)
    return Invariant(compiler.owner, name.place, d.finish(compiler), never_falls=False)
