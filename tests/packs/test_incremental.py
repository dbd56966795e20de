"""A load that takes over an earlier one gives exactly what a full load does, and checks only what it must."""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import daybreak
from daybreak.backends.python.linker import source_of
from daybreak.model import listing
from daybreak.model.problems import PackError, Problems
from daybreak.packs import overrides
from daybreak.packs.loading import build_rules, load_rules
from daybreak.packs.stack import SHIPPED, Request, stack_of

MILL = """
day: {starts: opens, ends: closes}
params:
  opens: 6:00 AM
  closes: 2:00 AM
  late: 1:00 AM
  toll: 10%
  purse: 50
  cap: {value: 30, max: purse * 4}
  one_purse: true
  bonus: outer(2)
  odds: {type: map of grain to whole, value: {rye: 1, oats: 2}}
tables:
  grains:
    each: grain
    columns: {price: number, lasts: {type: list of whole, default: [1]}}
    rows:
      rye: {price: 2.5}
      oats: {price: cap / 10, lasts: [1, 2]}
curves:
  tiring: {points: [[0, 100%], [cap, 50%]]}
formulas:
  fee: {args: {of: player}, is: "min(floor(of.coins * toll), cap)"}
  marked_up: {args: {n: whole}, is: n + purse + 2}
  outer: {args: {n: whole}, is: marked_up(n)}
  tip: outer(1)
  richest: max(p.coins for p in players)
state:
  world: {time: {type: time, start: late}, last: grain or none}
  player:
    coins: {type: whole, start: purse, min: 0}
    owes: {is: fee(player)}
ownership:
  purses: {of: [player.coins], shared: one_purse, split: evenly, merge: sum}
clocks:
  wheel: {every: 2s, fires: turned}
events:
  turned:
  ground: {fields: {grain: grain, cut: {is: grain.price * toll}}, message: "{grain} for {cut}."}
guards:
  awake: {that: world.time < closes, else: Closed.}
commands:
  grind:
    args: {grain: grain}
    requires:
      can_pay: {that: player.coins >= player.owes, else: "You owe {player.owes}."}
    do: [player.coins -= player.owes, emit ground(grain)]
rules:
  choose: {when: turned, do: world.last = pick(odds)}
  share: {when: turned, for: p in players, do: p.coins += floor(3 * tiring(richest otherwise 0))}
  broke: {whenever: (richest otherwise 9) < 5, do: world.time += 10}
checks:
  cheap: {for: g in grains, that: g.price < 5, else: "{g} is dear."}
  fair: {that: toll < 30%, else: The toll is high.}
"""
SETTINGS = [
    *("toll=20%", "toll=35%", "toll=1/3", "purse=5", "purse=80", "cap=60", "cap=7", "cap=999", "cap=x"),
    *("one_purse=false", "opens=0:30", "opens=late", "closes=11 PM", "late=3:00 AM", "nobody=1"),
    *("odds={oats: 2, rye: 1}", "odds={rye: 5}", "purse=cap", "cap=purse"),
]


def built(pack, settings, problems, earlier):
    packs = stack_of([Request.of(pack)], problems)
    return build_rules(packs, overrides.from_settings(settings, problems), problems, earlier=earlier)


def load(pack, settings=(), earlier=None):
    """The rules if they are sound, and all that the load gave as plain data."""
    problems = Problems()
    try:
        rules = built(pack, settings, problems, earlier)
        problems.raise_errors()
    except PackError as error:
        return None, str(error)
    warnings = [*map(str, problems.found), *map(str, rules.warnings)]
    return rules, (listing.of_program(rules), warnings, problems.work, rules.mentions, rules.describe())


def played(rules):
    world = daybreak.World(rules, seed=3)
    try:
        events = [*world.send("ana", "join"), *world.advance(9_000), *world.send("ana", "grind", "rye")]
    except (daybreak.Refused, daybreak.RuleError) as error:
        return str(error), world.state()
    return [(event.name, event.data, event.message) for event in events], world.state()


def edited(text, chance):
    lines = text.split("\n")
    line = chance.randrange(len(lines))
    words = re.findall(r"[a-z_]{3,}", text)
    edit = chance.choice(["number"] * 5 + ["word", "delete", "blank", "swap", "stray"])
    if edit == "number" and (numbers := list(re.finditer(r"(?<![\w:])\d+", text))):
        found = chance.choice(numbers)
        return text[: found.start()] + chance.choice(["0", "1", "4", "12", "40", "1.5"]) + text[found.end() :]
    if edit == "word":
        lines[line] = re.sub(r"[a-z_]{3,}(?!.*[a-z_]{3})", chance.choice(words), lines[line])
    elif edit == "stray":  # which the schema cuts out
        lines[line] = lines[line].replace("}", ", stray}", 1)
    elif edit == "swap":
        lines[line - 1], lines[line] = lines[line], lines[line - 1]
    else:
        lines[line : line + (edit == "delete")] = [""]
    return "\n".join(lines)


def rechecked(old, new):
    return sorted(name for name, function in new.functions.items() if old.functions.get(name) is not function)


@pytest.fixture
def mill(make_pack, write):
    """With each section in a file of its own."""
    pack = make_pack("mill")
    for section in re.split(r"\n(?=\w)", MILL.strip()):
        write(pack / f"{section.partition(':')[0]}.yaml", f"{section}\n")
    return pack


