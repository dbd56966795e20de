"""What a client can ask to be told, beside the view."""

from random import Random

import pytest

from daybreak import PackError
from daybreak.host import limits, notices
from daybreak.host.messages import WANTS

VAULT = """
    params: {fee: 3, code: {value: 42, seen_by: game}}
    tables:
      wares: {each: ware, columns: {price: whole}, rows: {rope: {price: 2}, lamp: {price: 9}}}
      loot: {each: prize, seen_by: game, columns: {odds: whole}, rows: {gem: {odds: 77}, ruby: {odds: 1}}}
    state:
      world:
        shut: switch
        trap: {type: whole, seen_by: game}
        is_safe: {is: world.trap == 0, seen_by: all}
        tries: {type: whole, max: code}
        hint: {is: code + world.bell}
      player: {coins: {start: 5, seen_by: owner}, cap: {start: 10, seen_by: game}}
      chests: {each: chest, gold: {type: whole, seen_by: owner}}
    clocks: {bell: {every: 4s, stops_if: {shut: world.shut}}, hour: {follows: bell, speed: 10%}}
    meters:
      breath: {for: player in players, start: 0, min: 0, max: 10, rate: 1, per: 1s, seen_by: owner}
      zeal: {for: player in players, start: 0, max: player.cap, rate: 2, follows: bell}
    formulas:
      takings: fee * count(players)
      doubled: code * 2
      sly: doubled + 1
      richest: max(p.coins for p in players)
      rarity: gem.odds
      luck: chance(50%)
      purse: {args: {who: player}, is: who.coins}
    guards: {open: {with: [trade], that: not world.shut, else: We are shut.}}
    commands:
      toggle: {do: world.shut = not world.shut}
      set_trap: {by: game, args: {to: whole}, do: world.trap = to}
      earn: {args: {amount: whole}, do: player.coins += amount}
      hide: {args: {id: text, gold: whole}, do: "create chests[id] with owner = player, gold = gold"}
      evict: {by: admin}
      dive: {requires: {rested: {that: player.breath >= 3, else: Catch your breath.}}, do: player.breath = 0}
      stroll: {requires: {safe: {that: world.is_safe, else: It looks unsafe.}}}
      buy:
        tags: [trade]
        args: {ware: ware}
        requires: {can_pay: {that: purse(player) >= ware.price, else: "You have only {player.coins}."}}
      enter:
        requires:
          lit: {that: not world.shut, else: It is dark.}
          untrapped: {that: world.trap == 0, else: Snap.}
          paid: {that: player.coins > 99, else: Pay first.}
      peek: {requires: {never: {that: world.shut, else: "The trap is at {world.trap}."}}}
      rob: {args: {other: player}, requires: {rich: {that: other.coins > 5, else: Too poor.}}}
      loot: {args: {chest: chest}, requires: {full: {that: chest.gold > 0, else: Empty.}}}
      guess: {args: {number: whole}, requires: {right: {that: number == sly, else: Wrong.}}}
      bet: {args: {stake: {type: whole, max: code}}}
      label:
        args: {id: text}
        requires: {untrapped: {that: world.trap == 0, else: Snap.}}
        do: "create chests[id]"
"""


@pytest.fixture
def vault(rig, make_rules):
    return rig(make_rules(VAULT))


def told(client, key):
    return [entry for message in client.heard for entry in message.get(key, ())]


def latest(client, name, args=None):
    """An `answers` entry without its question."""
    found = [
        a for a in told(client, "answers") if (a.get("command") or a["formula"], a["args"]) == (name, args)
    ]
    return {key: value for key, value in found[-1].items() if key in ("refusal", "value", "error")}


def code(client, name, *args):
    if args:
        assert client.ask({"type": "ask", "command": name, "args": args}) == {"type": "asked"}
    return (latest(client, name, list(args) or None)["refusal"] or {}).get("code")


