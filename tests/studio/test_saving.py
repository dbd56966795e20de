"""Keeping a tweak: what is written, what is left as it was, and what is declined."""

import asyncio
import os
import random
import re
import shutil
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("nicegui", reason="The `studio` extra is not installed.")

import daybreak
from daybreak.lab.diff.changes import rule_changes
from daybreak.lab.document import Document
from daybreak.packs.stack import SHIPPED
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.grid import Grid
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks import variant
from daybreak.studio.tweaks.definitions import STARTERS, editable
from daybreak.studio.tweaks.tweak import (
    OFF,
    ON,
    curve_keys,
    definition_keys,
    param_keys,
    row_keys,
    sharing_keys,
    step_keys,
    written,
)

LAMP, DEPTH = param_keys("lamp_size"), curve_keys("depth")
BY_HAND = """\
# Made for the long winter.
format: 1
name:    winter
about: >
  Two lines, which
  stay two lines.
extends: [ lighthouse ]

change:
  params:
    lamp_size: 8      # a bigger lamp
    # The store has to keep up.
    store_size: {value: 16,   max: 20}
  curves:
    depth:
      points:
        - [0%, 14]   # spring tide
        - [100%, 14]
# The end.
"""


def edit(bench, keys, value):
    asyncio.run(bench.edit({keys: value}, "An edit"))


def save_as(bench, name):
    asyncio.run(bench.keep(partial(variant.as_new, bench.folder, name)))


def save_into(bench, name):
    asyncio.run(bench.keep(partial(variant.into, bench.folder, Path(name).resolve())))


@pytest.fixture
def winter(write):
    return write("winter/pack.yaml", BY_HAND)


def test_a_new_variant_loads_to_the_rules_that_were_seen(bench_on):
    bench = bench_on("lighthouse", settings=["lamp size=9"])
    edit(bench, DEPTH, "[[0%, 3], [100%, 9]]")
    edit(bench, sharing_keys("thanks"), "true")
    edit(bench, step_keys("send_the_tug"), OFF)
    seen = bench.setup.tweaked.rules
    save_as(bench, "calm")
    assert not rule_changes(seen, daybreak.load("calm"))
    assert len(rule_changes(daybreak.load("lighthouse"), seen)) == 4
    assert (bench.setup.base.rules.pack_names, bool(bench.setup.tweak)) == (["lighthouse", "calm"], False)


def test_a_value_that_comes_to_the_base_is_no_change(bench_on):
    bench = bench_on("lighthouse")
    edit(bench, param_keys("bell_length"), "9s")
    edit(bench, param_keys("bell_length"), "5000ms")
    assert not bench.setup.tweak


@pytest.mark.parametrize("text", ["0", "", "many", "7\nremove: [rules.send_the_tug]", "{max: 3}"])
def test_a_bad_value_leaves_the_last_good_one(bench_on, text):
    bench = bench_on("lighthouse", settings=["lamp_size=9"])
    edit(bench, LAMP, text)
    assert bench.setup.refused[LAMP].problems and bench.setup.shown(LAMP) == text
    save_as(bench, "calm")
    assert Path("calm/pack.yaml").read_text().endswith("change:\n  params:\n    lamp_size: 9\n")


def test_a_step_that_another_is_placed_beside_can_be_switched_off(bench_on, make_pack):
    make_pack("extra", "rules: {count: {after: turn_the_page, do: world.day += 10}}", ["lighthouse"])
    bench = bench_on("extra")
    edit(bench, step_keys("turn_the_page"), OFF)
    save_as(bench, "still")
    world = daybreak.World(daybreak.load("still"))
    world.send("ada", "join")
    world.advance(240_000)
    assert world.get("world.day") == 11


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_saving_into_a_variant_touches_only_the_changed_lines(bench_on, winter, newline, encoding):
    winter.write_text(BY_HAND, encoding=encoding, newline=newline)
    bench = bench_on("winter")
    edit(bench, LAMP, "9")
    edit(bench, DEPTH, "[[0%, 14], [100%, 10]]")
    edit(bench, param_keys("boat_depth"), "4")
    save_into(bench, "winter")
    expected = (
        BY_HAND.replace("lamp_size: 8", "lamp_size: 9")
        .replace("[100%, 14]", "[100%, 10]")
        .replace("  curves:", "    boat_depth: 4\n  curves:")
    )
    assert winter.read_bytes() == expected.replace("\n", newline).encode(encoding)


