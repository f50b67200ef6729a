"""Playing some runs of a campaign, and counting what became of the party in them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from skirmish.batch import fingerprints
from skirmish.batch.chunks import Chunk, Engine, Harvest, lightened
from skirmish.batch.figures import Array, Figures
from skirmish.batch.tally import NO_RUN, Tally, add, full_tally
from skirmish.campaign.file import Itinerary
from skirmish.campaign.stages import Stage, Stages
from skirmish.engine.sequence.party import PARTY_COLUMNS, Party
from skirmish.engine.vocabulary import NOBODY, Out, Presence
from skirmish.play.player import Player

WHOLE, EXAMPLES = "whole", "examples"


class Tour:
    """A campaign as a batch's workers take it. One in another process prepares its own tables."""

    def __init__(self, itinerary: Itinerary, stages: Stages | None = None) -> None:
        self._itinerary, self._stages = itinerary, stages

    def __reduce__(self) -> tuple[Any, ...]:
        return Tour, (self._light,)

    @cached_property
    def _light(self) -> Itinerary:
        legs = tuple(replace(leg, document=lightened(leg.document)) for leg in self._itinerary.legs)
        return replace(self._itinerary, legs=legs)

    def fingerprint(self) -> str:
        if not hasattr(self, "_fingerprint"):
            legs = [(fingerprints.of_document(leg.document), leg.days, leg.resupply) for leg in self._itinerary.legs]
            self._fingerprint = fingerprints.digest([str(self._itinerary.party), *legs])
        return self._fingerprint

    def player(self, engine: Engine) -> Callable[[Chunk], Harvest]:
        stages = self._stages or Stages(self._itinerary)
        return partial(_play, stages, [Player(stage.prepared, engine=engine) for stage in stages.all])


def _play(stages: Stages, players: list[Player], chunk: Chunk) -> Harvest:
    party, harvest = Party(len(stages.names), chunk.first, chunk.count), Harvest()
    deaths, wins = np.zeros(chunk.count, np.int64), np.zeros(chunk.count, np.int64)
    for stage, player in zip(stages.all, players, strict=True):
        stage.summon(party)
        before = _columns(party, chunk.count)
        rows = player.play(stage.seed(chunk.seed), chunk.first, chunk.count, party=party)
        figures = Figures(rows, stage.prepared.cast)
        harvest[f"fight {stage.number}"] = full_tally(figures, chunk.first)
        harvest[f"party {stage.number}"] = _of_the_party(stage, figures, before)
        deaths += figures.by_side("deaths")[stage.side]
        wins += figures.fights["outcome"] == stage.prepared.cast.outcome_of[stage.side]
    after = _columns(party, chunk.count)
    harvest[WHOLE] = {
        "deaths": np.bincount(deaths),
        "wins": np.bincount(wins, minlength=len(players) + 1),
        "out": np.stack([(after["out"] == out).sum(axis=1) for out in range(len(Out.NAMES))], axis=1),
        "seasoned": after["seasoned"].sum(axis=1),
        "saved": (after["health_lost"] > _health_lost_before(stages)).sum(axis=1),
    }
    counts, firsts = np.unique(deaths, return_index=True)
    harvest[EXAMPLES] = {"runs": np.full(len(stages.names) + 1, NO_RUN)}
    harvest[EXAMPLES]["runs"][counts] = chunk.first + firsts
    return harvest


def _health_lost_before(stages: Stages) -> Array:
    return np.array([[stages.first_role(member).profiles[0].past.health_lost] for member in range(len(stages.names))])


def _columns(party: Party, runs: int) -> dict[str, Array]:
    """Each has a row for each of the party, and a column for each run."""
    rows = np.array(memoryview(party.rows()), np.int32).reshape(runs, party.size, len(PARTY_COLUMNS))
    return dict(zip(PARTY_COLUMNS, rows.T, strict=True))


def _of_the_party(stage: Stage, figures: Figures, before: dict[str, Array]) -> Tally:
    """How they came to one fight."""
    members = [member for member, place in enumerate(stage.places) if place != NOBODY]
    there = figures.by_person("presence")[[stage.places[member] for member in members]] != Presence.ABSENT
    return {
        "fit": np.bincount(there.sum(axis=0)),
        "wounded": np.bincount((there & (before["wounds"][members] > 0)).sum(axis=0)),
        "empty": np.bincount((there & (before["empty"][members] > 0)).sum(axis=0)),
    }


def add_harvest(total: Harvest, later: Harvest) -> None:
    for name, counts in later.items():
        if name == EXAMPLES and name in total:
            total[name]["runs"] = np.minimum(total[name]["runs"], counts["runs"])
        else:
            add(total.setdefault(name, {}), counts)
