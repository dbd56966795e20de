"""An effect with its values filled in, and the way back from it to the step that set it off."""

from collections.abc import Iterator

from daybreak.lab.explain.derivation import Reason, derive_terms, shown, with_values
from daybreak.lab.explain.tracing import Cause, Effect, Evaluation
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules


def tell_effect(
    rules: Rules, effect: Effect, change: str, with_chain: bool, with_terms: bool = True
) -> Reason:
    text, done = f"{effect.moment}: {change}", effect.evaluation
    if not done:
        return Reason(text, None, [*chain(rules, effect.cause)], "write")
    quoted = Reason(_quoted(done), None, derive_terms(rules, done) if with_terms else [], "effect")
    return Reason(
        text, done.site.place, [quoted, *leading_to(rules, effect, with_chain, with_terms)], "write"
    )


def leading_to(rules: Rules, effect: Effect, with_chain: bool, with_terms: bool = True) -> Iterator[Reason]:
    yield from _calls(rules, effect, with_terms)
    if with_chain and (effect.cause.owner or effect.calls):
        yield from chain(rules, effect.cause)


def chain(rules: Rules, cause: Cause) -> Iterator[Reason]:
    """From a rule back to the command or the clock that set it all off."""
    while True:
        after = cause.after
        place = after.place if after else None
        if event := cause.event:
            source = f"emitted by {after.author}" if after else _engine_source(rules, event)
            yield Reason(f"on {shown(event, event._type)}, {source}", place, role="cause")
        elif cause.condition:
            turned = f", made so by {after.author}" if after else ""
            yield Reason(f"whenever {cause.condition.site.text}{turned}", place, role="cause")
        if not after:
            break
        yield from _calls(rules, after, with_terms=False)
        cause = after.cause
    if cause.trying:
        yield Reason(
            f"sent for {cause.trying[0]} by {cause.trying[1].name}", cause.trying[1].place, role="cause"
        )
    if step := cause.step:
        yield Reason(f"in the step {step.text}", step.written.place, role="cause")
    else:
        yield Reason("as the world was made", role="cause")


def _calls(rules: Rules, effect: Effect, with_terms: bool) -> Iterator[Reason]:
    """The terms of a call say where the arguments came from."""
    for call in effect.calls:
        caller = effect.cause if call is effect.calls[-1] else call.site.owner
        terms = derive_terms(rules, call) if with_terms else []
        yield Reason(f"called by {caller}: {with_values(call)}", call.site.place, terms, "cause")


def _engine_source(rules: Rules, event: Event) -> str:
    clocks = [f"clocks.{rate.clock.name}" for rate in rules.rates if rate.clock.fires is event._type]
    timers = [timer.name for timer in rules.timers if timer.fires is event._type]
    return f"fired by {' or '.join(clocks + timers) or 'the engine'}"


def _quoted(effect: Evaluation) -> str:
    """A tally has no effect to quote, only what it adds or the event that restarts it."""
    if not effect.site.owner.startswith("tallies."):
        return with_values(effect)
    if not effect.children:
        return f"restart_when: {effect.site.text}"
    return f"add: {effect.site.text}   →   {shown(effect.children[0].value, effect.children[0].type)}"
