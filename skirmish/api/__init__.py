"""The classes behind the public API. Import them from `skirmish`."""

from skirmish.api.fight import Fight
from skirmish.api.scenario import Scenario, load

__all__ = ["Fight", "Scenario", "load"]
