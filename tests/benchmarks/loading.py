"""How long packs take to load: in a new process, as they grow, and again after an edit."""

import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml
from measuring import best_of, compare

import daybreak
from daybreak.language.library import BUILTINS
from daybreak.packs.nodes import keys_in
from daybreak.packs.stack import SHIPPED

WORD = re.compile(r"\w+")
SHARED_FIELDS = ("time", "day")  # these are also words of the format
LOAD = """
import sys, time, daybreak
daybreak.load("lighthouse")
start = time.process_time()
daybreak.load(sys.argv[1])
print(time.process_time() - start)
"""
# Each is from the files to a world that has started, so it includes compiling.
AGAIN = """
import pathlib, sys, time, daybreak
pack, file, old, *news = sys.argv[1:]
def timed(pack):
    start = time.process_time()
    daybreak.World(daybreak.load(pack))
    return time.process_time() - start
timed("lighthouse")
path, full, times = pathlib.Path(pack, file), timed(pack), []
text = path.read_text()
assert old in text
for new in news:
    path.write_text(text.replace(old, new))
    times.append(timed(pack))
path.write_text(text)
print(min(times), full)
"""
EDITS = {
    "param": ("passing-out.yaml", "value: 1000", "value: {}"),
    "cell": ("crops.yaml", "stages: 4", "stages: {}"),
    "rule": ("overnight.yaml", "crop.stage += 1", "crop.stage += {}"),
}


def python(*arguments, bytecode):
    """As installed, which is with bytecode."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, check=True, capture_output=True
    ).stdout


def time_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def renamed(data, names, suffix):
    if isinstance(data, dict):
        return {renamed(k, names, suffix): renamed(v, names, suffix) for k, v in data.items()}
    if isinstance(data, list):
        return [renamed(item, names, suffix) for item in data]
    return WORD.sub(lambda word: word[0] + suffix * (word[0] in names), data)


def copies_of_coop(folder, count):
    """Each copy has names of its own, so that no expression is parsed only once for all."""
    rules = daybreak.load("coop")
    tree, prelude = rules.tree, rules.packs[0].files[0]
    names = {name for key in set(tree.values) - {"day", "view"} for name in tree.mapping(key).values}
    names |= {name for kind in rules.holders for name in (kind.each, *kind.members)}
    names |= {table.each for table in rules.tables.values()}
    names -= {*keys_in(prelude), "world", "owner", "status", *BUILTINS, *SHARED_FIELDS}
    folder.mkdir()
    (folder / "pack.yaml").write_text("format: 1\n")
    for path in set((SHIPPED / "coop").glob("*.yaml")) - {SHIPPED / "coop" / "pack.yaml"}:
        data = yaml.load(path.read_bytes(), yaml.BaseLoader)
        for copy in range(count):
            own = renamed(data, names, str(copy))
            if copy:
                leave_out_what_stands_once(own)
            text = yaml.safe_dump(own, sort_keys=False, width=1000).replace("chat: /", f"chat: /{copy}")
            (folder / f"{copy}-{path.name}").write_text(re.sub(r": ''$", ":", text, flags=re.MULTILINE))
    return folder


def leave_out_what_stands_once(file):
    for key in ("day", "view"):
        file.pop(key, None)
    file.get("commands", {}).pop("status", None)
    for field in SHARED_FIELDS:
        file.get("state", {}).get("world", {}).pop(field, None)
    for row in [row for row in file.get("ownership", ()) if row.startswith("calendar")]:
        del file["ownership"][row]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        bytecode = Path(scratch, "bytecode")

        def started(*arguments):
            return lambda: lambda: python(*arguments, bytecode=bytecode)

        check, imports = (
            started("-m", "daybreak", "check", "coop"),
            started("-c", "import yaml, lark, jsonschema"),
        )
        times = best_of(9, check, imports, clock=time_of_children)
        compare("`daybreak check coop` in a new process, beside three imports", *times, 4)
        packs = [copies_of_coop(Path(scratch, f"times-{count}"), count) for count in (10, 1)]
        rounds = [[float(python("-c", LOAD, pack, bytecode=bytecode)) for pack in packs] for _ in range(5)]
        compare("Loading ten times the rules of `coop`", *map(min, zip(*rounds, strict=True)), 11)
        pack = shutil.copytree(SHIPPED / "coop", Path(scratch, "farm"))
        for what, (file, old, new) in EDITS.items():
            arguments = ["-c", AGAIN, pack, file, old, *map(new.format, (5, 6, 7))]
            rounds = [map(float, python(*arguments, bytecode=bytecode).split()) for _ in range(3)]
            compare(f"Loading again after one {what} has changed", *map(min, zip(*rounds, strict=True)), 0.15)


if __name__ == "__main__":
    main()
