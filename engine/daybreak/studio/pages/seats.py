"""One player's place in the sandbox: a form for any command, what they were told, and their state."""

from collections.abc import Awaitable, Callable
from itertools import groupby

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from daybreak.lab.timeline import Entry
from daybreak.packs.ruleset import Rules
from daybreak.recording.moves import Send
from daybreak.studio import forms
from daybreak.studio.pages.parts import (
    Island,
    Remark,
    box,
    button,
    captioned,
    choice,
    entry,
    having,
    set_class,
    spoken,
    text,
)
from daybreak.studio.sandbox import Sandbox, Scene

Attempt = Callable[[Callable[[Sandbox], object]], Awaitable[str]]

_MESSAGES_SHOWN = 30
_DULL = ("[]", "{}", '""', "none", "false", "0")


class Values:
    """A holder's fields. Those that are empty come last."""

    def __init__(self, label: str) -> None:
        self.element = having(Island("values"), tabindex=0, role="region", aria_label=label)
        self._cells: dict[str, tuple[ui.element, TextElement]] = {}

    def draw(self, values: dict[str, str]) -> None:
        if list(values) != list(self._cells):
            with self.element.clear():
                self._cells = {name: self._line(name) for name in values}
        for name, (line, cell) in self._cells.items():
            cell.text = values[name]
            set_class(line, "dull", values[name] in _DULL)

    def _line(self, name: str) -> tuple[ui.element, TextElement]:
        with box("spread") as line:
            text(name, "about")
            return line, text("", "figure")


class Seat:
    def __init__(self, name: str, rules: Rules, attempt: Attempt) -> None:
        self.name, self.rules, self._attempt = name, rules, attempt
        self._things: dict[str, list[str]] = {}
        self._fields: dict[str, ui.input | ui.select] = {}
        self._told: list[Entry] | None = None
        self._is_online = False
        with having(Island("card seat"), role="group", aria_label=name):
            with box("seat-top spread"):
                self.title = text(name, tag="h2")
                self.door = button("", self._come_or_go, "link")
            with box("seat-form"):
                with box("line"):
                    self.command = choice("Command", self._commands(), None, "wide", with_input=True)
                    having(self.command, placeholder="Command").on_value_change(self._build_form)
                    button("Send", self._send, "primary")
                self.form = box("form")
                self.refusal = Remark()
            self.messages = having(box("messages"), tabindex=0, role="log", aria_label=f"Messages for {name}")
            self.values = Values(f"The state of {name}")

    def draw(self, scene: Scene) -> None:
        self._is_online = scene.online[self.name]
        self.door.text = "Leave" if self._is_online else "Join"
        set_class(self.title, "online", self._is_online)
        self.values.draw(scene.values[self.name])
        if scene.things != self._things:
            self._things = scene.things
            self._offer_things()
        if (told := scene.messages[self.name][-_MESSAGES_SHOWN:]) != self._told:
            self._told = told
            with self.messages.clear(), box("days"):
                for heading, messages in groupby(told, lambda message: message.moment.heading):
                    _draw_day(heading, list(messages))

    def _commands(self) -> dict[str, str]:
        return {
            name: spoken(name) + f" ({command.by})" * (command.by != "player")
            for name, command in sorted(self.rules.commands.items())
            if name not in ("join", "leave")
        }

    def _build_form(self) -> None:
        self.refusal.say()
        self._fields = {}
        with self.form.clear():
            if not (command := self.rules.commands.get(self.command.value)):
                return
            if words := self.rules.tree.mapping("commands").mapping(command.name).about:
                text(words, "about whole")
            for name, slot in command.arguments.items():
                with captioned(spoken(name)):
                    if (options := forms.choices(slot, self._things)) is None:
                        field = entry(spoken(name), forms.first_value(slot))
                        self._fields[name] = field.on("keydown.enter", self._send, args=[])
                    else:
                        self._fields[name] = choice(spoken(name), options, None, with_input=True)
        self._offer_things()

    def _offer_things(self) -> None:
        for name, field in self._fields.items():
            if isinstance(field, ui.select):
                options = (
                    forms.choices(self.rules.commands[self.command.value].arguments[name], self._things) or []
                )
                field.set_options(
                    options, value=field.value if field.value in options else next(iter(options), None)
                )

    async def _come_or_go(self) -> None:
        move = Send(self.name, "leave" if self._is_online else "join")
        self.refusal.say(await self._attempt(lambda sandbox: sandbox.play(move)))

    async def _send(self) -> None:
        command = self.rules.commands.get(self.command.value)
        typed = {name: field.value or "" for name, field in self._fields.items()}

        def send(sandbox: Sandbox) -> None:
            assert command
            given = [
                forms.read_argument(self.rules, n, slot, typed[n]) for n, slot in command.arguments.items()
            ]
            sandbox.play(Send(self.name, command.name, tuple(given)))

        self.refusal.say(await self._attempt(send) if command else "Choose a command first.")


def _draw_day(heading: str, messages: list[Entry]) -> None:
    with box():
        if heading:
            text(heading, "day")
        for message in messages:
            with box("message"):
                text(message.moment.stamp, "stamp")
                text(message.text)
