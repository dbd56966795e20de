"""Rules, formulas and the like: the list of them, adding one, and the editor for one."""

from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from daybreak.lab.show.origins import Keys, about, definitions
from daybreak.model.names import name_fault
from daybreak.model.problems import Problem
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST
from daybreak.studio import assistance
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Editor, Field
from daybreak.studio.pages.knob import Bound
from daybreak.studio.pages.panel import Notice
from daybreak.studio.pages.parts import Remark, box, button, having, menu, text
from daybreak.studio.search import Index, Terms, words_of
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.definitions import STARTERS, editable
from daybreak.studio.tweaks.tweak import DEFINITION, Typed, definition_keys, has_subject, name_of, written
from daybreak.studio.wording import plain, spoken, told
from daybreak.studio.workbench import Workbench

_SORTS = {"state": "field", "tallies": "tally"}


class Shelf(ui.element, component="components/links.js"):
    """The tables and the definitions, each of which opens on a click."""

    def __init__(self, on_open: Callable[[Keys], None]) -> None:
        super().__init__()
        self._stock: dict[Keys, tuple[Terms, str, str]] = {}  # with its topic and its `about`
        self.on("opened", lambda event: on_open(tuple(event.args.split("."))))

    def stock(self, rules: Rules, index: Index) -> None:
        defined, order = definitions(rules), rules.pack_names[::-1]
        tables = [keys for keys in defined if keys[0] == "tables" and defined[keys][0].pack in order]
        texts = sorted(
            editable(rules), key=lambda keys: (order.index((o := defined[keys][0]).pack), o.file, o.line)
        )
        self._stock = {
            keys: (index.terms(keys, "Tables"), "Tables", about(defined[keys][1])) for keys in tables
        }
        for path in texts:
            origin, node = defined[path]
            topic = spoken(origin.pack if Path(origin.file).name == MANIFEST else Path(origin.file).stem)
            self._stock[definition_keys(path)] = index.terms(path, path[0]), topic, about(node)

    def show(self, setup: Setup, wanted: list[str], sort: str) -> bool:
        """Those that a search finds, or else those of the sort. Says whether there are any."""
        edits = {**{keys: refusal.edit for keys, refusal in setup.refused.items()}, **setup.tweak}
        new = {
            keys: (Terms(keys[-1], frozenset(words_of(keys[-1])), {}), "Not saved yet", "")
            for keys in edits
            if keys[0] == DEFINITION
            and keys not in self._stock
            and has_subject(edits, keys, setup.base.rules)
        }
        states = {
            _link_of(keys): state
            for state, all in (("changed", setup.tweak), ("refused", setup.refused))
            for keys in all
        }
        links = [
            {
                "id": ".".join(keys),
                "title": spoken(name_of(keys)),
                "sort": _sort_of(keys) * (keys[0] == DEFINITION),
                "topic": topic,
                "about": words.replace("`", ""),
                "state": states.get(keys, ""),
            }
            for keys, (terms, topic, words) in (new | self._stock).items()
            if (terms.reason(wanted) is not None if wanted else keys[0] == sort)
        ]
        having(self, links=links)
        return bool(links)


def _link_of(keys: Keys) -> Keys:
    return keys[:2] if keys[0] == "tables" else keys


def _sort_of(keys: Keys) -> str:
    return _SORTS.get(keys[1], keys[1].removesuffix("s"))


class Adder:
    def __init__(self, bench: Workbench, on_open: Callable[[Keys], None]) -> None:
        self.bench, self._on_open = bench, on_open
        with box("knob") as self.element:
            with box("line"):
                self.sort = menu("What to add", list(STARTERS), next(iter(STARTERS)), "sort")
                self.name = (
                    Field("Name of the new one", placeholder="Its name").on_enter(self._add).classes("wide")
                )
                button("Add", self._add, label="Add a definition")
            self.remark = Notice(bench)
        self.name.on_typed(self.remark.say)

    async def _add(self) -> None:
        (holder, starter), name = STARTERS[self.sort.value], "_".join(self.name.text.split())
        with self.remark.telling():
            if fault := name_fault(name) if name else "Type a name first.":
                raise Declined(fault)
            if self.bench.ready.shown(keys := definition_keys((*holder, name))) is not None:
                raise Declined(f"There is already one called `{name}`.")
            await self.bench.edit({keys: starter}, f"Add {name}")
            self.name.show("")
            self._on_open(keys)


class DefinitionView(Bound):
    def __init__(self, bench: Workbench, keys: Keys, on_back: Callable[[], None]) -> None:
        super().__init__(bench, keys)
        with box("spread"):
            text(f"{self.title} ({_sort_of(keys)})", tag="h2")
            button("Back to the list", on_back, "link")
        self.editor = Editor(f"The text of {self.title}", (bench.setup and bench.setup.shown(keys)) or "")
        self.editor.on_typed(lambda: self.type(self.editor.text, self.editor.gesture))
        self.editor.on_asked("complete", lambda *at: assistance.words(self._setup, keys, *at))
        self.editor.on_asked("hover", lambda *at: assistance.account(self._setup, keys, *at))
        self.faults = box("faults")
        with box("spread"):
            self.state = text("", "caption")
            self.reset = button("Reset", lambda: self.put(None), "link", f"Reset {self.title}")

    def fits(self, setup: Setup) -> bool:
        return setup.shown(self.keys) is not None

    def show(self, text: str) -> None:
        self.editor.show(text)

    def refresh(self, setup: Setup) -> None:
        super().refresh(setup)
        self._setup = setup
        refusal, rules = setup.refused.get(self.keys), setup.tweaked.rules
        problems = refusal.problems if refusal else [one for one in rules.warnings if self._holds(one)]
        spans = assistance.coloured(setup, self.keys, self.editor.text)
        self.editor.decorate([*spans, *(self._span(one) for one in problems if self._holds(one))])
        with self.faults.clear():
            for words in dict.fromkeys(f"{self._where(one, setup)}: {told(one)}" for one in problems):
                Remark(f"late {'fault' if refusal else 'note'}").say(words)
        self.reset.visible = bool(refusal) or self.keys in setup.tweak
        self.state.text = self._state(setup)

    def _where(self, problem: Problem, setup: Setup) -> str:
        if self._holds(problem):
            return f"Line {problem.place.line}"
        if isinstance(source := problem.place.source, Typed):
            return f"In {spoken(name_of(source.keys))}"
        defined = definitions(setup.base.rules).items()
        above = {
            o.line: keys for keys, (o, _) in defined if o.file == source.name and o.line <= problem.place.line
        }
        return f"In {spoken(above[max(above)][-1])}" if above else f"In {plain(str(problem.place))}"

    def _holds(self, problem: Problem) -> bool:
        source = problem.place.source
        return isinstance(source, Typed) and (source.keys, source.text) == (self.keys, self.editor.text)

    def _span(self, problem: Problem) -> tuple[int, int, str]:
        """Something that is missing at the end is marked on the character before it."""
        text, place = self.editor.text, problem.place
        start = max(len(text[: place.source.offset_of(place) + 1].rstrip()) - 1, 0)
        return start, min(start + place.width, len(text)), problem.severity

    def _state(self, setup: Setup) -> str:
        if self.keys in setup.refused:
            is_new = self.keys not in setup.tweak and written(setup.base.rules, self.keys) is None
            earlier = "Your text from before this typing" if self.keys in setup.tweak else "The base's text"
            return "It is not in force yet." if is_new else f"{earlier} stays in force."
        if self.keys in setup.tweak:
            return "This is in force." if self.editor.text.strip() else "With no text, it is removed."
        return "This is the base's text. What you type is tried at once."
