"""Why a value is what it is after a scenario, and why a rule did or did not run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from daybreak.lab.explain import derivation, looks, motion
from daybreak.lab.explain.causes import chain, leading_to, tell_effect
from daybreak.lab.explain.derivation import Reason, deciding, decision, derive, name_of, shown
from daybreak.lab.explain.stretches import Track, follow
from daybreak.lab.explain.tracing import ConditionTest, Effect, Evaluation, RuleLog, Tracer, Write
from daybreak.lab.runner import Failure, Runner
from daybreak.lab.scenario import Scenario
from daybreak.model import syntax, types, values
from daybreak.model.errors import RuleError
from daybreak.model.problems import Mistake, PackError, Problems, plural, unknown
from daybreak.model.program import Rule, Watcher
from daybreak.model.source import Snippet
from daybreak.model.types import Member, Paced, Stored
from daybreak.model.values import Record
from daybreak.packs.modules import Module
from daybreak.packs.ruleset import Rules
from daybreak.simulation import Cancel

T = TypeVar("T")

_FIRST_SCREEN = 3  # writes or runs; only the newest comes with its chain of events
_FIRST_SCREEN_FIELDS = 6


@dataclass(frozen=True)
class Explanation:
    reasons: list[Reason]  # the first is the answer
    value: Any  # as JSON; for a rule, how often it ran, and for a bot, how much it sent
    failures: list[Failure]
    is_cut_short: bool


def explain(
    scenario: Scenario, question: str, in_full: bool = False, cancel: Cancel | None = None
) -> Explanation:
    """The scenario has to be loaded with a `Tracer` as its instrumentation. Raises `PackError`."""
    explainer = _Explainer(scenario, in_full, cancel)
    snippet, problems = Snippet.standalone(question.strip(), "expression"), Problems()
    with problems.attempt(snippet.place):
        if subject := looks.subject_of(scenario, snippet.text):
            reasons, value = explainer.bot(subject)
        elif procedure := _procedure_named(scenario.rules, snippet.text):
            reasons, value = explainer.procedure(procedure)
        elif rule := _rule_named(scenario.rules, snippet.text):
            reasons, value = explainer.rule(rule)
        else:
            reasons, value = explainer.value(_spelt_out(scenario, snippet))
    problems.raise_errors()
    return Explanation(reasons, value, explainer.runner.result.failures, explainer.is_cut_short)


def _procedure_named(rules: Rules, text: str) -> str | None:
    name = text.removeprefix("procedures.")
    if name != text and name not in rules.procedures and not rules.has_value("procedures"):
        raise unknown("procedure", name, rules.procedures)
    return None if text in rules.named_rules or rules.has_value(text) else rules.procedures.get(name)


def _spelt_out(scenario: Scenario, asked: Snippet) -> Snippet:
    """A clock or a meter may be asked for as its pack names it, and a measure as its scenario does."""
    rules, (section, _, name) = scenario.rules, asked.text.rpartition(".")
    for measure in scenario.measures:
        if measure.name == asked.text and not (rules.has_value(name) or name in scenario.cast):
            if measure.each or measure.condition:
                raise Mistake(f"`{name}` is measured as the scenario plays. Ask about a value in it.")
            return measure.written
    first = section or name
    if section not in ("", "clocks", "meters") or rules.has_value(first) or first in scenario.cast:
        return asked
    moving = {member.name: member for member in rules.members if isinstance(member, Paced)}
    moving = {name: paced for name, paced in moving.items() if section in ("", paced.section)}
    if name not in moving:
        if section:
            raise unknown(section.removesuffix("s"), name, moving)
        return asked
    if (kind := moving[name].holder) is rules.world:
        return Snippet.standalone(f"world.{name}", "expression")
    one = next(iter(scenario.cast), "ana") if kind is rules.player else f'{kind.name}["ID"]'
    raise Mistake(f"Each {kind.each} has its own `{name}`. Say whose, as in `{one}.{name}`.")


def _rule_named(rules: Rules, text: str) -> Rule | None:
    named, name, command = rules.named_rules, text.removeprefix("rules."), text.removeprefix("commands.")
    if command in rules.commands and not (command in named or rules.has_value(command)):
        raise Mistake(
            f"`{command}` is a command. Ask about a value that it changes, or a rule.",
            None,
            f"`daybreak run` shows each use and refusal, and `daybreak show commands.{command}` its rules.",
        )
    if name != text and name not in named:
        raise unknown("rule", name, named)
    return None if rules.has_value(text) else named.get(name)


class _Explainer:
    def __init__(self, scenario: Scenario, in_full: bool, cancel: Cancel | None) -> None:
        tracer = scenario.rules.instrumentation
        assert isinstance(tracer, Tracer)
        self.cast, self.rules, self.tracer, self.in_full = scenario.cast, scenario.rules, tracer, in_full
        self.scenario, self.cancel, self.runner = scenario, cancel, Runner(scenario, cancel)
        self.simulation = self.runner.simulation
        self.is_cut_short = False

    def _few(self, items: list[T], count: int = _FIRST_SCREEN) -> list[T]:
        self.is_cut_short |= not self.in_full and len(items) > 1
        return items if self.in_full else items[:count]

    # A value

    def value(self, snippet: Snippet) -> tuple[list[Reason], Any]:
        module = Module(self.rules, Problems(), self.cast)
        try:
            function = module.expression(snippet)
        except Mistake as mistake:
            if mistake.missing == snippet.text:
                known = [*self.rules.named_rules, *self.rules.value_names()]
                raise unknown("rule or value", snippet.text, known) from None
            raise
        self.tracer.play(self.runner)
        self.simulation.link(module)
        try:
            value = self.simulation.run(function)
        except RuleError as error:
            raise PackError([error.problem]) from None
        assert self.tracer.latest
        return self._account(self.tracer.latest), values.to_json(value, function.type)

    def _account(self, asked: Evaluation) -> list[Reason]:
        answer, fields = replace(derive(self.rules, asked), role="answer"), asked.fields_read()
        for event in (asked.value, *(child.value for child in asked.children[:1])):
            if isinstance(event, values.Event) and (emit := self.tracer.emitter_of(event)):
                answer.reasons += self._computed_field(emit, event, asked.site.node)
                return [
                    answer,
                    tell_effect(self.rules, emit, f"`{event.name}` was emitted by {emit.author}", True),
                ]
        whole, key = _whole_and_key(asked)
        if whole.field and whole.field in fields:
            record, member = whole.field
            if isinstance(member, Paced):
                return [answer, *self._motion(*follow(self.scenario, [(record, member)], self.cancel))]
            history = [*self._history(record, member, key)]
            return [answer, *history, *self._summaries(motion.driving(self.rules, record, member))]
        fields = self._few(fields, _FIRST_SCREEN_FIELDS)
        lasts = [self._last_write(record, member) for record, member in fields if isinstance(member, Stored)]
        return [
            answer,
            *([Reason("The fields that it reads", None, lasts, "heading")] if lasts else []),
            *self._summaries([(record, member) for record, member in fields if isinstance(member, Paced)]),
        ]

    def _motion(self, track: Track) -> Iterator[Reason]:
        self.is_cut_short |= not self.in_full and (len(track.stretches) > 1 or bool(track.pushes))
        return motion.tell(self.rules, track, self.in_full)

    def _summaries(self, moving: Sequence[tuple[Record, Paced]]) -> list[Reason]:
        """This plays the scenario again, so it comes after all that is told from the first playing."""
        return [motion.summary(self.rules, track) for track in follow(self.scenario, moving, self.cancel)]

    def _computed_field(self, emit: Effect, event: values.Event, asked: syntax.Node) -> list[Reason]:
        """The derivation of an event's field that has an `is`, as it was when the event was emitted."""
        if not (emit.evaluation and isinstance(asked, syntax.Field)):
            return []
        owner = f"events.{event.name}.{asked.name.text}"
        found = [child for child in emit.evaluation.children if child.site.owner == owner]
        return [replace(derive(self.rules, child), place=child.site.place) for child in found]

    def _writes(self, record: Record, member: Member, key: Any = None) -> list[Write]:
        """Newest first."""
        writes = reversed(self.tracer.writes[record, member.attribute])
        return [write for write in writes if key is None or write.old.get(key) != write.new.get(key)]

    def _history(self, record: Record, member: Member, key: Any) -> Iterator[Reason]:
        writes, cell = self._writes(record, member, key), (record, member.attribute)
        for turn, write in enumerate(told := self._few(writes)):
            yield tell_effect(
                self.rules, write.effect, self._change(write, member, key), self.in_full or turn == 0
            )
        dropped = self.tracer.write_counts[cell] - len(self.tracer.writes[cell])
        if untold := len(writes) - len(told) + dropped:
            yield Reason(f"Before that: {plural(untold, 'more write')}.", role="heading")
        else:
            yield self._origin(record, member, key)

    def _last_write(self, record: Record, member: Member) -> Reason:
        label = f"{name_of(record)}.{member.name}"
        if writes := self._writes(record, member):
            change = f"{label}: {self._change(writes[0], member, None)}"
            return tell_effect(self.rules, writes[0].effect, change, self.in_full, with_terms=self.in_full)
        origin = self._origin(record, member, None)
        return replace(origin, text=f"{label}: {origin.text}", role="write")

    def _origin(self, record: Record, member: Member, key: Any) -> Reason:
        writes = self.tracer.writes[record, member.attribute]
        start = self._shown(writes[0].old if writes else self.simulation.read(record, member), member, key)
        births = self.tracer.writes[record, record.type.exists]
        if births and (birth := births[0].effect).evaluation:
            return tell_effect(
                self.rules, birth, f"created with {start}, by {birth.author}", self.in_full or not writes
            )
        written = self.rules.tree.find(("state", member.holder.section, member.name, "start"))
        source = (
            f", from `start: {written.text}`"
            if isinstance(written, Snippet) and written.text != start
            else ""
        )
        place = self.rules.place_of(f"state.{member.label}")
        return Reason(f"It started as {start}{source}.", place, role="heading")

    def _shown(self, held: Any, field: Member, key: Any) -> str:
        """What a field holds, or with a key that one entry of it."""
        type = self.rules.type_of(field)
        if key is None or not isinstance(type, types.MapOf):
            return shown(held, type)
        entry = held.get(key, types.empty_value(type.item))
        return "none" if entry is types.REQUIRED else shown(entry, type.item)

    def _change(self, write: Write, member: Member, key: Any) -> str:
        effect = write.effect
        by = effect.author
        if isinstance(member, Stored) and (sharing := member.sharing):
            flips = self.tracer.writes[self.simulation.world, sharing.flag]
            for flip in (flip for flip in flips if flip.effect is effect):
                by += f", as ownership.{sharing.name} {'merged' if flip.new else 'split'}"
        for timer in (
            timer for timer in self.rules.timers if timer.field is member and not effect.evaluation
        ):
            by = f"{timer.name}, as it fired"
        return f"{self._shown(write.old, member, key)} → {self._shown(write.new, member, key)}, by {by}"

    # A rule

    def rule(self, rule: Rule) -> tuple[list[Reason], Any]:
        written = self.rules.tree.mapping("rules").mapping(rule.name.removeprefix("rules."))
        log = self.tracer.rule = RuleLog(
            rule.name, [*filter(None, map(written.scalar, ("whenever", "if", "for")))]
        )
        self.tracer.play(self.runner)
        reasons = []
        for turn, (moment, cause, conditions) in enumerate(self._few([*reversed(log.runs)], 2)):
            details = [reason for condition in conditions for reason in decision(self.rules, condition)]
            details += chain(self.rules, cause) if self.in_full or turn == 0 else ()
            reasons.append(Reason(f"{moment}: it ran{_for_whom(conditions)}", None, details, "write"))
        for test in self._few(_distinct_misses(log)):
            text = f"{test.moment}: it did not run{_for_whom([test.condition])}"
            reasons.append(Reason(text, None, [*decision(self.rules, test.condition)], "write"))
        ran = f"ran {plural(log.run_count, 'time')}" if log.run_count else "never ran"
        answer = Reason(f"{rule.name} {ran}", rule.place, role="answer")
        return [answer, *(reasons or [self._never_asked(rule, written.scalar("for"))])], log.run_count

    def procedure(self, name: str) -> tuple[list[Reason], Any]:
        written = self.rules.tree.mapping("procedures").mapping(name.removeprefix("procedures."))
        log = self.tracer.rule = RuleLog(name)
        self.tracer.play(self.runner)
        reasons = []
        for turn, effect in enumerate(self._few([*reversed(log.calls)])):
            call = effect.evaluation
            assert call
            tests = [part for part in call.children if part.site.scope.snippet is written.scalar("if")]
            told = tell_effect(self.rules, effect, f"called by {effect.author}", with_chain=False)
            told.reasons[1:] = [reason for test in self._few(tests) for reason in decision(self.rules, test)]
            told.reasons += leading_to(self.rules, effect, self.in_full or turn == 0)
            reasons.append(told)
        callers = sorted(owner for verb, owner in self.rules.mentions.get(name, ()) if verb == "runs")
        idle = [Reason(f"It is called by {', '.join(callers)}." if callers else "Nothing calls it.")]
        called = f"was called {plural(log.call_count, 'time')}" if log.call_count else "was never called"
        answer = Reason(f"{name} {called}", self.rules.place_of(name), role="answer")
        return [answer, *(reasons or idle)], log.call_count

    def bot(self, subject: looks.Subject) -> tuple[list[Reason], Any]:
        looks.follow(subject, self.tracer, self.runner)
        sends = [looks.tell_send(self.rules, look) for look in self._few([*reversed(subject.sends)])]
        misses = looks.tell_last_misses(self.rules, subject, self.in_full)
        return [looks.tell_totals(subject), *sends, *misses], subject.counts.total()

    def _never_asked(self, rule: Rule, loop: Snippet | None) -> Reason:
        if loop and (self.tracer.rule.has_started or isinstance(rule, Watcher)):
            return Reason(f"`for: {loop.text}` found nothing to go through.", loop.place, role="write")
        events = [
            e.name for e, heard in self.rules.handlers.items() if any(r.name == rule.name for r in heard)
        ]
        emitters = [
            Reason(f"`{event}` is emitted by {owner}")
            for event in events
            for verb, owner in sorted(self.rules.mentions.get(f"events.{event}", ()))
            if verb == "emits"
        ]
        text = f"It waits for `{'` or `'.join(events)}`, which never happened."
        return Reason(text, None, emitters or [Reason("Nothing emits that.")], "write")


