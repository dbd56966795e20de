"""Meters, and conditions on what moves. test_moving_properties.py holds them against a model."""

from fractions import Fraction

import pytest

import daybreak
from daybreak import RuleError, World

CAMP = """
state:
  world: {pooled: switch}
  player: {running: switch, cap: {type: whole, start: 100}}
  fires: {each: fire}
meters:
  hunger:
    for: player in players
    start: 100
    min: 0
    max: player.cap
    rate: if player.running then -2 else -1
    per: 1s
    stops_if: {away: not player.online}
  fuel: {for: fire in fires, start: 10, min: 0, rate: -1, follows: hours}
clocks:
  hours: {every: 10s}
events:
  noted: {fields: {at: {is: now}}}
"""
POOL = "ownership: {food: {of: [player.hunger], shared: world.pooled, split: evenly, merge: sum}}"


def hunger(world, name="ana"):
    return world.get(f'players["{name}"].hunger')


def moments(events):
    return [event.data["at"] for event in events if event.name == "noted"]


@pytest.fixture
def camp(make_world):
    return lambda *more: make_world(CAMP, *more, players=["ana"])


def test_it_moves_with_no_step_and_rests_at_its_bound(camp):
    world = camp()
    assert world.next_due() is None
    world.advance(1500)
    assert hunger(world) == 98.5
    world.advance(10**12)
    assert hunger(world) == 0


def test_time_at_rest_is_not_owed_after_a_write(camp):
    world = camp()
    world.advance(500_000)
    world.apply('players["ana"].hunger += 10')
    world.advance(1000)
    assert hunger(world) == 9


@pytest.mark.parametrize(
    ("effect", "level"), [("+= 500", 100), ("-= 500", 0), ("= 1/4", 0.25), ("*= 0.5", 50)]
)
def test_a_write_stops_at_a_bound(camp, effect, level):
    world = camp()
    world.apply(f'players["ana"].hunger {effect}')
    assert hunger(world) == level


def test_a_bound_counts_as_soon_as_a_rule_has_moved_it(camp):
    world = camp(
        """
        events: {seen: {fields: {level: number}}}
        commands:
          shrink: {do: [player.cap = 40, emit seen(player.hunger)]}
          grow: {do: [player.cap = 200, player.hunger = player.cap]}
        """
    )
    assert world.send("ana", "shrink")[-1].data == {"level": 40}
    world.send("ana", "grow")
    assert hunger(world) == 200


def test_bounds_that_cross_fail_the_step(camp):
    world = camp()
    with pytest.raises(RuleError, match="cannot be above its `max`"):
        world.apply('players["ana"].cap = -1')
    assert hunger(world) == 100


def test_one_that_follows_a_clock_moves_at_its_gains_and_pushes(camp):
    world = camp()
    world.apply('create fires["a"] with fuel = 6')
    world.advance(19_999)
    assert world.get('fires["a"].fuel') == 5
    world.apply("world.hours += 3")
    assert world.get('fires["a"].fuel') == 2


def test_stopped_gives_its_reasons(camp):
    world = camp()
    world.send("ana", "leave")
    assert world.get('stopped(players["ana"].hunger)') == ["away"]


def test_one_that_may_be_overfilled_waits_above_its_cap(make_world):
    world = make_world("meters: {pep: {rate: 1, per: 1s, stops_if: {full: world.pep >= 5}}}")
    world.advance(60_000)
    assert world.get("world.pep") == 5
    world.apply("world.pep += 10")
    world.advance(60_000)
    world.apply("world.pep -= 12")
    world.advance(1000)
    assert world.get("world.pep") == 4


@pytest.mark.parametrize(
    ("condition", "at"),
    [
        ("player.hunger < 30", 70_001),
        ("player.hunger <= 30", 70_000),
        ("player.hunger == 30", 70_000),
        ("floor(player.hunger) == 30", 69_001),
        ("ceil(player.hunger) == 30", 70_000),
        ("player.hunger in 10..20", 80_000),
        ("min(player.hunger, 50) < world.hours", 91_001),
        ("abs(player.hunger - 50) < 1", 49_001),
        ("now > 90s", 90_001),
        ("world.hours > 5", 60_000),
        ("now / 1s > player.hunger", 50_001),
        ("real.minute == 1 and real.second == 30", 90_000),
    ],
)
def test_a_condition_turns_at_its_millisecond(camp, condition, at):
    world = camp(f"rules: {{note: {{for: player in players, whenever: '{condition}', do: emit noted()}}}}")
    assert world.next_due() <= at
    assert moments(world.advance(200_000)) == [at]


def test_next_due_passes_over_moments_at_which_nothing_turns(make_world):
    world = make_world("state: {world: {n: whole}}\nrules: {r: {whenever: real.hour == 5, do: world.n += 1}}")
    world.advance(6 * 3_600_000)
    assert world.next_due() == 23 * 3_600_000


