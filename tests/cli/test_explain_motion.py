"""`explain` of what moves by itself, and of what procedures do."""

import pytest

DAY = """
    players: [ana]
    steps:
      - ana.join()
      - wait 42s
      - ana.pause()
      - wait 5m
      - ana.resume()
      - ana.move(deep_cavern)
      - wait 54s
      - ana.move(home)
      - ana.sleep()
      - wait 7s
      - ana.leave()
      - wait 1h
"""
MILL = """
    state:
      world: {wind: {type: number, start: 1}}
      sails: {each: sail}
    clocks:
      turns: {every: 1s, speed: world.wind}
      sacks: {follows: turns, speed: 2}
      wear: {for: sail in sails, every: 1s}
      cranks:
    commands:
      shove: {args: {far: whole}, do: [world.turns += far, world.wind = floor(5 / far)]}
"""
SHOP = """
    params: {price: 4}
    state: {player: {coins: {type: whole, start: 10}, thanks: whole}}
    events: {paid: {fields: {player: player}}}
    procedures:
      pay:
        args: {who: player, amount: whole}
        if: who.coins >= amount
        do: [who.coins -= amount, emit paid(who), who.coins += 1]
      buy_two: {args: {who: player}, do: ["pay(who, price * 2)"]}
      refund: {args: {who: player}, do: who.coins += 1}
    commands:
      shop: {do: buy_two(player)}
    rules:
      thank: {when: paid, do: player.thanks += 1}
"""


@pytest.fixture
def ask(cli, make_pack, write):
    def run(pack, steps, question, *options):
        make_pack("game", pack)
        lines = "".join(f"  - {step.strip()}\n" for step in steps.split(";"))
        scenario = write("game/s.scenario.yaml", f"players: [ana, bo]\nsteps:\n{lines}")
        return cli("explain", scenario, question, *options)

    return run


@pytest.fixture
def day(write):
    return write("day.scenario.yaml", DAY)


def has_in_order(outcome, *pieces):
    assert outcome.status == 0, outcome.text
    rest = outcome.out
    for piece in pieces:
        assert piece in rest, f"{piece!r} is not in what is left of:\n{outcome.out}"
        rest = rest[rest.index(piece) + len(piece) :]
    return True


def test_a_clock_is_told_by_its_stretches_each_with_its_reason(cli, day):
    assert has_in_order(
        cli("explain", day, "world.day_clock"),
        "In 1h6m43s, it ran for 1m43s and stood still for 1h5m.",
        "49s in 2 stretches: one gain every 7s, and gained 7",
        "for 1h: at 13, stood still (nobody is playing)",
        "ana.online is false",
        "in the step ana.leave()",
        "for 7s: 12 → 13, one gain every 7s",
        "restarted, by rules.dawn",
        "restart world.day_clock\n",
        "for 54s: 6 → 12, one gain every 9s",
        "cavern_minute_length is 0.9s",
        "ana.place became deep_cavern, by commands.move",
        "for 5m: at 6, stood still (paused)",
        "world.paused became true, by commands.pause",
        "for 42s: 0 → 6",
    )


def test_the_stretches_fill_the_scenario_with_no_gap(cli, day):
    reasons = cli("explain", day, "clocks.day_clock", "--json").json["reasons"]
    assert [(r["starts"], r["ends"], r["runs"], r["stopped_by"]) for r in reversed(reasons[2:])] == [
        (0, 42_000, True, []),
        (42_000, 342_000, False, ["paused"]),
        (342_000, 396_000, True, []),
        (396_000, 403_000, True, []),
        (403_000, 4_003_000, False, ["nobody is playing"]),
    ]


def test_pushes_are_added_up_by_their_line(cli, day):
    assert has_in_order(
        cli("explain", day, "machine_minutes"),
        "world.machine_minutes is 1676",
        "1h: one gain every 54s, and gained 66",
        "pushed 13 times, 130 in all, by rules.machines_work_by_day",
        "pushed, 1480, by rules.run_machines",
    )


def test_a_follower_stands_still_with_its_leader(cli, day):
    assert has_in_order(
        cli("explain", day, "ana.minutes_played"),
        "for 1h: at 130, stood still (away)",
        "10 for each gain of world.day_clock (one gain every 9s)",
        "for 5m: at 60, stood still with world.day_clock (paused)",
    )


