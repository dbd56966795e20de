from pathlib import Path

import pytest

import daybreak

BASE = """
    params: {purse: 10}
    tables: {colours: {each: colour, rows: [red, blue]}}
    state:
      player: {coins: {type: whole, start: purse}, flag: colour or none}
      world: {rings: whole}
      boats: {each: boat, size: whole}
    ownership: {coins: {shared: false, of: [player.coins], split: evenly, merge: sum}}
    clocks: {bell: {every: 1s}}
"""
SHARED = "change: {ownership: {coins: {shared: true}}}"


@pytest.fixture
def harbour(saved, make_rules):
    world = saved(make_rules(BASE))
    for name in ("ana", "bo"):
        world.send(name, "join")
    for effect in [
        'players["ana"].coins = 15',
        'players["bo"].flag = blue',
        'create boats["a"] with size = 3',
    ]:
        world.apply(effect)
    world.advance(2500)
    world.close()


def test_new_fields_start_and_those_of_a_removed_pack_come_back(harbour, saved, make_rules):
    sails = make_rules(BASE, "state: {boats: {sails: {start: 2}}, nets: {each: net}}")
    world = saved(sails)
    assert world.report[0] == "Packs added: pack2."
    assert "New fields, at their start values: boats.sails, nets.owner." in world.report
    assert world.get('boats["a"].sails') == 2
    world.apply('boats["a"].sails = 5')
    world.apply('create nets["n"]')
    world = saved(make_rules(BASE))
    assert "Fields that are kept for when their pack comes back: boats.sails, nets.owner." in world.report
    world.apply('create boats["b"]')
    world = saved(sails)
    assert (world.get("b.sails for b in boats"), world.get("nets")) == ([5, 2], ["n"])


def test_a_thing_that_is_rebuilt_as_the_save_opens_is_saved_whole(harbour, saved, make_rules):
    rebuild = """
        rules:
          rebuild:
            whenever: count(players) > 0
            do: ['remove boats["a"]', 'create boats["a"] with size = 3']
    """
    saved(make_rules(BASE, rebuild))
    assert saved(make_rules(BASE)).get('boats["a"].size') == 3


def test_a_changed_start_value_leaves_those_who_exist_alone(harbour, saved, make_rules):
    world = saved(make_rules(BASE, "change: {params: {purse: 99}}"))
    assert "Params changed: purse from 10 to 99." in world.report
    assert world.get("p.coins for p in players") == [15, 10]


def test_a_flipped_row_merges_and_splits(harbour, saved, make_rules):
    world = saved(make_rules(BASE, SHARED))
    assert "The row `coins` is now shared, and was merged." in world.report
    assert saved(make_rules(BASE, SHARED)).get("p.coins for p in players") == [25, 25]
    world = saved(make_rules(BASE))
    assert "The row `coins` is now per player, and was split." in world.report
    assert world.get("p.coins for p in players") == [13, 12]


def test_a_new_shared_field_is_not_multiplied_by_the_players(harbour, saved, make_rules):
    fuel = """
        state: {player: {fuel: {start: 4}}}
        ownership: {fuel: {shared: true, of: [player.fuel], split: evenly, merge: sum}}
    """
    saved(make_rules(BASE, fuel)).apply('players["ana"].fuel += 1')
    saved(make_rules(BASE)).send("cy", "join")
    assert saved(make_rules(BASE, fuel)).get("p.fuel for p in players") == [5, 5, 5]


def test_a_clock_keeps_its_place_through_a_new_rate_and_fires_only_for_new_gains(harbour, saved, make_rules):
    faster = """
        change: {clocks: {bell: {every: 100ms, fires: rang}}}
        events: {rang: {}}
    """
    world = saved(make_rules(BASE, faster))
    assert (world.advance(49), len(world.advance(1)), world.get("world.bell")) == ([], 1, 3)


def test_a_clock_stands_still_while_its_pack_is_away(harbour, saved, make_rules):
    tide = make_rules(BASE, "clocks: {tide: {follows: bell, speed: 2}}")
    saved(tide).advance(1500)
    saved(make_rules(BASE)).advance(60_000)
    assert saved(tide).get("world.tide") == 4


@pytest.mark.parametrize(
    ("variant", "reason"),
    [
        ("remove: [tables.colours.rows.blue]", 'players["bo"].flag holds `blue`, which is no longer a row'),
        ("change: {state: {player: {coins: {max: 12}}}}", 'players["ana"].coins must be at most 12, not 15'),
        ("change: {state: {boats: {size: duration}}}", "size is 3, and now has to be a real duration"),
        ("state: {boats: {paint: colour}}", "paint is new, and needs a `start:`"),
        (
            "rules: {r: {whenever: count(boats) > 0, do: world.rings = floor(1 / world.rings)}}",
            "divides by zero",
        ),
    ],
)
def test_what_no_longer_fits_is_refused_and_the_file_is_untouched(
    harbour, saved, make_rules, variant, reason
):
    before = Path("farm.db").read_bytes()
    with pytest.raises(daybreak.SaveError) as refusal:
        saved(make_rules(BASE, variant))
    assert reason in str(refusal.value)
    assert Path("farm.db").read_bytes() == before
    assert saved(make_rules(BASE)).report == []


def test_longer_seasons_leave_the_date_where_it_is(saved, coop, nights):
    world = saved(coop)
    world.send("ana", "join")
    nights(world, 37)
    world = saved(daybreak.load("coop", params={"days_per_season": 56}))
    assert (world.get("world.season"), world.get("world.day")) == ("summer", 10)


def test_time_freeze_comes_with_no_jump_and_goes_with_one_that_is_told(saved, coop, nights):
    world = saved(coop)
    world.send("ana", "join")
    world.send("ana", "place_container", "box", "chest")
    world.send("ana", "give", "milk", 1)
    world.send("ana", "store", "box", "milk", 1)
    nights(world, 2)
    world = saved(daybreak.load("coop", "time-freeze"))
    assert world.get("world.day") == 3
    nights(world, 20)
    assert (world.get("world.day"), world.get("world.days_behind")) == (8, 15)
    world = saved(coop)
    assert world.get("world.day") == 23
    assert "The date jumps 15 days ahead, to catch up with the mornings." in world.report
    assert world.report[-1].endswith("and is now Tuesday, spring 23, year 1, 6:00 AM.")
    assert saved(daybreak.load("coop", "time-freeze")).get("[world.day, world.days_behind]") == [23, 0]
