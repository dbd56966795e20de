import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import daybreak
from daybreak.storage.save import Save

needs_links = pytest.mark.skipif(os.name == "nt", reason="links take a privilege on Windows")


def last_packs(path):
    with closing(Save(Path(path))) as save:
        return save.last_packs


@pytest.fixture
def game(make_pack):
    make_pack("game/packs/gentle", extends=["coop"])
    with daybreak.World.open("game/farm.db", daybreak.load("majority-sleep", "game/packs/gentle")) as world:
        world.backup("backup.db")


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_folder_that_is_moved_or_copied_runs_its_own_pack(game, folder, carry):
    carry("game", "other")
    assert last_packs("other/farm.db") == ["majority-sleep", str(folder / "other/packs/gentle")]


def test_a_save_alone_or_a_backup_finds_the_pack_where_it_was(game, folder):
    shutil.move("game/farm.db", "farm.db")
    assert last_packs("farm.db")[1] == last_packs("backup.db")[1] == str(folder / "game/packs/gentle")


def test_a_pack_that_is_nowhere_is_told_with_the_cure(game, cli):
    shutil.rmtree("game/packs")
    result = cli("serve", "game/farm.db")
    assert (result.status, "Put it there, or name all its packs with `--pack`." in result.err) == (2, True)


@needs_links
def test_a_linked_pack_can_be_repointed(make_pack):
    for name in "v1", "v2":
        make_pack(name, extends=["coop"])
    Path("current").symlink_to("v1")
    daybreak.World.open("farm.db", daybreak.load("current")).close()
    Path("current").unlink()
    Path("current").symlink_to("v2")
    assert daybreak.load(*last_packs("farm.db")).pack_names == ["coop", "v2"]


@needs_links
def test_a_link_above_both_is_no_part_of_the_way_between_them(make_pack, folder):
    make_pack("game/gentle", extends=["coop"])
    Path("game/saves").mkdir()
    Path("link").symlink_to("game")
    daybreak.World.open("link/saves/farm.db", daybreak.load("link/gentle")).close()
    shutil.copytree("game", "copy")
    assert last_packs("copy/saves/farm.db") == [str(folder / "copy/gentle")]


def test_a_rewind_to_format_1_keeps_the_way_to_the_pack(make_pack, run_sql, cli, folder):
    here = Path(__file__).parent
    run_sql((here / "format-1.sql").read_text(encoding="utf-8"))
    make_pack("pack1", (here / "format-1.rules.txt").read_text())
    daybreak.World.open("farm.db", daybreak.load("pack1")).close()
    assert cli("rewind", "farm.db", "--to", 1).status == 0
    assert last_packs("farm.db") == [str(folder / "pack1")]


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_backup_in_a_subfolder_travels_with_the_pack_and_can_be_put_back(game, folder, cli, carry):
    Path("game/backups").mkdir()
    assert cli("backup", "game/farm.db", "game/backups/monday.db").status == 0
    carry("game", "other")
    shutil.copy("other/backups/monday.db", "other/farm.db")
    for save in ("other/backups/monday.db", "other/farm.db"):
        assert last_packs(save)[1] == str(folder / "other/packs/gentle")
