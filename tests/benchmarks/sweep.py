"""What a sweep pays for each value of a param, and how much faster two cores play it than one.

The second is the whole command, from the start of Python to its exit, at the better of two.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import best_of, compare

from daybreak.lab.sweep.cores import core_count
from daybreak.lab.sweep.sweeping import Sweeper, plan_sweep
from daybreak.lab.tweaks import Tweaks
from daybreak.packs.stack import SHIPPED

GOAL = 1.7
ROUNDS = 2
SCENARIO = """\
name: A week of late nights
packs: [coop]
players: [ana, bo]
steps:
  - ana.join()
  - bo.join()
  - ana.money = 20000
  - wait until world.mornings == 7
"""
OPTIONS = ["--vary", "pass_out_cap=200..2000 by 200", "--seeds", "100", "--measure", "ana.money", "--json"]


def timed(scenario, cores):
    command = [sys.executable, "-m", "daybreak", "sweep", scenario, *OPTIONS, "--jobs", str(cores)]
    start = time.perf_counter()
    rows = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - start, rows


def values_beside_seeds(name):
    def sweep(varied, seeds):
        path = SHIPPED / "coop" / "scenarios" / f"{name}.scenario.yaml"
        plan = plan_sweep(path, Tweaks(), varied, ["ana.money"], seeds)
        assert plan.runs == 100
        return lambda: lambda: list(Sweeper(plan).play(range(100)))

    times = best_of(5, sweep(["pass_out_cap=10..1000 by 10"], None), sweep([], "100"))
    compare(f"A sweep of `{name}` over 100 values, beside 100 seeds", *times, 2)


def main():
    values_beside_seeds("tour")
    values_beside_seeds("passing-out")  # so short that loading weighs most
    if core_count() < 2:
        sys.exit("This needs two cores.")
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "late.scenario.yaml")
        scenario.write_text(SCENARIO)
        rounds = [[timed(scenario, cores) for cores in (1, 2)] for _ in range(ROUNDS)]
    assert len({rows for pair in rounds for _, rows in pair}) == 1, "The rows differ."
    one, two = (min(seconds for seconds, _ in results) for results in zip(*rounds, strict=True))
    print(
        f"1,000 runs: {one:.1f} s on one core, {two:.1f} s on two. Ratio {one / two:.2f}; the goal is {GOAL}."
    )
    return 0 if one / two >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
