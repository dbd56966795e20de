"""A world that is written to its file at every step."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from daybreak.model.calendar import OFFSET
from daybreak.model.errors import Refused, RuleError, SaveError, Undone
from daybreak.model.problems import printable
from daybreak.model.values import Event, as_json
from daybreak.packs.ruleset import Rules
from daybreak.runtime.engine import Engine
from daybreak.runtime.subscribers import Subscribers
from daybreak.storage import backups, checkpoints, opening, swaps, whereabouts
from daybreak.storage.database import CELL, Cells, Database, engine_key
from daybreak.storage.errors import DAMAGED, shown
from daybreak.storage.file import ALONE, Manners
from daybreak.storage.journal import Journal
from daybreak.storage.renames import Renaming
from daybreak.storage.restoring import stop_clocks
from daybreak.storage.trimming import Trimmer

_LATEST = 2**63 - 1
_NOW = engine_key("now")


class Opening(NamedTuple):
    """What came of attaching rules to a save."""

    report: list[str]
    events: list[Event]
    dormant: Cells  # what it keeps for packs that may come back


class _Attempt(NamedTuple):
    """The last commit that was begun, for when an exception leaves it in doubt."""

    number: int
    work: int  # the engine's, which tells one step from the next
    face: Cells


class Save:
    """Open one, `attach` rules to it, and step its `engine`. Everything here may raise `SaveError`."""

    engine: Engine

    def __init__(self, path: Path, manners: Manners = ALONE) -> None:
        self._database = Database(path, create=True, manners=manners)
        self._home = self._database.file.path.parent
        self.trim_log = Trimmer(self._database).trim
        self._is_batched = self._is_log_checked = False
        self._slack, self._has_stepped = 0, False  # of the batch: whether its last step was committed
        self._saved: Cells = {}  # the last of the engine's own cells, which most steps leave as they are
        self._attempt = _Attempt(0, -1, {})
        self.memos: dict[str, Any] = {}  # for a host: they go in with the next commit, or go with its step
        self.subscribers = Subscribers(on_undo=[self.memos.clear])  # they outlast a change of rules

    @property
    def is_new(self) -> bool:
        return self._database.is_new

    @property
    def last_packs(self) -> list[str]:
        """What to load to get the rules that it last had."""
        was, found = {"load": []} if self.is_new else self._database.engine_cell("rules"), []
        for entry in was["load"]:
            places = whereabouts.places(was, entry, self._home)
            if not (place := next(filter(whereabouts.is_there, places), None)):
                raise self._database.error(
                    f"last had a pack that is not at {' or '.join(map(shown, places))}."
                    " Put it there, or name all its packs with `--pack`."
                )
            found.append(place)
        return found

    def verify(self) -> None:
        """Raises what the next commit would, if the file was moved, deleted or replaced. It is cheap."""
        self._database.verify()

    def attach(
        self, rules: Rules, seed: int | None = None, everyone_leaves: bool = False, local_time: int = 0
    ) -> Opening:
        """Start or resume the world under these rules, and report what that changed.

        If they do not fit, the file and any rules that were attached before are as they were.
        A world that was never told the local time has this one from its first step.
        """
        database = self._database
        database.verify()
        old = {} if self.is_new else database.read_cells()
        own_seed = int(old.get(engine_key("seed"), seed or 0))
        if seed is not None and seed != own_seed:
            raise database.error(f"was made with the seed {own_seed}, and cannot take {seed}.")
        engine, outline = (
            Engine(rules, own_seed),
            whereabouts.remember(rules, self._home) | swaps.outline(rules),
        )
        renaming, journal, report, ran = Renaming(rules, old), Journal(engine), [], []
        new = renaming.cells | stop_clocks(renaming.cells)
        if not old:
            new = {engine_key("seed"): str(own_seed), engine_key("undone_events"): "[]"}
            engine.world.offset = local_time
        elif local_time:
            new.setdefault(engine_key(OFFSET), str(local_time - int(old[engine_key("now")])))

        was = json.loads(old[engine_key("rules")]) if old else outline

        def write_everything(events: list[Event]) -> None:
            opening.bring_up_to_date(new, engine, journal)
            ran.extend(opening.whenevers_run(engine))
            face = opening.clock_face(engine)
            new.update({**face, engine_key("rules"): as_json(outline)})

            def write() -> None:
                if note := swaps.checkpoint_note(was, outline, old, new):
                    checkpoints.take(database, note)
                for key in old.keys() - new.keys():
                    database.delete("cells", CELL, *key)
                database.write_cells({key: text for key, text in new.items() if old.get(key) != text})

            # The fold tells the main file from any copy of it that was made while it was closed.
            self._commit(engine, events, face, write, fold=True)

        engine.save = write_everything
        if old:
            try:
                events = opening.resume(engine, new, renaming, database.error, everyone_leaves)
            except SaveError:
                if not everyone_leaves or swaps.is_edited(was, outline):
                    raise
                # A rule fails as they leave, and that is for the host to meet.
                return self.attach(rules, local_time=local_time)
            report = swaps.report(rules, renaming, new, events, ran)
        else:
            events = engine.start()
        engine.save, engine.was_saved, engine.subscribers = (
            self._write_step,
            self._was_saved,
            self.subscribers,
        )
        self.engine, self._journal = engine, journal
        remarks, database.file.remarks = database.file.remarks, []
        return Opening([*map(printable, remarks), *report], events, opening.dormant_among(new, rules))

    def advance(self, milliseconds: int) -> list[Event]:
        world, events = self.engine.world, []
        start, was_batched = world.now, self._is_batched
        if start + milliseconds > _LATEST:
            raise ValueError(f"A save counts time up to {_LATEST:,} milliseconds.")
        try:
            with self.batch(durable=self.engine.due <= start + milliseconds):
                events = self.engine.advance(milliseconds)
        except BaseException as error:
            self._is_batched = was_batched
            self._catch_up()
            if not was_batched:
                world.now = int(self._saved[_NOW])
            if isinstance(error, Undone):
                error.events, error.elapsed = error.events or events, world.now - start
            raise
        return events

    @contextmanager
    def batch(self, durable: bool = True, slack: int = 0) -> Iterator[None]:
        """Each step inside is committed by itself, and they wait for the disk together, at the end.

        Time that has passed since the last commit is saved too, unless it is less than `slack`.
        """
        if self._is_batched:
            yield
            return
        self._is_batched, self._slack, self._has_stepped = True, slack, False
        try:
            yield
        except (RuleError, Refused):
            self._end_batch(durable)
            raise
        else:
            self._end_batch(durable)
        finally:
            self._is_batched = False

    def _end_batch(self, durable: bool) -> None:
        unsaved = self.engine.world.now - int(self._saved[_NOW])
        if self.memos or not (unsaved == 0 if self._has_stepped else 0 < unsaved < self._slack):
            face = opening.clock_face(self.engine)
            self._commit(self.engine, [], face, lambda: self._database.write_cells(face))
        if durable:
            self._database.flush()

    def _write_step(self, events: list[Event]) -> None:
        cells, removed = self._journal.changes()
        if (face := opening.clock_face(self.engine)) != self._saved:
            cells |= face
        self._has_stepped = False
        self._commit(self.engine, events, face, lambda: self._database.write_cells(cells, removed))
        self._has_stepped = True

    def _commit(
        self, engine: Engine, events: list[Event], face: Cells, write: Callable[[], None], fold: bool = False
    ) -> None:
        """The cells that `write` writes go in with the events, the memos and any checkpoint."""
        database, now, wants_checkpoint = self._database, engine.world.now, engine.state.wants_checkpoint

        def write_all() -> None:
            write()
            if events:
                rows = [
                    (id, now, e.name, as_json(e.data), as_json(e.message), as_json(e.seen_by))
                    for id, e in enumerate(events, database.last_event + 1)
                ]
                database.add("events", rows)
            for name, value in self.memos.items():
                if value is None:
                    database.delete("memos", "key = ?", name)
                else:
                    database.write("memos", [(name, as_json(value))])
            if wants_checkpoint:
                checkpoints.take(database)

        self._attempt = _Attempt(database.next_commit, engine.work, face)
        database.commit(write_all, durable=not self._is_batched, fold=fold or wants_checkpoint)
        self._saved = face
        self.memos.clear()

    def _was_saved(self) -> bool:
        return self._attempt.work == self.engine.work and self._catch_up()

    def _catch_up(self) -> bool:
        """After an exception: whether the last commit went through all the same."""
        if went_through := self._database.has_committed(self._attempt.number):
            self._saved = self._attempt.face
        return went_through

    def memo(self, name: str) -> Any:
        """What was last committed under this name, or None. A rewind leaves memos alone."""
        rows = [] if self.is_new else self._database.rows("memos", "key = ?", name)
        return json.loads(rows[0][1]) if rows else None

    def log(self, name: str | None, since: int, until: int | None) -> list[dict[str, Any]]:
        if not self._is_log_checked:  # a row with a damaged name or time would only be passed over
            self._database.check("events")
            self._is_log_checked = True
        undone = self._database.engine_cell("undone_events")
        rows = self._database.rows(
            "events",
            "now BETWEEN ? AND ? AND name = coalesce(?, name) ORDER BY id",
            *(min(since, _LATEST), _LATEST if until is None else min(until, _LATEST), name),
        )
        return [
            {
                "now": now,
                "name": kind,
                **dict(zip(("data", "message", "seen_by"), map(json.loads, rest), strict=True)),
            }
            for id, now, kind, *rest in rows
            if not any(first <= id <= last for first, last in undone)
        ]

    def damaged(self, sign: str) -> SaveError:
        return self._database.error(f"{sign}, so it {DAMAGED}")

    def backup(self, target: Path) -> None:
        backups.of_open(self._database, target)

    def close(self) -> None:
        self._database.close()
