"""`world.record`: what a game sent, as a scenario that plays to the same state."""

import copy
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import daybreak
from daybreak import Refused, RuleError, World
from daybreak.lab.probe.arguments import Arguments
from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario
from daybreak.recording import recorder

PATH = Path("game.scenario.yaml")

NOTES = """
    day: {starts: 6:00 AM, ends: 2:00 AM}
    params:
      size: 4
      share: 50%
      label: plain
      pause: 1s
      opens: 9:00 AM
      liked: {type: list of colour, value: []}
      prices: {type: map of colour to whole, value: {}}
    tables:
      colours: {each: colour, rows: [red, blue, size]}
    clocks:
      ticks: {every: 1s, fires: tick}
    events:
      tick: {quiet: true}
    state:
      world: {part: whole, fails_at: whole}
      player: {note: text}
      boxes: {each: box, weight: whole}
    commands:
      note: {args: {words: text}, do: player.note = words}
      make: {args: {id: text}, do: "create boxes[id]"}
      lift: {args: {all_of: list of box}, do: world.part = count(all_of)}
      split: {args: {among: {type: whole, max: 9}}, do: world.part = floor(12 / among)}
    rules:
      fail: {when: tick, do: world.part = floor(12 / (world.ticks - world.fails_at))}
"""
ODD_TEXTS = [
    *["Dr. No", "it's", 'say "hi"', """it's "{both}" kinds""", "{size}", "}{", "a: b #c", "ends:", " edges "],
    *[
        "world",
        "size",
        "red",
        "wait",
        "True",
        "none",
        "i",
        "double_quote",
        "7",
        "_a",
        "é",
        "e\u0301",
        "名前",
        "a\\n",
    ],
]


@pytest.fixture
def notes(make_pack):
    return daybreak.load(make_pack("notes", NOTES))


@pytest.fixture
def world(notes):
    """It is being recorded, and ana has joined."""
    with World(notes) as world:
        world.record(PATH)
        world.send("ana", "join")
        yield world


def replayed(path=PATH):
    played = play(load_scenario(Path(path)))
    assert not played.failures, played.failures[0].problem
    return played.simulation.state()


def steps():
    return [line.strip() for line in PATH.read_text(encoding="utf-8").split("steps:")[1].splitlines()[1:]]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_of_coop_plays_again_to_the_same_state(coop, folder, seed):
    world, random, names = World(coop, seed=seed), Random(seed), ["ana", "Dr. No", "bo"]
    options = Arguments(coop, lambda kind: world.get(f"[x for x in {kind.name}]")).options
    world.record(PATH)
    for _ in range(600):
        command = random.choice([*coop.commands, "join", "join", "sleep", "sleep"])
        arguments = [random.choice(among or ["gone"]) for among in options(command)]
        with suppress(Refused):
            world.send(random.choice(names), command, *arguments)
        for _ in range(random.randrange(3)):
            world.advance(random.choice([16, 700, 30_000]))
        if random.random() < 0.02 and world.get('"ana" in [p.name for p in players]'):
            world.apply('players["ana"].money += 100')
    assert world.get("world.mornings") > 1
    assert replayed() == world.state()


def test_the_file_is_what_a_designer_would_write(world, cli):
    for _ in range(3750):
        world.advance(16)
    with pytest.raises(Refused):
        world.send("ana", "split", 10)
    world.apply("world.part = 2")
    world.check("ana", "split", 1)
    world.close()
    assert PATH.read_text().splitlines()[3:] == [
        "packs: [notes]",
        "players: [ana]",
        "steps:",
        "  - ana.join()",
        "  - wait 1m",
        "  - refuse ana.split(10)",
        "  - world.part = 2",
    ]
    assert cli("run", PATH).status == cli("test", PATH, "--update").status == cli("test").status == 0


def test_the_file_is_whole_after_every_call(notes):
    world = World(notes)
    world.record(PATH)
    assert replayed() == world.state()
    for call, *arguments in [
        (world.send, "ana", "nothing"),
        (world.advance, 59_984),
        (world.advance, 16),
        (world.send, "ana", "join"),
        (world.advance, 1),
        (world.send, "bo", "join"),
    ]:
        with suppress(Refused):
            call(*arguments)
        assert replayed() == world.state()


