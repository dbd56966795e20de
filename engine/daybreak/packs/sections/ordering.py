"""The order in which rules run: as they were loaded, but for those with `before` or `after`."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from daybreak.model import limits
from daybreak.model.problems import Mistake, unknown
from daybreak.packs.nodes import Entries, Scalar, history
from daybreak.packs.sections.draft import Context, Draft


class PlacedRule(NamedTuple):
    name: Scalar
    entry: Entries
    events: list[Scalar]


def in_running_order(d: Draft) -> list[PlacedRule]:
    key = d.tree.keys.get("rules")
    found = d.build("the order of the rules", key, _order, d.tree.values["rules"]) if key else []
    return found[0] if found else []


def _order(d: Context, _label: str, section: Entries) -> list[PlacedRule]:
    written = ((name, entry) for name, entry in section.pairs() if isinstance(entry, Entries))
    rules = {name.text: (name, entry) for name, entry in d.well_named(written)}
    rules = {word: (name, _with_current_anchor(d, entry)) for word, (name, entry) in rules.items()}
    rules |= {
        word: (name, _in_its_old_place(d, word, rules))
        for word, (name, entry) in rules.items()
        if entry.replaced
    }
    beside: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    events: dict[str, list[Scalar]] = {}
    for word, (name, entry) in rules.items():
        with d.problems.attempt(name.place, f"rules.{word}"):
            events[word] = _events(d, word, rules, [])
            side, anchor = _anchor(entry)
            beside[side, anchor.text if anchor else ""].append(word)

    def placed(side: str, anchor: str) -> Iterator[PlacedRule]:
        for word in beside[side, anchor]:
            yield from placed("before", word)
            yield PlacedRule(*rules[word], events[word])
            yield from placed("after", word)

    return list(placed("", ""))


def _with_current_anchor(d: Context, entry: Entries) -> Entries:
    for side in ("before", "after"):
        if anchor := entry.scalar(side):
            d.refer(anchor, f"rules.{(name := d.declared.current('rules', anchor.text))}")
            if name != anchor.text:  # or the rule would count as edited in every load
                entry = entry.with_entry(entry.keys[side], anchor.spelt(name))
    return entry


def _in_its_old_place(d: Context, word: str, rules: dict[str, tuple[Scalar, Entries]]) -> Entries:
    """A rule that was replaced keeps its `before` or `after`, unless it has one or runs on another event."""
    name, entry = rules[word]
    for version in history(entry):
        if isinstance(version, Entries) and (side := "before" if "before" in version else "after") in version:
            placed = _with_current_anchor(d, entry.with_entry(version.keys[side], version.values[side]))
            with suppress(Mistake):
                _events(d, word, ChainMap({word: (name, placed)}, rules), [])
                return placed
            break
    return entry


def _anchor(entry: Entries) -> tuple[str, Scalar | None]:
    sides = [side for side in ("before", "after") if side in entry]
    if len(sides) > 1:
        raise Mistake("A rule takes `before` or `after`, not both.", entry.keys["after"].place)
    return (sides[0], entry.scalar(sides[0])) if sides else ("", None)


def _events(
    d: Context, word: str, rules: Mapping[str, tuple[Scalar, Entries]], chain: list[str]
) -> list[Scalar]:
    """A rule's own events, or those of the rule that it is placed beside."""
    name, entry = rules[word]
    d.problems.spend(limits.VALUE_WORK + limits.ENTRY_WORK * len(chain), name.place)
    own, (side, anchor) = entry.scalars("when"), _anchor(entry)
    if own and "whenever" in entry:
        raise Mistake("A rule takes `when` or `whenever`, not both.", entry.keys["whenever"].place)
    if anchor is None:
        if not own and "whenever" not in entry:
            message = (
                "A rule needs `when:` an event, `whenever:` a condition, or `before:` or `after:` a rule."
            )
            raise Mistake(message, name.place, missing="when:")
        return own
    if anchor.text not in rules:
        raise unknown("rule", anchor.text, rules, anchor.place)
    if word in chain:
        if word != min(ring := chain[chain.index(word) :]):  # so that each of them tells it in the same words
            return _events(d, anchor.text, rules, [*ring[1:], word])
        circle = " -> ".join([*ring, word])
        raise Mistake(f"These rules are placed beside each other in a circle: {circle}.", anchor.place)
    theirs = _events(d, anchor.text, rules, [*chain, word])
    ours, others = ({d.declared.current("events", event.text) for event in some} for some in (own, theirs))
    meet = ours & others
    if ("whenever" in entry) != (not theirs) or (own and not meet):
        trigger = f"on `{theirs[0].text}`" if theirs else "`whenever` a condition turns true"
        message = f"`{anchor.text}` runs {trigger}, and this rule does not, so it cannot run {side} it."
        raise Mistake(message, anchor.place)
    return own or theirs
