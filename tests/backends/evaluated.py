"""Rules and modules that link to the evaluator, so that whole worlds and scenarios run on it."""

from dataclasses import dataclass, field, fields
from functools import partial
from unittest.mock import patch

from daybreak.backends.python.linker import Stop
from daybreak.packs import diagnosis
from daybreak.packs.ruleset import Rules

from .evaluator import Evaluator


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EvaluatedRules(Rules):
    """They serve one world."""

    names: dict = field(default_factory=dict)
    reached: set = field(default_factory=set)  # the operators that it has applied

    @classmethod
    def of(cls, rules, **changes):
        return cls(**{part.name: getattr(rules, part.name) for part in fields(rules)} | changes)

    def link(self, names):
        self.names.update(names, instrumentation=self.instrumentation)
        evaluator = Evaluator(self.functions.__getitem__, self.names, self.reached)
        self.names.update({name: partial(evaluator.call, one) for name, one in self.functions.items()})
        return self.names

    def diagnose(self, error):
        """The usual account, from the evaluator's frames in place of Python's traceback."""
        frames = [frame for frame in getattr(error, "frames", []) if frame.site]
        stops = [Stop(frame.site, frame.variables, self.names) for frame in frames]
        with patch.object(diagnosis, "stack_of", return_value=stops):
            return super().diagnose(error)


class EvaluatedModule:
    def __init__(self, module, rules):
        self._definitions, self._reached = module._symbols.definitions, rules.reached
        self.terms = module.terms

    def link(self, names):
        evaluator = Evaluator(self._definitions.function, names, self._reached)
        return {one: partial(evaluator.call, one) for one in self._definitions.functions.values()}
