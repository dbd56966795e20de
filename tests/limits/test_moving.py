"""Meters, conditions on what moves, procedures and powers, in packs that are too large or too clumsy."""

import pytest

from .test_work import COUNTER, LOAD, SCENARIO, STEP, many

pytestmark = pytest.mark.slow

CHATTER, PLAYED = "keeps changing a millisecond after", "Played"
YEARS = ["wait 3650d"]
RISING = "meters:\n  m: {rate: 1, per: 1s}\n"
BOATS = "state: {world: {n: whole}, boats: {each: boat}}\n"


def whenever(condition, do="world.n += 1"):
    return f"rules:\n  r:\n    whenever: {condition}\n    do: {do}\n"


def fleet(count, rate="1", more=""):
    meters = f"meters:\n  m: {{for: boat in boats, rate: '{rate}', per: 1s{more}}}\n"
    return BOATS + meters + f"rules:\n  launch: {{when: started, for: i in 1..{count}, do: create boats}}\n"


# The pack, the scenario's steps, the exit status and the words that it has to say.
CASES = {
    # Rates that chase.
    "a rate that chases a threshold": (
        "meters: {m: {rate: if world.m < 30 then 1 else -1, per: 1s}}",
        YEARS,
        1,
        CHATTER,
    ),
    "a rate that creeps up and is thrown back": (
        "meters: {m: {rate: if world.m < 30 then 1 else -50, per: 1s}}",
        YEARS,
        1,
        CHATTER,
    ),
    "two rates that chase each other": (
        "meters:\n  a: {rate: if world.a < world.b then 3 else 1, per: 1s}\n"
        "  b: {start: 9, rate: if world.a < world.b then 1 else 2, per: 1s}",
        YEARS,
        1,
        CHATTER,
    ),
    "two rates that circle a point": (
        "meters:\n  a: {rate: if world.b < 5 then 1 else -1, per: 1s}\n"
        "  b: {rate: if world.a < 5 then -1 else 1, per: 1s}",
        YEARS,
        1,
        SCENARIO,
    ),
    "a meter that stops whenever it is ahead": (
        "meters:\n  a: {rate: 2, per: 1s, stops_if: {ahead: world.a > world.b}}\n  b: {rate: 1, per: 1s}",
        YEARS,
        1,
        CHATTER,
    ),
    "a clock that stops whenever it is ahead": (
        RISING + "clocks: {c: {every: 1ms, stops_if: {ahead: world.c > world.m * 500}}}",
        YEARS,
        1,
        "chasing a threshold",
    ),
    "a rate that chases while waiting until": (
        "meters: {m: {rate: if world.m < 30 then 1 else -1, per: 1s}}",
        ["wait until world.m > 31"],
        1,
        CHATTER,
    ),
    "a thousand rates that chase": (
        fleet(1_000, "if boat.m < 3 then 1 else -1"),
        YEARS,
        1,
        "chasing a threshold",
    ),
    "a row that can never settle": (
        "meters: {m: {for: p in players, rate: 1, per: 1s}}\n"
        "ownership: {o: {of: [player.m], shared: 'any(p.m > 3 for p in players)', split: '9', merge: '0'}}",
        ["ana.join()", *YEARS],
        1,
        f"ownership.o failed. This is {STEP}",
    ),
    "bounds that read each other": (
        "meters: {a: {max: floor(world.b)}, b: {max: floor(world.a)}}",
        [],
        2,
        "circle",
    ),
    "a meter that stops if it is stopped": (
        "meters: {m: {rate: 1, per: 1s, stops_if: {still: count(stopped(world.m)) == 0}}}",
        [],
        2,
        "circle",
    ),
    "bounds that cross in play": (
        "meters: {m: {min: floor(now / 1s), max: 5}}",
        YEARS,
        1,
        "meters.m failed. A meter's `min` cannot be above",
    ),
    # Conditions that turn too often, or never.
    "a condition that turns every millisecond": (COUNTER + whenever("now mod 2ms == 0s"), YEARS, 1, SCENARIO),
    "a rate whose denominator is ever new": (
        "meters: {m: {rate: 1 / (floor(now / 10ms) + 10000000000), per: 1s}}",
        ["wait 20s", "expect world.m * world.m < 1"],
        0,
        PLAYED,
    ),
    "a condition that always nearly turns": (COUNTER + whenever("now mod 2ms > 5ms"), YEARS, 1, SCENARIO),
    "waiting until what never comes": (RISING, ["wait until world.m < 0"], 1, "never"),
    "waiting until what always nearly comes": (RISING, ["wait until world.m mod 1 > 2"], 1, "never came"),
    "a heavy condition that turns often": (
        COUNTER + RISING + whenever("sum(floor(world.m * i) for i in 1..500) mod 2 == 1"),
        YEARS,
        1,
        SCENARIO,
    ),
    "a sum of many stairs": (
        COUNTER + RISING + whenever("sum(floor(world.m / i) for i in 1..99999) > 5"),
        [],
        1,
        STEP,
    ),
    "a rule that refills what it watches": (
        COUNTER + RISING + whenever("world.m > 0", "world.m = 0"),
        YEARS,
        1,
        SCENARIO,
    ),
    "a product of two meters": (
        COUNTER + RISING + whenever("world.m * world.m > 9"),
        [],
        2,
        "no straight line",
    ),
    "a meter that grows by itself": ("meters: {m: {rate: world.m, per: 1s}}", [], 2, "every millisecond"),
    "a meter that doubles": (
        "meters: {m: {start: 1, rate: floor(world.m), per: 1s}}",
        YEARS,
        1,
        CHATTER,
    ),
    "a meter that outgrows a number": (
        "meters: {m: {rate: 999999999999999999999999, per: 1ms}}",
        [*YEARS, "expect world.m > 0"],
        0,
        PLAYED,
    ),
    "a turn that is aeons away": (
        COUNTER + "meters: {m: {rate: 1 / 10^90, per: 1d}}\n" + whenever("world.m > 10^20"),
        ["wait until world.n > 0"],
        1,
        "never comes",
    ),
    "a turn that is too far for a float": (
        COUNTER + RISING + whenever("world.m > 10^400"),
        YEARS,
        0,
        PLAYED,
    ),
    # Long chains.
    "a long chain of rates": (
        RISING.replace("m:", "m0:") + many(500, "  m@: {rate: if world.m# > 1 then 1 else 0, per: 1s}\n"),
        ["wait until world.m500 > 1"],
        0,
        PLAYED,
    ),
    "a long chain of bounds": (
        RISING.replace("m:", "m0:") + many(1_200, "  m@: {rate: 1, per: 1s, max: floor(world.m#)}\n"),
        [],
        2,
        "more than 40 deep",
    ),
    "bounds that double": (
        RISING.replace("m:", "m0:") + many(35, "  m@: {max: floor(world.m# + world.m#)}\n"),
        [],
        2,
        STEP,
    ),
    "a meter at the end of a long line of clocks": (
        COUNTER
        + "clocks:\n  c0: {every: 1ms}\n"
        + many(99, "  c@: {follows: c#, speed: 0.99}\n")
        + "meters: {m: {rate: 1, follows: c99}}\n"
        + whenever("world.m > 1000"),
        [*YEARS, "expect world.n == 1"],
        0,
        PLAYED,
    ),
    "a long chain of formulas that move": (
        COUNTER
        + RISING
        + "formulas:\n  f0: world.m\n"
        + many(38, "  f@: floor(f# * 1.1)\n")
        + whenever("f38 > 99"),
        [*YEARS, "expect world.n == 1"],
        0,
        PLAYED,
    ),
    "stairs upon stairs": (
        COUNTER
        + RISING
        + "formulas:\n  f0: world.m\n"
        + many(38, f"  f@: {'floor(' * 25}f#{' * 1.001)' * 25}\n")
        + whenever("f38 > 99"),
        [*YEARS, "expect world.n == 1"],
        1,
        SCENARIO,
    ),
    "stairs that double": (
        COUNTER
        + RISING
        + "formulas:\n  g: {args: {x: number}, is: floor(x / 2) + floor(x / 3)}\n  f0: world.m\n"
        + many(35, "  f@: g(f#)\n")
        + whenever("f35 > 99"),
        [],
        1,
        STEP,
    ),
    "many conditions on one long formula": (
        COUNTER
        + RISING
        + f"formulas:\n  f: sum([{many(400, 'world.m', ', ')}])\nrules:\n"
        + many(3_000, "  r#: {whenever: f > #, do: world.n += 1}\n"),
        [],
        2,
        LOAD,
    ),
    "many meters on many things": (
        fleet(5_000).replace(
            "meters:\n", "meters:\n" + many(300, "  m#: {for: b in boats, rate: 1, per: 1s}\n")
        ),
        [],
        1,
        STEP,
    ),
    "every thing against every other": (
        fleet(2_000) + "  r: {for: a in boats, whenever: 'any(b.m > a.m for b in boats)', do: world.n += 1}",
        [],
        1,
        STEP,
    ),
    "nested loops that write a meter": (
        RISING + "rules: {r: {when: started, for: a in 1..99999, do: {for: b in 1..99, do: world.m += 1}}}",
        [],
        1,
        STEP,
    ),
    "nested loops that read a meter": (
        COUNTER + RISING,
        ["expect count(1 for a in 1..99999 if any(world.m > a + b for b in 1..99)) == 0"],
        1,
        STEP,
    ),
    # Procedures.
    "a procedure that runs itself": ("procedures: {p: {do: q()}, q: {do: p()}}", [], 2, "circle"),
    "a long chain of procedures": (
        COUNTER + "procedures:\n" + many(3_000, "  p#: {do: p@()}\n") + "  p3000: {do: world.n += 1}",
        [],
        2,
        "one inside another",
    ),
    "procedures that double": (
        COUNTER + "procedures:\n  p0: {do: world.n += 1}\n" + many(38, "  p@: {do: [p#(), p#()]}\n"),
        ["p38()"],
        2,
        "too much work",
    ),
    "loops inside procedures inside loops": (
        COUNTER + "procedures:\n  p0: {do: world.n += 1}\n" + many(30, "  p@: {for: i in 1..9, do: p#()}\n"),
        ["p30()"],
        1,
        STEP,
    ),
    "a procedure that emits what runs it": (
        "events: {e: {}}\nprocedures: {p: {do: emit e()}}\nrules: {r: {when: e, do: p()}}",
        ["p()"],
        1,
        "100 deep",
    ),
    # Powers.
    "a tower of powers at load": ("params: {p: 9^(9^(9^9))}", [], 2, "1,000 digits"),
    "a huge power in play": (COUNTER, ["world.n = floor(1.0001^(world.n + 10^20))"], 1, "1,000 digits"),
    "a huge power of one": (COUNTER, ["expect (world.n - 1)^(world.n + 10^900) == 1"], 0, PLAYED),
    "a huge product": ("", ["expect product(1..99999) > 0"], 1, STEP),
    "many long powers": (
        "",
        ["expect all(all(floor((1 + 1 / (a + 6))^(150 + b mod 9)) > 0 for a in 1..999) for b in 1..9999)"],
        1,
        STEP,
    ),
    "sums of long powers": (
        COUNTER,
        ["{for: i in 1..99999, do: ['expect sum(1.15^(400 + a mod 9 + world.n) for a in 1..999) > 0']}"],
        1,
        SCENARIO,
    ),
    "a long power as a rate": (
        COUNTER + "meters: {m: {rate: 1.15^(world.n + 400), per: 1s}}",
        YEARS,
        0,
        PLAYED,
    ),
    # As large as someone might really write.
    "10,000 things that each run out": (
        fleet(10_000, "-1", ", start: 60, min: 0")
        + "  r: {for: b in boats, whenever: b.m == 0, do: world.n += 1}",
        [*YEARS, "expect world.n == 10000"],
        0,
        PLAYED,
    ),
    "a rule for every real morning of ten years": (
        COUNTER + whenever("real.hour == 8"),
        [*YEARS, "expect world.n == 3650"],
        0,
        PLAYED,
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_there_is_a_result_or_a_clear_refusal(played, case):
    played(*CASES[case])
