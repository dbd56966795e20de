"""Why a value is what it is after a scenario, and why a rule did or did not run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from daybreak.lab.explain.derivation import Reason, Workings, deciding, filled_in, name_of, shown, with_values
from daybreak.lab.explain.tracing import Cause, Deed, Part, Reading, RuleLog, Tracer, Write
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.model import syntax, types, values
from daybreak.model.errors import RuleError
from daybreak.model.problems import Mistake, PackError, Problems, plural, unknown
from daybreak.model.source import Snippet
from daybreak.model.types import Clock, Member, Stored
from daybreak.model.values import Record
from daybreak.packs.modules import Module
from daybreak.packs.nodes import Entries
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Cancel

_FIRST_SCREEN = 3  # writes or runs; only the newest comes with its chain of events
_FIRST_SCREEN_FIELDS = 6


@dataclass(frozen=True)
class Explanation:
    reasons: list[Reason]  # the first is the answer
    value: Any  # as JSON; for a rule, how often it ran
    failures: list[Failure]
    is_cut_short: bool


def explain(
    scenario: Scenario, question: str, in_full: bool = False, cancel: Cancel | None = None
) -> Explanation:
    """The scenario has to be loaded with a `Tracer` as its instrumentation. Raises `PackError`."""
    explainer = _Explainer(scenario, in_full, cancel)
    snippet, problems = Snippet.standalone(question.strip(), "expression"), Problems()
    with problems.attempt(snippet.place):
        rule = _rule_named(scenario, snippet.text)
        reasons, value = explainer.rule(*rule) if rule else explainer.value(snippet)
    problems.raise_errors()
    return Explanation(reasons, value, explainer.performance.result.failures, explainer.is_cut_short)


def _rule_named(scenario: Scenario, text: str) -> tuple[str, Entries] | None:
    rules, name = scenario.rules.tree.mapping("rules"), text.removeprefix("rules.")
    command, vocabulary = text.removeprefix("commands."), scenario.rules
    if command in scenario.rules.commands and not (command in rules or vocabulary.has_value(command)):
        advice = (
            f"`daybreak run` shows each use and refusal, and `daybreak show commands.{command}` its rules."
        )
        raise Mistake(
            f"`{command}` is a command. Ask about a value that it changes, or a rule.", None, advice
        )
    if name != text and name not in rules:
        raise unknown("rule", name, rules.values)
    is_a_value = name == text and vocabulary.has_value(name)
    return (name, rules.mapping(name)) if name in rules and not is_a_value else None


class _Explainer:
    def __init__(self, scenario: Scenario, in_full: bool, cancel: Cancel | None) -> None:
        tracer = scenario.rules.instrumentation
        assert isinstance(tracer, Tracer)
        self.scenario, self.rules, self.tracer, self.in_full = scenario, scenario.rules, tracer, in_full
        self.performance = Runner(scenario, cancel)
        self.workings = Workings(scenario.rules)
        self.is_cut_short = False

    def _play(self) -> None:
        self.tracer.follow(self.performance)
        for _, failure in self.performance.steps():
            self.tracer.forget_open()
            if failure and failure.is_fatal:
                break

    def _few(self, items: list[Any], count: int = _FIRST_SCREEN) -> list[Any]:
        self.is_cut_short |= not self.in_full and len(items) > 1
        return items if self.in_full else items[:count]

    # A value

    def value(self, snippet: Snippet) -> tuple[list[Reason], Any]:
        module = Module(self.rules, Problems(), self.scenario.cast)
        try:
            function = module.expression(snippet)
        except Mistake as mistake:
            if mistake.missing == snippet.text:
                known = [*self.rules.tree.mapping("rules").values, *self.rules.value_names()]
                raise unknown("rule or value", snippet.text, known) from None
            raise
        self._play()
        self.performance.simulation.link(module)
        try:
            value = self.performance.simulation.run(function)
        except RuleError as error:
            raise PackError([error.problem]) from None
        assert self.tracer.latest
        return self._account(self.tracer.latest), values.to_json(value, function.type)

    def _account(self, part: Part) -> list[Reason]:
        answer, fields = replace(self.workings.of(part), role="answer"), list(part.fields_read())
        for event in (part.value, *(inner.value for inner in part.parts[:1])):
            if isinstance(event, values.Event) and (deed := self.tracer.emitter_of(event)):
                by = deed.cause.owner or "the scenario"
                answer.reasons += self._computed_field(deed, event, part)
                return [answer, self._deed(deed, f"`{event.name}` was emitted by {by}", True, True)]
        entry = part.parts[1].value if _is_entry_of_a_field(part) else None
        whole = part if entry is None else part.parts[0]
        if whole.field in fields:
            assert whole.field
            return [answer, *self._history(*whole.field, entry)]
        lasts = [
            self._last_write(record, member) for record, member in self._few(fields, _FIRST_SCREEN_FIELDS)
        ]
        return [answer, *([Reason("The fields that it reads", None, lasts, "heading")] if lasts else [])]

    def _computed_field(self, emit: Deed, event: values.Event, asked: Part) -> list[Reason]:
        """The workings of an event's field that has an `is`, as they were when it was emitted."""
        node = asked.site.node
        if not (emit.part and isinstance(node, syntax.Field)):
            return []
        owner = f"events.{event.name}.{node.name.text}"
        found = [part for part in emit.part.parts if part.site.owner == owner]
        return [replace(self.workings.of(part), place=part.site.place) for part in found]

    def _writes(self, record: Record, member: Member, key: Any = None) -> list[Write]:
        """Newest first. The engine redraws a clock at every change of rate, and that is left out."""
        writes = reversed(self.tracer.writes[record, member.attribute])
        if isinstance(member, Clock):
            return [write for write in writes if write.deed.part]
        return [write for write in writes if key is None or write.old.get(key) != write.new.get(key)]

    def _history(self, record: Record, member: Member, key: Any) -> Iterator[Reason]:
        writes, cell = self._writes(record, member, key), (record, member.attribute)
        for turn, write in enumerate(told := self._few(writes)):
            change = self._change(write, member, key)
            yield self._deed(write.deed, change, with_terms=True, with_chain=self.in_full or turn == 0)
        dropped = self.tracer.write_counts[cell] - len(self.tracer.writes[cell])
        if untold := len(writes) - len(told) + dropped:
            yield Reason(f"Before that: {plural(untold, 'more write')}.", role="heading")
        else:
            yield self._origin(record, member, key)

    def _last_write(self, record: Record, member: Member) -> Reason:
        label = f"{name_of(record)}.{member.name}"
        if writes := self._writes(record, member):
            change = f"{label}: {self._change(writes[0], member, None)}"
            return self._deed(writes[0].deed, change, self.in_full, self.in_full)
        origin = self._origin(record, member, None)
        return replace(origin, text=f"{label}: {origin.text}", role="write")

    def _origin(self, record: Record, member: Member, key: Any) -> Reason:
        if not isinstance(member, Stored):
            place = self.rules.tree.mapping("clocks").keys[member.name].place
            return Reason("It is a clock, and started at 0.", place, role="heading")
        writes = self.tracer.writes[record, member.attribute]
        start = _value_of(
            self.rules, writes[0].old if writes else getattr(record, member.attribute), member, key
        )
        births = self.tracer.writes[record, record.type.exists]
        if births and births[0].deed.part:
            change = f"created with {start}, by {births[0].deed.cause.owner or 'the scenario'}"
            return self._deed(births[0].deed, change, with_terms=True, with_chain=self.in_full or not writes)
        declared = self.rules.tree.mapping("state").mapping(member.holder.section).mapping(member.name)
        written = declared.scalar("start")
        source = f", from `start: {written.text}`" if written and written.text != start else ""
        return Reason(
            f"It started as {start}{source}.", self.rules.place_of(f"state.{member.label}"), role="heading"
        )

    def _change(self, write: Write, member: Member, key: Any) -> str:
        deed = write.deed
        by = deed.cause.owner or ("the scenario" if deed.part else "the engine")
        if not isinstance(member, Stored):
            return f"moved by {by}"
        if sharing := member.sharing:
            flips = self.tracer.writes[self.performance.engine.world, sharing.flag]
            for flip in (flip for flip in flips if flip.deed is deed):
                by += f", as ownership.{sharing.name} {'merged' if flip.new else 'split'}"
        for timer in (timer for timer in self.rules.timers if timer.field is member and not deed.part):
            by = f"{timer.name}, as it fired"
        old, new = (_value_of(self.rules, held, member, key) for held in (write.old, write.new))
        return f"{old} → {new}, by {by}"

    def _deed(self, deed: Deed, change: str, with_terms: bool, with_chain: bool) -> Reason:
        text = f"{deed.moment}: {change}"
        if not deed.part:
            return Reason(text, None, self._chain(deed.cause), "write")
        effect = Reason(_as_done(deed.part), role="effect")
        effect.reasons = self.workings.of_terms(deed.part) if with_terms else []
        chain = self._chain(deed.cause) if with_chain and deed.cause.owner else []
        return Reason(text, deed.part.site.place, [effect, *chain], "write")

    def _chain(self, cause: Cause) -> list[Reason]:
        """From a rule back to the command or the clock that set it all off."""
        links = []
        while True:
            after = cause.after
            by = (after.cause.owner or "the scenario") if after else ""
            place = after.part.site.place if after and after.part else None
            if event := cause.event:
                source = f"emitted by {by}" if after else self._engine_source(event)
                links.append(Reason(f"on {shown(event, event._type)}, {source}", place, role="cause"))
            elif cause.condition:
                turned = f", made so by {by}" if after else ""
                links.append(Reason(f"whenever {cause.condition.site.text}{turned}", place, role="cause"))
            if not after:
                break
            cause = after.cause
        if step := cause.step:
            return [*links, Reason(f"in the step {step.text}", step.written.place, role="cause")]
        return [*links, Reason("as the world was made", role="cause")]

    def _engine_source(self, event: values.Event) -> str:
        clocks = [f"clocks.{rate.clock.name}" for rate in self.rules.rates if rate.clock.fires is event._type]
        timers = [timer.name for timer in self.rules.timers if timer.fires is event._type]
        return f"fired by {' or '.join(clocks + timers) or 'the engine'}"

    # A rule

    def rule(self, name: str, entry: Entries) -> tuple[list[Reason], Any]:
        conditions: list[Snippet] = [
            found for key in ("whenever", "if", "for") if (found := entry.scalar(key))
        ]
        log = self.tracer.rule = RuleLog(f"rules.{name}", conditions)
        self._play()
        ran = f"ran {plural(log.run_count, 'time')}" if log.run_count else "never ran"
        reasons = [
            Reason(f"{log.name} {ran}", self.rules.tree.mapping("rules").keys[name].place, role="answer")
        ]
        for turn, (moment, cause, reading) in enumerate(self._few(list(reversed(log.runs)), 2)):
            tests = [part for part in (cause.condition, reading and reading.part) if part]
            details = [reason for part in tests for reason in self._decision(part)]
            chain = self._chain(cause) if self.in_full or turn == 0 else []
            reasons.append(Reason(f"{moment}: it ran{_for_whom(tests)}", None, details + chain, "write"))
        for reading in self._few(_distinct_refusals(log)):
            text = f"{reading.moment}: it did not run{_for_whom([reading.part])}"
            reasons.append(Reason(text, None, self._decision(reading.part), "write"))
        if len(reasons) == 1:
            reasons.append(self._never_asked(log, entry))
        return reasons, log.run_count

    def _decision(self, condition: Part) -> list[Reason]:
        if condition.type is not types.SWITCH:
            return []
        reasons = []
        for part in deciding(condition):
            reason = self.workings.of(part)
            if filled_in(part) != part.site.text and not isinstance(
                part.site.node, syntax.Call | syntax.Field
            ):
                reason.text = f"{reason.text}   →   {filled_in(part)}"
            reasons.append(replace(reason, place=reason.place or part.site.place, role="effect"))
        return reasons

    def _never_asked(self, log: RuleLog, entry: Entries) -> Reason:
        if (loop := entry.scalar("for")) and (log.started or "whenever" in entry):
            return Reason(f"`for: {loop.text}` found nothing to go through.", loop.place, role="write")
        events = [
            e.name for e, heard in self.rules.handlers.items() if any(r.name == log.name for r in heard)
        ]
        emitters = [
            Reason(f"`{event}` is emitted by {owner}")
            for event in events
            for verb, owner in sorted(self.rules.mentions.get(f"events.{event}", ()))
            if verb == "emits"
        ]
        text = f"It waits for `{'` or `'.join(events)}`, which never happened."
        return Reason(text, None, emitters or [Reason("Nothing emits that.")], "write")


