"""How many trials `tune` takes for one value, and how near it comes, on problems whose answer is known.

Each problem is a real pack, played on one core. Trials are counted, so the figures do not vary.
"""

import random
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from daybreak.lab.sweep.cores import Cores
from daybreak.lab.tune.planning import TRIALS, plan_tuning
from daybreak.lab.tune.tuning import Tuning
from daybreak.lab.tweaks import Tweaks

MOST_TRIALS, MOST_ERROR, RANGE, ANSWERS = 30, 0.02, 1000, 20
PACK = """\
format: 1
params: {x: {type: TYPE, value: 1}}
state: {world: {luck: whole}}
"""
SCENARIO = "{packs: [known], steps: ['world.luck = pick(-30..30)']}"

# Each measure meets its aim where `x` is `a`.
PROBLEMS = {
    "a line": ("3 * x + 100", "3 * a + 100"),
    "a line far from 0": ("x + 1000000", "a + 1000000"),
    "an aim of 0": ("x - a", "0"),
    "a hyperbola": ("5000 / (x + 1)", "5000 / (a + 1)"),
    "a cubic, level at its aim": ("(x - a) * (x - a) * (x - a) + 1000", "1000"),
    "stairs": ("floor(x / 17)", "floor(a / 17)"),
    "a ramp between flat stretches": ("min(max(x - a, -30), 30) + 100", "100"),
    "a peak": ("1000000 - (x - a) * (x - a)", "1000000"),
    "no figure just below the answer": ("if x < a - 15 then none else x", "a"),
    "noise": ("x + world.luck", "a"),
}


def tuned(scenario, measure, aim):
    seeds = "10" if "luck" in measure else "1"
    plan = plan_tuning(scenario, Tweaks(), [f"x=0..{RANGE}"], [measure], [aim], seeds)
    tuning = Tuning(plan, TRIALS)
    with closing(Cores(plan.sweep, 1)) as pool:
        tuning.run(pool)
    return plan.figures_at(tuning.answer.point)["x"].amount, len(tuning.history.trials)


def main():
    chance, is_met = random.Random(0), True
    with tempfile.TemporaryDirectory() as folder:
        (pack := Path(folder, "known")).mkdir()
        (scenario := Path(folder, "known.scenario.yaml")).write_text(SCENARIO)
        for name, problem in PROBLEMS.items():
            errors, counts = [], []
            for turn in range(ANSWERS):
                type, answer = ("whole", "number")[turn % 2], round(chance.uniform(20, 980), 3 * (turn % 2))
                (pack / "pack.yaml").write_text(PACK.replace("TYPE", type))
                value, count = tuned(scenario, *(re.sub(r"\ba\b", str(answer), text) for text in problem))
                errors.append(abs(value - answer) / RANGE)
                counts.append(count)
            mean = sum(counts) / ANSWERS
            print(
                f"{name:<34} {mean:.0f} trials, and {max(counts)} at most. Off by {max(errors):.1%} at most."
            )
            is_met &= max(counts) <= MOST_TRIALS and max(errors) <= MOST_ERROR
    print(f"Within {MOST_ERROR:.0%} of the range in {MOST_TRIALS} trials: {'met' if is_met else 'missed'}.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
