"""No commands that were accepted leave a save that its own rules refuse, or read otherwise."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import daybreak
from daybreak.simulation import SavedSimulation

RULES = """
    tables: {colours: {each: colour, rows: [red, blue]}}
    state:
      world:
        pooled: switch
        title: text
        share: number
        price: {type: decimal(2), min: 0}
        notes: list of noted
        pick: boat or none
        fleets: map of text to list of boat
        cargo: map of boat to whole
        sundries: list of (colour or player or boat)
      player:
        coins: {type: whole, max: 1000}
        bag: map of colour to number
        boats_seen: list of boat
      boats: {each: boat, size: {start: 1, min: 1}, tows: boat or none, sinks_at: duration or none}
    ownership:
      purse: {shared: world.pooled, of: [player.coins, player.bag], split: evenly, merge: sum}
      charts: {shared: count(boats) > 1, of: [player.boats_seen], split: first, merge: union}
    clocks:
      tide: {every: 700ms, speed: count(boats) / 3, fires: turned}
      wear: {for: boat in boats, follows: tide, speed: boat.size}
    timers: {sink: {for: boat in boats, at: sinks_at, fires: sank}}
    events:
      turned: {}
      sank: {fields: {boat: boat}}
      noted: {fields: {by: player, words: text, share: number}}
    rules:
      keep: {when: noted, do: world.notes += event}
      lose: {when: sank, do: remove boat}
      grow: {whenever: boat.tows != none, for: boat in boats, do: boat.size += pick(1..3)}
      ebb: {when: turned, do: world.share = 1 / (world.price - 1)}
    view: {heading: "{world.title}"}
    commands:
      build: {args: {id: text}, do: ["create boats[id] with sinks_at = now + 10s / 3", checkpoint]}
      moor:
        args: {boat: boat, words: text}
        do:
          - world.pick = boat
          - world.fleets[words] += boat
          - world.cargo[boat] += 1
          - world.sundries += boat
          - player.boats_seen += boat
      tow: {args: {boat: boat, other: boat}, do: boat.tows = other}
      scrap: {args: {boat: boat}, do: remove boat}
      rebuild: {args: {boat: boat}, do: [remove boat, "create boats[boat.id]"]}
      say: {args: {words: text, share: number}, do: [world.title = words, "emit noted(player, words, share)"]}
      earn: {args: {amount: number}, do: [player.coins += floor(amount), "player.bag[red] += amount / 3"]}
      charge: {args: {amount: number}, do: world.price = amount}
      pool: {do: world.pooled = not world.pooled}
"""

IDS = st.sampled_from(["a", "1", '#serial\\"'])
WORDS = st.sampled_from(["", "\0\n", "\ud800", '{"pace"']) | st.text(max_size=4)
NUMBERS = st.sampled_from([0, 1, -1, 600, 0.1, 1e-30, 10**23])
ARGUMENTS = {
    **{name: [] for name in ("join", "leave", "pool")},
    **{name: [IDS] for name in ("build", "scrap", "rebuild")},
    **{name: [NUMBERS] for name in ("earn", "charge")},
    "moor": [IDS, WORDS],
    "tow": [IDS, IDS],
    "say": [WORDS, NUMBERS],
}
MOVES = st.one_of(
    st.integers(0, 5000),
    *(
        st.tuples(st.sampled_from(["ana", "bø", "cy"]), st.just(name), *rest)
        for name, rest in ARGUMENTS.items()
    ),
)


def play(world, move):
    with suppress(daybreak.Refused, daybreak.RuleError):
        return world.advance(move) if isinstance(move, int) else world.send(*move)


@settings(phases=[Phase.generate])  # shrinking would take minutes
@given(st.lists(st.lists(MOVES, min_size=5, max_size=12), min_size=2, max_size=4))
def test_it_opens_and_goes_on_as_one_that_was_never_closed(make_rules, sittings):
    rules = make_rules(RULES)
    unbroken, opening = daybreak.World(rules), [("ana", "join"), ("bø", "join"), ("ana", "build", "a")]
    with TemporaryDirectory() as folder:
        for moves in [opening, *sittings, []]:
            with daybreak.World.open(Path(folder, "farm.db"), rules) as world:
                assert (world.report, world.state()) == ([], unbroken.state())
                assert [play(world, move) for move in moves] == [play(unbroken, move) for move in moves]


def test_a_host_can_open_it_though_a_rule_fails_as_everyone_leaves(saved, make_rules):
    rules = make_rules("""
        state: {world: {share: number}}
        rules: {divide: {when: left, do: world.share = 1 / count(p for p in players if p.online)}}
    """)
    with saved(rules) as world:
        world.send("ana", "join")
    with closing(SavedSimulation(Path("farm.db"))) as simulation:
        assert simulation.attach(rules, everyone_leaves=True) == ([], [], {})
