"""Warnings for edits that load, but undo another's work or move what they meant to keep."""

from collections.abc import Iterator
from typing import NamedTuple

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problem, Problems
from daybreak.model.source import Place, Sheet
from daybreak.packs.inheriting import builds_on_old
from daybreak.packs.nodes import Entries, Node, Path, Scalar, as_text, size
from daybreak.packs.stack import Pack

_ORDERED_GROUPS = {("rules",), ("guards",), ("view", "status")}
_ORDERED_PARTS = {"rows", "requires", "do", "else", "fields", "args"}


class _Removal(NamedTuple):
    place: Place
    siblings: Entries  # as they were, with the removed one among them


class _Dispute(NamedTuple):
    path: Path
    packs: set[str]
    warning: Problem


class Conflicts:
    """Between a pack's edits and its rivals: the packs that it does not extend, and its own other files."""

    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._removals: dict[Path, _Removal] = {}
        self._disputes: list[_Dispute] = []  # told last, since a pack over both sides may settle one
        self._name, self._beneath = "", set[str]()

    def turn_to(self, pack: Pack) -> None:
        self._name, self._beneath = pack.name, pack.beneath

    def report(self) -> None:
        for dispute in self._disputes:
            self._problems.add(dispute.warning)

    def was_removed_by_a_rival(self, path: Path) -> bool:
        found = (self._removals.get(path[:depth]) for depth in range(2, len(path) + 1))
        return any(removal and self._is_foreign(removal.place) for removal in found)

    def overwriting(self, old: Node, new: Node, path: Path) -> None:
        if path[-1] == "about" or builds_on_old(new):
            return
        if old.place.source.pack == self._name and old.replaced and not self._is_own_sheet(old.place):
            note = f"The other change is at {old.place}."
            raise Mistake(f"`{_dotted(path)}` is changed twice in this pack.", None, note)
        self._settle(path, new.place)
        if lost := self._rival_change(old, new.place):
            self._dispute("{rival} and {winner} both set {name}. {winner} wins", path, lost, new.place)
        elif isinstance(new, Entries) and not isinstance(old, Entries) and path[-1] in ("do", "requires"):
            message = f"`{_dotted(path)}` has no named lines, so this replaces all of it."
            self._problems.warn(
                message, new.place, "To keep the old lines, write a list that holds `inherited`."
            )

    def adds_again(self, first: Scalar, old: Node, key: Scalar, new: Node, path: Path) -> bool:
        """Whether this row, column, requirement or line is one that a rival has added."""
        if not (first.is_change and self._is_rival(first.place, key.place)) or builds_on_old(new):
            return False
        if as_text(old) != as_text(new):
            message = "{rival} and {winner} both add {name}. Where they differ {winner} wins"
            self._dispute(message, path, first.place, key.place)
        return True

    def adding(self, new: Node, place: Place, path: Path) -> None:
        self._problems.spend(3 * limits.ENTRY_WORK * len(self._removals), place)
        for gone, removal in self._removals.items():
            part = new if gone == path else None
            if gone[: len(path)] == path and isinstance(new, Entries):
                part = new.find(gone[len(path) :])
            if part and self._is_foreign(removal.place):
                self._dispute(
                    "{rival} removes {name}, and {winner} brings it back", gone, removal.place, place
                )
            elif part and builds_on_old(part):
                message = f"`{_dotted(gone)}` was removed, so `inherited` has nothing of it to stand for."
                self._problems.warn(
                    message, part.place, f"It was removed at {removal.place}. Write it out in full."
                )

    def removing(self, siblings: Entries, place: Place, path: Path) -> None:
        self._settle(path, place)
        if lost := self._rival_change(siblings.values[path[-1]], place):
            self._dispute("{rival} changes {name}, and {winner} removes it", path, lost, place)
        self.note_removal(siblings, place, path)

    def note_removal(self, siblings: Entries, place: Place, path: Path) -> None:
        self._removals[path] = _Removal(place, siblings)

    def check_moves(self, tree: Entries) -> None:
        """What was removed and has now been written again comes last."""
        for path in [path for path in self._removals if tree.find(path)]:
            (place, was), now = self._removals.pop(path), tree.find(path[:-1])
            assert isinstance(now, Entries)
            self._problems.spend(10 * limits.ENTRY_WORK * len(now.values), place)
            if not self._is_foreign(place) and _has_moved(path, was, now):
                message = f"`{_dotted(path)}` is removed and written again, which moves it to the end."
                self._problems.warn(message, place, "To keep its place, write it under `replace:` instead.")

    def _is_foreign(self, place: Place) -> bool:
        return place.source.pack != self._name and place.source.pack not in self._beneath

    def _is_rival(self, theirs: Place, ours: Place) -> bool:
        is_apart = theirs.source.pack not in self._beneath and theirs.source is not ours.source
        return is_apart and not self._is_own_sheet(theirs)

    def _is_own_sheet(self, place: Place) -> bool:
        """A pack changes the cells of its own sheet as it does those of a pack beneath."""
        return place.source.pack == self._name and isinstance(place.source, Sheet)

    def _rival_change(self, old: Node, ours: Place) -> Place | None:
        self._problems.spend(limits.VALUE_WORK * size(old), ours)
        return next((node.place for node in _live_changes(old) if self._is_rival(node.place, ours)), None)

    def _dispute(self, template: str, path: Path, theirs: Place, ours: Place) -> None:
        packs = {theirs.source.pack, ours.source.pack}
        rival, winner = (f"`{p.source.pack if len(packs) > 1 else p.source.name}`" for p in (theirs, ours))
        message = template.format(rival=rival, winner=winner, name=f"`{_dotted(path)}`") + ", being later."
        cure = "Keep one, or set or remove it in a pack that extends both." if len(packs) > 1 else "Keep one."
        warning = Problem(message, ours, (f"{rival} does so at {theirs}.", cure), "warning")
        self._disputes.append(_Dispute(path, packs, warning))

    def _settle(self, path: Path, place: Place) -> None:
        self._problems.spend(10 * limits.ENTRY_WORK * len(self._disputes), place)
        self._disputes = [
            dispute
            for dispute in self._disputes
            if not (dispute.packs <= self._beneath and dispute.path[: len(path)] == path[: len(dispute.path)])
        ]


