"""What could stand at the cursor. A word that means nothing is put there, and the checker says what would."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from yaml import YAMLError

from daybreak.editor.analysis import Analysis
from daybreak.editor.mending import mended, unclosed
from daybreak.lab.document import Document
from daybreak.model.problems import Mistake, PackError, Problem, Problems
from daybreak.model.source import Source
from daybreak.packs.nodes import Entries, Path, Scalar, as_text
from daybreak.packs.reader import read_yaml
from daybreak.packs.renames import current_path

Check = Callable[[str], Analysis]  # of the file, with this as its text

_MARK = "zq_9cursor"
_LETTER = r"[^\s!-/:-@\[-^`{-~]"  # of a name, as in the grammar
# What a half-typed line may lack after the word, before its brackets close.
_TAILS = [
    "",
    " = 0",
    ", 0",
    ", 0, 0",
    ", 0, 0, 0",
    " then 0 else 0",
    " else 0",
    " otherwise 0",
    ": 0",
    ".x: 0",
]
_STARTS_A_VALUE = re.compile(r"^(?= *(?:- |[\w.]+:))", re.MULTILINE)  # which may go on for more lines
_FILLERS = {"do:": "checkpoint", "else:": "No.", "when:": "started", "that:": "true", "is:": "0"}
_LONGEST_LINE = 2_000


class Completion(NamedTuple):
    word: str
    is_called: bool  # it takes brackets
    text: str  # the file with a mark in its place, as it loaded

    def tried(self) -> tuple[str, int]:
        """The file with this word in its place, and where that is."""
        return self.text.replace(_MARK, self.word), self.text.index(_MARK)


def word_before(text: str, offset: int) -> str:
    return str(re.findall(rf"{_LETTER}*\Z", text[max(offset - 200, 0) : offset])[0])


def completions(text: str, offset: int, check: Check) -> list[Completion]:
    """For the word that ends at this offset, whatever it is so far."""
    source = Source("", text)
    place = source.place_at(offset - len(word_before(text, offset)))
    start, line = source.offset_of(place) - place.column + 1, place.line_text
    before, after = line[: place.column - 1], re.sub(f"^{_LETTER}*", "", line[place.column - 1 :])
    if len(line) > _LONGEST_LINE or _MARK in text:
        return []
    above = _STARTS_A_VALUE.split(text[max(start - _LONGEST_LINE, 0) : start] + before)[-1]

    def search(attempts: Callable[[str], Iterable[str]]) -> Iterator[list[Completion]]:
        """As a plain word and as a call, what the first attempt that is understood gives."""
        for call in [""] if after.startswith("(") else ["", "()"]:
            for attempt in dict.fromkeys(attempts(_MARK + call)):
                if not (whole := mended(text[:start] + attempt + text[start + len(line) :], place.line)):
                    continue
                whole, analysis = _with_required_keys(whole, check)
                words = [word for one in analysis.problems if one.missing == _MARK for word in one.options]
                words += _paths(whole, analysis)
                # With no mistake, it is in a comment or in prose.
                if words or (not analysis.errors and attempt.startswith(before + _MARK + call + after)):
                    yield [Completion(word, bool(call) or after.startswith("("), whole) for word in words]
                    break
                if any(map(_is_a_wrong_name_before_the_mark, analysis.errors)):
                    return  # no ending would help

    groups = [*search(partial(_endings, before, after, unclosed(above)))] or search(partial(_alone, before))
    found: dict[str, Completion] = {}
    for one in chain.from_iterable(groups):
        found.setdefault(one.word, one)
    return list(found.values())


def _is_a_wrong_name_before_the_mark(problem: Problem) -> bool:
    is_a_name = problem.missing.isidentifier() and problem.missing != _MARK
    return is_a_name and _MARK in problem.place.line_text[problem.place.column :]


def _endings(before: str, after: str, closers: str, word: str) -> Iterator[str]:
    """The line as it is, and then made whole in ever bolder ways."""
    if not (before + after).strip():
        yield f"{before}{word}: 0"
    yield before + word + after
    yield before + word + after + unclosed(before + after)
    yield from (before + word + tail + closers for tail in _TAILS)


def _alone(before: str, word: str) -> Iterator[str]:
    """Without what stands further left, where a mistake would hide the word."""
    opening = re.findall(r"\s*(?:- )*(?:\w+: +)?", before)[0]
    owners = re.findall(rf"(?:{_LETTER}+\.)*$", before)[0]
    # After a dot, a word without its owner would be no field, and a call would pass for a command.
    if not before.endswith(".") or (owners and not word.endswith(")")):
        yield from (opening + owners + word + tail for tail in _TAILS[:2])


def _with_required_keys(text: str, check: Check) -> tuple[str, Analysis]:
    """A definition that is being written may lack a key, without which the rest of it is not checked."""
    for _ in _FILLERS:
        analysis, way = check(text), _way_to_the_mark(text)
        holders = {one.place.line: path for path, key, node in way for one in (key, node)}
        lacking = (one for one in analysis.errors if one.missing in _FILLERS and one.place.line in holders)
        if not (problem := next(lacking, None)):
            break
        with suppress(YAMLError, Mistake):
            (document := Document(text)).put(
                (*holders[problem.place.line], problem.missing[:-1]), _FILLERS[problem.missing]
            )
            text = document.text
    return text, analysis


def _way_to_the_mark(text: str) -> list[tuple[Path, Scalar, Entries]]:
    """Each mapping that it is in, with its path and its key. The file itself is the first."""
    try:
        node = read_yaml(Source("", text), Problems())
    except (Mistake, PackError):
        return []
    way: list[tuple[Path, Scalar, Entries]] = []
    path, key = tuple[str, ...](), Scalar("", node.place)
    while isinstance(node, Entries):
        way.append((path, key, node))
        key, node = next((pair for pair in node.pairs() if _MARK in as_text(pair[1])), (key, key))
        path = (*path, key.text)
    return way


def _paths(text: str, analysis: Analysis) -> list[str]:
    """Under `change`, `replace` and `remove`, where a new word may be no mistake."""
    if not (analysis.rules and (way := _way_to_the_mark(text))):
        return []
    file, (path, _, innermost), tree = way[0][2], way[-1], analysis.rules.tree
    targets = [*file.scalars("remove"), *file.mapping("replace").keys.values()]
    paths = [tuple(target.text.split(".")) for target in targets]
    paths += [(*path[1:], _MARK)] * (path[:1] == ("change",) and _MARK in innermost)
    holders = [tree.find(current_path(tree, path[: path.index(_MARK)])) for path in paths if _MARK in path]
    return [
        name for holder in holders if isinstance(holder, Entries) for name in holder.values if name != _MARK
    ]
