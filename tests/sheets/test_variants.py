"""A table from a sheet is like any other, to variants and to the tools."""

import asyncio
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import daybreak

FOODS = "Foods\nname,hunger\nberries,10\nmeat,30\n"


@pytest.fixture
def variant(larder, make_pack, write):
    larder(FOODS)

    def make(text, sheet="name;hunger\nmeat;40\nfish;20", name="lean", extends=("larder",)):
        write(f"{name}/foods.csv", sheet)
        return make_pack(name, text, extends=extends)

    return make


@pytest.mark.parametrize(
    ("text", "hungers"),
    [
        ("change: {tables: {foods: {rows: {meat: {hunger: inherited * 2}}}}}", "berries 10 meat 60"),
        ("change: {tables: {foods: {rows: {egg: {hunger: 1}}}}}", "berries 10 meat 30 egg 1"),
        ("remove: [tables.foods.rows.berries]", "meat 30"),
        ("change: {tables: {foods: {from: foods.csv}}}", "meat 40 fish 20"),
        ("replace: {tables.foods.from: foods.csv}", "meat 40 fish 20"),
        ("replace: {tables.foods: {columns: {hunger: whole}, from: foods.csv}}", "meat 40 fish 20"),
        ("replace: {tables.foods: {columns: {hunger: whole}, from: inherited}}", "berries 10 meat 30"),
        ("replace: {tables.foods.rows: {egg: {hunger: 1}}}", "egg 1"),
        ("replace: {tables.foods: {columns: {hunger: whole}, rows: {egg: {hunger: 1}}}}", "egg 1"),
        ("remove: [tables.foods.from]", ""),
        (
            "change: {tables: {foods: {rows: {meat: {hunger: 1}, fish: {hunger: 2}}, from: foods.csv}}}",
            "meat 1 fish 2",
        ),
    ],
)
def test_a_variant(variant, cells, text, hungers):
    rules = daybreak.load(variant(text))
    assert " ".join(f"{name} {row[0]}" for name, row in cells(rules).items()) == hungers
    assert not rules.warnings


def test_a_variant_adds_a_column_with_its_file(variant, cells):
    text = "change: {tables: {foods: {from: foods.csv, columns: {label: text}}}}"
    assert cells(daybreak.load(variant(text, "name;hunger;label\nmeat;1;1,5"))) == {"meat": ["1", '"1,5"']}


def test_a_variant_takes_another_sheet_of_the_same_workbook(larder, make_pack, cells):
    from openpyxl import Workbook

    book, pack = Workbook(), larder(None, name="foods.xlsx", more="sheet: Easy")
    for title, hunger in (("Easy", 1), ("Hard", 2)):
        book.create_sheet(title).append(["name", "hunger"])
        book[title].append(["meat", hunger])
    book.save(pack / "foods.xlsx")
    hard = make_pack("hard", "change: {tables: {foods: {sheet: Hard}}}", extends=["larder"])
    assert [cells(daybreak.load(p))["meat"] for p in (pack, hard)] == [["1"], ["2"]]


def test_a_row_that_the_new_file_lacks_is_told_as_removed(variant):
    with pytest.raises(daybreak.PackError, match=r"`berries` was removed(.|\n)*lean.rules.yaml:2"):
        daybreak.load(
            variant("formulas: {snack: berries.hunger}\nchange: {tables: {foods: {from: foods.csv}}}")
        )


def test_a_file_that_undoes_a_rivals_change_gets_a_warning(variant):
    rival = variant("change: {tables: {foods: {rows: {meat: {hunger: 1}}}}}", name="rival")
    [warning] = daybreak.load(rival, variant("change: {tables: {foods: {from: foods.csv}}}")).warnings
    assert "`rival` and `lean` both set `tables.foods.rows`" in warning.message


def test_rows_beside_from_and_a_sheet_without_it(mistakes, make_pack):
    [mistake] = mistakes(FOODS, more="rows: {egg: {hunger: 1}}")
    assert "Edit them there, or under `change:`" in mistake
    with pytest.raises(daybreak.PackError, match="`sheet` needs a `from:`"):
        daybreak.load(make_pack("lost", "tables: {foods: {sheet: Foods}}"))


def test_an_edit_of_the_file_alone_is_seen_and_packs_travel(larder, cells):
    first = daybreak.load(pack := larder(FOODS))
    assert daybreak.load(pack) is first
    assert pickle.loads(pickle.dumps(first.packs))[-1].sheets == first.packs[-1].sheets
    (pack / "foods.csv").write_text(FOODS.replace("30", "31"))
    assert cells(daybreak.load(pack))["meat"] == ["31"]
    assert cells(daybreak.load(pack, params={"foods.meat.hunger": 5}))["meat"] == ["5"]


def test_the_tools_name_the_cell(variant, cli, write):
    lean = variant("change: {tables: {foods: {from: foods.csv}}}")
    scenario = write("larder/eat.scenario.yaml", "steps: [expect meat.hunger > 0]")
    assert "larder/foods.csv:A4" in cli("show", "foods", "--pack", "larder").out
    [thing] = cli("show", "meat", "--pack", "larder", "--json").json["things"]
    assert thing["settings"]["hunger"]["origin"]["cell"] == "B4"
    assert "lean/foods.csv:B2" in cli("explain", scenario, "meat.hunger", "--pack", lean).out
    assert "30 -> 40" in cli("diff", "larder", lean).out
    assert cli("new", "mine", "--from", "larder").status == cli("check", "mine").status == 0


def test_a_build_holds_the_rows(larder, cli, node, write):
    assert cli("build", larder(FOODS), "--out", "rules.mjs").status == 0
    write("larder/eat.scenario.yaml", "steps: [expect meat.hunger == 30]")
    assert cli("test", "larder", "--update").status == cli("test", "larder", "--target", "js").status == 0


def test_the_studio_reloads_a_sheet_and_never_writes_to_it(larder, cells, folder, write):
    pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")
    from daybreak.lab.tweaks import Tweaks
    from daybreak.studio.folder import Folder
    from daybreak.studio.tweaks import variant
    from daybreak.studio.workbench import Workbench

    bench, text = Workbench(Folder(folder), [str(larder(FOODS))], Tweaks()), "name,hunger\nmeat,base\n"

    async def work():
        await bench.edit({("params", "base", "value"): "7"}, "Base")
        watching, reloaded = asyncio.create_task(bench.watch()), asyncio.Event()
        bench.listeners.append(reloaded.set)
        async with asyncio.timeout(60):
            while not reloaded.is_set():  # until the watch has begun
                write("larder/draft.tmp", text).replace("larder/foods.csv")
                await asyncio.sleep(0.3)
        watching.cancel()
        assert cells(bench.ready.tweaked.rules) == {"meat": ["7"]}
        await bench.keep(lambda setup: variant.into(bench.folder, setup.packs[-1].folder, setup))

    asyncio.run(work())
    assert cells(daybreak.load("larder")) == {"meat": ["7"]}
    assert Path("larder/foods.csv").read_text() == text


def test_packs_with_no_sheet_import_no_reader():
    code = (
        "import sys, daybreak; daybreak.load('lighthouse'); print({'openpyxl', 'chardet'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