def test_a_field_leads_to_the_clock_that_moves_it_even_if_that_never_ran(cli, write):
    scenario = write("s.scenario.yaml", "players: [ana]\nsteps: [ana.join(), ana.pause(), wait 1m]")
    outcome = cli("explain", scenario, "world.time")
    assert has_in_order(
        outcome, "It started as 6:00 AM", "It goes by world.day_clock", "1m: stood still (paused)"
    )
    assert "goes by" not in cli("explain", scenario, "ana.money").out


def test_an_expression_sums_up_each_clock_that_it_reads(ask):
    outcome = ask(MILL, "wait 3s; world.wind = 0; wait 2s", "world.turns * 2")
    assert has_in_order(outcome, "is 6", "goes by world.turns", "2s: stood still (its speed is 0)")


def test_a_leaders_push_shows_and_one_that_was_undone_does_not(ask):
    outcome = ask(MILL, "ana.join(); wait 1s; ana.shove(5); ana.shove(0)", "world.sacks")
    assert outcome.status == 1
    assert "pushed with world.turns, 10, by commands.shove" in outcome.out
    assert "times" not in outcome.out


def test_a_clock_with_no_rate_says_so(ask):
    assert has_in_order(ask(MILL, "wait 1s; world.cranks += 2", "cranks"), "only rules move it", "pushed, 2")


def test_a_thing_is_not_mixed_up_with_an_earlier_one_of_its_id(ask):
    steps = "create sails['a']; wait 5s; remove sails['a']; wait 1s; create sails['a']; wait 2s"
    assert has_in_order(ask(MILL, steps, "sails['a'].wear"), "In 2s, it ran for 2s", "6s, for 2s: 0 → 2")


def test_many_stretches_are_cut_short_and_the_totals_are_not(ask):
    steps = "{for: n in 1..150, do: [world.wind = 1, wait 1s, world.wind = 0, wait 2s]}"
    assert has_in_order(ask(MILL, steps, "turns"), "5m in 150 stretches", "Before that: 292 more.")
    assert has_in_order(ask(MILL, steps, "turns", "--all"), "Before that: 100 more.")


@pytest.mark.parametrize(
    ("question", "words"),
    [("clocks.turn", "Did you mean `turns`?"), ("wear", 'as in `sails["ID"].wear`')],
)
def test_a_clock_that_is_badly_named_is_bad_input(ask, question, words):
    outcome = ask(MILL, "wait 1s", question)
    assert (outcome.status, words in outcome.err) == (2, True)


def test_a_write_in_a_procedure_has_its_own_line_and_each_call_that_led_there(ask):
    assert has_in_order(
        ask(SHOP, "ana.join(); ana.shop()", "ana.coins"),
        "2 → 3, by procedures.pay, for commands.shop",
        "who.coins += 1",
        "← called by procedures.buy_two: pay(who, price * 2)   →   pay(ana, 4 * 2)",
        "price is 4, a param",
        "← called by commands.shop: buy_two(player)   →   buy_two(ana)",
        "← in the step ana.shop()",
        "10 → 2, by procedures.pay, for commands.shop",
        "who.coins -= amount   →   who.coins -= 8",
    )


def test_a_chain_leads_through_an_emit_in_a_procedure(ask):
    assert has_in_order(
        ask(SHOP, "ana.join(); pay(ana, 1)", "ana.thanks"),
        "on paid(player: ana), emitted by procedures.pay, for the scenario",
        "called by the scenario: pay(ana, 1)",
        "in the step pay(ana, 1)",
    )


def test_a_procedure_is_told_by_its_calls(ask):
    steps = "ana.join(); ana.shop(); ana.shop()"
    assert has_in_order(
        ask(SHOP, steps, "pay"),
        "procedures.pay was called 2 times",
        "called by procedures.buy_two, for commands.shop",
        "who.coins >= amount is false   →   3 >= 8",
        "who.coins >= amount is true   →   10 >= 8",
    )
    assert has_in_order(ask(SHOP, steps, "procedures.refund"), "was never called", "Nothing calls it.")
    assert "Did you mean `pay`?" in ask(SHOP, steps, "procedures.pai").err


