import re

import pytest

from daybreak.lab.diff.comparison import COMPARISON, Comparison

BASE = """
    params:
      toll: 10
      share: 10%
      beat: 1s
    tables:
      gates: {each: gate, columns: {width: {default: 1}}, rows: {north: {}}}
    state:
      player: {coins: whole}
      world: {dust: whole}
    formulas:
      price: toll + 1
    clocks:
      pulse: {every: beat, fires: pulsed, seen_by: game}
    events:
      pulsed: {quiet: true}
      crossed: {fields: {player: player, paid: whole}, message: "{player} paid {paid}."}
    commands:
      cross:
        do: [player.coins -= price, "emit crossed(player, price)"]
    rules:
      settle: {when: pulsed, do: world.dust += 1}
      rest: {when: pulsed, do: checkpoint}
"""


@pytest.fixture
def diff(cli, make_pack, write):
    """Compares `base` with a variant of it, on a scenario that starts with ana's join."""
    make_pack("base", BASE)

    def run(variant, steps=(), *options, head=""):
        make_pack("top", variant, extends=["base"])
        lines = "".join(f"  - {step}\n" for step in ["ana.join()", *steps])
        write("it.scenario.yaml", f"packs: [lighthouse]\nplayers: [ana]\n{head}steps:\n{lines}")
        return cli("diff", "base", "top", "it.scenario.yaml", *options)

    return run


@pytest.fixture
def played(diff):
    def run(variant, steps, *options, head=""):
        outcome = diff(variant, steps, "--json", *options, head=head)
        assert outcome.status == 0, outcome.text
        return outcome.json["scenarios"][0]

    return run


def edits(outcome):
    return {
        (change["path"], edit["key"]): tuple(edit[side] and edit[side]["text"] for side in "ab")
        for change in outcome.json["rules"]
        for edit in change["edits"]
    }


def test_a_changed_param_shows_in_the_rules_and_in_play(diff):
    text = re.sub(" +", " ", diff("change: {params: {toll: 20}}", ["wait 3s", "ana.cross()"]).out)
    assert text.startswith(
        "From base to top: 1 changed.\n\nChanged by top\n toll 10 -> 20 top/rules.yaml:1\n"
    )
    assert "in `ana.cross()`\n base ana paid 11.\n top ana paid 21.\n" in text
    assert "\n ana.coins -11 -21\n" in text


def test_the_same_value_or_other_words_are_no_difference(diff):
    outcome = diff("change: {params: {share: {value: 0.1, about: A tenth.}, beat: 1000ms}}", ["wait 3s"])
    assert "the rules are the same" in outcome.out and "It plays the same under both." in outcome.out


def test_cells_rows_and_expressions_are_compared(diff):
    variant = """
        change:
          tables: {gates: {rows: {north: {width: 3}, east: {width: 2}}}}
          formulas: {price: inherited * 2}
    """
    assert edits(diff(variant, [], "--json")) == {
        ("tables.gates", "rows.north.width"): ("1", "3"),
        ("tables.gates", "rows.east"): (None, "{width: 2}"),
        ("formulas.price", "is"): ("toll + 1", "inherited * 2"),
    }


def test_inherited_is_spelled_out_between_two_variants(cli, make_pack):
    make_pack("base", BASE)
    make_pack("dear", "change: {formulas: {price: inherited * 2}}", extends=["base"])
    make_pack("cheap", "change: {formulas: {price: inherited - 1}}", extends=["base"])
    assert edits(cli("diff", "dear", "cheap", "--json")) == {
        ("formulas.price", "is"): ("(toll + 1) * 2", "(toll + 1) - 1")
    }


def test_additions_removals_and_a_new_order_are_found(diff):
    found = diff("remove: [rules.rest]\nparams: {extra: 1}", [], "--json").json["rules"]
    assert [(change["kind"], change["path"], change["origin"]["line"]) for change in found] == [
        ("removed", "rules.rest", 1),
        ("added", "params.extra", 2),
    ]
    moved = diff("remove: [rules.settle]\nrules: {settle: {when: pulsed, do: world.dust += 1}}", [], "--json")
    assert edits(moved) == {("order.pulsed", ""): ("settle, rest", "rest, settle")}


def test_a_silent_parting_is_found_to_the_moment_inside_a_wait(played):
    found = played("change: {rules: {settle: {if: world.dust < 4}}}", ["wait 1m", "ana.cross()"])
    assert (found["parting"]["step"], found["parting"]["moment"]["now"]) == ("wait 1m", 5000)
    assert found["parting"]["values"] == [{"name": "world.dust", "a": "5", "b": "4"}]
    assert found["ending"] == [{"name": "world.dust", "a": "60", "b": "4"}]


def test_a_failed_expectation_is_reported_and_stepped_over(played):
    found = played("change: {params: {toll: 20}}", ["ana.cross()", "expect ana.coins == -11", "ana.cross()"])
    assert [(s["step"], s["a"], s["b"]) for s in found["setbacks"]] == [
        ("expect ana.coins == -11", None, "Not so: ana.coins is -21.")
    ]
    assert found["ending"] == [{"name": "ana.coins", "a": "-22", "b": "-42"}]


