"""Files that ask too much. Each is played by a process that is capped in memory and in processor time."""

import pytest

pytestmark = pytest.mark.slow


def chain(line, count):
    return "".join(line.format(n=n, before=n - 1) for n in range(1, count))


def at_start(effects, state="n: whole"):
    rule = f"rules:\n  r:\n    when: started\n    do:\n{effects}"
    return f"state: {{world: {{{state}}}, boats: {{each: boat}}}}\n{rule}"


def each_tick(effect, state, every="1s"):
    return (
        f"state:\n  boats: {{each: boat}}\n  world:\n    {state}\n"
        f"clocks: {{c: {{every: {every}, fires: tick}}}}\n"
        f"events: {{tick: {{quiet: true}}}}\nrules:\n  r:\n    when: tick\n    do: {effect}\n"
    )


ALIASES = "params:\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n" + chain(
    "  a{n}: &a{n} [" + "*a{before}, " * 9 + "]\n", 12
)
BIG_LOOPS = "{for: a in 1..99999, do: {for: b in 1..99999, do: %s}}"
LONG_WAIT = ["wait 3650d"]

# The pack, the scenario's steps, the exit status and the words that name the limit.
CASES = {
    "a large file": ("#" * 3_000_000, [], 2, "larger than 2,000,000 bytes"),
    "deep YAML": ("params: " + "[" * 100_000, [], 2, "nested more than 40 deep"),
    "aliases that multiply": (ALIASES, [], 2, "more than 200,000 values"),
    "a long expression": (f"params: {{a: {'1 + ' * 5000}1}}", [], 2, "longer than 10,000 characters"),
    "a sum of a thousand terms": (f"params: {{a: {'1 + ' * 1000}1}}", [], 2, "more than 60 levels"),
    "deep brackets": (f"params: {{a: {'-(' * 3000}1{')' * 3000}}}", [], 2, "more than 60 levels"),
    "a long number": (f"params: {{a: {'9' * 9000}}}", [], 2, "24 digits"),
    "squarings at load": (
        "formulas:\n  f0: 99\n" + chain("  f{n}: f{before} * f{before}\n", 30),
        [],
        2,
        "100 digits",
    ),
    "squarings in play": (
        at_start("      - let x0 = world.n + 99\n" + chain("      - let x{n} = x{before} * x{before}\n", 30)),
        [],
        1,
        "100 digits",
    ),
    "formulas that double": (
        "state: {world: {n: whole}}\nformulas:\n  f0: world.n\n"
        + chain("  f{n}: f{before} + f{before}\n", 39),
        [],
        2,
        "too much work",
    ),
    "a long chain of formulas": (
        "state: {world: {n: whole}}\nformulas:\n"
        + chain("  f{before}: f{n} + 1\n", 3000)
        + "  f2999: world.n",
        [],
        2,
        "one inside another",
    ),
    "params that double": (
        "params:\n  p0: [1]\n" + chain("  p{n}: {{type: list of whole, value: p{before} + p{before}}}\n", 40),
        [],
        2,
        "100,000 entries",
    ),
    "many heavy constants": (
        "formulas:\n" + chain("  f{n}: sum(sum(a + b for a in 1..2000) for b in 1..2000)\n", 200),
        [],
        2,
        "too much work",
    ),
    "lists inside lists": (
        at_start(
            "      - let x0 = 1..1000\n"
            + chain("      - let x{n} = [x{before}, x{before}]\n", 40)
            + '      - world.t = "{x39}"',
            "t: text",
        ),
        [],
        1,
        "too much work",
    ),
    "a long range": (at_start("      - world.n = count(1..999999999)"), [], 1, "longer than 100,000"),
    "nested loops that add": (at_start("      " + BIG_LOOPS % "world.n += 1"), [], 1, "too much work"),
    "nested loops of fractions": (
        at_start("      " + BIG_LOOPS % "world.n = a / b", "n: number"),
        [],
        1,
        "too much work",
    ),
    "nested loops of chance": (
        at_start("      " + BIG_LOOPS % "world.n = chance(50%)", "n: switch"),
        [],
        1,
        "too much work",
    ),
    "nested loops that create": (at_start("      " + BIG_LOOPS % "create boats"), [], 1, "too much work"),
    "nested loops that emit": (
        "events: {e: {}}\n" + at_start("      " + BIG_LOOPS % "emit e()"),
        [],
        1,
        "too much work",
    ),
    "removing things that are named everywhere": (
        "state: {boats: {each: boat, tow: boat or none}}\nrules:\n  r:\n    when: started\n    do:\n"
        "      - {for: n in 1..50000, do: create boats}\n      - {for: boat in boats, do: remove boat}",
        [],
        1,
        "too much work",
    ),
    "an event that emits itself": (
        "events: {e: {}}\nrules: {a: {when: started, do: emit e()}, b: {when: e, do: [emit e(), emit e()]}}",
        [],
        1,
        "100 deep",
    ),
    "a clock that winds itself": (
        each_tick("world.c += 2", "n: whole"),
        LONG_WAIT,
        1,
        "Events led to more events",
    ),
    "a huge gain on a clock": (
        each_tick("world.n += 1", "n: whole"),
        ["world.c += 999999999999"],
        1,
        "in one step",
    ),
    "a whenever that looks at all for each": (
        "state: {boats: {each: boat, wet: switch}}\n"
        "rules:\n  a: {when: started, for: n in 1..60000, do: create boats}\n"
        "  b: {for: boat in boats, whenever: not boat.wet and count(boats) > 1, do: boat.wet = true}",
        [],
        1,
        "too much work",
    ),
    "a number that doubles": (each_tick("world.n *= 2", "n: {start: 1}"), LONG_WAIT, 1, "24 digits"),
    "a fraction that halves": (
        each_tick("world.n = world.n / 3", "n: {start: 0.5}"),
        LONG_WAIT,
        1,
        "100 digits",
    ),
    "a text that doubles": (
        each_tick('world.t = "{world.t}{world.t}"', "t: {start: ab}"),
        LONG_WAIT,
        1,
        "100,000 char",
    ),
    "a list that doubles": (
        each_tick("world.l += world.l", "l: {start: [1]}"),
        LONG_WAIT,
        1,
        "100,000 entries",
    ),
    "things that double": (
        each_tick("{for: n in 0..count(boats), do: create boats}", "n: whole"),
        LONG_WAIT,
        1,
        "100,000",
    ),
    "a clock of a millisecond": (each_tick("world.n += 1", "n: whole", "1ms"), LONG_WAIT, 1, "steps"),
    "heavy work at every tick": (
        each_tick("world.n = sum(a for a in 1..99999)", "n: whole", "1ms"),
        LONG_WAIT,
        1,
        "shorter pieces",
    ),
    "heavy work while waiting until": (
        each_tick("world.n = sum(a for a in 1..99999)", "n: whole", "1ms"),
        ["wait until world.n < 0"],
        1,
        "never came",
    ),
    "long messages at every tick": (
        each_tick("world.n += 1", f"n: whole\n    t: {{start: {'a' * 9000}}}", "1ms").replace(
            "quiet: true", 'message: "{world.n}' + "{world.t}" * 10 + '"'
        ),
        LONG_WAIT,
        1,
        "shorter pieces",
    ),
    "long texts in many things": (
        each_tick(
            """{for: n in 1..99, do: 'create boats with t = "{n}{world.t}{world.t}"'}""",
            f"t: {{start: {'a' * 9000}}}",
            "1ms",
        ).replace("each: boat", "each: boat, t: text"),
        LONG_WAIT,
        1,
        "shorter pieces",
    ),
    "nested loops in a scenario": (
        "state: {world: {n: whole}}",
        ["{for: a in 1..99999, do: [{for: b in 1..99999, do: [world.n += 1]}]}"],
        1,
        "A scenario may",
    ),
    "long waits in a loop": (
        each_tick("world.n += 1", "n: whole", "1ms"),
        ["{for: a in 1..99999, do: [wait 60s]}"],
        1,
        "A scenario may",
    ),
    "an event that holds the one before": (
        each_tick("emit link(world.last)", "last: link or none").replace(
            "events: {", "events: {link: {fields: {before: link or none}}, "
        )
        + "  keep: {when: link, do: world.last = event}",
        LONG_WAIT,
        1,
        "inside one another",
    ),
    "one long list in many things": (
        at_start(
            "      - let long = 1..99999\n      - {for: n in long, do: create boats with cargo = long}"
        ).replace("each: boat", "each: boat, cargo: list of whole"),
        [],
        1,
        "too much work",
    ),
    "thousands of mistakes": ("params:\n" + chain("  p{n}: nam_{n}\n", 20_000), [], 2, "more mistakes"),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit_the_refusal_is_quick_and_clear(make_pack, write, capped, case):
    pack, steps, status, words = CASES[case]
    make_pack("greedy", pack)
    write(
        "greedy/play.scenario.yaml", "steps:\n" + "".join(f"  - {step}\n" for step in steps or ["wait 1ms"])
    )
    capped(status, words, "run", "greedy/play.scenario.yaml")
