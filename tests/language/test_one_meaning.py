"""A part of an expression means the same in brackets, behind a formula and behind a worked-out field."""

import json
import random
import re

import pytest

import daybreak

YARD = """
tables:
  fruits: {each: fruit, columns: {price: whole}, rows: {apple: {price: 3}, pear: {price: 0}}}
state:
  world:
    seven: {start: 7}
    third: {start: 1/3}
    nothing: whole or none
    best: {type: map of fruit to (whole or none), start: {apple: 0}}
    stock: {type: map of fruit to whole, start: {pear: 2}}
    favourite: tree or none
    groups: map of text to list of tree
    spares: map of text to ((list of tree) or none)
    a_whole: whole
    a_switch: switch
    a_stock: map of fruit to (whole or none)
    result: text
  trees: {each: tree, age: whole, prop: tree or none}
rules:
  plant:
    when: started
    do:
      - create trees["a"]
      - create trees["b"] with age = 4, prop = trees["a"]
"""

# What can stand for each sort of value. No form binds more loosely than the holes that it can fill.
FORMS = {
    "whole": [
        *("0", "2", "world.seven", "<fruit>.price", "<tree>.age", "count(<wholes>)", "count(<trees>)"),
        *("sum(<wholes>)", "max(<wholes>)", "first(<wholes>)", "abs(<whole> - <whole>)", "floor(<number>)"),
        *("min(<whole>, <whole>)", "<stock>[<fruit>]", "pick([0, 2, 5])", "abs(<maybe> otherwise <whole>)"),
        *("abs(if <switch> then <whole> else <whole>)", "count(<list> - <whole>)", "count(unique(<wholes>))"),
    ],
    "number": ["<whole>", "2.5", "world.third", "abs(<number> * <number>)", "abs(<whole> / world.seven)"],
    "maybe": [
        *("world.nothing", "world.best[<fruit>]", "max(<wholes>)", "last(<wholes>)", 'trees["z"].age'),
        *(
            "first(<trees>).age",
            "<trees>[<id>].age",
            "<tree>.prop.age",
            "world.favourite.age",
            "<list>[<whole>]",
        ),
    ],
    "switch": [
        *(
            "<number> in <range>",
            "<whole> not in <list>",
            "<id> in <trees>",
            "<fruit> in <stock>",
            "chance(50%)",
        ),
        *("<whole> <= <whole> <= <whole>", "<stock> == world.best", "world.best == <stock>", "not <switch>"),
        *("<tree> == <tree>", "world.nothing in <range>", "<list> == <list>", "<fruit> in [apple]"),
    ],
    "wholes": ["<list>", "<range>", "t.age for t in trees", "t.age for t in trees if t.age > 9"],
    "list": ["[<whole>, <whole>]", "latest(<list>, <whole>)", "[t.age for t in trees]"],
    "range": ["1..3", "2..world.seven", "world.seven..1"],
    "stock": ["world.stock", "{apple: 0}", "{pear: <whole>, apple: <whole>}", "{f: f.price for f in fruits}"],
    "trees": ["trees", "latest(trees, <whole>)", "[<tree>]"],
    "tree": ["<trees>[<id>]", "first(<trees>)", "last(<trees>)"],
    "fruit": ["apple", "pear", "next(<fruit>)", 'fruits["pear"]'],
    "id": ['"a"', '"b"', '"z"'],
}
# Such a part does not load by itself, so it cannot be a formula.
NEEDS_OTHERWISE = re.compile(r"(prop|favourite)\.age$")


def generate(dice, sort, depth):
    """Text with each part between « and »."""
    forms = FORMS[sort] if depth else [form for form in FORMS[sort] if not re.search(r"<\w+>", form)]
    form = dice.choice(forms or FORMS[sort][:1])
    return f"«{re.sub(r'<([a-z]+)>', lambda hole: generate(dice, hole[1], max(depth - 1, 0)), form)}»"


def plain(text):
    return re.sub("[«»]", "", text)


def cuts(text):
    """What comes before each part, the part, and what comes after."""
    starts = []
    for at, character in enumerate(text):
        if character == "«":
            starts.append(at)
        elif character == "»":
            start = starts.pop()
            yield plain(text[:start]), plain(text[start:at]), plain(text[at:])


def outcome(rules, sort, expression):
    world = daybreak.World(rules, seed=1)
    try:
        world.apply(f"world.a_{sort} = {expression}")
    except daybreak.RuleError:
        return "fails"
    return repr(world.get(f"world.a_{sort}"))


