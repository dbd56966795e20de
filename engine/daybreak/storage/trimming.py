"""Keeps a save's log to an age or a size, by deleting its oldest events. Their pages are used again."""

from collections.abc import Iterator
from math import inf

from daybreak.storage.database import Database

_AT_ONCE = 5_000  # events, so that no world waits long
# What an event takes in the file, with its numbers and SQLite's own bytes.
_SIZE = "length(CAST(name || data || message || seen_by AS BLOB)) + 24"


class Trimmer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counted, self._size = 0, 0  # the last event that has been counted, and the size up to there

    def trim(self, since: int | None, size: int | None) -> bool:
        """Delete some of what is from before that `now`, or past that size. Gives whether more may be."""
        database, last = self._database, self._database.last_event
        if size is not None:
            [(added,)] = database.run(f"SELECT total({_SIZE}) FROM events WHERE id > ?", self._counted)
            self._counted, self._size = last, self._size + int(added)
        if doomed := list(
            self._doomed(last, -inf if since is None else since, inf if size is None else size)
        ):
            database.commit(lambda: database.delete("events", "id <= ?", doomed[-1][0]), durable=False)
            self._size -= sum(size for _, size in doomed)
        return len(doomed) == _AT_ONCE

    def _doomed(self, last: int, since: float, size: float) -> Iterator[tuple[int, int]]:
        """The last always stays, since the next is numbered from it."""
        query, left = f"SELECT id, now, {_SIZE} FROM events WHERE id < ? ORDER BY id LIMIT ?", self._size
        oldest = self._database.run(query, last, 1)
        if left <= size and all(now >= since for _, now, _ in oldest):  # which spares reading more
            return
        for id, now, its_size in self._database.run(query, last, _AT_ONCE):
            if left <= size and now >= since:
                return
            left -= its_size
            yield id, its_size
