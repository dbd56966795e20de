"""What differs between two rule sets, definition by definition."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import Keys, Origin, Written, about, definitions, leaves, removals, spelled_out
from daybreak.packs.nodes import Entries, Node, Scalar, as_text
from daybreak.packs.ruleset import Rules

_ORDERED = ("do", "requires", "rows")


@dataclass(frozen=True)
class Edit:
    key: str  # the path inside the definition
    a: Written | None
    b: Written | None


@dataclass(frozen=True)
class Change:
    path: str
    kind: Literal["changed", "removed", "added"]
    origin: Origin  # of the definition, or of the line that changed or removed it
    about: str  # for one that changed, only if B words it anew
    edits: list[Edit]


@dataclass(frozen=True)
class _Part:
    written: Written
    meaning: str  # equal for two parts that do the same
    node: Node | None = None


def rule_changes(a: Rules, b: Rules) -> list[Change]:
    """Those of the topmost pack come first. An `about` does nothing, so it is no difference by itself."""
    first, second = _Side(a), _Side(b)
    removed_at = {removal.path: removal.origin for removal in removals(b)}
    changes = list(_reorderings(a, b))
    for keys in first.defined | second.defined:
        path = ".".join(keys)
        if keys not in first.defined or keys not in second.defined:
            is_new = keys in second.defined
            has, lacks = (second.defined, first.defined) if is_new else (first.defined, second.defined)
            origin, node = has[keys]
            if keys[:-1] not in has or keys[:-1] in lacks:  # the fields of a kind come and go with it
                # One that a later pack amends is told as that pack's doing, or the amendment would not show.
                amended = [Origin.of(leaf.place) for _, leaf in leaves(node) if leaf.is_change]
                origin = [origin, *amended][-1] if is_new else removed_at.get(path, origin)
                changes.append(Change(path, "added" if is_new else "removed", origin, about(node), []))
        elif edits := _edits(first, second, keys):
            origin = _blame(
                a, b, edits, [at for gone, at in removed_at.items() if gone.startswith(f"{path}.")]
            )
            words = _new_words(first.defined[keys][1], second.defined[keys][1], origin.pack)
            changes.append(Change(path, "changed", origin, words, edits))
    packs = [
        "",
        *(name for name in reversed(b.pack_names) if name not in a.pack_names),
        *reversed(a.pack_names),
    ]
    rank = {name: position for position, name in enumerate(packs)}
    return sorted(changes, key=lambda c: (rank.get(c.origin.pack, len(packs)), c.origin.file, c.origin.line))


def topics(rules: Rules) -> dict[str, str]:
    """What each file says that it is about, by the file's name."""
    return {file.place.source.name: about(file) for pack in rules.packs for file in pack.files}


class _Side:
    def __init__(self, rules: Rules) -> None:
        self.defined = definitions(rules)
        self.fixed: dict[
            Keys, tuple[str, str]
        ] = {}  # the text and the exact value of what is settled at load
        for param in catalogue.params(rules):
            self.fixed["params", param.name, "value"] = param.text, param.exact
        for curve in catalogue.curves(rules):
            text = ", ".join(f"[{x.text}, {y.text}]" for x, y in curve.points)
            exact = str([(x.exact, y.exact) for x, y in curve.points])
            self.fixed["curves", curve.name, "points"] = text, exact
        for table in catalogue.tables(rules):
            for row in table.rows:
                for column, cell in row.cells.items():
                    self.fixed["tables", table.name, "rows", row.name, column] = cell.text, cell.exact

    def part(self, keys: Keys, origin: Origin, node: Node | None) -> _Part | None:
        """A cell that is not written still has a value: its column's default."""
        origin = Origin.of(node.place) if node else origin
        if keys in self.fixed:
            return _Part(Written(self.fixed[keys][0], origin), self.fixed[keys][1])
        return _Part(Written(spelled_out(node), origin), spelled_out(node), node) if node else None


def _edits(first: _Side, second: _Side, keys: Keys) -> list[Edit]:
    def compare(inner: Keys, old: Node | None, new: Node | None, homes: list[Origin]) -> Iterator[Edit]:
        if isinstance(old, Entries) and isinstance(new, Entries):
            homes = [Origin.of(old.place), Origin.of(new.place)]
            for key in old.values | new.values:
                here = (*keys, *inner, key)
                if key != "about" and here not in first.defined and here not in second.defined:
                    yield from compare((*inner, key), old.values.get(key), new.values.get(key), homes)
            orders = [[key for key in x.values if key in y] for x, y in ((old, new), (new, old))]
            if inner and inner[-1] in _ORDERED and orders[0] != orders[1]:
                a, b = (Written(", ".join(order), home) for order, home in zip(orders, homes, strict=True))
                yield Edit(f"order of {'.'.join(inner)}", a, b)
            return
        was = first.part((*keys, *inner), homes[0], _bare(old))
        now = second.part((*keys, *inner), homes[1], _bare(new))
        if was and now and was.meaning == now.meaning:
            return
        yield Edit(".".join(inner), was.written if was else None, _beside(was, now) if now else None)

    (home_a, node_a), (home_b, node_b) = first.defined[keys], second.defined[keys]
    return list(compare((), node_a, node_b, [home_a, home_b]))


def _new_words(old: Node, new: Node, pack: str) -> str:
    """The definition's new `about`, or else the only new one that the pack wrote inside it."""
    if about(new) != about(old):
        return about(new)
    before = {as_text(leaf) for keys, leaf in leaves(old) if keys[-1:] == ("about",)}
    inside = [
        as_text(leaf)
        for keys, leaf in leaves(new)
        if keys[-1:] == ("about",) and leaf.place.source.pack == pack and as_text(leaf) not in before
    ]
    return inside[0] if len(inside) == 1 else ""


def _bare(node: Node | None) -> Node | None:
    return node.without("about") if isinstance(node, Entries) else node


def _beside(was: _Part | None, now: _Part) -> Written:
    """`inherited` reads better than a copy, where it stands for the text on the other side."""
    node = now.node
    if was and isinstance(node, Scalar) and node.inherited and spelled_out(node.inherited) == was.meaning:
        return Written(as_text(node), now.written.origin)
    return now.written


def _blame(a: Rules, b: Rules, edits: list[Edit], removed_at: list[Origin]) -> Origin:
    """The line that makes the difference: one from a pack that only one side has, if there is any."""
    in_b = [*(edit.b.origin for edit in edits if edit.b), *removed_at]
    in_a = [edit.a.origin for edit in edits if edit.a]
    for own, other, origins in ((b, a, in_b), (a, b, in_a)):
        for pack in reversed(own.pack_names):
            if pack not in other.pack_names and (found := [o for o in origins if o.pack == pack]):
                return found[0]
    return [*in_b, *in_a][0]


def _reorderings(a: Rules, b: Rules) -> Iterator[Change]:
    old, new = catalogue.order(a), catalogue.order(b)
    for event in (event for event in old if event in new):
        common = {step.name for step in old[event]} & {step.name for step in new[event]}
        was, now = ([step for step in side[event] if step.name in common] for side in (old, new))
        if moved := next(((x, y) for x, y in zip(was, now, strict=True) if x.name != y.name), None):
            texts = [
                Written(", ".join(step.name for step in steps), [*first.changed_at, first.origin][0])
                for steps, first in zip((was, now), moved, strict=True)
            ]
            yield Change(f"order.{event}", "changed", texts[1].origin, "", [Edit("", *texts)])