@pytest.mark.parametrize("seed", range(6))
def test_a_part_means_the_same_however_it_is_reached(make_rules, seed):
    dice, cases, formulas, fields = random.Random(seed), [], {}, {}
    for number in range(60):
        text = generate(dice, sort := dice.choice(["whole", "switch", "switch", "stock"]), depth=3)
        before, part, after = dice.choice(list(cuts(text)))
        ways = [f"({part})", f"(({part}))"]
        if not NEEDS_OTHERWISE.search(part):
            # A formula that reads no field is worked out at load, where a failure is a mistake.
            formulas[f"f{number}"] = {"let": {"w": "world.seven"}, "is": part}
            formulas[f"g{number}"] = {"args": {"w": "whole"}, "is": part}
            ways += [f"f{number}", f"g{number}(1)"]
            if not re.search("pick|chance", part):
                fields[f"d{number}"] = {"is": part}
                ways.append(f"world.d{number}")
        cases.append((sort, plain(text), [f"{before}{way}{after}" for way in ways]))
    rules = make_rules(YARD, json.dumps({"formulas": formulas, "state": {"world": fields}}, indent=1))

    outcomes = set()
    for sort, expression, others in cases:
        outcomes.add(expected := outcome(rules, sort, expression))
        for other in others:
            assert outcome(rules, sort, other) == expected, (expression, other)
    assert len(outcomes) > 5


@pytest.fixture
def yard(make_world):
    return lambda *variants: make_world(YARD, *variants)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2.5 in (1..3)", True),
        ("2.5 in few", True),
        ("3.5 in few or 0 in few", False),
        ("world.nothing not in 1..3", True),
        ('trees["z"].age otherwise 9', 9),
        ('trees["a"].prop.age otherwise 9', 9),
        ('trees["b"].prop.age otherwise 9', 0),
        ("oldest otherwise 9", 9),
        ("world.eldest.age otherwise 9", 9),
        ("aged(4).id otherwise 'nobody'", "b"),
        ("aged(5).id otherwise 'nobody'", "nobody"),
        ('all_trees["b"].age', 4),
        ("all_trees[2].age", 4),
        ('"b" in all_trees and "z" not in all_trees', True),
        ("{apple: 0} == world.best and world.best == zeros", True),
        ("{apple: 1, apple: 0}", {}),
        ("count([(t for t in trees)])", 1),
    ],
)
def test_corners(yard, expression, value):
    world = yard("""
        formulas:
          few: 1..3
          all_trees: trees
          zeros: {is: "{apple: 0}"}
          oldest: {type: whole, is: max(t.age for t in trees if t.age > 50)}
          aged: {args: {age: whole}, is: first(t for t in trees if t.age == age)}
        state: {world: {eldest: {is: first(t for t in trees if t.age > 50)}}}
    """)
    assert world.get(expression) == value


def test_otherwise_does_not_hide_what_is_missing_on_the_way(yard):
    with pytest.raises(daybreak.RuleError, match="There is no tree called `z`"):
        yard().get('first(t for t in trees if trees["z"].age > 0) otherwise none')


def test_the_middle_of_a_chain_is_drawn_once(yard):
    world = yard()
    for _ in range(40):
        world.apply("world.seven += if 1 <= pick([0, 5]) <= 3 then 1 else 0")
    assert (world.get("world.seven"), world.state()["draws"]) == (7, {"The effect": 40})


def test_chance_is_drawn_from_left_to_right_behind_a_long_formula(yard):
    padding = " + ".join(["0 * count(t for t in trees)"] * 9)
    worlds = [yard(f"formulas: {{roll: {text}}}") for text in ("pick(1..999)", f"pick(1..999) + {padding}")]
    for world in worlds:
        world.apply('world.result = "{[roll, pick(1..999)]}"')
    assert worlds[0].get("world.result") == worlds[1].get("world.result")


@pytest.mark.parametrize(
    "written", ["{pear: 0}", "{f: f.price for f in fruits if f == pear}", "{pear: 0, apple: none}"]
)
def test_a_zero_is_kept_where_none_stands_for_no_entry(yard, written):
    world = yard()
    world.apply(f"world.best = {written}")
    assert world.get("world.best") == {"pear": 0}


def test_an_entry_that_a_removal_empties_is_gone_unless_empty_is_a_value(yard):
    world = yard()
    for effect in (
        'world.groups["x"] = [trees["a"]]',
        'world.spares["x"] = [trees["a"]]',
        'remove trees["a"]',
    ):
        world.apply(effect)
    assert (world.get("world.groups"), world.get("world.spares")) == ({}, {"x": []})


def test_a_formula_that_fails_in_a_query_names_its_own_line(yard):
    world = yard("formulas: {oldest: max(t.age for t in trees if t.age > 50)}")
    with pytest.raises(daybreak.RuleError, match=r"rules.yaml:1:20: .*`max` was given an empty list"):
        world.get("oldest")


@pytest.mark.filterwarnings("error")
def test_python_has_nothing_to_say_of_a_param_that_may_be_none(yard):
    world = yard("params: {limit: {value: 3, type: whole or none}}")
    assert world.get("[limit != none and limit > world.seven, (limit otherwise 1) == 3]") == [False, True]