@pytest.mark.usefixtures("notes")
def test_a_killed_game_leaves_all_that_it_sent():
    game = """if True:
        import os, daybreak
        world = daybreak.World(daybreak.load("notes"))
        world.record("game.scenario.yaml")
        world.send("ana", "join")
        world.advance(300)
        os._exit(9)
    """
    assert subprocess.run([sys.executable, "-c", game]).returncode == 9
    assert steps() == ["- ana.join()", "- wait 0.3s"]


def test_it_has_the_packs_params_and_seed_and_moves_with_its_packs(make_pack, folder):
    params = {
        "size": 7,
        "share": 0.25,
        "label": 'a: "b" #\n\x7f',
        "pause": 1500,
        "opens": "1:00 AM",
        "liked": ["red"],
        "prices": {"blue": 3},
    }
    Path("game/bugs").mkdir(parents=True)
    shutil.move(make_pack("notes", NOTES), "game/notes")
    rules = daybreak.load("game/notes", params=params)
    World(rules, seed=-5).record("game/bugs/a.scenario.yaml")
    shutil.move("game", "moved")
    scenario = load_scenario(Path("moved/bugs/a.scenario.yaml"))
    assert scenario.seed == -5
    assert [*map(str, scenario.rules.params.values())] == [*map(str, rules.params.values())]

    World(daybreak.load("cozy")).record(PATH)
    assert "packs: [coop, cozy]" in PATH.read_text()


def test_names_and_texts_stay_text(world):
    for text in ODD_TEXTS:
        world.send(text, "join")
        world.send(text, "note", text + "\n\t\x00\x85\u2028\ufeff")
        world.send("ana", "make", text)
    world.send("ana", "lift", ODD_TEXTS)
    assert replayed() == world.state()


def test_any_number_of_players_can_join(world):
    for number in range(100):
        world.send(f"p{number}", "join")
    assert replayed() == world.state()


@pytest.mark.parametrize(
    ("type", "given"),
    [
        ("switch", [True, False]),
        ("whole", [-3, 2.0, 10**20]),
        ("number", [0.1 + 0.2, -0.5, 1 / 3]),
        ("decimal(2)", [0.25, 3]),
        ("duration", [0, -1500, 0.5, 1000 / 3, 10**11]),
        ("time", ["6:30 pm", "1:00", "25:00", "12 a.m."]),
        ("colour or none", [None, "red", "size"]),
        ("colour or player", ["red", "ana", "Dr. No"]),
        ("list of player", [[], ("ana", "Dr. No")]),
        ("list of list of number", [[[1, 234], []]]),
        ("map of whole to text", [{"1": "a", 2: "b: c"}]),
        ("map of player to time", [{"ana": "9:00", "Dr. No": "1:00 AM"}]),
    ],
)
def test_arguments_of_every_type_are_written_exactly(make_pack, type, given):
    make_pack("notes", NOTES)
    text = f"""
        state:
          kept:
            each: item
            value: {type}
        commands:
          keep:
            args:
              x: {type}
            do: create kept with value = x
    """
    world = World(daybreak.load(make_pack("keeper", text, ["notes"])))
    world.record(PATH)
    for name in ("ana", "Dr. No"):
        world.send(name, "join")
    for value in given:
        world.send("ana", "keep", value)
    assert play(load_scenario(PATH)).simulation.dump() == world.dump()


@pytest.mark.parametrize(
    "call",
    [
        ("ana", "dance\n- x"),
        ("ana", "split"),
        ("ana", "split", "two"),
        ("ana", "split", float("nan")),
        ("ana", "lift", ["gone"]),
        ("bo", "lift", ["gone"]),
        (7, "join"),
        ("ana", None),
    ],
    ids=repr,
)
def test_a_refusal_that_no_step_can_say_is_a_comment(world, call):
    with pytest.raises(Refused):
        world.send(*call)
    assert steps()[-1].startswith(f"# send({call[0]!r}, {call[1]!r}") and "It was refused." in steps()[-1]
    assert replayed() == world.state()


@pytest.mark.parametrize("text", ["x" * 20_000, "\ud800"], ids=["long", "no character"])
def test_an_accepted_command_that_no_step_can_say_is_a_comment(world, text):
    world.send("ana", "note", text)
    assert "the scenario may go another way" in steps()[-1]
    replayed()


