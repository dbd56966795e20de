"""The form in which a command is chosen and sent."""

from collections.abc import Awaitable, Callable

from daybreak.studio.pages.fields import Choice, Field, Option
from daybreak.studio.pages.panel import Notice
from daybreak.studio.pages.parts import Island, box, button, captioned, having, text
from daybreak.studio.play.moves import Order
from daybreak.studio.play.offers import Offer, Offers, is_listed
from daybreak.studio.play.sandbox import Sandbox
from daybreak.studio.wording import spoken


class OrderForm:
    """The lists are worked out as they open, since time may be running."""

    def __init__(self, remark: Callable[[], Notice], on_send: Callable[[Order], Awaitable[None]]) -> None:
        self._on_send, self._fields = on_send, list[Field]()
        self._sandbox: Sandbox | None = None
        self._shape: object = None  # of the command that the fields are for
        with having(Island("card padded orders"), role="group", aria_label="Send a command"):
            with box("toolbar"):
                with captioned("As", "short"):
                    self.player = Choice("Player").on_typed(self._change)
                with captioned("Command", "command"):
                    self.command = Choice("Command", "Choose or type").on_typed(self._change)
                self.command.on("opened", self._offer_commands, args=[]).on_enter(self._go_on)
                self.arguments = box("toolbar wide")
                button("Send", self._send, "primary")
            self.about, self.remark = text("", "about"), remark()

    def refresh(self, sandbox: Sandbox) -> None:
        is_new = not self._sandbox or self._sandbox.rules is not sandbox.rules
        self._sandbox, players, was_chosen = (
            sandbox,
            list(sandbox.turns[-1].after.players),
            self.player.chosen,
        )
        self.player.offer(players)
        if not self.player.text or (was_chosen and was_chosen not in players):
            self.player.choose(next(iter(players), None))
        if is_new:
            self.command.offer({name: Option(spoken(name)) for name in sandbox.rules.commands})
        self._build_fields()

    def _offers(self) -> Offers | None:
        return (
            Offers(self._sandbox.world, player) if self._sandbox and (player := self.player.chosen) else None
        )

    def _offer_commands(self) -> None:
        if self._sandbox and (offers := self._offers()):
            rules = self._sandbox.rules
            self.command.offer(
                {
                    o.text: _option(o, spoken(o.text), rules.about("commands", o.text))
                    for o in offers.commands()
                }
            )

    def _offer_arguments(self, field: Choice) -> None:
        if (offers := self._offers()) and (name := self.command.chosen):
            found = offers.arguments(name, self._fields.index(field), [one.text for one in self._fields])
            field.offer({offer.text: _option(offer, offer.text) for offer in found})

    def _change(self) -> None:
        self.remark.say()
        self._build_fields()

    def _build_fields(self) -> None:
        rules, offers = self._sandbox and self._sandbox.rules, self._offers()
        command = rules and rules.commands.get(self.command.chosen or "")
        self.about.text = rules.about("commands", command.name).replace("`", "") if rules and command else ""
        if self._shape == (shape := command and (command.name, list(command.arguments))):
            return
        self._shape, self._fields = shape, []
        with self.arguments.clear():
            if command:
                typed = iter(offers.command(command.name).arguments if offers else ())
                for name, slot in command.arguments.items():
                    with captioned(spoken(name), "wide"):
                        field = self._choice(spoken(name)) if is_listed(slot) else Field(spoken(name))
                    field.show(next(typed, ""))
                    self._fields.append(field.on_typed(self.remark.say).on_enter(self._send))

    def _choice(self, label: str) -> Choice:
        field = Choice(label)
        return field.on("opened", lambda: self._offer_arguments(field), args=[])

    async def _go_on(self) -> None:
        if self._fields:
            self._fields[0].focus()
        else:
            await self._send()

    async def _send(self) -> None:
        with self.remark.telling():
            typed = tuple(field.text.strip() for field in self._fields)
            await self._on_send(Order(self.player.required, self.command.required, typed))


def _option(offer: Offer, text: str, about: str = "") -> Option:
    return Option(text, (offer.obstacle or about).replace("`", ""), bool(offer.obstacle))
