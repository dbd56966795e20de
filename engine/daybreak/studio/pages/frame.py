"""The whole page: the bar along the top, Tune on the left, and one panel at a time on the right."""

from pathlib import Path

from nicegui import ui

from daybreak.model.problems import plural
from daybreak.studio.pages.keep import Keep
from daybreak.studio.pages.parts import Island, Remark, Tabs, box, button, having, problem_list, text
from daybreak.studio.pages.play import Play
from daybreak.studio.pages.see import See
from daybreak.studio.pages.stacking import Stacking
from daybreak.studio.pages.sweep import Sweep
from daybreak.studio.pages.testing import Testing
from daybreak.studio.pages.tune import Tune
from daybreak.studio.workbench import Workbench

_STYLE = Path(__file__).with_name("studio.css")


class Frame:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        ui.add_css(_STYLE)
        ui.colors(primary="#2f4b8f")
        stacking = Stacking(bench)
        with box("studio"):
            with Island("bar", "header"):
                with box("brand"):
                    box("emblem")
                    text("Daybreak studio", tag="h1")
                self.tabs = Tabs(
                    [p.title for p in (See, Sweep, Play, Testing, Keep)], lambda _: self.refresh()
                )
                self.stack = button("", stacking.open, "stack")
            with Island("stage", "main"):
                self.notice = Remark("note")
                self.mistakes = having(box("trouble"), role="alert")
                see = See(bench)
                self.panels = [see, Sweep(see), Play(bench), Testing(bench), Keep(see)]
            self.tune = Tune(bench)  # last, so that the Tab key need not go through all of its controls
        self.refresh()
        bench.listeners.append(self.refresh)
        ui.context.client.on_delete(lambda: bench.listeners.remove(self.refresh))

    def refresh(self) -> None:
        """While a pack is broken, what was last shown stays."""
        bench, setup = self.bench, self.bench.setup
        self.stack.text = f"Packs: {' + '.join(setup.base.rules.pack_names if setup else bench.names)}"
        self.notice.say(bench.notice)
        with self.mistakes.clear():
            if bench.mistakes:
                count = sum(mistake.severity == "error" for mistake in bench.mistakes)
                text(
                    f"The packs have {plural(count, 'mistake')}. Mend the file, and this page follows.",
                    tag="h2",
                )
                problem_list(bench.mistakes)
        for panel in self.panels:
            panel.element.visible = setup is not None and panel.title == self.tabs.current
        if setup:
            self.tabs.count({Keep.title: len(setup.tweak.edits)})
            self.tune.refresh(setup)
            for panel in self.panels:
                if panel.element.visible and not bench.mistakes:
                    panel.refresh(setup)
