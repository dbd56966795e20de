"""Each limit of a running world stops a build at the same spot and in the same words as Python."""

import pytest

from .twins import Script, under

# A loop pays before it starts, so `burn` uses up work in no time.
BASE = """
    state:
      world: {n: whole, x: {start: 0.5}, words: {start: a𝄞}, numbers: {start: [1]}, last: link or none}
      boats: {each: boat}
    events: {tick: {quiet: true}, link: {fields: {before: link or none}}}
    formulas:
      burn:
        args: {turns: whole}
        is: count(1 for a in 1..turns if any(b > -a for b in 1..(world.n * 0 + 99999)))
"""
STEP = "too much work to do at once"


def command(*lines):
    return "commands:\n  go:\n    do:\n" + "".join(f"      - {line}\n" for line in lines)


def each_tick(line, every="1s"):
    return f"clocks: {{c: {{every: {every}, fires: tick}}}}\nrules:\n  r:\n    when: tick\n    do: {line}\n"


# The rules that go on top, and the words that name the limit.
CASES = {
    "a stored number": (each_tick("world.n = world.n * -7 + 1"), "24 digits"),
    "a stored fraction": (each_tick("world.x = world.x / 3"), "100 digits"),
    "a product": (
        command("let x0 = world.n + 99", *(f"let x{n + 1} = x{n} * x{n}" for n in range(9))),
        "100 digits",
    ),
    "a power": (command("world.n = floor(1.0001^(world.n + 10^20))"), "1,000 digits"),
    "a long product": (command("world.n = product(1..(world.n + 999)) mod 7"), "1,000 digits"),
    "a long power that is kept": (command("world.x = 1.07^(world.n + 200)"), "Round it first"),
    "weights": (
        command("'world.n = pick({i: 1 / (i + world.n + 10000000000) for i in 1..50})'"),
        "100 digits",
    ),
    "a text": (each_tick('world.words = "{world.words}{world.words}"'), "100,000 characters"),
    "an id": (
        each_tick('[\'world.words = "{world.words}𝄞"\', "create boats[world.words]"]'),
        "200 characters",
    ),
    "a list": (each_tick("world.numbers += world.numbers"), "100,000 entries"),
    "a range": (command("world.n = count(world.n..100000)"), "longer than 100,000"),
    "keys that share a hash": (
        command("'world.n = count({i * 2305843009213693951 - 3: 1 for i in world.n..11})'"),
        "a multiple of",
    ),
    "values inside one another": (
        each_tick("emit link(world.last)") + "  keep: {when: link, do: world.last = event}",
        "inside one another",
    ),
    "things": (each_tick("{for: i in 1..50001, do: create boats}"), "at most 500,000"),
    "a step": (command("world.n = 1", "world.n = burn(9999)"), STEP),
    "a chain of events": (
        command("world.x = burn(20)", "world.c += 99999999") + "clocks: {c: {every: 1d, fires: tick}}",
        "work in one step",
    ),
    "a forecast": (
        command("world.n = 1") + "meters: {m: {rate: 1, per: 1s}}\n"
        "rules: {r: {whenever: world.n > 0 and burn(20) < sum(world.m for i in 1..9999), do: world.n = 0}}",
        STEP,
    ),
    "a rate that chases": ("meters: {m: {rate: if world.m < 30 then 1 else -1, per: 1s}}", "keeps changing"),
    "the bounds of a merge": (
        "state: {player: {coins: {type: whole, max: 5}}}\n"
        "ownership: {o: {of: [player.coins], shared: now > 1s, split: copy, merge: sum(amounts) + 6}}",
        "must be at most 5",
    ),
    "bounds that cross": ("meters: {m: {min: floor(now / 1s), max: 5}}", "cannot be above"),
    "events that lead to events": (each_tick("emit tick()"), "100 deep"),
    "a clock that winds itself": (each_tick("world.c += 1"), "100 deep"),
    "a rule that sets itself off": (
        command("world.n = 1") + "rules:\n  up: {whenever: world.n == 1, do: world.n = 2}\n"
        "  down: {whenever: world.n == 2, do: world.n = 1}",
        "times",
    ),
    "keys that come to share a hash": (
        each_tick("world.marks[world.c * 2305843009213693951] = 1")
        + "state: {world: {marks: map of whole to whole}}",
        "a multiple of",
    ),
    "stairs upon stairs": (
        "formulas:\n  f0: now / 1s\n"
        + "".join(f"  f{n + 1}: {'floor(' * 20}f{n}{' * 1.001)' * 20}\n" for n in range(6))
        + "rules: {r: {whenever: f6 > 3, do: world.n = burn(9999)}}",
        STEP,
    ),
    "a row that is looked at after each write": (
        command("world.x = burn(20)", "{for: i in 1..9999, do: world.n = i}")
        + f"ownership: {{o: {{of: [boats], shared: 'world.n > 0 or sum([{'world.n, ' * 999} 0]) > 0'}}}}",
        "ownership.o failed",
    ),
    "the steps of one advance": (
        "clocks: {slow: {every: 1d, fires: tick}, quick: {every: 1ms, fires: tick}}",
        "200,000 steps",
    ),
    "the work of one advance": (each_tick("world.x = burn(20)"), "200,000,000 operations"),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_limit(make_rules, node, folder, case):
    pack, words = CASES[case]
    script = Script(case)
    twin = script.new(make_rules(BASE, pack))
    outcomes = [twin.send("ana", "join"), twin.send("ana", "go"), twin.advance(10**9)]
    assert any(words in outcome.get("failed", "") for outcome in outcomes)
    if case != "things":  # whose dump would take long
        twin.dump()
    script.hold(under(node))


# The effect of a command that is given `n`, the rules beside it, and the last `n` that is within the limit.
EDGES = {
    "runs of a rule": (
        "world.n = n",
        "rules:\n  down: {whenever: world.n > 0 and world.x > 0, do: [world.n -= 1, world.x = 0]}\n"
        "  again: {whenever: world.x == 0, do: world.x = 1}",
        1_000,
    ),
    "depth of events": (
        "[world.n = n, emit tick()]",
        "rules: {r: {when: tick, if: world.n > 1, do: [world.n -= 1, emit tick()]}}",
        100,
    ),
    "a range": ("world.n = count(1..n)", "", 100_000),
    "a list": ("world.n = count((1..9) + (10..n))", "", 100_000),
    "a stored number": ("world.n = -n - 1", "", 10**24 - 2),
    "a power": ("world.n = 10^n mod 7", "", 999),
    "keys that share a hash": ("'world.n = count({i * 2305843009213693951: 1 for i in 1..n})'", "", 8),
}


@pytest.mark.parametrize("case", EDGES)
def test_each_side_of_a_limit(make_rules, node, folder, case):
    effect, rules, last = EDGES[case]
    script = Script(case)
    twin = script.new(
        make_rules(BASE, f"commands:\n  go:\n    args: {{n: whole}}\n    do: {effect}\n{rules}")
    )
    twin.send("ana", "join")
    assert ["failed" in twin.send("ana", "go", n) for n in (last, last + 1)] == [False, True]
    script.hold(under(node))


@pytest.mark.parametrize(
    "pack",
    [
        each_tick("world.n += 1", "1ms").replace(
            "clocks: {", "clocks: {d: {every: 1s, speed: 1 / (world.n + 10^10)}, "
        ),
        each_tick("world.n += 1", "1ms") + "meters: {m: {rate: -1 / (world.n + 10^10), per: 1s}}",
        "meters: {m: {rate: 1.15^(world.n + 400), per: 1s}}",
    ],
    ids=["a clock's progress", "a meter's level", "a meter's rate"],
)
def test_a_long_denominator_is_rounded_alike(make_rules, node, folder, pack):
    script = Script()
    twin = script.new(make_rules(BASE, pack))
    for _ in range(30):
        assert "value" in twin.advance(10)
        twin.dump()
    script.hold(under(node))
