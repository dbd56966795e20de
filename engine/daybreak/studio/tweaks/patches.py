"""The smallest pack that says what a tweak does: as a tree to load, and as the text to save."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any, Literal, get_args

from daybreak.lab.document import Document
from daybreak.lab.inline_yaml import yaml_block, yaml_value
from daybreak.lab.new.manifest import heading_lines
from daybreak.lab.show.origins import Keys
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Source
from daybreak.packs.layers import NAMED_PARTS
from daybreak.packs.nodes import Entries, Items, Node, Scalar
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.schema import checked
from daybreak.packs.shorthands import main_key, written_out
from daybreak.packs.stack import Pack
from daybreak.studio.tweaks.definitions import as_yaml
from daybreak.studio.tweaks.reading import Reader
from daybreak.studio.tweaks.tweak import DEFINITION, OFF, UNSAVED, Edit, Tweak, Typed, written

Verb = Literal["define", "change", "replace", "remove"]


@dataclass(frozen=True)
class Patch:
    """One thing that a pack says."""

    verb: Verb
    path: Keys
    node: Node  # its place lies in the edit that it comes from
    verbatim: str = ""  # the designer's own lines, where they are saved as they are

    @property
    def cause(self) -> Keys:
        """The keys of its edit."""
        source = self.node.place.source
        assert isinstance(source, Typed)
        return source.keys

    @property
    def target(self) -> str:
        return ".".join(self.path)

    @property
    def keys(self) -> Keys:
        """Where the node stands in a file."""
        starts = {"define": self.path, "change": ("change", *self.path)}
        return starts.get(self.verb, (self.verb, self.target))

    @property
    def yaml(self) -> str:
        return self.verbatim or as_yaml(self.node, self.path)


def patches_of(tweak: Tweak, base: Rules, problems: Problems, whole: Keys = ()) -> list[Patch]:
    """`whole` names a definition all of whose text is to be loaded, and not only what differs."""
    found, reader = list[Patch](), Reader(tweak, base, problems)
    for keys, edit in sorted(tweak.items(), key=lambda item: item[0][0] == "rules"):  # a step's switch wins
        source = Typed(UNSAVED, edit.value, UNSAVED, keys=keys)
        with problems.attempt(source.place_at(0, len(edit.value))):
            found += _patches(source, edit, reader, keys == whole)
    removed = [patch.path for patch in found if patch.verb == "remove"]
    return [
        p
        for p in found
        if not any(p.path[: len(r)] == r and (p.verb, p.path) != ("remove", r) for r in removed)
    ]


def _patches(source: Typed, edit: Edit, reader: Reader, is_whole: bool) -> Iterator[Patch]:
    keys, base, mark = source.keys, reader.base, Scalar("false", source.place_at(0, len(edit.value)))
    match keys:
        case (first, *_) if first == DEFINITION:
            yield from _of_a_definition(source, written(base, keys), is_whole, reader.problems)
        case ("rules", name) if edit.value == OFF and _is_anchor(base, name):
            yield Patch("change", (*keys, "if"), mark)
            yield from [Patch("remove", (*keys, "else"), mark)] * bool(base.tree.find((*keys, "else")))
        case ("rules", _) | ("tables", _, _, _) if edit.value == OFF:
            yield Patch("remove", keys, mark)
        case ("tables", _, _, _):
            yield Patch("change", keys, Entries(mark.place))
        case ("tables", *_) if not edit.value.strip():  # as in a sheet, it takes its column's default
            yield Patch("remove", keys, mark)
        case (section, *_) if section != "rules":
            node = reader.value(source)
            is_map = isinstance(node, Entries) and base.tree.find(keys)  # which `change` would merge
            yield Patch("replace" if is_map else "change", keys, node)


def _is_anchor(base: Rules, name: str) -> bool:
    """A rule that another is placed beside has to stay, so it is switched off by its condition."""
    return any(
        name in (rule.text("before"), rule.text("after")) for _, rule in base.tree.definitions("rules")
    )


def _of_a_definition(source: Typed, old: str | None, is_whole: bool, problems: Problems) -> Iterator[Patch]:
    path = source.keys[1:]
    if not source.text.strip():
        yield from [Patch("remove", path, Entries(source.place_at(0)))] * (old is not None)
        return
    new = _definition(source, path, problems)
    if old is None or is_whole or Document(source.text).comments() != Document(old).comments():
        yield Patch("define" if old is None else "replace", path, new, source.text.rstrip() + "\n")
    else:
        yield from _differences(path, _definition(Source("", old), path, Problems()), new)


def _definition(source: Source, path: Keys, problems: Problems) -> Node:
    errors = len(problems.errors)
    file = checked(
        _with_node(Entries(source.place_at(0)), path, read_yaml(source, problems)), "pack", problems
    )
    if len(problems.errors) > errors or not (node := file.find(path)):
        problems.raise_errors()
        raise Mistake("This is no definition.")
    return written_out(node, problems, path)


def _differences(path: Keys, old: Node, new: Node) -> Iterator[Patch]:
    if isinstance(old, Entries) and isinstance(new, Entries):
        # A change adds at the end, so it cannot say another order.
        order = [key for key in old.values | new.values if key in new]
        if path[-1] not in NAMED_PARTS or order == list(new.values):
            yield from (Patch("remove", (*path, key), new) for key in old.values if key not in new)
            for key, value in new.values.items():
                here = (*path, key)
                yield from (
                    _differences(here, old.values[key], value)
                    if key in old
                    else [Patch("change", here, value)]
                )
            return
    if yaml_value(old) != yaml_value(new):
        yield Patch("replace" if Entries in (type(old), type(new)) else "change", path, new)


def _with_node(tree: Entries, keys: Keys, node: Node) -> Entries:
    inner = _with_node(tree.mapping(keys[0]), keys[1:], node) if keys[1:] else node
    if keys[0] in tree and isinstance(node, Entries) and not node.values:  # a new row, after its cells
        inner = inner if keys[1:] else tree.values[keys[0]]
    return replace(
        tree, values=tree.values | {keys[0]: inner}, keys={keys[0]: Scalar(keys[0], node.place)} | tree.keys
    )


def pack_of(patches: Sequence[Patch], base: Rules) -> Pack:
    empty = Entries(Source(UNSAVED, "", UNSAVED).place_at(0))
    file = reduce(
        lambda tree, p: tree if p.verb == "remove" else _with_node(tree, p.keys, p.node), patches, empty
    )
    if removals := tuple(Scalar(p.target, p.node.place) for p in patches if p.verb == "remove"):
        file = _with_node(file, ("remove",), Items(removals, empty.place))
    return Pack(UNSAVED, Path(UNSAVED), files=[file], beneath={pack.name for pack in base.packs})


def manifest(patches: Sequence[Patch], name: str, extends: Sequence[str]) -> str:
    """The whole of a variant that says this and nothing more."""
    holders, groups = {patch.path[:-1] for patch in patches}, dict[Keys, list[Patch]]()
    for patch in sorted(patches, key=lambda patch: get_args(Verb).index(patch.verb)):
        if patch.path not in holders or patch.yaml != "{}":  # a new row is said by its cells
            groups.setdefault(patch.keys[:-1], []).append(patch)
    removals = "".join(f"- {patch.target}\n" for patch in groups.pop(("remove",), []))
    entries: dict[str, Any] = {}
    for above, group in groups.items():
        is_whole = sum(other[: len(above)] == above for other in groups) == 1
        for (*outer, key), text in shortened(group, is_whole):
            reduce(lambda holder, key: holder.setdefault(key, {}), outer, entries)[key] = text
    entries |= {"remove": removals} if removals else {}
    return "\n".join([*heading_lines(name, "", extends), yaml_block(entries)])


def shortened(group: Sequence[Patch], is_whole: bool = True) -> list[tuple[Keys, str]]:
    """One line for what holds them, where that reads well and `is_whole`: `cap: 5`, or `egg: {price: 5}`."""
    first = group[0]
    if is_whole and all(p.verb == "change" and not isinstance(p.node, Entries) for p in group):
        if len(group) == 1 and main_key(first.path[:-1]) == first.path[-1] and "\n" not in first.yaml:
            return [(first.keys[:-1], first.yaml)]
        if all(patch.yaml == yaml_value(patch.node) for patch in group):
            return [(first.keys[:-1], f"{{{', '.join(f'{p.path[-1]}: {p.yaml}' for p in group)}}}")]
    return [(patch.keys, patch.yaml) for patch in group]
