"""Whatever the text, the only outcomes are a result or one of Daybreak's own errors."""

import json
import re
from contextlib import suppress
from pathlib import Path

from hypothesis import strategies as st

import daybreak
from daybreak.language.library import BUILTINS

ATOMS = """
    0 1 -7 0.5 10% 1/3 999999999999999999999999 0s 1.5s 1ms 6:00 25:00 2am "" "a" "{world.x}" true none [] {}
    world world.n world.x world.price world.span world.time world.name world.open world.captain world.mixed
    world.numbers world.stock world.rings world.bell players boats colours commands crew red blue best
    fare share now
    pace purse players["ana"] boats["a"] boats["z"] v w inherited log.rang
    world.tide players["ana"].vigour real real.hour real.time
""".split()
FIELDS = "coins rich name id size tow due wear owner worth likes at trips tags online".split()
FIELDS += ["vigour", "rust", "weekday", "now"]
OPERATORS = [*"+ - * / ^ mod == != < >= and or in otherwise ..".split(), "not in"]
SHAPES = [
    *(f"(@ {operator} @)" for operator in OPERATORS),
    *(f"@.{field}" for field in FIELDS),
    *(f"{name}({', '.join('@' * count)})" for name, known in BUILTINS.items() for count in known.counts[:2]),
    *(
        "slope(@)",
        "twice(@)",
        "(-@)",
        "(not @)",
        "@[@]",
        "[@]",
        "[@, @]",
        "{@: @}",
        "'{@}'",
        "(if @ then @ else @)",
    ),
    *("(@ for v in @)", "(v for v in @ if @)", "(w for w in @ sorted by @)", "{v: @ for v in @}"),
]
TARGETS = [atom for atom in ATOMS if atom.startswith("world.")]
TARGETS += [
    "world.stock[@]",
    'boats["a"].tow',
    'boats["a"].due',
    'boats["a"].wear',
    'players["ana"].coins',
    'players["ana"].vigour',
    "@.size",
]
EFFECTS = [f"{target} {operator} @" for target in TARGETS for operator in ("=", "+=", "-=", "*=")]
EFFECTS += [
    "create boats[@] with size = @",
    "create boats with size = 1, rust = @",
    "charge(@, @)",
    "remove @",
    "restart @",
    "emit sailed(@)",
    "emit worn(@)",
    "let v = @",
]


def filled(shapes, parts):
    def fill(shape):
        fillings = st.tuples(*[parts] * shape.count("@"))
        return fillings.map(lambda texts: "".join(map(str.__add__, shape.split("@"), (*texts, ""))))

    return st.sampled_from(shapes).flatmap(fill)


expressions = st.recursive(st.sampled_from(ATOMS), lambda parts: filled(SHAPES, parts), max_leaves=6)
words = st.sampled_from([*ATOMS, *OPERATORS, *"()[]{},.:='\"!%", "if", "for", "emit", "create", "with", " "])
texts = expressions | filled(EFFECTS, expressions) | st.lists(words | st.text(max_size=3)).map("".join)


def test_any_expression_or_effect(fuzz, make_rules):
    rules = make_rules(Path(__file__).with_name("everything.yaml").read_text())

    def check(several):
        world = daybreak.World(rules)
        world.send("ana", "join")
        world.apply('create boats["a"] with size = 3')
        world.advance(4000)
        for text in several:
            for use in (world.get, lambda text: [event.data for event in world.apply(text)]):
                try:
                    json.dumps(use(text), allow_nan=False)
                except (daybreak.PackError, daybreak.RuleError) as error:
                    assert ": error: " in str(error)
        with suppress(daybreak.RuleError):
            world.advance(4000)
        assert json.loads(json.dumps(world.state())) == world.state()

    fuzz(st.lists(texts, min_size=1, max_size=12), check, examples=150)


WATCHERS = [
    "rules: {r: {whenever: '@ > @', do: world.n += 1}}",
    "rules: {r: {for: v in players, whenever: '@ == @', do: world.tide += 1}}",
    "meters: {m: {rate: '@', per: 1s, stops_if: {s: '@ < @'}}}",
    "meters: {m: {for: v in players, rate: 1, follows: bell, max: '@'}}",
    "clocks: {c: {every: 1s, speed: '@'}}",
    "change: {ownership: {purse: {shared: '@ >= @'}}}",
]
amounts = st.recursive(
    st.sampled_from("0 2 1/3 world.n world.tide world.bell real.second (now/1s)".split()),
    lambda parts: filled([*SHAPES, *["(@ + @)", "(@ * @)", "floor(@)", "(@ mod @)"] * 20], parts),
    max_leaves=3,
).map(lambda text: text.replace("'", '"'))


def test_any_expression_where_time_alone_may_change_it(fuzz, make_pack):
    make_pack("base", Path(__file__).with_name("everything.yaml").read_text())

    def check(text):
        try:
            world = daybreak.World(daybreak.load(make_pack("variant", text, extends=["base"])))
            world.send("ana", "join")
            world.advance(4000)
        except (daybreak.PackError, daybreak.RuleError) as error:
            assert re.search(r"rules\.yaml:\d+:\d+: error: ", str(error))

    fuzz(filled(WATCHERS, amounts), check, examples=40)
