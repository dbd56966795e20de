"""Printing. Whatever comes from a file goes out as `Text`, so that it is never read as markup."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import cache, wraps
from typing import Any

import typer
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from daybreak.lab.timeline import Line
from daybreak.lab.waiting import on_long_wait
from daybreak.model.errors import SaveError
from daybreak.model.problems import PackError, Problem, plural, printable

_STYLES = {
    "title": "bold",
    "heading": "bold yellow",
    "step": "cyan",
    "check": "green",
    "bot": "blue",
    "refusal": "magenta",
    "failure": "bold red",
}
_DIFF_STYLES = {"-": "red", "+": "green", "@": "bold yellow"}


class Exit(IntEnum):
    FINE = 0
    FAILED = 1
    BAD_INPUT = 2


def say(*parts: str | tuple[str, str] | Text, error: bool = False) -> None:
    """Each part is text, or text with its style."""
    Console(stderr=error, soft_wrap=True, highlight=False).print(Text.assemble(*parts))


def warn(warning: str) -> None:
    say((printable(warning), "yellow"), error=True)


def say_json(data: Any) -> None:
    typer.echo(json.dumps(data, indent=2))


def say_lines(lines: Iterable[Iterable[tuple[str, str]]]) -> None:
    """Many lines of pieces with their styles. As one `Text`, they would take longer to print than to make."""
    console, segments = Console(soft_wrap=True), []
    for line in lines:
        if console.is_terminal:
            segments += [Segment(text, Style.parse(style)) for text, style in line] + [Segment.line()]
        else:
            segments.append(Segment("".join(text for text, _ in line) + "\n"))
    console.print(Segments(segments), end="")


def say_timeline(lines: Iterable[Line]) -> None:
    say_lines(
        [(line.margin, "dim"), (line.text.rstrip(), _STYLES.get(line.role, ""))]
        if line.text.strip()
        else [(str(line), "dim")]
        for line in lines
    )


def say_diff(lines: Iterable[str], indent: str = "") -> None:
    say(Text("\n").join(Text((indent + line).rstrip(), _DIFF_STYLES.get(line[:1], "")) for line in lines))


def say_problems(problems: Iterable[Problem], error: bool = True) -> None:
    for problem in problems:
        colour = "red" if problem.severity == "error" else "yellow"
        text = Text(f"{problem}\n")
        text.highlight_regex(r"\A.*?:\d+:\d+:", "bold")
        text.highlight_regex(rf"(?<=\d: ){problem.severity}:|(?m:\^+$)", f"bold {colour}")
        say(text, error=error)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the imports that come with an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("daybreak"):
            raise
        say(("error: ", "bold red"), f"This needs the `{extra}` extra, which is not installed.", error=True)
        say(f'  In Daybreak\'s folder, install it with: pip install -e ".[{extra}]"', error=True)
        raise typer.Exit(Exit.BAD_INPUT) from None


def reporting_mistakes(verb: Callable[..., Exit]) -> Callable[..., None]:
    """Turns a verb's result into the exit status, and bad input into its messages."""

    @wraps(verb)
    def reported(**options: Any) -> None:
        on_long_wait.set(cache(lambda words: warn(f"{words}. Ctrl-C stops it.")))  # many runs tell it once
        try:
            status = verb(**options)
        except PackError as error:
            status = Exit.BAD_INPUT
            if options.get("as_json"):
                say_json({"ok": False, "problems": [problem.to_json() for problem in error.problems]})
            else:
                say_problems(error.problems)
                count = sum(problem.severity == "error" for problem in error.problems)
                say((f"{plural(count, 'mistake')}.", "bold red"), error=True)
        except SaveError as error:
            status = Exit.BAD_INPUT
            if options.get("as_json"):
                say_json({"ok": False, "problems": [{"severity": "error", "message": str(error)}]})
            else:
                say(("error: ", "bold red"), str(error), error=True)
        raise typer.Exit(status)

    return reported
