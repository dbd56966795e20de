"""Small files that multiply the work of some part of the way from a file to the terminal."""

import pytest

pytestmark = pytest.mark.slow

LOAD, STEP, SCENARIO = "too much work to load", "too much work to do at once", "shorter pieces"
ENDING = "operations to write out"
COUNTER = "state: {world: {n: whole}}\n"
TICKING = "clocks: {c: {every: 1ms, fires: tick}}\nevents: {tick: {quiet: true}}\n"
LONG_TEXT = f"params: {{t: \"'{'x' * 9000}'\"}}\n"
MANY_EVENTS = """events: {e: {fields: {n: whole}, quiet: true}}
rules: {r: {when: started, for: i in 1..30000, do: emit e(i)}}"""
COLLIDING = "i * 2305843009213693951"
FOREVER = "{for: a in 1..99999, do: [{for: b in 1..99999, do: [%s]}]}"


def many(count, line, between=""):
    return between.join(line.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def wide_sum(term, count=400):
    return f"sum([{many(count, term, ', ')}])"


def heavy(name):
    """Formulas of which the last does 100,000 operations, with no loop."""
    return f"formulas:\n  part: {wide_sum('world.n')}\n  {name}: {wide_sum('part', 100)}\n"


def table(rows, columns, column="{default: 1}", cells=""):
    lines = many(columns, f"      c#: {column}\n"), many(rows, f"      r#: {cells}\n")
    return "tables:\n  ts:\n    each: t\n    columns:\n{}    rows:\n{}".format(*lines)


# The pack, the scenario's steps, the exit status and the words that it has to say.
CASES = {
    "rows times columns": (table(20_000, 5_000), [], 2, LOAD),
    "a long default in many rows": (
        table(20_000, 1, "{type: list of whole, default: 1..99999}"),
        [],
        2,
        LOAD,
    ),
    "cells with many denominators": (table(8_000, 1, "number", "{c0: 1/100000000000@}"), [], 0, "Played"),
    "one long expression under many aliases": (
        f"{COUNTER}formulas:\n  f: &f {wide_sum('world.n')}\n" + many(9_000, "  f#: *f\n"),
        [],
        2,
        LOAD,
    ),
    "one long rule on many events": (
        COUNTER
        + "events:\n"
        + many(3_000, "  e#:\n")
        + f"rules:\n  r:\n    when: [{many(3_000, 'e#', ', ')}]\n    do: world.n = {wide_sum('world.n')}",
        [],
        2,
        LOAD,
    ),
    "a long formula used many times": (
        f"{COUNTER}formulas:\n  f: count([{many(900, 'world.n', ', ')}])\n" + many(3_000, "  f#: f\n"),
        [],
        0,
        "Played",
    ),
    "a short formula that could be inlined many times": (
        f"{COUNTER}formulas:\n  f: count([{many(18, 'world.n + #', ', ')}])\n"
        + many(500, f"  f#: '[{many(100, 'f', ', ')}]'\n"),
        [],
        0,
        "Played",
    ),
    "choices inside formulas inside choices": (
        f"{COUNTER}formulas:\n  f0: world.n\n" + many(39, f"  f@: {'if world.n > 0 then 1 else ' * 8}f#\n"),
        ["expect f39 == 0"],
        0,
        "Played",
    ),
    "a long curve used many times": (
        f"{COUNTER}curves: {{c: {{points: [{many(100, '[#, #]', ', ')}]}}}}\nformulas:\n"
        + many(5_000, "  f#: c(world.n)\n"),
        [],
        2,
        LOAD,
    ),
    "chains inside chains": (
        COUNTER + "formulas:\n  f: " + "if 0 < (" * 18 + "world.n" + ") < 9 then 1 else 0" * 18,
        [],
        0,
        "Played",
    ),
    "many names in one rule": (
        "rules:\n  r:\n    when: started\n    do:\n" + many(50_000, "      - let x# = 1\n"),
        [],
        2,
        LOAD,
    ),
    "many guards on many commands": (
        "guards:\n"
        + many(5_000, "  g#: {that: true, else: No.}\n")
        + "commands:\n"
        + many(20_000, "  c#:\n"),
        [],
        2,
        LOAD,
    ),
    "many rules at the end of a long line": (
        "rules:\n  r0: {when: started, do: checkpoint}\n"
        + many(500, "  r@: {after: r#, do: checkpoint}\n")
        + many(9_000, "  s#: {after: r500, do: checkpoint}\n"),
        [],
        2,
        LOAD,
    ),
    "a long line of clocks": (
        "clocks:\n  c0: {every: 1s}\n" + many(1_200, "  c@: {follows: c#}\n"),
        [],
        2,
        "more than 100 deep",
    ),
    "many words that are looked for among many names": (
        "params:\n" + many(20_000, "  p#: this and that#\n"),
        [],
        2,
        LOAD,
    ),
    "many params that share one long list": (
        "params:\n  long: 1..99999\n" + many(5_000, "  p#: long\n"),
        [],
        2,
        LOAD,
    ),
    "small multiples without end": (
        COUNTER
        + "rules:\n  r:\n    when: started\n    do:\n      - let x0 = world.n + 1\n"
        + many(900, "      - let x@ = x# * 999999\n")
        + '      - let shown = "{x900}"',
        [],
        1,
        "100 digits",
    ),
    "a long heading": (
        LONG_TEXT + COUNTER + 'view: {heading: "{world.n}' + "{t}" * 10 + '"}',
        ["{for: i in 1..50000, do: [world.n += 1]}"],
        1,
        SCENARIO,
    ),
    "a heavy stamp": (COUNTER + heavy("f") + 'view: {stamp: "{f}"}', [FOREVER % "wait 0s"], 1, SCENARIO),
    "a heavy expectation": (COUNTER + heavy("f"), [FOREVER % "expect f == 0"], 1, SCENARIO),
    "a heavy invariant": (
        COUNTER + TICKING + heavy("f") + "invariants: {i: f == 0 * world.c}",
        ["wait 1h"],
        1,
        SCENARIO,
    ),
    "a heavy guard": (
        COUNTER + heavy("f") + "commands: {c: }\nguards: {g: {that: f == 0, else: No.}}",
        ["ana.join()", FOREVER % "ana.c()"],
        1,
        SCENARIO,
    ),
    "a heavy guard that refuses": (
        COUNTER + heavy("f") + "commands: {c: }\nguards: {g: {that: f > 0, else: No.}}",
        ["ana.join()", FOREVER % "refuse ana.c()"],
        1,
        SCENARIO,
    ),
    "a heavy ownership row": (
        "state: {world: {n: whole}, boats: {}}\n"
        + heavy("f")
        + "ownership: {o: {of: [boats], shared: f > 0}}\n"
        "rules: {r: {when: started, for: i in 1..99999, do: world.n = i}}",
        [],
        1,
        STEP,
    ),
    "loops with nothing in them": ("", [FOREVER % "{for: c in 1..0, do: [expect true]}"], 1, SCENARIO),
    "loops over long lists": (
        "params: {long: 1..99999}",
        ["{for: a in 1..99999, do: [{for: 'b in [long]', do: [{for: c in 1..0, do: [wait 0s]}]}]}"],
        1,
        SCENARIO,
    ),
    "many idle rules at each step": (
        COUNTER + TICKING + "rules:\n" + many(2_000, "  r#: {whenever: world.n > #, do: checkpoint}\n"),
        ["wait 1h"],
        1,
        SCENARIO,
    ),
    "many rules that hear of each write": (
        COUNTER
        + "rules:\n  r: {when: started, for: i in 1..99999, do: [world.n = 0, world.n = 0]}\n"
        + many(2_000, "  r#: {whenever: world.n > #, do: checkpoint}\n"),
        [],
        1,
        STEP,
    ),
    "copies of all things": (
        "state: {boats: {}}\nrules:\n  a: {when: started, for: i in 1..50000, do: create boats}\n"
        "  b: {when: started, for: i in 1..99999, do: let all = boats}",
        [],
        1,
        STEP,
    ),
    "numbers that share a hash": (
        "",
        [f"expect count(unique({COLLIDING} for i in 1..90000)) == 90000"],
        0,
        "Played",
    ),
    "fractions that share a hash": (
        "",
        [f"expect count(unique({COLLIDING} / count(1..11) for i in 1..20000)) == 20000"],
        0,
        "Played",
    ),
    "events that share a hash": (
        MANY_EVENTS,
        ["expect count(unique(log.e)) == 30000 and count(log.e - log.e) == 0"],
        0,
        "Played",
    ),
    "a search among events": (
        MANY_EVENTS,
        ["expect all(e in log.e for e in log.e)"],
        1,
        STEP,
    ),
    "a search among fractions": (
        "",
        [
            "let xs = 1 / i for i in 1..20000",
            "expect all(x in xs for x in xs)",
            FOREVER % "expect 1/20000 in xs",
        ],
        1,
        "too much work",
    ),
    "sorting fractions": (
        "",
        [
            "let xs = (i * 7919 mod 20011) / i for i in 1..20000",
            FOREVER % "expect count(x for x in xs sorted by x) > 0",
        ],
        1,
        SCENARIO,
    ),
    "keys that share a hash": (
        "",
        [f"'expect count({{{COLLIDING}: 1 for i in 1..90000}}) > 0'"],
        1,
        "a multiple of",
    ),
    "subjects that share a hash": (
        f"params: {{ns: {{type: list of whole, value: {COLLIDING} for i in 1..90000}}}}\n"
        "rules: {r: {for: i in ns, whenever: true, do: checkpoint}}",
        [],
        1,
        "a multiple of",
    ),
    "weights with many denominators": (
        COUNTER,
        ["'world.n = pick({i: 1 / (i + 10000000000) for i in 1..50000})'"],
        1,
        "100 digits",
    ),
    "a clock whose rate is ever new": (
        "events: {tick: {quiet: true}}\nclocks:\n  c: {every: 1ms, fires: tick}\n"
        "  d: {every: 1s, speed: 1 / (world.c + 10000000000)}",
        ["wait 20s"],
        0,
        "Played",
    ),
    "one long start value in many things": (
        "state: {boats: {cargo: {start: 1..99999}}}\n"
        "rules: {r: {when: started, for: i in 1..9999, do: create boats}}",
        [],
        1,
        STEP,
    ),
    "an ending of many long lists": (
        "state: {boats: {cargo: list of whole}}",
        ["{for: i in 1..30, do: [create boats with cargo = 1..99999]}"],
        1,
        ENDING,
    ),
    "an ending of many fields": (
        "state:\n  boats:\n" + many(100, "    f#: {start: 1}\n"),
        ["{for: i in 1..50000, do: [create boats]}"],
        1,
        ENDING,
    ),
    # As large as someone might really write, or export from a spreadsheet.
    "a table of 5,000 rows": (
        table(5_000, 12, "whole", "{" + ", ".join(f"c{c}: @" for c in range(12)) + "}"),
        [],
        0,
        "Played",
    ),
    "2,000 rules": (
        COUNTER + "rules:\n" + many(2_000, "  r#: {when: joined, if: world.n >= #, do: world.n += 1}\n"),
        ["ana.join()", "expect world.n == 2000"],
        0,
        "Played",
    ),
    "3,000 steps": (COUNTER, many(3_000, "world.n += #", "|").split("|"), 0, "Played"),
    "a map of 50,000 numbers": ("", ["'expect count({i: i for i in 1..50000}) == 50000'"], 0, "Played"),
    "50,000 things": (
        "state: {boats: {size: {start: 1}, name: text}}",
        ["{for: i in 1..50000, do: [create boats]}"],
        0,
        "Played",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_there_is_a_result_or_a_clear_refusal(played, case):
    played(*CASES[case])


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ("rules: {r: {when: started, do: [world.n += 1]}}", "rules: {r: {do: [inherited, inherited]}}"),
        (
            "rules: {r: {when: started, do: [world.n += 1]}}",
            "rules: {r: {do: [{if: true, do: inherited, else: inherited}]}}",
        ),
        ("formulas: {f: world.n}", "formulas: {f: inherited + inherited}"),
        ("params: {p: 1}", "params: {p: inherited * inherited}"),
        ("events: {e: {message: Hello.}}", "events: {e: {message: '{inherited}{inherited}'}}"),
    ],
    ids=["lines", "blocks", "a formula", "a param", "a message"],
)
def test_each_pack_doubles_what_it_inherits(make_pack, capped, base, change):
    make_pack("p0", COUNTER + base)
    for number in range(1, 30):
        make_pack(f"p{number}", f"change: {{{change}}}", extends=[f"p{number - 1}"])
    capped(2, LOAD, "check", "p29")


def test_many_large_files(make_pack, write, capped):
    make_pack("greedy")
    for number in range(30):
        write(f"greedy/{number}.yaml", f"tables: {{t{number}: {{rows: [{many(150_000, 'r#', ', ')}]}}}}")
    capped(2, LOAD, "check", "greedy")


@pytest.mark.parametrize(("rows", "status", "words"), [(150, 0, "r149"), (1_500, 2, "too many to list")])
def test_showing_a_wide_table(make_pack, capped, rows, status, words):
    capped(status, words, "show", "--pack", make_pack("wide", table(rows, 1_000)))
