"""The scenarios on offer: those in the folder, and those that come with the packs of the stack."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from daybreak.lab.diff.comparison import COMPARISON
from daybreak.lab.scenario import load_scenario, read_scenario, scenarios_in, stem
from daybreak.lab.tweaks import home_pack
from daybreak.model.calendar import Zone
from daybreak.model.problems import PackError, Problems
from daybreak.packs.stack import SHIPPED, Request, stack_of
from daybreak.packs.tunables import folded
from daybreak.studio.folder import Folder
from daybreak.studio.setup import Setup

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
    pinned: frozenset[str] = frozenset()  # the params that it sets itself, folded
    is_dated: bool = False  # it has a `starts_at`


def list_scenarios(folder: Folder, setup: Setup) -> list[Listing]:
    """The likeliest to be wanted come first: the folder's own, `FIRST_LOOK`, and `diff`'s."""
    paths: list[Path] = []
    for home in [folder.path, *(pack.folder for pack in reversed(setup.packs))]:
        with suppress(OSError):
            paths += [path for path in scenarios_in(home) if home != folder.path or not folder.fault(path)]
    stacks: dict[tuple[str, ...], set[Path]] = {}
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


def _listing(path: Path, folder: Folder, setup: Setup, stacks: dict[tuple[str, ...], set[Path]]) -> Listing:
    is_own, problems = not folder.fault(path), Problems()
    try:
        file = read_scenario(path, problems)
        names = file.scalars("packs")
        if (key := (str(path.parent), *(name.text for name in names))) not in stacks:
            requests = [Request(name, path.parent) for name in names] or [home_pack(path.parent)]
            stacks[key] = {pack.folder for pack in stack_of(requests, problems)[1:]}
    except PackError:  # playing it shows the mistakes
        return Listing(path, stem(path), is_own)
    own, ours = stacks[key], {pack.folder for pack in setup.packs}
    pinned = frozenset(map(folded, file.mapping("params").values))
    name = " ".join(file.text("name").split()) or stem(path)
    return Listing(path, name, is_own, ours <= own, ours <= own or own <= ours, pinned, "starts_at" in file)
