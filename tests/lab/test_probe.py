"""`daybreak probe`: the faults planted under faults/, the shipped stacks, and small packs of its own."""

import shutil
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest

import daybreak
from daybreak.lab.probe.day_planner import DayPlanner
from daybreak.lab.probe.executor import Executor
from daybreak.lab.probe.goal_search import GoalSearch
from daybreak.lab.probe.minimize import lowered, reduced
from daybreak.lab.probe.param_sampler import ParamSampler
from daybreak.lab.probe.plays import draw_plays
from daybreak.lab.probe.shrinker import Shrinker
from daybreak.lab.probe.trial import Statistics, Trial
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario
from daybreak.packs.stack import shipped_packs
from daybreak.recording.moves import Send
from daybreak.recording.writer import scenario_text

FAULTS = Path(__file__).with_name("faults")
PLAYS = 200  # about what the default budget allows on a slow machine

DAYS = """
    state:
      world: {days: whole}
    view: {days: world.days}
"""
TICKING = """
    params:
      ticks_a_day: 3
    clocks:
      ticks: {every: 1s, fires: tick}
    events:
      tick: {quiet: true}
    view: {days: floor(world.ticks / ticks_a_day)}
"""
FRAGILE = (
    TICKING
    + """
    commands:
      share:
        args: {among: {type: whole, min: 0, max: 9}}
        do: player.part = floor(12 / among)
    state:
      player: {part: whole}
"""
)


def steps_of(finding):
    lines = map(str.strip, finding["scenario"].split("steps:")[1].splitlines()[1:])
    return [line.removeprefix("- ") for line in lines if not line.startswith("#")]


