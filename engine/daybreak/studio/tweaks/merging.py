"""Works a tweak into a pack of the stack. Each value goes where the pack already speaks of it."""

from dataclasses import replace
from pathlib import Path

from daybreak.lab.document import Document
from daybreak.lab.inline_yaml import yaml_text, yaml_value
from daybreak.lab.show.origins import Keys, spelled_out
from daybreak.model.problems import Problems
from daybreak.model.source import Snippet, Source
from daybreak.packs.nodes import Entries, Items, Scalar
from daybreak.packs.reader import lies_outside, read_yaml
from daybreak.packs.ruleset import Rules
from daybreak.packs.shorthands import main_key
from daybreak.packs.stack import MANIFEST, Pack
from daybreak.studio.folder import Declined
from daybreak.studio.tweaks.disabled import condition_keys, removal_targets
from daybreak.studio.tweaks.patches import Patch, shortened

INSTEAD = "Save it as a new variant, or make this change in an editor."

Spot = tuple[Entries, Keys]  # a file, and the keys of something in it


class Merger:
    """Its methods raise `Declined` and `yaml.YAMLError`."""

    def __init__(self, pack: Pack, base: Rules) -> None:
        self._pack, self._base = pack, base
        self._manifest = next(file for file in pack.files if Path(file.place.source.name).name == MANIFEST)
        self._documents: dict[Source, Document] = {}

    @property
    def texts(self) -> dict[Source, str]:
        return {source: document.text for source, document in self._documents.items()}

    def apply(self, patch: Patch) -> None:
        path, own, changed = patch.path, self._own(patch.path), self._changed(patch.path)
        if patch.cause[0] == "rules" and (own or changed):
            raise Declined(
                f"Switching off `{path[1]}` would undo what `{self._pack.name}` says of it. {INSTEAD}"
            )
        if patch.verb == "define":
            self._put((self._file_with(path[:-1]) or self._manifest, path), patch)
        elif patch.verb == "remove":
            self._remove(patch, own, changed)
        elif patch.verb == "change" or not self._is_beneath(path):
            self._change(patch, own, changed)
        else:
            self._unsay(changed, patch.path)
            self._put(own or (self._file_with(("replace",)) or self._manifest, patch.keys), patch)

    def reenable(self, name: str) -> None:
        for file in self._pack.files:
            for target in file.scalars("remove"):
                if target.text in removal_targets(name):
                    self._document(file).discard(("remove",), target.text)
            if file.find(condition_keys(name)):
                self._document(file).delete(condition_keys(name))

    def _change(self, patch: Patch, own: Spot | None, changed: Spot | None) -> None:
        node = self._base.tree.find(patch.path)
        if (
            isinstance(node, Scalar)
            and isinstance(new := patch.node, Scalar)
            and node.place.source.pack == self._pack.name
        ):
            # `inherited` stood for the very text that is now written over.
            text = spelled_out(replace(new, inherited=Snippet(node.text, node.place)))
            patch = replace(patch, node=new.spelt(text)) if "inherited" in new.text else patch
        is_undone = node and node.replaced and yaml_value(node.replaced) == yaml_value(patch.node)
        is_ours = node and node.place.source.pack == self._pack.name
        if (
            changed
            and is_ours
            and is_undone
            and not own
            and not self._document(changed[0]).comments(changed[1])
        ):
            self._unsay(changed, patch.path)
        elif own and not (changed and changed[0].find(changed[1])):
            self._put(own, patch)
        else:
            self._put(changed or (self._manifest, ("change", *patch.path)), patch)

    def _remove(self, patch: Patch, own: Spot | None, changed: Spot | None) -> None:
        self._unsay(changed, patch.path)
        if own and isinstance(own[0].find(own[1][:-1]), Items):  # rows that are only names
            self._document(own[0]).discard(own[1][:-1], patch.path[-1])
        elif own:
            self._document(own[0]).delete(own[1], keep_holder=own[1] != ("replace", patch.target))
        is_beneath = self._is_beneath(patch.path) or not changed
        if own[1] == ("replace", patch.target) if own else is_beneath:
            self._document(self._manifest).append(("remove",), patch.target)

    def _unsay(self, changed: Spot | None, path: Keys) -> None:
        if changed:
            file, keys = changed
            is_short = file.find(keys[:-1]) and not isinstance(file.find(keys[:-1]), Entries)
            is_in_a_new_row = path[0] == "tables" and len(path) == 5 and not self._is_beneath(path[:-1])
            self._document(file).delete(keys[:-1] if is_short else keys, keep_holder=is_in_a_new_row)

    def _put(self, spot: Spot, patch: Patch) -> None:
        """What holds it may be written in a short form, or be missing and read best in one."""
        document, keys, (*outer, key) = self._document(spot[0]), spot[1], patch.path
        now = read_yaml(Source("", document.text), Problems())
        holder = now.find(keys[:-1]) if isinstance(now, Entries) else None
        if isinstance(holder, Items) and outer[-1] == "rows":
            document.append(keys[:-1], yaml_text(key))
        elif holder is None and (short := shortened([patch])[0])[0] != patch.keys:
            document.put(keys[:-1], short[1])
        elif isinstance(holder, Entries) or not (holder and (main := main_key(tuple(outer)))):
            document.put(keys, patch.yaml)
        elif main == key and not isinstance(patch.node, Entries):
            document.put(keys[:-1], patch.yaml)
        else:
            document.put(keys[:-1], f"{{{main}: {yaml_value(holder)}}}")
            document.put(keys, patch.yaml)

    def _own(self, path: Keys) -> Spot | None:
        """Where this pack defines or replaces what holds the path. A sheet is never written."""
        if path[0] == "tables" and self._base.tree.find((*path[:2], "from")):
            return None
        for depth in range(len(path), 1, -1):
            if file := self._file_with(keys := ("replace", ".".join(path[:depth]))):
                return file, (*keys, *path[depth:])
        return (file, path) if (file := self._file_with(_definition(path))) else None

    def _changed(self, path: Keys) -> Spot | None:
        """Where it stands, or would stand, among this pack's changes to the same definition."""
        keys = ("change", *path)
        file = self._file_with(keys) or self._file_with(("change", *_definition(path)))
        return (file, keys) if file else None

    def _is_beneath(self, path: Keys) -> bool:
        """Whether a pack under this one has it."""
        holder = self._base.tree.find(path[:-1])
        key = holder.keys.get(path[-1]) if isinstance(holder, Entries) else None
        return key is not None and key.place.source.pack != self._pack.name

    def _file_with(self, keys: Keys) -> Entries | None:
        return next((file for file in self._pack.files if file.find(keys)), None)

    def _document(self, file: Entries) -> Document:
        if (source := file.place.source) not in self._documents:
            if lies_outside(path := Path(source.name), self._pack.folder):  # its lines would be shown
                raise Declined(f"`{path.name}` is a link to a file outside `{self._pack.name}`. {INSTEAD}")
            self._documents[source] = Document(source.text)
        return self._documents[source]


def _definition(path: Keys) -> Keys:
    return path[: 2 + (path[0] == "state")]
