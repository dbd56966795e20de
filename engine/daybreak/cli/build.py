"""`daybreak build`"""

from pathlib import Path
from typing import Annotated

import typer

from daybreak.cli import options
from daybreak.cli.output import Exit, say, say_json, say_problems
from daybreak.lab.outfiles import check_writable, write_file
from daybreak.model.problems import bad_option, printable
from daybreak.shipping.build import MARK, Build

# TypeScript looks for the types of an .mjs file only in a .d.mts.
_DECLARATIONS = {".js": [".d.ts"], ".mjs": [".d.ts", ".d.mts"]}


def build(
    out: Annotated[Path, typer.Option(metavar="NAME.js", help="The module to write. `.mjs` works too.")],
    names: options.PackNames = None,
    is_for_client: Annotated[
        bool, typer.Option("--client", help="Write a client for a host of these packs, with no rules in it.")
    ] = False,
    packs: options.Packs = None,
    settings: options.Settings = None,
    files: options.ParamFiles = None,
    as_json: options.AsJson = False,
) -> Exit:
    """Write the rules as one JavaScript module, with its types beside it."""
    if out.suffix not in _DECLARATIONS:
        raise bad_option("--out", out, "The module's name ends in `.js` or `.mjs`, as in `rules.js`.")
    beside = [out.with_suffix(ending) for ending in _DECLARATIONS[out.suffix]]
    for path in (out, *beside):
        check_writable("--out", path)
        if _is_someone_elses(path):
            message = f"`{path}` was not written by `daybreak build`, and is left as it is."
            raise bad_option("--out", out, message, "Choose another name, or delete that file first.")
    rules = options.tweaks_from(packs, settings, files).load_packs(names or ())
    built = Build(rules)
    module = built.client() if is_for_client else built.module()
    texts = {out: module, **dict.fromkeys(beside, built.declarations(is_for_client))}
    for path, text in texts.items():
        write_file("--out", path, text.encode())
    if as_json:
        problems = [warning.to_json() for warning in rules.warnings]
        say_json({"ok": True, "packs": rules.pack_names, "files": [*map(str, texts)], "problems": problems})
    else:
        say_problems(rules.warnings)
        written = printable(", ".join(map(str, texts)))
        what = "a client for " * is_for_client + " + ".join(rules.pack_names)
        say((f"Built {printable(what)}", "green"), f": {written}.")
    return Exit.FINE


def _is_someone_elses(path: Path) -> bool:
    start = path.read_bytes()[:1000] if path.is_file() else b""
    return bool(start.strip()) and MARK.encode() not in start
