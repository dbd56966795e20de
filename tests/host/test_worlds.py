"""`serve --worlds` in a process of its own: the operator's requests, and who gets into which world."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import daybreak
from daybreak.storage.database import Database

STANDING_STILL = ("--set", "minute_length=1h")
SHARED_TOKEN = "5f0c" * 8
STALL = """
params: {fare: 3}
state:
  world:
    price: {is: fare}
    hour: {is: real.hour}
    stock: whole
commands:
  stock: {args: {count: whole}, do: world.stock = count}
"""


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_a_newcomer_follows_what_is_printed(serve_worlds):
    if not shutil.which("curl"):
        pytest.skip("It needs curl.")
    host, printed = serve_worlds(plain=True), ""
    while "Ctrl+C" not in printed:
        printed += host.line()
    for line in re.findall(r"curl .*", printed.replace("NAME", "elm")):
        done = subprocess.run([*shlex.split(line), "--noproxy", "*"], capture_output=True, check=True)
    host.url = re.search(r"ws://\S+/", printed)[0]
    assert host.refusal("elm", "ana", json.loads(done.stdout)["token"]) is None
    assert host.line() == "[elm] The world is open, on coop.\n"
    assert host.stop() == 0


def test_worlds_play_apart_and_outlast_a_kill(serve_worlds):
    host = serve_worlds(*STANDING_STILL)
    host.make("elm")
    host.make("oak")
    elm, oak = host.join("elm", "ana"), host.join("oak", "ana")
    host.join("elm", "").do("earn", 7, player="ana")
    elm.do("sleep")
    oak.do("move", "town")
    assert (elm.world["day"], oak.world["day"]) == (2, 1)
    host.kill()
    host = serve_worlds(*STANDING_STILL)
    elm, oak = host.join("elm", "ana"), host.join("oak", "ana")
    assert (elm.players["ana"]["money"], oak.players["ana"]["money"]) == (507, 500)
    assert host.stop() == 0
    assert (elm.until_closed(), oak.until_closed()) == ("stopping", "stopping")
    assert files_in("farms") == ["elm.db", "oak.db", "operator-token.sha256"]


def test_making_a_world_can_be_repeated_and_a_bad_one_leaves_no_file(serve_worlds, make_pack):
    make_pack(
        "packs/stillborn",
        "state: {world: {n: number}}\nrules: {r: {when: started, do: world.n = 1 / world.n}}",
    )
    make_pack("elsewhere", STALL)
    host, settings = serve_worlds("--packs-from", "packs"), {"params": {"pass_out_cap": 5}, "seed": 3}
    assert host.http("PUT", "/worlds/elm", settings)[0] == 201
    assert host.http("PUT", "/worlds/elm", settings)[0] == 200
    host.close("elm")
    described = {"ok": True, "name": "elm", "open": False, "players": 0, "halted": None, "settings": settings}
    assert host.http("PUT", "/worlds/elm", settings) == host.http("GET", "/worlds/elm") == (200, described)
    assert host.http("PUT", "/worlds/elm", {"seed": 4})[1]["code"] == "exists"
    for body, status, words in [
        ("{", 400, "not JSON"),
        ('{"params": {"pass_out_cap": NaN}}', 400, "not JSON"),
        ('{"time_zone": "\\ud800"}', 400, "not JSON"),
        ([], 400, "object"),
        ({"pack": ["coop"]}, 400, "Did you mean `packs`?"),
        ({"seed": True}, 400, "whole number"),
        ({"packs": []}, 400, "one or more"),
        ({"time_zone": "../Paris"}, 400, "no time zone"),
        ({"params": {"a": "x" * 70_000}}, 413, "at most"),
        ({"params": {"pass_out_kap": 1}}, 422, "Did you mean `pass_out_cap`"),
        ({"packs": ["stillborn"]}, 422, "divides by zero"),
        *(
            ({"packs": [name]}, 422, "has no pack called")
            for name in ("elsewhere", "../elsewhere", "packs/stillborn", str(Path("elsewhere").absolute()))
        ),
    ]:
        got, answer = host.http("PUT", "/worlds/oak", body)
        assert (got, words in answer["message"]) == (status, True), answer
    assert files_in("farms") == ["elm.db", "operator-token.sha256"]


def test_no_name_reaches_outside_the_folder_or_another_worlds_file(serve_worlds, folder):
    host = serve_worlds()
    host.make("elm")
    token = host.invite("elm", "ana")
    host.close("elm")
    shutil.copy("farms/elm.db", "outside.db")
    Path("farms/link.db").symlink_to("../outside.db")
    Path("farms/loose.db").symlink_to("../nothing.db")
    before = {path: path.lstat().st_mtime_ns for path in folder.rglob("*.db*")}
    names = "..%2Foutside ..%5Coutside %2E%2E Elm elm.db-wal elm. elm%20 elm%0A elm%00 con com1 c:elm %C3%A9"
    for name in [*names.split(), "e" * 65, "elm-rescued-0a1b2c"]:
        assert host.http("PUT", f"/worlds/{name}")[0] in (400, 404), name
        assert host.http("GET", f"/worlds/{name}/backup")[0] in (400, 404), name
        assert "%2F" in name or host.refusal(name, "ana", token) == "bad_token"
    for name in ("link", "loose"):
        assert "is a link" in host.http("PUT", f"/worlds/{name}")[1]["message"]
        assert host.http("GET", f"/worlds/{name}/backup")[0] == 404
        assert host.refusal(name, "ana", token) == "bad_token"
    assert [world["name"] for world in host.http("GET", "/worlds")[1]["worlds"]] == ["elm"]
    assert {path: path.lstat().st_mtime_ns for path in folder.rglob("*.db*")} == before
    host.make("elm-wal")
    host.join("elm", "ana").do("sleep")
    assert host.join("elm-wal", "ana").world["day"] == 1


def test_a_token_is_good_for_one_world_and_a_stranger_opens_none(serve_worlds):
    host = serve_worlds()
    for name in ("elm", "oak"):
        host.make(name)
        host.invite(name, "ana")
    token = host.tokens["elm", "ana"]
    assert host.refusal("oak", "ana", token) == "bad_token"
    host.close("elm")
    host.close("oak")
    shutil.copy("farms/elm.db", "farms/copy.db")
    for world, name, tried in [
        *[("oak", "ana", token), ("copy", "ana", token), ("ash", "ana", token)] * 2,
        *[("elm", "bo", token), ("elm", "", token), ("elm", "ana", host.tokens[None]), ("elm", "ana", "")],
    ]:
        assert host.refusal(world, name, tried) == "bad_token"
    (rude := host.connect("elm")).send({"type": "command", "id": 1, "name": "sleep"})
    assert rude.until_closed() == "not_signed_in"
    assert (host.metrics()["daybreak_openings_total"], Path("farms/ash.db").exists()) == (2, False)

    host.join("elm", "ana")  # a wrong token shuts nobody out
    host.join("copy", "bo")
    assert host.refusal("copy", "ana", token) == "bad_token"
    for request in [
        "GET ",
        "GET /elm",
        "PUT /ash",
        "PATCH /elm",
        "POST /elm/invite",
        "GET /elm/backup",
        "POST /elm/close",
    ]:
        method, path = request.split(" ")
        assert {host.http(method, f"/worlds{path}", token=tried)[0] for tried in ("", token)} == {401}


def test_an_invitation_replaces_the_last_and_minds_twins(serve_worlds):
    host = serve_worlds()
    host.make("elm")
    ana, old = host.join("elm", "ana"), host.tokens["elm", "ana"]
    host.invite("elm", "ana")
    assert ana.until_closed() == "bad_token"
    host.close("elm")
    assert host.refusal("elm", "ana", old) == "bad_token"
    host.join("elm", "ana")
    status, answer = host.http("POST", "/worlds/elm/invite", {"player": "Ana"})
    assert (status, answer["code"], "`ana`" in answer["message"]) == (409, "name_taken", True)
    for body in ({}, {"player": ""}, {"player": None}, {"game": False}, {"player": "bo", "game": True}):
        assert host.http("POST", "/worlds/elm/invite", body)[0] == 400
    assert host.http("POST", "/worlds/oak/invite", {"player": "bo"})[1]["code"] == "no_world"


def test_the_list_comes_in_pages_and_opens_nothing(serve_worlds):
    host = serve_worlds()
    host.make("w0000")
    host.join("w0000", "ana")
    for number in range(1, 2_500):
        Path(f"farms/w{number:04}.db").touch()
    listed, after = [], ""
    while after is not None:
        page = host.http("GET", f"/worlds?limit=1000&after={after}")[1]
        listed, after = listed + page["worlds"], page["next"]
    assert [world["name"] for world in listed] == [f"w{number:04}" for number in range(2_500)]
    assert [(world["name"], world["players"]) for world in listed if world["open"]] == [("w0000", 1)]
    assert len(host.http("GET", "/worlds")[1]["worlds"]) == 100
    assert {host.http("GET", f"/worlds?{query}")[0] for query in ("limit=0", "limit=x", "page=2")} == {400}


def test_each_world_has_its_own_settings_over_the_command_lines_and_a_backup_carries_them(
    serve_worlds, make_pack, cli
):
    make_pack("packs/stall", STALL)
    options = (
        "--packs-from",
        "packs",
        "--set",
        "starting_money=9",
        "--time-zone",
        "Asia/Dubai",
        "--max-players",
        "1",
    )
    host = serve_worlds(*options)
    host.make("plain")
    host.make("rich", packs=["majority-sleep"], params={"starting_money": 800}, max_players=2)
    host.make("dubai", packs=["stall"])
    host.make("tokyo", packs=["stall"], params={"fare": 5}, time_zone="Asia/Tokyo", seed=7)
    assert [host.join(world, "ana").players["ana"]["money"] for world in ("plain", "rich")] == [9, 800]
    host.join("rich", "bo")
    assert host.refusal("plain", "bo", host.invite("plain", "bo")) == "join_refused"
    host.join("tokyo", "ana").do("stock", 12)
    status, copy = host.http("GET", "/worlds/tokyo/backup")
    host.join("tokyo", "ana").do("stock", 13)
    Path("copy.db").write_bytes(copy)

    host.close("tokyo", seconds=600)
    assert host.refusal("tokyo", "ana", host.tokens["tokyo", "ana"]) == "unavailable"
    Path("farms/tokyo.db").unlink()
    assert (status, cli("backup", "copy.db", "farms/tokyo.db").status) == (200, 0)
    host.close("tokyo")
    before, tokyo, after = (host.join(world, "ana").world for world in ("dubai", "tokyo", "dubai"))
    assert (tokyo["stock"], tokyo["price"], after["price"]) == (12, 5, 3)
    assert (tokyo["hour"] - 5) % 24 in (before["hour"], after["hour"])


def test_no_invite_opens_a_world_that_is_held_closed(serve_worlds):
    host = serve_worlds()
    host.make("elm")
    host.http("POST", "/worlds/elm/close", {"seconds": 600})
    assert host.http("POST", "/worlds/elm/invite", {"player": "cy"})[0] == 503
    assert not host.http("GET", "/worlds/elm")[1]["open"]
    host.http("POST", "/worlds/elm/close")
    assert host.http("POST", "/worlds/elm/invite", {"player": "cy"})[0] == 200


def test_settings_change_only_if_the_world_fits_them(serve_worlds, make_pack):
    make_pack("stall", STALL)
    host = serve_worlds("--pack", "stall")
    host.make("elm", params={"fare": 5}, seed=1)
    ana = host.join("elm", "ana")
    assert host.http("PATCH", "/worlds/elm", {"params": {"fair": 6}})[0] == 422
    ana.do("stock", 1)
    assert host.http("PATCH", "/worlds/elm", {"params": {"fare": 6}, "seed": 2})[0] == 400
    ana.do("stock", 1)
    assert host.join("elm", "ana").world["price"] == 5
    assert host.http("PATCH", "/worlds/elm", {"params": None})[1]["settings"] == {"seed": 1}
    host.kill()
    assert serve_worlds().join("elm", "ana").world["price"] == 3  # on the packs that it last had


def test_a_plain_save_joins_the_folder_and_a_newer_one_is_refused(serve, serve_worlds):
    alone = serve("--pack", "majority-sleep")
    assert alone.stop() == 0
    host = serve_worlds()
    Path("farm.db").rename("farms/elm.db")
    assert host.refusal("elm", "ana", alone.tokens["ana"]) is None
    assert "coop + majority-sleep" in host.notice("opened", "elm")
    host.close("elm")
    with closing(Database(Path("farms/elm.db"), create=False)) as save:
        save.commit(lambda: save.write("memos", [("host.world", '{"format":2}')]))
    assert "from a newer Daybreak" in host.http("GET", "/worlds/elm")[1]["message"]


def test_worlds_share_a_stack_and_reload_with_it(serve_worlds, make_pack, write):
    make_pack("stall", STALL)
    host = serve_worlds("--pack", "stall", "--close-after", "0s")
    for name, settings in {
        "a": {},
        "b": {"packs": ["stall"]},
        "dear": {"params": {"fare": 9}},
        "odd": {},
    }.items():
        host.make(name, **settings)
    host.make("other", packs=["coop"])
    a, b, dear, odd, other = (host.join(name, "ana") for name in ("a", "b", "dear", "odd", "other"))
    assert host.metrics()["daybreak_stacks"] == 3
    odd.do("stock", 500)

    write("stall/rules.yaml", STALL.replace("is: fare", "is: fair"))
    assert "Did you mean `fare`?" in host.notice("reload_failed")
    b.until(lambda: b.notices("reload_failed"))
    host.close("a")
    a = host.join("a", "ana")  # on the old rules

    write(
        "stall/rules.yaml",
        STALL.replace("is: fare", "is: fare * 2").replace("stock: whole", "stock: {type: whole, max: 99}"),
    )
    for client, price in ((a, 6), (b, 6), (dear, 18)):
        client.until(lambda: client.world["price"] == price)  # noqa: B023
    odd.until(lambda: "console says why" in "".join(odd.notices("reload_failed")))
    other.do("status")
    assert (odd.world["price"], other.notices("reloaded")) == (3, [])

    odd.socket.close()
    host.notice("disconnected", "odd")
    b.socket.close()
    host.notice("closed", "b")
    assert host.http("GET", "/worlds/odd")[1]["open"]  # since it would not open again


def test_a_world_within_a_grace_is_not_empty(serve_worlds):
    host = serve_worlds("--close-after", "0s", "--grace", "1h")
    for name in ("dropped", "left"):
        host.make(name)
        ana = host.join(name, "ana")
        ana.socket.close(1000 if name == "left" else 1001)
        assert ("stays online" in host.notice("disconnected", name)) == (name == "dropped")
    host.notice("closed", "left")
    assert [world["open"] for world in host.http("GET", "/worlds")[1]["worlds"]] == [True, False]
    assert not daybreak.World.open("farms/left.db", daybreak.load("coop")).get('players["ana"].online')


def test_the_operators_token_is_shown_once_kept_hashed_and_replaceable(serve_worlds):
    first = serve_worlds()
    old = first.opening["operator_token"]
    assert first.http("GET", "/worlds")[0] == 200
    assert old not in Path("farms/operator-token.sha256").read_text()
    again = serve_worlds()
    assert (again.opening["operator_token"], again.http("GET", "/worlds")[0]) == (None, 200)
    renewed = serve_worlds("--new-operator-token")
    renewed.make("elm")
    assert renewed.http("GET", "/worlds", token=old)[0] == 401
    assert serve_worlds().http("GET", "/worlds", token=old)[0] == 401


def test_hosts_share_a_token_from_a_file_or_the_environment(serve_worlds, write):
    write("token.txt", f"{SHARED_TOKEN}\n{SHARED_TOKEN[::-1]}\n")
    by_file = serve_worlds("--operator-token-file", "token.txt")
    by_variable = serve_worlds(env=os.environ | {"DAYBREAK_OPERATOR_TOKEN": SHARED_TOKEN})
    for host, other in ((by_file, 200), (by_variable, 401)):
        assert host.opening["operator_token"] is None
        assert host.http("GET", "/worlds", token=SHARED_TOKEN)[0] == 200
        assert host.http("GET", "/worlds", token=SHARED_TOKEN[::-1])[0] == other
    assert files_in("farms") == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "Name either"),
        ("a.db --worlds farms", "Name either"),
        ("--worlds farms --invite ana", "only for one save"),
        ("a.db --close-after 1m", "only for `--worlds`"),
        ("--worlds farms --grace 30", "with its unit"),
        ("--worlds farms --close-after -1s", "with its unit"),
        ("a.db --keep-log lots", "an age"),
        ("a.db --keep-log 1d --keep-log 2h", "given twice"),
        ("--worlds farms --pack nope", "no pack"),
        ("--worlds farms --packs-from nowhere", "holds no pack"),
        ("--worlds farms --operator-token-file none.txt", "cannot be read"),
        ("--worlds farms --operator-token-file short.txt", "at least 32"),
        ("--worlds short.txt", "cannot be the folder"),
    ],
)
def test_a_mistake_in_the_options_is_told_and_leaves_no_file(cli, write, options, words):
    write("short.txt", "hunter2")
    outcome = cli("serve", "--port", 0, *options.split())
    assert (outcome.status, words in outcome.err, "hunter2" in outcome.err) == (2, True, False), outcome.err
    assert files_in(".") == ["short.txt"]
