"""`daybreak check`"""

from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.model.problems import plural, printable
from daybreak.packs.loading import unread_params


def check(
    names: options.PackNames = None,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as mistakes.")] = False,
    as_json: options.AsJson = False,
) -> Exit:
    """Load packs and report every mistake."""
    rules = options.tweaks_from(packs, settings, files).load_packs(names or ())
    counts = {"params": len(rules.params), "rules": len(rules.named_rules), "commands": len(rules.commands)}
    warnings = rules.warnings + unread_params(rules)
    is_sound = not (strict and warnings)
    if as_json:
        problems = [warning.to_json() for warning in warnings]
        say_json({"ok": is_sound, "packs": rules.pack_names, **counts, "problems": problems})
    elif is_sound:
        say_problems(warnings)
        sizes = ", ".join(plural(count, section[:-1]) for section, count in counts.items())
        say((f"No mistakes in {printable(' + '.join(rules.pack_names))}", "green"), f": {sizes}.")
    else:
        say_problems(warnings)
        say((f"{plural(len(warnings), 'warning')}, and `--strict` allows none.", "bold red"), error=True)
    return Exit.FINE if is_sound else Exit.BAD_INPUT
