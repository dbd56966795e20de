"""The `meters` section. timing.py has what they share with clocks."""

import re

from daybreak.language import numbers
from daybreak.language.conversions import pair_of
from daybreak.model import types, values
from daybreak.model.ir import Code, Function
from daybreak.model.problems import Mistake
from daybreak.model.program import MeterRate
from daybreak.model.types import NUMBER, Meter, Slot
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.sections import settings, timing
from daybreak.packs.sections.draft import Context, Draft

_CROSSED = "A meter's `min` cannot be above its `max`."


def declare(d: Draft) -> None:
    for name, entry in d.definitions("meters"):
        with d.attempt("meters", name):
            meter = Meter(d.holder(entry)[0], name.text, entry.text("seen_by", "all"))
            d.define(meter.path, name, _slot, entry, key=f"state.{meter.label}")
            d.define(meter.path, name, timing.reasons, entry, key=meter.reasons)
            d.define(meter.path, name, _bounds, name, entry, key=meter.bounds)
            d.add_member(meter, name)
            if leader := entry.scalar("follows"):
                meter.leader = timing.clock_named(d, leader, [d.declared.world, meter.holder])


def build(d: Draft) -> list[MeterRate]:
    meters = d.definitions("meters")
    return [
        rate for name, entry in meters for rate in d.build(f"meters.{name.text}", name, _meter, name, entry)
    ]


def _slot(d: Context, label: str, entry: Entries) -> Slot:
    start, (_, variable) = entry.scalar("start"), d.holder(entry)
    if start and variable and re.search(rf"\b{re.escape(variable.text)}\.", start.text):
        advice = "Set it in a rule. Or give a `start` at or above its `max`, to which it is cut."
        raise Mistake("A meter's `start` is fixed at load, so it cannot read fields.", start.place, advice)
    return Slot(NUMBER, settings.read_value(d, label, start, NUMBER) if start else 0)


def _bounds(d: Context, label: str, name: Scalar, entry: Entries) -> Function:
    checker, bounds = d.checker(label), {}
    timing.holder_parameter(d, checker, entry)
    for key in ("min", "max"):
        if written := entry.scalar(key):
            bounds[key] = numbers.shortened(checker, checker.hold(checker.expression(written, NUMBER)))
            timing.forbid_chance_once(checker, written)
    least, most = (numbers.known_amount(bounds[key]) if key in bounds else None for key in ("min", "max"))
    if least is not None and most is not None and least > most:
        raise Mistake(_CROSSED, entry.values["min"].place)
    start = d.symbols.slot(timing.declared(d, name, entry, Meter)).start
    if fault := values.out_of_bounds(Slot(NUMBER, start, least, most), start):
        advice = "Give it a `start` between its bounds."
        raise Mistake(f"At its start, `{name.text}` {fault}", (entry.scalar("start") or name).place, advice)
    if len(bounds) == 2:
        with checker.at(checker.turn_to(entry.required("max", "its most"), "value")):
            checker.fail_if(checker.test("greater", *bounds.values()), _CROSSED)
    return d.finish(checker, pair_of(checker, bounds.get("min"), bounds.get("max")), "bounds")


def _meter(d: Context, label: str, name: Scalar, entry: Entries) -> MeterRate:
    meter = timing.declared(d, name, entry, Meter)
    if meter.sharing and meter.leader and meter.leader.holder is not d.declared.world:
        message = f"A meter in the row `{meter.sharing.name}` can only follow a clock of the world."
        raise Mistake(message, entry.values["follows"].place)
    rate, bounds = _rate(d, label, meter, entry), d.symbols.function(meter.bounds)
    d.symbols.body_of(bounds.name)
    forecasts = d.forecasts(rate, meter.holder, entry.scalar("rate") or name)
    forecasts += d.forecasts(bounds, meter.holder, entry.scalar("max") or entry.scalar("min") or name)
    return MeterRate(meter, rate, forecasts)


def _rate(d: Context, label: str, meter: Meter, entry: Entries) -> Function:
    checker, written, per = d.checker(label), entry.scalar("rate"), entry.scalar("per")
    holder = timing.holder_parameter(d, checker, entry)
    if not written:
        for key in ("per", "follows", "stops_if"):
            if key in entry:
                raise Mistake(f"`{key}` needs a `rate` beside it.", entry.keys[key].place)
        return d.finish(checker, numbers.exact(checker, 0, whole=True))
    if bool(per) == ("follows" in entry):
        advice = "`per: 1m` is a real minute. With `follows`, it moves at each gain of that clock."
        raise Mistake("A meter's `rate` takes one of `per` and `follows`.", (per or written).place, advice)
    timing.leave_if_stopped(checker, meter, holder)
    rate: Code = checker.hold(checker.expression(written, NUMBER))
    timing.forbid_chance_once(checker, written)
    period = per and timing.checked(
        checker, per, types.DURATION, "at_most", "A meter's `per` must be longer than zero."
    )
    with checker.at(checker.turn_to(written, "value")):
        return d.finish(checker, checker.op(NUMBER, "long_ratio", rate, period or 1))
