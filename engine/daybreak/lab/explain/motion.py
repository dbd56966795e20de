"""Why a clock stood still or took as long as it did: its totals, and then each stretch with its reason."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import prod

from daybreak.lab.explain import derivation
from daybreak.lab.explain.causes import chain, leading_to, tell_effect
from daybreak.lab.explain.derivation import Reason, name_of, shown
from daybreak.lab.explain.stretches import Course, Pushes, Stretch, Track
from daybreak.lab.explain.tracing import Evaluation
from daybreak.model import syntax
from daybreak.model.literals import Exact, show_duration, show_number
from daybreak.model.problems import plural
from daybreak.model.types import Clock, Member
from daybreak.model.values import Record
from daybreak.packs.ruleset import Rules

_FIRST_SCREEN = 8  # stretches, and lines of the totals


def driving(rules: Rules, record: Record, member: Member) -> list[tuple[Record, Clock]]:
    """The record's own clocks whose event leads to a write of this field, by rules, emits and calls."""
    heard: dict[str, list[str]] = {}
    for event, listeners in rules.handlers.items():
        for rule in listeners:
            heard.setdefault(rule.name, []).append(f"events.{event.name}")
    reached, waiting = set(), [f"state.{member.label}"]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            mentions = rules.mentions.get(path, ())
            waiting += [owner for verb, owner in mentions if verb in ("writes", "emits", "runs")]
            waiting += heard.get(path, ())
    clocks = (rate.clock for rate in rules.rates if rate.clock.holder is member.holder)
    return [(record, clock) for clock in clocks if f"clocks.{clock.name}" in reached]


def summary(rules: Rules, track: Track) -> Reason:
    """For a value that goes by it."""
    name = f"{name_of(track.holder)}.{track.clock.name}"
    totals = _totals(rules, track, in_full=False)
    totals.reasons.append(Reason(f"Ask about `{name}` for each stretch."))
    return replace(totals, text=f"It goes by {name}. {totals.text}")


def tell(rules: Rules, track: Track, in_full: bool) -> Iterator[Reason]:
    """Newest first. The first screen gives the workings of each course once."""
    yield _totals(rules, track, in_full)
    stretches, worked_out = [*reversed(track.entries)][: None if in_full else _FIRST_SCREEN], set()
    for stretch in stretches:
        yield _stretch(rules, stretch, in_full, in_full or stretch.course not in worked_out)
        worked_out.add(stretch.course)
    if untold := track.entry_count - len(stretches):
        yield Reason(f"Before that: {untold:,} more.", role="heading")


def _totals(rules: Rules, track: Track, in_full: bool) -> Reason:
    longest = sorted(track.totals.items(), key=lambda pair: -pair[1].length)
    ran = sum(total.length for course, total in longest if _rate(course))
    stood = sum(total.length for _, total in longest) - ran
    lines = []
    for course, total in longest:
        gain = f", and gained {show_number(total.gain)}" if _rate(course) else ""
        times = f" in {total.count:,} stretches" if total.count > 1 else ""
        lines.append(Reason(f"{show_duration(total.length)}{times}: {_course(course)}{gain}"))
    if not in_full and len(lines) > _FIRST_SCREEN:
        lines[_FIRST_SCREEN:] = [Reason(f"({len(lines) - _FIRST_SCREEN:,} shorter ones are left out)")]
    lines += [Reason(_pushed(pushes), pushes.last.place) for pushes in track.pushes.values()]
    text = "In {}, it ran for {} and stood still for {}.".format(
        *map(show_duration, (ran + stood, ran, stood))
    )
    return Reason(text, rules.place_of(track.clock.reasons), lines, "heading", {"ran": ran, "stood": stood})


def _stretch(rules: Rules, stretch: Stretch, in_full: bool, with_workings: bool) -> Reason:
    first, last, moment = show_number(stretch.first), show_number(stretch.last), stretch.opening.moment
    moved = f"{first} → {last}" if first != last else f"at {last}"
    length = f"for {show_duration(stretch.length)}" if stretch.length else "just begun"
    text = f"{moment}, {length}: {moved}, {_course(stretch.course)}"
    reasons = [*_workings(rules, stretch)] if with_workings else []
    reasons += _beginning(rules, stretch, in_full)
    for pushes in stretch.pushes.values():
        told = tell_effect(rules, pushes.last, "", in_full, with_terms=with_workings)
        latest = "the last at" if pushes.count > 1 else "at"
        reasons.append(replace(told, text=f"{_pushed(pushes)}, {latest} {pushes.last.moment.stamp}"))
    facts = {
        "starts": moment.now,
        "ends": moment.now + stretch.length,
        "runs": bool(_rate(stretch.course)),
        "stopped_by": [*stretch.course[-1].stopped_by],
    }
    return Reason(text, None, reasons, "stretch", facts)


def _rate(course: Course) -> Exact:
    """For each millisecond."""
    return prod(pace.rate for pace in course)


def _course(course: Course) -> str:
    own, last = course[0], course[-1]
    if rate := _rate(course):
        if len(course) == 1:
            return f"one gain every {_duration(1 / Fraction(rate))}"
        leader = f"world.{course[1].clock.name} ({_course(course[1:])})"
        return f"{show_number(own.rate)} for each gain of {leader}"
    why = ", ".join(last.stopped_by) or ("its speed is 0" if last.clock.runs_itself else "only rules move it")
    return f"stood still ({why})" if last is own else f"stood still with world.{last.clock.name} ({why})"


def _duration(milliseconds: Fraction) -> str:
    exact = show_duration(milliseconds)
    return f"{show_duration(round(milliseconds))} or so" if "/" in exact else exact


def _workings(rules: Rules, stretch: Stretch) -> Iterator[Reason]:
    """The lines of the pack that settled the course: the reasons that held, or else the rate's."""
    deciding = stretch.course[0] if _rate(stretch.course) else stretch.course[-1]
    for (clock, key), line in stretch.lines.items():
        if clock is not deciding.clock:
            continue
        if not key.startswith("stops_if."):
            yield _line(rules, key, line)
        elif line.value:
            decision = [replace(reason, role="part") for reason in derivation.decision(rules, line)]
            is_plain = [reason.text for reason in decision] == [f"{line.site.text} is true"]
            details = decision[0].reasons if is_plain else decision
            yield Reason(f"{key}: {line.site.text}", line.site.place, details, "effect")


def _line(rules: Rules, key: str, line: Evaluation) -> Reason:
    text = f"{key}: {derivation.with_values(line)}"
    return Reason(text, line.site.place, derivation.derive_whole(rules, line), "effect")


def _beginning(rules: Rules, stretch: Stretch, in_full: bool) -> Iterator[Reason]:
    cause = stretch.opening.cause
    if stretch.trigger:
        record, member, write = stretch.trigger
        value = shown(write.new, rules.type_of(member))
        text = f"{name_of(record)}.{member.name} became {value}, by {write.effect.author}"
        yield Reason(text, write.effect.place, role="cause")
        if in_full and write.effect.cause.owner:
            yield from leading_to(rules, write.effect, with_chain=True)
            return
    yield from chain(rules, cause)


def _pushed(pushes: Pushes) -> str:
    done, times = pushes.last.evaluation, f" {plural(pushes.count, 'time')}" * (pushes.count > 1)
    if done and isinstance(done.site.node, syntax.Restart):
        return f"restarted{times}, by {pushes.last.author}"
    return f"pushed{times}, {show_number(pushes.total)}{' in all' * bool(times)}, by {pushes.last.author}"
