"""What `new` and `tune` both write: the folder of a new pack, and the lines of its manifest."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from daybreak.lab.inline_yaml import yaml_block, yaml_text, yaml_value
from daybreak.lab.portable import relative_path
from daybreak.model import values
from daybreak.model.problems import bad_option
from daybreak.packs.modules import read_tunable
from daybreak.packs.nodes import Entries
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import FORMAT, PRELUDE, SHIPPED
from daybreak.packs.tunables import Tunable


@contextmanager
def new_folder(folder: Path, rules: Rules, option: str = "folder", verb: str = "new") -> Iterator[Path]:
    """For a pack on these rules. Gives the outermost folder that it made, which goes if the writing fails."""
    try:
        if os.path.lexists(folder) or folder.name in ("", ".."):
            raise FileExistsError
        if folder.name in (PRELUDE, *rules.pack_names):
            message = f"A pack takes its folder's name, and `{folder.name}` is taken by what it stands on."
            raise bad_option(option, folder, message, "Choose another name.")
        home = folder.resolve()
        outermost = [path for path in [home, *home.parents] if not path.exists()][-1]
        home.mkdir(parents=True)
    except FileExistsError:
        advice = f"`{verb}` never overwrites. Choose another name."
        raise bad_option(option, folder, f"`{folder}` already exists.", advice) from None
    except (OSError, ValueError) as error:
        message = f"`{folder}` cannot be made: {getattr(error, 'strerror', error)}."
        raise bad_option(option, folder, message) from None
    try:
        yield outermost
    except BaseException as error:
        shutil.rmtree(outermost, ignore_errors=True)
        if isinstance(error, OSError):
            raise bad_option(option, folder, f"`{folder}` cannot be written: {error.strerror}.") from None
        raise


def reference(base: Path, home: Path) -> str:
    """A shipped pack by name, and any other by a path that still holds when both folders are moved."""
    return base.name if base.parent == SHIPPED.resolve() else relative_path(base, home)


def heading_lines(name: str, about: str, extends: Sequence[str]) -> list[str]:
    return [
        f"format: {FORMAT}",
        f"name: {yaml_text(name)}",
        *[f"about: {yaml_text(about)}"] * bool(about),
        f"extends: [{', '.join(map(yaml_text, extends))}]",
    ]


def setting_lines(rules: Rules, tunables: Iterable[Tunable]) -> list[str]:
    """Gives these the values that they have in the rules. It ends with `change:`, so that can go on."""
    changes: dict[str, Any] = {}
    replaced = []
    for tunable in tunables:
        path, node = tunable.path, rules.tree.find(tunable.path)
        assert node
        text = yaml_value(node)
        if "inherited" in text and node.replaced and not node.replaced.place.source.pack:
            param = read_tunable(rules, tunable)  # what it builds on is in no pack
            text = text if tunable.section == "curves" else yaml_text(values.write(param.value, param.type))
        if isinstance(node, Entries):  # `change:` would merge it with the old one
            replaced.append(f"  {yaml_text('.'.join(path))}: {text}")
            continue
        *outer, key = path[:-1] if tunable.section == "params" else path
        holder = changes
        for name in outer:
            holder = holder.setdefault(name, {})
        holder[key] = text
    lines = ["replace:", *replaced] if replaced else []
    inner = [f"  {line}" for line in yaml_block(changes).splitlines()]
    return [*lines, "change:", *inner] if changes or replaced else []
