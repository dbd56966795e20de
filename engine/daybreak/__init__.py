"""The time, day, sleep and co-op rules of a shared game world, run from YAML packs."""

from daybreak.language.problems import PackError
from daybreak.language.values import Event
from daybreak.packs.ruleset import Rules
from daybreak.runtime.errors import Refused, RuleError
from daybreak.storage.database import SaveError
from daybreak.world import World, load

__all__ = ["Event", "PackError", "Refused", "RuleError", "Rules", "SaveError", "World", "load"]
