"""Puts the engine's names and messages into the words of a page, where there is no command line."""

import os
import re

from daybreak.model.errors import RuleError
from daybreak.model.problems import PackError, Problem, printable
from daybreak.packs.reader import shown_path
from daybreak.packs.stack import SHIPPED
from daybreak.studio.tweaks.tweak import UNSAVED

# The lab places a mistake in the option that it would have come by, and each of those is a field here.
FIELDS = {
    "--vary": "Values",
    "--measure": "Measure",
    "--seeds": "Seeds",
    "--aim": "Aim",
    "--set": "Bots",
    "--trials": "Trials",
}

_INSTALLED = "|".join(re.escape(shown_path(folder) + os.sep) for folder in (SHIPPED.resolve(), SHIPPED))
_COMMAND_LINE = re.compile(r"`(--|daybreak )")


def spoken(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def plain(words: str) -> str:
    """A shipped file goes by its pack, and the tweak is in no file."""
    words = re.sub(rf"(?<![\w/\\])({_INSTALLED})|(?<={UNSAVED}):\d+:\d+", "", words)
    return printable(words.replace("<daybreak>/prelude.yaml", "Daybreak"))


def advice_of(problem: Problem) -> list[str]:
    return [plain(note) for note in problem.notes if not _COMMAND_LINE.search(note)]


def told(problem: Problem) -> str:
    """For beside a control, where a place would only confuse."""
    return " ".join([with_fields(problem.message), *advice_of(problem)])


def with_fields(words: str) -> str:
    return plain(re.sub(r"`(--\w+)`", lambda flag: FIELDS.get(flag[1], flag[0]), words))


def complaint_of(error: Exception) -> str:
    if isinstance(error, RuleError):
        return plain(f"{error.rule} failed. {error.problem.message} ({error.problem.place})")
    return told(first_error(error)) if isinstance(error, PackError) else str(error)


def first_error(error: PackError) -> Problem:
    return next(problem for problem in error.problems if problem.severity == "error")
