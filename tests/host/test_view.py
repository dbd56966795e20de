import random

import pytest

import daybreak

VAULT = """
state:
  world:
    code: {type: whole, start: 4711, seen_by: game}
    code_and_one: {is: world.code + 1}
    locked: {is: world.code > 0, seen_by: all}
    unlocked: {is: not world.locked}
    hoard: {is: sum(p.gold for p in players)}
    pooled: switch
  player:
    gold: {type: whole, seen_by: owner}
    friend: player or none
    double: {is: player.gold * 2}
    richest: {is: all(player.gold >= p.gold for p in players)}
    friends_gold: {is: if player.friend != none then player.friend.gold else 0}
    inverse: {is: 1 / player.gold}
  boxes:
    each: box
    note: {type: text, seen_by: owner}
    owners_gold: {is: if box.owner != none then box.owner.gold else 0}
ownership:
  gold: {of: [player.gold], shared: world.pooled, split: evenly, merge: sum}
clocks:
  seconds: {every: 1s}
  hidden_seconds: {every: 1s, seen_by: game}
events:
  whispered: {fields: {to: player}, message: Psst., seen_by: to}
  audited: {seen_by: game}
commands:
  mint: {args: {amount: whole}, do: player.gold += amount}
  pool: {do: world.pooled = true}
  pack: {args: {id: text, note: text}, do: "create boxes[id] as made with note = note, owner = player"}
  hand: {args: {box: box, to: player}, do: box.owner = to}
  burn: {args: {box: box}, do: remove box}
  whisper: {args: {to: player}, do: [emit whispered(to), emit audited()]}
  guess: {args: {n: whole}, do: player.gold = floor(world.code / n)}
change:
  events:
    commanded: {seen_by: game}
view:
  status:
    door: {if: world.locked, text: The door is locked.}
    code: {text: "The code is {world.code}."}
    both: {if: world.locked, text: "It is locked with {world.code}."}
"""


@pytest.fixture
def vault(rig, make_rules):
    return rig(make_rules(VAULT))


def test_what_is_worked_out_from_a_secret_is_secret(vault):
    ana, bo, game = vault.join("ana"), vault.join("bo"), vault.game()
    ana.do("mint", 8642)
    ana.do("pack", "b", "sesame")
    vault.wait()
    assert set(bo.world) == {"locked", "unlocked", "pooled", "seconds"}
    assert set(bo.players["ana"]) == {"online", "admin", "friend"}
    assert set(ana.players["ana"]) == {"online", "admin", "friend", "gold", "double", "inverse"}
    assert ana.players["ana"]["double"] == 17284
    assert ana.view["boxes"]["b"] == {"owner": "ana", "note": "sesame"}
    assert bo.display["status"] == {"door": "The door is locked."}
    assert not any(secret in str(bo.heard) for secret in ("471", "8642", "17284", "sesame"))
    assert (game.world["hoard"], game.view["boxes"]["b"]["owners_gold"]) == (8642, 8642)
    assert set(game.display["status"]) == {"door", "code", "both"}


def test_a_hidden_change_sends_others_nothing_at_all(vault):
    ana, bo = vault.join("ana"), vault.join("bo")
    vault.wait()
    heard = len(bo.heard)
    ana.do("mint", 5)
    vault.wait()
    assert len(bo.heard) == heard


def test_a_shared_field_reaches_each_sharer_as_their_own(vault):
    ana, bo = vault.join("ana"), vault.join("bo")
    ana.do("pool")
    ana.do("mint", 5)
    vault.wait()
    assert bo.players["bo"]["gold"] == 5
    assert "gold" not in bo.players["ana"]


def test_private_fields_go_with_a_thing_that_changes_hands(vault):
    ana, bo = vault.join("ana"), vault.join("bo")
    ana.do("pack", "b", "sesame")
    ana.do("hand", "b", "bo")
    vault.wait()
    assert ana.view["boxes"] == {"b": {"owner": "bo"}}
    assert bo.view["boxes"] == {"b": {"owner": "bo", "note": "sesame"}}


