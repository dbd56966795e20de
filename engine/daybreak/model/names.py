"""What may be a name in a pack, and the id of a player or a thing."""

import re
import unicodedata
from functools import lru_cache

from daybreak.model import limits

RESERVED = {"true", "false", "none", "now", "world", "log", "inherited", "if", "not"}
NO_PYTHON = "Rules are not Python and cannot reach it."

_JOINERS = ("\u200c", "\u200d")

# What no id holds: a control, format or private character, any space but the plain one, a joiner that joins
# nothing, or only spaces. They are listed, since what Unicode calls printable differs between its versions.
UNSEEN = re.compile(
    "[\0-\x1f\x7f-\xa0\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u1680\u180e\u2000-\u200b"
    "\u200e\u200f\u2028-\u202f\u205f-\u206f\u3000\ud800-\uf8ff\ufdd0-\ufdef\ufeff\ufff0-\ufffb\ufffe\uffff"
    "\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e00ff"
    "\U000f0000-\U0010ffff]|(^| )[\u200c\u200d]|[\u200c\u200d]( |$)|^ *$"
)


def without_joiners(name: str) -> str:
    """Persian, Indian scripts and emoji put these invisible characters inside a word."""
    return name if name.isascii() else re.sub(f"(?<=\\S)[{''.join(_JOINERS)}](?=\\S)", "", name)


@lru_cache(maxsize=4096)  # every load asks about every name
def name_fault(name: str) -> str | None:
    """Why this cannot be a name, if it cannot."""
    if name.startswith("_") or "__" in name:
        return f"`{name}` cannot be a name: none starts with `_` or holds `__`. {NO_PYTHON}"
    if without_joiners(name).isidentifier() and not name.endswith(_JOINERS):
        return None
    if not name.isascii() and (plain := unicodedata.normalize("NFKC", name)).isascii():
        return f"`{name}` is typed in full-width characters. Type it as `{plain}`."
    odd = next((c for c in without_joiners(name) if c in _JOINERS or not f"a{c}".isidentifier()), None)
    if odd is None or odd.isascii():
        return f"`{name}` cannot be a name. Use letters, digits and `_`, and start with a letter."
    advice = (
        ' Text goes in straight quotes: "like this".' if unicodedata.category(odd) in ("Pi", "Pf") else ""
    )
    return f"The character `{odd}` ({unicodedata.name(odd, 'unnamed').lower()}) means nothing here.{advice}"


def row_fault(name: str) -> str | None:
    """A row may also be called by a plain whole number, as levels and floors are."""
    return None if re.fullmatch("0|[1-9][0-9]{0,8}", name) else name_fault(name)


def id_fault(id: object) -> str | None:
    if isinstance(id, str) and len(id) <= limits.ID_LENGTH and not UNSEEN.search(id):
        return None
    return f"A name or id is one line of 1 to {limits.ID_LENGTH} characters, and {id!r:.60} is not."
