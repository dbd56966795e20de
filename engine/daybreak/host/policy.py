"""What an operator has chosen for a world. All of it is off unless asked for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    grace: int = 0  # milliseconds for which a player whose connection has dropped stays online
    players: int | None = None  # the most that may ever have joined
    things: int | None = None  # of all kinds together
    log_age: int | None = None  # milliseconds of the world's time
    log_bytes: int | None = None