@pytest.mark.parametrize(
    ("points", "lines"),
    [
        ("[[0%, 14]]", ["- [0%, 14]   # spring tide", "# - [100%, 14]  # and back"]),
        ("[[100%, 14]]", ["# - [0%, 14]   # spring tide", "- [100%, 14]  # and back"]),
        ("[[5%, 1], [100%, 14]]", ["- [5%, 1]   # spring tide", "- [100%, 14]  # and back"]),
        (
            "[[0%, 2], [50%, 0], [100%, 3]]",
            ["- [0%, 2]   # spring tide", "- [50%, 0]", "- [100%, 3]  # and back"],
        ),
    ],
)
def test_a_comment_stays_with_its_point(bench_on, winter, points, lines):
    winter.write_text(BY_HAND.replace("- [100%, 14]", "- [100%, 14]  # and back"))
    bench = bench_on("winter")
    edit(bench, DEPTH, points)
    save_into(bench, "winter")
    kept = winter.read_text().partition("points:\n")[2].splitlines()
    assert kept == [*(f"        {line}" for line in lines), "# The end."]
    assert written(daybreak.load("winter"), DEPTH) == points


def test_a_variant_from_new_keeps_its_examples(bench_on, cli):
    cli("new", "mine", "--from", "lighthouse")
    before = Path("mine/pack.yaml").read_text().splitlines()
    bench = bench_on("mine", settings=["lamp_size=9"])
    edit(bench, step_keys("send_the_tug"), OFF)
    save_into(bench, "mine")
    added = ["  params:", "    lamp_size: 9", "remove:", "  - rules.send_the_tug"]
    after = Path("mine/pack.yaml").read_text().splitlines()
    assert [line for line in after if line not in added] == before
    assert daybreak.World(daybreak.load("mine")).get("lamp_size") == 9


def test_going_back_to_the_value_beneath_takes_the_line_out(bench_on, make_pack):
    pack = make_pack("mine", "change:\n  params:\n    lamp_size: 8\n    boat_depth: 4\n", ["lighthouse"])
    save_into(bench_on("mine", settings=["lamp_size=6"]), "mine")
    assert (pack / "rules.yaml").read_text() == "change:\n  params:\n    boat_depth: 4\n"


def test_a_line_with_a_comment_is_not_taken_out(bench_on, winter):
    save_into(bench_on("winter", settings=["lamp_size=6"]), "winter")
    assert winter.read_text() == BY_HAND.replace("lamp_size: 8", "lamp_size: 6")


def test_an_edit_that_the_studio_has_yet_to_see_is_not_overwritten(bench_on, winter):
    bench = bench_on("winter", settings=["lamp_size=9"])
    winter.write_text(edited := BY_HAND.replace("16", "17"))
    with pytest.raises(Declined, match="just edited elsewhere"):
        save_into(bench, "winter")
    assert winter.read_text() == edited
    asyncio.run(bench.reload())
    save_into(bench, "winter")
    assert winter.read_text() == edited.replace("lamp_size: 8", "lamp_size: 9")


def test_an_editors_change_to_the_same_value_stays_until_it_is_overruled(bench_on, winter):
    bench = bench_on("winter", settings=["lamp_size=9"])
    winter.write_text(edited := BY_HAND.replace("lamp_size: 8", "lamp_size: 7"))
    asyncio.run(bench.reload())
    with pytest.raises(Declined, match="An editor has changed `lamp_size`"):
        save_into(bench, "winter")
    assert winter.read_text() == edited
    asyncio.run(bench.overrule(LAMP))
    save_into(bench, "winter")
    assert "lamp_size: 9" in winter.read_text()


def test_a_value_that_a_higher_pack_would_hide_is_not_saved_beneath_it(bench_on, winter, make_pack):
    make_pack("top", "change: {params: {lamp_size: 7}}", ["winter"])
    with pytest.raises(Declined, match="would not give the `lamp_size` that you see"):
        save_into(bench_on("top", settings=["lamp_size=9"]), "winter")
    assert winter.read_text() == BY_HAND


