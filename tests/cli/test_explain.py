from pathlib import Path

import pytest

from daybreak.model import ir

PASSING_OUT = Path(__file__).parents[2] / "rules/coop/scenarios/passing-out.scenario.yaml"
CROSSING = "ferry/scenarios/crossing.scenario.yaml"


def in_order(text, *pieces):
    position = 0
    for piece in pieces:
        assert piece in text[position:], f"{piece!r} is not in what is left of:\n{text}"
        position = text.index(piece, position)
    return True


def test_a_value_is_told_by_its_writes_newest_first_back_to_the_clock(cli):
    outcome = cli("explain", PASSING_OUT, "ana.money", "--set", "pass_out_cap=480")
    assert outcome.status == 0
    assert "This was expected, and is not so" in outcome.err
    assert in_order(
        outcome.out,
        "ana.money is 4418",
        "2:00 AM: 4068 → 4418, by rules.pay_out   coop/money.yaml:",
        "on paid(player: ana, amount: 350",
        "fired by clocks.day_clock",
        "in the step wait 14m",
        "4520 → 4068, by rules.pass_out",
        "min(floor(4520 * 0.1), 480)",
        "pass_out_share is 10%, a param set by coop",
        "pass_out_cap is 480, a param set by --set",
        "Before that: 1 more write.",
    )
    assert len(outcome.out.splitlines()) < 40


def test_all_gives_every_write_and_the_start(cli):
    out = cli("explain", PASSING_OUT, "ana.money", "--all").out
    assert in_order(out, "500 → 5000, by the scenario", "It started as 500")


def test_a_derived_value_is_told_by_its_parts(cli):
    out = cli("explain", PASSING_OUT, "world.weekday").out
    assert in_order(out, "world.weekday is tue", "world.day_number is 2", "world.day: 1 → 2")


def test_a_field_of_an_event_is_told_by_the_rule_that_emitted_it(cli):
    out = cli("explain", PASSING_OUT, "last(log.passed_out).fee").out
    assert in_order(
        out, "is 450", "emitted by rules.pass_out", "min(floor(4500 * 0.1), 1000)", "on day_over()"
    )


def test_a_line_of_a_summary_leads_to_its_tally(cli):
    away = PASSING_OUT.with_name("away.scenario.yaml")
    assert "bo.money_missed is 105" in cli("explain", away, "last(log.welcome_back).money_earned").out
    out = cli("explain", away, "bo.money_missed").out
    assert in_order(out, "restart_when: welcome_back", "add: amount   →   105")


def test_an_entry_of_a_map_has_only_its_own_writes(cli, write):
    steps = "[ana.join(), 'ana.give(wood, 2)', 'ana.give(stone, 5)']"
    out = cli(
        "explain", write("s.scenario.yaml", f"players: [ana]\nsteps: {steps}"), "ana.inventory[wood]"
    ).out
    assert in_order(out, "0 → 2, by commands.give", "in the step ana.give(wood, 2)", "It started as 0")
    assert "stone" not in out


def test_a_write_that_was_undone_is_not_told(cli, make_pack, write):
    make_pack(
        "p",
        "state: {world: {n: whole}}\ncommands: {go: {do: [world.n = 5, world.n = floor(1 / (world.n - 5))]}}",
    )
    outcome = cli("explain", write("p/s.scenario.yaml", "players: [a]\nsteps: [a.join(), a.go()]"), "world.n")
    assert (outcome.status, "divides by zero" in outcome.err) == (1, True)
    assert "→" not in outcome.out


@pytest.mark.parametrize(
    ("rule", "pieces"),
    [
        ("pass_out", ["ran 2 times", "it ran for bo", "bo.asleep is false", "on day_over()"]),
        ("rules.everyone_sleeps", ["never ran", "it did not run", "all(p.asleep", "ana.asleep is false"]),
        ("wither", ["never ran", "found nothing to go through"]),
        ("lift_effect", ["never ran", "`effect_ended`, which never happened", "timers.effect_wears_off"]),
    ],
)
def test_a_rule_is_told_by_what_decided(cli, rule, pieces):
    assert in_order(cli("explain", PASSING_OUT, rule).out, *pieces)


def test_json_has_the_value_and_places(cli, ferry):
    result = cli("explain", CROSSING, "ana.coins", "--json").json
    write = result["reasons"][1]
    assert (result["value"], write["file"], write["line"]) == (7, str(Path("ferry/rules.yaml")), 15)
    assert write["reasons"][0]["text"] == "player.coins -= fare   →   player.coins -= 3"


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("pass_ot", "Did you mean `pass_out`?"),
        ("commands.ship", "is a command"),
        ("ana.mony", "Did you mean `money`?"),
        ('crops["a"].stage', "no crop"),
    ],
)
def test_a_bad_question_is_bad_input(cli, question, words):
    outcome = cli("explain", PASSING_OUT, question)
    assert (outcome.status, words in outcome.err) == (2, True)


def test_a_normal_load_is_not_instrumented(coop):
    found = [statement for function in coop.functions.values() for statement in ir.statements(function.body)]
    operators = {statement.operator for statement in found if isinstance(statement, ir.Operation)}
    assert "append" in operators
    assert "notify" not in operators
