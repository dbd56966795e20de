"""Saving a tweak: as a new variant, or into a pack of the stack. Nothing is written until all is known."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from yaml import YAMLError

from daybreak.lab.diff.changes import rule_changes
from daybreak.lab.new.manifest import reference
from daybreak.model.problems import Mistake, PackError, Problems
from daybreak.model.source import Source
from daybreak.packs.loading import build_rules
from daybreak.packs.reader import read_yaml
from daybreak.packs.schema import checked
from daybreak.packs.stack import MANIFEST, PRELUDE, Pack, shipped_packs
from daybreak.studio.folder import Declined, Folder, check_name
from daybreak.studio.setup import Setup
from daybreak.studio.tweaks.merging import INSTEAD, Merger
from daybreak.studio.tweaks.patches import manifest
from daybreak.studio.tweaks.tweak import clashes, name_of


@dataclass(frozen=True)
class File:
    path: Path
    old: str | None  # as it was loaded; None for one that is new
    new: str


@dataclass(frozen=True)
class Saving:
    files: list[File]
    stack: list[str]  # the packs that then give the tweak's rules

    def write(self, folder: Folder) -> None:
        found = {file.path: _unedited(file, folder) for file in self.files if file.old is not None}
        for file in self.files:
            if old := found.get(file.path):
                folder.replace(file.path, old, file.new.encode(json.detect_encoding(old)))
            else:
                folder.create(file.path, file.new)


def _unedited(file: File, folder: Folder) -> bytes:
    folder.check(file.path)
    with suppress(OSError, UnicodeDecodeError):
        data = file.path.read_bytes()
        if data.decode(json.detect_encoding(data)) == file.old:
            return data
    raise folder.edited_meanwhile(file.path)


def writable_packs(folder: Folder, setup: Setup) -> list[Pack]:
    """The topmost first."""
    return [pack for pack in reversed(setup.packs) if not folder.fault(pack.folder)]


def new_home(folder: Folder, name: str, taken: list[str]) -> Path:
    """The folder for a new pack, which may not have one of these names."""
    check_name(name)
    folder.check(home := folder.path / name)
    if os.path.lexists(home):
        advice = "Choose another name, or stack it under Packs to save into it."
        raise Declined(f"`{name}` already exists. {advice if (home / MANIFEST).is_file() else ''}".strip())
    if name.lower() in map(
        str.lower, (PRELUDE, *shipped_packs(), *taken)
    ):  # on Windows, `Coop/` hides `coop`
        raise Declined(f"There is already a pack called `{name}`. Choose another name.")
    return home


def as_new(folder: Folder, name: str, setup: Setup) -> Saving:
    _check_reenabled(setup, None)
    home, packs = new_home(folder, name, setup.base.rules.pack_names), setup.tweaked.rules.packs
    text = manifest(setup.patches, name, [reference(pack.folder, home) for pack in setup.tops])
    _check_alike(setup, packs, packs[-1], {packs[-1].files[0].place.source: text}, "Make it in an editor.")
    return Saving([File(home / MANIFEST, None, text)], [str(home)])


def into(folder: Folder, home: Path, setup: Setup) -> Saving:
    pack = next((pack for pack in setup.packs if pack.folder == home), None)
    if pack is None:
        raise Declined("That pack is no longer in the stack.")
    folder.check(home)
    _check_reenabled(setup, pack)
    if clashing := clashes(setup.tweak, setup.base.rules):
        names = ", ".join(f"`{name_of(keys)}`" for keys in clashing)
        raise Declined(f"An editor has changed {names} since you did. Choose whose value stays.")
    merger = Merger(pack, setup.base.rules)
    try:
        for patch in setup.patches:
            merger.apply(patch)
        for name in setup.reenabled:
            merger.reenable(name)
    except (YAMLError, Mistake):
        raise Declined(f"The YAML of `{pack.name}` cannot be rewritten safely. {INSTEAD}") from None
    _check_alike(setup, setup.base.rules.packs, pack, merger.texts, INSTEAD)
    files = [File(Path(source.name).absolute(), source.text, text) for source, text in merger.texts.items()]
    return Saving([file for file in files if file.new != file.old], list(setup.base.overlay.packs))


def _check_reenabled(setup: Setup, target: Pack | None) -> None:
    for name, pack in setup.reenabled.items():
        if pack is not target:
            raise Declined(f"`{pack.name}` switches `{name}` off. To switch it on, save into `{pack.name}`.")


def _check_alike(setup: Setup, packs: list[Pack], pack: Pack, texts: dict[Source, str], advice: str) -> None:
    """The texts are read back. A pack higher in the stack may hide a value, or `inherited` mean another."""
    problems, what = Problems(), "the rules"
    with suppress(Mistake, PackError):
        files = [
            checked(read_yaml(replace(source, text=texts[source]), problems), "pack", problems)
            if (source := file.place.source) in texts
            else file
            for file in pack.files
        ]
        stack = [replace(pack, files=files) if other is pack else other for other in packs]
        rules = build_rules(stack, [], problems, earlier=setup.tweaked.rules)
        if not (problems.failed or (changes := rule_changes(setup.tweaked.rules, rules))):
            return
        what = "the rules" if problems.failed else f"the `{changes[0].path.partition('.')[2]}`"
    raise Declined(f"Saved there, this would not give {what} that you see. {advice}")
