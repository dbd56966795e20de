"""Whole copies of the state: taking them, thinning them out, and going back to one."""

import json
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from daybreak.model.errors import SaveError
from daybreak.model.problems import printable
from daybreak.model.values import as_json
from daybreak.storage import whereabouts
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
    """Those that are sound."""
    found = []
    for (number,) in database.run("SELECT id FROM checkpoints ORDER BY id"):
        with suppress(SaveError):
            found += [Checkpoint(*row[:4]) for row in database.rows("checkpoints", "id = ?", number)]
    return found


def check(database: Database) -> None:
    try:
        database.check("checkpoints")
    except SaveError:
        sound = ", ".join(str(checkpoint.number) for checkpoint in listed(database)) or "none"
        raise database.error(
            f"has a checkpoint that is damaged or missing. Sound, for `--to`: {sound}."
        ) from None


def latest(database: Database) -> int:
    """The last that the rules took on the way to the present state, whatever was rewound since."""
    check(database)
    undone = database.engine_cell("undone_events")
    for number, event in database.run(
        "SELECT id, last_event FROM checkpoints WHERE note = '' ORDER BY id DESC"
    ):
        if not any(first <= event <= last for first, last in undone):
            return int(number)
    raise database.error("has no checkpoint yet that its rules took. `--to NUMBER` goes back to any other.")


def take(database: Database, note: str = "") -> None:
    """Call it inside a commit."""
    number = _newest(database) + 1
    now, moment = database.engine_cell("now"), database.engine_cell("moment")
    packed = zlib.compress(_cells_as_json(database).encode(), 1)
    database.add("checkpoints", [(number, now, printable(moment), note, database.last_event, packed)])
    for (old,) in database.run("SELECT id FROM checkpoints WHERE note = ''"):
        if not _is_kept(old, number):
            database.delete("checkpoints", "id = ?", old)


def _cells_as_json(database: Database) -> str:
    """Before 3.38, SQLite may lack its JSON functions. No column holds a tab or a line break."""
    [(lines,)] = database.run(
        "SELECT group_concat(holder || '\t' || id || '\t' || field || '\t' || value, '\n') FROM cells"
    )
    for old, new in ("\\", "\\\\"), ('"', '\\"'), ("\t", '","'), ("\n", '"],["'):
        lines = lines.replace(old, new)
    return f'[["{lines}"]]'


def _newest(database: Database) -> int:
    return int(database.run("SELECT coalesce(max(id), 0) FROM checkpoints")[0][0])


def _is_kept(number: int, newest: int) -> bool:
    """The last 16, every second one of the 16 before, every fourth of the 32 before those, and so on."""
    return number % (1 << ((newest - number) // _ALL_KEPT).bit_length()) == 0


def rewind(database: Database, number: int) -> int | None:
    """Gives the number of the checkpoint that now holds what was left behind, if anything was."""
    if (number,) not in database.run("SELECT id FROM checkpoints"):
        check(database)
        raise database.error(f"has no checkpoint {number}.")
    try:
        [(*_, last_event, packed)] = database.rows("checkpoints", "id = ?", number)
    except SaveError:
        raise database.error(f"has a damaged checkpoint {number}. Choose another.") from None
    cells = {tuple(row[:3]): row[3] for row in json.loads(zlib.decompress(packed))}
    undone, rules = engine_key("undone_events"), engine_key("rules")
    if (present := database.read_cells()) == cells | {undone: present[undone]}:
        return None
    cells[undone] = as_json([*json.loads(cells[undone]), [last_event + 1, database.last_event]])
    cells[rules] = as_json(whereabouts.carried_back(json.loads(present[rules]), json.loads(cells[rules])))

    def go_back() -> None:
        take(database, _BEFORE_REWIND)
        database.delete("cells")
        database.write_cells(cells)

    database.commit(go_back, fold=True)
    return _newest(database)


class Checkpoints:
    """Those of a save that no world has open."""

    def __init__(self, database: Database) -> None:
        self.listed, self.check = partial(listed, database), partial(check, database)
        self.latest, self.rewind = partial(latest, database), partial(rewind, database)
        self.moment = partial(database.engine_cell, "moment")
        self.remarks = database.file.remarks


@contextmanager
def open_checkpoints(path: Path) -> Iterator[Checkpoints]:
    with closing(Database(path, create=False)) as database:
        yield Checkpoints(database)