@pytest.fixture
def probe(cli, make_pack):
    """`probe(text)` probes a pack of that text, and gives the JSON."""
    return lambda text, *options: (
        cli("probe", make_pack("tiny", text), "--plays", 20, "--json", *options).json
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "kind", "blamed", "most_steps"),
    [
        ("stale-vote", "invariant", "no_offline_sleeper", 4),
        ("endless-pause", "stuck", "Only whoever paused can resume", 6),
        ("unlucky-date", "rule", "read_the_omens", 2),
        ("winter-rent", "invariant", "no_negative_money", 4),
        ("flat-fee", "invariant", "no_negative_money", 2),
        ("overeating", "invariant", "vitals_within_their_maximum", 3),
        ("double-input", "invariant", "no_negative_items", 7),
        ("lost-year", "invariant", "date_never_goes_back", 2),
        ("eternal-noon", "stuck", "never came", 7),
        ("absent-keeper", "invariant", "keeper_on_the_rock", 3),
    ],
)
def test_a_planted_fault_is_found_and_fails_from_any_folder(
    cli, folder, monkeypatch, fault, kind, blamed, most_steps
):
    monkeypatch.setattr("daybreak.model.limits.WAIT_UNTIL_STEPS", 20_000)  # only to save time
    outcome = cli("probe", FAULTS / fault, "--plays", PLAYS, "--json")
    finding = outcome.json["finding"]
    assert (outcome.status, finding["kind"]) == (1, kind)
    assert len(steps_of(finding)) <= most_steps
    assert finding["params"] == ({"absentees_pay_rent": "true"} if fault == "winter-rent" else {})
    assert [path.name for path in folder.iterdir()] == ["found.scenario.yaml"]

    (folder / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    replayed = cli("run", "../found.scenario.yaml")
    assert replayed.status == 1 and blamed in replayed.err


def shipped_stacks():
    """Each pack alone, and every add-on at once on each pack that is built on another."""
    add_ons = ["time-freeze", "majority-sleep", "place-speed", "cozy"]
    return [*([name] for name in shipped_packs()), ["classic", *add_ons], ["authentic", *add_ons]]


@pytest.mark.slow
@pytest.mark.parametrize("stack", shipped_stacks(), ids="+".join)
def test_a_short_probe_finds_nothing_in_a_shipped_stack(cli, folder, stack):
    outcome = cli("probe", *stack, "--plays", 11, "--seed", len("".join(stack)), "--json")
    assert outcome.status == 0, outcome.out[-3000:]
    reached = outcome.json["reached"]
    assert daybreak.load(*stack).view.days is None or reached["days"] > 1
    assert sum(map(bool, reached["commands"].values())) > len(reached["commands"]) / 2
    assert not list(folder.iterdir())


def test_a_trail_plays_as_a_scenario_to_the_same_state(coop, folder):
    """Also where the trial was taken back on the way, which nearly every play does."""
    reached, planner, path = Statistics(), DayPlanner(coop, 0), Path("trail.scenario.yaml")
    for drawn in islice(draw_plays(coop, 3), 3):
        trial = Trial(coop, drawn.seed, reached)
        trial.start()
        Executor(trial, ["ana", "bo", "cy", "di"], planner).act(drawn)
        path.write_text(scenario_text(coop, "A trail", "Any", (), drawn.seed, trial.trail, path))
        played = play(load_scenario(path))
        assert not played.failures
        assert played.simulation.state() == trial.simulation.state()


def test_a_goal_search_finds_the_date_the_place_and_the_hour_of_a_command(coop):
    reached, planner = Statistics(), DayPlanner(coop, 0)
    for seed in range(20):
        trial = Trial(coop, 0, reached)
        trial.start()
        for move in (Send("ana", "join"), Send("ana", "move", ("farm",)), Send("ana", "move", ("home",))):
            trial.send(move)
        trial.wait(60_000, 100)
        planner.end_day(trial)
        GoalSearch(trial, planner, seed).seek("start_main_event")
        if reached.commands["start_main_event"]:
            break
    assert trial.trail[-1] == Send("ana", "start_main_event")


def test_rewinding_restores_things_clocks_and_timers(coop):
    trial = Trial(coop, 0, Statistics())
    trial.start()
    for command, *arguments in [
        ("join",),
        ("give", "copper_ore", 5),
        ("place_machine", "a", "furnace"),
        ("load", "a", "copper_bar"),
        ("till", "b"),
    ]:
        assert trial.send(Send("ana", command, tuple(arguments)))
    before, position, endings = trial.simulation.state(), trial.position, []
    for _ in range(2):
        assert trial.send(Send("ana", "flatten", ("b",))) and trial.send(Send("bo", "join"))
        trial.wait_for_day(2, 1000)
        endings.append(trial.simulation.state())
        trial.rewind(position)
        assert trial.simulation.state() == before
    assert endings[0] == endings[1] and endings[0]["things"]["machines"]["a"]["done_at"] is None


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(TICKING.replace("ticks_a_day: 3", "ticks_a_day: 9000"), id="thousands of steps"),
        pytest.param("view: {days: floor(now / 30d)}", id="nothing ever due"),
        pytest.param(
            """
            state:
              world: {days: whole}
              player: {stage: whole}
            view: {days: world.days}
            commands:
              wash: {do: player.stage = 1}
              wander: {do: player.stage = 0}
              undress:
                requires: [{that: player.stage == 1, else: Wash first.}]
                do: player.stage = 2
            rules:
              end:
                whenever: any(p.online for p in players) and all(p.stage == 2 for p in players if p.online)
                do: [world.days += 1, {for: p in players, do: p.stage = 0}]
            """,
            id="a ritual that all must keep",
        ),
        pytest.param(
            """
            state:
              world: {days: whole, ends_at: {start: 2h}}
            view: {days: world.days}
            commands:
              finish:
                by: game
                requires: [{that: now >= world.ends_at, else: Too early.}]
                do: [world.days += 1, world.ends_at = now + 2h]
            """,
            id="the game ends it after a while",
        ),
    ],
)
def test_a_slow_world_is_not_stuck(probe, text):
    result = probe(text, "--fixed-params", "--plays", 6)
    assert result["finding"] is None and result["reached"]["days"] >= 1


