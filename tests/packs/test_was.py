"""After a rename with `was`, whatever knew the old names goes on as it did."""

import re

import pytest

import daybreak
from daybreak import PackError, World

# Every name that ends in `_0` is renamed. `<name>` stands where its `was` goes.
GAME = """
params:
  prize_0: {<prize> value: 10}
  dawn_0: {<dawn> value: 6:00 AM}
day: {starts: dawn_0, ends: dawn_0}
curves: {ramp_0: {<ramp> points: [[0, 0], [10, 5]]}}
formulas: {double_0: {<double> args: {n: whole}, is: 2 * n}}
tables:
  foods_0:
    {<foods> columns: {fills_0: {<fills> type: whole}},
     rows: {apple_0: {<apple> fills_0: 3}, pie: {fills_0: 9}}}
state:
  world:
    luck_0: {<luck> type: whole}
    news_0: {<news> type: list of won_0}
    due_0: {<due> type: whole or none, start: 7}
  player:
    karma_0: {<karma> type: whole}
    pantry_0: {<pantry> type: map of foods_0 to whole}
    chest_0: {<chest> type: boxes_0 or none}
  boxes_0: {<boxes> holds_0: {<holds> type: foods_0, start: apple_0}}
clocks:
  hours_0: {<hours> every: 1s, fires: rang_0}
meters:
  pep_0: {<pep> for: player in players, rate: 1, follows: hours_0}
tallies:
  wins_0: {<wins> when: won_0}
timers:
  bell_0: {<bell> at: due_0, clock: hours_0, fires: rang_0}
ownership:
  purse_0: {<purse> of: [player.karma_0, boxes_0], shared: true, split: {karma_0: copy}, merge: max}
events:
  rang_0: {<rang> quiet: true}
  won_0: {<won> fields: {food_0: {<food> type: foods_0}}, message: "Won {food_0}."}
procedures:
  reward_0: {<reward> args: {player: player}, do: player.karma_0 += prize_0}
commands:
  pack_0:
    {<pack> args: {food: foods_0},
     do: [create boxes_0 as box, player.chest_0 = box, "player.pantry_0[food] += 1"]}
rules:
  win_0: {<win> for: p in players, whenever: p.pep_0 >= 2, do: [reward_0(p), emit won_0(apple_0)]}
  note_0: {<note> when: won_0, do: world.news_0 += event}
  roll_0: {<roll> when: rang_0, do: world.luck_0 += pick(1..1000)}
"""
VARIANT = """
remove: [tables.foods_0.rows.pie]
replace:
  procedures.reward_0: {args: {player: player}, do: player.karma_0 += double_0(prize_0)}
change:
  params: {prize_0: inherited + 1}
  tables: {foods_0: {rows: {apple_0: {fills_0: 4}, fig: {fills_0: 1}}}}
  state: {player: {karma_0: {start: 1}}}
  events: {won_0: {message: "Got {food_0}."}}
state:
  boxes_0: {weight: whole}
  world: {best: {type: foods_0, start: apple_0}}
clocks: {ages: {for: box in boxes_0, follows: hours_0}}
rules:
  more: {after: note_0, do: world.luck_0 += food_0.fills_0 + event.food_0.fills_0 + floor(ramp_0(4))}
  full: {for: box in boxes_0, whenever: shared(purse_0) and box.holds_0 == apple_0, do: box.weight += 1}
  spare: {when: won_0, do: 'create boxes_0["spare"] with holds_0 = foods_0["apple_0"]'}
"""
OLD = re.sub("<[a-z]+> ", "", GAME)
NEW = re.sub("<([a-z]+)>", r"was: \1_0,", GAME.replace("_0", "_1"))
FORGETFUL = OLD.replace("karma_0", "honour").replace("win_0", "triumph")


def played(rules):
    world = World(rules, seed=3)
    world.send("ana", "join")
    world.send("ana", "pack_0", "apple_0")
    world.advance(5500)
    return world


def state(world):
    return str(world.state()).replace("_1", "_0")


def test_a_world_plays_the_same_chance_included(make_rules):
    assert state(played(make_rules(NEW))) == state(played(make_rules(OLD)))


def test_a_variant_goes_on_working(make_rules):
    new, old = (played(make_rules(game, VARIANT)) for game in (NEW, OLD))
    assert state(new) == state(old)
    assert new.get('players["ana"].karma_0') == 23


def test_a_dump_keeps_every_value_and_pays_no_prize_twice(make_rules):
    old = played(make_rules(OLD))
    new = World.restore(old.dump(), make_rules(NEW))
    assert state(new) == state(old)
    for world in (old, new):
        world.advance(5000)
    assert state(new) == state(old)
    assert new.get('players["ana"].karma_1') == 10


def test_a_save_tells_of_the_renames_once(make_pack, write):
    pack = make_pack("game", OLD)
    with World.open("a.db", daybreak.load(pack)) as world:
        world.send("ana", "join")
        world.advance(3000)
        before = state(world)
    write(pack / "rules.yaml", NEW)
    with World.open("a.db", daybreak.load(pack)) as world:
        (line,) = world.report
        assert "player.karma_0 to player.karma_1" in line
        assert "rules.win_0 to rules.win_1" in line
    with World.open("a.db", daybreak.load(pack)) as world:
        assert (world.report, state(world)) == ([], before)


