"""Finds packs, reads their files, and puts them in order: each after all that it extends."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import resources
from pathlib import Path

from daybreak.model import limits
from daybreak.model.problems import Mistake, PackError, Problem, Problems, unknown
from daybreak.model.source import Place, Source
from daybreak.packs.nodes import Entries, Scalar, as_text
from daybreak.packs.reader import read_source, read_yaml, shown_path, unsaved
from daybreak.packs.schema import checked
from daybreak.packs.sheets.files import SheetFile, named_in, read_file

FORMAT = 1
PRELUDE = "daybreak"
PRELUDE_FILE = Path(__file__).with_name("prelude.yaml")
DEFAULT_PACK = "coop"
MANIFEST = "pack.yaml"
MANIFEST_KEYS = ("format", "name", "about", "extends", "excludes")
SCENARIO_ENDINGS = (".scenario.yaml", ".scenario.yml")
_EDITORS_ENDINGS = (".txt", ".text", ".rtf", ".doc", ".docx", ".odt")
_WORK_STEP = limits.LOAD_WORK // 10  # a file is told roughly what is spent, so that its tree can be reused
SHIPPED = Path(str(resources.files("daybreak.rules")))


@dataclass(frozen=True)
class Request:
    """A pack's name or folder, and the folder from which it was asked for."""

    name: Scalar
    base: Path = Path()

    @classmethod
    def of(cls, name: str | Path, option: str = "pack") -> "Request":
        return cls(Scalar(str(name), Source(option, str(name)).place_at(0, len(str(name)))))


@dataclass
class Pack:
    name: str
    folder: Path
    about: str = ""
    files: list[Entries] = field(default_factory=list)
    beneath: set[str] = field(default_factory=lambda: {PRELUDE})  # all that it extends, at any remove
    named_path: Path | None = None  # as it was asked for, with links unresolved; None if it is only extended
    sheets: dict[str, SheetFile] = field(default_factory=dict)  # by what `from` calls them

    @property
    def is_requested(self) -> bool:
        return self.named_path is not None

    @property
    def contents(self) -> list[tuple[str, str]]:
        """The name of each file, with a text that changes whenever the file does."""
        texts = [(file.place.source.name, file.place.source.text) for file in self.files]
        return texts + [(sheet.name, sheet.digest) for sheet in self.sheets.values()]

    def __hash__(self) -> int:
        return hash(self.folder)


def shipped_packs() -> dict[str, Path]:
    return packs_in(SHIPPED)


def packs_in(folder: Path) -> dict[str, Path]:
    return {manifest.parent.name: manifest.parent for manifest in sorted(folder.glob(f"*/{MANIFEST}"))}


def is_pack_nearby(path: Path) -> bool:
    """Whether `--pack` would find one of the user's own by this name."""
    home = enclosing_pack(Path())
    return any((folder / MANIFEST).is_file() for folder in [path, *([home.parent / path] if home else [])])


def enclosing_pack(folder: Path) -> Path | None:
    folder = folder.resolve()
    return next((parent for parent in [folder, *folder.parents] if (parent / MANIFEST).is_file()), None)


def stack_of(requests: Iterable[Request], problems: Problems) -> list[Pack]:
    stacker = _Stacker(problems)
    tree, _ = _file_tree("<daybreak>/prelude.yaml", PRELUDE_FILE.read_text(encoding="utf-8"), False, PRELUDE)
    for request in requests:
        stacker.add(request)
    stacker.check_exclusions()
    if stacker.incomplete:  # every name that is missing or taken would be reported too
        problems.raise_errors()
    return [Pack(PRELUDE, PRELUDE_FILE.parent, files=[tree] if tree else []), *stacker.packs.values()]


