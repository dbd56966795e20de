"""Mistakes in what a designer wrote: how they are raised, gathered and worded."""

from __future__ import annotations

import difflib
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from daybreak.model import limits
from daybreak.model.source import Place, Snippet

_LISTED_NAMES = 12
_COMPARED_NAMES = 400  # of more than these, only its neighbours in the alphabet
_COMPARED_LETTERS = 40
_EXCERPT_WIDTH = 160


@dataclass(frozen=True)
class Term:
    """A part of an expression that failed or was false, and what it came to."""

    text: str
    value: str
    is_to_blame: bool  # it lies in a clause that does not hold, and says more than its own parts do

    def __str__(self) -> str:
        return f"{self.text} is {self.value}"


@dataclass(frozen=True)
class Problem:
    message: str
    place: Place
    notes: tuple[str, ...] = ()
    severity: str = "error"
    terms: tuple[Term, ...] = ()  # which its notes tell too
    suggestion: str = ""  # the end of its message, where that offers other names
    missing: str = ""  # a name that was not found
    options: Sequence[str] = field(default=(), compare=False)  # those that would have been

    def __post_init__(self) -> None:
        if self.place.source.is_withheld:
            message = "Something is wrong here, in a file that is a link to one outside the pack's folder."
            object.__setattr__(self, "message", message)
            object.__setattr__(self, "notes", ("Such a file is never quoted. To see the cause, copy it in.",))
            object.__setattr__(self, "terms", ())
            object.__setattr__(self, "options", ())

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.severity}: {self.message}", *self._excerpt()]
        return "\n".join(printable(line) for line in [*lines, *(f"  {note}" for note in self.notes)])

    def _excerpt(self) -> list[str]:
        if self.place.source.is_withheld:
            return []
        text, column, width = self.place.source.excerpt_of(self.place)
        skipped = max(0, column - _EXCERPT_WIDTH + 40)
        line = text.replace("\t", " ").ljust(column)[skipped : skipped + _EXCERPT_WIDTH]
        before, marked = line[: column - skipped], line[column - skipped :][:width]
        number = f"  {self.place.line}"
        return [
            f"{number} | {line}".rstrip(),
            f"{' ' * len(number)} | {' ' * _cells(before)}{'^' * max(_cells(marked), 1)}",
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            "file": self.place.source.name,
            "line": self.place.line,
            "column": self.place.column,
            **self.place.in_sheet,
            "message": self.message,
            "notes": list(self.notes),
        }


class PackError(Exception):
    """A pack, a scenario, an option or an expression has mistakes. The text of the error lists them all."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems))


def bad_option(option: str, value: object, message: str, *notes: str) -> PackError:
    """A mistake in what was given to an option or an argument, which stands in the place of a file."""
    return PackError([Problem(message, Snippet.standalone(str(value), option).place, notes)])


class Mistake(Exception):
    """Gives up on one line or definition. The code that knows the place fills it in on the way out."""

    def __init__(
        self, message: str, place: Place | None = None, *notes: str, missing: str = "", about: str = ""
    ) -> None:
        """`missing` is a name that was not found, and `about` one that was, but is not as this needs it."""
        super().__init__(message)
        self.message, self.place, self.notes, self.missing, self.about = message, place, notes, missing, about
        self.searched = 0  # names, for the nearest to the missing one
        self.suggestion = ""  # what that search added to the message
        self.options: list[str] = []  # the names that could stand there, for an editor to offer


class AlreadyReported(Exception):
    """Gives up on something that depends on a broken definition, with no second message."""


def unknown(what: str, name: str, valid: Iterable[str], place: Place | None = None) -> Mistake:
    options = list(valid)
    others = suggestion(name, options)
    mistake = Mistake(f"There is no {what} called `{name}`.{others}", place, missing=name)
    mistake.searched, mistake.suggestion, mistake.options = len(options), others, options
    return mistake


def nearest(name: str, valid: Iterable[str], likeness: float = 0.6) -> str | None:
    by_plain_form = {_plain(option): option for option in valid}
    word, options = _plain(name), sorted(by_plain_form)
    first = max(0, bisect(options, word) - _COMPARED_NAMES // 2) if len(options) > _COMPARED_NAMES else 0
    matches = difflib.get_close_matches(word, options[first : first + _COMPARED_NAMES], 1, likeness)
    return by_plain_form[matches[0]] if matches else None


def _plain(name: str) -> str:
    """An accent comes apart from its letter, so that `cafe` is near to `café`."""
    return unicodedata.normalize("NFD", name[:_COMPARED_LETTERS].lower())


def suggestion(name: str, valid: Iterable[str]) -> str:
    options = list(valid)
    if match := nearest(name, options):
        return f" Did you mean `{match}`?"
    if len(options) > _LISTED_NAMES:
        return f" The nearest is `{nearest(name, options, 0)}`."
    return f" Choose from: {', '.join(options)}." if options else ""


def printable(text: str) -> str:
    """Spell out control characters, so that a file cannot send commands to a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _cells(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in printable(text))


