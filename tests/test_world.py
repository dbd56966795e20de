"""The Python API."""

import json

import pytest

import daybreak


def echo_pack(type):
    return f"""
        day: {{starts: 6:00 AM, ends: 2:00 AM}}
        tables:
          goods: {{each: good, rows: [rope, lamp]}}
        state:
          boats: {{each: boat}}
          world: {{kept: list of ({type})}}
        events:
          echoed: {{fields: {{it: {type}}}}}
        commands:
          echo: {{args: {{it: {type}}}, do: emit echoed(it)}}
        rules:
          keep: {{when: echoed, do: "world.kept += [it]"}}
    """


@pytest.fixture
def world(coop):
    world = daybreak.World(coop, seed=7)
    world.send("ana", "join")
    return world


def test_the_public_names_are_few():
    errors = {"PackError", "Refused", "RuleError", "SaveError"}
    assert set(daybreak.__all__) == {"Event", "Rules", "World", "load", *errors}


def test_a_game_loads_sends_advances_reads_and_writes():
    world = daybreak.World(daybreak.load("coop", params={"pass_out_cap": 300}), seed=7)
    assert "joined" in [event.name for event in world.send("ana", "join")]
    world.send("ana", "move", "town")
    world.advance(7_000)
    assert world.get("world.time") == "6:10 AM"
    money = world.query('players["ana"].money')
    assert money() == 500
    world.apply('players["ana"].money = 5000')
    assert money() == 5000
    fees = [event.data for event in world.advance(119 * 7_000) if event.name == "passed_out"]
    assert [(fee["player"], fee["fee"]) for fee in fees] == [("ana", 300)]
    assert money() == 4700


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("whole", -(2**70)),
        ("number", 0.1),
        ("number", 3),
        ("decimal(2)", 1.25),
        ("switch", True),
        ("text", "Grüße {x}"),
        ("time", "1:10 AM"),
        ("duration", 1500),
        ("good", "lamp"),
        ("player", "ana"),
        ("boat", "skiff"),
        ("boat or none", None),
        ("boat or player", "ana"),
        ("list of time", ["6:00 AM", "12:00 PM"]),
        ("map of good to number", {"rope": 0.5}),
        ("map of whole to text", {"1": "one"}),
    ],
)
def test_values_cross_as_jsons_types_the_same_in_both_directions(make_world, type, value):
    world = make_world(echo_pack(type), players=["ana"])
    world.apply("create boats['skiff']")
    [echoed] = [event for event in world.send("ana", "echo", value) if event.name == "echoed"]
    for result in (
        echoed.data["it"],
        world.get("last(world.kept)"),
        world.state()["world"]["kept"][0],
    ):
        assert repr(result) == repr(value)


def test_a_float_is_taken_as_the_decimal_that_it_shows(make_world):
    world = make_world(echo_pack("number"), players=["ana"])
    world.send("ana", "echo", 0.7)
    assert world.get("floor(90 * last(world.kept))") == 63


def test_what_comes_out_is_a_copy(make_world):
    world = make_world("state: {world: {seen: {type: list of whole, start: [1]}}}")
    world.get("world.seen").append(2)
    world.state()["world"]["seen"].append(3)
    assert world.get("world.seen") == [1]


def test_the_state_is_plain_json_with_a_format_version(world):
    world.send("ana", "place_machine", "a1", "keg")
    world.advance(10_000)
    state = world.state()
    assert json.loads(json.dumps(state, allow_nan=False)) == state
    assert (state["format"], state["seed"], state["now"]) == (1, 7, 10_000)
    assert state["players"]["ana"]["money"] == 500
    assert list(state["things"]["machines"]) == ["a1"]


def test_worlds_on_the_same_rules_share_nothing(coop, world):
    other = daybreak.World(coop, seed=7)
    before = other.state()
    world.send("ana", "give", "melon", 2)
    world.advance(7_000)
    assert other.state() == before == daybreak.World(coop, seed=7).state()


def test_a_query_may_name_a_player_who_comes_later(world):
    online = world.query('players["bo"].online')
    with pytest.raises(daybreak.RuleError, match="bo"):
        online()
    world.send("bo", "join")
    assert online() is True


def test_a_query_can_be_called_without_end(make_world):
    """Each call has its own allowance of work, though no step comes between them."""
    found = make_world("params: {size: 90000}").query("any(i > 0 for i in 1..size)")
    assert all(found() for _ in range(150))


def test_a_mistake_in_an_expression_is_told_with_its_place(world):
    with pytest.raises(daybreak.PackError, match=r"1:7: error: .*Did you mean `time`\?"):
        world.get("world.tmie")


def test_get_changes_nothing_and_apply_takes_only_an_effect(world):
    with pytest.raises(daybreak.PackError):
        world.get("world.paused = true")
    with pytest.raises(daybreak.PackError):
        world.apply("world.paused")
    assert world.get("world.paused") is False


@pytest.mark.parametrize("milliseconds", [-1, 0.5, 1.0, "7s", True, None])
def test_time_passes_forward_in_whole_milliseconds(world, milliseconds):
    with pytest.raises(ValueError, match="whole milliseconds"):
        world.advance(milliseconds)


@pytest.mark.parametrize("name", ["", "x" * 1000, "a\nb", 7, None])
def test_a_player_needs_a_usable_name(world, name):
    with pytest.raises(daybreak.Refused):
        world.send(name, "join")


def test_a_closed_world_can_be_read_and_no_longer_changes(world):
    with world:
        world.advance(7_000)
    for change in (
        lambda: world.advance(1),
        lambda: world.send("bo", "join"),
        lambda: world.apply("checkpoint"),
    ):
        with pytest.raises(ValueError, match="closed"):
            change()
    assert world.get("world.time") == "6:10 AM"
    world.close()


def test_a_missing_pack_raises_pack_error(folder):
    with pytest.raises(daybreak.PackError, match="Did you mean `coop`"):
        daybreak.load("cop")


def test_a_world_needs_rules_and_a_whole_seed(coop):
    with pytest.raises(TypeError):
        daybreak.World("coop")
    with pytest.raises(TypeError):
        daybreak.World(coop, seed="7")