def _as_done(effect: Part) -> str:
    """A tally has no effect to quote, only what it adds or the event that restarts it."""
    if not effect.site.owner.startswith("tallies."):
        return with_values(effect)
    if not effect.parts:
        return f"restart_when: {effect.site.text}"
    return f"add: {effect.site.text}   →   {shown(effect.parts[0].value, effect.parts[0].type)}"


def _is_entry_of_a_field(part: Part) -> bool:
    is_index = isinstance(part.site.node, syntax.Index)
    return is_index and isinstance(part.parts[0].type, types.MapOf) and part.parts[0].field is not None


def _value_of(rules: Rules, held: Any, field: Stored, key: Any) -> str:
    """What a field holds, or with a key that one entry of it."""
    type = rules.type_of(field)
    if key is None or not isinstance(type, types.MapOf):
        return shown(held, type)
    entry = held.get(key, types.empty_value(type.item))
    return "none" if entry is types.REQUIRED else shown(entry, type.item)


def _distinct_refusals(log: RuleLog) -> list[Reading]:
    """Newest first, with one for each subject and each part that decided."""
    found: dict[tuple[str, syntax.Node], Reading] = {}
    for reading in reversed(log.readings):
        if reading.part.value is False:
            found.setdefault((_for_whom([reading.part]), deciding(reading.part)[0].site.node), reading)
    return list(found.values())


def _for_whom(conditions: list[Part]) -> str:
    """The players and things that the conditions were given, as opposed to those that they went through."""
    given: dict[str, None] = {}
    waiting = [(condition, condition.site.scope) for condition in conditions]
    while waiting:
        part, scope = waiting.pop()
        waiting += [(inner, scope) for inner in part.parts if inner.site.scope.snippet is scope.snippet]
        if isinstance(part.value, Record) and part.site.text in scope.variables:
            given[name_of(part.value)] = None
    return f" for {', '.join(given)}" if given else ""
