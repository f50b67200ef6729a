"""Skirmish: replay a tabletop fight throw by throw, or get its odds.

>>> import skirmish
>>> skirmish.load("pub-brawl").replay().people["Ginger"].status
'INC'

The public API is what this module exports, as far as docs/python.md describes it.
Each name is imported on first use, so that commands start fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from skirmish.errors import BadInput, Disagreement, Problem, SkirmishError
from skirmish.version import VERSION as __version__

if TYPE_CHECKING:
    from skirmish import events
    from skirmish.api import Fight, Game, Scenario, load
    from skirmish.api.campaign import Campaign, CampaignOdds, CampaignRun, load_campaign
    from skirmish.api.reports import Batch, Study
    from skirmish.api.studies import read_results, run_study
    from skirmish.engine import COMPILED
    from skirmish.play import Simulation
    from skirmish.play.decisions import Decision
    from skirmish.play.questions import Question
    from skirmish.play.tactics import View

_HOMES = {
    "Batch": "api.reports",
    "COMPILED": "engine",
    "Campaign": "api.campaign",
    "CampaignOdds": "api.campaign",
    "CampaignRun": "api.campaign",
    "Decision": "play.decisions",
    "Fight": "api",
    "Game": "api",
    "Question": "play.questions",
    "Scenario": "api",
    "Simulation": "play",
    "Study": "api.reports",
    "View": "play.tactics",
    "load": "api",
    "load_campaign": "api.campaign",
    "read_results": "api.studies",
    "run_study": "api.studies",
}

__all__ = [
    "COMPILED",
    "BadInput",
    "Batch",
    "Campaign",
    "CampaignOdds",
    "CampaignRun",
    "Decision",
    "Disagreement",
    "Fight",
    "Game",
    "Problem",
    "Question",
    "Scenario",
    "Simulation",
    "SkirmishError",
    "Study",
    "View",
    "__version__",
    "events",
    "load",
    "load_campaign",
    "read_results",
    "run_study",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "events":
            return import_module("skirmish.events")
        if name not in _HOMES:
            raise AttributeError(f"module 'skirmish' has no attribute {name!r}")
        return getattr(import_module(f"skirmish.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
