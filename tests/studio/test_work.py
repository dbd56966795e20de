"""The unsaved work, without a browser: what is taken of it, undoing it, and keeping it over a restart."""

import asyncio
from pathlib import Path

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

from daybreak import PackError
from daybreak.recording.moves import Wait
from daybreak.studio import autosave
from daybreak.studio.folder import Declined
from daybreak.studio.grid import Grid
from daybreak.studio.play.moves import Order, Skip
from daybreak.studio.tweaks.tweak import ON, definition_keys, param_keys, row_keys

CAP, SHARE = param_keys("pass_out_cap"), param_keys("pass_out_share")
MOVES = (Order("ana", "join"), Order("ana", "move", ("town",)), Wait(1500), Skip("day"))

# As format 1 is written. It has to open in every later release.
STORED = """{"format":1,"packs":["coop"],"game":"coop","games":{"coop":{
"tweak":[[["params","pass_out_cap","value"],{"value":"300","was":"1000"}]],
"drafts":[[["params","pass_out_share","value"],{"value":"150%","was":"10%"}]],
"moves":[{"player":"ana","command":"join","arguments":[]},{"player":"ana","command":"move","arguments":["town"]},
{"milliseconds":1500},{"to":"day"}]},
"lighthouse":{"tweak":[],"drafts":[],"moves":null}}}"""


def type_slowly(bench, keys, text):
    for length in range(1, len(text) + 1):
        asyncio.run(bench.edit({keys: text[:length]}, "Typing", gesture=(keys, text)))


def in_force(bench):
    return {keys[1]: edit.value for keys, edit in bench.setup.tweak.items()}


def test_a_refused_value_leaves_the_one_from_before_the_typing_and_is_undone_as_one(bench_on):
    bench = bench_on("coop")
    type_slowly(bench, CAP, "300")
    type_slowly(bench, CAP, "45.5")
    assert (in_force(bench), bench.setup.shown(CAP)) == ({"pass_out_cap": "300"}, "45.5")
    asyncio.run(bench.undo())
    assert (bench.setup.shown(CAP), bench.setup.refused) == ("300", {})
    asyncio.run(bench.undo())
    assert (in_force(bench), bench.history.undoable) == ({}, "")


def test_a_text_that_was_refused_is_taken_once_another_edit_allows_it(bench_on):
    bench, keys = bench_on("coop"), definition_keys(("formulas", "fee_cap"))
    asyncio.run(bench.edit({keys: bench.setup.shown(keys).replace("pass_out_cap", "mercy")}, "A formula"))
    assert "There is no name called `mercy`" in bench.setup.refused[keys].problems[0].message
    asyncio.run(bench.edit({definition_keys(("params", "mercy")): "value: 5"}, "A param"))
    assert (len(bench.setup.tweak), bench.setup.refused) == (2, {})
    asyncio.run(bench.edit({definition_keys(("params", "mercy")): None}, "Reset"))
    assert (bench.setup.tweak, [*bench.setup.refused]) == ({}, [keys])


def test_a_mistake_that_lies_elsewhere_is_laid_on_the_edit_that_brings_it(setup_of):
    keys = definition_keys(("formulas", "fee_cap"))
    setup = setup_of("coop", {CAP: "7", keys: "is: 5", SHARE: "20%"})
    assert ([*setup.tweak], [*setup.refused]) == ([CAP, SHARE], [keys])


def test_the_tweak_waits_while_other_packs_are_looked_at(bench_on, make_pack):
    make_pack("same", "change: {params: {pass_out_cap: 300}}", ["coop"])
    bench = bench_on("coop", settings=["pass_out_cap=300"])
    for packs in (["lighthouse"], ["same"]):
        asyncio.run(bench.stack(packs))
        assert not bench.setup.tweak
    asyncio.run(bench.stack(["coop"]))
    assert in_force(bench) == {"pass_out_cap": "300"}


def test_each_game_keeps_its_own_work_over_a_restart(bench_on):
    bench = bench_on("coop", settings=["starting_money=700"])
    asyncio.run(bench.play(MOVES, "Moves"))
    asyncio.run(bench.start_a_game("bees", ["wallets"]))
    assert (bench.setup.tweak, bench.setup.refused, bench.work.moves) == ({}, {}, None)
    asyncio.run(bench.play(MOVES[:1], "Moves"))
    bench = bench_on("cozy")
    assert (in_force(bench), bench.work.moves) == ({"starting_money": "700"}, MOVES)
    asyncio.run(bench.stack(["bees"]))
    assert bench.work.moves == MOVES[:1]


