"""The ways in which YAML misreads what a designer types, each caught and explained."""

import re
import unicodedata

import yaml

from daybreak.language import slips
from daybreak.model import limits
from daybreak.model.problems import Mistake, Problems
from daybreak.model.source import Place, Source
from daybreak.packs.nodes import Entries, Node, Scalar, as_text

QUOTE_IT = "Put the whole value in quotes."
TAG = "YAML drops a `!` at the start of a value. Write `not` in place of it, or put a message in quotes."
OPENING_BRACE = f"YAML reads a value that starts with `{{` as a mapping. {QUOTE_IT}"
COLON = f"YAML reads `: ` as the start of a mapping, even in the middle of a line. {QUOTE_IT}"
TOO_DEEP = f"This is nested more than {limits.YAML_DEPTH} deep."
ANGLE = (
    "YAML reads a `>` or `|` at the start of a value as the start of a block. Say what is compared: `x > 5`."
)


def check_pasted(source: Source) -> None:
    """What comes along when YAML is copied from a web page or a chat."""
    if space := re.search(r"^ *(?:- +)*(?:\w+:|-)?([\xa0\u202f\u3000])", source.text, re.MULTILINE):
        name = unicodedata.name(space[1]).lower()
        raise Mistake(
            f"This is a {name}, which YAML takes for a letter. Type a plain space.",
            source.place_at(space.start(1)),
        )
    if fence := re.search(r"^```", source.text, re.MULTILINE):
        raise Mistake(
            "This line is Markdown, and no part of the YAML. Delete it.", source.place_at(fence.start(), 3)
        )


def check_scalar(scalar: Scalar, in_brackets: bool, problems: Problems) -> None:
    text, place = scalar.text, scalar.place
    if scalar.style in (">", "|") and not text.strip():
        raise Mistake(ANGLE, place)
    if scalar.style or not in_brackets:
        return
    after = _rest_of_line(scalar)
    if text.count("(") > text.count(")") and after.lstrip().startswith(","):
        message = "Inside `[...]` or `{...}`, YAML ends a value at each comma, and so cuts this one in two."
        raise Mistake(f"{message} {QUOTE_IT}", place)
    if re.search(r"(?<![\d.:])[1-9]\d{0,2}$", text) and (group := re.match(r"(,\d{3})+(?!\d)", after)):
        number = text + group[0]
        raise Mistake(
            f"Inside `[...]` or `{{...}}`, YAML splits `{number}` at the comma."
            f" Write `{number.replace(',', '')}` for one value,"
            f" or `{number.replace(',', ', ')}` for several.",
            Place(place.source, place.line, place.column, len(number)),
        )


def check_neighbours(left: Node, right: Node, problems: Problems) -> None:
    """For two values in brackets, of which the second may be the decimals of the first."""
    if isinstance(left, Scalar) and isinstance(right, Scalar) and are_tight(left, right):
        slips.check_comma(left.text, right.text, left.place, problems)


def are_tight(left: Node, right: Node) -> bool:
    """Whether only a comma stands between them."""
    one, other = left.place, right.place
    return (other.source, other.line, other.column) == (one.source, one.line, one.column + one.width + 1)


def check_uncut(scalar: Scalar, is_message: bool = False) -> None:
    """A `#` close behind unquoted words is more often part of them than a comment."""
    if not scalar.style and re.match(r" #" if is_message else r" #\S", _rest_of_line(scalar)):
        place = scalar.locate(len(scalar.text), len(scalar.text))
        raise Mistake(
            f"YAML takes ` #` as the start of a comment, and cuts this text there. {QUOTE_IT}",
            Place(place.source, place.line, place.column + 1),
            "If it is a comment, put two spaces before it and one after the `#`.",
        )


def _rest_of_line(scalar: Scalar) -> str:
    place = scalar.place
    if place.width != len(scalar.text):  # it is folded over several lines
        place = scalar.locate(len(scalar.text), len(scalar.text))
        return place.line_text[place.column - 1 :]
    end = place.column - 1 + place.width
    return place.line_text[end : end + 100]


def explain_accidental_mapping(node: Node) -> str | None:
    """Why a line of text came out as a mapping, if that is what happened."""
    if not isinstance(node, Entries) or not node.values:
        return None
    key, value = next(node.pairs())
    if node.place.line_text[node.place.column - 1 :].startswith("{") and not as_text(value):
        return OPENING_BRACE
    if len(node.values) == 1 and key.text in ("expect", "refuse", "wait", "emit"):
        return f"`{key.text}` takes no colon. Write `{key.text} {as_text(value)}`."
    return COLON if len(node.values) == 1 and re.search(r"[ {(\"]", key.text) else None


def explain_stray_key(key: Scalar, value: Node) -> str | None:
    if (
        isinstance(value, Scalar)
        and value.is_empty
        and key.place.line_text[: key.place.column - 1].rstrip().endswith(",")
    ):
        return f"Inside `{{...}}`, YAML ends a value at each comma, so `{key.text}` was cut off. {QUOTE_IT}"
    return None


def explain_yaml_error(error: yaml.MarkedYAMLError, source: Source) -> Mistake:
    problem, context = error.problem or "", error.context or ""
    unclosed = "quoted scalar" in context or "flow" in context or "simple key" in context
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    assert mark
    place = Place(source, mark.line + 1, mark.column + 1)
    if place.line > len(source.lines):
        place = source.place_at(len(source.text))
    return Mistake(_cause(problem, context, place), place)


def _cause(problem: str, context: str, place: Place) -> str:
    line = place.line_text
    value = re.sub(r"^\s*(- +)*([\w ]+: +)?", "", line)
    if "\t" in line[: len(line) - len(line.lstrip())] or "tab" in problem:
        return "YAML is indented with spaces, and this line has a tab."
    if "depth" in problem:
        return TOO_DEEP
    if "block scalar" in context:
        return ANGLE
    if "tag" in context or "tag" in problem:
        return TAG
    if "escape" in problem:
        return "Inside double quotes, YAML gives `\\` a meaning. Use single quotes."
    if "quoted scalar" in context:
        return "This quote is never closed."
    if "simple key" in context:
        return "This line needs a `:` after its name, or more indentation if it goes on from the line above."
    if "mapping values" in problem:
        is_own_key = ": " not in line[: place.column - 1]
        return (
            "This line is indented further than its neighbours, or the one above lacks a `:`."
            if is_own_key
            else COLON
        )
    if "flow" in context:
        return (
            "YAML cannot read this `[...]` or `{...}`. Close it, and put quotes around any value in it"
            " that holds a comma, a bracket, a brace or `: `."
        )
    if value[:1] and value[0] in "{[\"'*&%@`" and place.column > len(line) - len(value):
        return (
            OPENING_BRACE
            if value[0] == "{"
            else f"YAML gives a `{value[0]}` at the start of a value a meaning. {QUOTE_IT}"
        )
    return "YAML cannot read this line. Check that it is indented like its neighbours."
