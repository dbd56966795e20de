"""What Sweep and Tune have in common: a form, and a result that is marked when it no longer answers it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from daybreak.lab.sweep import results
from daybreak.lab.sweep.sweeping import Row
from daybreak.model.problems import plural
from daybreak.studio import sweeps
from daybreak.studio.folder import Declined
from daybreak.studio.pages.fields import Choice, Field, Option
from daybreak.studio.pages.panel import Panel
from daybreak.studio.pages.parts import Progress, Remark, Result, empty_state
from daybreak.studio.pages.verdict import overruled
from daybreak.studio.scenarios import Subject
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.tweak import tunable_of, without
from daybreak.studio.wording import plain, spoken

_MOST_REASONS = 3
_CHANGES = ("the rules have", "the scenario has", "the form has")


class Trials(Panel):
    plays_a_scenario = True
    invitation: tuple[str, str]

    def build(self) -> None:
        self._answered: list[object] | None = None  # what the result is of
        self.fields, self._suggested = list[Field](), ""
        self.build_form()
        self.remark, self.done, self.result = self.notice(), self.notice("fine"), Result("swept")
        with self.result.element:
            empty_state(*self.invitation)
        self.progress = Progress(lambda: self.result.mark("a new run is under way." * bool(self._answered)))

    def build_form(self) -> None:
        raise NotImplementedError

    async def run(self) -> None:
        raise NotImplementedError

    def adopt(self, field: Field, on_typed: Callable[[], Any] = lambda: None) -> None:
        """Makes it a part of the form."""
        self.fields.append(field.on_typed(on_typed).on_typed(self._typed).on_enter(self.run))

    def refresh(self, setup: Setup) -> None:
        self.mark()

    def question(self) -> list[object]:
        """Raises `Declined`."""
        return [
            self.bench.ready.fingerprint,
            self.picker.subject,
            [field.text.strip() for field in self.fields],
        ]

    def answer(self, question: list[object]) -> None:
        """Says what the result is now of."""
        self._answered = question
        self.mark()

    def mark(self) -> None:
        if self._answered:
            try:
                pairs = zip(_CHANGES, self._answered, self.question(), strict=True)
                self.result.mark(
                    next((f"{what} changed since this run." for what, a, b in pairs if a != b), "")
                )
            except Declined as error:
                self.result.mark(str(error))

    def _typed(self) -> None:
        self.remark.say()
        self.mark()

    def offer_variables(
        self, field: Choice, setup: Setup, more: Iterable[str] = (), only_amounts: bool = False
    ) -> bool:
        """One that is empty, or whose choice has gone, starts from the last change. Says whether it did."""
        was_chosen, names = field.chosen, [*sweeps.variables(setup.tweaked.rules, only_amounts)]
        field.offer({name: Option(name if "." in name else spoken(name)) for name in [*more, *names]})
        changed = [one.name for keys in setup.tweak if (one := tunable_of(keys)) and one.name in names]
        if is_empty := not field.text or bool(was_chosen and not field.chosen):
            field.choose(next(iter([*changed[-1:], *names]), None))
        return is_empty

    def offer_measures(self, field: Choice) -> None:
        """Until one is typed, it holds the likeliest."""
        with suppress(Declined):
            listing, seen = self.picker.subject.listing, self.picker.seen
            is_seen = seen and seen.subject.listing.path == listing.path
            field.offer(measures := [*listing.measures, *(seen.measures() if seen and is_seen else ())])
            if field.text in ("", self._suggested) and measures and not self._answered:
                field.show(measures[0])
                self._suggested = measures[0]

    def draw_troubles(
        self, rows: list[Row], setup: Setup, subject: Subject, varied: list[str], of_all: bool = True
    ) -> None:
        for reasons, what, classes in zip(
            results.troubles(rows), ("Failed", "Stepped over"), ("fault", "note"), strict=True
        ):
            for reason, count in reasons.most_common(_MOST_REASONS):
                runs = f"all {count:,} runs" if of_all and count == len(rows) > 1 else plural(count, "run")
                Remark(classes).say(plain(f"{what} in {runs}: {reason}"))
            Remark(classes).say(
                f"And {len(reasons) - _MOST_REASONS:,} more such reasons." * (len(reasons) > _MOST_REASONS)
            )
        own = {
            keys: one.name
            for keys in subject.listing.pinned
            if (one := tunable_of(keys)) and one.name in varied
        }
        for name in own.values():
            Remark("note").say(
                f"This scenario sets {spoken(name)} itself. These runs take your values in its place."
            )
        Remark("note").say(overruled(subject, without(setup.tweak, own)))
