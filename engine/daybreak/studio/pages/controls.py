"""The left side: everything of the packs that can be changed, by sort and by topic, or by a search."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nicegui import ui

from daybreak.lab.diff.changes import topics
from daybreak.lab.show import catalogue
from daybreak.lab.show.origins import Keys, removals
from daybreak.packs.stack import MANIFEST
from daybreak.studio.pages.curves import CurveKnob
from daybreak.studio.pages.definitions import Adder, DefinitionView, Shelf
from daybreak.studio.pages.fields import Field
from daybreak.studio.pages.knob import Knob
from daybreak.studio.pages.params import param_knob
from daybreak.studio.pages.parts import Island, Tabs, box, having, prose, set_class, text
from daybreak.studio.pages.switches import SharingKnob, StepKnob
from daybreak.studio.pages.tables import TableView
from daybreak.studio.search import Index, Terms, words_of
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.disabled import disabled_rules
from daybreak.studio.tweaks.tweak import DEFINITION
from daybreak.studio.wording import plain, spoken
from daybreak.studio.workbench import Workbench

_SORTS = {
    "Params": "params",
    "Curves": "curves",
    "Sharing": "ownership",
    "Steps": "rules",
    "Tables": "tables",
    "Rules": DEFINITION,
}


@dataclass
class _Topic:
    sort: str
    element: ui.element
    knobs: list[tuple[Knob, Terms]]


class Controls:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self._topics = bench, list[_Topic]()
        self._setup: Setup | None = None
        self._view: DefinitionView | TableView | None = None
        with having(Island("controls", "aside"), aria_label="Controls") as self.element:
            with Island("controls-top"):
                self.search = Field("Search", placeholder="Search for anything to change").on_typed(
                    self._filter
                )
                self.tabs = Tabs(_SORTS, lambda _: self.find(""), "tabs segmented")
            with Island("controls-list") as self.list:
                self.adder, self.knobs = Adder(bench, self._open), box()
                self.shelf, self.nothing = Shelf(self._open), text("", "empty")
            self.opened = Island("opened")

    def refresh(self, setup: Setup) -> None:
        if setup is (old := self._setup):
            return
        self._setup = setup
        if not old or setup.base is not old.base:
            self._index, self._topics = Index(setup.base.rules), []
            with self.knobs.clear():
                self._build(setup)
            self.shelf.stock(setup.base.rules, self._index)
        if self._view and not self._view.fits(setup):
            self._view = None
        for topic in self._topics:
            for knob, _ in topic.knobs:
                knob.refresh(setup)
        if self._view:
            self._view.refresh(setup)
        self.tabs.count({tab: sum(keys[0] == sort for keys in setup.tweak) for tab, sort in _SORTS.items()})
        self._arrange()

    def find(self, words: str) -> None:
        self.search.show(words)
        self._filter()
        self.list.run_method("scrollToTop")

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
                prose(plain(f"Rules that the packs remove: {', '.join(gone)}."), "topic-top about")
            self._topics.append(_Topic("Steps", note, []))

    def _topic(self, sort: str, title: str, about: str, knobs: Iterator[Knob], pack: str = "") -> None:
        with Island("topic", "section") as element:
            with box("topic-top"):
                with box("topic-title"):
                    text(title, tag="h2")
                    text(pack, "place")
                prose(about, "about")
            made = [(knob, self._index.terms(knob.keys[:2], title, sort)) for knob in knobs]
        if made:
            self._topics.append(_Topic(sort, element, made))
        else:
            element.delete()

    def _open(self, keys: Keys | None) -> None:
        """A table or a definition takes the place of the list. None goes back."""
        with self.opened.clear():
            view = TableView if keys and keys[0] == "tables" else DefinitionView
            self._view = view(self.bench, keys, lambda: self._open(None)) if keys else None
        if self._view and self.bench.setup:
            self._view.refresh(self.bench.setup)
        self._arrange()

    def _filter(self) -> None:
        self._open(None)

    def _arrange(self) -> None:
        """A search goes through all the sorts."""
        wanted, sort = words_of(self.search.text), self.tabs.current
        self.opened.visible, self.list.visible = bool(self._view), not self._view
        set_class(self.element, "widened", bool(self._view))
        for topic in self._topics:
            for knob, terms in topic.knobs:
                reason = terms.reason(wanted)
                knob.element.visible, knob.reason.text = reason is not None, f"Feeds {reason}." * bool(reason)
            is_found = any(knob.element.visible for knob, _ in topic.knobs)
            topic.element.visible = is_found if wanted else topic.sort == sort
        self.adder.element.visible = sort == "Rules" and not wanted
        if self._setup:
            is_listed = self.shelf.show(self._setup, wanted, _SORTS[sort])
            self.nothing.text = "Nothing matches that." if wanted else "These packs have none."
            self.nothing.visible = not (is_listed or any(topic.element.visible for topic in self._topics))
