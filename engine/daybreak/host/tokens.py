"""Who may sign in. A token is shown once, and the save keeps only its hash."""

import hashlib
import hmac
import secrets

from daybreak.host.live import LiveWorld
from daybreak.host.messages import GAME

_MEMO = "host.tokens"


class Tokens:
    def __init__(self, live: LiveWorld) -> None:
        self._live = live
        self._hashes: dict[str, str] = live.memo(_MEMO) or {}
        self._unclaimed = ""  # the hash of a token that has no name yet; it lapses with the process

    @property
    def holders(self) -> list[str]:
        return list(self._hashes)

    def issue(self, name: str) -> str:
        """Any token that this name had stops working."""
        self._keep(name, _hashed(token := _fresh()))
        return token

    def issue_unclaimed(self) -> str:
        """A token for the first player, who chooses a name by signing in with it."""
        self._unclaimed = _hashed(token := _fresh())
        return token

    def admits(self, name: str, token: str) -> bool:
        expected = self._hashes.get(name, "" if name == GAME else self._unclaimed)
        return hmac.compare_digest(_hashed(token), expected)

    def settle(self, name: str) -> None:
        """This name was admitted and has joined. If that took the unclaimed token, it is now theirs."""
        if name not in self._hashes:
            self._keep(name, self._unclaimed)
            self._unclaimed = ""

    def _keep(self, name: str, hashed: str) -> None:
        self._hashes[name] = hashed
        self._live.remember({_MEMO: self._hashes})


def _fresh() -> str:
    return secrets.token_hex(16)  # hex, so that a double click selects it and no shell takes it for an option


def _hashed(token: str) -> str:
    """128 random bits cannot be guessed, so they need no salt and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
