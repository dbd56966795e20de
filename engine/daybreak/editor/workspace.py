"""The folders that an editor has open, with its unsaved texts."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from daybreak.editor.analysis import Analysis, analyse, file_of, unit_of
from daybreak.editor.mending import mended
from daybreak.editor.occurrences import Occurrence
from daybreak.packs.stack import MANIFEST, SHIPPED, enclosing_pack


class Workspace:
    """It never changes: another text gives another. Paths are real ones."""

    def __init__(self, roots: list[Path], texts: Mapping[Path, str]) -> None:
        self.roots, self.texts = roots, texts
        self._analyses: dict[Path, Analysis] = {}

    def with_texts(self, texts: Mapping[Path, str]) -> "Workspace":
        return Workspace(self.roots, {**self.texts, **texts})

    def analysis(self, unit: Path) -> Analysis:
        if unit not in self._analyses:
            self._analyses[unit] = analyse(unit, self.texts)
        return self._analyses[unit]

    def understanding(self, file: Path) -> Analysis:
        """The analysis for this file, without any lines that would keep it from loading at all."""
        if not (unit := unit_of(file)):
            return Analysis([])
        if (found := self.analysis(unit)).rules:
            return found
        sources = {file_of(one.place): one.place.source for one in found.errors}
        texts = {
            path: mended(source.text) or ""
            for path, source in sources.items()
            if path.suffix in (".yaml", ".yml")
        }
        return self.with_texts(texts).analysis(unit)

    def units(self, *near: Path) -> Iterator[Path]:
        """Every pack and scenario that is open or in the folders, or that is in or beside these files' packs.

        A pack finds those beside it by name, so they belong together whatever the editor has open.
        """
        files, roots = [*near, *self.texts], [*self.roots]
        for pack in filter(None, (enclosing_pack(file.parent) for file in near if not is_shipped(file))):
            roots += sorted(manifest.parent for manifest in pack.parent.glob(f"*/{MANIFEST}"))
            files += sorted(file.resolve() for file in pack.parent.glob("*.scenario.y*ml"))
        for root in dict.fromkeys(roots):
            for folder, inner, names in os.walk(root):
                inner[:] = [name for name in inner if name[0] != "." and name != "node_modules"]
                inner[:] = [] if "pyvenv.cfg" in names else sorted(inner)
                files += [
                    Path(folder, name).resolve() for name in sorted(names) if name.endswith((".yaml", ".yml"))
                ]
        yield from dict.fromkeys(filter(None, map(unit_of, files)))

    def uses(self, file: Path, one: Occurrence) -> dict[Path, list[Occurrence]]:
        """All that name the same as this one in that file, by each pack or scenario that loads them."""
        own, unit = self.understanding(file), unit_of(file) or file
        home = own.definition(one.path)
        if not home or one.path.startswith("players."):
            return {unit: [other for other in own.occurrences if other.path == one.path]}
        found = {unit: own}
        for other in self.units(file, file_of(home.place)):
            analysis = found.get(other) or self.understanding(other / MANIFEST if other.is_dir() else other)
            there = analysis.definition(one.path)
            if there and file_of(there.place) == file_of(home.place):
                found[other] = analysis
        return {
            unit: [o for o in analysis.occurrences if o.path == one.path] for unit, analysis in found.items()
        }


def is_shipped(file: Path) -> bool:
    return file.is_relative_to(SHIPPED.resolve())
