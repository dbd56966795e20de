"""Lays packs over one another. Each pack first removes, then replaces, then defines, then changes."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems, nearest, suggestion
from daybreak.model.source import Source
from daybreak.packs import renames
from daybreak.packs.conflicts import Conflicts
from daybreak.packs.inheriting import afresh, as_change, is_inherited, replacing
from daybreak.packs.nodes import Entries, Node, Path, Scalar, keys_in, listed
from daybreak.packs.sheets.rows import Sheets
from daybreak.packs.shorthands import KIND_KEYS, written_out
from daybreak.packs.spellings import Spellings
from daybreak.packs.stack import MANIFEST_KEYS, PRELUDE, Pack

# These are there even if no pack has added to them.
_OPEN = {("state", "world"), ("state", "player"), ("view", "status")}
# A change that gives one of a pair takes the other away.
_PAIRS = [
    ("rules", "before", "after"),
    ("rules", "when", "whenever"),
    ("clocks", "every", "follows"),
    ("meters", "per", "follows"),
]
_EITHER_OR = {(section, one): other for section, *pair in _PAIRS for one, other in (pair, pair[::-1])}
_BY_HAND = 100  # more entries than this were not typed, and are not searched for slips
NAMED_PARTS = {
    "rows",
    "columns",
    "requires",
    "do",
    "else",
    "let",
    "fields",
    "args",
    "stops_if",
    "status",
    "tries",
}
_WORDING = ("message", "quiet", "about")  # all that a pack may take from the engine's own definitions


class Layers:
    """The merged tree, and what it was after each pack."""

    def __init__(self, packs: list[Pack], problems: Problems) -> None:
        reports, work = problems.reports, problems.work
        self.spellings = Spellings((file for pack in packs for file in pack.files), problems)
        self.tree = Entries(Source(PRELUDE, "").place_at(0))
        self._after: dict[str, Entries] = {}
        self._answers: dict[tuple[str, str], bool] = {}
        conflicts, sheets = Conflicts(problems), Sheets(packs, self.spellings, problems)
        for pack in packs:
            spelt = replace(pack, files=[*map(self.spellings.of_tree, pack.files)])
            self.tree = self._after[pack.name] = _Layer(spelt, problems, conflicts, sheets).over(self.tree)
        conflicts.report()
        self.top = packs[-1].name
        self.is_quiet = problems.reports == reports
        self._work, self._removals = problems.work - work, problems.removals.copy()

    @property
    def stages(self) -> list[Entries]:
        return [*self._after.values()]

    def repeat_for(self, problems: Problems) -> None:
        """For another load of the same packs, if this one was quiet."""
        problems.spend(self._work, self.tree.place)
        problems.removals.take_over(self._removals)

    def was_defined(self, path: str, pack: str) -> bool:
        """What no pack defines is the engine's own, and text from outside the packs comes after them all."""
        if (tree := self._after.get(pack, self.tree)) is self.tree:
            return True
        if (path, pack) not in self._answers:
            keys = tuple(path.replace("tables.commands.rows.", "commands.").split("."))
            self._answers[path, pack] = bool(tree.find(keys)) or not self.tree.find(keys)
        return self._answers[path, pack]


# A later load takes a definition over only if its nodes are the very same.
_sections_of: WeakKeyDictionary[Entries, Entries] = WeakKeyDictionary()


def _sections(file: Entries, problems: Problems) -> Entries:
    if known := _sections_of.get(file):
        return known
    rest, reports = file, problems.reports
    for key in (*MANIFEST_KEYS, "change", "remove", "replace"):
        rest = rest.without(key)
    sections = written_out(rest, problems)
    assert isinstance(sections, Entries)
    if problems.reports == reports:
        _sections_of[file] = sections
    return sections


def _is_group(path: Path) -> bool:
    """Whether this holds definitions, and is not one itself."""
    return len(path) < 2 or (len(path) == 2 and path[0] == "state") or path in _OPEN


def _holds_named_parts(path: Path) -> bool:
    return (len(path) == 2 and path[0] == "state") or (len(path) > 1 and path[-1] in NAMED_PARTS)


def _path(target: Scalar) -> Path:
    return tuple(target.text.split("."))


def _current(tree: Entries, target: Scalar) -> Scalar:
    return target.spelt(".".join(renames.current_path(tree, _path(target))))


def _file_of(table: Entries) -> tuple[object, ...]:
    """What tells whether its rows have to be read anew."""
    return table.values.get("from"), table.values.get("sheet"), "from" in table and "rows" in table


def _rows_apart(changes: Entries) -> tuple[Entries, Entries]:
    """Those to anything but the rows of tables, and those to the rows."""
    tables, rows = changes.mapping("tables"), Entries(changes.place)
    if not (edited := [(name, table) for name, table in changes.definitions("tables") if "rows" in table]):
        return changes, rows
    rest = {name.text: table.without("rows") for name, table in edited}
    only = [(name, table.with_pairs([(table.keys["rows"], table.values["rows"])])) for name, table in edited]
    key = changes.keys["tables"]
    return (
        changes.with_entry(key, replace(tables, values=tables.values | rest)),
        rows.with_entry(key, tables.with_pairs([*only])),
    )


