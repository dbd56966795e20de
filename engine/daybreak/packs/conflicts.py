"""Warnings for edits that load, but undo another's work or move what they meant to keep."""

from collections.abc import Iterator

from daybreak.language import limits
from daybreak.language.problems import Mistake, Problems
from daybreak.language.source import Place
from daybreak.packs.inheriting import builds_on_old
from daybreak.packs.nodes import Entries, Node, Path, Scalar, as_text, size
from daybreak.packs.stack import Pack

_ORDERED_GROUPS = {("rules",), ("guards",), ("view", "status")}
_ORDERED_PARTS = {"rows", "requires", "do", "else", "fields", "args"}


class Conflicts:
    """Between one pack's edits and its rivals: the packs that it does not extend, and its own other files."""

    def __init__(self, pack: Pack, problems: Problems, removals: dict[Path, Scalar]) -> None:
        self._pack, self._problems, self._removals = pack, problems, removals
        self._known = {pack.name, *pack.beneath}

    def check_overwrite(self, old: Node, new: Node, path: Path) -> None:
        if path[-1] == "about" or builds_on_old(new):
            return
        if old.place.source.pack == self._pack.name and old.replaced:
            note = f"The other change is at {old.place}."
            raise Mistake(f"`{_dotted(path)}` is changed twice in this pack.", None, note)
        if lost := self._rival_change(old, new.place):
            self._warn(
                "{rival} and {winner} both set {name}. {winner} wins, being later.", path, lost, new.place
            )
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
            message = "{rival} and {winner} both add {name}. Where they differ {winner} wins, being later."
            self._warn(message, path, first.place, key.place)
        return True

    def check_addition(self, new: Node, place: Place, path: Path) -> None:
        self._problems.spend(3 * limits.ENTRY_WORK * len(self._removals), place)
        for removed, target in self._removals.items():
            if removed[: len(path)] != path or not self.is_foreign(target):
                continue
            if removed == path or (isinstance(new, Entries) and new.find(removed[len(path) :])):
                message = "{rival} removes {name}, and {winner} brings it back, being later."
                self._warn(message, removed, target.place, place)

    def check_removal(self, old: Node, target: Scalar, path: Path) -> None:
        if lost := self._rival_change(old, target.place):
            self._warn(
                "{rival} changes {name}, and {winner} removes it, being later.", path, lost, target.place
            )

    def check_move(self, before: Entries, after: Entries, target: Scalar, path: Path) -> None:
        """What is removed and then written again comes last."""
        parent, name = path[:-1], path[-1]
        was, now = before.find(parent), after.find(parent)
        is_ordered = parent in _ORDERED_GROUPS or (len(parent) > 2 and parent[-1] in _ORDERED_PARTS)
        if not (
            is_ordered
            and isinstance(was, Entries)
            and isinstance(now, Entries)
            and name in now
            and name in was
        ):
            return
        self._problems.spend(10 * limits.ENTRY_WORK * len(now.values), target.place)
        old_order, new_order = list(was.values), list(now.values)
        overtaken = set(old_order[old_order.index(name) + 1 :]).intersection(
            new_order[: new_order.index(name)]
        )
        if _rule_moves(name, overtaken, was, now) if parent == ("rules",) else overtaken:
            message = f"`{target.text}` is removed and written again, which moves it to the end."
            self._problems.warn(
                message, target.place, "To keep its place, write it under `replace:` instead."
            )

    def is_foreign(self, node: Node) -> bool:
        """Whether it comes from a pack that this one does not extend."""
        return node.place.source.pack not in self._known

    def _is_rival(self, theirs: Place, ours: Place) -> bool:
        return theirs.source.pack not in self._pack.beneath and theirs.source is not ours.source

    def _rival_change(self, old: Node, ours: Place) -> Place | None:
        self._problems.spend(limits.VALUE_WORK * size(old), ours)
        return next((node.place for node in _live_changes(old) if self._is_rival(node.place, ours)), None)

    def _warn(self, template: str, path: Path, theirs: Place, ours: Place) -> None:
        is_one_pack = theirs.source.pack == ours.source.pack
        rival, winner = (f"`{p.source.name if is_one_pack else p.source.pack}`" for p in (theirs, ours))
        message = template.format(rival=rival, winner=winner, name=f"`{_dotted(path)}`")
        cure = "Keep one." if is_one_pack else f"If that is meant, have {winner} extend {rival}."
        self._problems.warn(message, ours, f"{rival} does so at {theirs}.", cure)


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


def _rule_moves(name: str, overtaken: set[str], was: Entries, now: Entries) -> bool:
    """Order matters only among the rules of one event, and `before` or `after` settles it anew."""
    rule = now.mapping(name)
    if _is_placed(rule) or _is_placed(was.mapping(name)):
        return not _is_placed(rule)
    others = (now.mapping(other) for other in overtaken)
    return any(_triggers(other) & _triggers(rule) for other in others if not _is_placed(other))


def _is_placed(rule: Entries) -> bool:
    return "before" in rule or "after" in rule


def _triggers(rule: Entries) -> set[str]:
    return {event.text for event in rule.scalars("when")} or {"#whenever"}
