"""`World.check` and `World.next_due`: what would happen, with nothing happening."""

import pytest

import daybreak


def refusal_of(world, *command):
    try:
        world.send(*command)
    except daybreak.Refused as refusal:
        return refusal
    return None


def words(refusal):
    return refusal and (refusal.code, refusal.message)


@pytest.mark.parametrize("seed", range(3))
def test_check_foretells_send_and_changes_nothing(coop, moves, seed):
    world, unchecked = daybreak.World(coop, seed), daybreak.World(coop, seed)
    random, codes = moves(coop, seed), set()
    for _ in range(40):
        random.play(1, world, unchecked)
        for _ in range(10):
            command, before = random.command(world), world.state()
            foretold = world.check(*command)
            assert world.state() == before, command
            assert words(foretold) == words(refusal_of(world, *command)), command
            assert words(foretold) == words(refusal_of(unchecked, *command)), command
            codes.add(foretold and foretold.code)
    assert world.dump() == unchecked.dump()
    assert codes > {None, "bad_arguments", "not_connected", "away"}


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (("ana", "make", "fine"), None),
        (("ana", "make", ""), "bad_arguments"),
        (("ana", "make", "two\nlines"), "bad_arguments"),
        (("ana", "make", "x" * 201), "bad_arguments"),
        (("ana", "make"), "bad_arguments"),
        (("ana", "roll", "missing"), "bad_arguments"),
        (("ana", "darw"), "unknown_command"),
        (("nobody", "draw"), "not_connected"),
        (("cy", "join"), None),
        (("ana", "join"), "away"),
        (("", "join"), "bad_arguments"),
        ((None, "join"), "bad_arguments"),
    ],
)
def test_check_gives_the_refusal_of_send(table, command, code):
    before = table.dump()
    foretold = table.check(*command)
    assert (foretold and foretold.code) == code
    assert table.dump() == before
    assert words(foretold) == words(refusal_of(table, *command))


@pytest.mark.xfail(strict=True, reason="`check` tests an id only where the `create` is outside any `if`.")
def test_check_knows_of_a_bad_id_under_a_condition(make_world):
    pack = """
        state: {boats: {each: boat}}
        commands: {build: {args: {id: text}, do: [{if: count(boats) < 3, do: "create boats[id]"}]}}
    """
    world = make_world(pack, players=["ana"])
    assert words(world.check("ana", "build", "")) == words(refusal_of(world, "ana", "build", ""))


def test_a_checked_join_makes_no_player_and_splits_no_purse(table):
    table.send("ana", "pool")
    untouched = table.fork()
    assert table.check("cy", "join") is None
    assert table.get("players") == ["ana", "bo"]
    assert table.send("cy", "join") == untouched.send("cy", "join")
    assert table.dump() == untouched.dump()


def test_check_draws_no_chance(make_world):
    pack = """
        events: {won: {fields: {prize: whole}}}
        commands: {bet: {let: {prize: pick(1..1000)}, do: emit won(prize)}}
    """
    world, unchecked = (make_world(pack, players=["ana"]) for _ in range(2))
    assert world.check("ana", "bet") is None
    assert world.state()["draws"] == {}
    assert world.send("ana", "bet") == unchecked.send("ana", "bet")


def test_check_runs_no_effect_but_fails_where_a_requirement_does(make_world):
    pack = """
        state: {world: {n: whole}}
        commands:
          late: {do: world.n = floor(1 / world.n)}
          early: {requires: {odd: {that: 1 / world.n > 0, else: No.}}}
    """
    world = make_world(pack, players=["ana"])
    assert world.check("ana", "late") is None
    with pytest.raises(daybreak.RuleError, match="divides by zero"):
        world.check("ana", "early")
    assert world.send("bo", "join")


def test_check_writes_nothing_to_a_save(casino, tmp_path):
    with daybreak.World.open(tmp_path / "casino.db", casino) as world:
        assert world.check("cy", "join") is None
        world.send("ana", "join")
    with daybreak.World.open(tmp_path / "casino.db", casino) as world:
        assert world.get("players") == ["ana"]


def test_next_due_is_the_first_millisecond_with_a_step(table):
    for expected in (33_334, 33_333, 33_333):
        assert table.next_due() == expected
        assert table.advance(expected - 1) == []
        assert table.next_due() == 1
        assert [event.name for event in table.advance(1)] == ["dealt"]


def test_nothing_is_due_while_the_clocks_stand_still(coop):
    world = daybreak.World(coop)
    assert world.next_due() is None
    world.send("ana", "join")
    assert world.next_due() > 0
    world.send("ana", "pause")
    assert world.next_due() is None


def test_a_step_that_fails_stays_due(stalled):
    assert stalled.next_due() == 0
    stalled.apply("world.oil = 5")
    assert stalled.next_due() == 0
    assert len(stalled.advance(0)) == 1
    assert stalled.next_due() == 1_000
