"""Names that people take for one: those that differ only in case, or in how a letter is encoded."""

from collections.abc import Collection
from unicodedata import normalize

from daybreak.host.messages import Fault


def twins_of(name: str, known: Collection[str]) -> list[str]:
    """One that is known has none, so that twins which a save already holds stay apart."""
    return [] if name in known else [other for other in known if _folded(other) == _folded(name)]


def check_new(name: str, known: Collection[str]) -> None:
    for twin in twins_of(name, known):
        how = "how a letter is encoded" if normalize("NFD", name) == normalize("NFD", twin) else "case"
        raise Fault(
            "name_taken",
            f"`{name}` differs from the player `{twin}` only in {how}. Use that name, or another.",
        )


def _folded(name: str) -> str:
    """As Unicode defines a canonical caseless match."""
    return normalize("NFD", normalize("NFD", name).casefold())
