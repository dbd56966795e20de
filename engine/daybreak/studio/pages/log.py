"""The moves of the sandbox, as lines for the browser to draw."""

from collections.abc import Iterator
from typing import Any

from nicegui import ui

from daybreak.lab.diff.divergence import moment_of
from daybreak.lab.diff.readings import Difference
from daybreak.model.problems import plural, printable
from daybreak.model.values import Moment
from daybreak.studio.pages.parts import having
from daybreak.studio.play.moves import in_words
from daybreak.studio.play.sandbox import Sandbox, Turn
from daybreak.studio.wording import complaint_of

_MOST_TURNS = 100
_MOST_LINES = 1_000
_MOST_CHANGES = 12  # of one command

Line = dict[str, Any]


class Log(ui.element, component="components/move_log.js"):
    """It emits `dropped` with the index of a move that is refused."""

    def draw(self, sandbox: Sandbox) -> None:
        """The newest moves, and any before them that is refused."""
        lines, heading, stamp, oldest = list[Line](), "", "", len(sandbox.turns) - _MOST_TURNS
        for index, turn in enumerate(sandbox.turns):
            for moment, line in _lines(turn, index - 1) if index >= oldest or turn.refusal else ():
                if moment and moment.heading != heading:
                    lines.append({"role": "heading", "text": (heading := moment.heading)})
                is_later = moment and str(moment) != stamp
                stamp = str(moment) if moment else stamp
                lines.append({"stamp": moment.stamp if moment and is_later else "", **line})
        kept = [line for line in lines[:-_MOST_LINES] if line["role"] in ("refused", "refusal")] + lines[
            -_MOST_LINES:
        ]
        is_cut = oldest > 0 or len(lines) > _MOST_LINES
        having(
            self,
            lines=[{"role": "heading", "text": "Earlier moves count, but are not shown."}] * is_cut + kept,
        )


def _lines(turn: Turn, index: int) -> Iterator[tuple[Moment | None, Line]]:
    if turn.move and turn.refusal:
        yield moment_of(turn.before), {"role": "refused", "text": in_words(turn.move), "move": index}
        yield None, {"role": "refusal", "text": complaint_of(turn.refusal).replace("`", "")}
    elif turn.move:
        yield moment_of(turn.before), {"role": "step", "text": printable(in_words(turn.move))}
    for change in turn.changes[:_MOST_CHANGES]:
        yield None, {"role": "change", "text": _change(change)}
    for count, what in ((len(turn.changes) - _MOST_CHANGES, "more change"), (turn.untold, "earlier message")):
        if count > 0:
            yield None, {"role": "change", "text": f"{plural(count, what)}, not shown"}
    for message in turn.messages:
        note = "" if message.hearers is None else f"to {', '.join(message.hearers) or 'nobody'}"
        yield message.moment, {"role": "event", "text": printable(message.text), "note": note}


def _change(change: Difference) -> str:
    if change.is_of_a_record:
        return f"{change.name} {'is new' if change.b else 'is gone'}"
    return f"{change.name}: {change.a} → {change.b}"
