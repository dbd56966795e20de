import os
import subprocess
import sys
from pathlib import Path

import pytest

CROSSING = Path("ferry/scenarios/crossing.scenario.yaml")
SNAPSHOT = Path("ferry/scenarios/__snapshots__/crossing.txt")


@pytest.fixture
def snapshotted(cli, ferry):
    assert cli("test", "--update").status == 0
    return ferry


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_scenario_with_no_snapshot_fails_and_says_how_to_write_one(cli, ferry):
    before = contents()
    outcome = cli("test")
    assert outcome.status == 1
    assert "--update" in outcome.out
    assert contents() == before


def test_update_writes_one_text_file_that_holds_the_timeline(cli, ferry):
    before = contents()
    assert cli("test", "--update").status == 0
    assert set(contents()) - set(before) == {SNAPSHOT}
    assert SNAPSHOT.read_text().split("\n", 1)[1] in cli("run", CROSSING).out


@pytest.mark.parametrize("paths", [[], ["ferry"], [CROSSING], ["ferry", CROSSING]])
def test_it_takes_folders_and_files_and_plays_each_scenario_once(cli, snapshotted, paths):
    outcome = cli("test", *paths)
    assert outcome.status == 0
    assert "A crossing costs the fare" in outcome.out
    assert outcome.out.endswith("1 passed.\n")


def test_a_snapshot_does_not_depend_on_where_the_folder_lies(cli, snapshotted, monkeypatch):
    monkeypatch.chdir(snapshotted.rename("moved") / "scenarios")
    assert cli("test").status == 0


