"""The classes behind the public API. Import them from `skirmish`."""

from skirmish.api.scenario import Fight, Game, Scenario, load

__all__ = ["Fight", "Game", "Scenario", "load"]
