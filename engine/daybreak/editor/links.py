"""The words that name a file: a pack under `extends` or `packs`, and a sheet under `from`."""

from contextlib import suppress
from pathlib import Path

from daybreak.editor.analysis import Analysis, file_of
from daybreak.model.problems import PackError, Problems
from daybreak.packs.nodes import Scalar
from daybreak.packs.sheets.files import TEXT_ENDINGS, named_in, path_of
from daybreak.packs.stack import MANIFEST, Request, stack_of


def linked_file(analysis: Analysis, file: Path, offset: int) -> Path | None:
    """Never a workbook, which is no text to open."""

    def is_asked(name: Scalar) -> bool:
        start, end = name.place.source.span_of(name.place)
        return start <= offset <= end and file_of(name.place) == file

    trees = [tree for pack in analysis.rules.packs for tree in pack.files] if analysis.rules else []
    for name in (name for tree in trees for name in named_in(tree) if is_asked(name)):
        return path_of(name.text, file.parent) if name.text.lower().endswith(TEXT_ENDINGS) else None
    packs = [name for tree in trees for name in tree.scalars("extends")]
    packs += analysis.scenario.scalars("packs") if analysis.scenario else []
    for name in filter(is_asked, packs):
        with suppress(PackError):
            return stack_of([Request(name, file.parent)], Problems())[-1].folder / MANIFEST
    return None
