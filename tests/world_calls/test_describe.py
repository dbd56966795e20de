"""`Rules.describe`"""

import json

import pytest

import daybreak
from daybreak.packs.stack import shipped_packs

FERRY = """
    params:
      fare: {value: 2.5, min: 0, max: 10, about: "What a crossing\\n  costs."}
      wait: 2s
    tables:
      shores: {each: shore, about: Where it lands., rows: [north, south]}
    state:
      player:
        coins: {type: whole, start: 10, min: 0, about: In hand.}
        is_poor: {is: player.coins < fare, about: Cannot cross.}
      boats: {each: boat, about: They float., at: shore or none}
    clocks:
      bells: {every: wait, about: Rung on the quay.}
    tallies:
      crossings: {when: crossed, about: So far.}
    events:
      crossed:
        about: Somebody got over.
        fields: {player: player, left: {is: player.coins, about: Their coins afterwards.}}
    commands:
      cross:
        about: Take the ferry.
        chat: /cross
        by: admin
        args: {to: shore, bags: {type: whole, min: 0, max: 3, about: Luggage.}}
        do: emit crossed(player)
"""


def entry(type, about="", min=None, max=None, **more):
    return {"type": type, "about": about, "min": min, "max": max, **more}


@pytest.fixture
def described(make_rules):
    return make_rules(FERRY).describe()


def test_commands_have_their_arguments_in_order(described):
    assert list(described["commands"]) == ["join", "leave", "cross"]
    assert described["commands"]["cross"] == {
        "about": "Take the ferry.",
        "by": "admin",
        "chat": "/cross",
        "args": [entry("shore", name="to"), entry("whole", "Luggage.", 0, 3, name="bags")],
    }


def test_events_have_their_computed_fields_too(described):
    assert described["events"]["crossed"] == {
        "about": "Somebody got over.",
        "fields": {
            "player": {"type": "player", "about": ""},
            "left": {"type": "whole", "about": "Their coins afterwards."},
        },
    }


def test_fields_include_clocks_tallies_and_those_worked_out(described):
    world, players, boats = described["fields"].values()
    assert world == {
        "bells": entry("whole", "Rung on the quay.", stored=False, seen_by="all"),
        "crossings": entry("whole", "So far.", stored=True, seen_by="all"),
    }
    assert players["coins"] == entry("whole", "In hand.", min=0, stored=True, seen_by="all")
    assert players["is_poor"] == entry("switch", "Cannot cross.", stored=False, seen_by="all")
    assert boats == {
        "owner": entry("player or none", stored=True, seen_by="all"),
        "at": entry("shore or none", stored=True, seen_by="all"),
    }


def test_params_have_the_values_that_are_in_force(described, make_rules):
    assert described["params"] == {
        "fare": entry("number", "What a crossing costs.", 0, 10, value=2.5),
        "wait": entry("duration", value=2_000),
    }
    assert make_rules(FERRY, "change: {params: {fare: 4}}").describe()["params"]["fare"]["value"] == 4


def test_types_say_what_an_argument_can_name(described):
    assert described["types"]["shore"] == {
        "table": "shores",
        "rows": ["north", "south"],
        "about": "Where it lands.",
    }
    assert described["types"]["boat"] == {"kind": "boats", "about": "They float."}


def test_editing_a_description_changes_no_later_one(described, make_rules):
    before = json.dumps(described)
    described["types"]["shore"]["rows"].clear()
    described["commands"].clear()
    assert json.dumps(make_rules(FERRY).describe()) == before


@pytest.mark.parametrize("pack", shipped_packs())
def test_a_shipped_pack_is_plain_data_that_agrees_with_its_world(shipped, pack):
    described, world = shipped(pack).describe(), daybreak.World(shipped(pack))
    assert json.loads(json.dumps(described)) == described
    assert described["format"] == 1
    assert {name: world.get(name) for name in described["params"]} == {
        name: param["value"] for name, param in described["params"].items()
    }
    world.watch((updates := []).append)
    assert set(updates[0]["changes"][0]["fields"]) == set(described["fields"]["world"])


def test_a_field_says_who_may_see_it_also_where_that_is_inferred(make_rules):
    rules = make_rules("state: {player: {hand: {type: whole, seen_by: owner}, wins: {is: player.hand > 9}}}")
    fields = rules.describe()["fields"]["players"]
    assert [fields[name]["seen_by"] for name in ("online", "hand", "wins")] == ["all", "owner", "owner"]