def edit_at_random(pack, settings, seed, rounds, same_play=lambda _rules: None):
    """Gives how many loads were refused, and how many took something over."""
    chance, files, given = random.Random(seed), sorted(pack.glob("*.yaml")), []
    earlier, refused, quicker = load(pack)[0], 0, 0
    for _ in range(rounds):
        file, before = chance.choice(files), given
        text = file.read_text()
        if chance.random() < 0.5:
            file.write_text(edited(text, chance))
        else:
            given = chance.sample(settings, chance.randint(0, 2))
        (rules, quick), (full_rules, full) = load(pack, given, earlier), load(pack, given)
        assert quick == full
        if rules:
            assert same_play(rules) == same_play(full_rules)
            quicker += len(rechecked(earlier, rules)) < len(rules.functions)
            earlier = rules
        else:
            refused, given = refused + 1, before
            file.write_text(text)
    return refused, quicker


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_give_what_a_full_load_does(mill, seed):
    refused, quicker = edit_at_random(mill, SETTINGS, seed, 40, played)
    assert refused > 3 and quicker > 3


def mistakes(pack, earlier=None):
    """The rules even if they have mistakes, and all that was found."""
    problems, rules = Problems(), None
    with suppress(PackError):
        rules = built(pack, [], problems, earlier)
    return rules, [*map(str, problems.found)]


@pytest.mark.parametrize("seed", range(4))
def test_a_load_with_mistakes_leads_to_the_same_mistakes_as_a_full_one(mill, seed):
    chance, earlier, quicker = random.Random(seed), None, 0
    texts = {file: file.read_text() for file in sorted(mill.glob("*.yaml")) if file.name != "pack.yaml"}
    (mill / "slip.yaml").write_text("formulas: {slip: 1 +}\n" * (seed % 2))
    for _ in range(40):
        file = chance.choice([*texts])
        file.write_text(edited(texts[file], chance))
        rules, found = mistakes(mill, earlier)
        assert found == mistakes(mill)[1]
        if rules and earlier and not earlier.is_sound:
            quicker += (is_quicker := len(rechecked(earlier, rules)) < len(rules.functions))
            assert not (is_quicker and rules.is_sound)
        earlier = rules or earlier
        if not rules or chance.random() < 0.7:
            file.write_text(texts[file])
    assert quicker


def test_a_new_formula_is_checked_alone_while_it_is_typed(mill):
    def typed(text):
        (mill / "new.yaml").write_text(f"formulas: {{rebate: {text}}}\n")
        return load_rules([Request.of(mill)], [], Problems())

    daybreak.load(mill)
    first, second, whole = typed("ca"), typed("cap + pur"), typed("cap + purse")
    assert rechecked(first, second) == []
    assert rechecked(second, whole) == sorted(whole.functions)


def test_random_edits_of_coop(folder):
    pack = Path(shutil.copytree(SHIPPED / "coop", "farm", ignore=shutil.ignore_patterns("scenarios")))
    assert edit_at_random(pack, ["pass_out_cap=7", "tick_minutes=5", "day_ends=1:00 AM"], 0, 8)[1] > 2


@pytest.mark.parametrize(
    ("setting", "reached"),
    [
        ("late=2:00 AM", []),  # a start value, which no function holds
        ("odds={oats: 2, rye: 1}", ["rules.choose on turned"]),  # only its order has changed
        ("closes=2:00 AM", []),
    ],
)
def test_a_param_reaches_only_what_reads_it(mill, setting, reached):
    old, _ = load(mill)
    assert rechecked(old, load(mill, [setting], old)[0]) == reached


def test_a_rule_and_a_cell_reach_only_what_they_must(mill, make_pack):
    old, _ = load(mill)
    rule = make_pack("rule", "change: {rules: {choose: {do: world.last = rye}}}", extends=["mill"])
    assert rechecked(old, load(rule, earlier=old)[0]) == ["rules.choose on turned"]
    cell = make_pack("cell", "change: {tables: {grains: {rows: {rye: {price: 3.5}}}}}", extends=["mill"])
    assert rechecked(old, load(cell, earlier=old)[0]) == ["events.ground.cut"]


def test_a_caller_that_is_taken_over_runs_the_new_formula_that_it_inlines(mill, write):
    old, _ = load(mill)
    first = played(old)
    write(mill / "formulas.yaml", (mill / "formulas.yaml").read_text().replace("cap)", "3)"))
    new, _ = load(mill, earlier=old)
    assert "commands.grind" not in rechecked(old, new)
    assert "< 3" in source_of(new.functions["commands.grind"], new.functions.__getitem__)
    assert played(new) == played(load(mill)[0]) != first == played(old)


def test_load_takes_over_by_itself(mill):
    old = daybreak.load(mill)
    assert rechecked(old, daybreak.load(mill, params={"odds": {"rye": 1}})) == ["rules.choose on turned"]


def test_a_value_that_is_fixed_at_load_follows_the_formulas_that_it_ran(mill):
    """Their signatures stay the same."""
    rules, _ = load(mill, ["purse=51"], load(mill)[0])
    assert daybreak.World(rules).get("[tip, bonus]") == [54, 55]
