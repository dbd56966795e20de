import json
import re
from pathlib import Path

import pytest

import daybreak
from daybreak.host import limits
from daybreak.host.messages import GAME


@pytest.fixture
def farm(rig, coop):
    return rig(coop)


def test_the_first_token_takes_one_name_and_keeps_it(farm):
    token = farm.first_token
    assert farm.connect().hello("ana", token) == {
        "type": "welcome",
        "protocol": 1,
        "player": "ana",
        "last_id": 0,
    }
    assert farm.connect().hello("bo", token)["code"] == "bad_token"
    farm.crash()
    assert farm.first_token is None
    assert farm.connect().hello("ana", token)["type"] == "welcome"


def test_the_first_token_takes_neither_the_game_nor_an_invited_name(farm):
    farm.game().ask({"type": "invite", "player": "bo"})
    for name in (None, "bo"):
        assert farm.connect().hello(name, farm.first_token)["code"] == "bad_token"


def test_a_token_fits_only_its_own_name(farm):
    ana = farm.join("ana")
    farm.join("bo")
    for name, token in [("ana", farm.tokens["bo"]), ("ana", ""), ("cy", ""), (None, farm.tokens["ana"])]:
        stranger = farm.connect()
        stranger.hello(name, token)
        assert (stranger.ending, len(stranger.heard)) == ("bad_token", 1)
    assert ana.ending is None


def test_the_save_holds_no_token(farm):
    farm.connect().hello("ana", farm.first_token)
    farm.join("bo")
    farm.simulation.close()
    saved = farm.path.read_bytes()
    assert b"host.tokens" in saved
    assert not any(token.encode() in saved for token in [farm.first_token, *farm.tokens.values()])


def test_only_the_game_invites_and_a_new_token_ends_the_old(farm):
    ana, game = farm.join("ana"), farm.game()
    assert ana.ask({"type": "invite", "player": "bo"})["code"] == "game_only"
    token = game.ask({"type": "invite", "player": "ana"})["token"]
    assert ana.ending == "bad_token"
    assert not game.players["ana"]["online"]
    farm.crash()
    assert farm.connect().hello("ana", farm.tokens["ana"])["code"] == "bad_token"
    assert farm.connect().hello("ana", token)["type"] == "welcome"


def admits(farm, name, token):
    return farm.connect().hello(name, token)["type"] == "welcome"


@pytest.mark.parametrize("failing", ["_end_batch", "verify"])
def test_an_invite_that_is_not_saved_leaves_the_old_token_and_its_connection(farm, monkeypatch, failing):
    ana, game, aside = farm.join("ana"), farm.game(), farm.path.with_name("aside.db")

    def commit_and_fail(durable, commit=farm.simulation._save._end_batch):
        commit(durable)
        raise daybreak.SaveError("The disk has gone.")

    with monkeypatch.context() as patch:
        if failing == "verify":
            farm.path.rename(aside)
        else:
            patch.setattr(farm.simulation._save, failing, commit_and_fail)
        assert game.ask({"type": "invite", "player": "ana"})["code"] == "not_saved"
    if failing == "verify":
        aside.rename(farm.path)
    farm.wait(limits.SAVE_RETRY)
    assert ana.ending is None
    assert admits(farm, "ana", farm.tokens["ana"])
    farm.crash()
    assert admits(farm, "ana", farm.tokens["ana"])


def test_the_old_token_works_until_the_answer_to_an_invite_has_gone_out(farm):
    farm.join("ana")
    (game := farm.game()).is_reading = False
    game.send({"type": "invite", "player": "ana"})
    farm.settle()
    meanwhile = farm.join("ana")
    game.is_reading = True
    farm.wait()
    assert meanwhile.ending == "bad_token"
    assert not admits(farm, "ana", farm.tokens["ana"])


def test_an_answer_to_an_invite_that_never_goes_out_changes_no_token(farm):
    farm.join("ana")
    (game := farm.game()).is_reading = False
    game.send({"type": "invite", "player": "ana"})
    game.drop()
    farm.crash()
    assert admits(farm, "ana", farm.tokens["ana"])


def test_a_token_that_was_shown_just_before_a_crash_works_and_ends_the_old_one_when_used(farm):
    farm.join("ana")
    new = farm.host.open(["ana"])[0]["ana"]
    farm.crash()
    assert admits(farm, "ana", new)
    assert not admits(farm, "ana", farm.tokens["ana"])


def test_of_two_invites_at_once_the_later_stands(farm):
    game = farm.game()
    for _ in range(2):
        game.send({"type": "invite", "player": "bo"})
    farm.settle()
    assert [admits(farm, "bo", answer["token"]) for answer in game.heard[-2:]] == [False, True]


def test_roles_are_enforced(rig):
    farm = rig(daybreak.load("time-freeze"))
    ana, bo, game = farm.join("ana"), farm.join("bo"), farm.game()
    assert ana.command("earn", 5)["code"] == "game_only"
    assert ana.command("sleep", player="bo")["code"] == "not_yourself"
    assert ana.command("leave")["code"] == game.command("join", player="cy")["code"] == "host_only"
    assert bo.chat("/timefreeze debug")["code"] == "admin_only"
    assert ana.chat("/timefreeze debug")["type"] == "done"
    assert game.command("earn", 5)["code"] == "bad_message"
    assert game.command("earn", 5, player="cy")["code"] == "not_connected"
    game.do("earn", 5, player="bo")
    assert game.players["bo"]["money"] == 505
    assert "earn" in game.commands
    assert "earn" not in ana.commands


