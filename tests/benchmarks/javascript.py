"""A build under Node, beside hand-written JavaScript, json-logic-engine and the Python engine.

The programs in js/ check the rivals and do the timing. Name parts to run only those.
"""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from farm import DAY, a_day_on, coop, farm
from five_expressions import CASES, world_like_the_objects
from measuring import best_of, compare, duration, report

import daybreak
from daybreak.shipping.build import Build
from daybreak.shipping.node import find_node

PROGRAMS = Path(__file__).with_name("js")


def under_node(program, rules, **given):
    """Runs a program in a process of its own, on a build of these rules. JSON goes in and comes out."""
    with TemporaryDirectory() as folder:
        build = Path(folder, "build.mjs")
        build.write_text(Build(rules).module(), encoding="utf-8")
        command = [find_node(), "--expose-gc", PROGRAMS / f"{program}.js", build]
        return json.loads(subprocess.check_output(command, input=json.dumps(given).encode()))


def day():
    world = farm()
    found = under_node("day", coop(), dump=world.dump(), day=DAY)
    assert found["told"] == [[event.name, event.message] for event in world.advance(DAY)]
    assert found["dump"] == world.dump()
    compare("A day on the farm, beside hand-written JavaScript", found["ours"], found["byHand"], 3)
    compare("The same, beside the Python engine", found["ours"], *best_of(9, a_day_on(farm)), 0.33)


def expressions():
    rules = daybreak.load(PROGRAMS / "named")
    world = world_like_the_objects(rules)
    answers = {case: world.get(text) for case, (text, *_) in CASES.items()}
    found = under_node("expressions", rules, dump=world.dump(), answers=answers)
    table = found["table"]
    for case, times in table.items():
        ours, by_hand, logic = times["ours"], times["byHand"], times["jsonLogic"]
        print(
            f"  {case} ({duration(by_hand)} by hand): "
            f"Daybreak {ours / by_hand:.2f}x, json-logic-engine {logic / by_hand:.2f}x"
        )
    print(f"  Every time includes the call itself, {duration(found['call'])}.")
    ours, logic = (
        geometric_mean(times[side] / times["byHand"] for times in table.values())
        for side in ("ours", "jsonLogic")
    )
    work = "Five expressions, beside hand-written JavaScript (geometric mean)"
    report(work, ours, 2, f"json-logic-engine {logic:.2f}x")
    worst, case = max((times["ours"] / times["jsonLogic"], case) for case, times in table.items())
    report("The same, beside json-logic-engine on the worst one of them", worst, 1, case)


def frame():
    times = under_node("frame", coop(), dump=farm().dump(), day=DAY)
    compare("advance(16) with nothing due, beside an empty method", *times, 10)


def size():
    found = under_node("size", coop(), dumps=[farm(10).dump(), farm().dump()], day=DAY)
    compare("A day on ten times the farm", *found["times"], 12)
    large, usual = found["bytes"]
    report("Its memory", large / usual, 11, f"{large / 1e6:.1f} MB beside {usual / 1e6:.2f} MB")


def download():
    plain, minified = (text.encode() for text in under_node("download", coop()))
    for form, code, aim in (("minified", minified, 50_000), ("unminified", plain, 100_000)):
        zipped = len(gzip.compress(code))
        detail = f"{zipped / 1000:.1f} KB, and {len(code) / 1000:.0f} KB plain"
        report(f"coop, {form} and gzipped, beside {aim // 1000} KB", zipped / aim, 1, detail)


PARTS = {part.__name__: part for part in (day, expressions, frame, size, download)}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