def test_effects_keep_their_meaning_or_say_that_they_do_not(world):
    world.apply("world.part = sum(1 for p in players)\n  + 1")
    world.apply('players["ana"].note = "a: {size} #"')
    world.send("p", "join")
    for _ in range(2):
        world.apply("let x = 1")
    assert replayed() == world.state()
    world.apply("world.part = if chance(50%) then 1 else 2")
    assert "draws other numbers" in steps()[-2]


@pytest.mark.parametrize(
    ("call", "last"),
    [
        (("send", "ana", "split", 0), "- ana.split(0)"),
        (("advance", 5000), "- wait 5.1s"),
        (("apply", "world.part = floor(1 / world.part)"), "- world.part = floor(1 / world.part)"),
    ],
)
def test_a_failing_call_is_the_last_step_and_fails_again(world, call, last):
    world.apply("world.fails_at = 3")
    world.advance(100)
    with pytest.raises(RuleError) as caught:
        getattr(world, call[0])(*call[1:])
    world.send("bo", "join")
    assert steps()[-2] == last and "ended the recording" in steps()[-1]
    (failure,) = play(load_scenario(PATH)).failures
    assert failure.problem.message.endswith(caught.value.problem.message)


def test_a_long_wait_is_split_before_it_is_too_much_for_one_call(world, monkeypatch):
    monkeypatch.setattr("daybreak.model.limits.CALL_STEPS", 40)
    monkeypatch.setattr(recorder, "_WORK_A_WAIT", 10_000)
    for _ in range(100):
        world.advance(1000)
    assert replayed() == world.state() and len(steps()) < 20


def test_what_a_watch_sends_comes_after_what_it_heard(world):
    world.watch(
        lambda update: update["now"] and not world.get("count(boxes)") and world.send("ana", "make", "a")
    )
    world.advance(1000)
    assert steps()[1:] == ["- wait 1s", '- ana.make("a")']


def test_a_recording_ends_when_told_and_a_fork_is_no_part_of_it(notes):
    world = World(notes)
    stop = world.record(PATH)
    with pytest.raises(ValueError, match="already being recorded"):
        world.record("other.scenario.yaml")
    world.fork().send("bo", "join")
    world.send("ana", "join")
    stop()
    stop()
    world.advance(5)
    assert steps() == ["- ana.join()"]


def test_a_new_save_is_recorded_and_an_existing_one_is_not(notes):
    with World.open("a.db", notes, seed=3) as world:
        world.record(PATH)
        world.send("ana", "join")
        world.advance(2500)
    assert replayed() == world.state() and load_scenario(PATH).seed == 3
    with World.open("a.db", notes) as world, pytest.raises(ValueError, match="starts from a new world"):
        world.record(PATH)


def test_only_a_new_world_can_be_recorded(notes):
    joined, waited, new = World(notes), World(notes), World(notes)
    joined.send("ana", "join")
    waited.advance(1)
    for world in (joined, waited, new.fork(), copy.deepcopy(new), World.restore(new.dump(), notes)):
        with pytest.raises(ValueError, match="starts from a new world"):
            world.record(PATH)
    assert not PATH.exists()


def test_only_a_recording_is_written_over(notes, write):
    for path in (write("mine.scenario.yaml", "steps: []"), Path("notes")):
        with pytest.raises(FileExistsError, match="is not a recording"):
            World(notes).record(path)
    with pytest.raises(ValueError, match="has to end in"):
        World(notes).record("notes/game.yaml")
    with pytest.raises(FileNotFoundError, match="There is no folder"):
        World(notes).record("nowhere/a.scenario.yaml")
    assert Path("mine.scenario.yaml").read_text() == "steps: []"
    for seed in (1, 2):
        World(notes, seed).record(PATH)
    assert load_scenario(PATH).seed == 2


def test_a_disk_that_fails_ends_the_recording_and_not_the_game(world, monkeypatch):
    def fail(*_):
        raise OSError("No space left")

    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.warns(RuntimeWarning, match="has ended: No space left"):
        world.send("bo", "join")
    world.send("cy", "join")
    assert steps() == ["- ana.join()"]


def test_a_recording_that_has_become_a_test_is_not_replaced(coop, folder):
    path = folder / "bug.scenario.yaml"
    with daybreak.World(coop) as world:
        world.record(path)
        world.send("ana", "join")
    path.write_text(text := path.read_text() + "  - expect ana.online\n")
    with pytest.raises(FileExistsError, match="has become a test"):
        daybreak.World(coop).record(path)
    assert path.read_text() == text
