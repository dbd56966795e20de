"""Tests scenarios under the tweak, as `daybreak test` does, and accepts the snapshots that may be."""

from contextlib import suppress
from dataclasses import dataclass

from daybreak.lab import snapshots
from daybreak.lab.snapshots import Verdict
from daybreak.simulation import Cancel
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.scenarios import Listing
from daybreak.studio.setup import Setup


@dataclass(frozen=True)
class Finding:
    listing: Listing
    verdict: Verdict
    inputs: object  # what it is true of

    def is_current(self, setup: Setup, listings: list[Listing]) -> bool:
        now = next((listing for listing in listings if listing.path == self.listing.path), None)
        return now is not None and _inputs(setup, now) == self.inputs

    @property
    def is_new_outcome(self) -> bool:
        return self.verdict.status in ("changed", "missing")


def examine(setup: Setup, listing: Listing, cancel: Cancel | None = None) -> Finding:
    """A scenario of some other pack is played as it is."""
    overlay = setup.tweaked.overlay if listing.fits else None
    inputs = _inputs(setup, listing)
    return Finding(listing, snapshots.verify(listing.path, overlay, cancel=cancel), inputs)


def _inputs(setup: Setup, listing: Listing) -> object:
    snapshot = None
    with suppress(OSError):
        snapshot = snapshots.snapshot_path(listing.path).stat().st_mtime_ns
    return listing.fits and setup.fingerprint, listing.digest, snapshot


def obstacle(folder: Folder, setup: Setup, listing: Listing) -> str | None:
    """Why its outcome cannot be accepted: a snapshot has to be what the scenario gives by itself."""
    if fault := folder.fault(snapshots.snapshot_path(listing.path)):
        return fault
    if listing.fits and setup.tweak:
        return "To accept this, first save your tweak in a pack that the scenario loads."
    if listing.fits and not listing.loads_the_stack:
        names = " and ".join(f"`{pack.name}`" for pack in setup.tops)
        return f"This cannot be accepted: the scenario does not load {names} by itself."
    return None


def accept(folder: Folder, setup: Setup, finding: Finding) -> Finding:
    listing = finding.listing
    if fault := obstacle(folder, setup, listing):
        raise Declined(fault)
    fresh = snapshots.verify(listing.path)
    if (fresh.status, fresh.diff) != (finding.verdict.status, finding.verdict.diff):
        raise Declined("The outcome is no longer the one shown here. Run the tests again.")
    return Finding(listing, snapshots.verify(listing.path, update=True), _inputs(setup, listing))
