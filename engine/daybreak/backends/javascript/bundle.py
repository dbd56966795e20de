"""Joins the modules of this folder into one. They share its scope, so no two declare the same name."""

import posixpath
import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ */\*\*((?!\*/).)*\*/\n|/\*\*.*?\*/ ?", re.MULTILINE | re.DOTALL)

# The modules that come from the packs, and what each imports. An entry reaches one of them.
_WRITTEN = {
    "rules.js": ["model/operations.js", "model/program.js", "model/types.js", "runtime/commands.js"],
    "client/outline.js": [],
}


def source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def bundle(entry: str, written: str) -> str:
    """Each module comes after those that it imports."""
    parts: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in parts:
            imports, body = (_WRITTEN[name], written) if name in _WRITTEN else _module(name)
            for other in imports:
                include(other)
            parts[name] = f"// {name}\n\n{body}\n"

    include(entry)
    return "\n".join(parts.values())


@cache
def _module(name: str) -> tuple[list[str], str]:
    """What it imports, and its text with no imports, exports or JSDoc."""
    text, folder = source(name), posixpath.dirname(name)
    imports = [posixpath.normpath(posixpath.join(folder, path)) for path in _IMPORT.findall(text)]
    body = re.sub("^export ", "", _COMMENT.sub("", _IMPORT.sub("", text)), flags=re.MULTILINE)
    return imports, re.sub("\n{3,}", "\n\n", body).strip()
