"""Keeping a tweak: what is written, what is left as it was, and what is declined."""

import asyncio
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("ruamel.yaml", reason="The `studio` extra is not installed.")

import daybreak
from daybreak.lab.diff.changes import rule_changes
from daybreak.packs.stack import SHIPPED
from daybreak.studio import variant
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.tweak import OFF, ON, curve_keys, param_keys, sharing_keys, step_keys, typed, written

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
    asyncio.run(bench.edit(keys, value))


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
    before = bench.setup
    with pytest.raises(daybreak.PackError):
        edit(bench, LAMP, typed(text))
    assert bench.setup is before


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
    "points", ["[[0%, 14]]", "[[100%, 14]]", "[[0%, 1], [100%, 14]]", "[[0%, 14], [50%, 0], [100%, 14]]"]
)
def test_no_comment_is_lost_with_a_curves_point(bench_on, winter, points):
    winter.write_text(BY_HAND.replace("- [100%, 14]", "- [100%, 14]  # and back"))
    bench = bench_on("winter")
    edit(bench, DEPTH, points)
    save_into(bench, "winter")
    assert [
        winter.read_text().count(comment) for comment in ("# spring tide", "# and back", "# The end.")
    ] == [1] * 3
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
    with pytest.raises(Declined, match="would not give the rules that you see"):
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
    assert (pack / "rules.yaml").read_text() == text.replace("- rules.send_the_tug  ", "")