class _Layer:
    def __init__(self, pack: Pack, problems: Problems, conflicts: Conflicts, sheets: Sheets) -> None:
        self.pack, self.problems, self.conflicts, self.sheets = pack, problems, conflicts, sheets
        conflicts.turn_to(pack)

    def over(self, tree: Entries) -> Entries:
        files, problems, beneath = self.pack.files, self.problems, tree
        for target in (target for file in files for target in file.scalars("remove")):
            with problems.attempt(target.place):
                tree = self.remove(tree, _current(tree, target))
        for target, value in (pair for file in files for pair in file.mapping("replace").pairs()):
            with problems.attempt(target.place):
                tree = self.replace(tree, _current(tree, target), value)
        self._below = tree
        for file in files:
            tree = self.define(tree, _sections(file, problems))
        # A sheet is read by the changed columns, and then its rows can be changed in their turn.
        changes = [_rows_apart(_sections(file.mapping("change"), problems)) for file in files]
        tree = self._change_all(tree, [rest for rest, _ in changes])
        for name, table in tree.definitions("tables"):
            if _file_of(table) != _file_of(old := beneath.mapping("tables").mapping(name.text)):
                tree = self.fill(tree, name, table, old)
        tree = self._change_all(tree, [rows for _, rows in changes if rows.values])
        self.conflicts.check_moves(tree)
        return tree

    def _change_all(self, tree: Entries, edits: list[Entries]) -> Entries:
        for edit in edits:
            changes = renames.respelt(tree, edit)
            assert isinstance(changes, Entries)
            tree = self.change(tree, changes)
        return tree

    def fill(self, tree: Entries, name: Scalar, table: Entries, old: Entries) -> Entries:
        """Gives a table the rows of its file, in place of any that it had."""
        file, rows = table.scalar("from"), table.values.get("rows")
        are_written = rows is not None and rows is not old.values.get("rows")
        if file is None:
            if tab := table.scalar("sheet"):
                self.problems.error("`sheet` needs a `from:` that names the workbook.", tab.place)
            table = table if are_written or "from" not in old else table.without("rows")
        else:
            if are_written:
                message = (
                    f"The rows of `{name.text}` come from this file. Edit them there, or under `change:`."
                )
                self.problems.error(message, file.place)
            read = self.sheets.rows_for(tree, name.text, self.pack.name)
            if rows is not None:
                with self.problems.attempt(file.place):
                    return self.replace(tree, file.spelt(f"tables.{name.text}.rows"), read)
            table = table.with_entry(file.spelt("rows"), read)
        self.problems.spend(4 * limits.ENTRY_WORK * len(tree.mapping("tables").values), name.place)
        return tree.with_entry(tree.keys["tables"], tree.mapping("tables").with_entry(name, table))

    def remove(self, tree: Entries, target: Scalar) -> Entries:
        path = _path(target)
        if not tree.find(path) and self.conflicts.was_removed_by_a_rival(path):
            return tree  # the two agree

        def take_out(siblings: Entries) -> Entries:
            self.conflicts.removing(siblings, target.place, path)
            self._note_removal(siblings.values[path[-1]], target, path)
            return siblings.without(path[-1])

        return self._edit(tree, target, "remove", take_out)

    def replace(self, tree: Entries, target: Scalar, value: Node) -> Entries:
        path = _path(target)
        if len(path) == 1 and target.text in tree:
            example = next(iter(value.values), "NAME") if isinstance(value, Entries) else "NAME"
            raise Mistake(f"Under `replace:` each key is a whole path, as in `{target.text}.{example}:`.")

        def swap(siblings: Entries) -> Entries:
            if path[::2] == ("tables", "rows") and any(map(is_inherited, listed(value))):
                raise Mistake("To keep the old rows and add others, write them under `change:`.")
            name, new = path[-1], renames.respelt(tree, written_out(value, self.problems, path), path)
            self.conflicts.overwriting(old := siblings.values[name], new, path)
            self.conflicts.adding(new, target.place, path)
            self._note_left_out(old, new := afresh(old, new, self.problems), target, path)
            key, new = replace(siblings.keys[name], place=target.place), renames.with_was(tree, path, new)
            return replace(siblings, keys=siblings.keys | {name: key}, values=siblings.values | {name: new})

        return self._edit(tree, target, "replace", swap)

    def _note_removal(self, old: Node, target: Scalar, path: Path) -> None:
        inside = old.values if _is_group(path) and isinstance(old, Entries) else ()
        self.problems.removals.note(".".join(path), [path[-1], *inside], target.place)

    def _note_left_out(self, old: Node, new: Node, target: Scalar, path: Path) -> None:
        """The named parts that a replacement leaves out are removed by it."""
        for name, part in old.values.items() if isinstance(old, Entries) else ():
            if isinstance(new, Entries) and name in new:
                self._note_left_out(part, new.values[name], target, (*path, name))
            elif _holds_named_parts(path):
                assert isinstance(old, Entries)
                self.conflicts.note_removal(old, target.place, (*path, name))
                self._note_removal(part, target, (*path, name))
            elif name in NAMED_PARTS:
                self._note_left_out(part, Entries(new.place), target, (*path, name))

    def _edit(
        self, tree: Entries, target: Scalar, verb: str, edit: Callable[[Entries], Entries], depth: int = 0
    ) -> Entries:
        """The tree with the mapping that holds the target put through `edit`."""
        path = _path(target)
        name, parent = path[depth], path[:depth]
        if len(path) < 2:
            homes = [f"`{section}.{name}`" for section in tree.values if name in tree.mapping(section)]
            raise Mistake(f"Say which section it is in, as in {' or '.join(homes) or f'`rules.{name}`'}.")
        if name not in tree:
            start = len(".".join(parent)) + bool(parent)
            mistake = self._missing(name, tree, parent, verb)
            mistake.place = target.locate(start, start + len(name))
            raise mistake
        self.problems.spend(20 * limits.ENTRY_WORK * len(tree.values), target.place)
        if depth + 1 < len(path):
            return tree.with_entry(
                tree.keys[name], self._edit(tree.mapping(name), target, verb, edit, depth + 1)
            )
        if tree.keys[name].place.source.pack == PRELUDE and name not in _WORDING:
            raise Mistake(f"`{target.text}` is the engine's own, and cannot be {verb}d.")
        return edit(tree)

    def _copy(self, tree: Entries, new: Entries) -> Entries:
        self.problems.spend(4 * limits.ENTRY_WORK * len(tree.values), new.place)
        return replace(tree, values=dict(tree.values), keys=dict(tree.keys))

    def define(self, tree: Entries, new: Entries, path: Path = ()) -> Entries:
        tree = self._copy(tree, new)
        for key, value in new.pairs():
            here = (*path, key.text)
            if path == ("state",):  # fields may be added to a kind under its old name
                here = renames.current_path(self._below, here)
                key = key.spelt(here[-1])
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
                self.conflicts.adding(value, key.place, here)
                tree.keys[key.text], tree.values[key.text] = key, value
                self.problems.removals.note_return(".".join(here))
        return tree

    def change(self, tree: Entries, new: Entries, path: Path = (), is_told: bool = False) -> Entries:
        """`is_told` inside a part whose conflict has had its warning."""
        known = [name for name, key in tree.keys.items() if key.place.source.pack != self.pack.name]
        tree = self._copy(tree, new)
        for key, value in new.pairs():
            here, old = (*path, key.text), tree.values.get(key.text)
            with self.problems.attempt(key.place):
                is_clash = is_told or bool(
                    old
                    and _holds_named_parts(path)
                    and self.conflicts.adds_again(tree.keys[key.text], old, key, value, here)
                )
                if isinstance(value, Entries) and (isinstance(old, Entries) or not path or here in _OPEN):
                    value = self.change(tree.mapping(key.text), value, here, is_clash)
                elif not path:  # a section with nothing in it
                    continue
                elif old is None:
                    self._check_addition(tree, key, value, path, known if len(new.values) < _BY_HAND else [])
                    self.conflicts.adding(value, key.place, here)
                    key = replace(key, is_change=True)
                    value = (
                        as_change(value)
                        if isinstance(value, Entries)
                        else replacing(None, value, self.problems)
                    )
                    rival = _EITHER_OR.get((path[0], key.text)) if len(path) == 2 else None
                    tree = tree.without(rival) if rival and rival not in new else tree
                else:
                    if old.place.source.pack == PRELUDE and key.text == "type":
                        raise Mistake(f"`{'.'.join(here)}` is the engine's own, and cannot be changed.")
                    if not is_clash:
                        self.conflicts.overwriting(old, value, here)
                    value = replacing(old, value, self.problems)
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
        if _holds_named_parts(path) and others:
            self.problems.spend_on_search(key.text, len(others), key.place)
            if twin := nearest(key.text, others, 0.85):
                message = f"This adds `{key.text}` beside `{twin}`. Did you mean to change `{twin}`?"
                self.problems.warn(message, key.place)

    def _missing(self, name: str, tree: Entries, path: Path, verb: str) -> Mistake:
        message = f"There is no `{'.'.join([*path, name])}` to {verb}."
        if removal := self.problems.removals.names.get(name):
            return Mistake(message, None, f"It was removed at {removal}.")
        advice = (
            "define it outside `change:`" if verb == "change" else "define it, or use `change:` for a part"
        )
        notes = [f"To add something new, {advice}."] if verb != "remove" else []
        if self.pack.beneath == {PRELUDE}:
            notes.append("This pack extends nothing. Does its pack.yaml lack an `extends:` line?")
        mistake = Mistake(message + suggestion(name, tree.values), None, *notes, missing=name)
        mistake.options = list(tree.values)
        return mistake
