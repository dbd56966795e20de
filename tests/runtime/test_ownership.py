import pytest

import daybreak

OWNED = """
tables:
  goods: {each: good, rows: [rope, lamp]}
state:
  world: {together: switch}
  player:
    coins: {type: whole, start: 5}
    bag: map of good to whole
    songs: list of text
    level: whole
    title: text or none
  chests: {each: chest, gold: whole}
ownership:
  coins: {of: [player.coins], shared: world.together, split: evenly, merge: sum}
  bag: {of: [player.bag], shared: world.together, split: evenly, merge: sum}
  lore:
    of: [player.songs, player.level, player.title]
    shared: world.together
    split: {songs: copy, level: copy, title: first}
    merge: {songs: union, level: max, title: first}
  chests: {of: [chests], shared: world.together}
commands:
  open: {args: {chest: chest}}
  open_all: {args: {wanted: list of chest}}
"""
MERGE, SPLIT = "world.together = true", "world.together = false"


@pytest.fixture
def world(make_world):
    return make_world(OWNED, players=["ana", "bo", "cy"])


def each(world, field):
    return world.get(f"p.{field} for p in players")


def play(world, *effects):
    for effect in effects:
        for name in ("ana", "bo", "cy"):
            effect = effect.replace(f"{name}.", f"players['{name}'].")
        world.apply(effect)


def test_the_same_write_goes_to_one_slot_or_to_all(world):
    play(world, "bo.coins += 1")
    assert each(world, "coins") == [5, 6, 5]
    play(world, MERGE, "bo.coins += 1")
    assert each(world, "coins") == [17, 17, 17]


def test_an_even_split_gives_the_odd_coins_to_those_who_joined_first_online_or_not(world):
    play(world, MERGE, "cy.coins = 11")
    world.send("ana", "leave")
    play(world, SPLIT)
    assert each(world, "coins") == [4, 4, 3]


def test_a_debt_is_split_with_nothing_lost(world):
    play(world, MERGE, "cy.coins = -10", SPLIT)
    assert sum(each(world, "coins")) == -10


def test_a_map_merges_and_splits_by_key(world):
    play(world, "ana.bag = {rope: 2}", "cy.bag = {rope: 2, lamp: 1}", MERGE)
    assert each(world, "bag") == [{"rope": 4, "lamp": 1}] * 3
    play(world, SPLIT)
    assert each(world, "bag") == [{"rope": 2, "lamp": 1}, {"rope": 1}, {"rope": 1}]


def test_union_max_and_first_and_then_copy_and_first(world):
    play(
        world, "ana.songs = ['a', 'b']", "bo.songs = ['b', 'c']", "bo.level = 4", "ana.title = 'Cook'", MERGE
    )
    assert each(world, "title") == ["Cook"] * 3
    play(world, SPLIT, "cy.songs += 'd'")
    assert each(world, "songs") == [["a", "b", "c"], ["a", "b", "c"], ["a", "b", "c", "d"]]
    assert each(world, "level") == [4, 4, 4]
    assert each(world, "title") == ["Cook", None, None]


def test_split_and_merge_may_be_formulas(make_world):
    world = make_world(
        OWNED,
        """
        formulas:
          lions_share: {args: {all: whole, who: player}, is: if who.admin then all else 0}
        change:
          ownership:
            coins:
              split: lions_share(total, player)
              merge: sum(amounts) - 1
        """,
        players=["ana", "bo"],
    )
    play(world, MERGE, SPLIT)
    assert each(world, "coins") == [9, 0]


def test_split_and_merge_may_name_a_formula(make_world):
    world = make_world(
        OWNED,
        """
        formulas:
          lions_share: {args: {total: whole, player: player}, is: if player.admin then total else 0}
          taxed: {args: {amounts: list of whole}, is: sum(amounts) - 1}
        change: {ownership: {coins: {split: lions_share, merge: taxed}}}
        """,
        players=["ana", "bo"],
    )
    play(world, MERGE, SPLIT)
    assert each(world, "coins") == [9, 0]


def test_a_newcomer_gets_what_is_shared_or_else_the_start_value(world):
    play(world, MERGE)
    world.send("di", "join")
    assert each(world, "coins") == [15] * 4
    play(world, SPLIT)
    world.send("ed", "join")
    assert each(world, "coins") == [4, 4, 4, 3, 5]


def test_holders_counts_a_shared_slot_once(world):
    total, shares = (
        "sum(p.coins for p in holders(coins))",
        "p for p in players if shares(p, last(players), coins)",
    )
    assert (world.get(total), world.get(shares), world.get("shared(coins)")) == (15, ["cy"], False)
    play(world, MERGE)
    assert (world.get(total), world.get(shares), world.get("shared(coins)")) == (
        15,
        ["ana", "bo", "cy"],
        True,
    )


def test_the_line_after_a_flip_already_sees_it(make_world):
    world = make_world(
        OWNED, f"commands: {{pool: {{do: [{MERGE}, player.coins += 1]}}}}", players=["ana", "bo"]
    )
    world.send("ana", "pool")
    assert each(world, "coins") == [11, 11]


def test_a_row_can_flip_as_players_come_and_go(make_world):
    crowd = "change: {ownership: {coins: {shared: count(p for p in players if p.online) > 1}}}"
    world = make_world(OWNED, crowd, players=["ana", "bo"])
    assert each(world, "coins") == [10, 10]
    world.send("bo", "leave")
    assert each(world, "coins") == [5, 5]


def test_a_failed_step_undoes_its_flip(make_world):
    world = make_world(
        OWNED, f"commands: {{botch: {{do: [{MERGE}, remove first(chests)]}}}}", players=["ana", "bo"]
    )
    with pytest.raises(daybreak.RuleError):
        world.send("ana", "botch")
    play(world, "ana.coins += 1")
    assert each(world, "coins") == [6, 5]


@pytest.mark.parametrize(("command", "argument"), [("open", "box"), ("open_all", ["box"])])
def test_only_its_owner_may_name_a_thing_unless_the_row_is_shared(world, command, argument):
    world.apply("create chests['box'] with owner = players['ana']")
    assert world.send("ana", command, argument)
    with pytest.raises(daybreak.Refused, match="ana"):
        world.send("bo", command, argument)
    play(world, MERGE)
    assert world.send("bo", command, argument)


def test_anyone_may_name_a_thing_with_no_owner(world):
    world.apply("create chests['box']")
    assert world.send("bo", "open", "box")
