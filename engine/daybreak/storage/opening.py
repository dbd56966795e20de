"""The first step of a world that comes from cells, whether a save's or a dump's."""

from collections.abc import Callable

from daybreak.model.errors import RuleError, SaveError
from daybreak.model.problems import printable
from daybreak.model.program import Program
from daybreak.model.types import Derived
from daybreak.model.values import Event, as_json
from daybreak.runtime import commands, view
from daybreak.runtime.engine import Engine
from daybreak.storage.database import Cells, engine_key
from daybreak.storage.journal import SERIAL, SHARED, WHENEVER, Journal, is_worked_out
from daybreak.storage.renames import Renaming
from daybreak.storage.restoring import Restorer

Complaint = Callable[[str], SaveError]  # puts the name of the save or the dump before a message

_MISFITS_SHOWN = 12
_NO_FIT = "does not fit these rules, and is left as it was."


def restore(engine: Engine, cells: Cells, complain: Complaint) -> Restorer:
    restorer = Restorer(engine, cells)
    restorer.restore()
    if misfits := restorer.misfits:
        more = [f"... and {len(misfits) - _MISFITS_SHOWN:,} more."] * (len(misfits) > _MISFITS_SHOWN)
        raise complain(
            _NO_FIT + "".join(f"\n  {printable(line)}" for line in misfits[:_MISFITS_SHOWN] + more)
        )
    return restorer


def resume(
    engine: Engine, cells: Cells, renaming: Renaming, complain: Complaint, everyone_leaves: bool = False
) -> list[Event]:
    """Under rules that may not be those that wrote the cells. Their clocks have to be stopped."""
    restorer = restore(engine, cells, complain)

    def take_over() -> None:
        engine.ownership.adopt(restorer.was_shared)
        _count_as_run(engine, cells, renaming.revived)
        if everyone_leaves:  # before new rules can count a vote from the last session
            commands.disconnect_everyone(engine)

    try:
        return engine.resume(take_over)
    except RuleError as error:
        raise complain(f"{_NO_FIT}\n{error}") from error


def _count_as_run(engine: Engine, cells: Cells, revived: set[tuple[str, str]]) -> None:
    """A `whenever` that holds for values which come back has run for them, when they had their old name."""
    attributes = {m.attribute for m in engine.rules.members if (m.holder.name, m.name) in revived}
    for watcher in engine.rules.watchers if attributes else ():
        if (WHENEVER, "", watcher.name) in cells and not attributes.isdisjoint(watcher.test.traits.reads):
            engine.state.set(engine.world, watcher.held, dict.fromkeys(engine.functions[watcher.test.name]()))


def bring_up_to_date(cells: Cells, engine: Engine, journal: Journal) -> None:
    """At the end of that step. What these rules do not know stays, for when its pack comes back.

    But a `whenever` rule that comes back starts afresh, and a field that is in no row is per player.
    """
    fields, removed = {field.label for field in engine.rules.player.settable}, set(journal.changes()[1])
    for key in list(cells):
        if is_worked_out(key) or (key[0] == SHARED and key[2] in fields) or key[:2] in removed:
            del cells[key]
    cells |= journal.everything()


def whenevers_run(engine: Engine) -> list[str]:
    """At the end of that step, too. It is exact for a rule that is new, which held for nothing before."""
    changed = {attribute for _, attribute, _ in engine.state.undo}
    return [watcher.name for watcher in engine.rules.watchers if watcher.held in changed]


def dormant_among(cells: Cells, rules: Program) -> Cells:
    """Those that these rules do not know, with the serials that tell their records from later namesakes."""
    known = {(member.holder.name, member.name) for member in rules.members if not isinstance(member, Derived)}
    found = {
        key: text
        for key, text in cells.items()
        if key[0] == SHARED or (key[0][0] != "#" and key[::2] not in known and not is_worked_out(key))
    }
    holders = {key[:2] for key in found if key[2] != SERIAL}
    kinds = {kind.name for kind in rules.holders}
    return {key: text for key, text in found.items() if key[:2] in holders or key[0] not in kinds}


def clock_face(engine: Engine) -> Cells:
    moment = engine.run(view.moment, engine, refill=True)
    shown = ", ".join(filter(None, (moment.heading, moment.stamp)))
    return {engine_key("now"): str(moment.now), engine_key("moment"): as_json(shown)}
