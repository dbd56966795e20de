"""Seeded chance. Each rule draws from a stream of its own, so that adding a rule reshuffles no other."""

from hashlib import shake_256

from daybreak.runtime.state import State


class Dice:
    def __init__(self, state: State, seed: int) -> None:
        self._state, self.seed = state, seed
        self.stream = ""  # set by each rule that draws, as it starts

    def draw(self, sides: int) -> int:
        """A hash of the seed, the stream and a count, which is the same on any machine and in any Python."""
        world = self._state.world
        turn = world.draws.get(self.stream, 0)
        self._state.set(world, "draws", {**world.draws, self.stream: turn + 1})
        size = sides.bit_length() // 8 + 16
        digest = shake_256(f"{self.seed}:{self.stream}:{turn}".encode()).digest(size)
        return int.from_bytes(digest, "big") * sides >> (8 * size)
