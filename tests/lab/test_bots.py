"""When a bot looks, what it sends, and that skipping its idle looks changes nothing."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from daybreak.lab.bots import Actor
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario

from ..seeds import seeds

MINE = """
params: {price: 3}
formulas: {is_lucky: chance(10%)}
state:
  world: {open: {type: switch, start: true}, trail: list of text}
  player: {gold: whole}
  carts: {each: cart, load: whole}
meters:
  breath: {for: player in players, start: 10, min: 0, max: 10, rate: 1, per: 1s}
clocks:
  shifts: {every: 6s, fires: bell}
events:
  bell:
guards:
  is_open: {with: [work], that: world.open, else: The mine is shut.}
commands:
  say: {args: {word: text}, do: "world.trail += ['{player} {word} {now}']"}
  dig:
    tags: [work]
    let: {needed: price + 1}
    requires: {rested: {that: player.breath >= needed, else: "You have only {player.breath} breath."}}
    do: [player.breath -= needed, player.gold += 1]
  buy:
    requires: {can_pay: {that: player.gold >= price, else: You cannot pay.}}
    do: [player.gold -= price, create carts]
  fill:
    args: {cart: cart, amount: {type: whole, min: 2}}
    requires: {room: {that: cart.load < 4, else: It is full.}}
    do: cart.load += amount
  tip: {by: admin, args: {cart: cart}, do: remove cart}
rules:
  change_shift: {when: bell, do: world.open = chance(60%)}
