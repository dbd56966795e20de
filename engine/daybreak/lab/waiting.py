"""Tells whoever waits for a scenario that it is stuck in a `wait until`, however deep in a tool it plays."""

from collections.abc import Callable
from contextvars import ContextVar

PATIENCE = 2  # seconds

# It is given one sentence, once for each wait that takes longer than that.
on_long_wait: ContextVar[Callable[[str], None]] = ContextVar("on_long_wait", default=lambda _words: None)
