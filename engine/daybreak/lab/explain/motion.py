"""How a clock or a meter moved: its totals, and then each stretch with its reason."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, zip_longest

from daybreak.lab.explain import derivation
from daybreak.lab.explain.causes import chain, leading_to, tell_effect
from daybreak.lab.explain.derivation import Reason, name_of, rounded, shown
from daybreak.lab.explain.stretches import Course, Pushes, Stretch, Track
from daybreak.lab.explain.tracing import Effect
from daybreak.model import syntax
from daybreak.model.literals import Exact, show_duration
from daybreak.model.problems import plural
from daybreak.model.types import Clock, Member, Meter, Paced, leaders
from daybreak.model.values import Record
from daybreak.packs.ruleset import Rules

_FIRST_SCREEN = 8  # stretches, and lines of the totals
_FIRST_SCREEN_WRITES = 3  # at one moment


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
    name = f"{name_of(track.holder)}.{track.paced.name}"
    totals = _totals(rules, track, in_full=False)
    totals.reasons.append(Reason(f"Ask about `{name}` for each stretch."))
    return replace(totals, text=f"It goes by {name}. {totals.text}")


def tell(rules: Rules, track: Track, in_full: bool) -> Iterator[Reason]:
    """Newest first. The first screen gives the workings of each course once, and one chain of events."""
    yield _totals(rules, track, in_full)
    kept, most = [*reversed(track.stretches)], None if in_full else _FIRST_SCREEN
    worked_out: set[Course] = set()
    with_chain = True
    for stretch, earlier in islice(zip_longest(kept, kept[1:]), most):
        is_turn = not earlier or earlier.course != stretch.course
        yield _stretch(rules, stretch, is_turn, in_full, in_full or stretch.course not in worked_out)
        worked_out.add(stretch.course)
        writes = [*reversed(stretch.writes)][: None if in_full else _FIRST_SCREEN_WRITES]
        for write in writes:
            bound = "".join(f" (its {side})" for side, at in stretch.bounds.items() if at == write.new)
            change = f"{rounded(write.old)} → {rounded(write.new)}{bound}, by {_author(write.effect)}"
            yield tell_effect(rules, write.effect, change, in_full or with_chain)
            with_chain = False
        if untold := stretch.write_count - len(writes):
            yield Reason(f"Just before that: {plural(untold, 'more write')}.", role="heading")
    if untold := track.stretch_count - len(kept[:most]):
        yield Reason(f"Before that: {untold:,} more.", role="heading")


def _totals(rules: Rules, track: Track, in_full: bool) -> Reason:
    longest = sorted(track.totals.items(), key=lambda pair: -pair[1].length)
    ran = sum(total.length for course, total in longest if _runs(course))
    stood = sum(total.length for _, total in longest) - ran
    lines = []
    for course, total in longest:
        gain = f", and {'lost' if total.gain < 0 else 'gained'} {rounded(max(total.gain, -total.gain))}"
        times = f" in {total.count:,} stretches" if total.count > 1 else ""
        lines.append(
            Reason(f"{show_duration(total.length)}{times}: {_course(course)}{gain * bool(total.gain)}")
        )
    if not in_full and len(lines) > _FIRST_SCREEN:
        lines[_FIRST_SCREEN:] = [Reason(f"({len(lines) - _FIRST_SCREEN:,} shorter ones are left out)")]
    lines += [Reason(_pushed(track.paced, pushes), pushes.last.place) for pushes in track.pushes.values()]
    lengths = map(show_duration, (ran + stood, ran, stood))
    wording = "In {}, it ran for {} and stood still for {}."
    root = [track.paced, *leaders(track.paced.leader)][-1]
    if isinstance(root, Clock) and not root.runs_itself:  # so real time says little of how far it got
        wording = f"In {{}}, it moved only when a rule pushed {'it' if root is track.paced else root.label}."
    text = wording.format(*lengths)
    return Reason(text, rules.place_of(track.paced.reasons), lines, "heading", {"ran": ran, "stood": stood})


def _stretch(rules: Rules, stretch: Stretch, is_turn: bool, in_full: bool, with_workings: bool) -> Reason:
    first, last, moment = rounded(stretch.first), rounded(stretch.last), stretch.opening.moment
    moved = f"{first} → {last}" if first != last else f"at {last}"
    length = f"for {show_duration(stretch.length)}" if stretch.length else "just begun"
    reasons = [*_workings(rules, stretch)] if with_workings else []
    if is_turn and (stretch.trigger or not stretch.writes):
        reasons += _beginning(rules, stretch, in_full)
    for pushes in stretch.pushes.values():
        told = tell_effect(rules, pushes.last, "", in_full, with_terms=with_workings)
        latest = f"{'the last at' if pushes.count > 1 else 'at'} {pushes.last.moment.stamp}"
        reasons.append(replace(told, text=f"{_pushed(stretch.course[0].paced, pushes)}, {latest}"))
    facts = {
        "starts": moment.now,
        "ends": moment.now + stretch.length,
        "runs": _runs(stretch.course),
        "stopped_by": [*stretch.course[-1].stopped_by],
    }
    return Reason(f"{moment}, {length}: {moved}, {_course(stretch.course)}", None, reasons, "stretch", facts)


def _runs(course: Course) -> bool:
    """To follow a clock that only rules move is to run, since each push takes it along."""
    last = course[-1]
    return bool(last.rate) or (
        len(course) > 1 and isinstance(last.paced, Clock) and not last.paced.runs_itself
    )


def _course(course: Course) -> str:
    own, last = course[0], course[-1]
    if own.rests_at:
        return f"rested at its {own.rests_at}"
    if last is own and isinstance(own.paced, Clock) and not own.paced.runs_itself:
        return "only rules move it"
    if not _runs(course):
        leader = "" if last is own else f" with {last.paced.label}"
        no_rate = f"its {'speed' if isinstance(last.paced, Clock) else 'rate'} is 0"
        return f"stood still{leader} ({', '.join(last.stopped_by) or no_rate})"
    is_meter = isinstance(own.paced, Meter)
    amount = rounded(own.rate * own.per, signed=is_meter)
    if last is not own:
        return f"{amount} for each gain of world.{course[1].paced.name} ({_course(course[1:])})"
    if is_meter:
        return f"{amount} every {_duration(own.per)}"
    return f"one gain every {_duration(1 / Fraction(own.rate))}"


def _duration(milliseconds: Exact) -> str:
    exact = show_duration(milliseconds)
    return f"{show_duration(round(milliseconds))} or so" if "/" in exact and milliseconds > 1 else exact


def _workings(rules: Rules, stretch: Stretch) -> Iterator[Reason]:
    """The lines of the pack that settled the course: the reasons that held, the bound, or else the rate's."""
    deciding = stretch.course[0 if _runs(stretch.course) else -1]
    keys = [deciding.rests_at] if deciding.rests_at else ["every", "speed", "rate"]
    for (paced, key), line in stretch.lines.items():
        if paced is not deciding.paced:
            continue
        if key in keys and not deciding.stopped_by:
            text = f"{key}: {derivation.with_values(line)}"
            yield Reason(text, line.site.place, derivation.derive_whole(rules, line), "effect")
        elif key.startswith("stops_if.") and line.value:
            decision = [replace(reason, role="part") for reason in derivation.decision(rules, line)]
            is_plain = [reason.text for reason in decision] == [f"{line.site.text} is true"]
            details = decision[0].reasons if is_plain else decision
            yield Reason(f"{key}: {line.site.text}", line.site.place, details, "effect")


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


def _author(effect: Effect) -> str:
    return effect.author if effect.evaluation else "the engine, as its bounds or its sharing changed"


def _pushed(paced: Paced, pushes: Pushes) -> str:
    done, times = pushes.last.evaluation, f" {plural(pushes.count, 'time')}" * (pushes.count > 1)
    if done and isinstance(done.site.node, syntax.Restart):
        return f"restarted{times}, by {pushes.last.author}"
    is_meter = isinstance(paced, Meter)
    verb, total = "changed" if is_meter else "pushed", rounded(pushes.total, signed=is_meter)
    if pushes.through:
        verb = f"pushed with world.{pushes.through.name}"
    return f"{verb}{times}, {total}{' in all' * bool(times)}, by {_author(pushes.last)}"
