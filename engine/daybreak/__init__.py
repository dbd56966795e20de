"""The time, day, sleep and co-op rules of a shared game world, run from YAML packs."""

from daybreak.model.errors import Refused, RuleError, SaveError
from daybreak.model.problems import PackError
from daybreak.model.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.world import World, load

__all__ = ["Event", "PackError", "Refused", "RuleError", "Rules", "SaveError", "World", "load"]
