"""What became of each sender's latest requests, so that a resend is answered and not applied."""

import hashlib
import json
from collections.abc import Callable
from itertools import count, takewhile
from typing import Any, NamedTuple

from daybreak.host.messages import CommandRequest, Fault
from daybreak.model.errors import Refused

_canonical = json.JSONEncoder(sort_keys=True).encode


class Receipt(NamedTuple):
    number: int  # how many came before it
    id: int
    digest: str
    refusal: list[str] | None  # its code and message

    def answer(self, is_resend: bool = False) -> dict[str, Any]:
        answer = {"type": "refused" if self.refusal else "done", "id": self.id, "resent": is_resend}
        return answer | dict(zip(("code", "message"), self.refusal or (), strict=False))


class Receipts:
    """One sender's. They take turns in a ring of memos, so that a command writes only its own."""

    def __init__(self, sender: str, kept: int, memo: Callable[[str], Any]) -> None:
        self._sender, self._kept = sender, kept
        saved = sorted(Receipt(*data) for data in takewhile(bool, (memo(self._key(n)) for n in count())))
        self._by_id = {receipt.id: receipt for receipt in saved}
        self._count, self.last_id = (saved[-1].number + 1, saved[-1].id) if saved else (0, 0)

    def earlier(self, request: CommandRequest) -> Receipt | None:
        """None if it is new. Ids only rise, so even one whose receipt is gone cannot be applied twice."""
        if request.id > self.last_id:
            return None
        receipt = self._by_id.get(request.id)
        if receipt is None or receipt.digest != _digest(request):
            message = f"Ids have to rise, and the last was {self.last_id}. This is no resend that is known."
            raise Fault("stale_id", message, request.id)
        return receipt

    def draft(self, request: CommandRequest, refusal: Refused | None = None) -> Receipt:
        return Receipt(
            self._count, request.id, _digest(request), [refusal.code, refusal.message] if refusal else None
        )

    def as_memo(self, receipt: Receipt) -> dict[str, Any]:
        return {self._key(receipt.number % self._kept): receipt}

    def keep(self, receipt: Receipt) -> None:
        self._by_id[receipt.id], self._count, self.last_id = receipt, receipt.number + 1, receipt.id
        if len(self._by_id) > self._kept:
            del self._by_id[next(iter(self._by_id))]

    def _key(self, slot: int) -> str:
        return f"host.receipt.{slot}.{self._sender}"


def _digest(request: CommandRequest) -> str:
    text = _canonical([request.words, request.arguments, request.player])
    return hashlib.sha256(text.encode()).hexdigest()[:16]