def test_a_thing_made_again_in_the_same_turn_is_the_new_one(vault):
    ana, bo = vault.join("ana"), vault.join("bo")
    ana.do("pack", "b", "old")
    for words in [("burn", "b"), ("pack", "c", "brief"), ("burn", "c")]:
        ana.send(ana.order(*words))
    bo.do("pack", "b", "new")
    assert ana.view["boxes"] == {"b": {"owner": "bo"}}


def test_events_reach_those_who_may_see_them(vault):
    ana, bo, game = vault.join("ana"), vault.join("bo"), vault.game()
    ana.do("whisper", "bo")
    vault.wait()
    assert bo.saw("whispered") == [{"name": "whispered", "data": {"to": "bo"}, "message": "Psst."}]
    assert ana.saw("whispered") == bo.saw("audited") == []
    assert [game.saw(name)[0]["seen_by"] for name in ("whispered", "audited")] == [["bo"], []]


def test_a_failing_command_shows_its_values_only_to_the_game_and_halts_nothing(vault):
    ana, game = vault.join("ana"), vault.game()
    assert ana.command("guess", 0)["code"] == "failed"
    assert "commands.guess" in ana.notices("command_failed")[0]
    assert "world.code" not in str(ana.heard)
    assert "world.code is 4711" in game.notices("command_failed")[0]
    assert ana.display["halted"] is None


def test_a_clock_with_no_event_is_kept_current(vault):
    ana = vault.join("ana")
    vault.wait(20_000)
    assert ana.world["seconds"] == 20


def test_a_field_that_cannot_be_worked_out_is_null(vault):
    ana = vault.join("ana")
    assert ana.players["ana"]["inverse"] is None
    ana.do("mint", 4)
    assert ana.players["ana"]["inverse"] == 0.25


@pytest.mark.parametrize("pack", ["time-freeze", "authentic"])
def test_a_view_kept_by_updates_is_the_one_that_a_new_host_gives(rig, pack):
    farm, dice = rig(daybreak.load(pack)), random.Random(1)
    clients = {name: farm.join(name) for name in ("ana", "bo", "")}
    plays = [
        *[("plant", "p", "parsnip"), ("water", "p"), ("harvest", "p"), ("sleep",), ("get_up",)],
        *[
            ("give", "parsnip", 3),
            ("ship", "parsnip", 1),
            ("earn", 9),
            ("split_wallets",),
            ("merge_wallets",),
        ],
        *[
            ("place_container", "c", "chest"),
            ("store", "c", "parsnip", 1),
            ("team_create", "t"),
            ("team_leave",),
        ],
    ]
    for _ in range(300):
        clients[""].command(*dice.choice(plays), player=dice.choice(["ana", "bo"]))
        farm.wait(dice.choice([0, 30, 9_000]))
    farm.wait(10_000)
    farm.skip(1_000)
    farm.turn()
    kept = {
        name: {kind: records for kind, records in c.view.items() if records} for name, c in clients.items()
    }
    assert farm.reload(farm.rules)
    assert kept == {name: client.view for name, client in clients.items()}
    assert clients[""].saw("night")


HUNGER = """
meters:
  hunger: {for: player in players, start: 60, min: 0, rate: -1, per: 1s, seen_by: owner}
  doom: {rate: 1, per: 1s, seen_by: game}
state:
  player: {starving: {is: player.hunger < 58}}
"""


def test_a_meter_is_told_as_it_flows_to_those_who_may_see_it(rig, make_rules):
    camp = rig(make_rules(HUNGER))
    ana, bo, game = camp.join("ana"), camp.join("bo"), camp.game()
    camp.wait(5000)
    assert (ana.players["ana"]["hunger"], ana.players["ana"]["starving"], game.world["doom"]) == (55, True, 5)
    assert {"hunger", "starving", "doom"}.isdisjoint([*bo.players["ana"], *bo.world])
    camp.wait(60_000)
    heard = len(ana.heard)
    camp.wait(60_000)
    assert (ana.players["ana"]["hunger"], len(ana.heard)) == (0, heard)
