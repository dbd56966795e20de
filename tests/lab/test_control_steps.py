"""A scenario's `if`, `while`, chance, reasons, and waits that end between steps."""

import re

import pytest

TIDE = "meters: {tide: {rate: 3, per: 1s}}"


@pytest.fixture
def play(cli, ferry, write):
    def play(*steps, seed=0):
        write("ferry/more.yaml", TIDE)
        lines = "".join(f"  - {step}\n" for step in steps)
        return cli(
            "run", write("ferry/a.scenario.yaml", f"seed: {seed}\nplayers: [ana, bo]\nsteps:\n{lines}")
        )

    return play


@pytest.mark.parametrize(
    "steps",
    [
        ["{for: 'p in [ana, bo]', do: [p.join(), p.cross()]}", "expect bo.coins == 7"],
        ["let p = bo", "refuse p.cross() because not_connected", "p.join()", "expect p == bo"],
        [
            "ana.join()",
            "{if: ana.coins > 5, do: [ana.cross()], else: [expect false]}",
            "expect ana.coins == 7",
        ],
        ["{if: now > 0s, do: [expect false], else: [wait 1s]}", "expect now == 1s"],
        ["ana.join()", "{while: ana.coins >= fare, at_most: 3, do: [ana.cross()]}", "expect ana.coins == 1"],
        ["ana.join()", "ana.coins = 2", "refuse ana.cross() because can_pay"],
        ["ana.join()", "ana.coins = 2", 'refuse ana.cross() because "You have only {ana.coins}."'],
        ["wait 5s", "expect (e.now for e in log.rang) == [2s, 4s]"],
        ["wait until world.tide > 10", "expect now == 3334ms"],
        ["wait until world.tide >= 6", "expect now == 2s and count(log.rang) == 1"],
        ["wait until real.second == 3", "expect now == 3s"],
        ["wait 3s..3s", "expect now == 3s"],
    ],
    ids=lambda steps: steps[-1],
)
def test_steps_that_hold(play, steps):
    outcome = play(*steps)
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (["{while: true, at_most: 2, do: [wait 1s]}"], "still true after 2 turns"),
        (["refuse ana.cross() because can_pay"], "another reason, `not_connected`"),
        (['refuse ana.cross() because "No."'], "ana is not connected."),
        (["let p = bo", "expect p.admin"], "bo has not joined yet."),
        (["wait 5s..1s"], "nothing in this range"),
    ],
)
def test_steps_that_fail(play, steps, words):
    outcome = play(*steps)
    assert outcome.status == 1
    assert words in outcome.text


def test_a_random_wait_goes_by_the_seed_and_shows_its_length(play):
    def length(seed):
        return float(re.search(r"wait 5s..10s +-> ([\d.]+)s", play("wait 5s..10s", seed=seed).out)[1])

    lengths = [length(seed) for seed in (1, 2, 3, 1)]
    assert all(5 <= one <= 10 for one in lengths)
    assert lengths[0] == lengths[3]
    assert len(set(lengths)) == 3


def test_waiting_for_now_ends_at_a_step_as_it_always_has_and_warns(play):
    outcome = play("wait until now > 3s", "expect now == 4s")
    assert outcome.status == 0
    assert "ends only at a step" in outcome.err


def test_a_wait_that_uses_up_the_work_says_what_it_waited_for(play, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.SCENARIO_WORK", 1_000_000)
    outcome = play("wait until world.bells < 0")
    assert "This never came within" in outcome.err
    assert "world.bells is" in outcome.err
    assert outcome.out.count("The bell rang.") < 20


def test_a_long_wait_is_named_while_it_is_pending(play, monkeypatch):
    monkeypatch.setattr("daybreak.lab.runner.PATIENCE", -1)
    outcome = play("wait until world.bells == 3")
    assert outcome.status == 0
    assert outcome.err.count("Still pending: `wait until world.bells == 3` (") == 1
