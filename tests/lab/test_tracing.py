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
def test_probes_change_no_outcome(path):
    performance = Runner(load_scenario(path, Tweaks(instrumentation=(tracer := Tracer()))))
    tracer.follow(performance)
    assert [failure for _, failure in performance.steps() if failure] == []
    assert performance.result.snapshot() == play(load_scenario(path)).snapshot()
    assert tracer.writes
