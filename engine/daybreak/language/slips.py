"""What has a meaning, but seldom the one that its author had in mind. Each is a warning, with its cure."""

import re
from collections.abc import Sequence
from itertools import pairwise

from daybreak.model import syntax
from daybreak.model.problems import Problems
from daybreak.model.source import Place, Snippet

_SUSPECT = re.compile(r"\d,\d|\.\.\.\d")
_WHOLE_AT_END = re.compile(r"(?<![\w.:])\d[\d_]*$")
_DIGITS_AT_START = re.compile(r"\d+(?![\d:]|\.\d)")


def check(tree: syntax.Node, snippet: Snippet, problems: Problems) -> None:
    for node in tree.walk() if _SUSPECT.search(snippet.text) else ():
        if isinstance(node, syntax.List | syntax.Call | syntax.Emit | syntax.Run | syntax.Command):
            _check_commas(
                node.items if isinstance(node, syntax.List) else node.arguments, node, snippet, problems
            )
        elif isinstance(node, syntax.Range) and snippet.text[: node.high.start + 1].endswith("..."):
            message = "The third dot is read as a decimal point."
            problems.warn(message, snippet.locate(node.start, node.end), "A range has two dots: `1..3`.")


def _check_commas(
    items: Sequence[syntax.Node], whole: syntax.Node, snippet: Snippet, problems: Problems
) -> None:
    commas = [left.end for left, right in pairwise(items) if left.end + 1 == right.start]
    if not (isinstance(whole, syntax.List) and is_plain_series(len(commas), len(items))):
        for comma in commas:
            problems.spend(10 * comma, snippet.place)  # for finding its place
            check_comma(
                snippet.text[:comma], snippet.text[comma + 1 :], snippet.locate(comma, comma + 1), problems
            )


def is_plain_series(tight_commas: int, items: int) -> bool:
    """Whether it is a list like `[1,2,3]`, whose author puts a space after no comma."""
    return tight_commas == items - 1 > 1


def check_comma(before: str, after: str, place: Place, problems: Problems) -> None:
    """For a comma that parts two values, and has no space beside it."""
    if (whole := _WHOLE_AT_END.search(before[-100:])) and (digits := _DIGITS_AT_START.match(after)):
        left, right = whole[0], digits[0]
        cure = f"For one number, write `{left}.{right}`. For two, write `{left}, {right}`."
        problems.warn(f"`{left},{right}` is read as two values, and not as a decimal.", place, cure)


def warn_of_repeated_key(key: str, place: Place, problems: Problems) -> None:
    problems.warn(f"This map already has an entry for `{key}`, and only the last counts.", place, "Keep one.")
