"""The folder that the studio was started in, which is the only place where it writes."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from daybreak.lab.outfiles import leaves_its_pack, replace_file
from daybreak.lab.portable import relative_path
from daybreak.packs.stack import MANIFEST, SHIPPED, packs_in

_NAME = re.compile(r"\w[\w-]{0,59}")


class Declined(Exception):
    """What the designer asked for was not done. The text says why."""


@dataclass(frozen=True)
class Folder:
    path: Path  # resolved

    def packs(self) -> list[Path]:
        own = [self.path] if (self.path / MANIFEST).is_file() else []
        return [*own, *(pack.resolve() for pack in packs_in(self.path).values())]

    def fault(self, path: Path) -> str | None:
        """Why nothing may be written there. Links are followed, since a write would follow them."""
        real = Path(os.path.realpath(path))
        if real.is_relative_to(SHIPPED.resolve()):
            return "The packs that come with Daybreak are never written."
        if not real.is_relative_to(self.path):
            return "The studio writes only inside the folder that it was started in."
        if leaves_its_pack(path):
            return f"`{self.shown(path)}` is not written: a symbolic link takes it out of its pack."
        return None

    def check(self, path: Path) -> None:
        if fault := self.fault(path):
            raise Declined(fault)

    def shown(self, path: Path) -> str:
        return relative_path(path, self.path)

    def create(self, path: Path, text: str) -> None:
        self.check(path)
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except FileExistsError:
            raise Declined(f"`{self.shown(path)}` already exists. Choose another name.") from None
        except OSError as error:
            raise self.unwritable(path, error) from None

    def replace(self, path: Path, old: bytes, new: bytes) -> None:
        """Whole or not at all, and only if the file still holds `old`."""
        self.check(path)
        try:
            if path.read_bytes() != old:
                raise self.edited_meanwhile(path)
            replace_file(path.resolve(), new, keep_mode=True)
        except OSError as error:
            raise self.unwritable(path, error) from None

    def edited_meanwhile(self, path: Path) -> Declined:
        return Declined(f"`{self.shown(path)}` was just edited elsewhere. Look it over, and save again.")

    def unwritable(self, path: Path, error: OSError) -> Declined:
        return Declined(f"`{self.shown(path)}` cannot be written: {error.strerror}.")


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Declined("A name is one word of up to 60 letters, digits, `-` and `_`.")
