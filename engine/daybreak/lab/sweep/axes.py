"""What a sweep goes over, read from `--vary` and `--seeds`, and the figures that it reports."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from daybreak.lab import casting
from daybreak.lab.scenario import Scenario
from daybreak.model import literals, types, values
from daybreak.model.literals import Day, Exact
from daybreak.model.problems import Mistake, Problems, bad_option
from daybreak.model.source import Snippet, Source
from daybreak.model.types import Quantity, Type
from daybreak.packs.modules import context_of, read_tunable
from daybreak.packs.nodes import Node, Scalar
from daybreak.packs.overrides import Override
from daybreak.packs.reader import read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import settings
from daybreak.packs.tunables import Tunable, Tunables

MOST_RUNS = 100_000

Form = Literal["number", "share", "duration", "time", "switch", "text"]

_NAME = re.compile(r"\s*(?P<name>[^=<>!\"'(]+?)\s*(?:\((?P<unit>[^=()]*)\)\s*)?=")
_RANGE = re.compile(r"(?P<first>[^\[{]+?)\s*\.\.\s*(?P<last>.+?)(?:\s+by\s+(?P<step>.+))?")
_STEPS = {"number": "0.5", "share": "10%", "duration": "30s", "time": "30"}


@dataclass(frozen=True)
class Figure:
    """A value that has left its world: as JSON, as text, and as an amount to plot if it has one."""

    data: Any
    text: str
    amount: Exact | None = None
    series: tuple["Figure", ...] = ()  # the readings of a measure over time

    @classmethod
    def of(cls, value: Any, type: Type) -> "Figure":
        inner = types.present(type)
        amount: Exact | None = None
        if isinstance(value, bool):
            amount = int(value)
        elif value is not None and isinstance(inner, Quantity):
            amount = values.amount(value, inner)
        return cls(values.to_json(value, type), values.show(value, type), amount)


NEVER = Figure(None, "never")  # of a measure whose condition did not come to hold. Compare it with `==`


@dataclass(frozen=True)
class Column:
    name: str
    form: Form
    unit: str = ""  # the designer's own word, for a plain number
    about: str = ""
    each: str = ""  # of a measure over time: its event or its interval, as written
    interval: int = 0  # in milliseconds. The first reading comes after one
    waits: bool = False  # it is read when its condition first holds

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def show(self, amount: Exact) -> str:
        if self.form == "time":
            return literals.show_time(round(amount))
        if self.form == "duration":
            return literals.show_duration(round(amount))
        if self.form in ("share", "switch"):
            return f"{_rounded(amount * 100)}%"
        return _rounded(amount)


@dataclass(frozen=True)
class Axis:
    """One param, cell or point, and each value that it takes."""

    column: Column
    settings: Sequence[Override]
    figures: Sequence[Figure]


def _rounded(amount: Exact) -> str:
    return literals.show_number(round(Fraction(amount), 2)) if not -1 < amount < 1 else f"{float(amount):.3g}"


def form_of(type: Type) -> Form:
    type = types.present(type)
    return type.unit if isinstance(type, Quantity) else "switch" if type is types.SWITCH else "text"


def split_name(source: Source, is_expression: bool = False) -> tuple[str, str, Snippet]:
    """`name (unit)=rest`. The name and the unit are empty where they are left out."""
    match = _NAME.match(source.text)
    if match and is_expression and source.text[match.end() :].startswith("="):
        match = None
    start = match.end() if match else 0
    rest = Snippet(source.text[start:], source.place_at(start, len(source.text) - start))
    return (match["name"], (match["unit"] or "").strip(), rest) if match else ("", "", rest)


def read_varied(
    rules: Rules, options: Sequence[str], problems: Problems
) -> dict[Tunable, tuple[Scalar, str, Snippet]]:
    """For what each `--vary` names: that name, its unit, and its values as they are written."""
    tunables = Tunables(rules.tree, problems)
    given: dict[Tunable, tuple[Scalar, str, Snippet]] = {}
    for option in options:
        source = Source("--vary", option)
        with problems.attempt(source.place_at(0, len(option))):
            written, unit, rest = split_name(source)
            if not written:
                raise Mistake("`--vary` takes a param and its values, as in `--vary name=1,2,3`.")
            key = Scalar(written, source.place_at(option.index(written), len(written)))
            with problems.attempt(key.place):
                player = casting.player_recast(written)
                if (tunable := Tunable("bots", ("bots", player)) if player else tunables.find(key)) in given:
                    raise Mistake(f"`{tunable.name}` is varied twice. Give all its values in one `--vary`.")
                given[tunable] = key, unit, rest
    return given


def read_axes(scenario: Scenario, options: Sequence[str], problems: Problems) -> list[Axis]:
    rules = scenario.rules
    given, axes = read_varied(rules, options, problems), []
    for tunable, (key, unit, rest) in given.items():
        with problems.attempt(rest.place):
            if tunable.section == "bots":
                axes.append(_axis_of_bots(scenario, key, rest))
            else:
                axes.append(_axis(rules, tunable, unit, key, rest, [one.name for one in given], problems))
    return axes


def _axis_of_bots(scenario: Scenario, key: Scalar, rest: Snippet) -> Axis:
    casting.check_player(key.text.partition(".")[2], scenario.cast, key.place)
    bots = {casting.bot_called(scenario.rules, part): part for part in _parts(rest)}
    figures = [Figure(bot, bot or "none") for bot in bots]
    return Axis(Column(key.text, "text"), [(key, part) for part in bots.values()], figures)


def _axis(
    rules: Rules,
    tunable: Tunable,
    unit: str,
    key: Scalar,
    rest: Snippet,
    varied: Collection[str],
    problems: Problems,
) -> Axis:
    now = read_tunable(rules, tunable)
    form = "share" if form_of(now.type) == "number" and now.is_share else form_of(now.type)
    column = Column(tunable.name, form, unit, tunable.declaration(rules.tree).about)
    found: dict[str, tuple[Node, Figure]] = {}
    bounds_the_day = ("reads", "day") in rules.mentions.get(f"params.{column.name}", ())
    for part in _parts(rest):
        for node in _values_in(rules, column, now.type, part, problems):
            param = read_tunable(rules, tunable, node, varied)
            figure = Figure.of(param.value, param.type)
            if bounds_the_day and rules.params[column.name].value == rules.day.ends:
                figure = replace(figure, amount=Day.between(rules.day.starts, param.value).ends)
            if figure.amount is not None and column.form in ("share", "number"):  # in full, not rounded
                factor, sign = (100, "%") if column.form == "share" else (1, "")
                figure = replace(figure, text=literals.show_number(figure.amount * factor) + sign)
            written = values.write(param.value, param.type)
            found.setdefault(written, (node, replace(figure, text=figure.text or written)))  # as for `[]`
    return Axis(column, [(key, node) for node, _ in found.values()], [figure for _, figure in found.values()])


def _parts(written: Snippet) -> Iterator[Scalar]:
    """Splits at the commas that are in no brackets."""
    source, depth, start = written.place.source, 0, 0
    offset = source.offset_of(written.place)
    for end, character in enumerate(f"{written.text},"):
        depth += (character in "([{") - (character in ")]}")
        if (character == "," and depth <= 0) or end == len(written.text):
            text = written.text[start:end]
            place = source.place_at(offset + end - len(text.lstrip()), len(text.strip()))
            yield Scalar(text.strip(), place)
            start = end + 1


def _values_in(rules: Rules, column: Column, type: Type, part: Scalar, problems: Problems) -> list[Node]:
    if part.text.startswith(("[", "{")):
        return [read_yaml(Source("--vary", part.text), problems)]
    if column.form in ("text", "switch"):
        return [part]
    if re.match(r"0\d\d(?![\d:])", part.text):
        raise Mistake("Here a comma parts two values. Write a thousand as 1000.", part.place)
    type = types.present(type)
    assert isinstance(type, Quantity)
    if not (ends := read_range(rules, type, part)):
        return [part]
    first, last, step = ends
    if not step and type != types.WHOLE:
        advice = f"`{part.text} by {_STEPS[column.form]}`"
        raise Mistake(f"This range needs a step, as in {advice}.", part.place)
    if (count := (last - first) // (step := step or 1) + 1) > MOST_RUNS:
        raise Mistake(too_many(count), part.place)
    return [Scalar(_exactly(first + step * turn, type), part.place) for turn in range(count)]


def read_range(rules: Rules, type: Quantity, part: Scalar) -> tuple[Exact, Exact, Exact | None] | None:
    """The amounts of `FIRST..LAST by STEP`, whose step may be left out. None if this is no range."""
    if not (match := _RANGE.fullmatch(part.text)):
        return None

    def read(group: str, type: Quantity) -> Exact:
        place = part.locate(*match.span(group))
        value = settings.read_value(
            context_of(rules, Problems()), "--vary", Scalar(match[group], place), type
        )
        return values.amount(value, type)

    first, last = read("first", type), read("last", type)
    if type == types.TIME and last < first:  # it runs on past midnight
        last += literals.MINUTES_A_DAY
    step = read("step", types.WHOLE if type == types.TIME else type) if match["step"] else None
    if (step is not None and step <= 0) or last < first:
        raise Mistake("A range goes from low to high, by a step above zero.", part.place)
    if step and step > last - first > 0 and match["last"].endswith("%") and not match["step"].endswith("%"):
        meant = f"{match['step']}%"
        message = (
            f"A step of {match['step']} is {literals.show_number(step * 100)}%. For {meant}, write that."
        )
        raise Mistake(message, part.locate(*match.span("step")))
    return first, last, step


def _exactly(amount: Exact, type: Quantity) -> str:
    if type.unit == "time":
        return str(values.to_json(amount, types.TIME, lossless=True))
    return f"{amount} * 1ms" if type.unit == "duration" else literals.show_number(amount)


def too_many(runs: int) -> str:
    return f"This would make {runs:,} runs, and the limit is {MOST_RUNS:,}."


def read_seeds(written: str | None, own: int) -> list[int]:
    """A number alone is how many, counting from the scenario's own seed."""
    if written is None:
        return [own]
    parts = [re.fullmatch(r"\s*(-?\d{1,20})\s*(?:\.\.\s*(-?\d{1,20})\s*)?", p) for p in written.split(",")]
    spans = [(int(part[1]), int(part[2] or part[1])) for part in parts if part]
    if len(parts) == len(spans) == 1 and ".." not in written:
        spans = [(own, own + spans[0][0] - 1)]
    if len(spans) < len(parts) or any(last < first for first, last in spans):
        message = "`--seeds` takes how many, as in 20, or which ones, as in 1..20 or 3,5,8."
        raise bad_option("--seeds", written, message)
    if (count := sum(last - first + 1 for first, last in spans)) > MOST_RUNS:
        raise bad_option("--seeds", written, too_many(count))
    return list(dict.fromkeys(seed for first, last in spans for seed in range(first, last + 1)))
