"""What can go wrong while a world runs, split by who is at fault."""

from daybreak.model.problems import Problem
from daybreak.model.source import Place
from daybreak.model.values import Event


class Refused(Exception):
    """The sender is at fault: a command was not allowed, and nothing changed.

    `message` is for the player. `code` is the name of the requirement or guard, or one of the engine's own:
    unknown_command, bad_arguments, not_connected, admin_only, not_owner.
    """

    def __init__(self, message: str, code: str, _suggestion: str = "") -> None:
        super().__init__(message, code)
        self.message, self.code, self._suggestion = message, code, _suggestion

    def __str__(self) -> str:
        return self.message


class Cancelled(Exception):
    """Whoever asked for some work no longer wants it."""


class Undone(Exception):
    """A step was undone. From `advance`, `events` and `elapsed` tell of those that went through before it."""

    def __init__(self, *details: object) -> None:
        super().__init__(*details)
        self.events: list[Event] = []
        self.elapsed = 0


class RuleError(Undone):
    """The pack is at fault: a rule failed, and its step was undone."""

    def __init__(self, rule: str, problem: Problem) -> None:
        super().__init__(rule, problem)
        self.rule, self.problem = rule, problem

    def __str__(self) -> str:
        problem = self.problem
        return str(Problem(f"{self.rule} failed. {problem.message}", problem.place, problem.notes))


class SaveError(Undone):
    """A save or a dump cannot be opened or written, or does not fit the rules. The file is as it was."""


def failure(rule: str, place: Place, message: str, *notes: str) -> RuleError:
    return RuleError(rule, Problem(message, place, notes))
