"""Fills the tables in the docs that repeat a pack: `python tests/docs/tables.py [PAGE...]`.

A table stands between `<!-- params of NAME -->` and `<!-- end -->`. In place of `params` there can be
`commands`, `ownership` or `steps`. The first three list what the pack itself defines or changes.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import daybreak
from daybreak.packs.nodes import Entries, Items, Node, as_text

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MARKED = re.compile(r"^(<!-- (\w+) of ([\w-]+) -->\n)(?:(?!<!-- ).*\n)*(<!-- end -->)?", re.MULTILINE)

Row = dict[str, str]
load = cache(daybreak.load)


def code(node: Node | None) -> str:
    return f"`{as_text(node)}`" if node else ""


def codes(entry: Entries, key: str) -> str:
    return ", ".join(map(code, entry.scalars(key)))


def is_written_in(pack: str, node: Node) -> bool:
    if isinstance(node, Entries):
        return any(is_written_in(pack, part) for part in [*node.keys.values(), *node.values.values()])
    if isinstance(node, Items) and any(is_written_in(pack, item) for item in node.items):
        return True
    return node.place.source.pack == pack


def own(pack: str, section: str) -> Iterator[tuple[str, Entries]]:
    for name, entry in load(pack).tree.definitions(section):
        if is_written_in(pack, name) or is_written_in(pack, entry):
            yield name.text, entry


def bounds(entry: Entries) -> str:
    least, most = entry.text("min"), entry.text("max")
    if least and most:
        return f"{least} to {most}"
    return f"{least} or more" if least else f"up to {most}" if most else ""


def params(pack: str) -> Iterator[Row]:
    for name, entry in own(pack, "params"):
        yield {
            "Param": f"`{name}`",
            "Value": code(entry.values["value"]),
            "Range": bounds(entry),
            "Also called": codes(entry, "aliases"),
            "Meaning": entry.text("about"),
        }


def commands(pack: str) -> Iterator[Row]:
    for name, entry in own(pack, "commands"):
        command = load(pack).commands[name]
        yield {
            "Command": f"`{name}({', '.join(command.arguments)})`",
            "In chat": code(entry.scalar("chat")),
            "Only for": {"player": "", "admin": "an admin", "game": "the game"}[command.by],
            "Meaning": entry.text("about"),
        }


def ownership(pack: str) -> Iterator[Row]:
    for name, entry in own(pack, "ownership"):
        shared = entry.text("shared")
        yield {
            "Row": f"`{name}`",
            "Shared": {"true": "yes", "false": "no"}.get(shared, f"if `{shared}`"),
            "Covers": codes(entry, "of"),
            "Split": code(entry.values.get("split")),
            "Merge": code(entry.values.get("merge")),
        }


def steps(pack: str) -> Iterator[Row]:
    rules = load(pack)
    for event in rules.view.steps:
        for rule in (rule for rule in rules.handlers[event] if rule.name.startswith("rules.")):
            name = rule.name.removeprefix("rules.")
            about = rules.tree.mapping("rules").mapping(name).text("about")
            yield {"On": f"`{event.name}`", "Rule": f"`{name}`", "What happens": about}


TABLES = {table.__name__: table for table in (params, commands, ownership, steps)}


def markdown(rows: list[Row]) -> str:
    """Leaves out the columns that are empty."""
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    cells = [[" ".join(row[column].split()).replace("|", r"\|") for column in columns] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in [columns, ["---"] * len(columns), *cells])


def filled(text: str) -> str:
    def fill(marked: re.Match[str]) -> str:
        opening, table, pack, closing = marked.groups()
        if table not in TABLES or not closing:
            raise ValueError(
                f"{opening.strip()} has to name one of {list(TABLES)}, and needs its <!-- end -->."
            )
        rows = list(TABLES[table](pack))
        if not rows:
            raise ValueError(f"{opening.strip()} would be empty: `{pack}` has no {table} of its own.")
        return opening + markdown(rows) + closing

    return MARKED.sub(fill, text)


if __name__ == "__main__":
    for page in [Path(argument) for argument in sys.argv[1:]] or PAGES:
        old = page.read_text(encoding="utf-8")
        if (new := filled(old)) != old:
            page.write_text(new, encoding="utf-8")
            print(f"Filled {page}")
