"""A param's control, chosen by its type and its bounds."""

from collections.abc import Awaitable
from fractions import Fraction

from nicegui import ui

from daybreak.lab.inline_yaml import yaml_text
from daybreak.lab.show.catalogue import Param
from daybreak.lab.sweep import axes
from daybreak.model import literals, types, values
from daybreak.model.types import ListOf, MapOf, Maybe, Quantity
from daybreak.packs.ruleset import Rules
from daybreak.recording.spelling import param_text
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.parts import box, having, menu, text
from daybreak.studio.see.charts import step_of
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import param_keys
from daybreak.studio.workbench import Workbench

_SHORT_CHOICE, _SHORT_TEXT = 8, 13  # letters that fit beside the name


def param_knob(bench: Workbench, rules: Rules, param: Param) -> Knob:
    is_a_switch = rules.params[param.name].type is types.SWITCH
    return (_Switch if is_a_switch else _Choice if param.choices else _Typed)(bench, rules, param)


class _ParamKnob(Knob):
    def __init__(self, bench: Workbench, rules: Rules, param: Param) -> None:
        super().__init__(bench, param_keys(param.name), param.about, f"Base: {param.text}")
        self.param, self.type_of_value = param, rules.params[param.name].type
        with self.side:
            self.build(rules)

    def build(self, rules: Rules) -> None:
        raise NotImplementedError

    def in_force(self, setup: Setup) -> str:
        rules = setup.tweaked.rules
        return param_text(rules, self.param.name, rules.params[self.param.name].value)

    def show(self, text: str) -> None:
        """One that takes no typing shows the value, in `refresh`."""


class _Switch(_ParamKnob):
    def build(self, rules: Rules) -> None:
        self.switch = having(ui.switch(value=self.param.value), dense=True, aria_label=self.title)
        self.switch.on("update:model-value", lambda: self.put(str(self.switch.value).lower()), args=[])

    def refresh(self, setup: Setup) -> None:
        super().refresh(setup)
        self.switch.value = setup.tweaked.rules.params[self.param.name].value


class _Choice(_ParamKnob):
    def build(self, rules: Rules) -> None:
        is_many = isinstance(types.present(self.type_of_value), ListOf)
        options = [*self.param.choices, *["none"] * (isinstance(self.type_of_value, Maybe) and not is_many)]
        with self.body if is_many or max(map(len, options)) > _SHORT_CHOICE else self.side:
            self.menu = menu(self.title, options, None, multiple=is_many)
        self.menu.on("update:model-value", self._choose, args=[])

    def _choose(self) -> Awaitable[None]:
        chosen = self.menu.value
        return self.put(f"[{', '.join(map(yaml_text, chosen))}]" if isinstance(chosen, list) else chosen)

    def refresh(self, setup: Setup) -> None:
        super().refresh(setup)
        data = values.to_json(setup.tweaked.rules.params[self.param.name].value, self.type_of_value)
        self.menu.value = data or ([] if self.menu.multiple else "none")


class _Typed(_ParamKnob):
    """Takes whatever a pack could say there. An amount with both bounds also gets a slider."""

    def build(self, rules: Rules) -> None:
        type, slot = self.type_of_value, rules.params[self.param.name].slot
        self.is_share, least, most = rules.params[self.param.name].is_share, self.param.min, self.param.max
        self.slider: ui.slider | None = None
        is_long = (
            isinstance(types.present(type), ListOf | MapOf)
            or type is types.TEXT
            or len(self.param.text) > _SHORT_TEXT
        )
        with self.body if is_long else self.side:
            self.field = field = Field(self.title, live=True)
        field.on_typed(lambda: self.type(field.text, field.gesture))
        if isinstance(type, Quantity) and type.unit != "time" and least and most and slot.least < slot.most:
            self._build_slider(*(float(values.amount(end, type)) for end in (slot.least, slot.most)))
        elif least or most:
            text(
                " and ".join([f"at least {least}"] * bool(least) + [f"at most {most}"] * bool(most)), "bounds"
            )

    def _build_slider(self, least: float, most: float) -> None:
        step = 1 if self.type_of_value == types.WHOLE else step_of(most - least, "number", 100)
        with self.body, box("sliding"):
            text(self.param.min or "", "bounds")
            self.slider = having(ui.slider(min=least, max=most, step=step), dense=True, aria_label=self.title)
            text(self.param.max or "", "bounds")
        self.slider.on("change", lambda event: self._slide(event.args))

    def _slide(self, position: float) -> Awaitable[None]:
        amount = Fraction(f"{position:.9g}")
        if axes.form_of(self.type_of_value) == "duration":
            return self.put(literals.show_duration(amount))
        return self.put(literals.show_number(amount * (100 if self.is_share else 1)) + "%" * self.is_share)

    def show(self, text: str) -> None:
        self.field.show(text)

    def refresh(self, setup: Setup) -> None:
        super().refresh(setup)
        edit, taken = setup.tweak.get(self.keys), self.in_force(setup)
        is_spelt_otherwise = edit and taken.strip('"') != edit.value.strip()
        self.was.text = f"Base: {self.param.text}" + f". Now: {taken}" * bool(is_spelt_otherwise)
        if self.slider and isinstance(type := self.type_of_value, Quantity):
            self.slider.value = float(values.amount(setup.tweaked.rules.params[self.param.name].value, type))
