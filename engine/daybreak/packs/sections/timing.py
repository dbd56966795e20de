"""The `clocks` and `timers` sections."""

from typing import TypeVar

from daybreak.language import numbers
from daybreak.language.checker import Checker
from daybreak.model import limits, types
from daybreak.model.ir import Code, Function
from daybreak.model.problems import AlreadyReported, Mistake, unknown
from daybreak.model.program import Rate, Timer
from daybreak.model.types import Clock, Kind, ListOf, Maybe, Paced
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections.draft import Context, Draft
from daybreak.packs.sections.events import check_fired_for

P = TypeVar("P", bound=Paced)


def declare(d: Draft) -> None:
    for name, entry in d.definitions("clocks"):
        with d.attempt("clocks", name):
            holder, _ = d.holder(entry)
            clock = Clock(
                holder, name.text, entry.text("seen_by", "all"), "every" in entry or "follows" in entry
            )
            d.define(f"clocks.{name.text}", name, reasons, entry, key=clock.reasons)
            d.add_member(clock, name)
            if fires := entry.scalar("fires"):
                clock.fires = d.event(fires)
    for name, entry in d.definitions("clocks"):
        with d.attempt("clocks", name):
            if leader := entry.scalar("follows"):
                _follow(declared(d, name, entry, Clock), clock_named(d, leader, [d.declared.world]), leader)


def build_rates(d: Draft) -> list[Rate]:
    started = d.tree.mapping("events").keys["started"]
    with d.problems.attempt(started.place):
        check_fired_for(d, d.declared.events["started"], d.declared.world, started)
    clocks = d.definitions("clocks")
    return [
        rate for name, entry in clocks for rate in d.build(f"clocks.{name.text}", name, _clock, name, entry)
    ]


def _clock(d: Context, label: str, name: Scalar, entry: Entries) -> Rate:
    clock, checker = declared(d, name, entry, Clock), d.checker(label)
    _check_depth(clock)
    function = _rate(d, checker, clock, entry)
    written = entry.scalar("speed") or entry.scalar("every") or name
    rate = Rate(clock, function, d.forecasts(function, clock.holder, written))
    if clock.fires:
        checker.mention(f"events.{clock.fires.name}", "emits")
        check_fired_for(d, clock.fires, clock.holder, entry.required("fires", "its event"))
    return rate


def build_timers(d: Draft) -> list[Timer]:
    timers: list[Timer] = []
    for name, entry in d.definitions("timers"):
        with d.attempt("timers", name):
            timers.append(_timer(d, d.checker(f"timers.{name.text}"), entry, timers))
    return timers


def declared(d: Context, name: Scalar, entry: Entries, sort: type[P]) -> P:
    member = d.holder(entry)[0].members.get(name.text)
    if not isinstance(member, sort):
        raise AlreadyReported
    return member


def _own_name(written: Scalar) -> str:
    """`my_clock` and `world.my_clock` name the same thing."""
    return written.text.rpartition(".")[2]


def clock_named(d: Context, written: Scalar, holders: list[Kind]) -> Clock:
    clocks = {m.name: m for holder in holders for m in holder.members.values() if isinstance(m, Clock)}
    if (name := d.declared.current("clocks", _own_name(written))) not in clocks:
        raise unknown("clock" if len(holders) > 1 else "clock of the world", name, clocks, written.place)
    d.refer(written, clocks[name].path)
    return clocks[name]


def _follow(clock: Clock, leader: Clock, written: Scalar) -> None:
    chain = [clock, leader]
    while chain[-1] is not clock and chain[-1].leader:
        chain.append(chain[-1].leader)
    if chain[-1] is clock:
        circle = " -> ".join(link.name for link in chain)
        raise Mistake(f"These clocks follow each other in a circle: {circle}.", written.place)
    clock.leader = leader


def _check_depth(clock: Clock | None) -> None:
    for _ in range(limits.CLOCK_DEPTH + 1):
        if not (clock := clock and clock.leader):
            return
    raise Mistake(f"Clocks follow one another more than {limits.CLOCK_DEPTH} deep here.")


