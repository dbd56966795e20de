"""A param's control, chosen by its type and its bounds."""

from fractions import Fraction
from typing import Any

from nicegui import ui

from daybreak.lab.inline_yaml import yaml_text
from daybreak.lab.show.catalogue import Param
from daybreak.lab.sweep import axes
from daybreak.model import literals, types, values
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity
from daybreak.packs.nodes import as_text
from daybreak.packs.ruleset import Rules
from daybreak.studio.charts import step_of
from daybreak.studio.folder import Declined
from daybreak.studio.pages.knob import TYPING_PAUSE, Knob
from daybreak.studio.pages.parts import choice, entry, having, text
from daybreak.studio.setup import Setup
from daybreak.studio.tweak import param_keys, typed
from daybreak.studio.workbench import Workbench

_SHORT_CHOICE = 8  # letters that fit beside the name


def param_knob(bench: Workbench, rules: Rules, param: Param) -> Knob:
    type = rules.params[param.name].type
    if type is types.SWITCH:
        return _Switch(bench, rules, param)
    if param.choices:
        return _Choice(bench, rules, param)
    return (_Time if type == types.TIME else _Typed)(bench, rules, param)


class _ParamKnob(Knob):
    def __init__(self, bench: Workbench, rules: Rules, param: Param) -> None:
        super().__init__(bench, param_keys(param.name), param.about, f"Base: {param.text}")
        self.param, self.type = param, rules.params[param.name].type
        self.words += " ".join(["", *param.aliases]).casefold()
        with self.side:
            self.build(rules)

    def build(self, rules: Rules) -> None:
        raise NotImplementedError

    def value_in(self, setup: Setup) -> Any:
        return setup.tweaked.rules.params[self.param.name].value


class _Switch(_ParamKnob):
    def build(self, rules: Rules) -> None:
        self.switch = having(ui.switch(value=self.param.value), dense=True, aria_label=self.title)
        self.switch.on_value_change(lambda: self.submit(lambda: str(self.switch.value).lower()))

    def show(self, setup: Setup) -> None:
        self.switch.value = self.value_in(setup)


class _Choice(_ParamKnob):
    def build(self, rules: Rules) -> None:
        is_many = isinstance(types.present(self.type), ListOf)
        options = [*self.param.choices, *["none"] * (isinstance(self.type, Maybe) and not is_many)]
        with self.body if is_many or max(map(len, options)) > _SHORT_CHOICE else self.side:
            self.select = choice(self.title, options, None, multiple=is_many)
        self.select.on_value_change(lambda: self.submit(self._written))

    def _written(self) -> str:
        chosen = self.select.value
        return f"[{', '.join(map(yaml_text, chosen))}]" if isinstance(chosen, list) else yaml_text(chosen)

    def show(self, setup: Setup) -> None:
        data = values.to_json(self.value_in(setup), self.type)
        self.select.value = data or ([] if self.select.multiple else "none")


class _Time(_ParamKnob):
    def build(self, rules: Rules) -> None:
        self.entry = entry(self.title, type="time", debounce=TYPING_PAUSE)
        self.entry.on_value_change(lambda: self.submit(self._written))

    def _written(self) -> str:
        if not self.entry.value:
            raise Declined("This needs a whole time of day: the hour and the minutes.")
        return literals.show_time(literals.read_clock_face(self.entry.value))

    def show(self, setup: Setup) -> None:
        hour, minute = divmod(self.value_in(setup) % literals.MINUTES_A_DAY, 60)
        self.entry.value = f"{hour:02}:{minute:02}"


class _Typed(_ParamKnob):
    """Takes whatever a pack could say there. An amount with both bounds also gets a slider."""

    def build(self, rules: Rules) -> None:
        self.nests = isinstance(types.present(self.type), ListOf | MapOf)
        self.is_share = rules.params[self.param.name].is_share
        self.slider: ui.slider | None = None
        with self.body if self.nests or self.type is types.TEXT else self.side:
            self.entry = entry(self.title, debounce=TYPING_PAUSE)
        self.entry.on_value_change(lambda: self.submit(lambda: typed(self.entry.value or "", self.nests)))
        slot, least, most = rules.params[self.param.name].slot, self.param.min, self.param.max
        if isinstance(self.type, Quantity) and least and most and slot.least < slot.most:
            self._build_slider(*(float(values.amount(end, self.type)) for end in (slot.least, slot.most)))
        elif least or most:
            text(
                " and ".join([f"at least {least}"] * bool(least) + [f"at most {most}"] * bool(most)), "bounds"
            )

    def _build_slider(self, least: float, most: float) -> None:
        step = 1 if self.type == types.WHOLE else step_of(most - least, "number", 100)
        with self.body.classes("sliding"):
            text(self.param.min or "", "bounds")
            self.slider = having(ui.slider(min=least, max=most, step=step), dense=True, aria_label=self.title)
            text(self.param.max or "", "bounds")
        self.slider.on("change", lambda event: self._slide(event.args))

    def _slide(self, position: float) -> None:
        amount = Fraction(f"{position:.9g}")
        if axes.form_of(self.type) == "duration":
            self.entry.value = literals.show_duration(amount)
        else:
            self.entry.value = (
                literals.show_number(amount * (100 if self.is_share else 1)) + "%" * self.is_share
            )

    def show(self, setup: Setup) -> None:
        written = as_text(setup.tweaked.rules.tree.mapping("params").mapping(self.param.name).values["value"])
        if written != " ".join((self.entry.value or "").split()):
            self.entry.value = written
        if self.slider and isinstance(self.type, Quantity):
            self.slider.value = float(values.amount(self.value_in(setup), self.type))