@dataclass
class Removals:
    """What packs have taken away, which explains many a mistake."""

    names: dict[str, Place] = field(default_factory=dict)
    parts: dict[str, Place] = field(default_factory=dict)  # by path, for what was taken out of a definition

    def note(self, path: str, names: Iterable[str], place: Place) -> None:
        self.names |= dict.fromkeys(names, place)
        if path.count(".") > 1:
            self.parts[path] = place

    def note_return(self, path: str) -> None:
        self.names.pop(path.rpartition(".")[2], None)
        self.parts.pop(path, None)

    def copy(self) -> Removals:
        return Removals(dict(self.names), dict(self.parts))

    def take_over(self, other: Removals) -> None:
        self.names |= other.names
        self.parts |= other.parts

    def behind(self, owner: str, mistake: Mistake, place: Place) -> list[str]:
        """What other packs have removed from the definition that has this mistake, or that it is about."""
        definition = owner.split(".")[:2]
        return [
            f"`{path}` was removed at {removal}."
            for path, removal in self.parts.items()
            if removal.source.pack != place.source.pack
            and ((keys := path.split("."))[:2] == definition or keys[1] == mistake.about)
        ][:3]


class Problems:
    """Gathers every mistake of one load, leaving out those that only follow from an earlier one."""

    def __init__(self, limit: float = limits.MISTAKES, work: int = 0) -> None:
        self._limit = limit
        self.found: list[Problem] = []
        self._told: set[tuple[str, str]] = set()
        self._counts: Counter[str] = Counter()
        self.unreadable: set[str] = set()  # names that a broken part of a file may have defined
        self.lacked: set[str] = set()  # names that some mistake did not find
        self.removals = Removals()
        self.work = work
        self.reports = 0  # with those that are left out

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.found if problem.severity == "error"]

    @property
    def warnings(self) -> list[Problem]:
        return [problem for problem in self.found if problem.severity == "warning"]

    def add(self, problem: Problem) -> None:
        """Too many errors end the load. Too many warnings never do."""
        self.reports += 1
        if (key := (problem.message, str(problem.place))) in self._told:
            return
        self._told.add(key)
        self._counts[problem.severity] += 1
        if (count := self._counts[problem.severity]) <= self._limit:
            self.found.append(problem)
        elif problem.severity == "error":
            last = Problem("There are more mistakes from here on. Mend those above first.", problem.place)
            raise PackError([*self.found, last])
        elif count == self._limit + 1:
            self.found.append(Problem("There are more warnings from here on.", problem.place, (), "warning"))

    def take_over(self, other: Problems) -> None:
        for problem in other.found:
            self.add(problem)
        self.unreadable |= other.unreadable
        self.removals.take_over(other.removals)

    def copy(self) -> Problems:
        other = Problems(self._limit, self.work)
        other.take_over(self)
        return other

    def spend(self, work: int, place: Place) -> None:
        """Every part of loading pays here, so that no stack of packs can take long."""
        self.work += work
        if self.work > limits.LOAD_WORK:
            message = f"This is too much work to load. The limit is {limits.LOAD_WORK:,} operations."
            raise PackError([*self.errors, Problem(message, place, ("That is where the limit was passed.",))])

    def spend_on_search(self, name: str, among: int, place: Place) -> None:
        """For one call of `nearest`."""
        comparison = 400 + 10 * len(name[:_COMPARED_LETTERS]) ** 2
        self.spend(40 * among + comparison * min(among, _COMPARED_NAMES), place)

    def error(self, message: str, place: Place, *notes: str) -> None:
        self.add(Problem(message, place, notes))

    def warn(self, message: str, place: Place, *notes: str) -> None:
        self.add(Problem(message, place, notes, "warning"))

    @contextmanager
    def attempt(self, place: Place, owner: str = "") -> Iterator[None]:
        """Record a mistake made inside the block, and go on after it."""
        try:
            yield
        except AlreadyReported:
            self.reports += 1
        except RecursionError:
            self.error("This leans on too many other definitions, one inside another.", place)
        except Mistake as mistake:
            place = mistake.place or place
            self.lacked.add(mistake.missing)
            self.spend_on_search(mistake.missing, mistake.searched, place)
            self.spend(10 * len(self.removals.parts), place)
            if removal := self.removals.names.get(mistake.missing):
                message = f"`{mistake.missing}` was removed, but {owner or 'this'} still needs it."
                self.error(message, place, f"It was removed at {removal}.")
            elif mistake.missing in self.unreadable:
                self.reports += 1
            else:
                notes = (*mistake.notes, *self.removals.behind(owner, mistake, place))
                offer = mistake.suggestion, mistake.missing, mistake.options
                self.add(Problem(mistake.message, place, notes, "error", (), *offer))

    @property
    def failed(self) -> bool:
        return bool(self._counts["error"])

    def raise_errors(self) -> None:
        if self.failed:
            files = list(dict.fromkeys(problem.place.source.name for problem in self.found))
            raise PackError(
                sorted(self.found, key=lambda p: (files.index(p.place.source.name), p.place.line))
            )
