"""How `daybreak diff` prints: the rules in plain words, then line by line, then what happens."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from daybreak.cli.columns import Cell, dim, say_heading, say_rows
from daybreak.cli.output import say, say_problems
from daybreak.lab.diff.changes import Change, Edit, topics
from daybreak.lab.diff.comparison import Comparison, Played
from daybreak.lab.diff.divergence import Divergence, Outcome
from daybreak.lab.diff.readings import Difference
from daybreak.model import literals
from daybreak.model.problems import plural, printable

T = TypeVar("T")

_COLOURS = ("red", "green")
_SHORT_EDIT = 70
_SHORT_VALUE = 40
_ROWS_AT_LENGTH = 20
_ROWS_IN_BRIEF = 3
_MAIN_KEYS = ("", "value", "is", "points")


class Report:
    def __init__(self, comparison: Comparison, in_full: bool) -> None:
        self.comparison, self.names, self.in_full = comparison, comparison.names, in_full
        self.left_out = False

    def say_rules(self, changes: list[Change]) -> None:
        counts = Counter(change.kind for change in changes)
        summary = ", ".join(
            f"{counts[kind]} {kind}" for kind in ("changed", "removed", "added") if counts[kind]
        )
        title = f"From {self.names[0]} to {self.names[1]}"
        say((printable(title), "bold"), f": {summary or 'the rules are the same'}.")
        say_rows([dim(note)] for note in self.comparison.notes)
        changed = [change for change in changes if change.kind == "changed"]
        for pack, group in _grouped(changed, [change.origin.pack for change in changed]).items():
            say_heading(self._changed_by(pack))
            say_rows([(_short(change.path), "cyan"), *_gist(change)] for change in group)
        for side, kind in enumerate(("removed", "added")):
            self._say_lone([change for change in changes if change.kind == kind], side)
        if unsaid := [change for change in changed if _is_told_in_words(change) or not _fits_a_line(change)]:
            say_heading("Line by line", f"- {self.names[0]}  + {self.names[1]}")
            for change in unsaid:
                say_rows([[(change.path, "cyan")]])
                say_rows((row for edit in change.edits for row in _edit_rows(edit)), indent=4)

    def _changed_by(self, pack: str) -> str:
        in_a, in_b = (pack in rules.pack_names for rules in (self.comparison.a, self.comparison.b))
        return "Changed" if in_a == in_b else f"Changed by {pack}" if in_b else f"Changed without {pack}"

    def _say_lone(self, changes: list[Change], side: int) -> None:
        """A few go by name. Many go by the file that holds them, with what it says that it is about."""
        if not changes:
            return
        say_heading(f"Only in {self.names[side]}")
        if self.in_full or len(changes) <= _ROWS_AT_LENGTH // 2:
            say_rows([(change.path, _COLOURS[side]), dim(change.origin), change.about] for change in changes)
            return
        self.left_out, abouts = True, topics(self.comparison.a) | topics(self.comparison.b)
        rows: list[list[Cell]] = []
        for file, group in _grouped(changes, [change.origin.file for change in changes]).items():
            label = f"{group[0].origin.pack}/{Path(file).name}"
            names = ", ".join(_short(change.path) for change in group)
            rows.append([(label, _COLOURS[side]), dim(f"{len(group):>2}"), abouts.get(file) or names])
        say_rows(rows)

    def say_play(self, playing: Iterable[Played], are_named: bool) -> list[Played]:
        """Those told at length are told as soon as they are played. Gives all the results."""
        results, untold = list[Played](), []
        for played in playing:
            say_problems(played.problems)
            if played.outcome and (are_named or (played.differs and (self.in_full or not results))):
                self._at_length(played, played.outcome)
            elif played.differs:
                untold.append(played)
            results.append(played)
        self._in_brief(untold)
        differing = [played for played in results if played.differs]
        compared = sum(played.outcome is not None for played in results)
        summary = f"{len(differing)} of {plural(compared, 'scenario')} played differently."
        say("\n", (summary if results else "Neither pack has a scenario to play.", "bold"))
        if self.left_out:
            say(("For all the details, add --all, or name a scenario after the two packs.", "dim"))
        return results

    def _at_length(self, played: Played, outcome: Outcome) -> None:
        say_heading(f"What happens: {played.name}", Path(played.file).name)
        say_rows([dim(note)] for note in played.notes)
        if outcome.divergence:
            say_rows([[(f"They part {_when(outcome.divergence)}", "bold")]])
            say_rows(self._divergence_rows(outcome.divergence, _ROWS_AT_LENGTH), indent=4)
        else:
            say("  It plays the same under both.")
        if outcome.setbacks:
            say(("\n  Steps that go differently", "bold"))
        for setback in self._some(outcome.setbacks, _ROWS_AT_LENGTH):
            where = f"line {setback.origin.line}, {setback.moment}" if setback.origin else ""
            say_rows([[(setback.step or "The making of the world", "cyan"), dim(where)]], indent=4)
            troubles = enumerate((setback.a, setback.b))
            rows = [self._row(side, trouble) for side, trouble in troubles if trouble]
            say_rows(rows + [[dim("The playing ends here.")]] * setback.is_fatal, indent=6)
        self._say_rest(outcome.setbacks, _ROWS_AT_LENGTH)
        if outcome.ending:
            say()
            header: list[Cell] = [("In the end", "bold"), *zip(self.names, _COLOURS, strict=True)]
            values = self._some(outcome.ending, _ROWS_AT_LENGTH)
            say_rows([header, *([f"  {v.name}", self._cut(v.a), self._cut(v.b)] for v in values)])
            self._say_rest(outcome.ending, _ROWS_AT_LENGTH)
        elif outcome.divergence:
            say("\n  They end with the same values.")

    def _in_brief(self, results: list[Played]) -> None:
        """Scenarios that part in the same way are told once."""
        divergences = [(played, played.outcome.divergence) for played in results if played.outcome]
        ways = [repr(p and (p.a, p.b, [value.name for value in p.values])) for _, p in divergences]
        if results:
            say_heading("Where the other scenarios first part")
            self.left_out = True
        for (played, divergence), *others in _grouped(divergences, ways).values():
            assert divergence
            say_rows([[(played.name, "bold"), dim(_file(played))]])
            rows = [*([dim(note)] for note in played.notes), [dim(_when(divergence))]]
            say_rows(rows + list(self._divergence_rows(divergence, _ROWS_IN_BRIEF)), indent=4)
            if others:
                files = ", ".join(_file(other) for other, _ in self._some(others, _ROWS_IN_BRIEF))
                more = f" and {len(others) - _ROWS_IN_BRIEF} more" if len(others) > _ROWS_IN_BRIEF else ""
                say_rows([[dim(f"Likewise {files}{more}.")]], indent=4)

    def _divergence_rows(self, divergence: Divergence, limit: int) -> Iterator[list[Cell]]:
        for side, lines in enumerate((divergence.a, divergence.b)):
            if values := self._some(divergence.values, min(limit, _ROWS_IN_BRIEF)):
                yield self._row(side, "; ".join(self._value(value, side) for value in values))
            else:
                yield from (self._row(side, line) for line in self._some(lines, limit) or ["(nothing)"])

    def _value(self, value: Difference, side: int) -> str:
        text = (value.a, value.b)[side]
        return value.sentence(text and self._cut(text))

    def _row(self, side: int, text: str) -> list[Cell]:
        return [(self.names[side], _COLOURS[side]), text]

    def _some(self, items: Sequence[T], limit: int) -> Sequence[T]:
        self.left_out |= not self.in_full and len(items) > limit
        return items if self.in_full else items[:limit]

    def _say_rest(self, items: Sequence[object], limit: int) -> None:
        if not self.in_full and len(items) > limit:
            say((f"    and {len(items) - limit} more", "dim"))

    def _cut(self, text: str | None) -> str:
        if text is None or self.in_full or len(text) <= _SHORT_VALUE:
            return "-" if text is None else text
        self.left_out = True
        return f"{text[: _SHORT_VALUE - 3]}..."


def _grouped(items: list[T], keys: list[str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for item, key in zip(items, keys, strict=True):
        groups[key].append(item)
    return groups


def _short(path: str) -> str:
    """As an expression names it."""
    section, _, name = path.partition(".")
    return name if section in ("params", "formulas", "state") else path


def _file(played: Played) -> str:
    path = Path(played.file)
    return "/".join(part for part in path.parts[-3:] if part != "scenarios")


def _when(divergence: Divergence) -> str:
    moment = f"{divergence.moment} ({literals.show_duration(divergence.moment.now)} in)"
    return f"at {moment}, in `{divergence.step}`" if divergence.step else "as the world is made"


def _one_line(edit: Edit) -> str:
    key = edit.key.removeprefix("rows.")
    if edit.a and edit.b:
        return f"{'' if key in _MAIN_KEYS else f'{key}: '}{edit.a.text} -> {edit.b.text}"
    lone = edit.a or edit.b
    return f"{'+' if edit.b else '-'} {key}{f': {lone.text}' if lone and lone.text != '{}' else ''}"


def _fits_a_line(change: Change) -> bool:
    return len("; ".join(map(_one_line, change.edits))) <= _SHORT_EDIT


def _is_told_in_words(change: Change) -> bool:
    return bool(change.about) and not change.path.startswith("params.")


def _gist(change: Change) -> list[Cell]:
    """In the words of the pack that made the change, if it has any."""
    if _is_told_in_words(change):
        return [change.about]
    if _fits_a_line(change):
        return ["; ".join(map(_one_line, change.edits)), dim(change.origin)]
    (edit, *others) = change.edits
    if not others and edit.key in _MAIN_KEYS and edit.b and len(edit.b.text) <= _SHORT_EDIT:
        return [f"now {edit.b.text}", dim(change.origin)]
    counts = Counter(map(_kind_of, change.edits))
    parts = [f"{plural(count, noun)} {verb}" if noun else verb for (noun, verb), count in counts.items()]
    return [", ".join(parts), dim(change.origin)]


def _kind_of(edit: Edit) -> tuple[str, str]:
    if edit.key in _MAIN_KEYS:
        return "", "rewritten"
    group, *rest = edit.key.split(".")
    if group == "rows" and len(rest) > 1:
        return "cell", "set"
    noun = {"rows": "row", "columns": "column"}.get(group, "line")
    return noun, "changed" if edit.a and edit.b else "added" if edit.b else "removed"


def _edit_rows(edit: Edit) -> Iterator[list[Cell]]:
    key = "" if edit.key in _MAIN_KEYS else f"{edit.key}: "
    for mark, colour, written in zip("-+", _COLOURS, (edit.a, edit.b), strict=True):
        if written:
            yield [(f"{mark} {key}{written.text}", colour), dim(written.origin)]
