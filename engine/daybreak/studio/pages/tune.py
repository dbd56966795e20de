"""The panel on the left: everything of the packs that can be changed here, by sort and by topic."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nicegui import ui

from daybreak.lab.diff.changes import topics
from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import removals
from daybreak.packs.stack import MANIFEST
from daybreak.studio.disabled import disabled_rules
from daybreak.studio.pages.curves import CurveKnob
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.params import param_knob
from daybreak.studio.pages.parts import Island, Tabs, box, entry, having, prose, spoken, text
from daybreak.studio.pages.switches import SharingKnob, StepKnob
from daybreak.studio.setup import Setup, Side
from daybreak.studio.workbench import Workbench

_SORTS = {"Params": "params", "Curves": "curves", "Sharing": "ownership", "Steps": "rules"}


@dataclass
class _Topic:
    sort: str
    words: str
    element: ui.element
    knobs: list[Knob]


class Tune:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self._topics = bench, list[_Topic]()
        self._base: Side | None = None
        with having(Island("tune", "aside"), aria_label="Tune") as self.element:
            with Island("tune-top"):
                self.search = entry("Search", placeholder="Search for anything to change", clearable=True)
                self.search.on_value_change(self._filter)
                self.tabs = Tabs(_SORTS, self._turn_to, "tabs segmented")
            self.list = box("tune-list")

    def refresh(self, setup: Setup) -> None:
        if setup.base is not self._base:
            self._base, self._topics = setup.base, []
            with self.list.clear():
                self._build(setup)
                self.nothing = text("", "empty")
            self._filter()
        for topic in self._topics:
            for knob in topic.knobs:
                knob.refresh(setup)
        self.tabs.count({tab: sum(k[0] == sort for k in setup.tweak.edits) for tab, sort in _SORTS.items()})

    def _build(self, setup: Setup) -> None:
        rules, bench = setup.base.rules, self.bench
        abouts, by_file = topics(rules), dict[tuple[str, str], list[catalogue.Param]]()
        for param in catalogue.params(rules):
            source = rules.place_of(f"params.{param.name}").source
            by_file.setdefault((source.pack, source.name), []).append(param)
        order = rules.pack_names[::-1]
        for pack, file in sorted(by_file, key=lambda home: order.index(home[0])):
            title = spoken(pack if Path(file).name == MANIFEST else Path(file).stem)
            knobs = (param_knob(bench, rules, param) for param in by_file[pack, file])
            self._topic("Params", title, abouts[file], knobs, pack * (len(order) > 1))
        curves = (CurveKnob(bench, rules, curve) for curve in catalogue.curves(rules))
        self._topic("Curves", "Curves", "Drag a point, or type its values.", curves)
        rows = (SharingKnob(bench, setup, row) for row in catalogue.ownership(rules))
        self._topic(
            "Sharing", "Shared or per player", "Whether all players have one, or each their own.", rows
        )
        off, by_event = disabled_rules(rules), setup.steps()
        listed = {step.name for steps in by_event.values() for step in steps}
        for event, steps in by_event.items():
            knobs = (StepKnob(bench, step, off.get(step.name)) for step in steps)
            self._topic("Steps", spoken(event), "These run in order, from the top.", knobs)
        gone = [
            f"`{r.path.partition('.')[2]}` ({r.origin})"
            for r in removals(rules)
            if r.path.startswith("rules.") and r.path.split(".")[1] not in listed
        ]
        if gone:
            with box("topic") as note:
                prose(f"Rules that the packs remove: {', '.join(gone)}.", "topic-top about")
            self._topics.append(_Topic("Steps", "", note, []))

    def _topic(self, sort: str, title: str, about: str, knobs: Iterator[Knob], pack: str = "") -> None:
        with Island("topic", "section") as element:
            with box("topic-top"):
                with box("topic-title"):
                    text(title, tag="h2")
                    text(pack, "place")
                prose(about, "about")
            made = list(knobs)
        if made:
            self._topics.append(_Topic(sort, title.casefold(), element, made))
        else:
            element.delete()

    def _turn_to(self, _sort: str) -> None:
        self.search.value = ""
        self._filter()
        self.list.run_method("scrollTo", 0, 0)

    def _filter(self) -> None:
        """A search goes through all four sorts."""
        wanted = (self.search.value or "").casefold().split()
        for topic in self._topics:
            for knob in topic.knobs:
                knob.element.visible = all(word in knob.words or word in topic.words for word in wanted)
            is_found = any(knob.element.visible for knob in topic.knobs)
            topic.element.visible = is_found if wanted else topic.sort == self.tabs.current
        if self._base:
            self.nothing.text = "Nothing matches that." if wanted else "These packs have none."
            self.nothing.visible = not any(topic.element.visible for topic in self._topics)
