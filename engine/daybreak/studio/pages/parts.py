"""The small pieces that every panel is made of."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.lab.waiting import on_long_wait
from daybreak.model.problems import Problem, printable
from daybreak.simulation import Cancel
from daybreak.studio.jobs import Job
from daybreak.studio.wording import advice_of, plain, with_fields

E = TypeVar("E", bound=ui.element)
T = TypeVar("T")

_PATIENCE = 0.5  # seconds


def having(element: E, **props: Any) -> E:
    """`element.props(text)` would parse its text, and a pack's words must not be parsed."""
    for name, value in props.items():
        if element.props.get(name := name.replace("_", "-")) != value:  # or it would be sent again
            element.props[name] = value
    return element


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


class Island(ui.element, component="components/island.js"):
    """A box in which a change is drawn without the rest of the page, which would take far longer."""

    def __init__(self, classes: str = "", tag: str = "div") -> None:
        super().__init__()
        having(self.classes(classes), tag=tag)


def text(words: str, classes: str = "", tag: str = "div") -> TextElement:
    return TextElement(tag=tag, text=words).classes(classes)


def prose(words: str, classes: str = "") -> ui.element:
    """A sentence in which backticks mark names."""
    with box(classes) as paragraph:
        for turn, part in enumerate(printable(words).split("`")):
            text(part, tag="code" if turn % 2 else "span")
    return paragraph


def button(words: str, action: Callable[[], Any], classes: str = "", label: str = "") -> TextElement:
    made = text(words, f"button {classes}", "button").on("click", lambda: action(), args=[])
    return having(made, aria_label=label) if label else made


def menu(label: str, options: Any, value: Any, classes: str = "", **settings: Any) -> ui.select:
    """For a few options, which need no typing."""
    made = ui.select(options, value=value, **settings).props("dense outlined options-dense hide-bottom-space")
    return having(made.classes(classes), aria_label=label)


def captioned(caption: str, classes: str = "") -> ui.element:
    with box(f"captioned {classes}") as field:
        text(caption, "caption")
    return field


def set_class(element: ui.element, name: str, is_on: bool) -> None:
    if is_on != (name in element.classes):
        element.classes(add=name) if is_on else element.classes(remove=name)


def empty_state(heading: str, advice: str) -> None:
    with box("empty"):
        text(heading, "empty-heading")
        prose(advice)


def problem_list(problems: Iterable[Problem]) -> None:
    """As the command line prints them: file and line, the message, and the line with a caret."""
    for problem in problems:
        with box("problem"):
            if is_in_a_file := Path(problem.place.source.name).is_file():
                text(plain(str(problem.place)), "place")
            prose(with_fields(problem.message))
            if is_in_a_file:
                text("\n".join(str(replace(problem, notes=())).split("\n")[1:]), "excerpt", "pre")
            for advice in advice_of(problem):
                prose(advice, "about")


def diff_lines(lines: Iterable[str]) -> None:
    with having(box("diff"), tabindex=0):
        for line in lines:
            text(line or " ", {"+": "added", "-": "removed", "@": "heading"}.get(line[:1], ""))


class Remark:
    """A line that is there only while it has something to say."""

    def __init__(self, classes: str = "fault") -> None:
        self.element = having(Island(f"remark {classes}"), role="alert" if "fault" in classes else "status")
        self.words = ""

    def say(self, words: str = "") -> None:
        if words != self.words:
            self.words = words
            with self.element.clear():
                if words:
                    prose(words)


class Tabs:
    """Buttons that each show one page."""

    def __init__(self, titles: Iterable[str], on_pick: Callable[[str], Any], classes: str = "tabs") -> None:
        self._on_pick, self.buttons = on_pick, dict[str, TextElement]()
        with having(box(classes), role="tablist"):
            for title in titles:
                made = text(title, "tab", "button").on("click", partial(self.pick, title), args=[])
                self.buttons[title] = having(made, role="tab", aria_label=title)
        self.show(next(iter(self.buttons)))

    def pick(self, title: str) -> Any:
        self.show(title)
        return self._on_pick(title)

    def count(self, counts: Mapping[str, int]) -> None:
        for title, count in counts.items():
            having(self.buttons[title], data_count=str(count or ""))

    def show(self, current: str) -> None:
        self.current = current
        for title, made in self.buttons.items():
            having(made, aria_selected=str(title == current).lower())


class Result:
    """Holds what a run came to, and says so when that is out of date."""

    def __init__(self, classes: str) -> None:
        self._note, self.element = Remark("note"), Island(f"result {classes}")

    def mark(self, reason: str = "") -> None:
        self._note.say(reason and f"Out of date: {reason}")
        set_class(self.element, "stale", bool(reason))


class Progress:
    """Runs a job, and offers to stop it for as long as it lasts."""

    def __init__(self, on_shown: Callable[[], None] = lambda: None) -> None:
        self.job, self.was_stopped, self._on_shown = Job(), False, on_shown
        with Island("contents"), having(box("progress"), role="status") as self._element:
            box("spinner")
            self._words = Remark("plain")
            button("Stop", self._stop, "small")
        self._element.visible = False
        self._element.client.on_delete(self.job.stop)

    async def run(self, words: str, work: Callable[[Cancel], T], at_once: bool = False) -> T:
        """Raises `Cancelled` if it is stopped, or replaced by a later run. Quick work shows nothing."""
        self.was_stopped, self._loop = False, asyncio.get_running_loop()
        on_long_wait.set(self.tell)
        showing = self._loop.call_later(0 if at_once else _PATIENCE, self._show, words)
        try:
            return await self.job.run(work)
        finally:
            showing.cancel()
            self._element.visible &= self.job.is_running

    def tell(self, words: str) -> None:
        """For the work to call, from its own thread."""
        self._loop.call_soon_threadsafe(self._show, words)

    def _show(self, words: str) -> None:
        if self.job.is_running:
            self._words.say(plain(words))
            self._element.visible = True
            self._on_shown()

    def _stop(self) -> None:
        self.was_stopped = True
        self.job.stop()