@pytest.mark.parametrize("name", ["../out", "a/b", "..", "", "winter", "coop", "Coop", "daybreak"])
def test_a_new_variant_needs_a_plain_name_that_is_free(bench_on, winter, folder, name):
    with pytest.raises(Declined):
        save_as(bench_on("lighthouse", settings=["lamp_size=9"]), name)
    assert set(folder.rglob("*")) == {folder / "winter", folder / winter}
    assert not (folder.parent / "out").exists()


@pytest.mark.parametrize("linked", ["winter", "winter/pack.yaml"])
def test_nothing_is_written_through_a_link_that_leads_out(bench_on, write, tmp_path_factory, linked):
    outside = tmp_path_factory.mktemp("outside")
    manifest = write(outside / "winter/pack.yaml", BY_HAND)
    Path(linked).parent.mkdir(exist_ok=True)
    Path(linked).symlink_to(outside / linked)
    with pytest.raises(Declined, match=r"only inside the folder|a link to a file outside"):
        save_into(bench_on("winter", settings=["lamp_size=9"]), "winter")
    assert manifest.read_text() == BY_HAND


def test_a_file_outside_its_pack_is_not_shown_for_saving_though_it_is_in_the_folder(bench_on, winter, folder):
    winter.symlink_to(winter.rename("mine.yaml").resolve())
    bench = bench_on("winter", settings=["lamp_size=9"])
    with pytest.raises(Declined, match="a link to a file outside `winter`"):
        variant.into(bench.folder, folder / "winter", bench.setup)


def test_shipped_packs_are_not_written_even_from_the_folder_that_holds_them(bench_on):
    setup, around = bench_on("lighthouse", settings=["lamp_size=9"]).setup, Folder(SHIPPED.resolve().parent)
    assert not variant.writable_packs(around, setup)
    with pytest.raises(Declined, match="never written"):
        variant.into(around, setup.packs[0].folder, setup)
    with pytest.raises(Declined, match="never written"):
        variant.as_new(Folder(SHIPPED.resolve()), "mine", setup)


@pytest.mark.parametrize("step", ["send_the_tug", "turn_the_page"])
def test_a_step_that_was_saved_off_keeps_its_place_and_can_be_switched_on(bench_on, make_pack, step):
    make_pack("extra", "rules: {count: {after: turn_the_page, do: world.day += 10}}", ["lighthouse"])
    bench = bench_on("extra")
    order = [[one.name for one in steps] for steps in bench.setup.steps().values()]
    edit(bench, step_keys(step), OFF)
    save_as(bench, "calm")
    assert written(bench.setup.base.rules, step_keys(step)) == OFF
    assert [[one.name for one in steps] for steps in bench.setup.steps().values()] == order

    edit(bench, step_keys(step), ON)
    assert not rule_changes(daybreak.load("extra"), bench.setup.tweaked.rules)
    for save in (partial(save_as, bench, "other"), partial(save_into, bench, "extra")):
        with pytest.raises(Declined, match="save into `calm`"):
            save()
    save_into(bench, "calm")
    assert Path("calm/pack.yaml").read_text() == "format: 1\nname: calm\nextends: [../extra]\n"


def test_switching_a_step_on_leaves_the_other_removals_and_the_comments(bench_on, make_pack):
    text = "remove:\n  - rules.send_the_tug  # too kind\n  - rules.turn_the_page  # timeless\n"
    pack = make_pack("mine", text, ["lighthouse"])
    bench = bench_on("mine")
    edit(bench, step_keys("send_the_tug"), ON)
    save_into(bench, "mine")
    assert (pack / "rules.yaml").read_text() == text.replace("- rules.send_the_tug", "# - rules.send_the_tug")


PASS_OUT = definition_keys(("rules", "pass_out"))


