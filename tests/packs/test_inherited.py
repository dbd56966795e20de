import pytest

import daybreak


@pytest.mark.parametrize(
    ("change", "expression", "expected"),
    [
        ("formulas: {fee: inherited * 2}", "fee", 22),
        ("params: {toll: inherited * 2}", "toll", 20),
        ("params: {lucky: [0, inherited, 3]}", "lucky", [0, 1, 2, 3]),
        ("curves: {fare: {points: [inherited, [20, 50]]}}", "[fare(5), fare(15)]", [5, 30]),
        ("tables: {goods: {rows: {rope: {price: inherited + 1}}}}", "goods['rope'].price", 31),
        ("state: {player: {coins: {start: inherited * 2}}}", "players['ana'].coins", 100),
    ],
)
def test_inherited_stands_for_what_is_replaced(shop, change, expression, expected):
    assert shop(f"change: {{{change}}}").get(expression) == expected


def test_it_reaches_through_several_packs(shop):
    variants = [f"change: {{formulas: {{fee: {line}}}}}" for line in ("inherited * 2", "100 - inherited")]
    assert shop(*variants).get("fee") == 78


@pytest.mark.parametrize(
    ("change", "marks"),
    [
        ("three: {if: not inherited}", "one two"),
        ("two: {if: inherited and toll == 10}", "one two three"),
        ("two: {if: not inherited}", "one three"),
        ('one: {do: [world.trail += "a", inherited, world.trail += "b"]}', "a one b two three"),
        ("two: {do: [inherited, inherited]}", "one two two three"),
        ("one: {do: [{for: i in 1..2, do: inherited}]}", "one one two three"),
        ("one: {do: {if: world.foggy, do: inherited}}", "two three"),
        ("two: {when: [inherited, joined]}", "two one two three"),
    ],
)
def test_in_a_rule_it_is_the_old_condition_or_the_old_lines(trail, change, marks):
    assert trail(f"change: {{rules: {{{change}}}}}") == marks


def test_named_lines_can_be_spliced_into_a_list(shop):
    world = shop('change: {commands: {pay: {do: [world.trail += "asked", inherited]}}}')
    world.send("ana", "pay")
    assert world.get("world.trail") == ["asked", "paid"]


def test_a_requirement_can_be_loosened_and_keeps_its_message(shop):
    world = shop("change: {commands: {pay: {requires: {clear: inherited or player.coins == 50}}}}")
    world.apply("world.foggy = true")
    world.send("ana", "pay")
    with pytest.raises(daybreak.Refused, match="Too foggy"):
        world.send("ana", "pay")


def test_a_message_can_hold_the_old_one(shop):
    world = shop('change: {events: {bell: {message: "{inherited} Pay {toll}."}}}')
    assert world.apply("emit bell()")[0].message == "The bell rang. Pay 10."


def test_a_rate_can_be_scaled(shop):
    world = shop("change: {clocks: {tide: {every: inherited / 2, speed: inherited * 3}}}")
    world.advance(1000)
    assert world.get("world.tide") == 6
