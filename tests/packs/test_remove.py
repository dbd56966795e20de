import pytest

import daybreak


def test_a_removed_rule_does_not_run(trail):
    assert trail("remove: [rules.two]") == "one three"


def test_a_name_can_be_removed_and_defined_anew_in_one_pack(trail):
    assert (
        trail('remove: [rules.one]\nrules: {one: {when: bell, do: world.trail += "new"}}') == "two three new"
    )


def test_a_line_a_requirement_a_reason_and_a_row_can_each_be_removed(shop):
    world = shop("""
        remove:
          - commands.pay.do.take
          - commands.pay.requires.clear
          - clocks.tide.stops_if.fog
          - tables.goods.rows.rope
    """)
    world.apply("world.foggy = true")
    world.send("ana", "pay")
    world.advance(2000)
    assert world.get("[players['ana'].coins, world.tide]") == [50, 2]
    assert world.get("goods") == ["lamp"]


def test_the_last_line_of_a_command_can_be_removed(shop):
    world = shop("remove: [commands.pay.do.take, commands.pay.do.note]")
    assert [event.name for event in world.send("ana", "pay")] == ["commanded"]


def test_a_removed_command_is_refused(shop):
    with pytest.raises(daybreak.Refused, match="no command"):
        shop("remove: [commands.pay]").send("ana", "pay")


@pytest.mark.parametrize(
    ("removed", "needers"),
    [
        ("params.toll", ["formulas.fee"]),
        ("formulas.fee", ["commands.pay"]),
        ("events.bell", ["rules.one", "rules.two", "rules.three"]),
        ("state.world.foggy", ["clocks.tide", "commands.pay", "rules.three"]),
    ],
)
def test_removing_what_is_needed_names_all_that_need_it(shop, removed, needers):
    with pytest.raises(daybreak.PackError) as caught:
        shop(f"remove: [{removed}]")
    assert [name for name in needers if name not in str(caught.value)] == []
    assert len(caught.value.problems) == len(needers)
    assert "pack2/rules.yaml:1:10" in str(caught.value)


def test_removing_a_rule_that_another_is_placed_beside_names_that_one(shop):
    with pytest.raises(daybreak.PackError, match=r"rules\.extra"):
        shop("rules: {extra: {after: two, do: checkpoint}}", "remove: [rules.two]")


def test_it_is_fine_when_what_needed_it_goes_too(shop):
    assert shop("remove: [params.toll]\nchange: {formulas: {fee: 2}}").get("fee") == 2


@pytest.mark.parametrize("edit", ["remove: [rules.two]", "change: {rules: {two: {if: true}}}"])
def test_what_a_pack_beneath_removed_is_not_there_and_the_message_says_where(shop, edit):
    with pytest.raises(daybreak.PackError, match=r"removed at .*pack2/rules\.yaml:1:10"):
        shop("remove: [rules.two]", edit)


@pytest.mark.parametrize("name", ["commands.join", "state.player.online", "events.commanded"])
def test_what_the_engine_needs_cannot_be_removed(shop, name):
    with pytest.raises(daybreak.PackError, match="engine's own"):
        shop(f"remove: [{name}]")