def test_every_change_is_undone_and_redone_in_turn(bench_on):
    bench, states = bench_on("coop"), []
    for change in (
        lambda: bench.edit({CAP: "300"}, "Cap"),
        lambda: bench.play(MOVES, "Moves"),
        lambda: bench.stack(["cozy"]),
        bench.reset,
        lambda: bench.play(None, "Start over"),
    ):
        states.append((bench.work, bench.setup.fingerprint))
        asyncio.run(change())
    last = bench.work
    for state in reversed(states):
        asyncio.run(bench.undo())
        assert (bench.work, bench.setup.fingerprint) == state
    for _ in states:
        asyncio.run(bench.redo())
    assert (bench.work, bench.setup.base.rules.pack_names) == (last, ["coop", "cozy"])


def test_the_stored_format_opens_and_is_what_is_written(bench_on, write):
    write(autosave.FILE, STORED)
    bench = bench_on()
    assert (in_force(bench), bench.setup.shown(SHARE), bench.work.moves) == (
        {"pass_out_cap": "300"},
        "150%",
        MOVES,
    )
    autosave.write(bench.folder, bench.work)
    assert autosave.FILE.read_text() == STORED.replace("\n", "")


@pytest.mark.parametrize("text", ["", STORED[:90], STORED.replace('"format":1', '"format":2')])
def test_work_that_cannot_be_read_is_put_aside_and_said(bench_on, write, text):
    write(autosave.FILE, text)
    stored = autosave.FILE.read_text()
    assert Path(bench_on("coop").notice.split("`")[1]).read_text() == stored


def test_work_that_cannot_be_stored_says_so(bench_on, tmp_path_factory):
    autosave.FILE.parent.symlink_to(outside := tmp_path_factory.mktemp("outside"))
    asyncio.run((bench := bench_on("coop")).edit({CAP: "300"}, "Cap"))
    assert "will not outlast a restart" in bench.notice and not list(outside.iterdir())


def test_a_remembered_pack_that_has_gone_does_not_keep_the_studio_from_opening(bench_on, write):
    write(autosave.FILE, STORED.replace('["coop"]', '["gone"]'))
    bench = bench_on()
    assert "no pack or folder called `gone`" in bench.mistakes[0].message
    asyncio.run(bench.stack(["coop"]))
    assert in_force(bench) == {"pass_out_cap": "300"}


@pytest.mark.parametrize("packs", [["coop", "lighthouse"], ["survival", "lighthouse"], ["cozy", "survival"]])
def test_two_whole_games_get_one_sentence(bench_on, packs):
    with pytest.raises(PackError) as error:
        asyncio.run(bench_on("coop").stack(packs))
    assert [problem.message for problem in error.value.problems] == [
        f"`{packs[0]}` and `{packs[1]}` are each a whole game, so only one of them can be in a stack."
    ]


@pytest.fixture
def larder(make_pack):
    text = "tables: {foods: {columns: {price: number, lasts: duration}, rows: {egg: {price: 1, lasts: 1h}}}}"
    return make_pack("larder", text)


def test_a_new_row_waits_for_its_cells_and_each_mistake_stays_in_its_cell(larder, setup_of):
    row = row_keys("foods", "jam")
    grid = Grid(setup_of(larder, {row: ON, (*row, "price"): "2", (*row, "lasts"): "soon"}), "foods")
    assert "needs a lasts" in grid.cell("jam").fault and not grid.cell("jam", "price").fault
    assert "Expected a real duration" in grid.cell("jam", "lasts").fault
    assert not setup_of(larder, {row: ON, (*row, "price"): "2", (*row, "lasts"): "0:30:00"}).refused


def test_a_refused_cell_says_what_stays(larder, setup_of):
    grid = Grid(setup_of(larder, {(*row_keys("foods", "egg"), "price"): "9g"}), "foods")
    assert grid.cell("egg", "price").fault.endswith(" 1 stays in force.")


def test_pasted_numbers_are_read_as_a_sheets_are(larder, setup_of):
    texts = Grid(setup_of(larder), "foods").pasting("egg\t0,5\t1h\njam\t1,250\t2h\n", [], None)
    grid = Grid(setup := setup_of(larder, texts), "foods")
    assert "could be 1250 or 1,25" in grid.cell("jam", "price").fault
    assert [patch.yaml for patch in setup.patches] == ["0.5"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("1\n2", "price", "2 lines, for 1 row"),
        ("1h\t2", "lasts", "wider than the table"),
        ("name\tprice\tcolour\negg\t1\tred", None, "no column `colour`"),
        ("egg\t1\nEgg\t2", None, "comes twice"),
        ("1st egg\t1", None, "cannot be a name"),
    ],
)
def test_a_paste_that_does_not_fit_is_refused_whole(larder, setup_of, text, column, cause):
    with pytest.raises(Declined, match=cause):
        Grid(setup_of(larder), "foods").pasting(text, ["egg"], column)