def test_a_world_in_which_nothing_ends_the_day_is_stuck(probe):
    finding = probe(DAYS)["finding"]
    assert (finding["kind"], steps_of(finding)) == ("stuck", ["ana.join()", "wait until world.days >= 1"])


def test_the_scenario_of_a_stuck_world_passes_once_it_is_mended(cli, make_pack):
    locked = (
        TICKING.replace("fires: tick", "fires: tick, stops_if: {locked: world.key != none}")
        + """
    state:
      world: {key: player or none}
    commands:
      lock: {do: world.key = player}
      unlock:
        requires: [{that: world.key == player, else: Not your key.}]
        do: world.key = none
"""
    )
    locked = locked.replace(
        "lock: {do: world.key = player}", "lock: {do: world.key = world.key otherwise player}"
    )
    assert cli("probe", make_pack("tiny", locked), "--plays", 50).status == 1
    assert "Not your key" in cli("run", "found.scenario.yaml").err
    make_pack("tiny", locked.replace("world.key == player", "true"))
    assert cli("run", "found.scenario.yaml").status == 0


@pytest.mark.parametrize(
    ("type", "is_bad"),
    [
        ("switch", "not x"),
        ("text", 'x == ""'),
        ("whole", "x < 0"),
        ("number", "x == 0.5"),
        ("decimal(2)", "x == 0.1"),
        ("duration", "x > 1h"),
        ("time", "x >= 1:00 AM"),
        ("colour or none", "x == none"),
        ("colour or shape", "x == square"),
        ("colour or box", "x in boxes"),
        ("player", "x != player"),
        ("list of colour", "count(x) > 1"),
        ("list of box", "count(x) > 0"),
        ("list of player", "count(unique(x)) > 1"),
        ("map of colour to whole", "x[blue] > 0"),
        ("map of box to duration", "count(x) > 0"),
    ],
)
def test_arguments_of_every_type_are_drawn_and_written(probe, cli, type, is_bad):
    text = f"""
        day: {{starts: 6:00 AM, ends: 2:00 AM}}
        tables:
          colours: {{each: colour, rows: [red, blue]}}
          shapes: {{each: shape, rows: [round, square]}}
        state:
          world: {{broken: switch}}
          boxes: {{each: box, size: whole}}
        commands:
          make: {{do: create boxes}}
          poke:
            args:
              x: {type}
            do: world.broken = {is_bad}
        invariants:
          intact: not world.broken
    """
    assert len(steps_of(probe(text)["finding"])) <= 3
    assert "invariants.intact failed" in cli("run", "found.scenario.yaml").err


def test_a_rule_that_fails_as_the_world_starts_needs_no_steps(probe, cli):
    finding = probe(DAYS + "    rules: {first: {when: started, do: world.days = floor(1 / world.days)}}")[
        "finding"
    ]
    assert finding["kind"] == "rule" and cli("run", finding["file"]).status == 1