class _Stacker:
    def __init__(self, problems: Problems) -> None:
        self.problems = problems
        self.packs: dict[Path, Pack] = {}
        self.loading: list[Pack] = []
        self.names: dict[Path, str] = {}
        self.incomplete = False

    def check_exclusions(self) -> None:
        names = {pack.name for pack in self.packs.values()}
        for pack in reversed(self.packs.values()):  # the topmost is one that the user has named
            for other, reason in (pair for file in pack.files for pair in file.mapping("excludes").pairs()):
                if other.text in names and not self.incomplete:
                    message = f"`{pack.name}` cannot be stacked with `{other.text}`. {as_text(reason)}"
                    self.problems.error(message, other.place)
                    self.incomplete = True

    def add(self, request: Request) -> Pack | None:
        self.problems.spend(limits.FILE_WORK, request.name.place)
        with self.problems.attempt(request.name.place):
            try:
                path = self._find(request).absolute()
                pack = self.packs.get(folder := path.resolve()) or self._load(folder, request.name)
                if not self.loading:
                    pack.named_path = pack.named_path or path
                return pack
            except (OSError, ValueError) as error:
                raise Mistake(f"`{request.name.text}` cannot be read as a pack's folder: {error}.") from None
        self.incomplete = True
        return None

    def _find(self, request: Request) -> Path:
        name, home = request.name.text, enclosing_pack(request.base)
        known = shipped_packs() | {pack.name: pack.folder for pack in self.packs.values()}
        if name in known and known[name] in self.packs:
            return known[name]
        asker = self.loading[-1].folder if self.loading else None
        path = request.base / name
        nearby = [path.parent if path.name == MANIFEST else path, *([home.parent / name] if home else [])]
        if home and self._name_of(home) == name:
            nearby.append(home)
        for folder in nearby:
            # A variant may sit in a folder named after the pack that it extends.
            if (folder / MANIFEST).is_file() and not (asker and folder.samefile(asker) and name in known):
                return folder
        if name in known:
            return known[name]
        if path.is_dir():
            advice = filter(None, map(misnamed, sorted(path.glob(f"{MANIFEST}.*"))))
            raise Mistake(f"The folder `{name}` is not a pack: it has no {MANIFEST}.", None, *advice)
        names = [*known, *packs_in(request.base), *(packs_in(home.parent) if home else [])]
        raise unknown("pack or folder", name, dict.fromkeys(names))

    def _name_of(self, folder: Path) -> str:
        if folder not in self.names:
            self.names[folder] = _own_name(*_content(folder / MANIFEST, Request.of(folder).name.place))
        return self.names[folder] or folder.name

    def _load(self, folder: Path, asked: Scalar) -> Pack:
        if folder in (folders := [pack.folder for pack in self.loading]):
            circle = [pack.name for pack in self.loading[folders.index(folder) :]]
            raise Mistake(f"These packs extend each other in a circle: {' -> '.join([*circle, circle[0]])}.")
        if len(self.packs) + len(self.loading) >= limits.PACKS:
            raise Mistake(f"A stack holds at most {limits.PACKS} packs.")
        pack = Pack(self._name_of(folder), folder)
        files = {path.name: self._read(path, asked, pack) for path in self._rule_files(folder, asked)}
        if MANIFEST not in files:  # Windows and macOS found it in another case, and Linux would not
            raise Mistake(f"In `{shown_path(folder)}`, write the name {MANIFEST} in small letters.")
        manifest = files[MANIFEST]
        if manifest is None:
            self.incomplete = True
        else:
            self._read_manifest(pack, manifest)
        for name, file in files.items():
            for key in MANIFEST_KEYS if file and name != MANIFEST else ():
                if file and key in file and key != "about":
                    self.problems.error(f"`{key}` belongs in {MANIFEST}.", file.keys[key].place)
        pack.files = [file for file in files.values() if file]
        self._read_sheets(pack)
        if twin := next((other for other in self.packs.values() if other.name == pack.name), None):
            places = f"{shown_path(twin.folder)} and {shown_path(folder)}"
            raise Mistake(f"Two packs are called `{pack.name}`: {places}. Give one another `name`.")
        self.packs[folder] = pack
        return pack

    def _read_manifest(self, pack: Pack, manifest: Entries) -> None:
        pack.about = manifest.text("about")
        check_format(manifest, self.problems, required=True)
        if pack.name == PRELUDE:
            self.problems.error(f"`{PRELUDE}` is the engine's own name. Choose another.", manifest.place)
        self.loading.append(pack)
        for name in manifest.scalars("extends"):
            if base := self.add(Request(name, pack.folder)):
                pack.beneath |= {base.name, *base.beneath}
        self.loading.pop()

    def _read_sheets(self, pack: Pack) -> None:
        for name in (name for file in pack.files for name in named_in(file) if name.text not in pack.sheets):
            with self.problems.attempt(name.place):
                sheet = pack.sheets[name.text] = read_file(name, pack.folder)
                self.problems.spend(limits.FILE_WORK + len(sheet.data), name.place)
            self.incomplete |= name.text not in pack.sheets

    def _rule_files(self, folder: Path, asked: Scalar) -> list[Path]:
        for path in sorted(folder.glob("*/*")):
            if holds_rules(path) and path.parent.name[0] != "." and not (path.parent / MANIFEST).exists():
                message = f"{shown_path(path)} is not loaded: a pack's files lie beside its {MANIFEST}."
                self.problems.warn(message, asked.place)
        for path in sorted([*folder.iterdir(), *folder.glob("*/*.scenario.*")]):
            if advice := misnamed(path):
                self.problems.warn(f"{shown_path(path)} is not loaded.", asked.place, advice)
        paths = {*folder.iterdir(), *(path for path in unsaved.get() if path.parent == folder)}
        return sorted(filter(holds_rules, paths), key=lambda path: path.name)

    def _read(self, path: Path, asked: Scalar, pack: Pack) -> Entries | None:
        with self.problems.attempt(asked.place):
            spent = self.problems.work // _WORK_STEP * _WORK_STEP
            tree, found = _file_tree(*_content(path, asked.place), pack.name, spent)
            self.problems.take_over(found)
            self.problems.spend(found.work - spent, tree.place if tree else asked.place)
            return tree
        self.incomplete = True
        return None


