"""One definition in a rule set: how it is written, where, and what reads or writes it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from daybreak.lab.show.origins import Keys, Origin, Setting, about, definitions, leaves, removals
from daybreak.model.problems import PackError, bad_option, suggestion
from daybreak.packs.nodes import Entries, Node
from daybreak.packs.ruleset import Rules
from daybreak.packs.tunables import folded

_PARTS_WITH_NAMES = ("rows", "columns")


@dataclass(frozen=True)
class Use:
    verb: str  # reads, writes, emits, hears, runs, creates or removes
    name: str
    origin: Origin | None
    through: str = ""  # the formula or other worked-out value by which it is read


@dataclass(frozen=True)
class Definition:
    path: str
    about: str
    origin: Origin
    settings: dict[str, Setting]  # by the path inside it
    used_by: list[Use]
    uses: list[Use]
    ownership_row: str | None


@dataclass(frozen=True)
class Summary:
    path: str
    about: str
    origin: Origin


def section_of(rules: Rules, section: str) -> list[Summary]:
    found = definitions(rules).items()
    return [
        Summary(".".join(keys), about(node), origin) for keys, (origin, node) in found if keys[0] == section
    ]


def look_up(rules: Rules, name: str) -> list[Definition]:
    """By its path or the end of it, or by a param's alias. Raises `PackError` with the nearest name."""
    defined = definitions(rules)
    named = dict(_with_parts(defined))
    wanted = tuple(name.split("."))
    found = [keys for keys in defined if keys[-len(wanted) :] == wanted]
    found = found or [
        m.keys for m in rules.members if name in (m.label, f"state.{m.label}") and m.keys in named
    ]
    found = found or [keys for keys in named if _answers_to(keys, wanted)]
    found = found or [keys for keys, (_, node) in defined.items() if folded(name) in _spellings(keys, node)]
    if not found:
        raise _missing(rules, name, list(defined))
    uses = _Uses(rules, defined)
    return [_definition(rules, keys, *named[keys], uses) for keys in found]


def _with_parts(defined: dict[Keys, tuple[Origin, Node]]) -> Iterator[tuple[Keys, tuple[Origin, Node]]]:
    def inside(keys: Keys, node: Node) -> Iterator[tuple[Keys, tuple[Origin, Node]]]:
        for key, value in node.pairs() if isinstance(node, Entries) else ():
            yield (*keys, key.text), (Origin.of(key.place), value)
            yield from inside((*keys, key.text), value)

    for keys, (_, node) in defined.items():
        yield from inside(keys, node)
    yield from defined.items()


def _answers_to(keys: Keys, wanted: Keys) -> bool:
    """A part goes by a path from its definition or its section. A row or a column goes by its name too."""
    in_a_table = keys[0] == "tables" and len(keys) == 4 and keys[2] in _PARTS_WITH_NAMES
    return wanted in (keys, keys[1:]) or (in_a_table and wanted in (keys[3:], (keys[1], keys[3])))


def _spellings(keys: Keys, node: Node) -> set[str]:
    aliases = node.scalars("aliases") if isinstance(node, Entries) else []
    return {folded(name) for name in [keys[-1], *(alias.text for alias in aliases)]}


def _missing(rules: Rules, name: str, defined: list[Keys]) -> PackError:
    for removal in removals(rules):
        if f".{removal.path}".endswith(f".{name}"):
            return bad_option("show", name, f"`{removal.path}` was removed at {removal.origin}.")
    known = dict.fromkeys(".".join(keys[-name.count(".") - 1 :]) for keys in defined)
    stack = " + ".join(rules.pack_names)
    return bad_option("show", name, f"There is nothing called `{name}` in {stack}.{suggestion(name, known)}")


def _definition(rules: Rules, keys: Keys, origin: Origin, node: Node, uses: "_Uses") -> Definition:
    path = ".".join(keys)
    settings = {
        ".".join(inner): Setting.of(leaf)
        for inner, leaf in leaves(node)
        if inner != ("about",) and (inner or not isinstance(leaf, Entries))
    }
    rows = {f"state.{kind.name}": row.sharing.name for row in rules.ownership for kind in row.kinds}
    rows |= {".".join(field.keys): field.sharing.name for field in rules.slots if field.sharing}
    return Definition(path, about(node), origin, settings, uses.of(path), uses.by(path), rows.get(path))


class _Uses:
    """The checker's mentions, with clocks, meters and tallies under the names by which they are defined."""

    def __init__(self, rules: Rules, defined: dict[Keys, tuple[Origin, Node]]) -> None:
        self.origins = {".".join(keys): origin for keys, (origin, _) in defined.items()}
        self.members = {f"state.{member.label}": ".".join(member.keys) for member in rules.members}
        self.users: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        for name, mentions in rules.mentions.items():
            used = self._path(name)
            if used == "state.player":  # the list of players, which nearly everything reads
                continue
            self.users[used] |= {(verb, self._path(owner)) for verb, owner in mentions}

    def _path(self, name: str) -> str:
        keys = self.members.get(name, name).split(".")
        options = (".".join(keys[:end]) for end in range(len(keys), 1, -1))
        return next((option for option in options if option in self.origins), name)

    def of(self, path: str) -> list[Use]:
        """Those that name it, and then those that read it through a value that is worked out from it."""
        found = [
            Use(verb, user, self.origins.get(user)) for verb, user in sorted(self.users[path]) if user != path
        ]
        seen = {path, *(use.name for use in found if use.verb == "reads")}
        for use in found:  # which grows as it is read
            if use.verb == "reads" and use.name.startswith(("formulas.", "curves.", "params.", "state.")):
                readers = sorted(user for verb, user in self.users[use.name] if verb == "reads")
                found += [Use("reads", r, self.origins.get(r), use.name) for r in readers if r not in seen]
                seen.update(readers)
        return found

    def by(self, path: str) -> list[Use]:
        used = sorted(
            (verb, name) for name, users in self.users.items() for verb, user in users if user == path
        )
        return [Use(verb, name, self.origins.get(name)) for verb, name in used if name != path]