def saved_lines(bench):
    """Of a new variant, after its heading."""
    return variant.as_new(bench.folder, "mine", bench.setup).files[0].new.splitlines()[3:]


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("if: not player.asleep", "if:   'not player.asleep'", None),
        (
            "not player.asleep",
            "not player.admin",
            ["change:", "  rules:", "    pass_out: {if: not player.admin}"],
        ),
        ("if: not player.asleep\n", "", ["remove:", "  - rules.pass_out.if"]),
        ("  pay: player.money -= fee\n", "", ["remove:", "  - rules.pass_out.do.pay"]),
        (
            "fee)\n",
            "fee)\n  tire: player.energy = 0\n",
            ["change:", "  rules:", "    pass_out:", "      do:", "        tire: player.energy = 0"],
        ),
        (
            "do:\n",
            "do:\n  tire: player.energy = 0\n",
            [
                "replace:",
                "  rules.pass_out.do:",
                "    tire: player.energy = 0",
                "    pay: player.money -= fee",
                "    announce: emit passed_out(player, fee)",
            ],
        ),
    ],
)
def test_an_edited_rule_is_saved_as_the_smallest_variant(bench_on, old, new, lines):
    bench = bench_on("coop")
    edit(bench, PASS_OUT, bench.setup.shown(PASS_OUT).replace(old, new))
    assert not bench.setup.refused
    assert (saved_lines(bench) if bench.setup.tweak else None) == lines


def test_a_formula_is_saved_on_one_line_and_with_a_comment_as_it_was_typed(bench_on):
    bench, keys = bench_on("coop"), definition_keys(("formulas", "fee_cap"))
    edit(bench, keys, typed := bench.setup.shown(keys).replace("pass_out_cap", "inherited * 2"))
    assert saved_lines(bench) == ["change:", "  formulas:", "    fee_cap: inherited * 2"]
    edit(bench, keys, typed.replace("* 2", "* 2  # the rich pay more"))
    assert saved_lines(bench)[-1] == "    is: inherited * 2  # the rich pay more"


@pytest.mark.parametrize(
    "pack", ["authentic", "farm-bots", "lighthouse", "survival-bots", "place-speed", "wallets", "daily"]
)
def test_every_definition_means_the_same_as_the_text_that_the_editor_shows(pack, setup_of):
    rules = Setup.of([pack]).base.rules
    texts = {
        keys: f"{written(rules, keys)}# so it is saved whole"
        for keys in map(definition_keys, editable(rules))
    }
    setup = setup_of(pack, texts)
    assert not setup.refused and len(setup.patches) == len(texts)
    assert not rule_changes(rules, setup.tweaked.rules)


@pytest.mark.parametrize("into", [False, True])
def test_each_sort_of_definition_can_be_added_to_a_new_game_and_saved(bench_on, into):
    bench = bench_on("coop")
    asyncio.run(bench.start_a_game("mine", ["day-cycle"]))
    for number, (holder, text) in enumerate(STARTERS.values()):
        edit(bench, definition_keys((*holder, f"new_{number}")), text)
    seen = bench.setup
    assert len(seen.tweak) == len(STARTERS)
    save_into(bench, "mine") if into else save_as(bench, "more")
    assert not rule_changes(seen.tweaked.rules, daybreak.load("mine" if into else "more"))


def test_cells_and_rows_are_saved_a_line_each(bench_on):
    bench = bench_on("coop")
    pasted = "Name\tEnergy\tsell\r\nparsnip\t25\t1,250\r\nkale\t50\t110\r\n"
    asyncio.run(bench.edit(Grid(bench.setup, "items").pasting(pasted, [], None), "Paste"))
    edit(bench, row_keys("items", "twig"), ON)
    edit(bench, (*row_keys("items", "melon"), "energy"), "")
    assert saved_lines(bench)[3:] == [
        "      rows:",
        "        parsnip: {sell: 1250}",
        "        kale: {energy: 50, sell: 110}",
        "        twig: {}",
        "remove:",
        "  - tables.items.rows.melon.energy",
    ]


def test_a_formula_that_builds_on_the_base_is_saved_again_and_a_comment_comes_back(bench_on):
    bench, keys = bench_on("coop"), definition_keys(("formulas", "fee_cap"))
    for text, save in (("inherited * 2", save_as), ("inherited + 1", save_into)):
        edit(bench, keys, f"args: {{player: player}}\nis: {text}\n")
        save(bench, "gentle")
    assert Path("gentle/pack.yaml").read_text().endswith("    fee_cap: (inherited * 2) + 1\n")
    edit(bench, keys, typed := "# Spare the poor.\nargs: {player: player}\nis: 5  # for now\n")
    save_into(bench, "gentle")
    assert bench.setup.shown(keys) == typed


