"""The `rules`, `tallies` and `invariants` sections: what follows from an event or a condition."""

from contextlib import suppress
from dataclasses import replace

from daybreak.language import effects, numbers, operators
from daybreak.language.annotations import check_key
from daybreak.language.checker import Checker
from daybreak.language.conversions import constant, convert
from daybreak.model import syntax, types
from daybreak.model.ir import Code, Function
from daybreak.model.problems import AlreadyReported, Mistake
from daybreak.model.program import Invariant, Rule, Watcher
from daybreak.model.types import EventType, Kind, ListOf, Slot, Stored
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import actions
from daybreak.packs.sections.draft import Context, Draft
from daybreak.packs.sections.ordering import in_running_order


def declare(d: Draft) -> None:
    for name, entry in d.definitions("tallies"):
        with d.attempt("tallies", name):
            field = Stored(d.holder(entry)[0], name.text, entry.text("seen_by", "all"), is_tally=True)
            d.define(f"tallies.{name.text}", name, _tally_slot, entry, key=f"state.{field.label}")
            d.add_member(field, name)


def build_rules(d: Draft) -> tuple[dict[EventType, list[Rule]], list[Watcher]]:
    heard: list[tuple[EventType, Rule]] = []
    watchers: list[Watcher] = []
    for name, entry in d.definitions("tallies"):
        heard += (
            pair for pairs in d.build(f"tallies.{name.text}", name, _tally, name, entry) for pair in pairs
        )
    for name, entry, events in in_running_order(d):
        label = f"rules.{name.text}"
        if "whenever" in entry:
            watchers += d.build(label, name, _watcher, name, entry)
        for event in events:
            heard += d.build(label, name, _handler, name, entry, event, part=f"on {event.text}")
    handlers: dict[EventType, list[Rule]] = {event: [] for event in d.declared.events.values()}
    for type, rule in heard:
        handlers[type].append(rule)
    return handlers, watchers


def build_invariants(d: Draft) -> list[Invariant]:
    return [
        invariant
        for name, entry in d.definitions("invariants")
        for invariant in d.build(f"invariants.{name.text}", name, _invariant, name, entry)
    ]


def _handler(d: Context, label: str, name: Scalar, entry: Entries, event: Scalar) -> tuple[EventType, Rule]:
    heard = _hear(d, checker := d.checker(label), event)
    actions.block(d, checker, entry, name)
    return _finish_handler(d, checker, name, heard)


def _hear(d: Context, checker: Checker, name: Scalar) -> EventType:
    """Make the event and each of its fields a name in the rule."""
    event = d.event(name)
    checker.mention(f"events.{event.name}", "hears")
    whole = checker.parameter("event", event)
    checker.trace("begin", checker.owner, whole)
    for position, field in enumerate(event.fields):
        value = None
        with suppress(AlreadyReported):
            value = checker.op(d.symbols.event_field(event, field), "field", whole, position)
            value = replace(value, defined_by=event.path_of(field))
        checker.bind(field, value)
    return event


def _finish_handler(
    d: Context, checker: Checker, name: Scalar, event: EventType, part: str = "on"
) -> tuple[EventType, Rule]:
    checker.seed_chance()
    function = d.finish(checker, part=f"{part} {event.name}")
    return event, Rule(checker.owner, name.place, function)


def _watcher(d: Context, label: str, name: Scalar, entry: Entries) -> Watcher:
    tester = d.checker(label)
    written, holding = entry.required("whenever", "what it waits for"), tester.new_list()
    with actions.repeated(tester, entry) as item:
        subject = item or tester.world()
        check_key(subject.type)
        variable = next(iter(tester.scope.variables), "the world")
        shown_present = _note_if_it_holds(d, tester, entry, subject, holding)
    if isinstance(subject.type, types.Quantity):
        with tester.at(tester.turn_to(written, "value")):
            tester.do("check_spread", Code(holding.node, ListOf(subject.type)))
    with d.problems.attempt(written.place):
        tester.forbid_chance(written)
    actor = d.checker(tester.owner)
    actor.trace("begin", actor.owner, actor.parameter(variable, subject.type, tester.homes.get(variable)))
    actor.assume(shown_present)
    actions.branches(d, actor, entry, name)
    actor.seed_chance()
    test = d.symbols.definitions.add(tester.finish(Code(holding.node, ListOf(subject.type)), "test"))
    one = _test_of_one(d, tester.owner, entry, moves=bool(test.traits.flowing))
    holder = subject.type if one and isinstance(subject.type, Kind) else d.declared.world
    return Watcher(
        actor.owner, name.place, d.finish(actor), test, one, d.forecasts(one or test, holder, written)
    )


