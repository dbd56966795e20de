import pytest

import daybreak

EVENTS = """
state:
  world: {trail: list of text, stock: whole}
events:
  outer:
  inner:
  second:
  sold:
    fields:
      seller: player
      count: whole
      left_over: {is: world.stock - count}
    message: "{seller} sold {count}, and {left_over} are left."
    seen_by: seller
  secret: {seen_by: game}
rules:
  one: {when: outer, do: [emit inner(), emit second(), world.trail += "one"]}
  two: {when: outer, do: world.trail += "two"}
  within: {when: inner, do: world.trail += "inner"}
  either: {when: [second, secret], do: world.trail += "second"}
  take_stock: {when: sold, do: world.stock -= count}
"""


@pytest.fixture
def world(make_world):
    return make_world(EVENTS, players=["ana", "bo"])


def test_an_event_is_handled_when_its_rule_has_finished_and_before_the_next_rule(world):
    events = world.apply("emit outer()")
    assert world.get("world.trail") == ["one", "inner", "second", "two"]
    assert [event.name for event in events] == ["outer", "inner", "second"]


def test_a_rule_can_hear_several_events(world):
    world.apply("emit secret()")
    assert world.get("world.trail") == ["second"]


def test_computed_fields_and_the_message_are_fixed_as_it_is_emitted(world):
    world.apply("world.stock = 10")
    [event] = world.apply("emit sold(players['bo'], 3)")
    assert event.data == {"seller": "bo", "count": 3, "left_over": 7}
    assert event.message == "bo sold 3, and 7 are left."
    assert world.get("world.stock") == 7


@pytest.mark.parametrize(
    ("emitted", "audience"), [("sold(players['bo'], 1)", ["bo"]), ("secret()", []), ("inner()", None)]
)
def test_an_event_says_who_may_see_it(world, emitted, audience):
    assert world.apply(f"emit {emitted}")[0].seen_by == audience


def test_a_new_world_starts_with_an_event(make_world):
    world = make_world(EVENTS, "rules: {stock_up: {when: started, do: world.stock = 5}}")
    assert world.get("world.stock") == 5


def test_a_chain_with_no_end_fails_and_names_its_rule(make_world):
    world = make_world(EVENTS, "rules: {echo: {when: inner, do: emit inner()}}")
    with pytest.raises(daybreak.RuleError, match=r"rules\.echo"):
        world.apply("emit outer()")
    assert world.get("world.trail") == []


def test_only_scenarios_keep_a_log(world):
    with pytest.raises(daybreak.PackError, match="scenario"):
        world.get("count(log.sold)")