def test_a_second_connection_replaces_the_first_and_nobody_leaves(farm):
    first, bo = farm.join("ana"), farm.join("bo")
    first.do("sleep")
    second = farm.join("ana")
    first.drop()
    farm.wait()
    assert first.ending == "replaced"
    assert second.last_id == 1
    assert second.players["ana"]["asleep"]
    assert bo.saw("left") == []


def test_a_pack_can_refuse_a_join_and_the_first_token_is_then_still_free(rig, make_rules):
    rule = "change: {commands: {join: {requires: {short: {that: \"player.name != 'x'\", else: Too short.}}}}}"
    farm = rig(make_rules(rule))
    answer = farm.connect().hello("x", farm.first_token)
    assert (answer["code"], answer["message"]) == ("join_refused", "Too short.")
    assert farm.connect().hello("xena", farm.first_token)["type"] == "welcome"


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({"type": "command", "id": 1, "name": "sleep"}, "not_signed_in"),
        ({"type": "hello", "protocol": 2, "token": "", "novelty": 1}, "bad_protocol"),
        ("hello", "bad_message"),
    ],
)
def test_a_stranger_gets_one_try(farm, message, code):
    stranger = farm.connect()
    stranger.ask(message)
    assert stranger.ending == code


def test_strangers_who_say_nothing_go_and_keep_nobody_out(farm):
    idlers = [farm.connect() for _ in range(limits.ANONYMOUS_CONNECTIONS)]
    ana = farm.join("ana")
    assert [idler.ending for idler in idlers[:2]] == ["not_signed_in", None]
    farm.wait(limits.SIGN_IN_TIME + limits.LONGEST_SLEEP)
    assert {idler.ending for idler in idlers} == {"not_signed_in"}
    assert ana.ending is None


def test_a_bad_message_gets_an_error_and_the_connection_goes_on(farm):
    ana = farm.join("ana")
    for message in [
        b"{}",
        "[" * 5_000,
        "[]",
        {"type": "apply", "effect": "player.money = 9"},
        {"type": "command", "id": 1, "name": "sleep", "effect": "player.money = 9"},
        {"type": "command", "id": True, "name": "sleep"},
        {"type": "command", "id": 1, "name": "move", "args": "town"},
        {"type": "command", "id": 1, "name": "move", "args": json.loads("[" * 40 + "]" * 40)},
        {"type": "hello", "protocol": 1, "player": "ana", "token": farm.tokens["ana"]},
    ]:
        assert ana.ask(message)["code"] == "bad_message"
    assert ana.chat("é" * (limits.MESSAGE_BYTES // 2))["code"] == "too_large"
    assert ana.command("move", "first(places)")["code"] == "bad_arguments"
    ana.do("move", "town")


def test_one_who_sends_too_fast_is_told_and_a_flood_is_cut_off(farm):
    ana, bo = farm.join("ana"), farm.join("bo")
    farm.wait(1_000)
    answers = [ana.command("status") for _ in range(limits.PLAYER.at_once + 1)]
    assert [answer["type"] for answer in answers[:-1]] == ["done"] * limits.PLAYER.at_once
    assert (answers[-1]["code"], answers[-1]["id"]) == ("too_fast", ana.last_id)
    farm.wait(1_000)
    ana.do("status")
    for _ in range(3 * limits.PLAYER.at_once):
        ana.send("junk")
    bo.do("status")
    assert ana.ending == "too_fast"
    assert not bo.players["ana"]["online"]


@pytest.mark.parametrize(("name", "allowance"), [("ana", limits.PLAYER), (GAME, limits.GAME)])
@pytest.mark.parametrize("hangs_up", [True, False])
def test_a_rate_limit_outlasts_the_connection(farm, name, allowance, hangs_up):
    first = farm.join(name)
    for _ in range(allowance.at_once):
        first.send("junk")
    first.drop() if hangs_up else farm.settle()
    second = farm.join(name)
    assert second.chat("/nothing", player="ana")["code"] == "too_fast"
    farm.wait(1_000)
    assert second.chat("/nothing", player="ana")["code"] == "unknown_command"


def test_signing_in_counts_against_the_rate_limit_of_that_name_alone(farm):
    for _ in range(limits.PLAYER.at_once):
        last = farm.join("ana")
        farm.visitors = [last]
    assert farm.connect().hello("ana", farm.tokens["ana"])["code"] == "too_fast"
    assert last.ending is None
    farm.join("bo").do("status")
    farm.wait(100)
    farm.join("ana")


def test_a_stranger_cannot_use_up_a_players_rate_limit(farm):
    ana = farm.join("ana")
    for _ in range(limits.PLAYER.at_once):
        farm.connect().hello("ana", "guess")
        farm.visitors = [ana]
    ana.do("status")


def test_one_who_does_not_read_is_let_go(farm, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 5_000)
    ana, bo = farm.join("ana"), farm.join("bo")
    bo.is_reading = False
    for _ in range(40):
        ana.do("open_menu")
        ana.do("close_menu")
        farm.wait()
    assert bo.session.ending.code == "too_slow"
    assert not ana.players["bo"]["online"]


def test_the_protocol_page_has_every_code():
    root = Path(__file__).parents[2]
    source = "".join(path.read_text() for path in (root / "engine/daybreak/host").glob("*.py"))
    codes = {
        *re.findall(r'(?:Fault|Notice)\(\s*"(\w+)"', source),
        *re.findall(r'Refused\(.*"(\w+)"\)', source),
    }
    page = (root / "docs/protocol.md").read_text() + (root / "docs/worlds.md").read_text()
    assert len(codes) > 20
    assert {code for code in codes if f"`{code}`" not in page} == set()
