"""What can be set from outside the packs: a param, a table's cell, or a coordinate of a curve's point."""

from dataclasses import dataclass, replace
from unicodedata import normalize

from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems, unknown
from daybreak.packs.inheriting import replacing
from daybreak.packs.nodes import Entries, Items, Node, Path, Scalar, listed
from daybreak.packs.renames import former_names

AXES = ("x", "y")


def folded(name: str) -> str:
    """`TwoWords`, `two words` and `two_words` are one name."""
    return normalize("NFC", name).casefold().replace("_", "").replace(" ", "")


@dataclass(frozen=True)
class Tunable:
    """Such as `cap`, `foods.meat.hunger` or `warmth.2.y`, by the names that the packs have for it now."""

    section: str  # params, tables or curves
    parts: tuple[str, ...]

    @property
    def name(self) -> str:
        return ".".join(self.parts)

    @property
    def path(self) -> Path:
        """Of what a variant has to change. For a point, that is all the points of its curve."""
        owner, *rest = self.parts
        inner = {"params": ["value"], "tables": ["rows", *rest], "curves": ["points"]}[self.section]
        return (self.section, owner, *inner)

    @property
    def point(self) -> tuple[int, int]:
        """Of a curve: which point and which axis, both counted from 0."""
        return int(self.parts[1]) - 1, AXES.index(self.parts[2])

    def declaration(self, tree: Entries) -> Entries:
        """What has its `about`, and any `type`, `min` and `max`."""
        entry = tree.mapping(self.section).mapping(self.parts[0])
        return entry.mapping("columns").mapping(self.parts[2]) if self.section == "tables" else entry

    def written(self, tree: Entries) -> Node | None:
        if self.section == "curves":
            return listed(listed(tree.find(self.path))[self.point[0]])[self.point[1]]
        return tree.find(self.path) or self.declaration(tree).values.get("default")

    def set(self, tree: Entries, key: Scalar, value: Node, problems: Problems) -> Entries:
        new = replacing(self.written(tree), value, problems)
        if self.section == "curves":
            if not isinstance(new, Scalar):
                raise Mistake(f"`{self.name}` is one number, duration or time.", value.place)
            old, (number, axis) = tree.find(self.path), self.point
            point = _with_item(listed(old)[number], axis, new)
            new = replacing(old, replace(_with_item(old, number, point), place=value.place), problems)
        return _with_node(tree, self.path, key, new)


def _with_item(node: Node | None, index: int, item: Node) -> Items:
    assert isinstance(node, Items)
    return replace(node, items=(*node.items[:index], item, *node.items[index + 1 :]))


def _with_node(tree: Entries, path: Path, key: Scalar, node: Node) -> Entries:
    inner = _with_node(tree.mapping(path[0]), path[1:], key, node) if path[1:] else node
    return tree.with_entry(replace(key, text=path[0]), inner)


class Tunables:
    """Finds them by name, in any case and spacing, and by the names that they used to have."""

    def __init__(self, tree: Entries, problems: Problems) -> None:
        self._tree, self._problems = tree, problems
        self._spellings: dict[Path, dict[str, str]] = {}
        names = {folded(name): name for name in tree.mapping("params").values}
        self._aliases = []
        for name, param in tree.definitions("params"):
            for alias in param.scalars("aliases"):
                self._aliases.append(alias.text)
                if (taken := names.setdefault(folded(alias.text), name.text)) != name.text:
                    problems.error(f"`{alias.text}` already stands for the param `{taken}`.", alias.place)
        self._spellings["params",] = self._former(("params",)) | names

    def find(self, key: Scalar) -> Tunable:
        """Raises `Mistake`."""
        self._problems.spend(limits.ENTRY_WORK * len(self._names(("params",))), key.place)
        if param := self._called(("params",), key.text):
            return Tunable("params", (param,))
        owner, *rest = (part.strip() for part in key.text.split("."))
        if table := self._called(("tables",), owner):
            return self._cell(table, rest)
        if curve := self._called(("curves",), owner):
            return self._point(curve, rest)
        if owner == "bots" and rest:
            raise Mistake("A bot is cast only where a scenario is played.")
        for table in self._names(("tables",)):
            if rest and (row := self._called(("tables", table, "rows"), owner)):
                columns = ", ".join(self._names(("tables", table, "columns")))
                advice = [f"Its columns are {columns}."] * bool(columns)
                raise Mistake(f"`{row}` is a row. Start with its table: `{table}.{key.text}`.", None, *advice)
        if rest:
            raise unknown("table or curve", owner, [*self._names(("tables",)), *self._names(("curves",))])
        raise unknown("param", key.text, [*self._names(("params",)), *self._aliases])

    def holds_cells(self, name: str) -> bool:
        """Whether this is a table, or a row of one."""
        owner, *rest = name.split(".")
        return (
            len(rest) < 2 and not self._called(("params",), name) and bool(self._called(("tables",), owner))
        )

    def _cell(self, table: str, rest: list[str]) -> Tunable:
        scopes = ("tables", table, "rows"), ("tables", table, "columns")
        if len(rest) < 2:
            example = ".".join(next(iter(self._names(scope)), scope[2][:-1].upper()) for scope in scopes)
            raise Mistake(f"`{table}` is a table. Name a row and a column of it, as in `{table}.{example}`.")
        found = []
        for scope, word in zip(scopes, (".".join(rest[:-1]), rest[-1]), strict=True):
            if not (name := self._called(scope, word)):
                raise unknown(f"{scope[2][:-1]} of `{table}`", word, self._names(scope))
            found.append(name)
        return Tunable("tables", (table, *found))

    def _point(self, curve: str, rest: list[str]) -> Tunable:
        points = listed(self._tree.find(("curves", curve, "points")))
        numbers = [str(number) for number, point in enumerate(points, 1) if len(listed(point)) == len(AXES)]
        if len(rest) != 2 or rest[0] not in numbers or rest[1].lower() not in AXES:
            raise Mistake(
                f"`{curve}` is a curve. Name a point from 1 to {len(points)}, and then `x` for where it lies"
                f" or `y` for what it gives, as in `{curve}.1.y`."
            )
        return Tunable("curves", (curve, rest[0], rest[1].lower()))

    def _called(self, scope: Path, word: str) -> str | None:
        if word in self._names(scope):
            return word
        if scope not in self._spellings:
            self._spellings[scope] = self._former(scope) | {folded(name): name for name in self._names(scope)}
        return self._spellings[scope].get(folded(word))

    def _names(self, scope: Path) -> dict[str, Node]:
        holder = self._tree.find(scope)
        return holder.values if isinstance(holder, Entries) else {}

    def _former(self, scope: Path) -> dict[str, str]:
        return {folded(old.text): name for old, name in former_names(self._tree, scope)}
