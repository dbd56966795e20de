"""Runs every benchmark, or those named, each in a process of its own. Use an idle machine."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = [
    "expressions",
    "farm",
    "meters",
    "loading",
    "tables",
    "saving",
    "sweep",
    "tune",
    "bots",
    "host",
    "worlds",
    "studio",
    "editor",
    "javascript",
]


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    failures = 0
    for name in names or BENCHMARKS:
        print(f"\n{name}", flush=True)
        failures += subprocess.call([sys.executable, Path(__file__).with_name(f"{name}.py")]) != 0
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
