"""`daybreak tune`, on problems whose answer is known."""

import json
import multiprocessing
from pathlib import Path

import pytest

from daybreak.lab.sweep.cores import Cores, WorkersLost
from daybreak.lab.sweep.sweeping import Sweeper

SHOP = """
    params:
      price: {value: 10, min: 0, max: dearest}
      dearest: 1000
      bonus: 0
      rate: 1.0
      tax: 10%
      shift: 1m
      opens: 9:00 AM
      sign: Welcome
    tables:
      wares:
        each: ware
        columns: {cost: whole, stock: {type: map of text to whole, default: {}}}
        rows: {hat: {cost: 5, stock: {red: 1}}, cap: {cost: 7}}
    curves:
      demand: {points: [[0, 0], [10, 100]]}
    state:
      world: {luck: whole, days: whole}
      player: {coins: whole}
    formulas:
      notice: {is: '"{sign}: {price + bonus} at {rate * tax}"'}
    clocks:
      sun: {every: 1h, fires: dawned}
    events:
      dawned:
    rules:
      count_days: {when: dawned, do: world.days += 1}
"""
MONTH = """
    packs: [shop]
    players: [ana, bo]
    steps:
      - ana.join()
      - bo.join()
      - for: day in 1..20
        do: [wait 1h, ana.coins += price + bonus, bo.coins += price + 4 * bonus]
"""
FILE = "a.scenario.yaml"


@pytest.fixture
def tune(cli, write, make_pack):
    """`tune("price=0..9", "price * 2", 8)` has a range, a measure and its aim. More may follow."""
    make_pack("shop", SHOP)
    write(FILE, "{packs: [shop], steps: ['world.luck = pick(-100..100)']}")

    def run(varied, measure, aim, *more):
        asked = ["--vary", varied, "--measure", measure, "--aim", aim]
        return cli("tune", FILE, *asked, "--jobs", 1, "--seeds", 1, *more)

    return run


@pytest.mark.parametrize(
    ("varied", "measure", "aim", "answer"),
    [
        ("price=0..1,000", "price * 20 + 2260", "5,000", "price = 137"),
        ("price=0..1000", "price - 613", "0", "price = 613"),
        ("price=0..1000 by 25", "price", "137", "price = 125"),
        ("price=7..7", "price", "7", "price = 7"),
        ("bonus=-1000000000..1000000000", "bonus", "-4320", "bonus = -4320"),
        ("bonus=1..1000000", "if bonus < 9 then none else ceil(300 / bonus)", "14", "bonus = 23"),
        ("rate=0..10", "rate * 3", "10", "rate = 3.33"),
        ("rate=0..100000", "1 / (rate + 1)", "1/41", "rate = 40"),
        ("tax=0%..100%", "tax * tax", "6.25%", "tax = 25%"),
        ("shift=1s..3d", "shift * 12", "14d", "shift = 1d4h"),
        ("opens=6:00 AM..11:00 PM", "opens", "10:10 PM", "opens = 10:10 PM"),
        ("wares.cap.cost=1..500", "cap.cost * hat.cost", "415", "wares.cap.cost = 83"),
        ("demand.2.y=0..1000", "demand(5)", "120", "demand.2.y = 240"),
        ("price=0..1000", "floor((price + 7) / 30)", "11", "price = 350"),
        ("price=0..1000", "min(max(price, 600), 640)", "617", "price = 617"),
        ("price=0..1000", "abs(price - 371)", "0", "price = 371"),
        ("price=0..1000", "max(0, 30 - abs(price - 371))", "30", "price = 371"),
        ("price=0..1000", "if abs(price - 410) > 30 then none else price", "433", "price = 433"),
        ("price=0..1000", "price > 620", "true", "price = 1000"),
        ("price=0..1000", "floor(price / 50)", "0", "price = 10"),
    ],
)
def test_the_known_answer_is_found_and_is_tidy(tune, varied, measure, aim, answer):
    outcome = tune(varied, measure, aim)
    assert outcome.status == 0, outcome.text
    assert outcome.out.splitlines()[1].strip() == answer


@pytest.mark.parametrize("answer", [23, 371, 688, 977])
def test_a_noisy_value_is_within_2_percent_in_30_trials(tune, answer):
    found = tune("price=0..1000", "price + world.luck / 4", answer, "--seeds", 10, "--json").json
    assert abs(found["params"]["price"] - answer) <= 20 and found["trials"] <= 30


