import pytest

import daybreak


def rules(**places):
    lines = [f'  {name}: {{{place}, do: world.trail += "{name}"}}' for name, place in places.items()]
    return "\n".join(["rules:", *lines])


@pytest.mark.parametrize(
    ("places", "marks"),
    [
        ({"a": "when: bell"}, "one two three a"),
        ({"a": "before: one"}, "a one two three"),
        ({"a": "after: one"}, "one a two three"),
        ({"a": "before: two", "b": "before: two"}, "one a b two three"),
        ({"a": "after: two", "b": "after: two"}, "one two a b three"),
        ({"a": "before: b", "b": "after: two"}, "one two a b three"),
        ({"a": "before: two", "b": "after: one"}, "one b a two three"),
    ],
)
def test_before_and_after_place_a_rule_and_give_it_the_event(trail, places, marks):
    assert trail(rules(**places)) == marks


def test_a_later_pack_can_place_a_rule_beside_a_placed_one(trail):
    assert trail(rules(a="after: one"), rules(b="before: a")) == "one b a two three"


def test_a_change_can_move_a_rule_and_those_beside_it_go_along(trail):
    assert trail(rules(a="after: three"), "change: {rules: {three: {before: one}}}") == "three a one two"


def test_a_change_can_move_a_rule_from_after_one_to_before_another(trail):
    assert trail(rules(a="after: three"), "change: {rules: {a: {before: one}}}") == "a one two three"


def test_a_placed_rule_does_not_take_its_neighbours_condition(trail):
    assert trail(rules(a="after: three"), "change: {rules: {three: {if: false}}}") == "one two a"


def test_it_can_read_the_fields_of_that_event(shop):
    world = shop("""
        rules:
          welcome: {when: joined, do: player.coins += 1}
          double: {before: welcome, do: player.coins *= 2}
    """)
    assert world.get("players['ana'].coins") == 101


def test_it_cannot_be_placed_beside_a_rule_of_another_event(shop):
    with pytest.raises(daybreak.PackError, match="`two` runs on `bell`"):
        shop(rules(a="when: joined, after: two"))
