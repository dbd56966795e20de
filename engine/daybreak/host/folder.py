"""The folder of many worlds: their names, their files, and what a closed one says of itself."""

import heapq
import os
import re
import stat
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from daybreak.host import tokens
from daybreak.host.messages import Fault, Hello
from daybreak.host.settings import Settings
from daybreak.model.errors import SaveError
from daybreak.simulation import SavedSimulation

_ENDING = ".db"
# With no capital, no two are one file on any system. With no dot, none is a file that SQLite keeps.
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|.*-rescued-[0-9a-f]{6}")  # by Windows, and by saves
_MEMO, _FORMAT = "host.world", 1


def name_fault(name: str) -> str | None:
    if not _NAME.fullmatch(name):
        return "A world's name is 1 to 64 of a-z, 0-9, `-` and `_`, and begins with a letter or a digit."
    return f"`{name}` is kept for other files. Choose another name." if _RESERVED.fullmatch(name) else None


@dataclass(frozen=True)
class Label:
    """What can be read from a save without its rules."""

    settings: Settings
    hashes: dict[str, list[str]]  # of the tokens, by name
    last_packs: list[str]

    def admits(self, hello: Hello) -> bool:
        return tokens.is_among(hello.token, self.hashes.get(hello.player, ()))


class Folder:
    def __init__(self, path: Path, needs_last_packs: bool) -> None:
        self.path, self._needs_last_packs = path, needs_last_packs

    def save_of(self, name: str) -> Path:
        if fault := name_fault(name):
            raise Fault("bad_name", fault)
        return self.path / f"{name}{_ENDING}"

    def version_of(self, name: str) -> tuple[int, ...] | None:
        """None if there is no such world. A link is none, since it may lead out of the folder."""
        with suppress(FileNotFoundError):
            status = self.save_of(name).lstat()
            if stat.S_ISREG(status.st_mode):
                return status.st_ino, status.st_size, status.st_mtime_ns
        return None

    def names(self, after: str, most: int) -> list[str]:
        with os.scandir(self.path) as entries:
            files = (entry.name for entry in entries if entry.is_file(follow_symlinks=False))
            names = (file.removesuffix(_ENDING) for file in files if file.endswith(_ENDING))
            return heapq.nsmallest(most, (name for name in names if name > after and not name_fault(name)))

    def label_of(self, name: str) -> Label | None:
        """Of a world that is not open. It changes nothing. Raises `SaveError`."""
        if not self.version_of(name):
            return None
        with closing(SavedSimulation(self.save_of(name))) as simulation:
            if simulation.is_new:  # its making was cut short
                return None
            settings, made_as = self._read(simulation, name)
            hashes = tokens.saved_hashes(simulation) if made_as == name else {}
            needs_packs = self._needs_last_packs and not settings.packs
            return Label(settings, hashes, simulation.last_packs if needs_packs else [])

    def inscribe(self, simulation: SavedSimulation, name: str, settings: Settings) -> None:
        """For the next commit. A token is good for one world, so a copy under another name loses them."""
        if self._read(simulation, name)[1] != name:
            tokens.cancel_all(simulation)
        simulation.memos[_MEMO] = {"format": _FORMAT, "name": name, "settings": settings.to_json()}

    def _read(self, simulation: SavedSimulation, name: str) -> tuple[Settings, str]:
        """With the name that it last had. A save from elsewhere has no settings of its own."""
        if (memo := simulation.memo(_MEMO)) is None:
            return Settings(), name
        if memo["format"] > _FORMAT:
            raise SaveError(f"`{name}` has settings in format {memo['format']}, from a newer Daybreak.")
        try:
            return Settings().updated(memo["settings"]), memo["name"]
        except Fault as fault:
            raise SaveError(f"`{name}` has settings that this host cannot take. {fault.message}") from None
