"""Random plays give the same through a build's API as through Python's."""

from collections import Counter
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

import daybreak
from daybreak.packs.stack import shipped_packs

from ..backends.cases import Cases
from ..seeds import seeds
from .random_play import NO_NAMES, WILD, played
from .twins import Script, under

DESK, GUILD = (Path(__file__).with_name(f"{name}.yaml").read_text("utf-8") for name in ("desk", "guild"))
STACKS = [*((name,) for name in shipped_packs()), ("authentic", "time-freeze")]
SHORT_SPANS = [0, 1, 16, 333, 1500]

load = cache(daybreak.load)


@pytest.mark.slow
def test_every_shipped_pack(node, folder):
    endings = Counter()
    for seed in seeds(len(STACKS)):
        stack = STACKS[seed % len(STACKS)]
        script = played(" + ".join(stack), load(*stack), seed, 300)
        script.hold(under(node))
        endings += script.endings
    # Two worlds that refused nearly everything would agree too easily.
    assert endings["send", "value"] > 2 * endings["send", "refused"] > 0


def test_generated_packs_whose_rules_fail(node, make_pack):
    endings = Counter()
    for seed in seeds(4):
        rules = daybreak.load(make_pack(f"pack{seed}", Cases(seed).pack()))
        script = played("a generated pack", rules, seed, 200, SHORT_SPANS)
        script.hold(under(node))
        endings += script.endings
    assert endings["send", "value"] > endings["send", "failed"] > 0


def test_a_pack_that_takes_every_type(node, make_rules, folder):
    for seed in (0, -5, 2**64 + 1):
        played("the desk", make_rules(DESK), seed, 400).hold(under(node))


def test_a_pack_that_shares_in_every_way(node, make_rules, folder):
    for seed in seeds(3):
        played("the guild", make_rules(GUILD), seed, 300, SHORT_SPANS).hold(under(node))


def test_a_world_with_no_fields_is_not_told_as_gone(node, make_rules, folder):
    script = Script()
    script.new(make_rules("params: {unused: 1}")).watch(None)
    assert script.answers[-1]["updates"][0][1]["changes"] == [{"kind": "world", "id": "", "fields": {}}]
    script.hold(under(node))


def test_rare_turns(node, make_rules, folder):
    """A local time that fails, a long name for a stream of chance, and a hint among very many rows."""
    pack = f"""
        tables: {{stars: {{each: star, rows: [{", ".join(f"star{n}" for n in range(900))}]}}}}
        state: {{world: {{n: whole}}}}
        formulas: {{vast: (world.n + 7)^150 / 2}}
        rules: {{leap: {{whenever: real.year == 2028, do: world.n = floor(1 / (real.year - 2028))}}}}
        commands:
          name: {{args: {{star: star}}, do: []}}
          {"𐐨" * 40}: {{do: world.n = pick(1..1000)}}
    """
    script = Script()
    twin = script.new(make_rules(pack))
    twin.send("ana", "join")
    assert "failed" in twin.set_local_time(datetime(2028, 1, 1))
    assert "Did you mean" in twin.send("ana", "name", "star77x")["refused"]
    assert "value" in twin.send("ana", "𐐨" * 40)
    assert twin.get("vast", "vast")["value"] > 10**100
    twin.dump()
    script.hold(under(node))


def test_each_odd_value_as_each_argument(node, make_rules, folder):
    script = Script()
    desk = script.new(make_rules(DESK))
    for name in NO_NAMES:
        desk.send(name, "join")
    desk.send("ana", "join")
    desk.send("ana", "buy", "10")
    for value in WILD:
        for command in ("whole", "number", "price", "span", "time", "buy", "lose"):
            desk.send("ana", command, value)
        desk.send("ana", value)
        for command, fine in (("note", ["hello", True, None]), ("list", [[], {}, {}, "ana"])):
            for spot in range(len(fine)):
                desk.send("ana", command, *fine[:spot], value, *fine[spot + 1 :])
        desk.send("ana", "list", [value], {}, {}, "ana")
        desk.send("ana", "list", [], {"9": value}, {}, "ana")
        desk.send("ana", "list", [], {}, {str(value): "a"}, "ana")
    desk.restored().state()
    script.hold(under(node))
    assert script.endings["send", "value"] > 2 * len(WILD)
