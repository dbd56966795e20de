"""The reloader over real files and a real save. Its clock is pretended, and moves on at each poll."""

import asyncio
import gc
import shutil
import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest

from daybreak.host import reloading
from daybreak.lab.tweaks import Tweaks
from daybreak.storage import checkpoints

APART = "change: {ownership: {money: {shared: false}}}\n"
DEARER = "change: {params: {pass_out_cap: 20}}\n"


class Watched:
    def __init__(self, rig, runner, clock, packs, files, settings=()):
        self.runner, self.clock, files = runner, clock, list(map(Path, files))
        self.reloader = reloading.Reloader(Tweaks(packs, settings, files).load_packs, files, gc.collect)
        self.rig = rig(self.reloader.first_rules())
        scan = self.reloader._scan
        self.task = runner.get_loop().create_task(self.reloader.run(self.adopt, self.rig.host.announce))

        def timed_scan():
            clock.now += 0.25
            return scan()

        self.reloader._scan = timed_scan

    async def adopt(self, rules):
        return self.rig.reload(rules)

    def wait(self, seconds=6):
        """Gives the notices of that time."""

        async def pass_time(end):
            while self.clock.now < end:
                assert not self.task.done(), self.task.result()
                await asyncio.sleep(0)

        self.runner.run(pass_time(self.clock.now + seconds))
        notices, self.rig.host.notices = self.rig.host.notices, []
        return "\n".join(notice.message for notice in notices if notice.code != "signed_in")

    def param(self, name="pass_out_cap"):
        return self.rig.simulation.rules.params[name].value

    def wallets(self):
        return [player["money"] for player in self.rig.game().players.values()]


@pytest.fixture
def watch(rig, folder, monkeypatch):
    clock = SimpleNamespace(now=0, time_ns=reloading.time.time_ns, monotonic=lambda: clock.now)
    monkeypatch.setattr(reloading, "time", clock)
    monkeypatch.setattr(reloading, "POLL_SECONDS", 0.001)
    with asyncio.Runner() as runner:
        yield lambda *packs, files=(), settings=(): Watched(rig, runner, clock, packs, files, settings)


@pytest.fixture
def apart(watch, make_pack):
    make_pack("apart", "# Wallets\n" + APART, extends=["coop"])
    host = watch("apart")
    host.rig.join("ana"), host.rig.join("bo")
    host.rig.game().do("earn", 9_000, player="ana")
    assert host.wallets() == [9_500, 500]
    return host


RULES = Path("apart/rules.yaml")
SLIPS = {
    "empty": lambda: RULES.write_text(""),
    "gone": RULES.unlink,
    "only comments": lambda: RULES.write_text("\ufeff---\n  # Wallets\n\n", encoding="utf-8"),
    "no folder": lambda: shutil.rmtree("apart"),
}


@pytest.mark.parametrize("is_asked", [False, True])
@pytest.mark.parametrize("slip", [*SLIPS, "half written"])
def test_what_an_editor_does_for_a_second_changes_nothing(apart, make_pack, slip, is_asked):
    SLIPS.get(slip, lambda: RULES.write_text("change: {}"))()
    if is_asked:
        apart.reloader.ask()
    assert apart.wait(1.5) == ""
    make_pack("apart", APART, extends=["coop"])
    assert apart.wait() == "The rules were reloaded."
    assert apart.wallets() == [9_500, 500]


def test_files_that_are_saved_in_turn_make_one_reload(apart, write):
    RULES.write_text(DEARER)
    assert apart.wait(1.5) == ""
    write("apart/wallets.yaml", APART)
    assert apart.wait().count("reloaded") == 1
    assert (apart.wallets(), apart.param()) == ([9_500, 500], 20)


@pytest.mark.parametrize("slip", SLIPS)
def test_a_file_that_is_lost_is_no_edit_even_when_another_changes(apart, write, slip):
    SLIPS[slip]()
    assert f"`{RULES}` is {'empty' if RULES.exists() else 'gone'}." in apart.wait()
    assert apart.wait() == ""
    write("apart/more.yaml", DEARER)
    assert "restart the host, or have a rule ask" in apart.wait()
    assert (apart.wallets(), apart.param()) == ([9_500, 500], 1_000)


def test_a_request_accepts_the_loss_and_a_checkpoint_keeps_what_was(apart):
    RULES.unlink()
    apart.wait()
    apart.reloader.ask()
    assert "merged" in apart.wait()
    assert apart.wallets() == [10_000, 10_000]
    database = apart.rig.simulation._save._database
    checkpoints.rewind(database, checkpoints.listed(database)[-1].number)
    apart.rig.simulation.close()
    RULES.write_text(APART)
    apart.rig.rules = Tweaks(["apart"]).load_packs()
    apart.rig.start()
    assert apart.wallets() == [9_500, 500]


def test_a_file_that_changes_under_the_load_is_read_again(apart):
    load = apart.reloader._load

    def load_in_a_gap():
        apart.reloader._load = load
        RULES.write_text("")
        rules = load()
        RULES.write_text(APART)
        return rules

    apart.reloader._load = load_in_a_gap
    RULES.touch()
    assert apart.wait(9) == "The rules were reloaded."
    assert apart.wallets() == [9_500, 500]


