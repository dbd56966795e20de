"""The files that a pack's `from:` lines name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from daybreak.model import limits
from daybreak.model.problems import Mistake, nearest
from daybreak.packs.nodes import Entries, Scalar
from daybreak.packs.reader import lies_outside, read_bytes, shown_path

WORKBOOK_ENDINGS = (".xlsx", ".xlsm")
TEXT_ENDINGS = (".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class SheetFile:
    """Still as bytes, since only a table's columns tell where its header is."""

    name: str
    data: bytes = field(repr=False)

    @property
    def is_workbook(self) -> bool:
        return self.name.lower().endswith(WORKBOOK_ENDINGS)

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()


def is_sheet(path: Path) -> bool:
    """Not a lock file, which a spreadsheet keeps beside what it has open."""
    return path.suffix.lower() in (*TEXT_ENDINGS, *WORKBOOK_ENDINGS) and not path.name.startswith("~$")


def named_in(file: Entries) -> Iterator[Scalar]:
    found = [
        table.values.get("from")
        for part in (file, file.mapping("change"))
        for _, table in part.definitions("tables")
    ]
    for target, value in file.mapping("replace").pairs():
        match target.text.split("."):
            case ["tables", _] if isinstance(value, Entries):
                found.append(value.values.get("from"))
            case ["tables", _, "from"]:
                found.append(value)
    return (name for name in found if isinstance(name, Scalar) and name.text != "inherited")


def path_of(name: str, folder: Path) -> Path:
    """Either kind of slash will do, so that a pack loads alike on every system."""
    written = PureWindowsPath(name)
    if written.anchor or "\0" in name or lies_outside(path := folder.joinpath(*written.parts), folder):
        advice = "Copy the file into the folder, and give its path from there. A link will not do."
        raise Mistake(f"`{name}` lies outside the pack's folder.", None, advice)
    return path


def read_file(name: Scalar, folder: Path) -> SheetFile:
    if not is_sheet(path := path_of(name.text, folder)):
        advice = "In a spreadsheet, choose Save As and one of those."
        raise Mistake(f"`from` takes a .csv or an .xlsx file, and `{name.text}` is neither.", None, advice)
    try:
        return SheetFile(shown_path(path), read_bytes(path, name.place, limits.SHEET_BYTES))
    except Mistake as mistake:
        others = [other.name for other in folder.iterdir() if is_sheet(other)]
        if path.name not in others and (meant := nearest(path.name, others)):
            mistake.message += f" Did you mean `{meant}`?"
            mistake.missing, mistake.options = path.name, others
        raise