def test_a_row_is_added_to_a_list_of_names_and_taken_from_it(bench_on, make_pack):
    pack = make_pack("own", "tables:\n  moods:\n    rows: [glad, sad]  # so far\n")
    bench = bench_on("own")
    edit(bench, row_keys("moods", "calm"), ON)
    edit(bench, row_keys("moods", "glad"), OFF)
    save_into(bench, "own")
    assert (pack / "rules.yaml").read_text() == "tables:\n  moods:\n    rows: [sad, calm]  # so far\n"


def test_a_row_stays_when_its_last_cell_is_emptied(bench_on, make_pack):
    text = "tables:\n  moods:\n    columns: {pay: {default: 1}}\n    rows:\n      glad: {pay: 2}\n"
    pack = make_pack("own", text)
    edit(bench := bench_on("own"), (*row_keys("moods", "glad"), "pay"), "")
    save_into(bench, "own")
    assert (pack / "rules.yaml").read_text() == text.replace("{pay: 2}", "{}")


def test_a_value_goes_where_its_pack_replaces_it(bench_on, make_pack):
    text = "replace:\n  params.lamp_size: {value: 8, min: 1}  # bigger\n"
    pack = make_pack("mine", text, ["lighthouse"])
    save_into(bench_on("mine", settings=["lamp_size=9"]), "mine")
    assert (pack / "rules.yaml").read_text() == text.replace("8", "9")


def random_edit(setup, chance):
    rules = setup.base.rules
    if chance.random() < 0.3:
        table = chance.choice(
            [table for table in rules.tables.values() if table.columns and table.name != "commands"]
        )
        return (
            *row_keys(table.name, chance.choice([*table.rows])),
            chance.choice(table.columns),
        ), chance.choice(["7", ""])
    keys = definition_keys(chance.choice(editable(rules)))
    lines = setup.shown(keys).splitlines(keepends=True)
    at = chance.randrange(len(lines))
    lines[at : at + 2] = chance.choice(
        [
            lines[at + 1 : at + 2],
            lines[at : at + 2][::-1],
            [re.sub(r"\d+", "3", line) for line in lines[at : at + 2]],
        ]
    )
    return keys, "".join(lines) + "# noted\n" * (chance.random() < 0.15)


@pytest.mark.parametrize("target", ["own", "variant"])
def test_random_edits_are_saved_to_the_rules_that_were_seen_and_no_comment_is_lost(
    bench_on, make_pack, target
):
    shutil.copytree(SHIPPED / "lighthouse", "own", ignore=shutil.ignore_patterns("scenarios"))
    make_pack("variant", extends=["../own"])
    bench, chance, saved = bench_on(target), random.Random(target), 0
    for _ in range(int(os.environ.get("DAYBREAK_FUZZ_SECONDS", 4)) * 10):
        before = "".join(text for _, text in bench.setup.texts)
        for _ in range(2):
            edit(bench, *random_edit(bench.setup, chance))
        if (seen := bench.setup).tweak:
            save_into(bench, target)
            assert not rule_changes(seen.tweaked.rules, bench.ready.base.rules)
            after = "".join(text for _, text in bench.setup.texts)
            assert all(comment in after for comment in re.findall(r"(?<!\S)# .*", before))
            saved += 1
        asyncio.run(bench.reset())
    assert saved > 10


@pytest.mark.parametrize(
    ("before", "keys", "value", "after"),
    [
        ("a:\n  x: 1\n\n# About b\nb: 2\n", ("a", "y"), "2", "a:\n  x: 1\n  y: 2\n\n# About b\nb: 2\n"),
        ("a: {x: 1}  # note\n", ("a", "y", "z"), "f(1, 2)", 'a: {x: 1, y: {z: "f(1, 2)"}}  # note\n'),
        ("a:  # note\n", ("a", "x"), "1", "a:  # note\n  x: 1\n"),
        ("a: >\n  one\n  two\n\nb: 1", ("a",), "three", "a: three\n\nb: 1\n"),
        ("a: '#1'  # note\n", ("a",), "2", "a: 2  # note\n"),
        (
            "a: [\n  1,  # one\n  3,  # three\n]\n",
            ("a",),
            "[1, 2, 3]",
            "a: [\n  1,  # one\n  2,\n  3,  # three\n]\n",
        ),
    ],
)
def test_a_document_changes_only_the_lines_concerned(before, keys, value, after):
    (document := Document(before)).put(keys, value)
    assert document.text == after