def test_a_client_that_wants_nothing_is_told_nothing_new(vault):
    ana = vault.join("ana")
    ana.do("toggle")
    vault.wait(10_000)
    keys = {key for message in ana.heard if message["type"] == "update" for key in message}
    assert keys == {"type", "now", "reset", "commands", "changes", "events", "display"}


def test_whether_a_command_is_allowed_is_pushed_when_it_changes(vault):
    ana, bo = vault.join("ana"), vault.join("bo", wants=["allowed"])
    assert [code(bo, name) for name in ("toggle", "buy", "evict", "stroll")] == [
        None,
        None,
        "admin_only",
        None,
    ]
    assert [code(bo, "buy", ware) for ware in ("rope", "lamp", "soap")] == [None, "can_pay", "bad_arguments"]
    bo.heard.clear()
    bo.do("earn", 1)
    assert told(bo, "answers") == [
        {"command": "buy", "args": ["lamp"], "refusal": {"code": "can_pay", "message": "You have only 6."}}
    ]
    bo.ask({"type": "ask", "command": "buy", "args": ["lamp"], "stop": True})
    ana.do("toggle")
    vault.game().do("set_trap", 1, player="ana")
    vault.wait()
    assert [code(bo, name) for name in ("buy", "stroll")] == ["open", "safe"]
    assert latest(bo, "buy", ["lamp"])["refusal"]["code"] == "can_pay"


def test_also_when_time_alone_changes_it(vault):
    ana = vault.join("ana", wants=["allowed"])
    vault.wait(2_900)
    assert code(ana, "dive") == "rested"
    vault.wait(100 + limits.FLOWING_GAP)
    assert code(ana, "dive") is None


def test_ones_own_is_no_secret(vault):
    ana, bo = vault.join("ana"), vault.join("bo")
    ana.do("hide", "c", 0)
    assert [code(ana, "rob", "ana"), code(ana, "loot", "c")] == ["rich", "full"]
    assert [code(bo, "rob", "ana"), code(bo, "loot", "c"), code(bo, "loot", "d")] == [None, None, None]
    for client in (ana, bo):
        client.ask({"type": "ask", "formula": "purse", "args": ["ana"]})
    assert latest(ana, "purse", ["ana"]) == {"value": 5} and "error" in latest(bo, "purse", ["ana"])


def test_nothing_that_a_player_is_told_depends_on_a_secret(rig, make_rules):
    def play(seed):
        secrets = Random(seed)
        text = (
            VAULT.replace("42", str(secrets.randrange(2)))
            .replace("77", str(seed))
            .replace("ruby", f"r{seed}")
        )
        world = rig(make_rules(text.replace("is: world.trap == 0, seen_by: all", "is: world.shut")))
        ana, game = world.join("ana"), world.game()
        bo = world.join("bo", wants=[want for want in WANTS if want != "visit"])
        ana.do("hide", "c", secrets.randrange(2))
        for name, argument in [("rob", "ana"), ("loot", "c"), ("guess", 1), ("label", "")]:
            code(bo, name, argument)
        for name in ("sly", "richest", "rarity", "luck"):
            bo.ask({"type": "ask", "formula": name})
        for _ in range(6):
            game.do("set_trap", secrets.randrange(2), player="ana")
            ana.do("earn", secrets.randrange(-3, 4))
            ana.do("toggle")
            world.wait(1_500)
        assert code(bo, "enter") is None and latest(bo, "enter") and "lit" in str(bo.heard)
        return bo.heard

    first = play(0)
    assert all(play(seed) == first for seed in range(1, 6))


def test_no_message_quotes_a_hidden_param(vault, make_rules):
    ana, game = vault.join("ana"), vault.game()
    with pytest.raises(PackError) as mistake:
        make_rules(VAULT.replace("value: 42,", "value: 42, min: 50,"))
    vault.host.announce(notices.reload_failed(mistake.value))
    refusal = ana.command("bet", 99)
    assert (
        refusal["code"] == "bad_arguments"
        and "42" not in refusal["message"] + ana.notices("reload_failed")[0]
    )
    assert (
        "42" in game.command("bet", 99, player="ana")["message"] and "42" in game.notices("reload_failed")[0]
    )