def _note_if_it_holds(
    d: Context, tester: Checker, entry: Entries, subject: Code, holding: Code
) -> frozenset[str]:
    written = entry.required("whenever", "what it waits for")
    with tester.when(actions.condition(d, tester, written, actions.Lets(d, tester, entry))):
        tester.append(holding, subject)
        tester.trace("holds", tester.owner, subject)
        return tester.scope.present


def _test_of_one(d: Context, owner: str, entry: Entries, moves: bool) -> Function | None:
    tester, written = d.checker(owner), entry.scalar("for")
    loop = written and tester.turn_to(written, "loop")
    if not loop or loop.order or not isinstance(loop.source, syntax.Name):
        return None
    kind = d.declared.kinds.get(d.declared.current("state", loop.source.text))
    if not (kind and (kind.holds_things or moves)):
        return None
    subject = tester.parameter(loop.variable.text, kind, tester.place(loop.variable))
    holding = tester.new_list()
    with tester.when(
        tester.fit(loop.condition, types.SWITCH) if loop.condition else constant(tester, True, types.SWITCH)
    ):
        _note_if_it_holds(d, tester, entry, subject, holding)
    return d.finish(tester, Code(holding.node, ListOf(kind)), "test of one")


def _tally_slot(d: Context, _label: str, entry: Entries) -> Slot:
    written = entry.scalar("type")
    type = d.read_type(written) if written else types.WHOLE
    if written and (not isinstance(type, types.Quantity) or type.unit == "time"):
        raise Mistake(f"A tally adds up numbers or durations, not {type}.", written.place)
    return Slot(type, 0)


def _tally(d: Context, label: str, name: Scalar, entry: Entries) -> list[tuple[EventType, Rule]]:
    """A tally is a field with a small rule for each event that it counts or restarts on."""
    field = d.holder(entry)[0].members[name.text]
    if not isinstance(field, Stored) or not field.is_tally:
        raise AlreadyReported
    heard = []
    for written in entry.scalars("restart_when"):
        checker = d.checker(label)
        event = _hear(d, checker, written)
        _restart_tally(checker, field, written)
        heard.append(_finish_handler(d, checker, name, event, "restarts on"))
    for written in entry.scalars("when") or [entry.required("when", "which event it counts")]:
        checker = d.checker(label)
        event = _hear(d, checker, written)
        _add_to_tally(checker, field, name, entry)
        heard.append(_finish_handler(d, checker, name, event))
    return heard


def _restart_tally(checker: Checker, field: Stored, event: Scalar) -> None:
    holder = field.holder
    about = [code for code in checker.scope.variables.values() if code and code.type is holder]
    if not about and holder.name != "world":
        raise Mistake(
            f"`{event.text}` names no {holder}, so it cannot say whose tally restarts.", event.place
        )
    with checker.acting(checker.turn_to(event, "value")):
        record = about[0] if about else checker.world()
        effects.write(checker, record, field, constant(checker, 0, checker.symbols.type_of(field)))


def _add_to_tally(checker: Checker, field: Stored, name: Scalar, entry: Entries) -> None:
    type = checker.symbols.type_of(field)
    with actions.repeated(checker, entry) as item:
        record = checker.hold(item or checker.world())
        with checker.when(checker.condition(entry.scalar("if") or Scalar("true", name.place))):
            checker.mark("rule", name.place)
            node = checker.turn_to(entry.scalar("add") or Scalar("1", name.place), "value", inherits="1")
            with checker.acting(node):
                before = checker.read(type, record, field.attribute)
                total = convert(checker, operators.combine(checker, before, "+", node), type)
                effects.write(checker, record, field, effects.storable(checker, total))


def _invariant(d: Context, label: str, name: Scalar, entry: Entries) -> Invariant:
    checker = d.checker(label)
    if rising := entry.scalar("never_falls"):
        if "that" in entry or "for" in entry:
            raise Mistake("`never_falls` stands alone, with no `that` or `for`.", rising.place)
        value = checker.expression(rising)
        numbers.quantity(value)
        checker.forbid_chance(rising)
        return Invariant(checker.owner, rising.place, d.finish(checker, value), never_falls=True)
    that = entry.required("that", "what must always hold")
    with actions.repeated(checker, entry):
        checker.insist(checker.turn_to(that, "value", "true"), entry.text("about", "This must always hold."))
    checker.forbid_chance(that)
    return Invariant(checker.owner, name.place, d.finish(checker), never_falls=False)
