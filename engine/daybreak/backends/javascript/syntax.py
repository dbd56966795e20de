"""How JavaScript spells texts, names and objects. A pack's text comes into a build only through here."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping

SAFE_INTEGER = 2**53 - 1  # the largest whole number that is a plain one

# What would end a line or a <script>, turn the text around it, or be no UTF-8.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]|<(?=[/!])")
_PLAIN_NAME = re.compile("[A-Za-z][A-Za-z0-9_]*")
_WIDTH = 110


def text(value: str) -> str:
    return _escaped(json.dumps(value, ensure_ascii=False))


def comment(value: str) -> str:
    """On one line."""
    return f"/** {_escaped(' '.join(value.split())).replace('*/', '* /').replace('@', '&#64;')} */"


def _escaped(value: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", value)


def key(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else text(name)


def member(name: str) -> str:
    return f".{name}" if _PLAIN_NAME.fullmatch(name) else f"[{text(name)}]"


def array(items: Iterable[str]) -> str:
    return _listed("[", list(items), "]")


def record(fields: Mapping[str, str]) -> str:
    return _listed("{ ", [f"{key(name)}: {value}" for name, value in fields.items()], " }")


def _listed(opening: str, items: list[str], closing: str) -> str:
    """On one line if that is short, and otherwise in lines that are each as full as they can be."""
    if sum(len(item) + 2 for item in items) < _WIDTH:
        return opening + ", ".join(items) + closing
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return "\n".join([opening.strip(), *(indented(line.rstrip()) for line in lines), closing.strip()])


def indented(code: str) -> str:
    return "  " + code.replace("\n", "\n  ")


class Names:
    """Gives identifiers in ASCII that are like their hints, and unlike one another."""

    def __init__(self, prefix: str) -> None:
        self._prefix, self._counts = prefix, Counter[str]()

    def fresh(self, hint: str) -> str:
        name = self._prefix + re.sub("[^A-Za-z0-9_]+", "_", hint).strip("_")
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name}${self._counts[name]}"
