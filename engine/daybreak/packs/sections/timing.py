"""The `clocks` and `timers` sections."""

from daybreak.language import numbers
from daybreak.language.compiler import Compiler
from daybreak.language.program import Code, Function
from daybreak.model import limits, types
from daybreak.model.problems import AlreadyReported, Mistake, unknown
from daybreak.model.types import Clock, Kind, ListOf, Maybe
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.ruleset import Rate, Timer
from daybreak.packs.sections.draft import Draft
from daybreak.packs.sections.events import check_fired_for


def declare(d: Draft) -> None:
    for name, entry in d.definitions("clocks"):
        with d.compiling("clocks", name):
            holder, _ = d.holder(entry)
            reasons = d.lazy(f"clocks.{name.text}", name, _reasons, entry)
            clock = Clock(
                holder,
                name.text,
                entry.text("seen_by", "all"),
                reasons,
                "every" in entry or "follows" in entry,
            )
            d.add_member(clock, name)
            if fires := entry.scalar("fires"):
                clock.fires = d.event(fires)
    for name, entry in d.definitions("clocks"):
        with d.compiling("clocks", name):
            if leader := entry.scalar("follows"):
                _follow(_declared(d, name, entry), _clock_named(leader, [d.vocabulary.world]), leader)


def build(d: Draft) -> None:
    check_started = d.tree.mapping("events").keys["started"]
    with d.problems.attempt(check_started.place):
        check_fired_for(d.vocabulary.events["started"], d.vocabulary.world, check_started)
    for name, entry in d.definitions("clocks"):
        with d.compiling("clocks", name) as compiler:
            clock = _declared(d, name, entry)
            _check_depth(clock)
            d.rules.rates.append(Rate(clock, _rate(d, compiler, clock, entry)))
            if clock.fires:
                compiler.mention(f"events.{clock.fires.name}", "emits")
                check_fired_for(clock.fires, clock.holder, entry.required("fires", "its event"))
    for name, entry in d.definitions("timers"):
        with d.compiling("timers", name) as compiler:
            d.rules.timers.append(_timer(d, compiler, entry))


def _declared(d: Draft, name: Scalar, entry: Entries) -> Clock:
    clock = d.holder(entry)[0].members.get(name.text)
    if not isinstance(clock, Clock):
        raise AlreadyReported
    return clock


def _own_name(written: Scalar) -> str:
    """`my_clock` and `world.my_clock` name the same thing."""
    return written.text.rpartition(".")[2]


def _clock_named(written: Scalar, holders: list[Kind]) -> Clock:
    clocks = {m.name: m for holder in holders for m in holder.members.values() if isinstance(m, Clock)}
    if _own_name(written) not in clocks:
        what = "clock" if len(holders) > 1 else "clock of the world"
        raise unknown(what, _own_name(written), clocks, written.place)
    return clocks[_own_name(written)]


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


def _holder_parameter(d: Draft, compiler: Compiler, entry: Entries) -> Code:
    holder, variable = d.holder(entry)
    return compiler.parameter(variable.text if variable else "the world", holder)


def _reasons(d: Draft, label: str, entry: Entries) -> Function:
    compiler = d.compiler(label)
    _holder_parameter(d, compiler, entry)
    reasons = compiler.start("[]")
    for name, written in d.well_named(entry.mapping("stops_if").pairs()):
        assert isinstance(written, Scalar)
        with d.problems.attempt(written.place, label):
            with compiler.when(compiler.condition(written)):
                compiler.mark("branch", written.place, name.text)
                compiler.emit("{}.append({})", reasons, name.text.replace("_", " "))
            _forbid_drift_once(compiler, written)
    return d.finish(compiler, Code(reasons, ListOf(types.TEXT)), "reasons")


def _forbid_drift_once(compiler: Compiler, written: Scalar) -> None:
    try:
        compiler.forbid_drift(written)
    finally:  # or the next line would be blamed as well
        compiler.traits.flowing, compiler.traits.random = "", False


def _rate(d: Draft, compiler: Compiler, clock: Clock, entry: Entries) -> Function:
    holder, every, speed = _holder_parameter(d, compiler, entry), entry.scalar("every"), entry.scalar("speed")
    if every and "follows" in entry:
        raise Mistake("A clock takes `every` or `follows`, not both. `speed` scales either.", every.place)
    if not clock.runs_itself:
        for key in ("speed", "stops_if"):
            if key in entry:
                raise Mistake(f"`{key}` needs an `every` or a `follows` beside it.", entry.keys[key].place)
        return d.finish(compiler, numbers.exact(compiler, 0, whole=True))
    compiler.emit("if {}: return 0", compiler.call(clock.reasons.get(), holder))
    rate = numbers.exact(compiler, 1, whole=True)
    if speed:
        rate = _checked(compiler, speed, types.NUMBER, "<", "A clock's speed cannot be below zero.")
    if every:
        period = _checked(
            compiler, every, types.DURATION, "<=", "A clock's `every` must be longer than zero."
        )
        rate = compiler.code(types.NUMBER, "ratio({}, {})", rate, period)
    return d.finish(compiler, rate)


def _checked(compiler: Compiler, written: Scalar, type: types.Quantity, bad: str, complaint: str) -> Code:
    node = compiler.turn_to(written, "value", inherits="1" if type is types.NUMBER else None)
    value = compiler.hold(compiler.fit(node, type))
    _forbid_drift_once(compiler, written)
    known = numbers.known_amount(value)
    if known is not None and (known < 0 or (known == 0 and bad == "<=")):
        raise Mistake(complaint, written.place)
    with compiler.at(node):
        compiler.emit(f"if {{}} {bad} 0: fail({{}})", value, complaint)
    return value


def _timer(d: Draft, compiler: Compiler, entry: Entries) -> Timer:
    holder, _ = d.holder(entry)
    at, fires = entry.required("at", "which field holds its moment"), entry.required("fires", "its event")
    fields = {field.name: field for field in holder.stored}
    if _own_name(at) not in fields:
        raise unknown(f"stored field of {holder.phrase}", _own_name(at), fields, at.place)
    field, written = fields[_own_name(at)], entry.scalar("clock")
    clock = _clock_named(written, [d.vocabulary.world, holder]) if written and written.text != "now" else None
    wanted = Maybe(types.WHOLE if clock else types.DURATION)
    if field.slot.get().type != wanted:
        reading = f"`{clock.name}`" if clock else "real time"
        raise Mistake(f"For a timer on {reading}, `{field.name}` needs the type `{wanted}`.", at.place)
    if twin := next((timer for timer in d.rules.timers if timer.field is field), None):
        raise Mistake(f"`{field.name}` already drives {twin.name}. Add a rule for its event.", at.place)
    event = d.event(fires)
    check_fired_for(event, holder, fires)
    compiler.mention(f"events.{event.name}", "emits")
    compiler.mention(f"state.{field.label}")
    return Timer(compiler.owner, field, clock, event)