@pytest.mark.parametrize("asked_for", ["cozy", "top"])
def test_a_lost_folder_does_not_fall_back_on_the_shipped_pack_of_its_name(watch, make_pack, asked_for):
    make_pack("top", extends=["cozy"])
    mine = make_pack("cozy", DEARER, extends=["coop"])
    host = watch(asked_for)
    mine.rename("away")
    assert "`cozy/pack.yaml` is gone." in host.wait()
    assert host.param() == 20
    host.reloader.ask()
    assert "reloaded" in host.wait()
    assert host.param() != 20
    Path("away").rename(mine)
    host.wait()
    assert host.param() == 20


@pytest.mark.parametrize("text", [None, "", "# pass_out_cap: 20"])
def test_a_params_file_that_is_lost_is_no_edit(watch, write, text):
    params = write("params.yaml", "pass_out_cap: 20")
    host = watch("coop", files=[params])
    params.unlink() if text is None else params.write_text(text)
    assert "`params.yaml` is" in host.wait()
    assert host.param() == 20
    params.write_text("{}")
    assert "from 20 to 1000" in host.wait()


def repoint(link, target):
    Path("next").symlink_to(target)
    Path("next").replace(link)


@pytest.mark.parametrize(
    ("asked_for", "link", "tail"),
    [("mine", "mine", "/mine"), ("top", "mine", "/mine"), ("current/mine", "current", "")],
)
def test_a_link_that_is_repointed_brings_in_the_other_pack(watch, make_pack, asked_for, link, tail):
    make_pack("top", extends=["mine"])
    for version, cap in ("one", "20"), ("two", "30"):
        make_pack(f"{version}/mine", DEARER.replace("20", cap), extends=["coop"])
    repoint(link, f"one{tail}")
    host = watch(asked_for)
    repoint(link, f"two{tail}")
    shutil.rmtree("one")
    assert "from 20 to 30" in host.wait()
    Path("two/mine/rules.yaml").write_text(DEARER.replace("20", "40"))
    assert "from 30 to 40" in host.wait()


def test_a_folder_that_is_replaced_whole_is_read_and_watched(watch, make_pack):
    for version, cap in ("live", "20"), ("new", "30"):
        make_pack(f"{version}/mine", DEARER.replace("20", cap), extends=["coop"])
    host = watch("live/mine")
    Path("live").rename("old")
    Path("new").rename("live")
    assert "from 20 to 30" in host.wait()
    Path("live/mine/rules.yaml").write_text(DEARER)
    assert "from 30 to 20" in host.wait()


def test_a_linked_rule_file_is_watched_where_it_lies(watch, make_pack, write):
    shared = write("shared.yaml", DEARER)
    (make_pack("mine", extends=["coop"]) / "rules.yaml").symlink_to(shared.absolute())
    host = watch("mine")
    shared.write_text(DEARER.replace("20", "30"))
    assert "from 20 to 30" in host.wait()


def test_a_pack_that_an_edit_brings_in_is_watched_while_it_has_a_mistake(watch, make_pack):
    make_pack("top", extends=["coop"])
    host = watch("top")
    make_pack("under", DEARER.replace("cap", "cop"), extends=["coop"])
    make_pack("top", extends=["under"])
    assert host.wait(9).count("The reload failed") == 1
    make_pack("under", DEARER, extends=["coop"])
    assert "from 1000 to 20" in host.wait()


def test_a_sheet_is_watched_from_when_a_pack_names_it_until_it_no_longer_does(apart, write):
    def price():
        rules = apart.rig.simulation.rules
        return [*rules.columns[rules.tables["wares"]]["price"].cells.values()]

    write("apart/wares.yaml", "tables: {wares: {columns: {price: whole}, from: data/wares.csv}}")
    assert "There is no file" in apart.wait()
    write("apart/data/wares.csv", "name,price\nrope,3")
    assert (apart.wait(), price()) == ("The rules were reloaded.", [3])
    for stray in ("data/~$wares.csv", "data/.~lock.wares.csv#", "results.csv"):
        write(f"apart/{stray}", "x")
    assert apart.wait() == ""
    write("apart/data/draft.tmp", "name,price\nrope,4").replace("apart/data/wares.csv")
    assert (apart.wait(), price()) == ("The rules were reloaded.", [4])
    write("apart/data/wares.csv", "name,price\nrope,#REF!")
    assert "wares.csv:B2" in apart.wait()
    write("apart/wares.yaml", "tables: {wares: {columns: {price: whole}, rows: {rope: {price: 5}}}}")
    shutil.rmtree("apart/data")
    assert (apart.wait(), price()) == ("The rules were reloaded.", [5])


def test_files_that_hold_no_rules_set_off_nothing(apart, write):
    for name in (".#rules.yaml", "a.scenario.yaml", "rules.yaml~", "notes.md"):
        write(f"apart/{name}", "x")
    assert apart.wait() == ""


def test_a_reload_shows_the_warnings_that_are_new(apart, write):
    write("apart/deep/more.yaml", DEARER)
    RULES.touch()
    assert "is not loaded" in apart.wait()
    RULES.touch()
    assert apart.wait() == "The rules were reloaded."


def test_nothing_keeps_the_rules_of_an_earlier_reload(watch):
    host, earlier = watch("coop", settings=["pass_out_cap=20"]), []
    host.rig.join("ana")
    for _ in range(3):
        host.reloader.ask()
        assert "reloaded" in host.wait(1.5)
        earlier.append(weakref.ref(host.rig.simulation.rules))
    assert [rules() is None for rules in earlier] == [True, True, False]