def _whole_and_key(asked: Evaluation) -> tuple[Evaluation, Any]:
    """One entry of a map field is explained by the writes to that field that changed it."""
    if isinstance(asked.site.node, syntax.Index):
        whole = asked.children[0]
        if isinstance(whole.type, types.MapOf) and whole.field and asked.children[1].value is not None:
            return whole, asked.children[1].value
    return asked, None


def _distinct_misses(log: RuleLog) -> list[ConditionTest]:
    """The tests that came out false, newest first: one for each subject and each part that decided."""
    found: dict[tuple[str, syntax.Node], ConditionTest] = {}
    for test in reversed(log.tests):
        if test.condition.value is False:
            found.setdefault((_for_whom([test.condition]), deciding(test.condition)[0].site.node), test)
    return list(found.values())


def _for_whom(conditions: list[Evaluation]) -> str:
    """The players and things that the conditions were given, as opposed to those that they went through."""
    given: dict[str, None] = {}
    waiting = [(condition, condition.site.scope) for condition in conditions]
    while waiting:
        part, scope = waiting.pop()
        waiting += [(child, scope) for child in derivation.own_children(part)]
        if isinstance(part.value, Record) and part.site.text in scope.variables:
            given[name_of(part.value)] = None
    return f" for {', '.join(given)}" if given else ""
