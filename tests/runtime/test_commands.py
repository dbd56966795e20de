import pytest

import daybreak

COMMANDS = """
day: {starts: 6:00 AM, ends: 2:00 AM}
tables:
  goods: {each: good, rows: [rope, lamp]}
state:
  world: {paused: switch}
  player: {coins: {type: whole, start: 10}, cursed: switch}
guards:
  not_paused: {without: [ask], that: not world.paused, else: The game is paused.}
  not_cursed: {with: [trade], that: not player.cursed, else: "{player} may not {command}."}
commands:
  buy:
    tags: [trade]
    args: {good: good, count: {type: whole, min: 1, max: 99}}
    let: {cost: count * 4}
    requires:
      in_stock: {that: good != lamp, else: "No {good} today."}
      can_pay: {that: player.coins >= cost, else: "That costs {cost}."}
    do: player.coins -= cost
  wave:
  look: {tags: [ask]}
  kick: {by: admin, args: {whom: player}}
  bless: {by: game, do: player.coins += 1}
"""


@pytest.fixture
def world(make_world):
    return make_world(COMMANDS, players=["ana", "bo"])


def refusal(world, *command):
    before = world.state()
    with pytest.raises(daybreak.Refused) as caught:
        world.send(*command)
    assert world.state() == before
    return caught.value.code, str(caught.value)


def test_an_accepted_command_does_its_effects_and_emits_commanded(world):
    events = world.send("bo", "buy", "rope", 2)
    assert [(event.name, event.data) for event in events] == [
        ("commanded", {"player": "bo", "command": "buy"})
    ]
    assert world.get("p.coins for p in players") == [10, 2]


def test_the_first_requirement_that_fails_gives_the_refusal(world):
    assert refusal(world, "ana", "buy", "lamp", 3) == ("in_stock", "No lamp today.")
    assert refusal(world, "ana", "buy", "rope", 3) == ("can_pay", "That costs 12.")


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("rope", 1, 1),
        ("rpoe", 1),
        ("rope", 0),
        ("rope", 100),
        ("rope", 1.5),
        ("rope", "1"),
        ("rope", True),
        ("rope", None),
        ("rope", float("nan")),
        ("rope", float("inf")),
        ("rope", 10**400),
        (["rope"], 1),
    ],
    ids=lambda arguments: repr(arguments)[:20],
)
def test_arguments_that_do_not_fit_are_refused(world, arguments):
    assert refusal(world, "ana", "buy", *arguments)[0] == "bad_arguments"


def test_an_unknown_command_is_refused_with_the_nearest(world):
    code, message = refusal(world, "ana", "wav")
    assert code == "unknown_command"
    assert "`wave`" in message


def test_only_a_connected_player_can_act(world):
    world.send("bo", "leave")
    assert refusal(world, "bo", "wave")[0] == refusal(world, "cy", "wave")[0] == "not_connected"
    assert world.get("players") == ["ana", "bo"]


def test_a_player_joins_once_and_finds_their_things_again(world):
    refusal(world, "ana", "join")
    world.send("ana", "buy", "rope", 1)
    world.send("ana", "leave")
    [joined] = [event for event in world.send("ana", "join") if event.name == "joined"]
    assert joined.data == {"player": "ana", "first_time": False}
    assert world.get("players['ana'].coins") == 6


def test_the_first_to_join_is_the_admin(world):
    assert world.get("p for p in players if p.admin") == ["ana"]
    assert world.send("ana", "kick", "bo")
    assert refusal(world, "bo", "kick", "ana")[0] == "admin_only"


def test_a_program_speaks_as_the_game(world):
    world.send("bo", "bless")
    assert world.get("players['bo'].coins") == 11


def test_a_refused_first_join_leaves_no_player(make_world):
    full = "change: {commands: {join: {requires: {room: {that: count(players) <= 1, else: Full.}}}}}"
    world = make_world(COMMANDS, full, players=["ana"])
    assert refusal(world, "bo", "join") == ("room", "Full.")
    assert world.get("players") == ["ana"]


def test_a_guard_without_a_tag_binds_all_the_others(world):
    world.apply("world.paused = true")
    assert refusal(world, "ana", "wave") == ("not_paused", "The game is paused.")
    assert refusal(world, "ana", "buy", "rope", 9)[0] == "not_paused"
    assert world.send("ana", "look")


def test_a_guard_with_a_tag_binds_only_those(world):
    world.apply("players['ana'].cursed = true")
    assert refusal(world, "ana", "buy", "rope", 1) == ("not_cursed", "ana may not buy.")
    assert world.send("ana", "wave")
    assert world.send("bo", "buy", "rope", 1)


def test_a_guard_binds_an_add_ons_commands_too(make_world):
    world = make_world(COMMANDS, "commands: {dance: }", players=["ana"])
    world.apply("world.paused = true")
    assert refusal(world, "ana", "dance")[0] == "not_paused"


def test_joining_and_leaving_pass_every_guard(world):
    world.apply("world.paused = true")
    world.send("ana", "leave")
    world.send("cy", "join")
    assert world.get("p for p in players if p.online") == ["bo", "cy"]
