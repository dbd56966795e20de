"""Writes a build's files, for `daybreak build` and the studio."""

from pathlib import Path

from daybreak.lab.outfiles import check_writable, write_file
from daybreak.model.problems import bad_option
from daybreak.packs.ruleset import Rules
from daybreak.shipping.build import MARK, Build

# TypeScript looks for the types of an .mjs file only in a .d.mts.
_DECLARATIONS = {".js": [".d.ts"], ".mjs": [".d.ts", ".d.mts"]}


def build_paths(out: Path) -> list[Path]:
    """The module, and then its types. Raises `PackError` if any may not be written."""
    if out.suffix not in _DECLARATIONS:
        raise bad_option("--out", out, "The module's name ends in `.js` or `.mjs`, as in `rules.js`.")
    paths = [out, *(out.with_suffix(ending) for ending in _DECLARATIONS[out.suffix])]
    for path in paths:
        check_writable("--out", path)
        if _is_someone_elses(path):
            message = f"`{path}` is not a build of Daybreak's, and is left as it is."
            raise bad_option("--out", out, message, "Choose another name, or delete that file first.")
    return paths


def write_build(rules: Rules, paths: list[Path], is_for_client: bool = False) -> None:
    built = Build(rules)
    module, types = built.client() if is_for_client else built.module(), built.declarations(is_for_client)
    for path in paths:
        write_file("--out", path, (module if path is paths[0] else types).encode())


def _is_someone_elses(path: Path) -> bool:
    start = path.read_bytes()[:1000] if path.is_file() else b""
    return bool(start.strip()) and MARK.encode() not in start
