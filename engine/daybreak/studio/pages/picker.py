"""The choice of a scenario."""

from collections import Counter
from collections.abc import Awaitable, Callable

from daybreak.lab.scenario import stem
from daybreak.studio.pages.parts import captioned, choice
from daybreak.studio.scenarios import Listing
from daybreak.studio.workbench import Workbench


class ScenarioPicker:
    def __init__(self, bench: Workbench, on_pick: Callable[[], Awaitable[None] | None]) -> None:
        self.bench, self.listings, self._is_refreshing = bench, dict[str, Listing](), False
        with captioned("Scenario", "wide"):
            self.select = choice("Scenario", {}, None, with_input=True)
        self.select.on_value_change(lambda: None if self._is_refreshing else on_pick())

    @property
    def chosen(self) -> Listing | None:
        return self.listings.get(self.select.value)

    def refresh(self) -> None:
        listings = {str(listing.path): listing for listing in self.bench.scenarios if listing.fits}
        if listings != self.listings:
            self.listings, self._is_refreshing = listings, True
            names = Counter(listing.name for listing in listings.values())
            options = {
                key: listing.name + f" ({stem(listing.path)})" * (names[listing.name] > 1)
                for key, listing in listings.items()
            }
            kept = self.select.value if self.select.value in options else next(iter(options), None)
            self.select.set_options(options, value=kept)
            self._is_refreshing = False
