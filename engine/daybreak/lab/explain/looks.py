"""Why a bot did what it did: each try as it stood when a command was sent, and at its last look."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from daybreak.lab.explain.derivation import Reason, decision
from daybreak.lab.explain.tracing import KEPT, Evaluation, RuleLog, Tracer
from daybreak.lab.runner import Runner
from daybreak.lab.scenario import Scenario
from daybreak.lab.timeline import Entry
from daybreak.model.errors import Refused
from daybreak.model.problems import Mistake, plural, unknown
from daybreak.model.program import Try
from daybreak.model.values import Moment
from daybreak.packs.ruleset import Rules

_TOLD_OF_A_LOOP = 2  # of the things that one try went through


@dataclass(frozen=True)
class Attempt:
    player: str
    source: Try
    moment: Moment
    tests: list[Evaluation]  # of its `if`, one for each thing that it went through
    refusals: list[Refused]
    sent: Entry | None


@dataclass
class Subject:
    """The players that a question is about, and the tries."""

    name: str
    players: list[str]
    tries: list[Try]
    counts: Counter[str] = field(default_factory=Counter)
    sends: deque[list[Attempt]] = field(default_factory=lambda: deque(maxlen=KEPT))  # with those before each
    misses: dict[str, Attempt] = field(default_factory=dict)  # the last of each try
    why_untried: str = "the scenario never waited until a look"


def subject_of(scenario: Scenario, text: str) -> Subject | None:
    """`bots.ana`, `bots.careful`, or one try of either, as `bots.ana.eat`."""
    rules = scenario.rules
    is_bare = text in rules.bots and not (
        rules.has_value(text) or text in (*rules.named_rules, *scenario.cast)
    )
    section, *parts = ["bots", text] if is_bare else text.split(".")
    if section != "bots" or rules.has_value(section) or not 1 <= len(parts) <= 2:
        return None
    name = scenario.bots.get(parts[0]) or rules.current("bots", parts[0])
    if not (players := [player for player, bot in scenario.bots.items() if name == bot]):
        if name in rules.bots or name in scenario.cast:
            raise Mistake(f"This scenario's `bots:` does not name `{name}`.")
        raise unknown("bot or player", name, [*scenario.bots, *scenario.bots.values()])
    tries = {one.word: one for one in rules.bots[name].tries}
    if parts[1:] and parts[1] not in tries:
        raise unknown(f"try of `{name}`", parts[1], tries)
    asked = [one for word, one in tries.items() if parts[1:] in ([], [word])]
    return Subject(".".join(["bots", name, *parts[1:]]), parts[:1] if parts[0] in players else players, asked)


def follow(subject: Subject, tracer: Tracer, runner: Runner) -> None:
    """Plays the scenario."""
    rules, look = runner.simulation.rules, list[Attempt]()
    bot = rules.bots[subject.name.split(".")[1]]
    tries = rules.tree.mapping("bots").mapping(bot.name).definitions("tries")
    written = (entry.scalar("if") for _, entry in tries)
    log = tracer.rule = RuleLog(conditions=[*filter(None, written)], tests=deque())

    def note(player: str, source: Try, refusals: list[Refused], sent: Entry | None) -> None:
        tests = [test.condition for test in log.tests]
        log.tests.clear()
        if player not in subject.players:
            return
        if source.command != "join" and player not in runner.simulation.players:
            subject.why_untried = f"{player} had not joined"
            return
        if sent:
            subject.why_untried = f"earlier tries used up every look, as `at_most` is {bot.at_most}"
        if look and (look[-1].sent or look[-1].player != player or source in (one.source for one in look)):
            look.clear()
        look.append(Attempt(player, source, sent.moment if sent else tracer.moment(), tests, refusals, sent))
        if source in subject.tries and sent:
            subject.counts[source.name] += 1
            subject.sends.append(look.copy())
        elif source in subject.tries and (
            source.name not in subject.misses or _is_there(runner, player, source)
        ):
            subject.misses[source.name] = look[-1]

    runner.stage.on_try = note
    tracer.play(runner)


def _is_there(runner: Runner, player: str, source: Try) -> bool:
    """That a player who is away can do nothing says less than why they did not while they were there."""
    return runner.simulation.is_online(player) != (source.command == "join")


def tell_send(rules: Rules, look: list[Attempt]) -> Reason:
    *before, last = look
    assert last.sent
    held = [test for test in last.tests if test.value][len(last.refusals) :][:1]
    reasons = [reason for test in held for reason in decision(rules, test)]
    reasons += [tell_miss(rules, attempt, "before it, ") for attempt in before]
    return Reason(f"{last.moment}: {last.sent.text}", last.source.place, reasons, "write")


def tell_miss(rules: Rules, attempt: Attempt, opening: str) -> Reason:
    name, reasons = attempt.source.word, list[Reason]()
    if attempt.refusals:
        messages = list(dict.fromkeys(map(str, attempt.refusals)))
        what, reasons = "was refused", [Reason(text, role="effect") for text in messages[:_TOLD_OF_A_LOOP]]
    elif attempt.tests:
        what = "did not apply"
        reasons = [reason for test in attempt.tests[:_TOLD_OF_A_LOOP] for reason in decision(rules, test)]
    else:
        what = "had nothing to go through"
    return Reason(f"{opening}`{name}` {what}", attempt.source.place, reasons)


def tell_totals(subject: Subject) -> Reason:
    sent = plural(subject.counts.total(), "command") if subject.counts else "nothing"
    counts = [Reason(f"{one.word}: {subject.counts[one.name]:,}", one.place) for one in subject.tries]
    text = f"{subject.name} sent {sent} for {', '.join(subject.players)}"
    return Reason(text, None, counts if len(counts) > 1 else [], "answer")


def tell_last_misses(rules: Rules, subject: Subject, in_full: bool) -> Iterator[Reason]:
    """Of the tries that never sent anything, or that are asked about alone."""
    for one in subject.tries:
        if subject.counts[one.name] and not in_full and len(subject.tries) > 1:
            continue
        if attempt := subject.misses.get(one.name):
            yield replace(tell_miss(rules, attempt, f"{attempt.moment}: "), role="write")
        elif not subject.counts[one.name]:
            yield Reason(f"`{one.word}` was never tried: {subject.why_untried}.", one.place, role="write")
