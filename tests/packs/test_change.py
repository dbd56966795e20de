import pytest

import daybreak


@pytest.mark.parametrize(
    ("change", "expression", "expected"),
    [
        ("params: {toll: 20}", "fee", 21),
        ("params: {toll: {value: 200, max: 200}}", "toll", 200),
        ("params: {lucky: [7]}", "lucky", [7]),
        ("formulas: {fee: 3}", "fee", 3),
        ("curves: {fare: {points: [[0, 5], [2, 7]]}}", "fare(10)", 7),
        ("state: {player: {coins: {start: 7}}}", "players['ana'].coins", 7),
        ("state: {player: {hats: {type: whole, start: 2}}}", "players['ana'].hats", 2),
        ("tables: {goods: {rows: {rope: {price: 1}}}}", "g.price for g in goods", [1, 80]),
        ("tables: {goods: {rows: {tar: {price: 5}}}}", "goods", ["rope", "lamp", "tar"]),
        (
            "tables: {goods: {columns: {bulk: {type: whole, default: 1}}, rows: {lamp: {bulk: 4}}}}",
            "g.price * g.bulk for g in goods",
            [30, 320],
        ),
        ("clocks: {tide: {stops_if: {calm: true}}}", "stopped(world.tide)", ["calm"]),
    ],
)
def test_mappings_merge_by_key_and_the_rest_is_replaced_whole(shop, change, expression, expected):
    assert shop(f"change: {{{change}}}").get(expression) == expected


@pytest.mark.parametrize("value", ["101", "-1", "0.5", "7s", "true", "[1]"])
def test_a_changed_param_keeps_its_type_and_bounds(shop, value):
    with pytest.raises(daybreak.PackError):
        shop("change: {params: {toll: 20}}", f"change: {{params: {{toll: {value}}}}}")


def test_a_changed_rule_keeps_its_place(trail):
    assert trail('change: {rules: {one: {do: world.trail += "new"}}}') == "new two three"


def test_one_named_line_is_changed_or_added_and_the_others_stay(shop):
    world = shop("""
        change:
          commands:
            pay:
              do:
                thank: world.trail += "thanked"
                take: player.coins -= 1
    """)
    world.send("ana", "pay")
    assert world.get("world.trail") == ["paid", "thanked"]
    assert world.get("players['ana'].coins") == 49


def test_an_added_requirement_comes_after_the_old_ones(shop):
    world = shop("change: {commands: {pay: {requires: {rich: {that: player.coins > 99, else: Too poor.}}}}}")
    with pytest.raises(daybreak.Refused, match="Too poor"):
        world.send("ana", "pay")
    world.apply("world.foggy = true")
    with pytest.raises(daybreak.Refused, match="Too foggy"):
        world.send("ana", "pay")


def test_a_variant_leaves_the_pack_beneath_it_as_it_was(make_pack):
    make_pack("base", "tables: {goods: {rows: [rope]}}")
    make_pack("more", "change: {tables: {goods: {rows: [tar]}}}", ["base"])
    assert daybreak.World(daybreak.load("more")).get("goods") == ["rope", "tar"]
    assert daybreak.World(daybreak.load("base")).get("goods") == ["rope"]
