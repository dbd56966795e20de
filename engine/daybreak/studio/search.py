"""What a search finds a definition by: its own words, those of its file, and those of what it feeds."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from daybreak.lab.diff.changes import topics
from daybreak.lab.show.origins import Keys, about, definitions
from daybreak.packs.nodes import Entries
from daybreak.packs.ruleset import Rules

_PASSES_ON = ("formulas", "curves", "params", "procedures")  # what reads these is fed too


def words_of(*texts: str) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(texts).casefold())


@dataclass(frozen=True)
class Terms:
    name: str
    own: frozenset[str]
    fed: dict[str, frozenset[str]]  # by the name of each that it feeds

    def reason(self, wanted: list[str]) -> str | None:
        """None if it is not found. Otherwise empty, or the name of what it feeds, if only that has a word."""
        whole = "".join(words_of(self.name))
        rest = [word for word in wanted if not (whole.startswith(word) or _has(self.own, word))]
        fitting = (name for name, words in self.fed.items() if all(_has(words, word) for word in rest))
        return next(fitting, None) if rest else ""


def _has(words: frozenset[str], wanted: str) -> bool:
    return any(word.startswith(wanted) for word in words)


class Index:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._topics = rules, topics(rules)
        self._defined = definitions(rules)

    def terms(self, path: Keys, *more: str) -> Terms:
        fed = self._fed(path) if path[0] in ("params", "curves") else []
        own = self._words.get(path, frozenset()) | {*words_of(*more)}
        return Terms(path[-1], own, {keys[-1]: self._words[keys] | self._keys(keys) for keys in fed})

    @cached_property
    def _words(self) -> dict[Keys, frozenset[str]]:
        return {
            keys: frozenset(
                words_of(keys[-1], about(node), Path(origin.file).stem, self._topics.get(origin.file, ""))
                + words_of(
                    *(alias.text for alias in (node.scalars("aliases") if isinstance(node, Entries) else ()))
                )
            )
            for keys, (origin, node) in self._defined.items()
        }

    def _keys(self, path: Keys) -> set[str]:
        """A clock's `speed` is a word for what feeds the clock."""
        node = self._defined[path][1]
        return {*words_of(*node.values)} - {"about"} if isinstance(node, Entries) else set()

    def _fed(self, path: Keys) -> list[Keys]:
        """The nearest first."""
        found = [path]
        for keys in found:
            readers = self._rules.mentions.get(".".join(keys), ()) if keys[0] in _PASSES_ON else ()
            owners = dict.fromkeys(tuple(owner.split(".")) for _, owner in sorted(readers))
            found += [owner for owner in owners if owner in self._defined and owner not in found]
        return found[1:]
