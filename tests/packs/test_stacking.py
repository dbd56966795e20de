"""Which packs are loaded, in what order, and what is said when two of them disagree."""

import pytest

import daybreak

BASE = """
params: {toll: 10}
state: {world: {trail: list of text}}
formulas: {fare: toll}
rules: {base: {when: started, do: world.trail += "base"}}
"""


def marker(name):
    return f'rules: {{{name}: {{when: started, do: world.trail += "{name}"}}}}'


def value(expression, *packs):
    return daybreak.World(daybreak.load(*packs)).get(expression)


@pytest.fixture(autouse=True)
def base(make_pack):
    return make_pack("base", BASE)


def test_a_variant_is_one_short_file(write):
    write(
        "gentle/pack.yaml",
        """
        format: 1
        name: gentle
        extends: [coop]
        change:
          params:
            pass_out_cap: 500
          ownership:
            recipes: {shared: true}
        remove:
          - rules.pass_out
        """,
    )
    world = daybreak.World(daybreak.load("gentle"))
    world.send("ana", "join")
    world.advance(14 * 60_000)
    assert world.get("[world.day, pass_out_cap, players['ana'].money]") == [2, 500, 500]
    assert world.get("shared(recipes)") is True


def test_packs_load_in_stack_order_files_by_name_and_rules_as_written(make_pack, write):
    make_pack("above", extends=["base"])
    write("above/b.yaml", marker("early"))
    write(
        "above/a.yaml",
        """
        rules:
          zebra: {when: started, do: world.trail += "zebra"}
          ant: {when: started, do: world.trail += "ant"}
        """,
    )
    assert value("world.trail", "above") == ["base", "zebra", "ant", "early"]


@pytest.mark.parametrize("stack", [["left", "right"], ["both"], ["base", "left", "./base", "both", "left"]])
def test_a_pack_under_two_others_loads_once(make_pack, stack):
    make_pack("left", marker("left"), ["base"])
    make_pack("right", marker("right"), ["base"])
    make_pack("both", extends=["left", "right"])
    assert value("world.trail", *stack) == ["base", "left", "right"]


def test_an_add_on_need_not_name_what_it_is_laid_over(make_pack):
    make_pack("cheap", "change: {params: {toll: 1}}")
    assert value("toll", "base", "cheap") == 1


def test_extends_is_read_from_the_packs_own_folder(make_pack, monkeypatch):
    make_pack("deep/down/variant", extends=["../../../base"])
    monkeypatch.chdir("deep")
    assert value("toll", "down/variant") == 10


def test_add_ons_compose_through_inherited_in_stack_order_with_no_warning(make_pack, cli):
    make_pack("plus", "change: {formulas: {fare: inherited + 1}}", ["base"])
    make_pack("twice", "change: {formulas: {fare: inherited * 2}}", ["base"])
    assert value("fare", "plus", "twice") == 22
    assert value("fare", "twice", "plus") == 21
    assert cli("check", "plus", "twice").err == ""


@pytest.mark.parametrize(("loser", "winner", "toll"), [("cheap", "dear", 99), ("dear", "cheap", 1)])
def test_two_add_ons_that_overwrite_one_thing_get_a_warning_with_both_places_and_the_winner(
    make_pack, cli, loser, winner, toll
):
    make_pack("cheap", "change: {params: {toll: 1}}", ["base"])
    make_pack("dear", "change: {params: {toll: 99}}", ["base"])
    outcome = cli("check", loser, winner)
    assert outcome.status == 0
    assert f"{winner}/rules.yaml:1:25: warning:" in outcome.err
    assert f"{loser}/rules.yaml:1:25" in outcome.err
    assert f"`{winner}` wins" in outcome.err
    assert value("toll", loser, winner) == toll


def test_overwriting_a_pack_that_one_extends_is_no_conflict(make_pack, cli):
    make_pack("cheap", "change: {params: {toll: 1}}", ["base"])
    make_pack("middle", extends=["cheap"])
    make_pack("free", "change: {params: {toll: 0}}", ["middle"])
    assert cli("check", "free").err == ""


def test_an_add_on_that_extends_nothing_does_not_conflict_with_a_definition(make_pack, cli):
    make_pack("cheap", "change: {params: {toll: 1}}")
    assert cli("check", "base", "cheap").err == ""


def test_changing_different_parts_of_one_thing_is_no_conflict(make_pack, cli):
    make_pack("left", "change: {rules: {base: {if: toll > 1}}}", ["base"])
    make_pack("right", 'change: {rules: {base: {do: world.trail += "right"}}}', ["base"])
    assert cli("check", "left", "right").err == ""


def test_a_mistake_is_told_in_the_file_that_set_the_value(make_pack):
    make_pack("wrong", "\n# A comment\nchange: {formulas: {fare: tol}}", ["base"])
    make_pack("above", "change: {formulas: {fare: inherited + 1}}", ["wrong"])
    with pytest.raises(daybreak.PackError, match=r"^wrong/rules\.yaml:2:27: error"):
        daybreak.load("above")


def test_an_edited_file_is_read_again(write):
    assert value("toll", "base") == 10
    write("base/rules.yaml", BASE.replace("10", "20"))
    assert value("toll", "base") == 20
