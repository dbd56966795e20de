"""Words for text that does not parse. The grammar finds the spot; this guesses what was meant."""

import re

from daybreak.model.names import NO_PYTHON
from daybreak.model.problems import nearest
from daybreak.model.source import Snippet

_EFFECT_WORDS = ["let", "emit", "create", "remove", "restart", "checkpoint"]
STEP_WORDS = [*_EFFECT_WORDS, "expect", "refuse", "wait"]
_OPENING_WORDS = {"effect": _EFFECT_WORDS, "step": STEP_WORDS}
_SHAPES = {
    "value": "",
    "effect": " An effect looks like `thing.field = value`, `thing.field += 1` or `emit event()`.",
    "step": " A step looks like `name.command()`, `wait 7s`, `expect ...` or `thing.field = value`.",
    "send": " A bot sends one command for its own player, as in `rest()` or `give(5)`.",
    "measure": " A measure looks like `X`, `X at each 1d`, `X when CONDITION` or `time until CONDITION`.",
    "loop": " A loop looks like `player in players` or `i in 1..3`.",
    "type": " A type looks like `whole`, `list of text`, `map of text to whole` or `player or none`.",
}

# What stands at the spot where parsing stopped, and what to say about it.
_HABITS = [
    (r"&&?", "Write `and` in place of `{0}`."),
    (r"\|\|?", "Write `or` in place of `{0}`."),
    (r"!(?!=)", "Write `not` in place of `!`."),
    (r"=[<>]|<>", "`{0}` is not a comparison. Choose from: ==, !=, <, <=, >, >=."),
    (r"is\b( not\b)?", "Write `==` or `!=` in place of `{0}`."),
    (r"[\"']", "This text has no closing quote. If a ` #` cut it short, put the whole line in quotes."),
    (r"%", "`%` belongs right after a number, as in 10%. For a remainder, write `mod`."),
    (r";", "Give each effect a line of its own."),
    (
        r"(?i:(milli)?sec(ond)?s?|min(ute)?s?|h(ou)?rs?|days?|weeks?|[smhd])\b",
        "`{0}` is not a unit. Real time is written like 500ms, 0.7s, 15m, 24h or 3d;"
        " game minutes are plain numbers.",
    ),
]


def explain_syntax(text: str, start: int, form: str) -> tuple[str, int, int]:
    """A message, and the range of the text that it is about."""
    before, rest = text[:start], text[start:]
    if form == "step" and before.endswith("=") and rest.startswith("="):  # the lexer took the first as a `=`
        before, rest, start = before[:-1], f"={rest}", start - 1
    if python := re.match(r"\s*(import|lambda|def|exec|eval|class)\b", text):
        return f"`{python[1]}` means nothing here. {NO_PYTHON}", *python.span(1)
    if not text.strip():
        return f"This is empty.{_SHAPES[form]}", 0, 1
    opening = re.match(r"\s*(\w+)\s+$", before)
    if opening and (meant := nearest(opening[1], _OPENING_WORDS.get(form, []))) and meant != opening[1]:
        return f"A line cannot start with `{opening[1]}`. Did you mean `{meant}`?", *opening.span(1)
    for pattern, message in _HABITS:
        if habit := re.match(pattern, rest):
            return message.format(habit[0]), start, start + habit.end()
    if not rest:
        return _explain_early_end(text, form), start, start + 1
    found = re.match(r"\w+|[=!<>+*-]=|.", rest, re.DOTALL)
    assert found
    return _explain_surprise(found[0], before, form), start, start + found.end()


def advice_on_quotes(snippet: Snippet) -> list[str]:
    """For a value that makes no sense as an expression, and was in quotes as text is in other files."""
    outside_braces = re.sub(r"\{[^{}:]*\}", "", snippet.text)
    if snippet.style not in ("'", '"') or re.search(r"""[(\[{"=<>+*]""", outside_braces):
        return []
    shown = snippet.text.replace("'", "''")
    return [f"YAML takes the outer quotes away, so text needs its own inside them: '\"{shown}\"'."]


def _explain_early_end(text: str, form: str) -> str:
    for opening, closing in ("()", "[]", "{}"):
        if text.count(opening) > text.count(closing):
            return f"A `{opening}` is never closed. Add the `{closing}`."
    if len(re.findall(r"\bthen\b", text)) > len(re.findall(r"\belse\b", text)):
        return "This `if ... then ...` needs an `else ...`."
    if form in _OPENING_WORDS and re.fullmatch(r"(emit |refuse )?[\w.]+", text):
        return f"This ends too soon. Commands and events take brackets, even empty ones.{_SHAPES[form]}"
    return f"This ends too soon.{_SHAPES[form]}"


def _explain_surprise(found: str, before: str, form: str) -> str:
    is_statement = form in _OPENING_WORDS and not re.match(r"\s*(expect|wait)\b|.*=", before)
    if form == "step" and re.search(r"\bbecause\s+\w+\s*$", before):
        return "After `because` comes the name of a requirement, or its whole message in quotes."
    if found == "game" and re.search(r"\d\s*$", before):
        return "Game minutes are plain numbers. For what moves in game time, say which clock it `follows`."
    if found == "=" and not is_statement:
        return "To compare two values, write `==`. A single `=` sets a field."
    if found == "==" and is_statement:
        check = " To check it, start the line with `expect`." if form == "step" else ""
        return f"To set a field, write a single `=`.{check}"
    if found == "if" and not is_statement and form != "type":
        return (
            "A choice is written `if ... then ... else ...`, in brackets when it is part of something longer."
        )
    if found == "(" and re.search(r"\.\w+$", before):
        return f"A field cannot be called, and only a scenario's step can send a command. {NO_PYTHON}"
    if found.lower() in ("am", "pm"):
        return "A time of day is written like 6:00 AM, with a colon."
    if re.search(r"\d$", before) and found[0].isalpha():
        return f"`{found}` is not a unit. Amounts are plain numbers, and real time ends in ms, s, m, h or d."
    if before.rstrip().endswith("%") and (found[0].isalnum() or found == "("):
        return "`%` means per cent. For a remainder, write `mod`."
    if found == "*" and before.endswith("*"):
        return "A power is written with `^`, as in `1.15^level`."
    if found in ",}" and (pair := re.search(r"[{,]\s*(\d+):(\d\d)\s*$", before)):
        return f"`{pair[1]}:{pair[2]}` reads as a time. In a map, write `{pair[1]}: {pair[2]}`, with a space."
    if found == "," and re.search(r"\d$", before):
        return "A comma cannot stand here. Decimals are written with a point, as in 0.5."
    shape = _SHAPES[form] if is_statement or form not in _OPENING_WORDS else ""
    return f"`{found}` cannot stand here.{shape}"
