"""What a designer does in the sandbox, kept as it was meant, so that it can be played under other rules."""

from dataclasses import dataclass
from typing import Literal

from daybreak.model.literals import show_duration
from daybreak.recording.moves import Wait


@dataclass(frozen=True)
class Order:
    """A command, with its arguments as they were typed."""

    player: str
    command: str
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Skip:
    to: Literal["day", "message"]


Move = Order | Wait | Skip


def in_words(move: Move) -> str:
    if isinstance(move, Order):
        return f"{move.player}.{move.command}({', '.join(move.arguments)})"
    return (
        f"wait {show_duration(move.milliseconds)}"
        if isinstance(move, Wait)
        else f"skip to the next {move.to}"
    )