def test_an_endless_chain_is_shrunk_too(probe, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.STEP_WORK", 1_500_000)  # only to save time
    text = """
        state:
          world: {armed: switch}
          player: {rings_at: duration or none}
        timers: {bell: {for: player in players, at: rings_at, fires: rang}}
        events: {rang: {fields: {player: player}}}
        commands: {arm: {do: world.armed = true}, ring: {do: player.rings_at = now}}
        rules: {echo: {when: rang, if: world.armed, do: player.rings_at = now}}
    """
    assert steps_of(probe(text)["finding"]) == ["ana.join()", "ana.arm()", "ana.ring()"]


def test_days_that_need_a_command_are_written_as_a_loop(probe, cli):
    text = DAYS + "    commands: {rest: {do: world.days += 1}}\n    invariants: {young: world.days < 25}"
    assert steps_of(probe(text)["finding"]) == ["ana.join()", "for: i in 1..25", "do:", "ana.rest()"]
    assert "invariants.young failed" in cli("run", "found.scenario.yaml").err


SIZED = """
    params:
      size: {value: 4, min: 0}
      label: "a: b"
      share: 50%
    state:
      world: {part: whole}
    commands:
      cut: {do: world.part = floor(8 / size)}
"""


def test_params_are_varied_unless_they_are_set_or_fixed(probe, cli):
    assert probe(SIZED, "--plays", 150)["finding"]["params"] == {"size": "0"}
    assert probe(SIZED, "--plays", 50, "--set", "size=1")["finding"] is None
    assert probe(SIZED, "--fixed-params")["reached"]["sets_of_params"] == 1


def test_params_that_were_set_are_in_the_scenario(probe):
    finding = probe(SIZED, "--set", "size=0", "--set", "label=it's: #1", "--set", "share=1/3")["finding"]
    params = load_scenario(Path(finding["file"])).rules.params
    assert [param.value for param in params.values()] == [0, "it's: #1", Fraction(1, 3)]


def test_dealt_params_always_go_together(make_pack):
    text = "params:\n  low: {value: 4, min: 0, max: high}\n  high: {value: 5, min: 0, max: 9}"
    sampler = ParamSampler(daybreak.load(make_pack("tiny", text)), [])
    dealt = [{"low": "4", "high": "5", **dict(settings)} for settings in islice(sampler.deal(0), 60)]
    assert all(int(params["low"]) <= int(params["high"]) for params in dealt)
    assert {"0", "9"} <= {value for params in dealt for value in params.values()}


def test_a_seed_decides_what_is_played(probe):
    first, again, other = (probe(TICKING, "--seed", seed, "--plays", 5)["reached"] for seed in (1, 1, 2))
    assert first == again != other


def test_a_budget_ends_the_search(cli, make_pack):
    outcome = cli("probe", make_pack("tiny", SIZED), "--fixed-params", "--budget", "0.2s")
    assert outcome.status == 0
    assert "Found nothing wrong." in outcome.out and "no `view.days`" in outcome.out


def test_an_earlier_finding_is_not_written_over(cli, make_pack, write):
    write("found.scenario.yaml", "mine")
    outcome = cli("probe", make_pack("tiny", FRAGILE))
    assert "ana.share(0)" in outcome.out and "daybreak run found-2.scenario.yaml" in outcome.out
    assert Path("found.scenario.yaml").read_text() == "mine"


def test_a_scenario_kept_in_its_pack_moves_with_it(probe, cli):
    Path("tiny/scenarios").mkdir(parents=True)
    probe(FRAGILE, "--out", "tiny/scenarios/a.scenario.yaml")
    shutil.move("tiny", "moved")
    assert cli("run", "moved/scenarios/a.scenario.yaml").status == 1


def test_ctrl_c_while_shrinking_keeps_what_was_found(probe, cli, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Shrinker, "shrink", interrupt)
    assert cli("run", probe(FRAGILE)["finding"]["file"]).status == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["lighthous"], "Did you mean `lighthouse`?"),
        (["tiny", "--budget", "soon"], "as in 30s or 10m"),
        (["tiny", "--budget", "0"], "above zero"),
        (["tiny", "--out", "nowhere/a.scenario.yaml"], "There is no folder"),
        (["tiny", "--out", "tiny/a.yaml"], "has to end in .scenario.yaml"),
        (["tiny", "--set", "tick_a_day=1"], "Did you mean `ticks_a_day`?"),
    ],
)
def test_bad_input_is_refused(cli, make_pack, options, message):
    make_pack("tiny", TICKING)
    outcome = cli("probe", *options)
    assert outcome.status == 2 and message in outcome.err


def test_lists_and_numbers_are_made_as_small_as_the_test_allows():
    assert reduced(list(range(100)), lambda items: {3, 50, 99} <= set(items)) == [3, 50, 99]
    assert lowered(1000, 1, lambda number: number >= 84) == 84
