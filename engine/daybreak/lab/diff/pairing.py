"""How far a run has come through its scenario, so that two which take different ways can be kept in step."""

from collections import Counter

from daybreak.model import syntax
from daybreak.packs.steps import Step

Spot = list[tuple[int, int]]  # a number and a turn for each block around a step, and for the step


class Itinerary:
    """Steps are numbered in the order of the file. A spot that comes later in play is the greater."""

    def __init__(self, steps: list[Step]) -> None:
        self._steps: list[Step] = []
        self._paths: dict[int, list[int]] = {}  # by the `id` of a step: the blocks around it, and then itself
        self._turns: Counter[int] = Counter()
        self._last: list[int] = []
        self._number(steps, [])

    def _number(self, steps: list[Step], around: list[int]) -> None:
        for step in steps:
            path = self._paths[id(step)] = [*around, len(self._steps)]
            self._steps.append(step)
            self._number([*step.body, *step.otherwise], path)

    def arrive(self, step: Step | None) -> Spot:
        """To go back up the file is to begin a turn of the innermost loop around both steps."""
        last, path = self._last, self._paths[id(step)] if step else []
        loops = [n for n in path if n in last and isinstance(self._steps[n].node, syntax.Loop | syntax.While)]
        self._turns = Counter({loop: self._turns[loop] for loop in loops})
        if loops and path <= last:
            self._turns[loops[-1]] += 1
        self._last = path
        return [(number, self._turns[number]) for number in path]

    def is_in_a_branch(self, step: Step | None) -> bool:
        path = self._paths[id(step)] if step else []
        return any(isinstance(self._steps[number].node, syntax.Branch) for number in path)