"""
JOIN = ["ana.join()", "bo.join()"]


@pytest.fixture
def scenario(make_pack, write):
    """`scenario(steps, ana=BOT)`, where each player has a bot of their own name and `_bot`."""

    def make(steps, seed=0, more=None, **bots):
        make_pack("mine", MINE)
        write(
            "mine/bots.yaml", yaml.dump({"bots": {f"{p}_bot": b for p, b in bots.items()}}, sort_keys=False)
        )
        cast = {player: f"{player}_bot" for player in reversed(bots)}
        file = {"seed": seed, "players": ["ana", "bo"], "bots": cast, "steps": steps, **(more or {})}
        return write("mine/a.scenario.yaml", yaml.dump(file, sort_keys=False))

    return make


def bot(every, at_most=1, **tries):
    return {
        "every": every,
        "at_most": at_most,
        "tries": tries,
    }


def sent(path):
    played = play(load_scenario(path))
    assert not played.failures, played.failures[0].problem
    return [(e.moment.now, e.text.partition("   ")[0]) for e in played.entries if e.role == "bot"]


def test_looks_come_after_what_is_due_and_in_the_order_of_the_players(scenario):
    say = bot("3s", a='say("{world.shifts}")')
    assert sent(scenario([*JOIN, "wait 4s", "wait 2s"], ana=say, bo=say)) == [
        (3000, 'ana.say("0")'),
        (3000, 'bo.say("0")'),
        (6000, 'ana.say("1")'),
        (6000, 'bo.say("1")'),
    ]


def test_it_sends_the_first_that_applies_and_is_accepted(scenario):
    miner = bot("1s", never={"if": "false", "send": "leave()"}, buy="buy()", dig="dig()")
    assert sent(scenario([*JOIN, "wait 5s"], ana=miner)) == [
        (1000, "ana.dig()"),
        (2000, "ana.dig()"),
        (3000, "ana.dig()"),
        (4000, "ana.buy()"),
    ]


@pytest.mark.parametrize(("at_most", "count"), [(1, 1), (3, 3), (50, 4), ("price", 3)])
def test_at_most_goes_on_until_nothing_applies(scenario, at_most, count):
    filler = bot("1s", at_most, fill={"for": "cart in carts", "let": {"n": 2}, "send": "fill(cart, n)"})
    steps = [*JOIN, 'create carts["a"]', 'create carts["b"]', "wait 1s"]
    fills = [(1000, f'ana.fill("{cart}", 2)') for cart in "aabb"]
    assert sent(scenario(steps, ana=filler)) == fills[:count]


def test_every_is_worked_out_afresh_after_each_look(scenario):
    slowing = bot("(1 + count(world.trail)) * 1s", a='say("a")')
    assert [now for now, _ in sent(scenario([*JOIN, "wait 10s"], ana=slowing))] == [1000, 3000, 6000, 10000]


@pytest.mark.parametrize("arrive", ["join()", {"if": "not player.online", "send": "join()"}])
def test_a_visit_is_one_look(scenario, arrive):
    spend = {"if": "player.breath > 5", "send": "dig()"}
    visitor = bot("2s", 50, spend=spend, arrive=arrive, go="leave()")
    steps = ["wait until ana.online", "expect ana.gold == 0", "wait 0s", "expect not ana.online", "wait 2s"]
    assert sent(scenario(steps, ana=visitor)) == [
        *((2000, f"ana.{name}()") for name in ("join", "dig", "dig", "leave")),
        *((4000, f"ana.{name}()") for name in ("join", "leave")),
    ]


def test_a_look_that_sends_nothing_is_no_step_and_moves_no_other_stream(scenario):
    dreamer = bot("1s..2s", a={"if": "chance(50%) and now < 0s", "send": "dig()"})
    loaded = load_scenario(scenario([*JOIN, "wait 1m"], ana=dreamer))
    alone, watched = play(replace(loaded, bots={})).simulation, play(loaded).simulation
    assert (watched.dump(), watched.work) == (alone.dump(), alone.work)


def test_each_player_and_each_seed_has_luck_of_its_own(scenario):
    gambler = bot("1s..3s", a={"if": "chance(50%)", "send": 'say("a")'})

    def moments(name, seed, **bots):
        return [
            now for now, text in sent(scenario([*JOIN, "wait 200s"], seed, **bots)) if text.startswith(name)
        ]

    first = moments("ana", 0, ana=gambler)
    assert 35 < len(first) < 65
    assert first == moments("ana", 0, ana=gambler, bo=gambler)
    assert moments("bo", 0, bo=gambler) != first != moments("ana", 1, ana=gambler)


IDLE = {
    "a field": {"if": "player.gold > 0", "send": "dig()"},
    "a meter": {"if": "player.breath < 5", "send": "dig()"},
    "the calendar": {"if": "real.hour == 5", "send": "dig()"},
    "a refusal": "buy()",
    "a refusal by a meter": "dig()",
    "chance that is not reached": {"if": "player.gold > 0 and chance(50%)", "send": "dig()"},
}


@pytest.mark.parametrize("one", IDLE.values(), ids=IDLE)
def test_a_bot_with_nothing_to_do_does_not_look(scenario, monkeypatch, one):
    visits, visit = [], Actor.visit
    monkeypatch.setattr(Actor, "visit", lambda actor: visits.append(1) or visit(actor))
    path = scenario([*JOIN, "wait 1h"], more={"params": {"price": 10}}, ana=bot("10ms", a=one))
    Path("mine/rules.yaml").write_text(MINE.replace("world.open = chance(60%)", "world.trail = world.trail"))
    assert not sent(path)
    assert len(visits) < 6


def test_a_newcomer_joins_as_soon_as_the_rules_let_it(scenario, make_pack):
    make_pack(
        "late", "change: {commands: {join: {requires: {late: {that: now > 5s, else: Wait.}}}}}", ["mine"]
    )
    path = scenario(["wait 1m"], more={"packs": ["../late"]}, ana=bot("400ms", a="join()"))
    assert sent(path) == [(5200, "ana.join()")]


def test_a_newcomer_comes_by_the_real_clock(scenario):
    evening = bot("1m", a={"if": "real.hour == 19", "send": "join()"})
    assert sent(scenario(["wait 20h"], ana=evening)) == [(19 * 3_600_000, "ana.join()")]


def test_a_wait_for_what_no_bot_will_do_says_so(cli, scenario):
    path = scenario([*JOIN, "wait until ana.gold > 0"], ana=bot("1s", a="buy()"))
    Path("mine/rules.yaml").write_text(MINE.replace(", fires: bell", ""))
    assert "This never comes: nothing more is due." in cli("run", path).text


@pytest.mark.parametrize("wait", ["wait 1000d", "wait until ana.gold < 0"])
def test_a_restless_bot_meets_the_limit_of_work(cli, scenario, monkeypatch, wait):
    monkeypatch.setattr("daybreak.model.limits.SCENARIO_WORK", 200_000)
    outcome = cli(
        "run", scenario([*JOIN, wait], ana=bot("1ms", a={"if": "chance(0.0001%)", "send": "buy()"}))
    )
    assert outcome.status == 1
    assert "may do at most 200,000 operations" in outcome.text
    assert ("This never came" in outcome.text) == ("until" in wait)


TRIES = [
    "dig()",
    "buy()",
    "join()",
    {"if": "not player.online and real.second mod 10 == 0", "send": "join()"},
    {"if": "player.gold > 1 and world.shifts mod 2 == 1", "send": "leave()"},
    {"if": "now > 7s", "send": "join()"},
    {"if": "player.breath == 10", "send": "dig()"},
    {"if": "player.breath > 8.5 and chance(30%)", "send": "dig()"},
    {"if": "player.breath > 6 and is_lucky", "send": "buy()"},
    {"if": "player.breath * player.breath > 90", "send": "dig()"},
    {"if": "now mod 9s < 1s and count(world.trail) < 9", "send": 'say("a")'},
    {"if": "any(p.breath < 3 for p in players)", "send": 'say("tired")'},
    {"for": "cart in carts", "send": "fill(cart, floor(player.breath / 5))"},
    {"for": "cart in carts", "if": "cart.load > 3", "send": "tip(cart)"},
    {"send": 'fill("1", 2)'},
]
EVERY = [
    "1s",
    "2s",
    "500ms",
    "700ms",
    "1s..2s",
    "if real.second < 20 then 1s else pick([1s, 2s])",
    "if world.open then 1s else 3s",
    "(1 + real.second mod 3) * 1s",
]
STEPS = [
    *JOIN,
    *[
        "wait 3s",
        "wait 6s",
        "wait 10s",
        "wait 1ms",
        "wait until world.open",
        "wait until real.second mod 5 == 0",
    ],
    *[
        "ana.gold += 2",
        "bo.breath = 1",
        "world.open = true",
        "create carts",
        "bo.leave()",
        "ana.admin = false",
    ],
]


def made_up(scenario, seed):
    dice = random.Random(seed)
    bots = {
        player: bot(
            dice.choice(EVERY),
            dice.choice([1, 1, 3]),
            **{f"t{n}": one for n, one in enumerate(dice.sample(TRIES, dice.randint(1, 4)))},
        )
        for player in ("ana", "bo")
    }
    return scenario([*dice.choice([JOIN, JOIN, JOIN[1:]]), *dice.choices(STEPS, k=25)], seed, **bots)


def test_the_outcome_is_as_if_it_had_looked_every_time(scenario, monkeypatch):
    commands = 0
    for seed in seeds(25):
        loaded = load_scenario(made_up(scenario, seed))
        skipping = play(loaded, keep_going=True)
        with monkeypatch.context() as patch:
            patch.setattr(Actor, "_holds_until", lambda *_: 0)
            looking = play(loaded, keep_going=True)
        assert skipping.snapshot() == looking.snapshot(), seed
        assert not any(failure.is_fatal for failure in looking.failures), seed
        commands += sum(entry.role == "bot" for entry in looking.entries)
    assert commands > 200


def test_a_test_build_plays_them_alike_and_a_game_has_none(cli, scenario, node):
    tries = {f"secret_plan_{n}": one for n, one in enumerate(TRIES)}
    measures = {
        "gold": "ana.gold at each bell",
        "tired": "time until bo.breath < 3",
        "b": "bo.breath at each 7s",
    }
    bots = {"ana": bot("1s..2s", 3, **tries), "bo": bot("1s", **dict(reversed(tries.items())))}
    path = scenario([*JOIN, "wait 40s"], more={"measures": measures}, **bots)
    assert cli("test", path, "--update").status == cli("test", path, "--target", "js").status == 0
    assert cli("build", "mine", "--out", "mine.js").status == 0
    assert not any(word in Path("mine.js").read_text() for word in ("secret_plan", "ana_bot", "admission"))


@pytest.fixture
def rivals(scenario):
    return scenario([*JOIN, "wait 5s"], ana=bot("1s", buy="buy()", dig="dig()"), bo=bot("9s", dig="dig()"))


def test_a_player_is_recast_wherever_a_param_is_set(cli, rivals):
    sweep = cli(
        "sweep", rivals, "--vary", "bots.bo=ana_bot,bo_bot,none", "--measure", "n=count(carts)", "--json"
    )
    assert [(row["params"], row["measures"]["n"]) for row in sweep.json["rows"]] == [
        ({"bots.bo": "ana_bot"}, 2),
        ({"bots.bo": "bo_bot"}, 1),
        ({"bots.bo": None}, 1),
    ]
    assert "(ana_bot: " not in cli("run", rivals, "--set", "bots.ana=none").out
    assert "bo.buy()   (ana_bot: buy)" in cli("run", rivals, "--set", "bots.bo=ana_bot").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "--set", "bots.ana=ana_bit"], "There is no bot called `ana_bit`. Did you mean `ana_bot`?"),
        (["run", "--set", "bots.cy=ana_bot"], "There is no player called `cy`."),
        (["run", "--set", "bots.ana=[a]"], "A player is played by one bot."),
        (["sweep", "--measure", "now", "--vary", "bots.ana=ana_bot,x"], "There is no bot called `x`."),
        (["explain", "bots.ana.bay"], "There is no try of `ana_bot` called `bay`. Did you mean `buy`?"),
    ],
)
def test_a_name_that_is_not_there(cli, rivals, arguments, message):
    outcome = cli(arguments[0], rivals, *arguments[1:])
    assert outcome.status == 2
    assert message in outcome.err


def test_only_a_scenario_has_players_to_cast(cli, rivals):
    assert (
        "A bot is cast only where a scenario is played."
        in cli("check", "mine", "--set", "bots.ana=bo_bot").err
    )


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (bot("0s", a="dig()"), "milliseconds above zero, and is 0s."),
        (bot("6:00 AM", a="dig()"), "`every` takes a real duration."),
        (bot("1s", 0, a="dig()"), "`at_most` is 1 or more."),
        (bot("1s"), "This needs `tries:`"),
        ({"tries": {"a": {"send": "dig()"}}}, "This needs `every:`"),
        (bot("1s", a={"if": "true"}), "This needs `send:`"),
        (bot("1s", a="dgi()"), "There is no command called `dgi`. Did you mean `dig`?"),
        (bot("1s", a="dig"), "A bot sends one command for its own player"),
        (bot("1s", a="player.dig()"), "A bot sends one command for its own player"),
        (bot("1s", a="say()"), "takes 1"),
        (bot("1s", a={"if": "count(log.bell) > 0", "send": "dig()"}), "Only a scenario can read `log`."),
    ],
)
def test_a_mistake_in_a_bot_is_found_at_load(cli, scenario, broken, message):
    scenario([], ana=broken)
    outcome = cli("check", "mine")
    assert (outcome.status, outcome.err.count("error:")) == (2, 1)
    assert "mine/bots.yaml:" in outcome.err
    assert message in outcome.err


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (
            bot("player.gold * 1s", a="dig()"),
            "bots.ana_bot failed. This has to be a whole number of milliseconds",
        ),
        (bot("1s", a={"if": "1 / player.gold > 1", "send": "dig()"}), "bots.ana_bot.a failed."),
    ],
)
def test_a_bot_that_fails_ends_the_scenario(cli, scenario, broken, message):
    outcome = cli("run", scenario([*JOIN, "wait 5s"], ana=broken))
    assert outcome.status == 1
    assert message in outcome.err


def test_a_bot_whose_player_never_joins_is_a_warning(cli, scenario):
    assert "this bot can do nothing" in cli("run", scenario(["bo.join()"], ana=bot("1s", a="dig()"))).err
    looping = [{"for": "p in [ana, bo]", "do": ["p.join()"]}]
    assert not cli("run", scenario(looping, ana=bot("1s", a="dig()"))).err


def test_a_variant_changes_one_try(cli, rivals, make_pack):
    make_pack("thrifty", "change: {bots: {ana_bot: {tries: {buy: {if: player.gold > 9}}}}}", ["mine"])
    make_pack("idle", "remove: [bots.ana_bot.tries.dig]", ["mine"])
    assert "ana.buy()" not in cli("run", rivals, "--pack", "thrifty").out
    assert "ana.dig()" not in cli("run", rivals, "--pack", "idle").out
    report = cli("diff", "mine", "thrifty", rivals).out
    assert "bots.ana_bot" in report
    assert "ana.buy()   (ana_bot: buy)" in report


def test_diff_finds_a_value_that_parts_after_a_bots_command(cli, rivals, make_pack):
    make_pack(
        "rich",
        "change: {commands: {dig: {do: [inherited, player.gold += floor(player.gold / 2)]}}}",
        ["mine"],
    )
    divergence = cli("diff", "mine", "rich", rivals, "--json").json["scenarios"][0]["parting"]
    assert divergence["moment"]["now"] == 2000


def test_explain_says_why_it_sent_what_it_did(cli, scenario):
    tries = {"rest": {"if": "player.breath < 1", "send": "leave()"}, "buy": "buy()"}
    tries |= {"dig": {"if": "player.gold < 2", "send": "dig()"}}
    path = scenario([*JOIN, "wait 5s"], ana=bot("1s", **tries), bo=bot("1s", dig="dig()", buy="buy()"))
    told = " ".join(cli("explain", path, "bots.ana").out.split())
    for words in (
        "bots.ana_bot sent 2 commands for ana",
        "player.gold < 2 is true → 1 < 2",
        "before it, `rest` did not apply",
        "player.breath < 1 is false → 7 < 1",
        "before it, `buy` was refused mine/bots.yaml:9 You cannot pay.",
    ):
        assert words in told
    assert cli("explain", path, "bots.bo_bot.dig", "--json").json["value"] == 3
    assert cli("explain", path, "ana_bot", "--json").json["value"] == 2
    assert "← sent for ana by bots.ana_bot.dig" in cli("explain", path, "ana.gold").out


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (JOIN, "the scenario never waited until a look"),
        (["wait 2s", "ana.join()"], "ana had not joined"),
        ([*JOIN, "wait 2s"], "earlier tries used up every look, as `at_most` is 1"),
    ],
)
def test_explain_says_why_a_try_was_never_reached(cli, scenario, steps, why):
    path = scenario(steps, ana=bot("1s", talk='say("a")', dig="dig()"))
    assert f"`dig` was never tried: {why}." in cli("explain", path, "bots.ana").out


def test_diff_plays_a_packs_own_scenario_without_a_bot_that_the_other_lacks(cli, rivals, make_pack):
    make_pack("bare", "remove: [bots.ana_bot]", ["mine"])
    outcome = cli("diff", "mine", "bare", "--json")
    assert outcome.status == 0
    assert outcome.json["scenarios"][0]["notes"] == ["bare has no bot `ana_bot`, and plays without it."]
    assert "This is played on mine + bare." in cli("diff", "mine", "bare", rivals).err
