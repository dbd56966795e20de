"""Lays packs over one another. Each pack first removes, then defines, then changes."""

from collections.abc import Iterator
from dataclasses import replace

from daybreak.language.problems import Mistake, Problems, nearest, suggestion
from daybreak.language.source import Source
from daybreak.packs.nodes import Entries, Items, Node, Scalar, keys_in, listed
from daybreak.packs.shorthands import KIND_KEYS, written_out
from daybreak.packs.stack import MANIFEST_KEYS, PRELUDE, Pack

Path = tuple[str, ...]

# These are there even if no pack has added to them.
_OPEN = {("state", "world"), ("state", "player"), ("view", "status")}
# A change that gives one of a pair takes the other away.
_PAIRS = [("rules", "before", "after"), ("rules", "when", "whenever"), ("clocks", "every", "follows")]
_EITHER_OR = {(section, one): other for section, *pair in _PAIRS for one, other in (pair, pair[::-1])}
_BY_HAND = 100  # more entries than this were not typed, and are not searched for slips
_NAMED_PARTS = {"rows", "columns", "requires", "do", "let", "fields", "args", "stops_if"}


def layered(packs: list[Pack], problems: Problems) -> Entries:
    tree = Entries(Source(PRELUDE, "").place_at(0))
    for pack in packs:
        layer = _Layer(pack, problems)
        for file in pack.files:
            for target in file.scalars("remove"):
                with problems.attempt(target.place):
                    tree = layer.remove(tree, target, tuple(target.text.split(".")))
        for file in pack.files:
            tree = layer.define(tree, _sections(file, problems))
        for file in pack.files:
            tree = layer.change(tree, _sections(file.mapping("change"), problems))
    return tree


def _sections(file: Entries, problems: Problems) -> Entries:
    for key in (*MANIFEST_KEYS, "change", "remove"):
        file = file.without(key)
    sections = written_out(file, problems)
    assert isinstance(sections, Entries)
    return sections


def _is_group(path: Path) -> bool:
    """Whether this holds definitions, and is not one itself."""
    return len(path) < 2 or (len(path) == 2 and path[0] == "state") or path in _OPEN


