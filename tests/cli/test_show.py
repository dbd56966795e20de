import re

import pytest

from daybreak.packs.stack import shipped_packs

BASE = """
    params:
      toll: {value: 10, aliases: [BridgeToll], about: What a crossing costs.}
      double: toll * 2
    tables:
      gates:
        each: gate
        columns: {width: {default: 1}}
        rows:
          north: {width: 2}
          south:
    curves:
      wear: {points: [[0, 0%], [toll, 100%]]}
    state:
      player: {coins: whole}
    ownership:
      purse: {of: [player.coins], shared: false, split: evenly, merge: sum}
    formulas:
      price: toll + 1
    events: {dusk: {quiet: true}}
    rules:
      charge: {when: joined, do: player.coins -= price}
      ring: {when: joined, do: emit dusk()}
      lock: {when: dusk, do: checkpoint}
      spare: {when: dusk, do: checkpoint}
    view: {steps: [dusk]}
"""
TOP = """
    change:
      params: {toll: 20}
      tables: {gates: {rows: {north: {width: 5}, east: {}}}}
      ownership: {purse: {shared: true}}
      curves: {wear: {points: [[0, 0%], [toll, 50%]]}}
    rules:
      sweep: {before: lock, do: checkpoint}
    remove: [rules.spare]
"""


@pytest.fixture
def show(cli, make_pack):
    make_pack("base", BASE)
    make_pack("top", TOP, extends=["base"])
    return lambda *arguments: cli("show", "--pack", "top", *arguments)


def squeezed(outcome):
    return [re.sub(" +", " ", line).strip() for line in outcome.out.splitlines()]


def test_a_param_has_its_source_and_all_that_it_replaced(show):
    toll, double = show("--set", "toll=30", "--json").json["params"]
    assert (toll["value"], toll["setting"]["origin"]["file"]) == (30, "--set")
    assert toll["setting"]["replaced"] == [
        {"text": "20", "origin": {"pack": "top", "file": "top/rules.yaml", "line": 2}},
        {"text": "10", "origin": {"pack": "base", "file": "base/rules.yaml", "line": 2}},
    ]
    assert (double["value"], double["text"]) == (60, "toll * 2 = 60")


@pytest.mark.parametrize(
    "line",
    [
        "toll 20 top/rules.yaml:2",
        "was 10 base/rules.yaml:2",
        "toll = 20 gives 50% top/rules.yaml:5",
        "was [[0, 0%], [toll, 100%]] base/rules.yaml:12",
        "purse shared top/rules.yaml:4 player.coins",
        "was per player base/rules.yaml:16",
        "south 1 base/rules.yaml:10",
        "east 1 top/rules.yaml:3",
        "north.width 5 top/rules.yaml:3",
        "was 2 base/rules.yaml:9",
        "joined charge base/rules.yaml:21",
        "rules.spare top/rules.yaml:8",
    ],
)
def test_the_overview_says_where_each_part_came_from(show, line):
    assert line in squeezed(show())


def test_steps_are_in_running_order(show):
    found = show("rules", "--json").json
    assert [step["name"] for step in found["steps"]["dusk"]] == ["sweep", "lock"]
    assert [step["name"] for step in found["order"]["joined"]] == ["charge", "ring"]


def test_a_name_shows_who_reads_it_even_through_a_formula(show):
    (thing,) = show("toll", "--json").json["things"]
    readers = {use["name"]: use["through"] for use in thing["used_by"]}
    assert readers == {
        "curves.wear": "",
        "formulas.price": "",
        "params.double": "",
        "rules.charge": "formulas.price",
    }


@pytest.mark.parametrize(
    ("name", "title", "user"),
    [
        ("coins", "Written by", "rules.charge base/rules.yaml:21"),
        ("dusk", "Emitted by", "rules.ring base/rules.yaml:22"),
    ],
)
def test_a_name_shows_who_writes_or_emits_it(show, name, title, user):
    lines = squeezed(show(name))
    assert lines[lines.index(title) + 1] == user


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("params.toll", "params.toll"),
        ("bridgetoll", "params.toll"),
        ("player.coins", "state.player.coins"),
        ("north", "tables.gates.rows.north"),
        ("gates.width", "tables.gates.columns.width"),
        ("rules.charge.do", "rules.charge.do"),
        ("wear", "curves.wear"),
        ("gates", "tables.gates"),
    ],
)
def test_a_thing_goes_by_several_names(show, name, path):
    assert [thing["path"] for thing in show(name, "--json").json["things"]] == [path]
    assert path in show(name).out


def test_a_clock_is_found_with_those_that_use_it(cli):
    (thing,) = cli("show", "pints_burnt", "--pack", "lighthouse", "--json").json["things"]
    assert thing["path"] == "clocks.pints_burnt"
    assert "commands.fill" in [use["name"] for use in thing["used_by"]]


def test_a_section_lists_its_names(show):
    assert "price base/rules.yaml:18" in squeezed(show("formulas"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tol", "Did you mean `toll`?"),
        ("spare", "`rules.spare` was removed at top/rules.yaml:8."),
        ("", "nothing"),
    ],
)
def test_an_unknown_name_is_bad_input(show, name, message):
    outcome = show(name)
    assert outcome.status == 2
    assert message in outcome.err


def test_installed_packs_are_listed_until_one_is_chosen(cli):
    found = cli("show", "--json").json
    assert found["packs"] == ["coop"]
    assert [pack["name"] for pack in found["installed"]] == list(shipped_packs())
    assert "installed" not in cli("show", "--pack", "lighthouse", "--json").json


def test_a_packs_name_shows_that_pack(cli):
    assert re.search(r"lamp_size +6 +lighthouse/lamp.yaml:\d+", cli("show", "lighthouse").out)


def test_text_from_a_pack_stays_text(cli, make_pack):
    make_pack("odd", 'params: {motto: {type: text, value: "[red]hi[/] \\e[2J", about: "[/x] \\a"}}')
    shown = cli("show", "--pack", "odd").out + cli("show", "motto", "--pack", "odd").out
    assert r"[red]hi[/] \x1b[2J" in shown and r"[/x] \x07" in shown
    assert "\x1b" not in shown