@pytest.mark.parametrize(
    ("variant", "trouble"),
    [
        ("remove: [commands.cross]", "There is no command called `cross`."),
        ("change: {commands: {cross: {requires: {open: {that: false, else: Shut.}}}}}", "Refused: Shut."),
    ],
)
def test_a_command_that_one_side_lacks_or_refuses_is_stepped_over(played, variant, trouble):
    found = played(variant, ["ana.cross()", "ana.coins += 100"])
    assert (found["parting"]["a"], found["parting"]["b"]) == (["ana paid 11."], [trouble])
    assert found["ending"] == [{"name": "ana.coins", "a": "89", "b": "100"}]


def test_the_sides_meet_again_after_loops_of_unequal_length(played):
    steps = ["{for: i in 1..toll, do: [ana.coins += 1]}", "expect ana.coins == 10"]
    found = played("change: {params: {toll: 12}}", steps)
    assert found["parting"]["b"] == ["Its loop has one more turn."]
    assert [setback["b"] for setback in found["setbacks"]] == ["Not so: ana.coins is 12."]


def test_a_field_of_one_side_alone_is_no_parting(played):
    found = played("state: {world: {seen: whole}}\nrules: {see: {when: joined, do: world.seen += 1}}", [])
    assert not found["differs"]
    assert found["ending"] == [{"name": "world.seen", "a": None, "b": "1"}]


def test_params_go_to_each_side_that_has_them(played):
    variant = "params: {extra: 0}\nchange: {formulas: {price: inherited + extra}}"
    found = played(variant, ["ana.cross()"], "--set", "toll=1", head="params: {extra: 5}\n")
    assert found["ending"] == [{"name": "ana.coins", "a": "-2", "b": "-7"}]
    assert found["notes"] == ["base has no param `extra`, and plays without it."]


def test_a_pack_is_stacked_on_both_sides(played, make_pack):
    make_pack("dear", "change: {formulas: {price: inherited * 2}}", extends=["base"])
    found = played("change: {params: {toll: 20}}", ["ana.cross()"], "--pack", "dear")
    assert found["ending"] == [{"name": "ana.coins", "a": "-22", "b": "-42"}]


def test_a_failing_rule_ends_the_playing_with_status_1(diff):
    outcome = diff("invariants: {tidy: world.dust < 2}", ["wait 5s", "ana.cross()"])
    assert outcome.status == 1
    assert "invariants.tidy failed" in outcome.out and "The playing ends here." in outcome.out


@pytest.mark.parametrize(
    ("steps", "options", "message"),
    [
        (["ana.cros()"], [], "Did you mean `cross`?"),
        ([], ["--set", "tol=1"], "Did you mean `toll`?"),
        ([], ["--pack", "bass"], "Did you mean `base`?"),
        ([], ["gone.scenario.yaml"], "There is no file `gone.scenario.yaml`."),
    ],
)
def test_what_neither_side_knows_is_bad_input(diff, steps, options, message):
    outcome = diff("", steps, *options)
    assert outcome.status == 2
    assert message in outcome.err


def test_with_no_scenario_named_it_plays_those_of_both_packs(cli, make_pack, write):
    make_pack("base", BASE)
    make_pack("top", "change: {params: {toll: 20}}", extends=["base"])
    for path in ("base/scenarios/a", "base/scenarios/b", "top/scenarios/c"):
        write(f"{path}.scenario.yaml", "players: [ana]\nsteps: [ana.join(), ana.cross()]")
    write("top/scenarios/d.scenario.yaml", "players: [ana]\nsteps: [ana.join()]")
    text = cli("diff", "base", "top").out
    assert "Likewise top/c.scenario.yaml." in text and "3 of 4 scenarios played differently." in text

    write("top/scenarios/e.scenario.yaml", "stepz: []")
    outcome = cli("diff", "base", "top")
    assert outcome.status == 2
    assert "Did you mean `steps`?" in outcome.err and "3 of 4 scenarios" in outcome.out


def test_the_comparison_is_played_first_where_it_suits():
    assert Comparison("cozy", "place-speed").scenarios()[0] == COMPARISON.resolve()
    assert COMPARISON.resolve() not in Comparison("lighthouse", "lighthouse").scenarios()


def test_the_owner_of_coop_sees_where_the_real_game_differs(cli):
    text = cli("diff", "coop", "authentic", COMPARISON).out
    first_screen = "\n".join(text.splitlines()[:24])
    for name in ("waking_energy", "waking_health", "cavern_time", "commands.pause", "ownership.collections"):
        assert name in first_screen
    assert "ana.energy is 168.75" in text and "Refused: Only an admin can do that." in text
    assert "world.day " not in text.partition("In the end")[2]  # both got through every night


def test_text_from_a_pack_stays_text(diff):
    variant = 'change: {events: {crossed: {message: "[red]hi[/] \\e[2J", about: "[/x] \\a"}}}'
    text = diff(variant, ["ana.cross()"]).out
    assert r"[red]hi[/] \x1b[2J" in text and r"[/x] \x07" in text
    assert "\x1b" not in text
