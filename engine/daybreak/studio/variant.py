"""Saving a tweak: as a new variant, or into a pack of the stack. Nothing is written until all is known."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ruamel.yaml.error import YAMLError

from daybreak.lab.diff.changes import rule_changes
from daybreak.lab.inline_yaml import yaml_value
from daybreak.lab.new.manifest import reference
from daybreak.lab.show.origins import Keys
from daybreak.model.problems import Problems
from daybreak.model.source import Source
from daybreak.packs.loading import build_rules
from daybreak.packs.nodes import Entries
from daybreak.packs.reader import lies_outside
from daybreak.packs.stack import MANIFEST, PRELUDE, Pack, shipped_packs
from daybreak.studio.disabled import condition_keys, removal_targets
from daybreak.studio.document import Document
from daybreak.studio.folder import Declined, Folder, check_name
from daybreak.studio.setup import Setup
from daybreak.studio.tweak import parsed

_INSTEAD = "Save it as a new variant, or make this change in an editor."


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


def as_new(folder: Folder, name: str, setup: Setup) -> Saving:
    _check_reenabled(setup, None)
    check_name(name)
    folder.check(home := folder.path / name)
    if os.path.lexists(home):
        advice = "Choose another name, or stack it under Packs to save into it."
        raise Declined(f"`{name}` already exists. {advice if (home / MANIFEST).is_file() else ''}".strip())
    taken = (PRELUDE, *shipped_packs(), *setup.base.rules.pack_names)
    if name.lower() in map(str.lower, taken):  # on Windows and macOS, `Coop/` would hide `coop`
        raise Declined(f"There is already a pack called `{name}`. Choose another name.")
    extends = [reference(pack.folder, home) for pack in setup.tops]
    return Saving(
        [File(home / MANIFEST, None, setup.tweak.manifest(name, extends, setup.base.rules))], [str(home)]
    )


def _check_reenabled(setup: Setup, target: Pack | None) -> None:
    for name, pack in setup.tweak.reenabled(setup.base.rules).items():
        if pack is not target:
            raise Declined(f"`{pack.name}` switches `{name}` off. To switch it on, save into `{pack.name}`.")


def into(folder: Folder, home: Path, setup: Setup) -> Saving:
    pack = next((pack for pack in setup.packs if pack.folder == home), None)
    if pack is None:
        raise Declined("That pack is no longer in the stack.")
    folder.check(home)
    _check_reenabled(setup, pack)
    if clashes := setup.tweak.clashes(setup.base.rules):
        names = ", ".join(f"`{keys[1]}`" for keys in clashes)
        raise Declined(f"An editor has changed {names} since you did. Choose whose value stays.")
    try:
        texts = _Merger(pack, setup).texts()
    except YAMLError:
        raise Declined(f"The YAML of `{pack.name}` cannot be rewritten safely. {_INSTEAD}") from None
    _check_alike(setup, pack, texts)
    files = [File(Path(source.name).absolute(), source.text, text) for source, text in texts.items()]
    return Saving(files, list(setup.base.overlay.packs))


class _Merger:
    """Each value goes where the pack already speaks of it, and otherwise into its manifest."""

    def __init__(self, pack: Pack, setup: Setup) -> None:
        self.pack, self.base, self.tweak = pack, setup.base.rules, setup.tweak
        self.manifest = next(file for file in pack.files if Path(file.place.source.name).name == MANIFEST)
        self.documents: dict[Source, Document] = {}

    def texts(self) -> dict[Source, str]:
        for keys, value in self.tweak.changes(self.base):
            self._change(keys, value)
        for target in self.tweak.removals(self.base):
            self._check_not_own(tuple(target.split(".")))
            self._document(self.manifest).append("remove", target)
        for name in self.tweak.reenabled(self.base):
            self._reenable(name)
        return {source: document.text() for source, document in self.documents.items()}

    def _change(self, keys: Keys, value: str) -> None:
        if keys[0] == "rules":
            self._check_not_own(keys)
        changing, defining = self._file_with(("change", *keys[:2])), self._file_with(keys[:2])
        if not changing and defining:
            self._document(defining).put(keys, value)
            return
        document, node = self._document(changing or self.manifest), self.base.tree.find(keys)
        is_ours = node and node.place.source.pack == self.pack.name
        is_undone = is_ours and node and node.replaced and yaml_value(node.replaced) == value
        if not (is_undone and document.drop(("change", *keys))):
            document.put(("change", *keys), value)

    def _reenable(self, name: str) -> None:
        for file in self.pack.files:
            for target in file.scalars("remove"):
                if target.text in removal_targets(name):
                    self._document(file).discard("remove", target.text)
            if file.find(condition_keys(name)):
                self._document(file).take_out(condition_keys(name))

    def _check_not_own(self, keys: Keys) -> None:
        if self._file_with(keys[:2]) or self._file_with(("change", *keys[:2])):
            raise Declined(
                f"Switching off `{keys[1]}` would undo what `{self.pack.name}` says of it. {_INSTEAD}"
            )

    def _file_with(self, keys: Keys) -> Entries | None:
        return next((file for file in self.pack.files if file.find(keys)), None)

    def _document(self, file: Entries) -> Document:
        if (source := file.place.source) not in self.documents:
            if lies_outside(path := Path(source.name), self.pack.folder):  # its lines would be shown
                raise Declined(f"`{path.name}` is a link to a file outside `{self.pack.name}`. {_INSTEAD}")
            self.documents[source] = Document(source.text)
        return self.documents[source]


def _check_alike(setup: Setup, pack: Pack, texts: dict[Source, str]) -> None:
    """A pack higher in the stack may hide the value, or an `inherited` may mean another thing down there."""
    problems = Problems()
    files = [
        parsed(replace(source, text=texts[source]), problems)
        if (source := file.place.source) in texts
        else file
        for file in pack.files
    ]
    packs = [replace(pack, files=files) if other is pack else other for other in setup.base.rules.packs]
    rules = build_rules(packs, [], problems)
    if problems.failed or rule_changes(setup.tweaked.rules, rules):
        raise Declined(f"Saved in `{pack.name}`, this would not give the rules that you see. {_INSTEAD}")
