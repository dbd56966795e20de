"""`daybreak show`"""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from daybreak.cli import options, show_output
from daybreak.cli.columns import dim, say_rows
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.lab.show.catalogue import catalogue, installed_packs
from daybreak.lab.show.lookup import look_up, section_of
from daybreak.lab.show.note import design_note
from daybreak.lab.show.table_csv import write_table
from daybreak.lab.tweaks import Tweaks
from daybreak.model.problems import PackError, bad_option, plural
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, shipped_packs

_EVERYTHING = ["params", "curves", "ownership", "steps", "order", "tables", "removed"]
_PARTS = {name: [name] for name in _EVERYTHING} | {"rules": ["steps", "order"], "packs": []}


def show(
    name: Annotated[
        str | None,
        typer.Argument(help="A param, field, rule or any other name, a section such as `params`, or a pack."),
    ] = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write that table for a spreadsheet.")
    ] = None,
    as_markdown: Annotated[
        bool, typer.Option("--markdown", help="Print the whole stack as a design note.")
    ] = False,
    as_json: options.AsJson = False,
) -> Exit:
    """Show the resolved rules, and where each part came from."""
    tweaks = options.tweaks_from(packs, settings, files)
    if as_markdown and (csv or as_json or (name and (packs or not _is_pack(name)))):
        advice = "Name only the packs, as in: daybreak show --pack cozy --markdown > cozy.md"
        raise bad_option("--markdown", name or "--markdown", "`--markdown` writes a whole stack.", advice)
    if as_markdown:
        say_problems((rules := tweaks.load_packs([name] if name else ())).warnings)
        typer.echo(design_note(rules).encode(), nl=False)  # as UTF-8, wherever it is sent
        return Exit.FINE
    if csv:
        return _write_csv(tweaks, name, csv, as_json)
    if name and not packs and name not in _PARTS and _is_pack(name) and not _is_defined(name, tweaks):
        tweaks, name = replace(tweaks, packs=[name]), None
    rules = tweaks.load_packs()
    found: dict[str, Any] = {}
    if name is None or name in _PARTS:
        whole = catalogue(rules)
        found = {part: getattr(whole, part) for part in (_PARTS[name] if name else _EVERYTHING)}
        if name is None:
            found |= {
                part: names for part in ("meters", "procedures", "bots") if (names := section_of(rules, part))
            }
        if name == "packs" or not (name or tweaks.packs):
            found["installed"] = installed_packs()
    elif name in rules.tree:
        found["names"] = section_of(rules, name)
    else:
        found["things"] = look_up(rules, name)
    if as_json:
        problems = [warning.to_json() for warning in rules.warnings]
        say_json({"ok": True, "packs": rules.pack_names, **_plain(found), "problems": problems})
    else:
        _say(rules, found, name)
    return Exit.FINE


def _write_csv(tweaks: Tweaks, name: str | None, path: Path, as_json: bool) -> Exit:
    if name is None:
        raise bad_option("--csv", path, f"Say which table to write: daybreak show TABLE --csv {path}")
    table = write_table(rules := tweaks.load_packs(), name, path)
    if as_json:
        written = {"table": table.name, "rows": len(table.rows), "file": str(path)}
        problems = [warning.to_json() for warning in rules.warnings]
        say_json({"ok": True, "packs": rules.pack_names, **written, "problems": problems})
    else:
        say_problems(rules.warnings)
        say(f"Wrote {plural(len(table.rows), 'row')} of `{table.name}` to {path}.")
    return Exit.FINE


def _is_pack(name: str) -> bool:
    try:
        return name in shipped_packs() or (Path(name) / MANIFEST).is_file()
    except OSError:
        return False


def _is_defined(name: str, tweaks: Tweaks) -> bool:
    try:
        return bool(look_up(tweaks.load_packs(), name))
    except PackError:
        return False


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items()}
    return [asdict(item) for item in data]


def _say(rules: Rules, found: dict[str, Any], name: str | None) -> None:
    say_problems(rules.warnings)
    say_rows(
        [[(" + ".join(rules.pack_names), "bold"), dim(" ".join(rules.packs[-1].about.split()))]], indent=0
    )
    if "steps" in found and "order" in found:
        found["order"] = {
            event: steps for event, steps in found["order"].items() if event not in found["steps"]
        }
    for part, data in found.items():
        if part == "things":
            show_output.say_definitions(data, catalogue(rules))
        elif data:
            show_output.PRINTERS[part](data)
    if not any(found.values()):
        say(f"\nThere is nothing to list under `{name}`.")
    elif name is None:
        say(("\nTo see one thing, and what reads or writes it: daybreak show NAME", "dim"))
