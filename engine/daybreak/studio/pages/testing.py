"""Test: the scenarios against their snapshots, with the tweak on top."""

import asyncio
from collections import Counter
from functools import partial

from nicegui import ui

from daybreak.model.errors import Cancelled
from daybreak.model.problems import plural
from daybreak.studio import suite
from daybreak.studio.folder import Declined
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import (
    Island,
    Progress,
    Remark,
    box,
    button,
    diff_lines,
    empty_state,
    having,
    problem_list,
    prose,
    set_class,
    text,
)
from daybreak.studio.pages.verdict import overruled
from daybreak.studio.scenarios import Listing, Subject
from daybreak.studio.setup import Setup
from daybreak.studio.suite import Finding

_LABELS = {
    "changed": "changed",
    "failed": "failed",
    "invalid": "broken",
    "missing": "new",
    "written": "accepted",
    "passed": "passed",
}


class Testing(Panel):
    title = "Test"

    def build(self) -> None:
        self.findings: dict[Listing, Finding] = {}
        self._cards: dict[Listing, ui.element] = {}
        with box("toolbar centred"):
            button("Run the tests", self._run, "primary")
            self.everything = ui.checkbox("").props("dense")
            self.summary = having(box("summary"), role="status")
        self.remark, self.stale, self.list = self.notice("note"), Remark("note"), box("findings")
        self.progress = Progress()

    def refresh(self, setup: Setup) -> None:
        own = sum(listing.is_own for listing in self.bench.scenarios)
        others = len(self.bench.scenarios) - own
        self.everything.text = f"Also the {plural(others, 'scenario')} that came with the packs"
        self.everything.visible = bool(own and others)
        if not (self.findings or self.progress.job.is_running):
            where = "in this folder" if own else "that came with the packs"
            with self.list.clear():
                empty_state(
                    "What else does your tweak change?",
                    f"Run the {plural(own or others, 'scenario')} {where}, and see each outcome that differs"
                    " from its snapshot.",
                )
        self._sum_up()

    async def _run(self) -> None:
        own = [listing for listing in self.bench.scenarios if listing.is_own]
        listings = own if own and not self.everything.value else self.bench.scenarios
        self.remark.say()
        try:
            setup, self.findings, self._cards = self.bench.ready, {}, {}
            self.list.clear()
            self._sum_up()
            for turn, listing in enumerate(listings, 1):
                work = partial(suite.examine, setup, listing)
                finding = await self.progress.run(f"Scenario {turn} of {len(listings)}", work, at_once=True)
                with self.list:
                    self._draw(Island("card finding", "details"), finding, setup)
        except Declined as error:
            self.remark.say(str(error))
        except Cancelled:
            if self.progress.was_stopped:
                self.remark.say(f"Stopped after {len(self.findings)} of {plural(len(listings), 'scenario')}.")

    def _draw(self, card: ui.element, finding: Finding, setup: Setup) -> None:
        verdict, listing = finding.verdict, finding.listing
        pinned = overruled(Subject(listing), setup.tweak) * listing.fits
        self.findings[listing], self._cards[listing] = finding, card
        self._sum_up()
        card.style(f"order: {list(_LABELS).index(verdict.status)}")
        with having(card, open=bool(pinned) or not verdict.is_fine, aria_label=verdict.name).clear():
            with box(tag="summary"):
                text(_LABELS[verdict.status], f"badge {verdict.status}")
                text("out of date", "badge outdated")
                text(verdict.name, "wide")
                text(self.bench.folder.shown(listing.path) if listing.is_own else listing.path.name, "place")
            with box("finding-body"):
                problem_list(verdict.problems)
                if verdict.diff:
                    diff_lines(verdict.diff)
                if verdict.status == "missing":
                    text("Its expectations hold, but it has no snapshot yet.")
                elif verdict.status == "passed":
                    text("It plays as its snapshot says.")
                if pinned:
                    prose(pinned, "remark note")
                if not listing.fits:
                    text("It belongs to other packs, and was played as it is.", "about")
                if finding.is_new_outcome:
                    self._offer(card, finding, setup)

    def _offer(self, card: ui.element, finding: Finding, setup: Setup) -> None:
        async def accept() -> None:
            with remark.telling():
                accepted = await asyncio.to_thread(suite.accept, self.bench.folder, self.bench.ready, finding)
                self._draw(card, accepted, setup)

        if obstacle := suite.obstacle(self.bench.folder, setup, finding.listing):
            prose(obstacle, "about")
        else:
            button("Accept this outcome", accept)
            remark = self.notice()

    def _sum_up(self) -> None:
        """A finding that no longer holds is marked, and is not counted."""
        bench, counts = self.bench, Counter[str]()
        for listing, finding in self.findings.items():
            holds = not bench.mistakes and finding.is_current(bench.ready, bench.scenarios)
            set_class(self._cards[listing], "stale", not holds)
            counts[finding.verdict.status if holds else "stale"] += 1
        since = f"{plural(counts['stale'], 'result')} from before a rule, a scenario or a snapshot changed."
        self.stale.say(f"Out of date: {since} Run the tests again." * bool(counts["stale"]))
        with self.summary.clear():
            for status, label in _LABELS.items():
                if counts[status]:
                    text(f"{counts[status]} {label}", f"badge {status}")
