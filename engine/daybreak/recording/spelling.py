"""Values and packs as a scenario file spells them, so that they read back exactly."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

from daybreak.model import literals, types, values
from daybreak.model.types import Quantity, Type
from daybreak.packs.ruleset import Rules
from daybreak.packs.stack import MANIFEST, Pack, enclosing_pack, shipped_packs

Settings = tuple[tuple[str, str], ...]  # each param's name, and its value as a designer would type it


def param_origins(rules: Rules) -> dict[str, str]:
    """The pack that wrote each param's value. It is empty for one that was given from outside."""
    params = rules.tree.definitions("params")
    return {name.text: entry.values["value"].place.source.pack for name, entry in params}


def given_params(rules: Rules) -> Settings:
    given = (name for name, pack in param_origins(rules).items() if not pack)
    return tuple((name, param_text(rules, name, rules.params[name].value)) for name in given)


def param_text(rules: Rules, name: str, value: Any) -> str:
    param = rules.params[name]
    if value is not None and param.is_share and param.type == types.NUMBER:
        if "/" not in (percent := literals.show_number(value * 100)):
            return f"{percent}%"
    elif param.type == types.TIME and rules.day.order(value % literals.MINUTES_A_DAY) < value:
        return str(values.to_json(value, param.type, lossless=True))
    return _escaped(literal(value, param.type))


def literal(value: Any, type: Type) -> str:
    text, type = values.write(value, type), types.present(type)
    if isinstance(type, Quantity) and type.unit == "duration" and "/" in text:  # 1/3s would divide by 3s
        return f"{Fraction(value, type.scale)} * 1ms"
    return text


def pack_list(packs: Iterable[Pack], folder: Path, all_relative: bool) -> str:
    """For a file in this folder. One that is kept among its packs can always move together with them."""
    home, names = enclosing_pack(folder), []
    for pack in packs:
        namesakes = [folder / pack.name, *([home.parent / pack.name] if home else [])]
        is_hidden = any((one / MANIFEST).is_file() and one.resolve() != pack.folder for one in namesakes)
        name = pack.folder.as_posix()
        if (shipped := shipped_packs().get(pack.name)) and shipped.resolve() == pack.folder and not is_hidden:
            name = pack.name
        elif all_relative or (home and pack.folder.is_relative_to(home.parent)):
            with suppress(ValueError):  # it is on another drive
                name = Path(os.path.relpath(pack.folder, folder)).as_posix()
        names.append(name if re.fullmatch(r"[-./a-zA-Z0-9_]+", name) else _quoted(name))
    return f"[{', '.join(names)}]"


def scalar(text: str) -> str:
    """As YAML, on one line."""
    is_plain = text[0].isalpha() and text.isprintable() and not re.search(r": | #|[: ]$", text)
    return text if is_plain else _quoted(text)


def _quoted(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return _escaped(json.dumps(text, ensure_ascii=False))


def _escaped(text: str) -> str:
    """JSON leaves in some characters that YAML refuses, or takes for the end of a line."""
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)
