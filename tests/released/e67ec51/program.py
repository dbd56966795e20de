"""A game's use of the whole Python API. Run it in a folder that holds the pack `works`."""

import json
from pathlib import Path

import daybreak
from daybreak import Event, PackError, Refused, RuleError, Rules, SaveError, World, load


def show(label, *values):
    print(f"{label}:", *(json.dumps(value, sort_keys=True) for value in values))


def tell(label, events):
    assert isinstance(events, list)
    print(f"{label}:")
    for event in events:
        assert isinstance(event, Event)
        show(f"  {event.name}", event.data, event.message, event.seen_by)


def caught(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"No {kind.__name__} came of {arguments}.")


def play_the_default_pack():
    rules = daybreak.load()
    assert isinstance(rules, Rules)
    world, other = World(rules), World(rules=rules, seed=7)
    tell("join", world.send(player="ana", command="join"))
    print(world.send("ana", "move", "town")[-1])
    tell("advance", world.advance(milliseconds=7_000))
    show("two worlds", world.get(expression="world.time"), other.get("world.time"))
    show("seeds", world.state()["seed"], other.state()["seed"])
    refusal = caught(Refused, world.send, "ana", "sleep")
    show("refused", refusal.code, refusal.message)
    stacked = World(load("coop", "cozy", params={"minute_length": "0.5s", "pass_out_share": 0.1}))
    show("params", stacked.get("minute_length"), stacked.get("pass_out_share * 30"))


def play_in_memory():
    world = World(load(Path("works"), params={"pace": 4_000, "rate": "10%", "opens": "7:00 AM"}), 3)
    for name in ("bo", "ana"):
        world.send(name, "join")
    world.send("bo", "build", "b", "cog")
    world.send("bo", "start", "b", 90)
    world.send("ana", "grant", {"clock": 2})
    world.send("ana", "brew")
    tell("values in", world.send("ana", "note", 0.1, 1_500, True, ["oil"], "né {here}"))
    tell("for one", world.send("ana", "note", 1, 0, False, [], "psst"))
    tell("for two", world.send("ana", "send", "bo", 1_050))
    tell("apply", world.apply(effect="emit closed()"))
    time = world.query(expression="world.time")
    before = time()
    tell("frames", [event for _ in range(1_000) for event in world.advance(17)])
    show("query", before, time())
    for text in (
        *("4 / 2", "1 / 4", "first(meters).rate * 30", "strict", "none", "now", "world.shift"),
        *("crew", "bots", "{1: 6 PM}", 'players["ana"].stock', 'players["ana"].was', "world.ledger"),
    ):
        show(text, world.get(text))
    state = world.state()
    for key in "format seed now world players things shared whenever draws created".split():
        show(key, state[key])
    show("in order of joining", list(state["players"]))
    return world


def make_mistakes(world):
    for order in (
        ("ana", "dance"),
        ("ana", "send", "bo"),
        ("cy", "brew"),
        ("ana", "pool", True),
        ("ana", "replace", "b"),
        ("ana", "build", "b", "cog"),
    ):
        refusal = caught(Refused, world.send, *order)
        show("refused", refusal.code, isinstance(refusal.message, str))

    Path("lamp").mkdir()
    Path("lamp/pack.yaml").write_text("format: 1\nformulas:\n  light: wick + 1\n")
    error = caught(PackError, load, "lamp")
    show("a pack's mistake", len(error.problems), "pack.yaml:3:10" in str(error))
    caught(PackError, load, "works", params={"no_such_param": 1})
    caught(PackError, world.get, "world.nothing")
    caught(PackError, world.get, "chance(50%)")
    caught(PackError, world.apply, "world.heat = cog")
    caught(RuleError, world.get, 'bots["z"].tries')
    caught(TypeError, World, load("works"), seed="7")
    caught(ValueError, world.advance, -1)
    with world as same:
        assert same is world
    caught(ValueError, world.send, "ana", "brew")
    show("closed", world.get("count(players)"))

    Path("lamp/pack.yaml").write_text(
        "format: 1\n"
        "state: {world: {oil: {type: whole, start: 2, min: 0}}}\n"
        "clocks: {wick: {every: 1s, fires: burned}}\n"
        "events: {burned: }\n"
        "rules: {use_oil: {when: burned, do: world.oil -= 1}}\n"
    )
    lamp = World(load("lamp"))
    error = caught(RuleError, lamp.advance, 4_500)
    show("a failed rule", error.rule, error.elapsed, "pack.yaml:5" in str(error))
    tell("before it", error.events)
    tell("mended", lamp.apply("world.oil = 10") + lamp.advance(1_500))


def keep_a_save():
    rules = load("works")
    with World.open("new.db", rules, seed=7) as world:
        show("new", world.report, isinstance(world, World))
        world.send("ana", "join")
        world.advance(10_000)
        world.send("bo", "join")
        world.advance(10_000)
        caught(SaveError, World.open, "new.db", rules)
        left = world.state()
    caught(SaveError, World.open, "new.db", rules, 8)
    caught(SaveError, World.open, "works/state.yml", rules)

    world = World.open(path=Path("new.db"), rules=rules, seed=None)
    show("reopened", world.report, world.state() == left)
    for row in world.log():
        show("log", *(row[key] for key in ("now", "name", "data", "message", "seen_by")))
    show("by name", [row["data"] for row in world.log("joined")])
    show("by time", [row["name"] for row in world.log(name=None, since=10_000, until=10_000)])
    show("by both", len(world.log("struck", 10_001, 20_000)))
    world.close()

    with World.open("new.db", load("works", params={"per": 4})) as world:
        show("other params", world.report)
    with World.open("new.db", load("works", "night-shift")) as world:
        show("other packs", world.report[0], world.get("world.time"))


play_the_default_pack()
make_mistakes(play_in_memory())
keep_a_save()
