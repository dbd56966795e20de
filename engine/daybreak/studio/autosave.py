"""Keeps the unsaved work in a hidden file of the folder, so that it outlasts the studio."""

from dataclasses import replace
from pathlib import Path
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel, ValidationError

from daybreak.lab.new.manifest import reference
from daybreak.lab.outfiles import replace_file
from daybreak.lab.show.origins import Keys
from daybreak.studio.folder import Declined, Folder
from daybreak.studio.history import Work
from daybreak.studio.play.moves import Move
from daybreak.studio.tweaks.tweak import Edit

FILE = Path(".daybreak", "studio.json")


class _Game(BaseModel):
    tweak: list[tuple[Keys, Edit]]
    drafts: list[tuple[Keys, Edit]]
    moves: tuple[Move, ...] | None


class _Stored(BaseModel):
    format: Literal[1]
    packs: tuple[str, ...]
    game: str
    games: dict[str, _Game]


def read(folder: Folder) -> Work | None:
    """Raises `Declined` for a file that cannot be read, which is first moved out of the way."""
    path = folder.path / FILE
    try:
        try:
            stored = _Stored.model_validate_json(path.read_bytes())
        except ValidationError:
            folder.check(path)
            kept = folder.shown(path.rename(path.with_stem(f"unreadable-{uuid4().hex[:8]}")))
            raise Declined(
                f"Your last work is damaged, or from a later Daybreak. It is kept as `{kept}`."
            ) from None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Declined(f"Your last work cannot be read: {error.strerror}.") from None
    works = {
        name: Work((), dict(one.tweak), dict(one.drafts), one.moves, name)
        for name, one in stored.games.items()
    }
    return replace(works.pop(stored.game, Work(())), packs=stored.packs, shelved=works)


def write(folder: Folder, work: Work) -> None:
    """Raises `Declined`. The packs are named so that the folder can move."""
    folder.check(path := folder.path / FILE)
    packs = tuple(
        reference(Path(name), folder.path) if Path(name).is_absolute() else name for name in work.packs
    )
    games = {
        one.game: _Game(tweak=[*one.tweak.items()], drafts=[*one.drafts.items()], moves=one.moves)
        for one in (work, *work.shelved.values())
    }
    stored = _Stored(format=1, packs=packs, game=work.game, games=games)
    try:
        if not path.parent.exists():
            folder.create(path.with_name(".gitignore"), "*\n")
        replace_file(path, stored.model_dump_json().encode())
    except OSError as error:
        raise folder.unwritable(path, error) from None
