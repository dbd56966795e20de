"""The small pieces that every panel is made of."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.model.problems import PackError, Problem, printable
from daybreak.simulation import Cancel
from daybreak.studio.jobs import Job

E = TypeVar("E", bound=ui.element)
T = TypeVar("T")

_PATIENCE = 0.5  # seconds


def having(element: E, **props: Any) -> E:
    """`element.props(text)` would parse its text, and a pack's words must not be parsed."""
    for name, value in props.items():
        element.props[name.replace("_", "-")] = value
    return element


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


class Island(ui.element, component="island.js"):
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


def entry(label: str, value: str = "", classes: str = "", **props: Any) -> ui.input:
    made = ui.input(value=value).props("dense outlined hide-bottom-space spellcheck=false autocomplete=off")
    return having(made.classes(classes), aria_label=label, **props)


def choice(label: str, options: Any, value: Any, classes: str = "", **settings: Any) -> ui.select:
    made = ui.select(options, value=value, **settings).props("dense outlined options-dense hide-bottom-space")
    return having(made.classes(classes), aria_label=label)


def captioned(caption: str, classes: str = "") -> ui.element:
    with box(f"captioned {classes}") as field:
        text(caption, "caption")
    return field


def spoken(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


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
            text(printable(str(problem.place)), "place")
            prose(problem.message)
            text("\n".join(str(problem).split("\n")[1:]), "excerpt", "pre")


def diff_lines(lines: Iterable[str]) -> None:
    with having(box("diff"), tabindex=0):
        for line in lines:
            text(line or " ", {"+": "added", "-": "removed", "@": "heading"}.get(line[:1], ""))


def complaint_of(error: Exception) -> str:
    """For beside a control, where the place in a file that the designer never saw would only confuse."""
    if not isinstance(error, PackError):
        return str(error)
    problem = next(problem for problem in error.problems if problem.severity == "error")
    return problem.message


class Remark:
    """A line that is there only while it has something to say."""

    def __init__(self, classes: str = "fault") -> None:
        self.element = having(box(f"remark {classes}"), role="alert" if "fault" in classes else "status")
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
        self.current = next(iter(self.buttons))
        self._mark()

    def pick(self, title: str) -> Any:
        self.current = title
        self._mark()
        return self._on_pick(title)

    def count(self, counts: Mapping[str, int]) -> None:
        for title, count in counts.items():
            if self.buttons[title].props.get("data-count") != (shown := str(count or "")):
                having(self.buttons[title], data_count=shown)

    def _mark(self) -> None:
        for title, made in self.buttons.items():
            having(made, aria_selected=str(title == self.current).lower())


class Progress:
    """Runs a job, and offers to stop it for as long as it lasts."""

    def __init__(self) -> None:
        self.job, self.was_stopped = Job(), False
        with Island("contents"), box("progress") as self._element:
            box("spinner")
            self._words = text("")
            button("Stop", self._stop, "small")
        self._element.visible = False
        self._element.client.on_delete(self.job.stop)

    async def run(self, words: str, work: Callable[[Cancel], T], at_once: bool = False) -> T:
        """Raises `Cancelled` if it is stopped, or replaced by a later run. Quick work shows nothing."""
        self.was_stopped = False
        showing = asyncio.get_running_loop().call_later(_PATIENCE, self._show, words)
        if at_once:
            self._show(words)
        try:
            return await self.job.run(work)
        finally:
            showing.cancel()
            self._element.visible &= self.job.is_running

    def _show(self, words: str) -> None:
        self._words.text, self._element.visible = words, True

    def _stop(self) -> None:
        self.was_stopped = True
        self.job.stop()
