"""The scenarios on offer: those in the folder, and those that come with the packs of the stack."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from daybreak.lab import casting
from daybreak.lab.diff.comparison import COMPARISON
from daybreak.lab.scenario import Scenario, load_scenario, read_scenario, scenarios_in, stem
from daybreak.lab.show.origins import Keys
from daybreak.lab.tweaks import home_pack
from daybreak.model.calendar import Zone
from daybreak.model.problems import PackError, Problems
from daybreak.packs.overrides import applies, targets
from daybreak.packs.stack import SHIPPED, Pack, Request, stack_of
from daybreak.studio.folder import Folder
from daybreak.studio.setup import Setup, Side
from daybreak.studio.tweaks.tweak import Tweak

# Written to be watched, where the one that `diff` plays is written to miss nothing.
FIRST_LOOK = COMPARISON.with_name("late-nights.scenario.yaml")

_A_MONDAY = Zone.showing(datetime(2027, 1, 11, 12), UTC, 0)


@dataclass(frozen=True)
class Listing:
    path: Path
    name: str
    is_own: bool  # it lies in the folder, and is not shipped
    loads_the_stack: bool = False  # by itself, with no `--pack`
    fits: bool = True  # the stack builds on its packs, or they build on the stack
    pinned: frozenset[Keys] = frozenset()  # of the params, cells and curves that it sets itself
    is_dated: bool = False  # it has a `starts_at`
    digest: int = 0  # changes with its file, and with those of its packs
    cast: dict[str, str] = field(default_factory=dict, hash=False)  # each player, and the bot that it names
    measures: tuple[str, ...] = ()


@dataclass(frozen=True)
class Subject:
    """What See, Sweep and Tune play."""

    listing: Listing
    bots: tuple[tuple[str, str], ...] = ()  # the players that are cast otherwise than in the file

    def load(self, side: Side, lenient: bool = False) -> Scenario:
        """Raises `PackError`."""
        return load_scenario(self.listing.path, side.overlay.casting(self.bots), lenient=lenient)

    def overruled(self, tweak: Tweak) -> list[Keys]:
        """The edits that make no difference here, since the scenario has a value of its own."""
        return [keys for keys in tweak if keys in self.listing.pinned]


def list_scenarios(folder: Folder, setup: Setup) -> list[Listing]:
    """The likeliest to be wanted come first: the folder's own, `FIRST_LOOK`, and `diff`'s."""
    paths: list[Path] = []
    for home in [folder.path, *(pack.folder for pack in reversed(setup.packs))]:
        with suppress(OSError):
            paths += [path for path in scenarios_in(home) if home != folder.path or not folder.fault(path)]
    stacks: dict[tuple[str, ...], list[Pack]] = {}
    listings = [_listing(path, folder, setup, stacks) for path in dict.fromkeys(paths)]
    first, broadest = FIRST_LOOK.resolve(), COMPARISON.resolve()
    shipped = [pack.folder for pack in setup.packs if pack.folder.is_relative_to(SHIPPED.resolve())]
    if not all(map(first.is_relative_to, shipped)):  # only the broadest is written to play under them all
        first = broadest
    return sorted(listings, key=lambda one: (not one.is_own, one.path != first, one.path != broadest))


def first_start(listings: list[Listing], setup: Setup) -> Zone:
    """Where the sandbox's real calendar begins: as in the first scenario that says so."""
    for listing in listings:
        if listing.fits and listing.is_dated:
            with suppress(PackError):
                return load_scenario(listing.path, setup.base.overlay).zone or _A_MONDAY
    return _A_MONDAY


def _listing(path: Path, folder: Folder, setup: Setup, stacks: dict[tuple[str, ...], list[Pack]]) -> Listing:
    is_own, problems = not folder.fault(path), Problems()
    try:
        file = read_scenario(path, problems)
        names = file.scalars("packs")
        if (key := (str(path.parent), *(name.text for name in names))) not in stacks:
            requests = [Request(name, path.parent) for name in names] or [home_pack(path.parent)]
            stacks[key] = stack_of(requests, problems)[1:]
    except PackError as error:  # playing it shows the mistakes
        return Listing(path, stem(path), is_own, digest=hash(str(error)))
    own, ours = ({pack.folder for pack in packs} for packs in (stacks[key], setup.packs))
    tree, params = setup.base.rules.tree, casting.of_the_rules(file.mapping("params").pairs())
    return Listing(
        path,
        " ".join(file.text("name").split()) or stem(path),
        is_own,
        loads_the_stack=ours <= own,
        fits=ours <= own or own <= ours,
        pinned=frozenset(one.path for one in targets(tree, [p for p in params if applies(tree, p)])),
        is_dated="starts_at" in file,
        digest=hash((file.place.source.text, *(text for pack in stacks[key] for text in pack.contents))),
        cast={name.text: file.mapping("bots").text(name.text, "none") for name in file.scalars("players")},
        measures=tuple(file.mapping("measures").values),
    )
