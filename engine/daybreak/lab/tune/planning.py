"""Reads what `tune` is asked. A search is a sweep over every value in range, of which few runs are played."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from daybreak.lab.scenario import load_scenario
from daybreak.lab.sweep import axes
from daybreak.lab.sweep.axes import Axis, Column, Figure
from daybreak.lab.sweep.sweeping import Sweep, sweep_of
from daybreak.lab.tune.scales import Scale
from daybreak.lab.tune.trials import Aim, Point
from daybreak.lab.tweaks import Tweaks
from daybreak.model import literals, types, values
from daybreak.model.problems import Mistake, Problems, bad_option, plural
from daybreak.model.source import Snippet, Source
from daybreak.model.types import Quantity
from daybreak.packs.modules import context_of, read_tunable
from daybreak.packs.nodes import Scalar
from daybreak.packs.overrides import Override
from daybreak.packs.ruleset import Rules
from daybreak.packs.sections import settings
from daybreak.packs.tunables import Tunable

SEEDS = 10
FRESH_SEEDS = 20  # at least
TRIALS = 60  # for each setting
MOST_VALUES = 10**15  # of one setting. The search counts them in floats

_AIM_TYPES = {"duration": types.DURATION, "time": types.TIME}


@dataclass(frozen=True)
class Plan:
    sweep: Sweep  # with the seeds of the search, and then the fresh ones
    rules: Rules  # before any tuning
    scales: list[Scale]
    aims: list[Aim]
    seeds: range  # these two say which of the sweep's
    fresh: range

    def figures_at(self, point: Point) -> dict[str, Figure]:
        return {axis.column.name: axis.figures[n] for axis, n in zip(self.sweep.axes, point, strict=True)}

    def settings_at(self, point: Point) -> list[Override]:
        return [axis.settings[index] for axis, index in zip(self.sweep.axes, point, strict=True)]


@dataclass(frozen=True)
class _OnDemand(Sequence[Any]):
    length: int
    item: Callable[[int], Any]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return self.item(range(self.length)[index])


def plan_tuning(
    path: Path,
    tweaks: Tweaks,
    varied: Sequence[str],
    measures: Sequence[str],
    aims: Sequence[str],
    seeds: str | None = None,
) -> Plan:
    """Takes the text of the options, and raises `PackError` for all that can be known before any run."""
    scenario = load_scenario(path, tweaks)
    sweep = sweep_of(scenario, [], measures, str(SEEDS) if seeds is None else seeds)
    if len(aims) != len(sweep.measures):
        names = ", ".join(f"`{column.name}`" for column in sweep.measures)
        message = f"Each measure takes one `--aim`, in the same order. This has {plural(len(aims), 'aim')}"
        raise bad_option("--aim", " ".join(aims), f"{message} for {names}.")
    rules, problems = scenario.rules, Problems()
    given, scales, found, wanted = axes.read_varied(rules, varied, problems), [], [], []
    for tunable, (key, unit, rest) in given.items():
        with problems.attempt(rest.place):
            scale = _scale(rules, tunable, rest, [other.name for other in given])
            is_share = scale.type.unit == "number" and "%" in rest.text
            figure = partial(_figure, scale, is_share or read_tunable(rules, tunable).is_share)
            settings = _OnDemand(scale.count, partial(_setting, key, figure))
            column = Column(tunable.name, scale.type.unit, unit)
            scales.append(scale)
            found.append(Axis(column, settings, _OnDemand(scale.count, figure)))
    for column, measure, aim in zip(sweep.measures, sweep.expressions, aims, strict=True):
        written = Scalar(aim.strip(), Source("--aim", aim).place_at(0, len(aim)))
        with problems.attempt(written.place):
            wanted.append(_aim(rules, column, measure, written))
    problems.raise_errors()
    count, first_fresh = len(sweep.seeds), max(sweep.seeds) + 1
    all_seeds = [*sweep.seeds, *range(first_fresh, first_fresh + max(count, FRESH_SEEDS))]
    sweep = replace(sweep, axes=found, seeds=all_seeds)
    return Plan(sweep, rules, scales, wanted, range(count), range(count, len(all_seeds)))


def _scale(rules: Rules, tunable: Tunable, written: Snippet, varied: Collection[str]) -> Scale:
    now = None if tunable.section == "bots" else read_tunable(rules, tunable)
    if not (now and isinstance(type := types.present(now.type), Quantity)):
        message = f"`tune` searches numbers, durations and times, and `{tunable.name}` is none of those."
        raise Mistake(message, None, "To try a few values of it, use `daybreak sweep`.")
    if not (ends := axes.read_range(rules, type, Scalar(written.text.rstrip(), written.place))):
        raise Mistake(f"`tune` takes a range, as in `--vary {tunable.name}=LOW..HIGH`.")
    present = Figure.of(now.value, type).amount
    if type == types.TIME and present is not None:
        present = ends[0] + (present - ends[0]) % literals.MINUTES_A_DAY
    scale = Scale.between(*ends, type, present)
    if scale.count > MOST_VALUES:
        raise Mistake(
            f"A range holds at most {MOST_VALUES:,} values. Narrow it, or give it a step with `by`."
        )
    for end in (0, scale.last):  # each has to be within the bounds
        read_tunable(rules, tunable, Scalar(_figure(scale, False, end).text, written.place), varied)
    return scale


def _figure(scale: Scale, is_share: bool, index: int) -> Figure:
    """Its text is what a trial plays and what the variant says, so the two cannot differ."""
    amount, type = scale.amount(index), scale.type
    text = f"{literals.show_number(amount * 100)}%" if is_share else values.write(amount * type.scale, type)
    return Figure(values.to_json(amount * type.scale, type), text, amount)


def _setting(key: Scalar, figure: Callable[[int], Figure], index: int) -> Override:
    return key, Scalar(figure(index).text, key.place)


def _aim(rules: Rules, column: Column, measure: Snippet, written: Scalar) -> Aim:
    if column.each:
        message = f"`{column.name}` gives a figure at each {column.each}, and an aim needs one for each run."
        advice = "Leave out the `at each` to read it at the end, or pick a moment with `when`."
        raise Mistake(message, measure.place, advice)
    if column.form == "text":
        advice = "Compare it with something, as in `... == x`, and aim at a share of the runs, such as 50%."
        raise Mistake(f"`{column.name}` is no amount, so it has no mean.", measure.place, advice)
    if column.form == "switch" and written.text.lower() in literals.SWITCH_WORDS:
        return Aim(column, int(literals.SWITCH_WORDS[written.text.lower()]))
    type = _AIM_TYPES.get(column.form, types.NUMBER)
    amount = values.amount(settings.read_value(context_of(rules, Problems()), "--aim", written, type), type)
    if column.form == "switch" and not 0 <= amount <= 1:
        raise Mistake(f"`{column.name}` is true or false, so its aim is a share of the runs, such as 50%.")
    if column.form == "time" and amount < rules.day.starts:  # the day's end may be what is tuned
        amount += literals.MINUTES_A_DAY
    is_share = column.form == "number" and written.text.endswith("%")
    return Aim(replace(column, form="share") if is_share else column, amount)