def test_a_scenario_and_set_go_on_working(make_pack, write, cli):
    make_pack("game", NEW)
    scenario = """
        players: [ana]
        params: {dawn_0: 7:00 AM}
        steps:
          - ana.join()
          - ana.pack_0(apple_0)
          - wait until count(log.won_0) == 1
          - expect ana.karma_0 == 4 and world.wins_0 == 1 and last(log.commanded).command == pack_0
    """
    outcome = cli("run", write("game/a.scenario.yaml", scenario), "--set", "prize_0=4")
    assert (outcome.status, outcome.err) == (0, "")


def test_a_name_can_change_twice(make_rules):
    third = re.sub("<([a-z]+)>", r"was: [\1_0, \1_1],", GAME.replace("_0", "_2"))
    for game in (OLD, NEW):
        before = played(make_rules(game))
        after = World.restore(before.dump(), make_rules(third))
        for world in (before, after):
            world.advance(3000)
        assert state(after).replace("_2", "_0") == state(before)


def test_the_report_suggests_was_where_it_is_missing(make_rules):
    report = "\n".join(World.restore(played(make_rules(OLD)).dump(), make_rules(FORGETFUL)).report)
    assert "player.honour may be its new name. If so, add `was: karma_0`" in report
    assert re.search("`triumph` is new, and ran at once.*`was: win_0`", report)


@pytest.mark.parametrize(("effect", "gold"), [("world.gold = 0", 5), ("world.gold = 9", 9)])
def test_a_late_was_brings_a_value_back_unless_the_new_field_has_been_played(make_rules, effect, gold):
    world = World(make_rules("state: {world: {coins: 'whole'}}"))
    world.apply("world.coins = 5")
    world = World.restore(world.dump(), make_rules("state: {world: {gold: whole}}"))
    world.apply(effect)
    world = World.restore(world.dump(), make_rules("state: {world: {gold: {type: whole, was: coins}}}"))
    assert world.get("world.gold") == gold
    assert any("world.coins" in line for line in world.report)


def test_a_late_was_pays_no_prize_twice(make_rules):
    game = "state: {world: {paid: whole, NAME}}\nrules: {r: {whenever: world.X > 0, do: world.paid += 1}}"
    world = World(make_rules(game.replace("NAME", "level: whole").replace("X", "level")))
    world.apply("world.level = 1")
    for field in ("depth: whole", "depth: {type: whole, was: level}"):
        world = World.restore(world.dump(), make_rules(game.replace("NAME", field).replace("X", "depth")))
    assert world.get("[world.depth, world.paid]") == [1, 1]


def test_a_field_and_a_meter_that_are_renamed_together_each_get_their_hint(make_rules):
    world = World(make_rules("state: {world: {level: whole}}\nmeters: {gold: {}}"))
    report = str(
        World.restore(world.dump(), make_rules("state: {world: {depth: whole}}\nmeters: {ore: {}}")).report
    )
    assert "world.level is gone, and world.depth may" in report
    assert "world.gold is gone, and world.ore may" in report


def test_an_unlike_field_is_not_suggested(make_rules):
    world = World(make_rules("state: {world: {coins: whole}}"))
    assert "was:" not in str(World.restore(world.dump(), make_rules("state: {world: {coin: text}}")).report)


def test_a_field_can_become_a_meter_under_a_new_name(make_rules):
    world = World(make_rules("state: {world: {coins: {type: whole, start: 4}}}"))
    assert World.restore(world.dump(), make_rules("meters: {gold: {was: coins}}")).get("world.gold") == 4


def test_a_field_or_a_column_called_was_is_still_one(make_world):
    world = make_world(
        "state: {boxes: {was: whole}}\ntables: {t: {columns: {was: text}, rows: {a: {was: b}, b: {was: a}}}}"
    )
    world.apply('create boxes["x"] with was = 3')
    assert (world.get('boxes["x"].was'), world.get("a.was")) == (3, "b")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("params: {a: {value: 1, was: c}, b: {value: 1, was: c}}", "already what `a` was called"),
        ("params: {a: {value: 1, was: b}}\nformulas: {b: 2}", "still defined"),
        ("params: {a: {value: 1, was: params.b}}", "`was: b`"),
        ("state: {world: {a: whole}}\nmeters: {b: {was: a}}", "still defined"),
    ],
)
def test_an_old_name_stands_for_one_thing(make_rules, text, words):
    with pytest.raises(PackError, match=words):
        make_rules(text)


@pytest.mark.parametrize(("played", "value", "said"), [(0, 22, "keeps its newer value"), (5, 5, "replaces")])
def test_a_rollback_past_a_rename_and_forward_again(make_rules, played, value, said):
    old, new = make_rules("state: {world: {a: whole}}"), make_rules("state: {world: {b: {start: 0, was: a}}}")
    world = daybreak.World(new)
    world.apply("world.b = 22")
    world = daybreak.World.restore(world.dump(), old)
    world.apply(f"world.a += {played}")
    world = daybreak.World.restore(world.dump(), new)
    assert world.get("world.b") == value and said in " ".join(world.report)
