"""The system's limit on open files, which saves and sockets share."""

import sys
from contextlib import suppress

PER_WORLD = 4  # the save and its write-ahead file, once for the host and once for SQLite
RESERVE = 96  # for the process itself, the operator's requests, and what is opened for a moment
_PLENTY = 1 << 20

if sys.platform == "win32":

    def raise_limit() -> int:
        return 8192  # the C library's, which does not count sockets

else:
    import resource

    def raise_limit() -> int:
        """As far as the system allows. Gives the limit."""
        soft, hard = (
            _PLENTY if limit == resource.RLIM_INFINITY else limit
            for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
        )
        while hard > soft:  # macOS allows less than it says
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (hard, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
                )
                return hard
            hard //= 2
        return soft
