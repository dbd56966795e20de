"""What a bot costs: beside a script of the commands that it sent, and while it has nothing to do."""

import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from measuring import best_of, compare

from daybreak.lab.runner import play
from daybreak.lab.scenario import load_scenario
from daybreak.recording.moves import Wait
from daybreak.recording.writer import StepWriter

CASTS = {"farm-bots": "{ana: careful, bo: greedy}", "survival-bots": "{ana: careful, bo: reckless}"}
IDLE = """
format: 1
extends: [survival]
bots:
  idle:
    every: 1s
    tries:
      eat: {for: ration in rations, if: player.hunger < 30, send: eat(ration)}
      stop: {if: player.running and player.stamina < 10, send: run(false)}
"""


def scenario(folder, pack, bots, steps):
    lines = "".join(f"  - {step}\n" for step in steps)
    path = folder / "week.scenario.yaml"
    path.write_text(f"packs: [{pack}]\nplayers: [ana, bo]\nbots: {bots}\nsteps:\n{lines}")
    return load_scenario(path)


def as_script(played):
    writer, now = StepWriter(played.scenario.rules), 0
    for entry in played.entries:
        if entry.sent:
            yield from [writer.step(Wait(entry.moment.now - now))] * (entry.moment.now > now)
            yield writer.step(entry.sent)
            now = entry.moment.now
    yield writer.step(Wait(played.simulation.now - now))


def beside(work, one, other, aim):
    ends = [play(scenario) for scenario in (one, other)]
    assert not any(end.failures for end in ends)
    assert ends[0].simulation.state() == ends[1].simulation.state()
    compare(work, *best_of(9, lambda: partial(play, one), lambda: partial(play, other)), aim)


def main(folder):
    join = ["ana.join()", "bo.join()"]
    for pack, bots in CASTS.items():
        by_bots = scenario(folder, pack, bots, [*join, "wait until world.mornings == 7"])
        played = play(by_bots)
        count = sum(bool(entry.sent) for entry in played.entries)
        by_script = scenario(folder, pack, "{}", [*join, *as_script(played)])
        beside(f"A week of {pack}, beside a script of its {count:,} commands", by_bots, by_script, 2)
    (folder / "pack.yaml").write_text(IDLE)
    idle = scenario(folder, ".", "{ana: idle}", [*join, "wait 2h"])
    beside(
        "Two hours with an idle bot that looks each second, beside none", idle, replace(idle, bots={}), 1.2
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
