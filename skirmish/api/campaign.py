"""A campaign, its odds, and one run of it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from skirmish.api.reports import Showable, write_report
from skirmish.batch.options import OptionArguments, Options, new_seed, whole
from skirmish.campaign import odds, warnings
from skirmish.campaign.file import Itinerary, read_campaign
from skirmish.campaign.findings import Odds
from skirmish.campaign.run import Run
from skirmish.campaign.stages import Stages
from skirmish.errors import Problem
from skirmish.output.folder import claim_folder
from skirmish.output.text import inert
from skirmish.scenario import limits


def load_campaign(
    file: str | os.PathLike[str], changes: Mapping[str, Any] | None = None, *, variant: str | None = None
) -> "Campaign":
    """Read a campaign file, or a bundled campaign by name. Each change is made in every fight that has its path."""
    return Campaign(read_campaign(os.fspath(file)).variant(variant or "base").altered(changes or {}))


class Campaign:
    """A checked campaign, from `load_campaign`."""

    def __init__(self, itinerary: Itinerary) -> None:
        self._stages = Stages(itinerary)
        self.title: str = itinerary.title
        self.description: str = itinerary.description

    def __repr__(self) -> str:
        return f"<Campaign {self.title!r}>"

    def warnings(self) -> list[Problem]:
        """Likely slips, in each fight and between them."""
        return warnings.warnings(self._stages)

    def batch(self, **options: Unpack[OptionArguments]) -> "CampaignOdds":
        """Play it through many times. It takes the options of `Scenario.batch` that say how to play."""
        checked = Options.checked(options)
        return CampaignOdds(odds.play_campaign(self._stages, checked), checked.out, odds.altered(self._stages))

    def run(self, seed: int | None = None, run: int = 0) -> "CampaignRun":
        """Play run number `run` of this seed."""
        seed = new_seed() if seed is None else whole("seed", seed, 0, limits.SEED)
        return CampaignRun(Run(self._stages, seed, whole("run", run, 0, limits.SEED)))


class CampaignOdds(Showable, Odds):
    """The odds of a campaign, from many runs."""


class CampaignRun:
    """One run of a campaign, from `Campaign.run`."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.seed: int = run.seed
        self.run: int = run.run

    def __repr__(self) -> str:
        return f"<Run {self.run} of seed {self.seed}, of {self._run.stages.itinerary.title!r}>"

    def story(self, explain: bool = False) -> str:
        return "\n".join(" " * indent + inert(text) for indent, text in self._run.rows(explain)).strip()

    def summary(self) -> dict[str, Any]:
        """What `campaign --run K --json` prints."""
        return self._run.summary()

    def save(
        self, folder: str | os.PathLike[str] | None = None, *, overwrite: bool = False, report: bool = False
    ) -> list[Path]:
        """Write a folder of results for each fight, each with its `report` if that is wanted, and return them."""
        label = f"{self._run.stages.itinerary.name}-seed-{self.seed}-run-{self.run}"
        home = claim_folder(None, label, ()) if folder is None else Path(folder).expanduser()
        folders = self._run.save(home, overwrite)
        for each in folders if report else ():
            write_report(each)
        return folders