BODY = """
    state:
      world: {pooled: switch}
      player: {running: switch, stomach: {type: whole, start: 150}}
      pies: {each: pie}
    clocks:
      hours: {every: 10s}
      nights:
    meters:
      hunger:
        for: player in players
        start: 150
        min: 0
        max: player.stomach
        rate: if player.hunger < 30 then -1 else if player.running then -5 else -2.5
        per: 1m
        stops_if: {away: not player.online}
      oil: {start: 5, min: 0, rate: -2, follows: hours}
      wood: {start: 100, rate: -3, follows: nights}
      warmth: {for: pie in pies, min: 0, rate: -1, per: 1s}
    ownership:
      food: {of: [player.hunger], shared: world.pooled, split: copy, merge: max}
    commands:
      run: {do: player.running = true}
      eat: {do: player.hunger += 100}
"""


def test_a_meter_is_told_by_its_rates_writes_and_rests(ask):
    steps = "ana.join(); wait 10m; ana.eat(); ana.run(); wait 1h; ana.eat(); ana.leave(); wait 1m"
    assert has_in_order(
        ask(BODY, steps, "ana.hunger"),
        "ana.hunger is 100\n\n",
        "changed 2 times, +125 in all, by commands.eat",
        "for 1m: at 100, stood still (away)",
        "0 → 100, by commands.eat",
        "for 6m0.004s: at 0, rested at its min",
        "for 29m59.995s: about 29.99992 → 0, -1 every 1m",
        "ana.hunger is 359999/12000, or about 29.99992",
        "10m, for 24m0.001s: 150 → about 29.99992, -5 every 1m",
        "ana.running became true, by commands.run",
        "125 → 150 (its max), by commands.eat",
        "0s, for 10m: 150 → 125, -2.5 every 1m",
    )


def test_a_meter_that_follows_a_clock_comes_to_rest_at_a_gain(ask):
    assert has_in_order(
        ask(BODY, "wait 1m", "oil"),
        "30s, for 30s: at 0, rested at its min",
        "for 30s: 5 → 0, -2 for each gain of world.hours (one gain every 10s)",
    )


def test_pushes_of_a_meters_clock_are_added_up(ask):
    steps = "wait 1s; world.nights += 1; wait 1s; world.nights += 2; world.wood += 4"
    assert has_in_order(
        ask(BODY, steps, "wood"),
        "91 → 95, by the scenario",
        "for 2s: 100 → 91, -3 for each gain of world.nights (only rules move it)",
        "pushed with world.nights, -6, by the scenario",
    )


def test_a_bound_that_falls_takes_the_meter_with_it(ask):
    outcome = ask(BODY, "ana.join(); ana.stomach = 80; wait 2m", "ana.hunger")
    assert has_in_order(
        outcome, "80 → 75", "if 80 < 30", "150 → 80 (its max), by the engine", "the step ana.stomach = 80"
    )


def test_a_shared_meter_moves_at_the_rate_of_whoever_moves_it(ask):
    steps = "ana.join(); bo.join(); world.pooled = true; ana.leave(); bo.run(); wait 2m"
    assert has_in_order(ask(BODY, steps, "ana.hunger"), "150 → 140, -5 every 1m", "bo.running is true")


def test_a_things_meter_starts_where_it_was_created(ask):
    outcome = ask(BODY, "wait 5s; create pies['a'] with warmth = 8; wait 3s", "pies['a'].warmth")
    assert has_in_order(outcome, "In 3s, it ran for 3s", "5s, for 3s: 8 → 5, -1 every 1s")


def test_a_write_that_made_no_difference_is_not_given_as_the_cause(ask):
    pack = """
        state: {world: {wet: switch, steps: whole}}
        meters: {mud: {rate: (if world.wet then 2 else 1) + (if world.steps > 9 then 1 else 0), per: 1s}}
        commands: {splash: {do: [world.wet = true, world.steps += 1]}}
    """
    outcome = ask(pack, "ana.join(); wait 1s; ana.splash(); wait 1s", "mud")
    assert has_in_order(outcome, "+2 every 1s", "world.wet became true")


def test_a_users_param_comes_before_a_meter_of_its_name(ask):
    pack = "params: {oil: 3}\nmeters: {oil: {start: 1}}"
    assert has_in_order(ask(pack, "wait 1s", "oil"), "oil is 3, a param")
