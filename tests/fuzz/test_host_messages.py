"""Whatever one client sends, it gets one answer, the host stays whole, and another player plays on."""

import json
from contextlib import closing
from itertools import count

import pytest
from hypothesis import strategies as st

import daybreak
from daybreak.host.core import Host
from daybreak.host.messages import WANTS
from daybreak.host.timekeeper import Clocks
from daybreak.simulation import SavedSimulation

SECRET = 9_081_726_354
NEXT_ID = object()

EVERY_TYPE = f"""
state:
  player:
    secret: {{type: whole, start: {SECRET}, seen_by: game}}
    amounts: {{type: map of whole to list of duration}}
formulas:
  told: {{args: {{who: player}}, is: who.secret}}
commands:
  odd:
    tags: [ask]
    chat: /odd
    args: {{share: decimal(2) or none, at: time, on: switch, amounts: map of whole to list of duration}}
    do: player.amounts = amounts
  risky:
    chat: /risky
    args: {{divisor: number}}
    do: player.secret = floor(player.secret / divisor * divisor)
"""

words = st.sampled_from(
    [
        *(
            "ana",
            "bo",
            "town",
            "home",
            "parsnip",
            "chest",
            "a",
            "none",
            "yes",
            "6:00 AM",
            "99:99",
            '"',
            "\ud800",
        ),
        *(
            "0",
            "-1",
            "1,0",
            "1e999",
            "5%",
            "1.5s",
            "[1]",
            '{"1":[2]}',
            '{"NaN":[]}',
            "[" * 999,
            "9" * 5_000,
            "²",
        ),
    ]
) | st.text(max_size=12)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | words
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


def messages(rules):
    def fitting(command):
        return st.fixed_dictionaries(
            {
                "type": st.just("command"),
                "id": st.just(NEXT_ID),
                "name": st.just(command.name),
                "args": st.tuples(*[words | st.integers(-1, 3) | values] * len(command.arguments)),
            },
            optional={"player": st.just("ana")},
        )

    commands = list(rules.commands.values())
    openings = st.sampled_from([command.chat for command in commands if command.chat])
    lines = st.builds(
        lambda *parts: " ".join([parts[0], *parts[1]]), openings | words, st.lists(words, max_size=5)
    )
    chats = st.fixed_dictionaries({"type": st.just("chat"), "id": st.just(NEXT_ID), "text": lines})
    odd = st.tuples(st.none() | st.floats(), words | st.just("6 PM"), st.booleans(), values)
    keys = st.sampled_from(["type", "id", "name", "args", "player", "text", "token", "protocol", "day"])
    questions = [
        *(("command", command.name, command.arguments) for command in commands),
        *(("formula", name, formula.parameters) for name, formula in rules.formulas.items()),
    ]

    def asking(question):
        of, name, wanted = question
        arguments = st.tuples(*[words | st.integers(-1, 3) | values] * len(wanted))
        return arguments.map(lambda args: {"type": "ask", of: name, "args": args})

    sound = st.one_of(
        st.sampled_from(questions).flatmap(asking),
        st.sampled_from(commands).flatmap(fitting),
        chats,
        odd.map(lambda args: {"type": "command", "id": NEXT_ID, "name": "odd", "args": args}),
        st.just({"type": "hello", "protocol": 1, "player": "bo", "token": "guess"}),
        st.just({"type": "invite", "player": "cy"}),
    )
    bent = st.builds(lambda message, key, value: message | {key: value}, sound, keys, values)
    # A sound id far ahead would only make all later ones stale.
    bent = bent.filter(lambda message: not (type(id := message.get("id")) is int and 100 < id < 2**53))
    return st.one_of(sound, sound, bent, values.map(json.dumps), st.text(), st.binary(max_size=8))


@pytest.fixture
def rules(make_pack):
    return daybreak.load(make_pack("odd", EVERY_TYPE, extends=["time-freeze"]))


def test_no_message_does_harm(fuzz, rules, folder):
    simulation, time_passed = SavedSimulation(folder / "farm.db"), count(step=10)
    simulation.attach(rules)
    host = Host(simulation, Clocks(lambda: next(time_passed), lambda: 0))
    tokens, _ = host.open(["ana", "bo"])

    def exchange(session, text):
        host.receive(session, text)
        host.turn()
        heard = session.take()
        assert session.name == "" or str(SECRET) not in "".join(heard)
        parsed = [json.loads(text, parse_constant=pytest.fail) for text in heard]
        [answer] = [message for message in parsed if message["type"] not in ("update", "notice")]
        return answer

    def sign_in(name):
        session = host.connect()
        hello = {"type": "hello", "protocol": 1, "player": name or None, "token": tokens[name]}
        hello["wants"] = WANTS
        return session, count(exchange(session, json.dumps(hello))["last_id"] + 1)

    def check(case):
        sender, sent = case
        bo, bo_ids = sign_in("bo")
        session, ids = (None, count(1)) if sender is None else sign_in(sender)
        for message in sent:
            text = json.dumps(message, default=lambda _: next(ids)) if isinstance(message, dict) else message
            answer = exchange(session or host.connect(), text)
            assert answer["type"] in (
                ("done", "refused", "error", "invited", "asked") if session else ("error",)
            )
            assert answer["type"] != "invited" or sender == ""
            if sender == "" and answer["type"] == "invited":
                tokens[answer["player"]] = answer["token"]
                bo, bo_ids = sign_in("bo")
        asking = json.dumps({"type": "command", "id": next(bo_ids), "name": "status"})
        assert exchange(bo, asking)["type"] == "done"
        notices, host.notices = host.notices, []
        assert [n.message for n in notices if n.code == "halted" or "Traceback" in n.message] == []

    senders = st.sampled_from(["ana", "ana", "", None])
    with closing(simulation):
        fuzz(st.tuples(senders, st.lists(messages(rules), min_size=1, max_size=8)), check, examples=100)
