"""`World.fork`, and the copies that are forks."""

import copy
import pickle

import pytest

import daybreak

every_way = pytest.mark.parametrize("fork", [daybreak.World.fork, copy.copy, copy.deepcopy])


@every_way
def test_neither_world_feels_what_is_done_to_the_other(table, casino, moves, fork):
    moves(casino, 1).play(60, table)
    other, before = fork(table), table.dump()
    moves(casino, 2).play(60, other)
    assert table.dump() == before != (after := other.dump())
    moves(casino, 3).play(60, table)
    assert other.dump() == after


@every_way
def test_a_command_to_a_copy_does_not_pay_the_real_player(coop, fork):
    world = daybreak.World(coop)
    world.send("ana", "join")
    money = world.query('players["ana"].money')
    other = fork(world)
    other.send("ana", "earn", 100)
    other.apply('players["ana"].money += 1')
    assert (money(), other.get('players["ana"].money')) == (500, 601)


@pytest.mark.parametrize("pack", ["coop", "classic", "time-freeze", "lighthouse"])
def test_a_fork_goes_on_as_its_world_would(shipped, moves, pack):
    world, random = daybreak.World(shipped(pack), seed=5), moves(shipped(pack), 5)
    for _ in range(4):
        other = world.fork()
        assert other.next_due() == world.next_due()
        assert random.play(60, world, other)
        assert other.dump() == world.dump()


@every_way
def test_a_fork_of_a_saved_world_is_in_memory_and_outlives_it(casino, moves, tmp_path, fork):
    with daybreak.World.open(tmp_path / "casino.db", casino) as world:
        moves(casino, 1).play(30, world)
        other = fork(world)
        moves(casino, 2).play(30, world, other)
        state = world.state()
        other.send("di", "join")
    assert other.send("di", "draw")
    with pytest.raises(ValueError, match="keeps a log"):
        other.log()
    assert fork(world).state() == state
    with daybreak.World.open(tmp_path / "casino.db", casino) as world:
        assert world.state() == state


@every_way
def test_a_fork_of_a_closed_world_is_open_and_closes_alone(table, fork):
    fork(table).close()
    assert table.send("ana", "draw")
    table.close()
    assert fork(table).send("ana", "draw")


def test_a_deep_copy_of_a_game_keeps_one_world_one(table, casino):
    game = copy.deepcopy({"world": table, "again": table, "rules": casino})
    assert game["world"] is game["again"] is not table
    assert game["rules"] is casino


def test_a_fork_has_no_watches(table):
    table.watch((updates := []).append)
    table.fork().send("ana", "draw")
    assert len(updates) == 1


def test_a_fork_meets_the_step_that_failed(stalled):
    other = stalled.fork()
    with pytest.raises(daybreak.RuleError, match="use_oil"):
        other.advance(0)
    for world in (stalled, other):
        world.apply("world.oil = 5")
        assert len(world.advance(1_500)) == 2
    assert other.dump() == stalled.dump()


def test_pickling_points_to_the_dump(coop):
    with pytest.raises(TypeError, match=r"world\.dump"):
        pickle.dumps(daybreak.World(coop))
