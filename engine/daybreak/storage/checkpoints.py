"""Whole copies of the state: taking them, thinning them out, and going back to one."""

import json
import zlib
from dataclasses import dataclass

from daybreak.storage.codec import as_json
from daybreak.storage.database import Database, engine_key

_ALL_KEPT = 16
_BEFORE_REWIND = "before a rewind"


@dataclass(frozen=True)
class Checkpoint:
    number: int
    now: int
    moment: str
    note: str


def listed(database: Database) -> list[Checkpoint]:
    return [
        Checkpoint(*row) for row in database.run("SELECT id, now, moment, note FROM checkpoints ORDER BY id")
    ]


def latest(database: Database) -> int:
    """The last that the rules took on the way to the present state, whatever was rewound since."""
    undone = database.engine_cell("undone_events")
    for number, event in database.run(
        "SELECT id, last_event FROM checkpoints WHERE note = '' ORDER BY id DESC"
    ):
        if not any(first <= event <= last for first, last in undone):
            return int(number)
    raise database.error("has no checkpoint yet.")


def take(database: Database, note: str = "") -> int:
    """Call it inside a transaction."""
    [(cells,)] = database.run("SELECT json_group_array(json_array(holder, id, field, value)) FROM cells")
    [(number,)] = database.run(
        "INSERT INTO checkpoints VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
        *(database.engine_cell("now"), database.engine_cell("moment"), note),
        *(_last_event(database), zlib.compress(cells.encode(), 1)),
    )
    for old in listed(database):
        if not old.note and not _is_kept(old.number, number):
            database.run("DELETE FROM checkpoints WHERE id = ?", old.number)
    return int(number)


def _is_kept(number: int, newest: int) -> bool:
    """The last 16, every second one of the 16 before, every fourth of the 32 before those, and so on."""
    return number % (1 << ((newest - number) // _ALL_KEPT).bit_length()) == 0


def rewind(database: Database, number: int) -> int | None:
    """Gives the number of the checkpoint that now holds what was left behind, if anything was."""
    if number not in [checkpoint.number for checkpoint in listed(database)]:
        raise database.error(f"has no checkpoint {number}.")
    [(last_event, packed)] = database.run("SELECT last_event, cells FROM checkpoints WHERE id = ?", number)
    try:
        cells = {tuple(row[:3]): row[3] for row in json.loads(zlib.decompress(packed))}
    except zlib.error:
        raise database.error(f"has a damaged checkpoint {number}. Choose another.") from None
    undone = engine_key("undone_events")
    if (present := database.read_cells()) == cells | {undone: present[undone]}:
        return None
    cells[undone] = as_json([*json.loads(cells[undone]), [last_event + 1, _last_event(database)]])
    with database.transaction():
        kept = take(database, _BEFORE_REWIND)
        database.run("DELETE FROM cells")
        database.write_cells(cells)
    return kept


def _last_event(database: Database) -> int:
    return int(database.run("SELECT coalesce(max(id), 0) FROM events")[0][0])
