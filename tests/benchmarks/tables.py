"""How long a large table takes to load: as it grows, and from CSV beside YAML."""

import csv
import tempfile
from pathlib import Path

from loading import LOAD, python
from measuring import compare

COLUMNS = {"price": "whole", "chance": "number", "lasts": "duration", "raw": "switch", "label": "text"}


def pack_with(folder, count, as_csv):
    rows = {f"good{n}": [n, f"{n % 90}.5%", f"{n % 600}s", n % 2 == 0, f"Good {n}"] for n in range(count)}
    lines = ["format: 1", "tables:", "  goods:", f"    columns: {COLUMNS}"]
    folder.mkdir()
    if as_csv:
        lines.append("    from: goods.csv")
        with (folder / "goods.csv").open("w", newline="") as file:
            csv.writer(file).writerows([["name", *COLUMNS], *([name, *row] for name, row in rows.items())])
    else:
        lines.append("    rows:")
        for name, row in rows.items():
            lines.append(f"      {name}: {{{', '.join(map('{}: {}'.format, COLUMNS, row))}}}")
    (folder / "pack.yaml").write_text("\n".join(lines))
    return folder


def main():
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [(10_000, True), (1_000, True), (10_000, False), (1_000, False)]
        packs = [pack_with(Path(scratch, f"goods{at}"), *size) for at, size in enumerate(sizes)]
        bytecode = Path(scratch, "bytecode")
        rounds = [[float(python("-c", LOAD, pack, bytecode=bytecode)) for pack in packs] for _ in range(4)]
        large, small, large_yaml, small_yaml = map(min, zip(*rounds, strict=True))
        compare("Loading 10,000 rows from CSV, beside 1,000", large, small, 12)
        compare("Loading 10,000 rows from YAML, beside 1,000", large_yaml, small_yaml, 12)
        compare("Loading 10,000 rows from CSV, beside YAML", large, large_yaml, 1)


if __name__ == "__main__":
    main()