def test_a_rate_changes_at_its_threshold(make_world):
    world = make_world("meters: {tank: {start: 10, rate: if world.tank > 5 then -1 else -3, per: 1s}}")
    world.advance(6000)
    assert world.get("world.tank") == 2


def test_a_clock_can_stop_for_a_meter(camp):
    world = camp("change: {clocks: {hours: {stops_if: {weak: any(p.hunger <= 75 for p in players)}}}}")
    world.advance(100_000)
    assert world.state()["world"]["hours"] == {"count": 2, "progress": "1/2"}


@pytest.mark.parametrize("fall", [1, 1000])
def test_rates_that_chase_each_other_end_in_an_error_that_a_command_can_mend(make_world, fall):
    world = make_world(
        "state: {world: {off: switch}}\n"
        f"meters: {{heat: {{rate: if world.heat < 5 then 1 else -{fall}, per: 1s,"
        f" stops_if: {{off: world.off}}}}}}"
    )
    with pytest.raises(RuleError, match="keeps changing"):
        world.advance(86_400_000)
    world.apply("world.off = true")
    world.advance(86_400_000)
    assert world.next_due() is None


def test_a_thermostat_is_no_chatter(make_world):
    world = make_world(
        """
        state: {world: {heating: switch, rounds: whole}}
        meters: {heat: {rate: if world.heating then 1 else -1, per: 1ms}}
        rules:
          start: {whenever: world.heat <= 0, do: [world.heating = true, world.rounds += 1]}
          stop: {whenever: world.heat >= 2, do: world.heating = false}
        """
    )
    world.advance(6000)
    assert world.get("world.rounds") == 1501


def test_a_shared_meter_merges_moves_as_one_and_splits(camp):
    world = camp(POOL)
    world.send("bo", "join")
    world.advance(70_000)
    world.apply("world.pooled = true")
    world.send("ana", "leave")
    world.advance(10_000)
    world.send("cy", "join")
    world.apply('players["cy"].hunger += 10')
    assert [hunger(world, name) for name in ("ana", "bo", "cy")] == [60] * 3
    world.apply("world.pooled = false")
    world.advance(1000)
    assert [hunger(world, name) for name in ("ana", "bo", "cy")] == [20, 19, 19]


def test_a_row_flips_at_a_real_moment(camp):
    world = camp(POOL.replace("world.pooled", "now >= 80s"))
    world.send("bo", "join")
    world.advance(90_000)
    assert hunger(world) == 30


@pytest.mark.parametrize("is_pooled", [False, True])
def test_a_save_a_dump_and_a_fork_go_on_alike(make_rules, folder, is_pooled):
    rules = make_rules(
        CAMP, POOL, "rules: {note: {for: p in players, whenever: p.hunger < 1/3, do: emit noted()}}"
    )
    with World.open("camp.db", rules) as world:
        world.apply(f"world.pooled = {is_pooled}")
        world.send("ana", "join")
        world.advance(1234)
        others = [world.fork(), World.restore(world.dump(), rules)]
    with World.open("camp.db", rules) as world:
        assert world.report == []
        for one in (world, *others):
            assert moments(one.advance(200_000)) == [99_667]
        assert world.dump() == others[0].dump() == others[1].dump()


def test_a_field_can_become_a_meter_and_back(make_rules):
    field = make_rules("state: {world: {water: {type: number, start: 7.5}}}")
    meter = make_rules("meters: {water: {max: 8, rate: 1, per: 1s}}")
    world = World.restore(World(field).dump(), meter)
    world.advance(250)
    assert World.restore(world.dump(), field).get("world.water") == 7.75


def test_a_step_that_fails_leaves_the_forecast_as_it_was(camp):
    world = camp(
        """
        rules: {note: {for: p in players, whenever: p.hunger < 30, do: emit noted()}}
        commands: {trip: {do: [player.hunger = 31, player.cap = 1 mod (player.cap - 100)]}}
        """
    )
    with pytest.raises(RuleError):
        world.send("ana", "trip")
    assert world.next_due() == 70_001


def test_a_bound_cannot_read_its_own_meter(make_rules):
    with pytest.raises(daybreak.PackError, match="circle"):
        make_rules("meters: {m: {max: floor(world.m) + 1}}")


def test_ten_thousand_watched_meters_can_be_made_in_one_step(make_world):
    world = make_world(
        """
        state: {lamps: {each: lamp}}
        meters: {oil: {for: lamp in lamps, start: 10, min: 0, rate: -1, per: 1s}}
        rules:
          light: {when: started, for: i in 1..10000, do: create lamps with oil = i}
          clear: {for: lamp in lamps, whenever: lamp.oil == 0, do: remove lamp}
        """
    )
    world.advance(3000)
    assert world.get("count(lamps)") == 9997