def test_line_endings_are_no_change_of_outcome(cli, snapshotted):
    SNAPSHOT.write_bytes(SNAPSHOT.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("test").status == 0


def test_a_changed_outcome_shows_as_a_short_diff(cli, ferry):
    edit(CROSSING, "wait 2s", "wait 10m")
    cli("test", "--update")
    edit(ferry / "rules.yaml", "fare: 3", "fare: 4")
    before = contents()

    outcome = cli("test")

    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    assert outcome.status == 1
    assert [line for line in lines if line[:1] in ("-", "+")] == [
        "- ana paid 3.",
        "+ ana paid 4.",
        "- coins: 7",
        "+ coins: 6",
    ]
    assert len(lines) < 25
    assert contents() == before


def test_even_a_wholly_changed_outcome_is_cut_short(cli, ferry):
    edit(CROSSING, "wait 2s", "wait 10m")
    cli("test", "--update")
    edit(ferry / "rules.yaml", "The bell rang.", "Dong.")
    out = cli("test").out
    assert len(out.splitlines()) < 80
    assert "more lines" in out


def test_a_long_timeline_is_compared_around_its_first_change(cli, ferry):
    edit(CROSSING, "wait 2s", "wait 5h")
    cli("test", "--update")
    lines = SNAPSHOT.read_text().split("\n")
    SNAPSHOT.write_text("\n".join([*lines[:4000], "  A line too many.", *lines[4000:]]))
    shown = [line.strip() for line in cli("test").out.splitlines()]
    assert [line for line in shown if line[:1] in ("-", "+")] == ["-   A line too many."]
    assert "@ and there may be more further on" in shown


def test_update_accepts_a_changed_outcome(cli, snapshotted):
    edit(snapshotted / "rules.yaml", "fare: 3", "fare: 4")
    assert cli("test", "--update").status == cli("test").status == 0
    assert "ana paid 4." in SNAPSHOT.read_text()


def test_a_failed_expect_shows_its_parts(cli, snapshotted):
    edit(CROSSING, "ana.coins < 10", "ana.coins + fare == 9")
    outcome = cli("test")
    assert outcome.status == 1
    for words in (f"{CROSSING}:7:", "ana.coins is 7", "fare is 3"):
        assert words in outcome.out


def test_update_deletes_nothing_and_keeps_the_snapshot_of_what_fails(cli, snapshotted, write):
    write(SNAPSHOT.with_name("gone.txt"), "Its scenario was renamed.")
    write(SNAPSHOT.with_name("notes.md"), "A designer's notes.")
    write(SNAPSHOT.with_name("broken.txt"), "Its scenario has a mistake.")
    write(CROSSING.with_name("broken.scenario.yaml"), "steps: [wait 7]")
    write(CROSSING.with_name("new.scenario.yaml"), "steps: [wait 7s]")
    edit(CROSSING, "< 10", "> 10")
    before = contents()

    outcome = cli("test", "--update")

    after = contents()
    assert after.pop(SNAPSHOT.with_name("new.txt"))
    assert after == before
    assert outcome.status == 2
    assert "gone.txt has no scenario" in outcome.out


@pytest.mark.parametrize("option", [("--pack", "ferry"), ("--set", "fare=4"), ("--params", "p.yaml")])
def test_update_is_refused_with_another_worlds_rules(cli, snapshotted, write, option):
    write("p.yaml", "fare: 4")
    before = contents()
    assert cli("test", "--update", *option).status == 2
    assert contents() == before


def test_set_shows_what_a_number_would_change(cli, snapshotted):
    outcome = cli("test", "--set", "fare=4")
    assert outcome.status == 1
    assert "ana paid 4." in outcome.out


def test_json_gives_a_verdict_for_each_scenario(cli, snapshotted, write):
    write(CROSSING.with_name("a.scenario.yaml"), "steps: [expect fare == 0]")
    write(CROSSING.with_name("b.scenario.yaml"), "steps: [wait 1s]")
    outcome = cli("test", "--json")
    assert (outcome.status, outcome.json["ok"]) == (1, False)
    assert [verdict["status"] for verdict in outcome.json["scenarios"]] == ["failed", "missing", "passed"]


def test_a_mistake_in_the_pack_is_told_once_and_is_bad_input(cli, snapshotted, write):
    write(CROSSING.with_name("other.scenario.yaml"), "steps: [wait 1s]")
    write("ferry/more.yaml", "formulas: {return_fare: far * 2}")
    outcome = cli("test")
    assert outcome.status == 2
    assert outcome.text.count("Did you mean `fare`?") == 1


@pytest.mark.parametrize("options", [[], ["--update"], ["--json"]])
@pytest.mark.parametrize("link", [SNAPSHOT, SNAPSHOT.parent, CROSSING.parent], ids=lambda link: link.name)
def test_a_snapshot_outside_its_pack_is_neither_printed_nor_written(cli, snapshotted, write, link, options):
    write(SNAPSHOT, "Dear diary.")
    write(SNAPSHOT.with_name("secret-plans.txt"), "")
    write(CROSSING, "steps: [wait 1s]")
    link.symlink_to(link.rename("outside").resolve())
    before = contents()

    outcome = cli("test", CROSSING, *options)

    assert outcome.status == 2 and "a symbolic link takes it outside" in outcome.out
    assert "Dear diary" not in outcome.text
    assert link == SNAPSHOT or "secret-plans" not in outcome.text
    assert contents() == before


@pytest.mark.parametrize("target", ["../diary.txt", "../missing.txt"])
def test_with_no_pack_a_snapshot_stays_in_the_folder_of_its_scenario(cli, write, target):
    write("diary.txt", "Dear diary.")
    write("loose/a.scenario.yaml", "steps: [wait 1s]")
    Path("loose/__snapshots__").mkdir()
    Path("loose/__snapshots__/a.txt").symlink_to(f"../{target}")
    before = contents()
    assert cli("test", "--update").status == 2
    assert contents() == before


@pytest.mark.parametrize("target", [Path("ferry"), CROSSING.parent], ids=str)
def test_links_to_a_pack_and_within_it_are_followed(cli, ferry, target):
    (ferry / "kept").mkdir()
    SNAPSHOT.parent.symlink_to("../kept")
    Path("shortcut").symlink_to(target)
    assert cli("test", "shortcut", "--update").status == cli("test", "shortcut").status == 0
    assert (ferry / "kept/crossing.txt").is_file()


def test_a_pack_can_be_tested_from_within_another(cli, snapshotted, make_pack, monkeypatch):
    monkeypatch.chdir(make_pack("other"))
    assert cli("test", "../ferry").status == 0


def test_a_circle_of_links_is_no_snapshot(cli, ferry):
    SNAPSHOT.parent.symlink_to(SNAPSHOT.parent.name)
    outcome = cli("test", "--update")
    assert outcome.status == 2 and "This snapshot cannot be used" in outcome.out


@pytest.mark.parametrize(("umask", "mode"), [(0o022, 0o644), (0o007, 0o660)])
def test_files_follow_the_umask(cli, umask, mode):
    before = os.umask(umask)
    try:
        assert cli("new", "mine", "--from", "lighthouse").status == 0
    finally:
        os.umask(before)
    assert {path.stat().st_mode & 0o777 for path in contents()} == {mode}


def test_it_runs_no_python_that_it_finds(ferry, write, folder):
    """In a process of its own, where these modules have not been imported yet."""
    names = ["conftest", "test_it", "__init__", "sitecustomize", "plugin", "pytest", "syrupy", "yaml"]
    for place in (ferry, CROSSING.parent):
        for name in names:
            write(place / f"{name}.py", f"open({str(folder / 'ran')!r}, 'w').close()")
        write(place / "pytest.ini", "[pytest]\naddopts = -p plugin")
    command = Path(sys.executable).with_name("daybreak")

    done = subprocess.run([command, "test", "--update"], cwd=ferry, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert SNAPSHOT.exists()
    assert not (folder / "ran").exists()
