"""Players on real connections: drops, late commands and names. Also what an operator may limit."""

import pytest

import daybreak
from daybreak.host import limits
from daybreak.host.messages import Fault
from daybreak.host.policy import Policy

GRACE = Policy(grace=30_000)
POST = """
    state: {player: {gifts: whole}, parcels: {each: parcel}}
    clocks: {van: {every: 1m, fires: came}}
    events: {came: {}, shouted: {fields: {words: text}}, whispered: {fields: {to: player}, seen_by: to}}
    rules: {deliver: {when: came, do: create parcels}}
    commands:
      shout: {args: {words: text}, do: emit shouted(words)}
      whisper: {chat: /whisper, args: {to: player}, do: emit whispered(to)}
      wrap: {do: create parcels}
      open: {do: remove first(parcels)}
      gift: {by: game, while_away: true, do: player.gifts += 1}
      tip: {by: game, do: player.gifts += 1}
"""


@pytest.fixture
def post(rig, make_rules):
    return lambda policy=GRACE: rig(make_rules(POST), policy=policy)


def shouts(client):
    return [event["data"]["words"] for event in client.saw("shouted")]


@pytest.mark.parametrize(("policy", "mornings"), [(Policy(), 1), (GRACE, 0)])
def test_a_drop_of_a_second_ends_no_day(rig, coop, policy, mornings):
    farm = rig(coop, policy=policy)
    ana, bo = farm.join("ana"), farm.join("bo")
    ana.do("sleep")
    bo.drop()
    farm.wait(1_000)
    farm.join("bo")
    farm.wait(60_000)
    assert ana.world["mornings"] == mornings and len(ana.saw("left")) == mornings


def test_they_leave_when_the_grace_runs_out(post):
    world = post()
    ana, bo = world.join("ana"), world.join("bo")
    bo.drop()
    ana.drop()
    world.wait(29_999)
    assert world.simulation.online == ["ana", "bo"] and not world.host.is_empty
    world.wait(1)
    assert world.simulation.online == [] and world.host.is_empty
    assert [notice.message for notice in world.host.notices][-3:] == [
        "ana was disconnected (lost), and stays online for 30s.",
        "ana did not come back, and has left.",
        "bo did not come back, and has left.",
    ]


def test_leaving_on_purpose_a_restart_and_a_suspension_have_no_grace(post):
    world = post()
    world.host.disconnect(world.join("ana").session, on_purpose=True)
    world.settle()
    assert world.simulation.online == []
    for interruption in (world.crash, lambda: world.host.stop(), lambda: world.skip(limits.SUSPENSION + 1)):
        world.crash()
        world.join("ana").drop()
        interruption()
        world.turn()
        assert world.simulation.online == [] and world.host.is_empty


def test_a_released_client_gets_the_events_that_it_missed(post, make_rules):
    world = post()
    ana, bo, _ = world.join("ana"), world.join("bo"), world.join("cy")
    ana.do("shout", "before")
    world.wait()
    ana.do("shout", "held back")
    bo.drop()
    ana.do("whisper", "cy")
    assert world.reload(make_rules(POST, "params: {new: 1}"))
    ana.do("shout", "during")
    back = world.join("bo")
    assert [event["name"] for event in back.events] == ["shouted"] * 2 and shouts(back) == [
        "held back",
        "during",
    ]
    assert back.heard[0].keys() == {"type", "protocol", "player", "last_id"}


@pytest.mark.parametrize("is_noticed", [True, False])
def test_one_that_counts_gets_each_event_once(post, is_noticed):
    world = post()
    ana, bo = world.join("ana"), world.join("bo", wants=["visit"])
    resume = {"visit": bo.heard[0]["visit"], "events": len(bo.events)}
    ana.do("shout", "sent into a dead connection")
    world.wait()
    if is_noticed:
        bo.drop()
    ana.do("shout", "later")
    back = world.join("bo", wants=["visit"], resume=resume)
    assert shouts(back) == ["sent into a dead connection", "later"]
    assert {key: back.heard[0][key] for key in resume} == resume


def test_it_can_tell_what_is_no_longer_kept(post):
    world = post()
    ana = world.join("ana", wants=["visit"])
    resume = {"visit": ana.heard[0]["visit"], "events": 0}
    for number in range(20):
        ana.do("shout", f"{number:<10000}")
    back = world.join("ana", wants=["visit"], resume=resume)
    assert 0 < len(back.events) < 20 and back.heard[0]["events"] + len(back.events) == len(ana.events)
    back.drop()
    world.wait(GRACE.grace)
    again = world.join("ana", wants=["visit"], resume=resume)
    assert again.heard[0]["visit"] != resume["visit"] and [event["name"] for event in again.events] == [
        "joined"
    ]