def test_a_threshold_that_no_world_will_see_is_never_due(camp):
    assert camp("rules: {far: {whenever: now > 1s * 10^400, do: emit noted()}}").next_due() is None


def test_bounds_that_cross_as_time_passes_name_their_meter(make_world):
    with pytest.raises(RuleError) as error:
        make_world("meters: {tide: {min: floor(now / 1s), max: 5}}").advance(10_000)
    assert (error.value.rule, error.value.elapsed) == ("meters.tide", 6000)


def test_floors_of_floors_need_no_deep_stack(make_world):
    nested = "floor(1.001 * " * 20 + "f{}" + ")" * 20
    formulas = ", ".join(f"f{n + 1}: {nested.format(n)}" for n in range(30))
    world = make_world(
        f"meters: {{m: {{rate: 1, per: 1s}}}}\nformulas: {{f0: world.m, {formulas}}}",
        "events: {noted: {fields: {at: {is: now}}}}\nrules: {r: {whenever: f30 > 2, do: emit noted()}}",
    )
    assert moments(world.advance(5000)) == [2998]


def test_a_sum_over_many_stairs_is_within_the_limits(camp):
    world = camp(
        "rules: {r: {whenever: sum(floor(f.fuel / 2) for f in fires) == 4000, do: emit noted()}}",
        "commands: {light: {do: {all: {for: i in 1..1000, do: create fires}}}}",
    )
    world.send("ana", "light")
    assert moments(world.advance(15_000)) == [10_000]


def test_describe_gives_the_bounds_that_are_fixed(make_rules):
    described = make_rules(CAMP).describe()["fields"]["players"]["hunger"]
    assert [described[key] for key in ("type", "min", "max", "stored")] == ["number", 0, None, False]


def test_a_rate_can_grow_by_a_power_for_two_hundred_levels(make_world):
    world = make_world("state: {world: {level: whole}}\nmeters: {gold: {rate: 1.07^world.level, per: 1s}}")
    for _ in range(200):
        world.advance(1000)
        world.apply("world.gold -= 1/3")
        world.apply("world.level += 1")
    exact = sum(Fraction(107, 100) ** level - Fraction(1, 3) for level in range(200))
    assert world.get("floor(world.gold * 10^12)") == exact * 10**12 // 1


def test_a_meter_is_as_hidden_as_it_says_whatever_clock_it_follows(make_rules):
    rules = make_rules(
        """
        clocks: {hours: {every: 1s, seen_by: game}}
        meters: {fire: {rate: 1, follows: hours}, secret: {seen_by: game}}
        state: {world: {glow: {is: world.fire}, hint: {is: world.secret}, age: {is: world.hours}}}
        """
    )
    fields = rules.describe()["fields"]["world"]
    assert [fields[name]["seen_by"] for name in ("glow", "hint", "age")] == ["all", "game", "game"]


def test_a_meter_can_follow_its_holders_own_clock(make_rules):
    rules = make_rules(
        """
        clocks: {played: {for: p in players, every: 1s, stops_if: {away: not p.online}}}
        meters: {skill: {for: p in players, rate: 1/2, follows: played}}
        events: {noted: {fields: {at: {is: now}}}}
        rules: {r: {for: p in players, whenever: p.skill >= 3, do: emit noted()}}
        """
    )
    world = World(rules)
    for name in ("ana", "bo"):
        world.send(name, "join")
        world.advance(1500)
    world.apply('players["ana"].played += 1')
    assert world.get("p.skill for p in players") == [2, 0.5]
    assert moments(world.fork().advance(10_000)) == [5000, 7500]
    stopped = World.restore(world.dump(), make_rules("meters: {skill: {for: p in players}}"))
    assert stopped.get("p.skill for p in players") == [2, 0.5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("meters: {m: {for: p in players, start: p.cap}}", "cannot read fields"),
        ("rules: {r: {whenever: real.time >= 6:30 PM, do: emit noted()}}", "18h30m"),
        ("rules: {r: {whenever: 'real.weekday in [mon]', do: emit noted()}}", "1 for Monday"),
        (
            "clocks: {c: {for: p in players}}\nmeters: {m: {for: p in players, rate: 1, follows: c}}\n"
            "ownership: {o: {of: [player.m], shared: true, split: copy, merge: max}}",
            "only follow a clock of the world",
        ),
    ],
)
def test_mistakes(make_rules, text, words):
    with pytest.raises(daybreak.PackError, match=words):
        make_rules(CAMP, text)


def test_a_clock_that_chases_a_meter_is_told_so_at_the_limit(make_world, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.CALL_STEPS", 100)
    world = make_world(
        "meters: {m: {rate: 1, per: 1s}}",
        "clocks: {c: {every: 1ms, stops_if: {ahead: world.c > world.m * 500}}}",
    )
    with pytest.raises(RuleError, match="chasing a threshold") as error:
        world.advance(60_000)
    assert error.value.rule == "clocks.c"