@pytest.mark.parametrize("most", [1000, 100_000])
def test_two_players_meet_their_aims_through_two_params(tune, write, most):
    write(FILE, MONTH)
    keen = ["--vary", f"bonus=0..{most}", "--measure", "keen=world.days when bo.coins >= 5000", "--aim", 7]
    outcome = tune("price=0..1000", "casual=world.days when ana.coins >= 3000", 14, *keen, "--json")
    price, bonus = outcome.json["params"].values()
    assert outcome.status == 0
    assert (-(-3000 // (price + bonus)), -(-5000 // (price + 4 * bonus))) == (14, 7)


def test_the_scenarios_own_measures_take_the_aims(tune, cli, write):
    write(FILE, "{packs: [shop], steps: [wait 1s], measures: {twice: price * 2}}")
    assert "price = 21" in cli("tune", FILE, "--vary", "price=0..99", "--aim", 42, "--jobs", 1).out


def test_runs_that_never_get_there_are_searched_past(tune, write):
    write(FILE, MONTH)
    found = tune("price=0..300", "time until ana.coins >= 5000", "18h", "--json").json
    assert found["params"] == {"price": 280} and [None] in [trial["means"] for trial in found["history"]]

    write(FILE, "{packs: [bare], steps: [wait until price > 700]}")
    write("bare/pack.yaml", "{format: 1, params: {price: 1}}")
    assert "price = 703" in tune("price=0..1000", "price", 703).out


def test_params_that_do_not_go_together_are_searched_past(tune):
    others = ["--vary", "dearest=0..1000", "--measure", "dearest - price", "--aim", 30]
    assert tune("price=0..1000", "price", 640, *others, "--json").json["params"] == {
        "price": 640,
        "dearest": 670,
    }


def test_a_few_lucky_runs_do_not_meet_an_aim(tune):
    rare = tune("price=0..9", "if world.luck > 60 then price else none", 5, "--seeds", 20)
    assert rare.status == 1 and "of 20 never got there" in rare.out
    usual = tune("price=0..9", "if world.luck > -60 then price else none", 5, "--seeds", 20)
    assert usual.status == 0 and "leaves out the runs that never got there" in usual.out


@pytest.mark.parametrize(
    ("measure", "aim", "status", "words"),
    [
        ("price", 1040, 0, "price = 1000"),
        ("price", 1100, 1, "`price` is at an end of its range"),
        ("price + 50", 0, 1, "price = 0"),
        ("500 - abs(price - 371)", 600, 1, "price = 371"),
        ("floor(price / 100) * 100", 240, 0, "moves in steps"),
        ("if price < 371 then 100 else 140", 120, 1, "No value in range came near"),
        ("bonus", 5, 1, "Every trial came to the same"),
    ],
)
def test_the_status_says_whether_a_value_comes_near(tune, measure, aim, status, words):
    outcome = tune("price=0..1000", f"m={measure}", aim)
    assert outcome.status == status and words in outcome.out, outcome.out


def test_aims_that_conflict_give_the_compromise(tune):
    outcome = tune("price=0..1000", "price", 400, "--measure", "again=price", "--aim", 600, "--json")
    assert outcome.status == 1 and abs(outcome.json["params"]["price"] - 461.5) < 10


def test_the_check_is_what_a_sweep_gives_on_other_seeds(tune, cli):
    found = tune("price=0..1000", "m=price + world.luck", 500, "--seeds", "3,5,8", "--json").json
    assert (found["seeds"], found["fresh_seeds"]) == ([3, 5, 8], list(range(9, 29)))
    again = ["--set", f"price={found['params']['price']}", "--seeds", "9..28", "--jobs", 1, "--json"]
    rows = cli("sweep", FILE, "--measure", "m=price + world.luck", *again).json["rows"]
    fresh = found["aims"][0]["fresh"]
    assert fresh["mean"] == sum(row["measures"]["m"] for row in rows) / 20
    assert fresh["interval"][0] < fresh["mean"] < fresh["interval"][1]


def test_an_answer_that_fits_only_its_seeds_gets_a_warning(tune):
    outcome = tune("price=0..1000", "price + world.luck", 150)
    assert outcome.status == 0 and "Tune again with more `--seeds`" in outcome.out


# No value meets this aim, so TPE has its turns too.
ROUGH = ["price=0..1000", "abs(price - 371) + world.luck", -500, "--seeds", 4, "--trials", 40, "--json"]


def test_the_answer_is_the_same_on_any_number_of_cores_whose_workers_are_kept(tune, monkeypatch):
    alone, started, start = tune(*ROUGH), [], Cores._start
    monkeypatch.setattr(Cores, "_start", lambda pool: started.append(pool) or start(pool))
    assert tune(*ROUGH, "--jobs", 3).text == alone.text
    assert len(started) == 3 and not multiprocessing.active_children()


def test_a_cluster_gives_the_same_answer(tune):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=1, protocol="tcp://", dashboard_address=None, **loopback) as cluster:
        assert tune(*ROUGH, "--cluster", cluster.scheduler_address).out == tune(*ROUGH).out


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, 130), (WorkersLost, 2)])
def test_a_search_that_is_cut_short_keeps_the_best_so_far(tune, monkeypatch, error, status):
    turns, play = iter(range(9)), Sweeper.play

    def cut_short(sweeper, runs):
        if next(turns) == 4:
            raise error
        return play(sweeper, runs)

    monkeypatch.setattr(Sweeper, "play", cut_short)
    outcome = tune("price=0..1000", "price", 437, "--out", "tuned")
    assert outcome.status == status and "The best of 4 trials, not checked" in outcome.out
    assert "price: 500" in Path("tuned/pack.yaml").read_text()