def test_a_late_sleep_skips_no_day(rig, coop):
    farm = rig(coop)
    ana = farm.join("ana", wants=["day"])
    late = ana.order("sleep", day=ana.heard[1]["day"])
    farm.wait(840_000)
    assert [m["day"] for m in ana.heard if "day" in m] == [0, 1]
    assert ana.ask(late)["code"] == ana.ask(late)["code"] == "stale" and ana.world["mornings"] == 1
    on_time = ana.order("sleep", day=1)
    assert ana.ask(on_time)["type"] == "done" and ana.world["mornings"] == 2
    assert ana.ask(on_time) == {"type": "done", "id": on_time["id"], "resent": True}


@pytest.mark.parametrize(("old", "new", "how"), [("ana", "Ana", "case"), ("zoé", "zoe\u0301", "encoded")])
def test_a_new_name_that_is_like_an_old_one(post, old, new, how):
    world = post()
    game = world.game()
    assert game.ask({"type": "invite", "player": old})["type"] == "invited"
    refusal = game.ask({"type": "invite", "player": new})
    assert refusal["code"] == "name_taken" and f"`{old}`" in refusal["message"] and how in refusal["message"]
    for names in ([new], ["bo", "BO"]):
        with pytest.raises(Fault, match="differs from"):
            world.host.open(names)


def test_names_that_a_save_has_stay(rig, make_rules, tmp_path):
    with daybreak.World.open(tmp_path / "world0.db", make_rules(POST)) as saved:
        for name in ("ana", "Ana", "zoé"):
            saved.send(name, "join")
    world = rig(make_rules(POST))
    assert world.connect().hello("ZOÉ", world.first_token)["code"] == "name_taken"
    ana, _ = world.join("ana"), world.join("Ana")
    assert ana.chat("/whisper ZOE\u0301")["type"] == ana.chat("/whisper Ana")["type"] == "done"
    assert [entry["data"]["to"] for entry in world.simulation.log("whispered", 0, None)] == ["zoé", "Ana"]
    assert "`ANA` could be `ana` or `Ana`." in ana.chat("/whisper ANA")["message"]


def test_a_gift_for_an_absent_player(post, make_rules):
    world = post(Policy())
    world.join("ana").drop()
    game = world.game()
    game.do("gift", player="ana")
    assert (
        game.command("tip", player="ana")["code"]
        == game.command("gift", player="zed")["code"]
        == "not_connected"
    )
    assert world.join("ana").players["ana"]["gifts"] == 1
    with pytest.raises(daybreak.PackError, match="Add `by: game`"):
        make_rules("commands: {cheat: {while_away: true}}")


def test_past_a_quota_the_world_goes_on(post):
    world = post(Policy(players=1, things=2))
    ana = world.join("ana")
    world.tokens |= world.host.open(["bo"])[0]
    refusal = world.connect().hello("bo", world.tokens["bo"])
    assert refusal["code"] == "join_refused" and "room for 1 player." in refusal["message"]
    assert [ana.command("wrap").get("code") for _ in range(3)] == [None, None, "quota"]
    world.wait(120_000)  # the rules are not held to it
    ana.do("shout", "still playing")
    ana.do("open")
    world.crash()
    ana = world.join("ana")
    assert len(ana.view["parcels"]) == 3 and list(ana.players) == ["ana"] and ana.display["halted"] is None


def test_the_log_is_kept_to_an_age(post, tmp_path):
    world = post(Policy(log_age=600_000))
    world.wait(86_400_000 * 6)
    log = world.simulation.log(None, 0, None)
    assert [entry["now"] for entry in log] == list(range(world.now - 600_000, world.now + 1, 60_000))
    world.simulation.backup(tmp_path / "copy.db")  # which checks it whole


def test_the_log_is_kept_to_a_size(post):
    world = post(Policy(log_bytes=200_000))
    ana, sizes = world.join("ana"), []
    for number in range(600):
        ana.do("shout", f"{number:<5000}")
        world.wait(1_000)
        sizes += world.simulation._save._database.run("PRAGMA page_count") * (number in (299, 599))
    world.wait(limits.TRIMMING_GAP)
    kept = [int(entry["data"]["words"]) for entry in world.simulation.log("shouted", 0, None)]
    assert 35 <= len(kept) <= 40 and kept == list(range(600 - len(kept), 600))
    assert sizes[1][0] < 1.1 * sizes[0][0]
