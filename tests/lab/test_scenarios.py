"""The steps of a scenario, and what is said when one does not go as written."""

import pytest


@pytest.fixture
def play(cli, ferry, write):
    """Plays the steps on the ferry pack once ana has joined. The first of them is on line 4."""

    def play(*steps, more=""):
        write("ferry/more.yaml", more)
        lines = "".join(f"  - {step}\n" for step in ("ana.join()", *steps))
        return cli("run", write("ferry/a.scenario.yaml", f"players: [ana, bo]\nsteps:\n{lines}"))

    return play


@pytest.mark.parametrize(
    "steps",
    [
        ["ana.coins = 50", "ana.cross()", "expect ana.coins == 47"],
        ["ana.coins = 2", "refuse ana.cross()", "expect count(log.crossed) == 0"],
        ["refuse bo.cross()", "expect count(players) == 1"],
        ["bo.join()", "expect ana.admin and not bo.admin"],
        ["wait 1999ms", "expect world.bells == 0", "wait 1ms", "expect world.bells == 1"],
        ["wait fare * 1s", "expect now == 3s"],
        ["wait until world.bells == 3", "expect now == 6s"],
        ["wait until ana.online", "expect now == 0s"],
        ["let before = ana.coins", "ana.cross()", "expect before - ana.coins == fare"],
        ["{for: i in 1..3, do: [ana.coins += i]}", "expect ana.coins == 16"],
        ["{for: i in 1..2, do: [{for: j in i..2, do: [ana.coins += 1]}]}", "expect ana.coins == 13"],
        ["{for: i in 1..0, do: [expect false]}"],
        ["bo.join()", "{for: p in players, do: [p.cross()]}", "expect ana.coins == 7 and bo.coins == 7"],
        ["bo.join()", "bo.cross()", "ana.cross()", "expect (e.player for e in log.crossed) == [bo, ana]"],
        ["ana.cross()", "expect last(log.commanded).command == cross"],
        ["emit crossed(ana, 9)", "expect last(log.crossed).fare_paid == 9"],
    ],
    ids=lambda steps: steps[-1],
)
def test_steps_that_hold(play, steps):
    outcome = play(*steps)
    assert outcome.status == 0, outcome.text


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("expect ana.coins == fare", "expected"),
        ("refuse ana.cross()", "should have been refused"),
        ("bo.cross()", "bo is not connected"),
        ("expect bo.coins == 10", "bo"),
        ("bo.coins = 1", "bo"),
        ("expect last(log.crossed).fare_paid == 3", "empty"),
        ("wait 1s - 2s", "forward"),
    ],
)
def test_a_step_that_fails_is_pointed_at_and_ends_the_scenario(play, step, words):
    outcome = play(step, "wait 2s")
    assert outcome.status == 1
    assert outcome.err.startswith("ferry/a.scenario.yaml:4:")
    assert words in outcome.err.splitlines()[0]
    assert "The bell rang." not in outcome.out


def test_a_refusal_shows_its_message_in_the_timeline(play):
    assert "You have only 2." in play("ana.coins = 2", "refuse ana.cross()").out


@pytest.mark.parametrize(
    ("expectation", "parts"),
    [
        ("ana.coins - fare == 8", ["ana.coins is 10", "fare is 3", "ana.coins - fare is 7"]),
        ("ana.online and count(log.joined) == 2", ["count(log.joined) is 1"]),
        ("now > 1s", ["now is 0s"]),
        ("all(p.coins > 10 for p in players)", ["coins is 10"]),
    ],
)
def test_a_failed_expect_shows_the_values_of_its_parts(play, expectation, parts):
    err = play(f"expect {expectation}").err
    assert [part for part in parts if part not in err] == [], err


def test_a_failure_in_a_loop_says_which_turn_it_was(play):
    assert "i is 3" in play("{for: i in 1..5, do: [expect i < fare]}").err


def test_wait_until_fails_when_nothing_more_is_due(play):
    outcome = play("wait until world.bells == 9", more="change: {clocks: {bells: {speed: 0}}}")
    assert outcome.status == 1
    assert "nothing more is due" in outcome.err
    assert "world.bells is 0" in outcome.err


def test_wait_until_gives_up_after_100_000_steps(play):
    outcome = play("wait until world.bells < 0", more="change: {events: {rang: {quiet: true}}}")
    assert outcome.status == 1
    assert "world.bells is 100000" in outcome.err


def test_a_rule_that_fails_is_named_and_its_events_stay_out_of_the_timeline(play):
    outcome = play(
        "refuse ana.cross()", more="rules: {sink: {when: crossed, do: player.coins = first(1..0)}}"
    )
    assert outcome.status == 1
    assert outcome.err.startswith("ferry/more.yaml:1:")
    assert "rules.sink" in outcome.err
    assert "ferry/a.scenario.yaml:4:" in outcome.err
    assert "ana paid" not in outcome.out


def test_it_speaks_as_the_game_and_names_things_by_text_ids(play):
    outcome = play(
        "{for: i in 1..2, do: ['ana.launch(\"boat{i}\")']}",
        'ana.scuttle("boat1")',
        'refuse ana.scuttle("boat1")',
        'expect boats["boat2"].owner == ana and count(boats) == 1',
        more="""
        state: {boats: {each: boat}}
        commands:
          launch: {by: game, args: {id: text}, do: "create boats[id] with owner = player"}
          scuttle: {args: {boat: boat}, do: remove boat}
        """,
    )
    assert outcome.status == 0, outcome.text


def test_arguments_reach_a_command_exactly(play):
    outcome = play(
        "ana.note(1 / 3, 27:00, 1s / 3)",
        "expect world.noted",
        more="""
        day: {starts: 6:00 AM, ends: 2:00 AM}
        state: {world: {noted: switch}}
        commands:
          note:
            args: {share: number, at: time, length: duration}
            do: world.noted = share * 3 == 1 and at == 27:00 and length * 3 == 1s
        """,
    )
    assert outcome.status == 0, outcome.text


@pytest.mark.parametrize(
    ("path", "header", "packs"),
    [
        ("a.scenario.yaml", "", ["coop"]),
        ("ferry/deep/down/a.scenario.yaml", "", ["ferry"]),
        ("a.scenario.yaml", "packs: [ferry]", ["ferry"]),
        ("tests/a.scenario.yaml", "packs: [../ferry]", ["ferry"]),
        ("ferry/scenarios/a.scenario.yaml", "packs: [ferry, extra]", ["ferry", "extra"]),
    ],
)
def test_its_packs_are_those_it_names_or_the_one_that_holds_it_or_coop(
    cli, ferry, make_pack, write, path, header, packs
):
    make_pack("extra")
    assert cli("run", write(path, f"{header}\nsteps: [wait 1s]"), "--json").json["packs"] == packs


@pytest.mark.parametrize(("header", "seed"), [("", 0), ("seed: 7", 7), ("seed: 010", 10), ("seed: -1", -1)])
def test_the_seed_is_0_unless_given(cli, ferry, write, header, seed):
    scenario = write("ferry/a.scenario.yaml", f"{header}\nsteps: [wait 1s]")
    assert cli("run", scenario, "--json").json["state"]["seed"] == seed
