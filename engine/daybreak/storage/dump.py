"""A world as one text, for a game's own save file. It holds the same cells as a save."""

import json
import zlib
from collections import defaultdict
from typing import Any, NamedTuple

from daybreak.model.errors import RuleError, SaveError
from daybreak.model.literals import show_duration
from daybreak.model.values import Event, as_json
from daybreak.packs.ruleset import Rules
from daybreak.runtime.engine import Engine
from daybreak.storage import opening, swaps
from daybreak.storage.database import Cells, engine_key
from daybreak.storage.journal import SERIAL, SHARED, Journal, covered_by
from daybreak.storage.renames import Renaming
from daybreak.storage.restoring import stop_clocks

FORMAT = 1

_DAMAGED = "is damaged or cut short."
_UNREAD = engine_key("unread")  # marks a state that no step of its rules has settled yet


class Restored(NamedTuple):
    engine: Engine
    report: list[str]
    dormant: Cells


def dump(engine: Engine, rules: Rules, dormant: Cells) -> str:
    """Only lists, texts and two small numbers, which every language's JSON keeps as they are."""
    cells = Journal(engine).everything()
    cells |= {
        key: text
        for key, text in dormant.items()
        if key not in cells and _outlives(key, dormant, cells, rules)
    }
    cells |= _clock_face(engine)
    cells |= {engine_key("seed"): str(engine.dice.seed), engine_key("rules"): as_json(swaps.outline(rules))}
    cells |= {_UNREAD: "true"} if engine.is_unread else {}
    records = defaultdict[tuple[str, str], list[str]](list)
    for (holder, id, field), text in sorted(cells.items()):
        records[holder, id] += field, text
    rows = [[*record, *fields] for record, fields in records.items()]
    return as_json({"daybreak_dump": FORMAT, "checksum": _checksum(rows), "records": rows})


def restore(text: str, rules: Rules) -> Restored:
    try:
        return _open(_cells_of(text), rules)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise _complaint(_DAMAGED) from None


def _clock_face(engine: Engine) -> Cells:
    """A world in memory plays on under a view that fails, so its game must be able to save it."""
    try:
        return opening.clock_face(engine)
    except RuleError:
        now = engine.world.now
        return {engine_key("now"): str(now), engine_key("moment"): as_json(show_duration(now))}


def _outlives(key: tuple[str, str, str], dormant: Cells, cells: Cells, rules: Rules) -> bool:
    serial = (*key[:2], SERIAL)
    return key[0] not in rules.kinds or dormant.get(serial) == cells.get(serial)


def _open(old: Cells, rules: Rules) -> Restored:
    engine, outline = Engine(rules, int(old[engine_key("seed")])), swaps.outline(rules)
    if json.loads(old[engine_key("rules")]) == outline and _UNREAD not in old:
        opening.restore(engine, old, _complaint)
        for row in rules.ownership:
            # A row that covers only the world's fields has no cell, and is always shared.
            setattr(
                engine.world,
                row.sharing.flag,
                all(old[SHARED, "", label] == "true" for label in covered_by(row)),
            )
        engine.carry_on()
        return Restored(engine, [], opening.dormant_among(old, rules))
    renaming, journal, ran = Renaming(rules, old), Journal(engine), []
    new = renaming.cells | stop_clocks(renaming.cells) | {engine_key("rules"): as_json(outline)}

    def note_everything(_events: list[Event]) -> None:
        opening.bring_up_to_date(new, engine, journal)
        new.update(_clock_face(engine))
        ran.extend(opening.whenevers_run(engine))

    engine.save = note_everything
    events = opening.resume(engine, new, renaming, _complaint)
    engine.save = None
    return Restored(
        engine, swaps.report(rules, renaming, new, events, ran), opening.dormant_among(new, rules)
    )


def _cells_of(text: str) -> Cells:
    data = json.loads(text.removeprefix("\ufeff"))
    if not (isinstance(data, dict) and type(format := data.get("daybreak_dump")) is int):
        raise SaveError("This text is not a dump. `World.restore` takes what `world.dump()` gave.")
    if format > FORMAT:
        raise _complaint(f"is in format {format}, and this Daybreak reads format {FORMAT}. Upgrade Daybreak.")
    if format != FORMAT or data["checksum"] != _checksum(data["records"]):
        raise _complaint(_DAMAGED)
    return {
        (holder, id, field): text
        for holder, id, *fields in data["records"]
        for field, text in zip(fields[::2], fields[1::2], strict=True)
    }


def _checksum(rows: Any) -> int:
    return zlib.crc32(as_json(rows).encode())


def _complaint(message: str) -> SaveError:
    return SaveError(f"The dump {message}")
