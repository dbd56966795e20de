"""The files that rules are read from, by the paths that name them, so that a link is followed afresh."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.packs.nodes import Entries
from daybreak.packs.reader import read_source, read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.sheets.files import named_in, path_of
from daybreak.packs.stack import Request, holds_rules

_CONTENT = re.compile(r"^[ \t]*(?!#|---\s*$)[^\s\0]", re.MULTILINE)


class Version(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int


Versions = dict[Path, Version]


def folders_of(rules: Rules) -> set[Path]:
    packs = rules.packs[1:]
    real = {pack.folder for pack in packs}
    extended = (
        place / name.text
        for pack in packs
        for file in pack.files
        for name in file.scalars("extends")
        for place in (pack.folder, pack.folder.parent)
    )
    named = {pack.named_path for pack in packs if pack.named_path}
    named |= {path for path in extended if Path(realpath(path)) in real}
    return named | (real - {path.resolve() for path in named})


def scan(folders: Iterable[Path], param_files: Collection[Path]) -> Versions:
    """Of those that are there, with the sheets that they name, even if the pack does not load."""
    found = _versions(_rule_files(folders))
    sheets = [sheet for path, version in found.items() for sheet in _sheets_named_in(path, version)]
    return _versions(param_files) | found | _versions(sheets)


def relied_on(folders: Iterable[Path], param_files: Collection[Path]) -> list[Path]:
    """The files whose loss would pass for an edit. A sheet is none: without it, its pack does not load."""
    return [path for path in [*param_files, *_rule_files(folders)] if not is_blank(path)]


@lru_cache(maxsize=4096)
def _sheets_named_in(path: Path, _version: Version) -> list[Path]:
    with suppress(Mistake, PackError):  # which are for the load to report
        source = read_source(path, Request.of(path).name.place)
        if "from" in source.text and isinstance(tree := read_yaml(source, Problems()), Entries):
            return [path_of(name.text, path.parent) for name in named_in(tree)]
    return []


def _versions(paths: Iterable[Path]) -> Versions:
    found = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found[path] = Version(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return found


def _rule_files(folders: Iterable[Path]) -> Iterator[Path]:
    for folder in sorted(folders):
        with suppress(OSError):
            yield from sorted(filter(holds_rules, folder.iterdir()))


def is_blank(path: Path) -> bool:
    """Whether it is gone, or holds nothing but comments."""
    try:
        return not _CONTENT.search(read_source(path, Request.of(path).name.place).text)
    except Mistake:
        return not path.exists()  # any other trouble is for the load to report