def test_the_variant_is_strict_keeps_what_was_given_and_gives_the_outcome(tune, cli, make_pack, write):
    make_pack("sale", "change: {params: {tax: 50%}}", extends=["shop"])
    write("given.json", json.dumps({"bonus": 3, "sign": "no: #1"}))
    given = ["--pack", "sale", "--params", "given.json", "--set", "bonus=inherited * 2"]
    given += ["--set", "wares.hat.stock={blue: 2}", "--set", "demand.1.y=20"]
    others = ["--vary", "demand.2.y=0..1000", "--measure", "demand(5)", "--aim", 160]
    measure = "m=cap.cost * tax + bonus"
    assert tune("wares.cap.cost=0..1000", measure, 106, *others, *given, "--out", "a/tuned").status == 0
    assert "extends: [../../sale]" in Path("a/tuned/pack.yaml").read_text()
    assert cli("check", "--strict", "a/tuned").status == 0
    measures = [part for one in (measure, "demand(5)", "sign", "hat.stock") for part in ("--measure", one)]
    [row] = cli("sweep", FILE, "--pack", "a/tuned", *measures, "--json").json["rows"]
    assert list(row["measures"].values()) == [106, 160, "no: #1", {"blue": 2}]


def test_a_variant_takes_the_scenarios_params_only_if_it_needs_them(tune, cli, write):
    write(FILE, "{packs: [shop], params: {dearest: 5000, price: 1}, steps: [wait 1s]}")
    assert "The scenario sets `price` itself" in tune("price=0..5000", "price", 300, "--out", "low").err
    assert "dearest" not in Path("low/pack.yaml").read_text()
    tune("price=0..5000", "price", 3000, "--out", "high")
    assert cli("check", "--strict", "high").status == 0


def test_no_variant_is_written_if_no_run_gave_a_figure(tune):
    outcome = tune("price=0..9", "price / bonus", 1, "--out", "tuned")
    assert outcome.status == 1 and "Failed in 21 runs" in outcome.out and not Path("tuned").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["price=1,2", "price", 1], "takes a range, as in `--vary price=LOW..HIGH`"),
        (["prise=1..2", "price", 1], "Did you mean `price`?"),
        (["sign=a..b", "price", 1], "searches numbers, durations and times"),
        (["bots.ana=a..b", "price", 1], "searches numbers, durations and times"),
        (["price=9..1", "price", 1], "from low to high"),
        (["price=0..2000", "price", 1], "must be at most 1000"),
        (["price=0.5..2", "price", 1], "whole number"),
        (["bonus=0..100000000000000000000", "price", 1], "A range holds at most"),
        (["price=1..2", "price", "3d"], "--aim:1:1"),
        (["price=1..2", "now", "14"], "--aim:1:1"),
        (["price=1..2", "price", ""], "This is empty"),
        (["price=1..2", "price > 1", 7], "a share of the runs"),
        (["price=1..2", "sign", 1], "has no mean"),
        (["price=1..2", "price at each dawned", 1], "an aim needs one for each run"),
        (["price=1..2", "price", 1, "--aim", 2], "This has 2 aims for `price`"),
        (["price=1..2", "price", 1, "--out", "shop"], "already exists"),
        (["price=1..2", "price", 1, "--out", "a/shop"], "is taken by what it stands on"),
        (["price=1..2", "price", 1, "--out", f"{FILE}/tuned"], "cannot be made"),
        (["price=1..2", "price", 1, "--out", "a/b", "--cluster", ""], "This address is empty"),
    ],
)
def test_bad_input_is_refused_before_any_run(tune, monkeypatch, options, message):
    monkeypatch.delattr(Sweeper, "play")
    outcome = tune(*options)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
    assert sorted(map(str, Path().iterdir())) == [FILE, "shop"]
