"""The whole page: the bar along the top, the controls on the left, and one panel at a time on the right."""

from pathlib import Path

from nicegui import ui

from daybreak.model.problems import Problem, plural
from daybreak.studio.pages.building import Building
from daybreak.studio.pages.controls import Controls
from daybreak.studio.pages.keep import Keep
from daybreak.studio.pages.parts import (
    Island,
    Remark,
    Tabs,
    box,
    button,
    having,
    problem_list,
    set_class,
    text,
)
from daybreak.studio.pages.picker import Picker
from daybreak.studio.pages.play import Play
from daybreak.studio.pages.see import See
from daybreak.studio.pages.stacking import NewGame, Stacking
from daybreak.studio.pages.sweep import Sweep
from daybreak.studio.pages.testing import Testing
from daybreak.studio.pages.tuning import Tune
from daybreak.studio.pages.welcome import Welcome
from daybreak.studio.workbench import Workbench

_STYLE = Path(__file__).with_name("studio.css")
_PANELS = (See, Sweep, Tune, Play, Testing, Keep, Building)


class _WholePage(ui.element, component="components/whole_page.js"):
    """It emits `undo` and `redo`."""


class Frame:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self._mistakes = bench, list[Problem]()
        ui.add_css(_STYLE)
        ui.colors(primary="#2f4b8f")
        _WholePage().on("undo", bench.undo, args=[]).on("redo", bench.redo, args=[])
        stacking = Stacking(bench, new_game := NewGame(bench))
        with box("studio"):
            with Island("bar", "header"):
                with box("brand"):
                    box("emblem")
                    text("Daybreak studio", tag="h1")
                self.tabs = Tabs([panel.title for panel in _PANELS], self._turn_to)
                self.undo, self.redo = button("Undo", bench.undo, "undo"), button("Redo", bench.redo)
                self.stack = button("", stacking.open, "stack")
            with Island("stage", "main") as self.stage:
                self.notice = Remark("note")
                self.mistakes = having(box("trouble"), role="alert")
                self.picker = Picker(bench, self.refresh)
                self.panels = [panel(bench, self.picker) for panel in _PANELS]
                self.welcome = Welcome(
                    bench, stacking.open, new_game.open, lambda words: self.controls.find(words)
                )
            self.controls = Controls(bench)  # last, so that the Tab key need not go through all of them
        self.refresh()
        bench.listeners.append(self.refresh)
        ui.context.client.on_delete(lambda: bench.listeners.remove(self.refresh))

    def refresh(self) -> None:
        bench, setup, history = self.bench, self.bench.setup, self.bench.history
        names = setup.base.rules.pack_names if setup else [Path(name).name for name in bench.work.packs]
        self.stack.text = f"Packs: {' + '.join(names)}"
        self.notice.say(
            "Out of date: your last keys are still being tried." if bench.is_behind else bench.notice
        )
        set_class(self.stage, "behind", bench.is_behind)
        for made, verb, label in (
            (self.undo, "Undo", history.undoable),
            (self.redo, "Redo", history.redoable),
        ):
            having(made, title=label and f"{verb}: {label}", aria_disabled=str(not label).lower())
        self._draw_mistakes()
        self.welcome.element.visible = is_welcoming = (
            bench.is_first_visit and not history.turn and bool(setup)
        )
        self.picker.refresh()
        for panel in self.panels:
            panel.show(setup if panel.title == self.tabs.current and not is_welcoming else None)
        self.picker.element.visible = any(one.plays_a_scenario and one.element.visible for one in self.panels)
        if setup:
            self.tabs.count({Keep.title: len(setup.tweak)})
            self.controls.refresh(setup)

    def _turn_to(self, _title: str) -> None:
        self.bench.is_first_visit = False
        self.refresh()

    def _draw_mistakes(self) -> None:
        if self._mistakes != (mistakes := self.bench.mistakes):
            self._mistakes, count = mistakes, sum(mistake.severity == "error" for mistake in mistakes)
            with self.mistakes.clear():
                if mistakes:
                    advice = "Mend the file or choose other packs, and this page follows."
                    text(f"The packs have {plural(count, 'mistake')}. {advice}", tag="h2")
                    problem_list(mistakes)
