"""Each row is checked, in format 2 and as far as can be told in format 1."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

import daybreak
from daybreak.storage import checkpoints
from daybreak.storage.database import Database
from daybreak.storage.save import Save

HERE = Path(__file__).parent
NO_UTF_8 = "CAST(X'22FF22' AS TEXT)"
PAID = "host.paid_until"


@pytest.fixture
def rules(make_rules):
    return make_rules((HERE / "format-1.rules.txt").read_text())


@pytest.fixture
def format_1(folder, run_sql):
    run_sql((HERE / "format-1.sql").read_text(encoding="utf-8"))
    run_sql(f"INSERT INTO memos VALUES ('{PAID}', '1800000000000')")


@pytest.fixture
def format_2(format_1, rules):
    daybreak.World.open("farm.db", rules).close()


def everything(rules):
    with closing(Save(Path("farm.db"))) as save:
        save.attach(rules)
        found = [save.memo(PAID), save.log("rang", 0, None), save.log(None, 0, None)]
    with daybreak.World.open("farm.db", rules) as world:
        found.append(world.state())
    with closing(Database(Path("farm.db"), create=False)) as database:
        checkpoints.check(database)
        return [*found, checkpoints.listed(database)]


PLAIN_TO_SEE = [
    *(f"UPDATE memos SET value = {value}" for value in ["'{'", "NULL", "'\"soon\"'", "X'31'", NO_UTF_8]),
    "UPDATE memos SET key = 'host.paid_untim' WHERE key LIKE 'host%'",
    *(f"UPDATE events SET data = {value} WHERE id = 4" for value in ["'{'", "NULL", "'7'", NO_UTF_8]),
    "UPDATE events SET now = 'x' WHERE id = 4",
    f"UPDATE events SET name = {NO_UTF_8} WHERE id = 4",
    "DELETE FROM events WHERE id = 4",
    *(f"UPDATE checkpoints SET {change}" for change in ["cells = X'00'", "cells = NULL", "now = 'x'"]),
    f"UPDATE checkpoints SET moment = {NO_UTF_8}",
    f"UPDATE cells SET value = {NO_UTF_8} WHERE field = 'size'",
    "DROP TABLE events",
    "DROP TABLE memos",
]
SUBTLE = [
    "UPDATE memos SET value = value - 100000000000",
    f"DELETE FROM memos WHERE key = '{PAID}'",
    "UPDATE events SET name = 'rung' WHERE id = 4",
    "UPDATE events SET now = 1001 WHERE id = 4",
    "DELETE FROM events WHERE id = 5",
    "UPDATE checkpoints SET last_event = 1",
    "DELETE FROM checkpoints",
    "DELETE FROM cells WHERE field = 'size'",
    "DELETE FROM ledger",
    "UPDATE ledger SET last_commit = 'x'",
    "DROP TABLE ledger",
]


@pytest.mark.parametrize(
    ("format", "damage"),
    [*(("format_1", damage) for damage in PLAIN_TO_SEE), *(("format_2", d) for d in PLAIN_TO_SEE + SUBTLE)],
)
def test_damage_is_told(request, run_sql, rules, format, damage):
    request.getfixturevalue(format)
    run_sql(damage)
    with pytest.raises(daybreak.SaveError, match="damaged"):
        everything(rules)


def test_no_changed_byte_gives_a_traceback_or_a_wrong_value(format_2, rules):
    expected, sound, dice = everything(rules), Path("farm.db").read_bytes(), random.Random(2)
    for spot in dice.sample([spot for spot, byte in enumerate(sound) if byte], 150):
        Path("farm.db").write_bytes(sound[:spot] + dice.randbytes(1) + sound[spot + 1 :])
        with suppress(daybreak.SaveError):
            assert everything(rules) == expected


def test_a_migration_keeps_everything_and_reports_nothing(format_1, rules):
    def rows():
        with closing(sqlite3.connect("farm.db")) as connection:
            tables = (f"SELECT * FROM {table}" for table in ("events", "checkpoints", "memos"))
            return [connection.execute(query).fetchall() for query in ("PRAGMA user_version", *tables)]

    _, *before = rows()
    with daybreak.World.open("farm.db", rules) as world:
        assert world.report == []
    version, *after = rows()
    assert (version, [[row[:-1] for row in table] for table in after]) == ([(2,)], before)


def test_a_save_in_format_1_that_is_refused_stays_as_it_was(format_1, make_rules, files):
    before = files()
    with pytest.raises(daybreak.SaveError, match="does not fit"):
        daybreak.World.open("farm.db", make_rules("state: {boats: {each: boat, size: text}}"))
    assert files() == before


def test_so_does_one_that_crashed(folder, coop, files):
    for name in "crashed.db", "crashed.db-wal":
        shutil.copyfile(HERE.parent / "released/e67ec51/saves" / name, name)
    before = files()
    with pytest.raises(daybreak.SaveError, match="seed"):
        daybreak.World.open("crashed.db", coop, seed=123_456)
    assert files() == before


def test_a_damaged_checkpoint_leaves_the_world_and_the_others_usable(saved, coop, nights, run_sql, cli):
    with saved(coop) as world:
        world.send("ana", "join")
        nights(world, 2)
    run_sql("UPDATE checkpoints SET now = 5 WHERE id = 2")
    with saved(coop) as world:
        nights(world, 1)
    assert "Sound, for `--to`: 1, 3." in cli("rewind", "farm.db").err
    assert "damaged checkpoint 2" in cli("rewind", "farm.db", "--to", 2).err
    assert cli("rewind", "farm.db", "--to", 1).status == 0
    assert saved(coop).get("world.day") == 2
