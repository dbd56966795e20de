import pytest

import daybreak
from daybreak.host import limits

TILL = """
state:
  world:
    total: whole
    open: {type: switch, start: true}
commands:
  add:
    args: {amount: whole}
    requires:
      is_open: {that: world.open, else: The till is shut.}
    do: world.total += amount
  toggle: {do: world.open = not world.open}
  note:
    chat: /take note
    args: {size: number, wait: duration, loud: switch, who: player or none, marks: list of whole, words: text}
    do: emit noted(size, wait, loud, who, marks, words)
  jot:
    chat: /take
    args: {words: text}
    do: emit noted(0, 0s, false, none, [], words)
events:
  noted:
    fields:
      {size: number, wait: duration, loud: switch, who: player or none, marks: list of whole, words: text}
"""


@pytest.fixture
def till(rig, make_rules):
    return rig(make_rules(TILL))


def test_the_view_is_current_when_the_answer_comes(till):
    ana = till.join("ana")
    assert ana.command("add", 3) == {"type": "done", "id": 1, "resent": False}
    assert [message["type"] for message in ana.heard[-2:]] == ["update", "done"]
    assert ana.world["total"] == 3


def test_a_resend_gets_the_first_answer_across_a_restart(till):
    ana = till.join("ana")
    orders = [
        ana.order(*words) for words in [("add", 3), ("toggle",), ("add", 40), ("toggle",), ("add", 500)]
    ]
    for order in orders:
        ana.send(order)
    till.settle()
    first = ana.heard[-5:]
    assert (first[2]["code"], first[2]["message"]) == ("is_open", "The till is shut.")
    assert ana.ask(orders[0])["resent"]
    till.crash()
    ana = till.join("ana")
    assert ana.last_id == 5
    assert [ana.ask(order) for order in orders] == [answer | {"resent": True} for answer in first]
    assert ana.world["total"] == 503


def test_an_old_id_is_never_applied(till):
    ana = till.join("ana")
    oldest = ana.order("add", 1)
    ana.ask(oldest)
    assert ana.ask(oldest | {"args": [2]})["code"] == "stale_id"
    for _ in range(limits.PLAYER.at_once):
        ana.ask(newest := ana.order("add", 1))
        till.wait(20)
    till.crash()
    ana = till.join("ana")
    assert ana.ask(oldest)["code"] == "stale_id"
    assert ana.ask(newest | {"id": 2})["resent"]
    assert ana.ask(newest)["resent"]
    assert ana.world["total"] == limits.PLAYER.at_once + 1


def test_each_sender_has_ids_of_their_own(till):
    ana, bo, game = till.join("ana"), till.join("bo"), till.game()
    for sender in (ana, bo, game):
        sender.do("add", 1, player=sender.session.name or "ana")
    assert game.world["total"] == 3


def test_on_a_full_disk_nothing_is_acknowledged_and_the_clock_waits(till):
    ana, database = till.join("ana"), till.simulation._save._database
    database.run("PRAGMA max_page_count = 1")
    order = ana.order("jot", "word " * 3_000)
    assert ana.ask(order)["code"] == "not_saved"
    assert "cannot be saved" in ana.display["halted"]
    assert str(till.path) not in str(ana.heard)
    database.run("PRAGMA max_page_count = 100000")
    till.wait(limits.SAVE_RETRY)
    assert ana.display["halted"] is None
    assert ana.ask(order) == {"type": "done", "id": 1, "resent": False}
    assert len(ana.saw("noted")) == 1


def test_a_flush_that_fails_takes_back_its_acknowledgements(till, monkeypatch):
    def fail(durable):
        raise daybreak.SaveError("The disk has gone.")

    ana = till.join("ana")
    with monkeypatch.context() as patch:
        patch.setattr(till.simulation._save, "_end_batch", fail)
        assert ana.ask(order := ana.order("add", 7))["code"] == "not_saved"
    assert ana.ask(order) == {"type": "done", "id": 1, "resent": True}
    assert ana.world["total"] == 7


def test_a_chat_line_reads_each_argument_by_its_type(till):
    ana = till.join("ana")
    till.join("Bo Peep")
    ana.chat('/Take  NOTE 12.5% 1m30s yes "Bo Peep" 1,-2 it\'s  "all" here')
    ana.chat("/take note 1,000 250ms off none [] 7")
    ana.chat("/take notes")
    assert [list(event["data"].values()) for event in ana.saw("noted")] == [
        [0.125, 90_000, True, "Bo Peep", [1, -2], 'it\'s  "all" here'],
        [1000, 250, False, None, [], "7"],
        [0, 0, False, None, [], "notes"],
    ]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("/tkae", "unknown_command", "Did you mean `/take`?"),
        ("", "unknown_command", "Choose from: /take note, /take."),
        ("/take", "bad_arguments", "Type it as `/take WORDS`."),
        ("/take note 1+1 1s no none 1 x", "bad_arguments", "`size`: Expected a number"),
    ],
)
def test_a_wrong_chat_line_says_what_is_right(till, line, code, words):
    answer = till.join("ana").chat(line)
    assert answer["code"] == code
    assert words in answer["message"]


@pytest.mark.parametrize("number", ["1,00", "1,0000", "1000,000", "1,", "1,,000", "0,100", "-1,5", "1,5%"])
def test_a_misplaced_comma_is_refused(till, number):
    ana = till.join("ana")
    answer = ana.chat(f"/take note {number} 1s no none 1 x")
    assert (answer["code"], "comma is misplaced" in answer["message"]) == ("bad_arguments", True)
    assert ana.chat("/take note -1,234,567.5 1s no none 1 x")["type"] == "done"
    assert [event["data"]["size"] for event in ana.saw("noted")] == [-1234567.5]


def test_an_unknown_chat_line_gets_the_near_one_or_else_the_list(rig):
    rules = daybreak.load("time-freeze")
    ana = rig(rules).join("ana")
    every = ", ".join(command.chat for command in rules.commands.values() if command.chat)
    for line, hint in {
        "/help": f"Choose from: {every}.",
        "/timefreeze debgu": "Did you mean `/timefreeze debug`?",
        "/sned bo 100": "Did you mean `/send`?",
        "/getup": "Did you mean `/get up`?",
        "/team": "Choose from: /team create, /team join, /team leave, /team list.",
    }.items():
        answer = ana.chat(line)
        assert answer["code"] == "unknown_command"
        assert answer["message"] == f"There is no chat command like `{line}`. {hint}"
    assert "Choose from: /timefreeze, /timefreeze " in ana.chat("/timefreeze xyz")["message"]
    assert ana.chat("/sleep now")["message"] == "Type it as `/sleep`."


def test_the_chat_lines_of_time_freeze(rig):
    farm = rig(daybreak.load("time-freeze"))
    ana, bo = farm.join("ana"), farm.join("bo")
    ana.do("place_container", "box", "chest")
    for client, line in [
        (ana, "/team create red"),
        (ana, "/timefreeze owner set box bo"),
        (bo, "/team join red"),
    ]:
        assert client.chat(line)["type"] == "done"
    assert bo.view["teams"]["red"]["members"] == ["ana", "bo"]
    assert bo.view["containers"]["box"]["owner"] == "bo"
    assert not farm.host.wants_reload
    ana.chat("/timefreeze reload")
    assert farm.host.wants_reload