def _is_inherited(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "inherited"


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    else:
        for child in node.items if isinstance(node, Items) else node.values.values():
            yield from _scalars(child)


def _builds_on_old(node: Node) -> bool:
    """A list has had the old lines spliced in by now, and they keep their own places."""
    pack = node.place.source.pack
    return any("inherited" in scalar.text or scalar.place.source.pack != pack for scalar in _scalars(node))


def _live_changes(node: Node) -> Iterator[Node]:
    """The changes that still have a say in a value: the last, and those that it inherits."""
    if node.is_change:
        yield node
        if node.replaced and _builds_on_old(node):
            yield from _live_changes(node.replaced)


def replacing(old: Node | None, new: Node) -> Node:
    """`new` in the place of `old`, with each `inherited` tied to it."""
    if isinstance(new, Scalar):
        if old and _is_inherited(new):
            return old
        return replace(new, replaced=old, is_change=True, inherited=old if isinstance(old, Scalar) else None)
    return replace(_spliced(new, old), replaced=old, is_change=True)


def _spliced(new: Node, old: Node | None) -> Node:
    if isinstance(new, Items):
        parts = [listed(old) if _is_inherited(item) else [_spliced(item, old)] for item in new.items]
        return replace(new, items=tuple(item for part in parts for item in part))
    if isinstance(new, Entries):
        return replace(new, values={key: _spliced(value, old) for key, value in new.values.items()})
    return old if old and _is_inherited(new) else new


class _Layer:
    def __init__(self, pack: Pack, problems: Problems) -> None:
        self.pack, self.problems = pack, problems

    def remove(self, tree: Entries, target: Scalar, path: Path, depth: int = 0) -> Entries:
        name, parent = path[depth], path[:depth]
        if len(path) < 2:
            homes = [f"`{section}.{name}`" for section in tree.values if name in tree.mapping(section)]
            raise Mistake(f"Say which section it is in, as in {' or '.join(homes) or f'`rules.{name}`'}.")
        if name not in tree:
            start = len(".".join(parent)) + bool(parent)
            mistake = self._missing(name, tree, parent, "remove")
            mistake.place = target.locate(start, start + len(name))
            raise mistake
        value = tree.values[name]
        if depth + 1 < len(path):
            inner = value if isinstance(value, Entries) else Entries(value.place)
            return tree.with_entry(tree.keys[name], self.remove(inner, target, path, depth + 1))
        if tree.keys[name].place.source.pack == PRELUDE and name not in ("message", "quiet", "about"):
            raise Mistake(f"`{target.text}` is the engine's own, and cannot be removed.")
        gone = [name, *(value.values if _is_group(path) and isinstance(value, Entries) else ())]
        self.problems.removed |= dict.fromkeys(gone, target.place)
        return tree.without(name)

    def define(self, tree: Entries, new: Entries, path: Path = ()) -> Entries:
        tree = replace(tree, values=dict(tree.values), keys=dict(tree.keys))
        for key, value in new.pairs():
            here = (*path, key.text)
            if _is_group(here):
                value = (
                    self.define(tree.mapping(key.text), value, here) if isinstance(value, Entries) else value
                )
                tree.keys.setdefault(key.text, key)
                tree.values[key.text] = value if isinstance(value, Entries) else tree.mapping(key.text)
            elif key.text in tree:
                first = tree.keys[key.text].place
                advice = (
                    "" if first.source.pack == self.pack.name else " To alter it, put this under `change:`."
                )
                message = f"`{'.'.join(here)}` is already defined.{advice}"
                self.problems.error(message, key.place, f"It was first defined at {first}.")
            else:
                tree.keys[key.text], tree.values[key.text] = key, value
                self.problems.removed.pop(key.text, None)
        return tree

    def change(self, tree: Entries, new: Entries, path: Path = ()) -> Entries:
        known = [name for name, key in tree.keys.items() if key.place.source.pack != self.pack.name]
        tree = replace(tree, values=dict(tree.values), keys=dict(tree.keys))
        for key, value in new.pairs():
            here, old = (*path, key.text), tree.values.get(key.text)
            with self.problems.attempt(key.place):
                if isinstance(value, Entries) and (isinstance(old, Entries) or not path or here in _OPEN):
                    value = self.change(tree.mapping(key.text), value, here)
                elif not path:  # a section with nothing in it
                    continue
                elif old is None:
                    self._check_addition(tree, key, value, path, known if len(new.values) < _BY_HAND else [])
                    value = value if isinstance(value, Entries) else replacing(None, value)
                    rival = _EITHER_OR.get((path[0], key.text)) if len(path) == 2 else None
                    tree = tree.without(rival) if rival and rival not in new else tree
                else:
                    self._check_overwrite(old, value, here)
                    value = replacing(old, value)
                tree.keys.setdefault(key.text, key)
                tree.values[key.text] = value
        return tree

    def _check_addition(self, tree: Entries, key: Scalar, value: Node, path: Path, others: list[str]) -> None:
        is_new_field = path[0] == "state" and len(path) == 2
        if len(path) == 1 and path[0] not in ("view", "day"):
            self.problems.unreadable |= keys_in(value)
            raise self._missing(key.text, tree, path, "change")
        if is_new_field and key.text not in KIND_KEYS and not {"type", "is"} & keys_in(value):
            raise self._missing(key.text, tree, path, "change")
        if (is_new_field or path[-1] in _NAMED_PARTS) and (twin := nearest(key.text, others, 0.85)):
            message = f"This adds `{key.text}` beside `{twin}`. Did you mean to change `{twin}`?"
            self.problems.warn(message, key.place)

    def _check_overwrite(self, old: Node, new: Node, path: Path) -> None:
        name, author = ".".join(path).removesuffix(".value"), old.place.source.pack
        own = {self.pack.name, *self.pack.beneath}
        if author == PRELUDE and path[-1] == "type":
            raise Mistake(f"`{name}` is the engine's own, and cannot be changed.")
        if path[-1] == "about" or _builds_on_old(new):
            return
        if author == self.pack.name and old.replaced:
            raise Mistake(
                f"`{name}` is changed twice in this pack.", None, f"The other change is at {old.place}."
            )
        if lost := next((n for n in _live_changes(old) if n.place.source.pack not in own), None):
            rival, winner = lost.place.source.pack, self.pack.name
            message = f"`{rival}` and `{winner}` both set `{name}`. `{winner}` wins, being later."
            self.problems.warn(message, new.place, f"`{rival}` sets it at {lost.place}.")
        elif isinstance(new, Entries) and path[-1] in ("do", "requires"):
            message = f"`{name}` has no named lines, so this replaces all of it."
            self.problems.warn(
                message, new.place, "To keep the old lines, write a list that holds `inherited`."
            )

    def _missing(self, name: str, tree: Entries, path: Path, verb: str) -> Mistake:
        message = f"There is no `{'.'.join([*path, name])}` to {verb}."
        if removal := self.problems.removed.get(name):
            return Mistake(message, None, f"It was removed at {removal}.")
        notes = ["To add something new, define it outside `change:`."] if verb == "change" else []
        if self.pack.beneath == {PRELUDE}:
            notes.append("This pack extends nothing. Does its pack.yaml lack an `extends:` line?")
        return Mistake(message + suggestion(name, tree.values), None, *notes, missing=name)
