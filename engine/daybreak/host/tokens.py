"""Who may sign in. A token is shown once, and the save keeps only its hash.

A new token is first saved as an offer, which works beside the old one. It takes the old one's place when it
has been shown. So whatever fails in between, the last token that anyone saw is good.
"""

import hashlib
import hmac
import secrets
from collections.abc import Iterable

from daybreak.host.live import LiveWorld
from daybreak.host.messages import GAME
from daybreak.simulation import SavedSimulation

_HELD, _OFFERED = "host.tokens", "host.offered_tokens"


class Tokens:
    def __init__(self, live: LiveWorld) -> None:
        self._live = live
        self._held: dict[str, str] = live.simulation.memo(_HELD) or {}
        self._offered: dict[str, list[str]] = live.simulation.memo(_OFFERED) or {}  # oldest first
        self._unclaimed = ""  # the hash of a token that has no name yet; it lapses with the process

    @property
    def holders(self) -> list[str]:
        return list(self._held)

    @property
    def names(self) -> list[str]:
        """All that have a token, or have played."""
        return [*self._live.simulation.players, *self._held, *self._offered]

    def offer(self, name: str) -> str:
        self._offered.setdefault(name, []).append(hashed(token := fresh()))
        self._remember()
        return token

    def offer_unclaimed(self) -> str:
        """A token for the first player, who chooses a name by signing in with it."""
        self._unclaimed = hashed(token := fresh())
        return token

    def admits(self, name: str, token: str) -> bool:
        held = self._held.get(name, "" if name == GAME else self._unclaimed)
        return is_among(token, [held, *self._offered.get(name, ())])

    def confirm(self, name: str, token: str) -> None:
        """It was shown or used, so the name's earlier tokens stop working. An unclaimed one is theirs."""
        digest, offers = hashed(token), self._offered.get(name, [])
        if digest in offers:
            del offers[: offers.index(digest) + 1]
            if not offers:
                del self._offered[name]
        elif digest == self._unclaimed:
            self._unclaimed = ""
        else:
            return
        self._held[name] = digest
        self._remember()

    def take_back(self, name: str) -> None:
        """It was confirmed in advance and then not shown, so it is only an offer."""
        self._offered.setdefault(name, []).insert(0, self._held.pop(name))
        self._remember()

    def _remember(self) -> None:
        self._live.remember({_HELD: self._held, _OFFERED: self._offered or None})


def saved_hashes(simulation: SavedSimulation) -> dict[str, list[str]]:
    """Of the tokens that work, by name. It needs no rules."""
    held, offered = simulation.memo(_HELD) or {}, simulation.memo(_OFFERED) or {}
    return offered | {name: [digest, *offered.get(name, ())] for name, digest in held.items()}


def cancel_all(simulation: SavedSimulation) -> None:
    """With the next commit, before a host takes it over."""
    simulation.memos |= {_HELD: None, _OFFERED: None}


def is_among(token: str, hashes: Iterable[str]) -> bool:
    digest = hashed(token)
    return any(hmac.compare_digest(digest, good) for good in hashes)


def fresh() -> str:
    return secrets.token_hex(16)  # hex, so that a double click selects it and no shell takes it for an option


def hashed(token: str) -> str:
    """128 random bits cannot be guessed, so they need no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
