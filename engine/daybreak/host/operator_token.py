"""The operator's token, which is given to the host or made by it. Only its hash is kept."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from daybreak.host import tokens
from daybreak.host.messages import Fault
from daybreak.model.problems import Mistake

VARIABLE = "DAYBREAK_OPERATOR_TOKEN"
_FILE = "operator-token.sha256"
_TOKEN = re.compile(r"[!-~]{32,}")


class Operator:
    def __init__(self, hashes: Iterable[str] = ()) -> None:
        self._hashes = list(hashes)

    @staticmethod
    def given(text: str) -> "Operator":
        """It may hold several, so that one can be replaced while the other is in use."""
        if not (words := text.split()) or not all(map(_TOKEN.fullmatch, words)):
            advice = "`openssl rand -hex 32` makes one."
            raise Mistake("An operator's token is at least 32 random letters and digits.", None, advice)
        return Operator(map(tokens.hashed, words))

    def check(self, authorization: str) -> None:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not tokens.is_among(token.strip(), self._hashes):
            raise Fault("bad_token", "This takes the operator's token, as `Authorization: Bearer TOKEN`.")


class KeptOperator(Operator):
    """Its hash is in the worlds' folder. The old token works until the new one is both saved and shown.

    Everything here may raise `OSError`.
    """

    def __init__(self, folder: Path, renew: bool) -> None:
        self._path = folder / _FILE
        self._old = self._path.read_text("ascii", "ignore").split() if self._path.exists() else []
        super().__init__(self._old)
        self.new_token = tokens.fresh() if renew or not self._old else None
        if self.new_token:
            self._keep([*self._old, tokens.hashed(self.new_token)])

    def settle(self, was_shown: bool) -> None:
        if self.new_token:
            self._keep(self._hashes[-1:] if was_shown else self._old)
            self.new_token = None

    def _keep(self, hashes: list[str]) -> None:
        with (draft := self._path.with_name(f".{_FILE}.{os.getpid()}")).open("w", encoding="ascii") as file:
            file.writelines(f"{line}\n" for line in hashes)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._path)
        self._hashes = hashes
