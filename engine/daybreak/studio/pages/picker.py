"""The choice of a scenario and of its bots, which See, Sweep and Tune share."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from nicegui.events import ValueChangeEventArguments

from daybreak.lab.scenario import stem
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Choice, Option
from daybreak.studio.pages.parts import Island, box, captioned, menu
from daybreak.studio.scenarios import Listing, Subject
from daybreak.studio.see.side_by_side import SideBySide
from daybreak.studio.workbench import Workbench

_NO_BOT = "none"
_MOST_CAST = 4  # players whose bot can be chosen here


class Picker:
    def __init__(self, bench: Workbench, on_pick: Callable[[], None]) -> None:
        self.bench, self.listings, self._on_pick = bench, dict[str, Listing](), on_pick
        self.seen: SideBySide | None = None  # by See, whose values the others offer as measures
        self._recast: dict[str, str] = {}
        self._casting: object = None  # what the menus were made for
        with Island("toolbar") as self.element:
            with captioned("Scenario", "wide"):
                self._choice = Choice("Scenario").on_typed(on_pick)
            self._bots = box("toolbar cast")

    @property
    def subject(self) -> Subject:
        """Raises `Declined`."""
        if not self.listings:
            raise Declined("There is no scenario yet. Play for a while under Play, and save that as one.")
        listing = self.listings[self._choice.required]
        return Subject(
            listing, tuple(pair for pair in self._recast.items() if pair not in listing.cast.items())
        )

    def choose(self, listing: Listing) -> None:
        self._choice.choose(str(listing.path))
        self._on_pick()

    def refresh(self) -> None:
        listings = {str(listing.path): listing for listing in self.bench.scenarios if listing.fits}
        if listings != self.listings:
            names, chosen = Counter(listing.name for listing in listings.values()), self._choice.chosen
            self.listings = listings
            self._choice.offer(
                {
                    key: Option(one.name + f" ({stem(one.path)})" * (names[one.name] > 1))
                    for key, one in listings.items()
                }
            )
            self._choice.choose(chosen if chosen in listings else next(iter(listings), None))
        self._offer_bots(self.listings.get(self._choice.chosen or ""))

    def _offer_bots(self, listing: Listing | None) -> None:
        bots = list(self.bench.setup.tweaked.rules.bots) if self.bench.setup else []
        if self._casting != (casting := (listing and (listing.path, listing.cast), bots)):
            self._casting, self._recast = casting, {}
            with self._bots.clear():
                for player, bot in [*listing.cast.items()][:_MOST_CAST] if listing and bots else ():
                    with captioned(f"Bot for {player}"):
                        options = list(dict.fromkeys([_NO_BOT, *bots, bot]))
                        menu(f"Bot for {player}", options, bot).on_value_change(partial(self._cast, player))

    def _cast(self, player: str, event: "ValueChangeEventArguments[str]") -> None:
        self._recast[player] = event.value
        self._on_pick()