def holder_parameter(d: Context, checker: Checker, entry: Entries) -> Code:
    holder, variable = d.holder(entry)
    if not variable:
        return checker.parameter("the world", holder)
    place = entry.required("for", "whose it is").locate(variable.start, variable.end)
    return checker.parameter(variable.text, holder, place)


def reasons(d: Context, label: str, entry: Entries) -> Function:
    checker = d.checker(label)
    holder_parameter(d, checker, entry)
    found = checker.new_list()
    for name, written in d.well_named(entry.mapping("stops_if").pairs()):
        assert isinstance(written, Scalar)
        with d.problems.attempt(written.place, label):
            with checker.when(checker.condition(written)):
                checker.mark("branch", written.place, name.text)
                checker.append(found, name.text.replace("_", " "))
            forbid_chance_once(checker, written)
    return d.finish(checker, Code(found.node, ListOf(types.TEXT)), "reasons")


def forbid_chance_once(checker: Checker, written: Scalar) -> None:
    try:
        checker.forbid_chance(written)
    finally:  # or the next line would be blamed as well
        checker.traits.random = False


def _rate(d: Context, checker: Checker, clock: Clock, entry: Entries) -> Function:
    holder, every, speed = holder_parameter(d, checker, entry), entry.scalar("every"), entry.scalar("speed")
    if every and "follows" in entry:
        raise Mistake("A clock takes `every` or `follows`, not both. `speed` scales either.", every.place)
    if not clock.runs_itself:
        for key in ("speed", "stops_if"):
            if key in entry:
                raise Mistake(f"`{key}` needs an `every` or a `follows` beside it.", entry.keys[key].place)
        return d.finish(checker, numbers.exact(checker, 0, whole=True))
    leave_if_stopped(checker, clock, holder)
    rate = numbers.exact(checker, 1, whole=True)
    if speed:
        rate = checked(checker, speed, types.NUMBER, "less", "A clock's speed cannot be below zero.")
    if every:
        period = checked(
            checker, every, types.DURATION, "at_most", "A clock's `every` must be longer than zero."
        )
        rate = checker.op(types.NUMBER, "ratio", rate, period)
    return d.finish(checker, rate)


def leave_if_stopped(checker: Checker, paced: Paced, holder: Code) -> None:
    found = checker.call(checker.symbols.function(paced.reasons), holder)
    with checker.only_if(checker.test("greater", checker.op(types.WHOLE, "length", found), 0)):
        checker.leave(0)


def checked(checker: Checker, written: Scalar, type: types.Quantity, bad: str, complaint: str) -> Code:
    node = checker.turn_to(written, "value", inherits="1" if type is types.NUMBER else None)
    value = checker.hold(checker.fit(node, type))
    forbid_chance_once(checker, written)
    known = numbers.known_amount(value)
    if known is not None and (known < 0 or (known == 0 and bad == "at_most")):
        raise Mistake(complaint, written.place)
    with checker.at(node):
        checker.fail_if(checker.test(bad, value, 0), complaint)
    return value


def _timer(d: Context, checker: Checker, entry: Entries, others: list[Timer]) -> Timer:
    holder, _ = d.holder(entry)
    at, fires = entry.required("at", "which field holds its moment"), entry.required("fires", "its event")
    fields = {field.name: field for field in holder.stored}
    if (name := d.declared.current(f"state.{holder.section}", _own_name(at))) not in fields:
        raise unknown(f"stored field of {holder.phrase}", name, fields, at.place)
    field, written = fields[name], entry.scalar("clock")
    d.refer(at, ".".join(field.keys))
    clock = clock_named(d, written, [d.declared.world, holder]) if written and written.text != "now" else None
    wanted = Maybe(types.WHOLE if clock else types.DURATION)
    if d.symbols.type_of(field) != wanted:
        reading = f"`{clock.name}`" if clock else "real time"
        raise Mistake(f"For a timer on {reading}, `{field.name}` needs the type `{wanted}`.", at.place)
    if twin := next((timer for timer in others if timer.field is field), None):
        raise Mistake(f"`{field.name}` already drives {twin.name}. Add a rule for its event.", at.place)
    event = d.event(fires)
    check_fired_for(d, event, holder, fires)
    checker.mention(f"events.{event.name}", "emits")
    checker.mention(f"state.{field.label}")
    return Timer(checker.owner, field, clock, event)