def check_format(file: Entries, problems: Problems, required: bool = False) -> None:
    written = file.scalar("format")
    if written is None and required and "format:" not in problems.unreadable:
        problems.error(f"{MANIFEST} needs the line `format: {FORMAT}`.", file.place)
    elif written and written.text != str(FORMAT):
        message = f"This is written in format {written.text}, and this Daybreak reads format {FORMAT}."
        problems.add(Problem(message, written.place, ("If it comes from a later Daybreak, upgrade.",)))


def misnamed(path: Path) -> str | None:
    """The cure for a YAML file to whose name an editor has added an ending of its own."""
    if path.suffix.lower() in _EDITORS_ENDINGS and _is_yaml(meant := path.with_suffix("")):
        return f"Save `{path.name}` as plain text, under the name `{meant.name}`. Its ending may be hidden."
    return None


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")


def holds_rules(path: Path) -> bool:
    return _is_yaml(path) and not path.name.endswith(SCENARIO_ENDINGS)


def _content(path: Path, asked_at: Place) -> tuple[str, str, bool]:
    source = read_source(path, asked_at, home=path.parent)
    return source.name, source.text, source.is_withheld


@lru_cache(maxsize=100)
def _own_name(name: str, text: str, is_withheld: bool) -> str:
    """Any mistakes of a manifest are told when it is read for its pack, which needs the name first."""
    with suppress(Mistake, PackError):
        if "name" in text and isinstance(
            tree := read_yaml(Source(name, text, "", is_withheld), Problems()), Entries
        ):
            return tree.text("name")
    return ""


@lru_cache(maxsize=500)
def _file_tree(
    name: str, text: str, is_withheld: bool, pack: str, spent: int = 0
) -> tuple[Entries | None, Problems]:
    """Kept by content, since a test run or a sweep loads the same packs again and again."""
    source, problems = Source(name, text, pack, is_withheld), Problems(work=spent)
    with problems.attempt(source.place_at(0)):
        return checked(read_yaml(source, problems), "pack", problems), problems
    problems.unreadable |= set(re.findall(r"\w+", text))
    return None, problems
