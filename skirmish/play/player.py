"""Many fights in this process, kept as rows of whole numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from skirmish.engine.sequence import flow
from skirmish.engine.sequence.ledger import FIGHT_COLUMNS, PERSON_COLUMNS, WOUND_COLUMNS, Ledger
from skirmish.engine.sequence.party import Party
from skirmish.engine.state.fight import Fight
from skirmish.engine.vocabulary import NOWHERE
from skirmish.play.decisions import Decision
from skirmish.play.legal import carry_out
from skirmish.play.openings import Bookmark, Opening, Openings, Start
from skirmish.play.simulation import FROM_THE_MUSTER, Simulation
from skirmish.play.tactics import Tactic, give_tactics
from skirmish.prepare import Prepared


@dataclass(frozen=True)
class Rows:
    """The columns are named in `skirmish.engine.sequence.ledger`."""

    fights: NDArray[np.int32]
    people: NDArray[np.int32]
    wounds: NDArray[np.int32]
    fired: NDArray[np.int64]
    """How often each written order fired."""


class Player:
    def __init__(
        self,
        prepared: Prepared,
        *,
        start: Start = FROM_THE_MUSTER,
        tactics: Mapping[str, Tactic] | None = None,
        engine: Literal["fast", "simpy"] = "fast",
        bookmark: Bookmark | None = None,
        at: Opening | None = None,
    ) -> None:
        """The fast engine can begin `at` a moment of a live fight, in place of `start`."""
        self.prepared, self.start, self.tactics, self.engine = prepared, start, tactics, engine
        self.openings = Openings(prepared, start, bookmark)
        self.at = at
        self.fights: dict[int, Fight] = {}
        self.spots: dict[int, NDArray[np.int32]] = {}

    def play(
        self, seed: int, first: int, count: int, choice: Decision | None = None, party: Party | None = None
    ) -> Rows:
        """Each fight begins with the `choice`, if there is one, on its own dice. A `party` goes through them."""
        ledger = Ledger(len(self.prepared.cast.orders))
        fixed = self.at or self.openings.fixed
        if fixed is not None and self.engine == "fast" and choice is None:
            ledger.play(self._fight(fixed.edition), fixed.fight, seed, first, count, party)
            editions = [fixed.edition] * count
        else:
            editions = [self._play_one(ledger, seed, run, choice, party) for run in range(first, first + count)]
        elsewhere = [e for e in set(editions) if self.prepared.editions[e].battlefield is not self.prepared.battlefield]
        # The ledger's own memory is read-only, so it is copied only if it has to be changed.
        fights, people, wounds = (
            np.array(memoryview(table), np.int32, copy=True if elsewhere else None)
            for table in (ledger.fights, ledger.people, ledger.wounds)
        )
        rows = Rows(
            fights=fights.reshape(count, len(FIGHT_COLUMNS)),
            people=people.reshape(count, len(self.prepared.cast.people), len(PERSON_COLUMNS)),
            wounds=wounds.reshape(-1, len(WOUND_COLUMNS)),
            fired=np.array(list(ledger.fired), np.int64),
        )
        for edition in elsewhere:
            self._renumber_spots(rows, edition, np.array(editions) == edition)
        return rows

    def _fight(self, edition: int) -> Fight:
        if edition not in self.fights:
            tables = self.prepared.editions[edition]
            self.fights[edition] = Fight(tables.setup, False)
            give_tactics(self.fights[edition], tables.names, self.tactics)
        return self.fights[edition]

    def _play_one(self, ledger: Ledger, seed: int, run: int, choice: Decision | None, party: Party | None) -> int:
        if self.engine == "simpy":
            simulation = Simulation(
                self.prepared, seed, run, start=self.start, tactics=self.tactics, openings=self.openings, choice=choice,
                party=party,
            )  # fmt: skip
            record = simulation.finish()
            if party is not None:
                party.take_back(record.fight, run)
            ledger.enter(record.fight)
            return record.edition
        opening = self.at or self.openings.opening(seed, run)
        fight = self._fight(opening.edition)
        fight.copy_from(opening.fight)
        flow.rekey(fight, seed, run)
        if choice is not None:
            carry_out(fight, self.prepared.editions[opening.edition].names, choice)
        if party is not None:
            party.send(fight, run)
        flow.play_out(fight)
        if party is not None:
            party.take_back(fight, run)
        ledger.enter(fight)
        return opening.edition

    def _renumber_spots(self, rows: Rows, edition: int, its_fights: NDArray[np.bool_]) -> None:
        """When the map is left to chance, results are still told on the first map: by name, or else by nearness."""
        if edition not in self.spots:
            first, own = self.prepared.battlefield, self.prepared.editions[edition].battlefield
            named = {name: spot for spot, name in enumerate(first.names)}
            x, y = np.array(first.x), np.array(first.y)
            spots = [
                named[name] if name in named else np.hypot(x - own.x[spot], y - own.y[spot]).argmin()
                for spot, name in enumerate(own.names)
            ]
            self.spots[edition] = np.array([*spots, NOWHERE], np.int32)
        its_wounds = np.repeat(its_fights, rows.fights[:, FIGHT_COLUMNS.index("wounds")])
        for column, its in (
            (rows.people[..., PERSON_COLUMNS.index("spot")], its_fights),
            (rows.wounds[:, WOUND_COLUMNS.index("spot")], its_wounds),
        ):
            column[its] = self.spots[edition][column[its]]