def test_formulas(vault):
    ana, game = vault.join("ana", wants=["formulas"]), vault.join("", wants=["formulas"])
    vault.join("bo")
    vault.wait()
    assert told(ana, "answers") == [{"formula": "takings", "args": [], "value": value} for value in (3, 6)]
    assert latest(game, "sly", []) == {"value": 85} and latest(game, "richest", []) == {"value": 5}


def test_questions_outlast_a_reload(vault, make_rules):
    ana = vault.join("ana")
    assert code(ana, "buy", "lamp") == "can_pay"
    ana.ask({"type": "ask", "formula": "takings"})
    vault.reload(make_rules(VAULT, "remove: [commands.buy, guards.open, formulas.takings]"))
    assert latest(ana, "buy", ["lamp"])["refusal"]["code"] == "unknown_command"
    assert "error" in latest(ana, "takings", [])


def test_bad_questions(vault):
    ana = vault.join("ana")
    for ask in [{}, {"command": "buy", "formula": "fee"}, {"command": "set_trap"}, {"formula": "takngs"}]:
        assert ana.ask({"type": "ask", **ask})["code"] == "bad_message"
    assert vault.game().ask({"type": "ask", "command": "toggle"})["code"] == "bad_message"
    for keys in [{"wants": ["all"]}, {"wants": [[]]}, {"resume": {"visit": "v"}}, {"resume": {}}]:
        assert vault.connect().hello("ana", vault.tokens["ana"], **keys)["code"] == "bad_message"
    answers = [ana.ask({"type": "ask", "command": "earn", "args": [n]}) for n in range(limits.QUESTIONS + 1)]
    assert [answer.get("code") for answer in answers] == [None] * limits.QUESTIONS + ["too_many"]


def test_motion(vault):
    ana = vault.join("ana")
    vault.wait(5_000)
    bo = vault.join("bo", wants=["motion"])
    lines = {
        (m["id"], m["field"]): [m[key] for key in ("value", "rate", "min", "max", "stepwise")]
        for m in told(bo, "motion")
    }
    assert lines == {
        ("", "bell"): [1.25, 1 / 4_000, None, None, False],
        ("", "hour"): [0.125, 1 / 40_000, None, None, True],
        ("bo", "breath"): [0, 1 / 1_000, 0, 10, False],
    }
    bo.heard.clear()
    vault.wait(10_000)
    assert not told(bo, "motion")
    ana.do("toggle")
    vault.wait()
    assert {(m["field"], m["rate"]) for m in told(bo, "motion")} == {("bell", 0), ("hour", 0)}


def test_the_game_sees_hidden_bounds(vault):
    vault.join("ana")
    vault.wait(5_000)
    [zeal] = [line for line in told(vault.join("", wants=["motion"]), "motion") if line["field"] == "zeal"]
    assert [zeal[key] for key in ("value", "rate", "max", "stepwise")] == [2.5, 2 / 4_000, 10, True]


def test_a_ping(vault):
    assert vault.join("ana").ask({"type": "ping"}) == {"type": "pong"}


def test_the_rules(vault):
    ours, theirs = (vault.join(name, wants=["rules"]).heard[1]["rules"] for name in ("ana", ""))
    assert ours["tables"]["wares"] == {"price": [2, 9]} and ours["params"]["fee"]["value"] == 3
    assert theirs.pop("tables")["loot"] == {"odds": [77, 1]} and theirs == vault.rules.describe()
    assert "loot" not in ours["tables"] and "code" not in ours["params"] and "set_trap" not in str(ours)
    assert (
        list(ours["fields"]["world"]) == ["shut", "is_safe", "tries", "bell", "hour"]
        and "commanded" not in ours["events"]
    )
