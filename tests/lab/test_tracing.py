import pytest

from daybreak.lab.explain.tracing import Tracer
from daybreak.lab.runner import Runner, play
from daybreak.lab.scenario import load_scenario
from daybreak.lab.tweaks import Tweaks
from daybreak.packs.stack import SHIPPED, shipped_packs

SAMPLES = [
    min((SHIPPED / pack).glob("scenarios/*.scenario.yaml"), key=lambda path: path.name)
    for pack in shipped_packs()
]


@pytest.mark.parametrize("path", SAMPLES, ids=shipped_packs())
def test_tracing_changes_no_outcome(path):
    runner = Runner(load_scenario(path, Tweaks(instrumentation=(tracer := Tracer()))))
    tracer.play(runner)
    assert runner.result.failures == []
    assert runner.result.snapshot() == play(load_scenario(path)).snapshot()
    assert tracer.writes
