import pytest

from daybreak.lab.explain.stretches import follow
from daybreak.lab.explain.tracing import Tracer
from daybreak.lab.runner import Runner, play
from daybreak.lab.scenario import load_scenario
from daybreak.lab.tweaks import Tweaks
from daybreak.model.types import Paced
from daybreak.packs.stack import SHIPPED, shipped_packs

SAMPLES = [
    min((SHIPPED / pack).glob("scenarios/*.scenario.yaml"), key=lambda path: path.name)
    for pack in shipped_packs()
]


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=shipped_packs())
def test_tracing_changes_no_outcome(path):
    runner = Runner(load_scenario(path, Tweaks(instrumentation=(tracer := Tracer()))))
    tracer.play(runner)
    assert runner.result.failures == []
    assert runner.result.snapshot() == play(load_scenario(path)).snapshot()
    assert tracer.writes


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=shipped_packs())
def test_the_stretches_account_for_all_the_time_and_all_the_movement(path):
    played = play(load_scenario(path)).simulation
    runner = Runner(scenario := load_scenario(path, Tweaks(instrumentation=(tracer := Tracer()))))
    tracer.play(runner)
    held = {
        (record, member): value
        for record, fields in runner.simulation.walk()
        for member, value in fields.items()
        if isinstance(member, Paced)
    }
    for track in follow(scenario, [*held], None):
        stretches = [*track.stretches]
        ends = [stretch.opening.moment.now + stretch.length for stretch in stretches]
        assert ends == [*(stretch.opening.moment.now for stretch in stretches[1:]), played.now]
        start = stretches[0].writes[0].old if stretches[0].writes else stretches[0].first
        moves = [*(t.gain for t in track.totals.values()), *(p.total for p in track.pushes.values())]
        assert start + sum(moves) == stretches[-1].last == held[track.holder, track.paced]
