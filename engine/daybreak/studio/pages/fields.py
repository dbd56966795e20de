"""The controls that hold text. What one holds in the browser is its value, and only `show` changes that."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from nicegui import ui
from nicegui.events import GenericEventArguments

from daybreak.packs.tunables import folded
from daybreak.studio.folder import Declined

ui.codemirror  # noqa: B018  NiceGUI serves its bundle of CodeMirror once this has been asked for


class _Text(ui.element):
    def __init__(self, label: str, text: str = "") -> None:
        super().__init__()
        self.label, self.text, self.gesture = label, text, object()
        self.props.update(label=label, text=text, serial=0)
        self.on("typed", self._hear)

    def show(self, text: str) -> None:
        if text != self.text:
            self._send(text)

    def on_typed(self, action: Callable[[], Any]) -> Self:
        """At every key."""
        return self.on("typed", lambda: action(), args=[])

    def _send(self, text: str) -> None:
        self.text = text
        self.props.update(text=text, serial=self.props["serial"] + 1)

    def _hear(self, event: GenericEventArguments) -> None:
        self.text, serial, self.gesture = event.args
        if serial != self.props["serial"]:  # the key crossed a `show` on its way, and the key wins
            self._send(self.text)


class Field(_Text, component="components/field.js"):
    """One that is `live` is part of the tweak at every key, so the keys for undo are the studio's."""

    def __init__(self, label: str, text: str = "", placeholder: str = "", live: bool = False) -> None:
        super().__init__(label, text)
        self.props.update(placeholder=placeholder, live=live)

    def on_enter(self, action: Callable[[], Any]) -> Self:
        return self.on("entered", lambda: action(), args=[])

    def focus(self) -> None:
        self.run_method("focus")


@dataclass(frozen=True)
class Option:
    text: str
    note: str = ""
    dull: bool = False


class Choice(Field):
    """A field with a list. It has a choice only while its text names an option."""

    def __init__(self, label: str, placeholder: str = "", is_free: bool = False) -> None:
        """Unless any text will do, Enter fills in the only option that is left."""
        super().__init__(label, "", placeholder)
        self.props["free"] = is_free
        self._options: dict[str, Option] = {}
        self.props["options"] = []

    def offer(self, options: Mapping[str, Option] | Iterable[str]) -> None:
        """By their values."""
        options = dict(options) if isinstance(options, Mapping) else {text: Option(text) for text in options}
        if list(options.items()) != list(self._options.items()):
            self._options, self.props["options"] = options, [asdict(option) for option in options.values()]

    @property
    def chosen(self) -> str | None:
        for form in (str.strip, lambda text: folded(text.replace("-", ""))):
            found = [value for value, option in self._options.items() if form(option.text) == form(self.text)]
            if len(found) == 1:
                return found[0]
        return None

    @property
    def required(self) -> str:
        if (chosen := self.chosen) is None:
            typed = f"`{self.text.strip()}` is not in the list. " * bool(self.text.strip())
            raise Declined(f"{self.label}: {typed}Choose one from the list.")
        return chosen

    def choose(self, value: str | None) -> None:
        self.show(self._options[value].text if value in self._options else "")


class Editor(_Text, component="components/yaml_editor.js"):
    def on_asked(self, question: str, answer: Callable[[str, int], object]) -> Self:
        """For `complete` and `hover`. The answer is given the text and an offset, on a thread."""

        async def reply(event: GenericEventArguments) -> None:
            number, text, offset = event.args
            self.run_method("hear", number, await asyncio.to_thread(answer, text, offset))

        return self.on(question, reply)

    def decorate(self, spans: Iterable[tuple[int, int, str]]) -> None:
        self.props["marked"] = {"text": self.text, "spans": [list(span) for span in spans]}