def _dotted(path: Path) -> str:
    return ".".join(path).removesuffix(".value")


def _live_changes(node: Node) -> Iterator[Node]:
    """The changes that still have a say in a value: the last, and those that it inherits."""
    if node.is_change:
        yield node
    if isinstance(node, Entries):
        for key, value in node.values.items():
            yield from _live_changes(value) if key != "about" else ()
    elif node.is_change and node.replaced and builds_on_old(node):
        yield from _live_changes(node.replaced)


def _has_moved(path: Path, was: Entries, now: Entries) -> bool:
    parent, name = path[:-1], path[-1]
    if parent not in _ORDERED_GROUPS and not (len(parent) > 2 and parent[-1] in _ORDERED_PARTS):
        return False
    old_order, new_order = list(was.values), list(now.values)
    overtaken = set(old_order[old_order.index(name) + 1 :]).intersection(new_order[: new_order.index(name)])
    if parent != ("rules",):
        return bool(overtaken)
    # Order matters only among the rules of one event, and `before` or `after` settles it anew.
    rule = now.mapping(name)
    if _is_placed(rule) or _is_placed(was.mapping(name)):
        return not _is_placed(rule)
    others = (now.mapping(other) for other in overtaken)
    return any(_triggers(other) & _triggers(rule) for other in others if not _is_placed(other))


def _is_placed(rule: Entries) -> bool:
    return "before" in rule or "after" in rule


def _triggers(rule: Entries) -> set[str]:
    return {event.text for event in rule.scalars("when")} or {"#whenever"}
